# The methods paragraph.
methods:
  rows: >-
    The analysis included {{ n }} {{ subject }}{% if limits %} with {{ limits }}
    {%- endif %}{% if dropped %}, after leaving out {{ dropped }} with missing values
    {{ "that could not be imputed" if is_imputed else "(complete-case analysis)" }}
    {%- elif not is_imputed %}; none was left out for missing values{% endif %}.
  described: Characteristics were compared by {{ by }}, with standardised mean differences.
  binary: We modelled the odds of {{ odds_of }} by binary logistic regression{% if formula %}, with the formula “{{ formula }}”{% endif %}.
  nominal: >-
    We modelled {{ outcome_name }} by nominal (multinomial) logistic regression, with {{ base }} as the
    base outcome{% if formula %} and the formula “{{ formula }}”{% endif %}.
  ordinal: >-
    We modelled the odds of {{ odds_of }} by ordinal (cumulative) logistic regression with
    {% if nonparallel %}partial proportional odds, freeing the slopes of {{ nonparallel }} at each
    cut{% else %}proportional odds{% endif %}{% if formula %}, and the formula “{{ formula }}”{% endif %}.
  predictors: The model included {{ names }}.
  forms: We entered {{ forms }}.
  form:
    ns: "{{ name }} as a natural cubic spline ({{ size }} df)"
    bs: "{{ name }} as a cubic B-spline ({{ size }} df)"
    poly: "{{ name }} as a polynomial of degree {{ size }}"
    log: "{{ name }} as its natural logarithm"
    log2: "{{ name }} as its base-2 logarithm"
    log10: "{{ name }} as its base-10 logarithm"
    log1p: "{{ name }} as the logarithm of one plus its value"
    sqrt: "{{ name }} as its square root"
    other: "{{ name }} as {{ terms }}"
  interactions: The model also had the {{ "interaction" if count == 1 else "interactions" }} {{ terms }}.
  offsets: Its offset was {{ terms }}.
  no_intercept: It had no intercept.
  ml: The model was fitted by maximum {{ "pseudo-" if is_weighted }}likelihood.
  firth: >-
    {{ "Because the data were separated, the" if is_separated else "The" }} model was fitted by
    Firth’s penalised likelihood.
  weights: Estimates and shares were weighted by the column “{{ column }}”; counts were not.
  survey:
    design: >-
      The rows used lay in {{ units|whole }} {{ "primary " if column }}sampling units
      {%- if column %} (“{{ column }}”){% endif %}
      {%- if strata_column %} in {{ strata|whole }} {{ "stratum" if strata == 1 else "strata" }}
      (“{{ strata_column }}”){% endif %}{% if design_units != units %}; the whole design had
      {{ design_units|whole }} units{% endif %}. {% if population_column %}A finite-population correction used the sizes in
      “{{ population_column }}”.{% else %}Units were treated as sampled with replacement.{% endif %}
    lone: >-
      {{ "One stratum" if lone_strata == 1 else lone_strata|whole ~ " strata" }} had a single unit, which
      was centred on the grand mean.
    part: The rows used were treated as a subpopulation, so the whole design counted toward the variance.
  errors:
    model: Standard errors came from the observed information.
    robust: Standard errors were robust (sandwich) estimates.
    cluster: >-
      Standard errors were cluster-robust (sandwich) estimates for the {{ clusters|whole }} clusters of
      “{{ column }}”{% if nesting %} within {{ nesting }}{% endif %}, with
      {% if is_bias_reduced %}Bell and McCaffrey’s bias reduction and their degrees of freedom for each
      contrast{% else %}a t distribution on one degree of freedom fewer than that{% endif %}. The
      estimates are population averages, across clusters.
    batches: >-
      The {{ clusters|whole }} rows of counts varied more than the model allows (overdispersion, by
      Farrington’s test), so each was taken as a cluster. Standard errors were cluster-robust (sandwich)
      estimates, with Bell and McCaffrey’s bias reduction and their degrees of freedom for each contrast.
    survey: >-
      Standard errors came from Taylor linearisation, {% if df %}with t and F distributions on the design’s
      {{ df|whole }} degrees of freedom{% else %}with each row as a sampling unit, and no strata{% endif %}.
    floor: With Firth’s method, these standard errors were not allowed to fall below the model-based ones.
  intervals:
    wald: Odds ratios have {{ level }} Wald confidence intervals and two-sided Wald p-values.
    profile: >-
      Odds ratios have {{ level }} {{ "penalised " if is_firth else "" }}profile-likelihood confidence
      intervals, with p-values from the matching likelihood-ratio test.
  unadjusted: Unadjusted odds ratios were estimated on the same rows.
  interaction: >-
    A variable in an interaction was tested by all its terms together and by its average difference, with
    a correction for the two tests.
  holm: The p-values of the {{ count }} variables of interest were adjusted by Holm’s method.
  multiplicity: The intervals and p-values of single comparisons were not corrected for their number.
  brant: The proportional-odds assumption was checked by Brant’s test.
  score: The proportional-odds assumption was checked by a score test.
  from_cuts: >-
    It did not hold, so all probabilities came from the same model with separate slopes at each cut,
    and each variable was tested in both models, with a correction for the two tests.
  from_nominal: >-
    It did not hold, so all probabilities came from a nominal (multinomial) model with the same terms,
    and each variable was tested in both models, with a correction for the two tests.
  chances: >-
    Probabilities are predictions averaged over the rows{{ " that could have each value" if is_limited else " used" }},
    with one variable set to each value (marginal standardisation){% if has_groups %}; within a group,
    over that group’s own rows{% endif %}. They, their differences and their ratios have delta-method
    intervals.{% if is_firth %} For these, the intercepts were fitted again without the penalty (FLIC).{% endif %}
  empty: >-
    An outcome that a group lacked was given a probability of 0 and an upper limit no lower than the
    exact binomial one, and differences from it have Newcombe’s intervals.
  case_control: Because of the case-control design, no probabilities were estimated.
  inverse: Inverse predictions have Fieller intervals.
  prediction: >-
    Discrimination was measured by the area under the ROC curve, on the rows used{% if folds %} and by
    {{ folds }}-fold cross-validation{% endif %}.
  software: The analysis used logitreport{% if version %} {{ version }}{% endif %}.

# Figures that are approximate on very large data.
approximation:
  binned-auc: At this size, the area under the ROC curve was computed from binned predictions. It is within {{ bound }} of the exact value.
  sampled-curves: >-
    At this size, the curves average over a fixed random sample of {{ rows|whole }} rows, which can move
    a chance by about {{ bound }}. The fit itself uses every row.
