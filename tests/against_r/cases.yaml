# Each case is a spec, on data/patients.csv unless it says otherwise, and the parts of the results
# that R works out for it (see r/answer.R). After a change, run expected.R.

numbers: &numbers
  age: {compare: [40, 50]}
  dose: {compare: [2, 4]}
  months: {compare: [480, 600]}
binary: &binary {family: binary, variables: *numbers}
nominal: &nominal {family: nominal, variables: *numbers}
ordinal: &ordinal {family: ordinal, target: 4, variables: *numbers}

cases:
  binary-robust:
    ask: [coefficients, odds_ratios, term_tests]
    spec:
      <<: *binary
      formula: cured ~ age + smoker * sex
      errors: robust
  binary-clustered:
    ask: [coefficients, odds_ratios, term_tests, probabilities, predictions]
    spec:
      <<: *binary
      formula: cured ~ log(dose) + arm
      cluster: site
      errors: robust
  binary-weighted:
    ask: [coefficients, unadjusted, term_tests, probabilities, prediction]
    spec:
      <<: *binary
      formula: cured ~ age + smoker
      sampling_weights: weight
  binary-interaction:
    ask: [unadjusted, ratios_of_ratios, term_tests, differences, fit, prediction]
    spec:
      <<: *binary
      formula: cured ~ age * sex + smoker
  binary-curve:
    ask: [odds_ratios, term_tests, profiles, predictions]
    spec:
      <<: *binary
      formula: cured ~ ns(pulse, df = 3) + sex
      confidence: 0.9
      profiles: {resting: {pulse: 60, sex: male}}
  nominal-robust:
    ask: [coefficients, odds_ratios, term_tests]
    spec:
      <<: *nominal
      formula: route ~ age + smoker * sex
      errors: robust
  nominal-clustered:
    ask: [coefficients, odds_ratios, term_tests, probabilities, predictions]
    spec:
      <<: *nominal
      formula: route ~ log(dose) + arm
      cluster: site
      errors: robust
  nominal-weighted:
    ask: [coefficients, unadjusted, term_tests, probabilities, prediction]
    spec:
      <<: *nominal
      formula: route ~ age + smoker
      sampling_weights: weight
  nominal-interaction:
    ask: [unadjusted, ratios_of_ratios, term_tests, differences, fit, prediction]
    spec:
      <<: *nominal
      formula: route ~ age * sex + smoker
  nominal-curve:
    ask: [odds_ratios, term_tests, profiles, predictions]
    spec:
      <<: *nominal
      formula: route ~ ns(pulse, df = 3) + sex
      confidence: 0.9
      profiles: {resting: {pulse: 60, sex: male}}
  ordinal-robust:
    ask: [coefficients, odds_ratios, term_tests, brant]
    spec:
      <<: *ordinal
      formula: grade ~ age + smoker * sex
      errors: robust
  ordinal-clustered:
    ask: [coefficients, odds_ratios, term_tests, probabilities, predictions, brant]
    spec:
      <<: *ordinal
      formula: grade ~ log(dose) + arm
      cluster: site
      errors: robust
  ordinal-weighted:
    ask: [coefficients, unadjusted, term_tests, probabilities, prediction, score_test]
    spec:
      <<: *ordinal
      formula: grade ~ age + smoker
      sampling_weights: weight
  ordinal-interaction:
    ask: [unadjusted, ratios_of_ratios, term_tests, differences, fit, prediction]
    spec:
      <<: *ordinal
      formula: grade ~ age * sex + smoker
  ordinal-curve:
    ask: [odds_ratios, term_tests, profiles, predictions]
    spec:
      <<: *ordinal
      formula: grade ~ ns(pulse, df = 3) + sex
      confidence: 0.9
      profiles: {resting: {pulse: 60, sex: male}}
  fewer-clusters-than-coefficients:
    ask: [coefficients, odds_ratios]
    spec:
      <<: *binary
      formula: cured ~ age + log(dose) + arm + smoker
      cluster: stage
      errors: robust
  weighted-and-clustered:
    ask: [term_tests, ratios_of_ratios, differences]
    spec:
      <<: *binary
      formula: cured ~ arm * sex + age
      sampling_weights: weight
      cluster: site
  three-way-likelihood-ratio:
    ask: [term_tests]
    spec:
      <<: *binary
      formula: cured ~ arm * sex * age
  three-way-wald:
    ask: [term_tests]
    spec:
      <<: *binary
      formula: cured ~ arm * sex * age
      errors: robust
  polynomial-by-group:
    ask: [odds_ratios, term_tests, ratios_of_ratios, probabilities]
    spec:
      <<: *binary
      formula: cured ~ (age + I(age^2)) * sex
  other-references:
    ask: [coefficients, odds_ratios]
    spec:
      <<: *nominal
      formula: route ~ arm
      reference: bus
      variables: {arm: {reference: none}}
  nonparallel-last:
    ask: [coefficients, unadjusted, term_tests, probabilities, brant, fit]
    spec:
      <<: *ordinal
      formula: spread ~ log(dose) + smoker
      nonparallel: [smoker]
  nonparallel-first:
    ask: [coefficients, odds_ratios, term_tests]
    spec:
      <<: *ordinal
      formula: spread ~ sex + age
      nonparallel: [age]
      target: 1
  nonparallel-clustered:
    ask: [coefficients, odds_ratios, term_tests]
    spec:
      <<: *ordinal
      formula: spread ~ age + smoker
      nonparallel: [smoker]
      cluster: site
  brant-fails-last:
    ask: [brant_and_nominal]
    spec:
      <<: *ordinal
      formula: spread ~ log(dose) + smoker + arm
  brant-fails-first:
    ask: [brant_and_nominal]
    spec:
      <<: *ordinal
      formula: spread ~ age + smoker
      target: 1
  firth-separated:
    ask: [coefficients, unadjusted, term_tests, probabilities, differences, predictions, fit, prediction]
    spec:
      <<: *binary
      formula: cured ~ ward + age
  firth-by-choice:
    ask: [coefficients, odds_ratios, term_tests, ratios_of_ratios]
    spec:
      <<: *binary
      formula: cured ~ log(dose) * sex
      method: firth
  firth-nominal:
    ask: [coefficients, odds_ratios, term_tests, probabilities, fit]
    spec:
      <<: *nominal
      formula: route ~ ward + smoker
  firth-with-two-peaks:
    ask: [coefficients, term_tests]
    data: far
    spec: {family: binary, formula: cured ~ dose}
  firth-clustered:
    ask: [coefficients, odds_ratios, term_tests]
    spec:
      <<: *binary
      formula: cured ~ ward + age
      cluster: site
  fieller-logarithm:
    ask: [inverse_predictions]
    groups: [{sex: female, arm: high}]
    spec:
      <<: *binary
      formula: cured ~ log(dose) * sex + arm
      inverse: {variable: dose, probabilities: [0.25, 0.5, 0.9]}
  fieller-ordinal-clustered:
    ask: [inverse_predictions]
    groups: [{smoker: 0}, {smoker: 1}]
    spec:
      <<: *ordinal
      formula: grade ~ log(dose) + smoker
      inverse: {variable: dose, probabilities: [0.5]}
      cluster: site
      errors: robust
  fieller-straight:
    ask: [inverse_predictions]
    groups: [{sex: female}, {sex: male}]
    spec:
      <<: *binary
      formula: cured ~ dose + sex
      inverse: {variable: dose, probabilities: [0.5, 0.8]}
  fieller-unbounded:
    ask: [inverse_predictions]
    groups: [{sex: female}, {sex: male}]
    spec:
      <<: *binary
      formula: cured ~ age + sex
      inverse: {variable: age, probabilities: [0.5, 0.6]}
  offset-binary:
    ask: [unadjusted, term_tests, probabilities, fit]
    spec:
      <<: *binary
      formula: cured ~ age + sex + offset(log(dose))
  offset-ordinal-last:
    ask: [coefficients, odds_ratios, term_tests, fit, brant, predictions]
    spec:
      <<: *ordinal
      formula: grade ~ age + offset(log(dose))
  offset-ordinal-first:
    ask: [coefficients, odds_ratios, term_tests, fit]
    spec:
      <<: *ordinal
      formula: grade ~ age + offset(-log(dose))
      target: 1
  no-intercept:
    ask: [coefficients, odds_ratios, term_tests, fit, probabilities]
    spec:
      <<: *binary
      formula: cured ~ 0 + log(dose) + smoker
  no-intercept-nominal:
    ask: [coefficients, odds_ratios, term_tests, fit]
    spec:
      <<: *nominal
      formula: route ~ 0 + log(dose) + smoker
  aliased-binary:
    ask: [coefficients, odds_ratios, term_tests, fit]
    spec:
      <<: *binary
      formula: cured ~ age + months + sex
  aliased-nominal:
    ask: [coefficients, odds_ratios, term_tests, fit]
    spec:
      <<: *nominal
      formula: route ~ age + months + sex
  aliased-ordinal:
    ask: [coefficients, odds_ratios, term_tests, fit]
    spec:
      <<: *ordinal
      formula: grade ~ age + months + sex
  dot:
    ask: [coefficients]
    columns: [age, cured, sex, stage, arm]
    spec:
      <<: *binary
      variables: {}
      formula: cured ~ . - stage + age:sex
  dot-crossed:
    ask: [coefficients]
    columns: [age, cured, sex, arm]
    spec:
      <<: *binary
      variables: {}
      formula: cured ~ .^2
  bends-binary:
    ask: [bends]
    bending: age
    spec:
      <<: *binary
      formula: relapse ~ age + sex
  bends-robust:
    ask: [bends]
    bending: age
    spec:
      <<: *binary
      formula: relapse ~ age + sex
      errors: robust
  bends-nominal:
    ask: [bends]
    bending: age
    spec:
      <<: *nominal
      formula: pain ~ age + sex
  bends-ordinal:
    ask: [bends]
    bending: age
    spec:
      <<: *ordinal
      formula: pain ~ age + sex
      target: 3
  cooks-distance:
    ask: [influence]
    spec:
      <<: *binary
      formula: cured ~ marker + sex
  inflation:
    ask: [collinearity]
    spec:
      <<: *binary
      formula: cured ~ ns(age, df = 2) + service + arm
  inflation-of-a-category:
    ask: [collinearity]
    spec:
      <<: *binary
      formula: cured ~ arm + ward + factor(stage)
      variables: {}
      intervals: wald
  trials:
    ask: [coefficients, odds_ratios, term_tests, fit, prediction, lack_of_fit]
    data: plates
    spec:
      <<: *binary
      variables: &doses {dose: {compare: [2, 4]}}
      formula: cbind(dead, alive) ~ log(dose) + strain
      errors: model
  trials-dispersion:
    ask: [overdispersion]
    data: plates
    spec: {family: binary, formula: "cbind(dead, alive) ~ log(dose) + strain"}
  trials-robust:
    ask: [coefficients, odds_ratios, term_tests]
    data: plates
    spec:
      <<: *binary
      formula: cbind(dead, alive) ~ log(dose) + strain
      variables: *doses
      errors: robust
  trials-nominal:
    ask: [coefficients, lack_of_fit]
    data: plates
    spec:
      <<: *nominal
      formula: cbind(dead, stunted, alive) ~ log(dose) + strain
      variables: *doses
      errors: model
  trials-ordinal:
    ask: [coefficients, lack_of_fit, brant]
    data: plates
    spec:
      <<: *ordinal
      formula: cbind(dead, stunted, alive) ~ log(dose) + strain
      variables: *doses
      target: dead
      errors: model
  binary-bias-reduced:
    ask: [coefficients, unadjusted, term_tests, probabilities, differences]
    spec:
      <<: *binary
      formula: cured ~ log(dose) + arm
      cluster: site
  nominal-bias-reduced:
    ask: [coefficients, unadjusted, term_tests, probabilities, differences]
    spec:
      <<: *nominal
      formula: route ~ age * sex + smoker
      cluster: site
  ordinal-bias-reduced:
    ask: [coefficients, unadjusted, term_tests, probabilities, differences]
    spec:
      <<: *ordinal
      formula: grade ~ log(dose) + arm
      cluster: site
  overdispersed-trials:
    ask: [coefficients, odds_ratios, term_tests, probabilities]
    data: plates
    in_batches: true
    spec:
      <<: *binary
      formula: cbind(dead, alive) ~ log(dose) + strain
      variables: *doses
  nominal-survey:
    ask: [coefficients, unadjusted, term_tests, probabilities, differences, predictions]
    spec:
      <<: *nominal
      formula: route ~ age + smoker
      sampling_weights: weight
      strata: stage
      cluster: site
      filter: age > 30
  ordinal-survey:
    ask: [coefficients, unadjusted, term_tests, probabilities, differences, predictions]
    spec:
      <<: *ordinal
      formula: grade ~ log(dose) + arm
      sampling_weights: weight
      strata: stage
      cluster: site
      filter: age > 30
