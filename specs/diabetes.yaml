# Data: Smith and others (1988). See examples/data/README.md.
title: Does body mass go with diabetes, whatever the skinfold and blood pressure?
data: ../examples/data/diabetes.csv
formula: diabetes ~ bmi + skinfold + blood_pressure + age
family: binary
target: yes
focus: bmi
impute: {times: 40, using: [glucose, pregnancies]}
subject: women
event: diabetes
variables:
  bmi: {label: body mass index, step: 5}
  skinfold: {unit: mm}
  age: {unit: years}
