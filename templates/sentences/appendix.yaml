# The technical appendix.
appendix:
  equation: log odds({{ odds_of }}) = {{ terms }}
  sum: >-
    {% for term in terms[:most] %}
    {%- if loop.first %}{{ "−" if term.estimate < 0 }}{% else %} {{ "−" if term.estimate < 0 else "+" }} {% endif %}
    {{- term.size }}{% for part in term.parts %} ×
    {% if part.level is none %}{{ part.factor }}{% else %}[{{ part.factor }} = {{ part.level }}]{% endif %}
    {%- if part.basis %} [{{ part.basis }}]{% endif %}{% endfor %}{% else %}0{% endfor %}
    {%- if terms[most:] %} + …{% endif %}{% for offset in offsets %} + {{ offset }}{% endfor %}
  pair: "{{ one }}/{{ base }}"
  for_log_odds: for log odds of {{ pairs }}
  for_each_outcome: for log odds of each outcome against {{ base }}
  for_cuts: for log odds of {{ "at least" if is_upward else "at most" }} each level, toward {{ target }}
  brackets: A condition in square brackets counts 1 if it holds and 0 if not.
  dates: A date counts in days since 1970-01-01.
  cut_short: The table of coefficients has the rest.
  every_cut: Common to every cut
  coefficients:
    caption: Coefficients, {{ log_odds }}
    term: Term
    estimate: Estimate
    error: Standard error
    limits: "{{ level }} interval"
    note: >-
      Wald intervals and p-values.{% if is_profile %} Those of the odds ratios come from the profile
      likelihood, and so can differ from these.{% endif %}
  terms:
    caption: >-
      {% if errors != "model" %}Wald{% elif is_firth %}Penalised likelihood-ratio{% else
      %}Likelihood-ratio{% endif %} tests of the terms with several coefficients
    note: >-
      Type II: each term is tested after all the others that do not contain it.
      {%- if errors == "cluster" %} The p-values use the F distribution, to allow for the number of
      clusters.{% endif %}
  brant:
    caption: Brant’s test of proportional odds
    note: A small p-value suggests that the odds ratio differs between the cuts.
  fit:
    caption: Overall fit
    log_likelihood: Log-likelihood
    lr: Likelihood ratio against no predictors
    lr_value: "{{ statistic }} on {{ df }} df, {{ p }}"
    aic: AIC
    bic: BIC
    mcfadden: McFadden’s R²
    nagelkerke: Nagelkerke’s R²
    note: "{% if is_firth %}All are unpenalised, at Firth’s estimates.{% endif %}"

methods:
  binary: We modelled the odds of {{ odds_of }} by binary logistic regression, with the formula “{{ formula }}”.
  nominal: >-
    We modelled {{ outcome_name }} by nominal (multinomial) logistic regression, with {{ base }} as the
    base outcome and the formula “{{ formula }}”.
  ordinal: >-
    We modelled the odds of {{ odds_of }} by ordinal (cumulative) logistic regression with
    {% if nonparallel %}partial proportional odds, freeing the slopes of {{ nonparallel }} at each
    cut,{% else %}proportional odds,{% endif %} and the formula “{{ formula }}”.
  predictors: The model included {{ names }}.
  ml: The model was fitted by maximum likelihood.
  firth: >-
    {{ "Because the data were separated, the" if is_separated else "The" }} model was fitted by
    Firth’s penalised likelihood.
  rows: >-
    The analysis included {{ n }} {{ subject }}{% if limits %} with {{ limits }}
    {%- endif %}{% if dropped %}, after leaving out {{ dropped }} with missing values (complete-case
    analysis){% else %}; none had missing values{% endif %}.
  weights: >-
    Rows were weighted by the column “{{ column }}”, rescaled to a mean of 1. No strata or finite-population
    correction were used.
  errors:
    model: Standard errors came from the observed information.
    robust: >-
      Standard errors were robust (sandwich) estimates, so likelihood-ratio tests, AIC and BIC are not
      reported.
    cluster: >-
      Standard errors were cluster-robust (sandwich) estimates for the {{ clusters|whole }} clusters of
      {{ column }}, with a t distribution on one degree of freedom fewer than that. Likelihood-ratio
      tests, AIC and BIC, which assume independent rows, are not reported.
    floor: With Firth’s method, the robust standard errors were not allowed to fall below the model-based ones.
  intervals:
    wald: Odds ratios have {{ level }} Wald confidence intervals and two-sided Wald p-values.
    profile: >-
      Odds ratios have {{ level }} {{ "penalised " if is_firth else "" }}profile-likelihood confidence
      intervals, with p-values from the matching likelihood-ratio test.
  unadjusted: Unadjusted odds ratios were estimated on the same rows.
  chances: >-
    Probabilities are predictions averaged over the rows used, with one variable set to each value
    (marginal standardisation); they and their differences have delta-method intervals.
    {%- if is_firth %} For these, the intercepts were fitted again without the penalty (FLIC).{% endif %}
  case_control: Because of the case-control design, no probabilities were estimated.
  inverse: Inverse predictions have Fieller intervals.
  brant: The proportional-odds assumption was checked by Brant’s test.
  prediction: >-
    Discrimination was measured by the area under the ROC curve, on the rows used{% if folds %} and by
    {{ folds }}-fold cross-validation{% endif %}.
  multiplicity: No correction was made for multiple comparisons.
  software: The analysis used logitreport{% if version %} {{ version }}{% endif %}.

# Figures that are approximate on very large data.
approximation:
  binned-auc: At this size, the area under the ROC curve was computed from binned predictions. It is within {{ bound }} of the exact value.
  sampled-curves: >-
    At this size, the curves average over a fixed random sample of {{ rows|whole }} rows, which can move
    a chance by about {{ bound }}. The fit itself uses every row.
