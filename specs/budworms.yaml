# Data: Collett (1991). See examples/data/README.md.
title: What dose of cypermethrin kills half of the moths?
data: ../examples/data/budworms.csv
formula: cbind(dead, n - dead) ~ sex + log(dose)
family: binary
study: experiment
subject: moths
event: being knocked down or killed
variables:
  dose: {unit: µg}
  sex: {groups: {female: females, male: males}}
inverse: {variable: dose, by: sex}
