# Data: American National Election Studies, 1996. See examples/data/README.md.
title: Does outlook go with the vote at every income?
data: ../data/election.csv
formula: vote ~ outlook + age
family: binary
target: Dole
focus: [outlook]
subject: voters
event: a vote for Dole
variables:
  outlook:
    label: political outlook
    levels: [moderate, liberal, conservative]
    groups: {moderate: moderates, liberal: liberals, conservative: conservatives}
  income: {label: household income, levels: [low, middle, high]}
  age: {unit: years, step: 10}

# One report for each income group, and an index that compares them.
by: income
# Set from outside with --param youngest=30.
params: {youngest: 18}
filter: age >= ${youngest}
# If an export is cut short, keep yesterday's report and exit with status 4.
require: {min_rows: 100, max_shrink: 0.2, max_dropped: 0.1}
# Say what has changed since the last build.
compare_with: previous
