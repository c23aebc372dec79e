# `style: journal`.
abstract:
  heading:
    abstract: Abstract
    caution: Caution.
    objective: Objective.
    methods: Methods.
    results: Results.
    conclusions: Conclusions.
    limitations: Limitations.
  objective: >-
    {% if is_tested %}To develop and validate a model that predicts {{ topic }}{% if names %} from {{ names }}{% endif %}
    {%- elif count > 6 %}To find which of {{ count }} variables were associated with {{ topic }}
    {%- elif names %}To estimate the association of {{ names }} with {{ topic }}{% else %}To describe
    {{ topic }}{% endif %}.
  design: >-
    {{ "Matched case-control study" if sets and study != "experiment"
    else "Survey" if survey and study == "observational"
    else {"observational": "Observational study", "experiment": "Experimental study",
    "case-control": "Case-control study"}[study] }} of {{ n }} {{ subject }}
    {%- if limits %} with {{ limits }}{% endif %}
    {%- if sets %}, in {{ sets|whole }} matched sets
    {%- elif survey %}, from {{ survey.units|whole }} sampling units
    {%- if survey.strata > 1 %} in {{ survey.strata|whole }} strata{% endif %}
    {%- elif clusters %}, in {{ clusters|whole }} clusters by {{ cluster }}{% endif %}.
    {%- if dropped %} Another {{ dropped|whole }} were left out for missing values.{% endif %}
  model: >-
    We used {{ "conditional " if sets }}{{ "weighted " if is_weighted }}
    {{- {"binary": "", "nominal": "multinomial ", "ordinal": "ordinal "}[family] }}logistic regression
    {%- if is_firth %} with Firth’s penalty{% endif %}
    {%- if random %}{{ " and" if is_firth else " with" }} a random intercept for {{ random }}{% endif %}
    {%- if adjusted_for %}, adjusted for {{ adjusted_for }}{% elif is_mutual %}, with each variable adjusted
    for the others{% endif %}.
    {%- if copies %} Missing predictors were multiply imputed ({{ copies|whole }} copies).{% endif %}
    {%- if is_nominal %} Proportional odds did not hold, so the results below come from a multinomial
    model.{% elif is_by_cut %} Proportional odds did not hold, so the results below come from a model with
    separate slopes at each cut.{% endif %}
    {%- if errors != "model" %} Confidence intervals (CI) {{ {"robust": "used robust standard errors",
    "cluster": "allowed for clustering", "batches": "allowed for overdispersion",
    "survey": "allowed for the survey’s design"}[errors] }}.{% endif %}
  participants: >-
    {% if outcomes|length <= 6 %}Of the {{ n }} {{ subject }}, {{ outcomes|listing }}.{% else %}The outcome
    had {{ outcomes|length }} levels.{% endif %}
  outcome: >-
    {{ count|whole }}{% if share %} ({{ "weighted " if is_weighted }}{{ share }}){% endif %} had
    {% if is_alone %}the outcome ({{ outcome }}){% else %}{{ outcome }}{% endif %}
  observed: >-
    The observed{{ ", weighted" if is_weighted }} proportion{% if outcome %} with {{ outcome }}{% endif %}
    was {{ shares }}.
  share: "{{ share }} ({{ events|whole }}/{{ total|whole }}) {{ where }}"
  ratios: >-
    {% if others %}Averaged over {{ others }}, the{% else %}The{% endif %}
    {{ "adjusted " if is_adjusted }}odds ratio for {{ odds_of }}
    {%- if within %}, within the same {{ within|listing }},{% endif %} was {{ ratios }}.
  ratio: >-
    {{ ratio }} ({{ level }} CI {{ interval }}{% if alone %}; unadjusted {{ alone.ratio }},
    {{ alone.interval }}{% endif %})
    {% if form == "pair" %}{{ second }}{% if first %}{{ ", each" if is_shared }} versus {{ first }}{% endif %}
    {%- elif form == "doubling" %}per doubling of {{ name }}
    {%- elif form == "multiple" %}per multiplication of {{ name }} by {{ step }}
    {%- else %}with {{ name }} {{ form }} by {{ step }}{% endif %}{% if given %}, {{ given }}{% endif %}
  versus: '{{ place.removeprefix("for ") }}'
  ends: '{{ ratio }} ({{ level }} CI {{ interval }}) {{ second }} versus {{ first }}'
  chances: >-
    {% if within %}Among those with {{ within }}, the{% else %}The{% endif %} {{ "standardised" if is_adjusted else "estimated" }} probability{% if outcome %} of
    {{ outcome }}{% endif %} was {{ chances[0] }} {{ places[0] }} and {{ chances[1] }} {{ places[1] }}
    (difference {{ gap }} percentage points, {{ level }} CI {{ interval }}
    {%- if times %}; ratio {{ times.ratio }}, {{ times.interval }}{% endif %}).
  tests: >-
    {% if not p %}The association with {{ names }} could not be tested.
    {%- else %}{% if is_joint %}The variables {{ names }} could not be told apart; jointly,
    {%- else %}For {{ names }}{{ " as a whole" if is_whole }},{% endif %} {{ "Holm-adjusted " if is_holm }}{{ p }}
    {%- if varies %}; for its interaction with {{ others }}, {{ varies }}{% endif %}.{% endif %}
  overturned: A model check failed in a way that bears on {{ name }}, so its estimates cannot be relied on.
  rest:
    clear: There was also an association with {{ names }}.
    suggestive: The association with {{ names }} did not survive the correction for multiple testing.
    open: The data showed no clear association with {{ names }}.
    unknown: The association with {{ names }} could not be judged.
  cause:
    observational: The data are observational, so unmeasured confounding could account for any association.
    case-control: Unmeasured confounding, or the selection of cases and controls, could account for any association.
    experiment: A causal reading holds only for what was assigned at random.

table_one:
  caption: Characteristics of the {{ subject }}, by {{ by }}
  trait: Characteristic
  head: "{{ name|opening }} (n = {{ count|whole }})"
  difference: SMD
  missing: Missing
  category: "{{ name|opening }}, n (%)"
  number: "{{ name|opening }}, {{ 'median (IQR)' if is_median else 'mean (SD)' }}"
  median: "{{ median }} ({{ low }} to {{ high }})"
  note: >-
    {% if has_levels %}Percentages are of the column. {% endif %}
    {%- if has_medians %}IQR, interquartile range, given for skewed variables. {% endif %}
    {%- if has_means %}SD, standard deviation. {% endif %}SMD, absolute standardised mean difference
    {%- if has_several %} (the largest between any two groups){% endif %}.
    {%- if has_gaps %} Figures are of the values that were recorded.
    {%- elif has_dropped %} Missing counts the rows left out for lack of that value, which are in no other column.{% endif %}
    {%- if ungrouped %} The {{ ungrouped|whole }} whose group was not recorded are only in the first column.{% endif %}
  weighted: Counts are unweighted; all other figures are weighted.

# In this style, each of these takes the place of the sentence with the same key.
journal:
  heading:
    data: Study population
    checks: Model checks
    prediction: Discrimination and calibration
    notes: Notes
    appendix: Supplement
    profiles: Probabilities for chosen profiles
    inverse: Inverse prediction of {{ name }}
    imputation: Missing data
  change.pair: "{{ second }} versus {{ first }}{% if given %}, with {{ given }}{% endif %}"
  name.subject: observations
  answer.reversed: The unadjusted figures pointed the other way.
  checks:
    opening: >-
      Of {{ run }} diagnostic checks, {{ problems or "none" }} indicated a problem.
      {%- if is_independent %} The {{ subject }} were assumed to be independent.{% endif %}
      {%- if is_imputed %} Linearity, fit and influence were checked in the first imputed data set.{% endif %}
    title: {slight: Minor departures, none: Diagnostics passed, not-checked: Omitted diagnostics}
    unchecked: We did not check for {{ flags }}. {{ reason }}
  check:
    far-value.flag: repeated outlying values
    matched-sets.flag: incidental parameters
    no-intercept.flag: an omitted intercept
    repeated-rows.flag: undeclared clustering
    shared-link.flag: jointly masked associations
    no-overlap.flag: lack of overlap (positivity)
    separation.flag: separation
    aliased.flag: aliasing
    proportional-odds.flag: non-proportional odds
    crossing-curves.flag: negative probabilities
    overdispersion.flag: overdispersion
    few-clusters.flag: few clusters
    dropped-rows.flag: loss to missing values
    nonlinearity.flag: non-linearity
    lack-of-fit.flag: lack of fit
    few-events.flag: few events per parameter
    collinearity.flag: collinearity
    outside-data.flag: extrapolation
    influence.flag: influential observations
    sparse-cells.flag: sparse cells
  imputation:
    filled: >-
      {% if items %}Among the {{ n }} {{ subject }}, values were missing and imputed as follows: {{ items }}.
      Counts and descriptive statistics use observed values only.{% else %}The data were supplied as {{ times }} imputed
      copies, which do not show which values were missing.{% endif %}
    assumes: >-
      Imputation assumes that values are missing at random given the observed data, which the data cannot test.
    beside: >-
      A complete-case analysis included {{ complete }} {{ subject }}.
      {% if moved %}Its odds ratio for {{ moved }} lay outside the pooled confidence interval, so the result depended on
      the handling of missing data.{% else %}None of its odds ratios in the table lay outside the pooled confidence interval.{% endif %}
    caption: Odds ratios after multiple imputation, and in complete cases
    head:
      pooled: "Imputed, n = {{ n }} ({{ level }} CI)"
      alone: "Complete cases, n = {{ complete }} ({{ level }} CI)"
  column:
    ratio: Odds ratio ({{ level }} CI)
    adjusted_ratio: Adjusted odds ratio ({{ level }} CI)
    unadjusted_ratio: Unadjusted odds ratio ({{ level }} CI)
  figure.forest.numbers: Ratio ({{ level }} CI)
  figure.forest.caption: Odds ratios{% if odds_of %} for {{ odds_of }}{% endif %}, with {{ level }} confidence intervals.
  appendix.coefficients.limits: "{{ level }} CI"
  results:
    focus: The covariates served only for adjustment, and their odds ratios are in the supplement.
    averaged: ""
    nominal: Proportional odds did not hold, so the probabilities come from a multinomial model.
  table:
    reference: 1.00 (reference)
    weighted: Counts are unweighted; all other figures are weighted.
    events: "{{ 'Events' if family == 'binary' else outcome|opening }}, n/N{{ ' (%)' if has_shares }}"
    counted: "{{ events|whole }}/{{ total|whole }}{% if share %} ({{ share }}){% endif %}"
    times: Probability ratio{% if outcome %} for {{ outcome }}{% endif %} ({{ level }} CI)
    adjusted_note: "{% if others %}Adjusted for {{ others }}.{% else %}Each variable is adjusted for the others.{% endif %}"
    not_proportional: Proportional odds did not hold, so these common odds ratios summarise the cuts poorly.
    p_note: CI, confidence interval. P-values are for the odds ratios{{ ", without correction for their number" if has_several }}.
    chances:
      caption: >-
        {{ "Standardised probability" if is_adjusted else "Probability" }} of
        {{ event if is_binary else "each outcome" }}, {{ "in per cent" if out_of == "100" else "per " ~ out_of }}
        {%- if not is_binary %} ({{ level }} CI){% endif %}
      column: Probability ({{ level }} CI)
      gap: Difference ({{ level }} CI)
    findings:
      caption: >-
        Each variable at its highest against its lowest
        {{ "standardised probability" if has_chances else "odds" }}
      chances: Probabilities per {{ out_of }}
      times: Probability ratio ({{ level }} CI)
      odds: Odds ratio ({{ level }} CI)
      p: Holm p
      verdict: Association
      suggestive: suggestive
      note: P-values are for the whole variable, adjusted over the {{ count }} variables. The intervals are not adjusted.
