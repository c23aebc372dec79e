# Data: made up. Gaps in z depend on x and y. Complete rows give 0.78; mice (norm, 200 copies) 1.75, from 1.41 to 2.18.
# The limits are not those of its default, which fills all 303 gaps of one group from five donors.
data: data.csv
formula: y ~ x + z
family: binary
impute: 30
