# Data: the National Wilms Tumor Study Group. See examples/data/README.md.
title: Can relapse of Wilms tumour be predicted at diagnosis?
data: ../examples/data/wilms-trial-3.csv
formula: relapse ~ histology + stage + ns(age, 3)
family: binary
target: yes
validate: {data: ../examples/data/wilms-trial-4.csv}
thresholds: [0.2, 0.1, 0.4]
subject: children
event: relapse
variables:
  age: {unit: years}
notes: >-
  The model was fitted to the third national trial and tested on the fourth. Children in the fourth had been followed
  for less time, so some late relapses are not yet counted there.
