# Data: Beitler and Landis (1985). See examples/data/README.md.
title: Does the cream cure more infections?
data: ../examples/data/clinics.csv
formula: outcome ~ cream + (1 | clinic)
family: binary
target: Cured
frequency: patients
study: experiment
subject: patients
event: a cure
variables:
  cream:
    reference: control
    groups: {active: patients given the active cream, control: patients given the control cream}
