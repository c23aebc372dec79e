# Data: Dispenzieri and others (2012). See examples/data/README.md.
title: Serum free light chains (FLC) and five-year mortality in the general population
data: ../examples/data/light-chains.csv
formula: died ~ flc + ns(age, 3) + sex + ns(creatinine, 3)
family: binary
target: "yes"
focus: flc
style: journal
subject: residents
event: death within five years
variables:
  flc: {label: FLC, levels: [low, middle, high], trend: true}
  age: {unit: years}
  age_band: {label: age group}
  creatinine: {unit: mg/dL}
models:
  Crude: {formula: died ~ flc}
  Age and sex: {formula: "died ~ flc + ns(age, 3) + sex"}
  Without early deaths: {filter: days_followed >= 365}
  Creatinine imputed: {impute: 10}
subgroups: [sex, age_band]
