# Data: Trichopoulos and others (1976). See examples/data/README.md.
title: Does infertility go with earlier miscarriages?
data: ../examples/data/infertility.csv
formula: status ~ miscarriages + induced_abortions + strata(set)
family: binary
target: case
study: case-control
focus: miscarriages
subject: women
event: infertility
variables:
  miscarriages:
    levels: [none, one, two or more]
    groups:
      none: women with no miscarriage
      one: women with one miscarriage
      two or more: women with two or more miscarriages
  induced_abortions: {levels: [none, one, two or more]}
notes: |
  Each case was matched with up to two women of the same age, schooling and parity.
