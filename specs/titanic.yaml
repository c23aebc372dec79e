# Data: the Titanic's passengers, compiled by Thomas Cason. See examples/data/README.md.
title: Who survived the Titanic?
data: ../examples/data/titanic.csv
formula: survived ~ sex + class + age
family: binary
target: yes
subject: passengers
event: surviving
variables:
  sex: {groups: {female: women and girls, male: men and boys}}
  class:
    groups: {1st: first-class passengers, 2nd: second-class passengers, 3rd: third-class passengers}
