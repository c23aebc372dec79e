heading.imputation: What was filled in

imputation:
  item: "{{ name }}{% if count %} for {{ count }} ({{ share }}){% endif %}"
  scope: >-
    Missing values{% if names %} of {{ names }}{% endif %} were filled in with likely ones{% if incomplete %} for
    {{ incomplete }} of them{% endif %}, and the intervals allow for that. What was counted is from recorded values alone.
  filled: >-
    {% if items %}Among the {{ n }} {{ subject }}, these missing values were filled in: {{ items }}.{% else %}The data came with their
    missing values already filled in, and do not show which those were.{% endif %}
    {% if is_own %}Each was drawn from what was recorded for {{ subject }} who are alike in the outcome and the other
    variables{% if using %}, including {{ using }}{% endif %}. This was done {{ times }} times over.{% else %}The file holds {{ times }}
    copies of the data, each filled in differently.{% endif %}
    The model was fitted to each copy and the results were combined, so the intervals are wider where the copies disagree.
    {%- if items %} Counts and averages of a variable use only its recorded values.{% endif %}
  assumes: >-
    This assumes that, among {{ subject }} who are alike in what was recorded, a missing value is like a recorded one.
    The data cannot test that. If values are missing because they are high or low, the results may be wrong.
  beside: >-
    Leaving out the incomplete rows would keep {{ complete }} {{ subject }}.
    {% if moved %}The odds ratio for {{ moved }} would then lie outside the interval given in this report, so the answer rests
    on how the gaps are treated.{% else %}No odds ratio in the table would then lie outside the interval given in this report.{% endif %}
  caption: Odds ratios with the gaps filled in, and from the complete rows alone.
  odds: "(odds of {{ odds_of }})"
  head:
    comparison: Comparison
    pooled: "Filled in, n = {{ n }} ({{ level }} interval)"
    alone: "Complete rows, n = {{ complete }} ({{ level }} interval)"
  methods: >-
    {% if is_own %}Missing predictors were imputed {{ times }} times by chained equations: predictive mean matching for numbers
    (with local residual draws where no donor was near), and logistic regression with drawn coefficients for categories.
    The inputs were the outcome, the other
    terms of the model, its interactions and any sampling design{% if using %}, with {{ using }}{% endif %}.{% else %}The data were
    supplied as {{ times }} imputed copies.{% endif %}
    Estimates were pooled by Rubin’s rules, with Barnard and Rubin’s degrees of freedom, assuming that values are missing at random.
  nothing: Imputation was asked for, but no predictor had a missing value to impute.
