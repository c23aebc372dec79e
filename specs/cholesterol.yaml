# Data: the National Health and Nutrition Examination Survey. See examples/data/README.md.
title: Who has high cholesterol?
data: ../examples/data/cholesterol.csv
formula: high ~ age + sex + race
family: binary
sampling_weights: weight
strata: stratum
cluster: psu
subject: people
event: high cholesterol
variables:
  age: {unit: years}
  sex: {groups: {female: women and girls, male: men and boys}}
