heading.models: Other models
heading.subgroups: Subgroups
heading.trend: From one level to the next

unfitted:
  no-rows: no complete row is left for it
  one-outcome: all of its rows have the same outcome
  one-level: its rows leave nothing to compare
  no-answer: its data have no finite answer, or none was found
  unsuitable: its formula or its keys do not suit its rows (the command “logitreport check” says how)

models:
  ask: Does it hold in other models?
  survives: >-
    {% if has_link %}The answer{% if among %} for {{ among }}{% endif %} holds{% else %}Nor is there a clear link{% if among %} with
    {{ among }}{% endif %}{% endif %} in {% if not is_all %}{{ only }}{% elif count == 1 %}the other model, {{ only }}
    {%- elif has_link %}{{ "both" if count == 2 else "all %d" % count }} other models{% else %}any of the {{ count }} other models{% endif %}
    {%- if has_link %}: {% if is_several %}the same links are clear, and point{% else %}the link stays clear, and points{% endif %} the same way{% endif %}.
  partly: Not every model can judge every variable.
  differs: >-
    {% if is_narrow %}The answer is not clear in every model.{% else %}The answer depends on the model.{% endif %}
  needs_adjustment: >-
    {% if same %}The answer is the same in {{ same }}, but it{% else %}The answer{% endif %} depends on what is allowed for.
  alike: The estimates are alike, but the link is not clear in every model.
  departs:
    reversed: In {{ models }}, the link with {{ name }} is clear but points the other way.
    gone: In {{ models }}, the link with {{ name }} is not clear, and the estimate points the other way.
    weaker: In {{ models }}, the estimate for {{ name }} points the same way, but the link is not clear.
    appears: In {{ models }}, there is a clear link with {{ name }}, which the main model does not show.
  more: Other variables also differ between the models.
  range: >-
    Across the models, the odds ratio for {{ name }} ({{ change }}{% if odds_of %}; odds of {{ odds_of }}{% endif %})
    {% if low == high %}stays at {{ low }}{% else %}runs from {{ low }} to {{ high }}{% endif %}.
  between: Where {{ name }} follows a curve, its ratio is for {{ second }} against {{ first }}.
  unfitted: "{{ models }} could not be fitted."
  unjudged: For {{ models }}, the answer cannot be compared with the main model’s.
  reason: "“{{ name }}” is left out because {{ reason }}."
  lost: >-
    So that the models can be compared on the same rows, the main model leaves out {{ lost }} {{ subject }} who lack a value
    that only another model needs.
  main: Main model
  model: Model
  comparison: Comparison
  n: n
  events: Events
  label: "{{ contrast }}{% if odds_of %} (odds of {{ odds_of }}){% endif %}"
  caption: Odds ratios{% if odds_of %} for {{ odds_of }}{% endif %} in each model ({{ level }} interval)
  absent: A dash stands where a model does not make that comparison.
  row: "{{ name }} ({{ tally }})"
  tally: "{% if events is not none %}{{ events }}/{{ total }}{% else %}{{ total }}{% endif %}"
  figure: Beside each model {% if has_events %}are its events and{% else %}is{% endif %} its number of {{ subject }}.
  described: "{{ name }}: {{ parts|join('; ') or 'as the main model' }}."
  holds: "{% if not is_alone %}with {{ names or 'no predictor' }}{% elif names %}adjusted for {{ names }}{% else %}not adjusted{% endif %}"
  formula: the formula {{ formula }}
  own_outcome: its outcome is not the main model’s
  within: its odds ratios hold within the same {{ names }}
  rows: >-
    {% if condition %}only those with {{ condition }}{% if replaces %}, in place of the main model’s limits{% endif %}
    {%- else %}without the main model’s limits on the rows{% endif %}
  key:
    target: with “{{ value }}” as the event
    impute: "{% if value %}missing values imputed {{ value }} times{% else %}complete rows only{% endif %}"
    sampling_weights: "{% if value %}weighted by {{ value }}{% else %}not weighted{% endif %}"
    strata: "{% if value %}in strata of {{ value }}{% else %}without the survey’s strata{% endif %}"
    cluster: "{% if value %}clustered by {{ value }}{% else %}not clustered{% endif %}"
    population_size: "{% if value %}with population sizes from {{ value }}{% else %}without population sizes{% endif %}"
    nonparallel: "{% if value %}with a slope at each cut for {{ value }}{% else %}with common slopes{% endif %}"
  fitted:
    method:
      ml: by maximum likelihood
      firth: by Firth’s method
    errors:
      model: model-based errors
      robust: robust errors
      cluster: cluster-robust errors
      batches: errors that allow for scatter between batches
      survey: design-based errors
    intervals:
      wald: Wald intervals
      profile: profile intervals
  methods: >-
    The same comparisons were made in {{ "one other model" if count == 1 else "%d other models" % count }} ({{ names }}).
    {%- if shares_rows %} Models that differ only in their formula were fitted to the rows complete for all of them.{% endif %}
    {%- if shares_copies %} Models nested in the main one used its imputations.{% endif %}
    {%- if lost %} {{ lost }}{% endif %}

subgroups:
  ask: Is it the same for everyone?
  tested: "{{ name }} (interaction {{ p }})"
  clear: The odds ratio for {{ focus }} differs with {{ names }}{% if tried > 1 %}, even allowing for the {{ tried }} splits that were tried{% endif %}.
  size: "{{ ratio }} ({{ level }} interval {{ interval }}) {{ where }}"
  sizes: For {{ focus }} ({{ change }}), it is {{ items }}.
  suggestive: There is a hint that the odds ratio for {{ focus }} differs with {{ names }}, but among {{ tried }} splits that could be luck.
  open: The data show no clear difference in the odds ratio for {{ focus }} by {{ names }}, though they do not rule one out.
  unknown: Whether the odds ratio for {{ focus }} differs with {{ names }} cannot be judged.
  reason: The split by {{ name }} is left out because {{ reason }}.
  reading: >-
    Only the test of the interaction says whether subgroups differ. That one subgroup’s interval crosses 1, and another’s does
    not, is no sign that they do.
  overall: Overall
  group: "{{ name }}{% if p %} (interaction {{ p }}){% endif %}"
  panel: "{{ odds_of }}, for {{ name }} ({{ change }})"
  row: "{{ label }} ({{ tallies|join(' v ') }})"
  level: "{{ name }}: {{ value }}"
  counts: "{{ tallies|join(' v ') }}"
  figure: >-
    Beside each subgroup {% if has_events %}are its events and{% else %}is{% endif %} its number of
    {{ subject }}{% if is_pair %}, for the two sides of that comparison in turn{% endif %}.
  caption: Odds ratios within subgroups, and the tests of their interactions
  note: >-
    Each split adds that variable and its interaction to the main model.{% if is_pair %} The counts are for the two sides of the
    comparison in turn.{% endif %}{% if is_imputed %} Counts are of recorded values alone.{% endif %}
  fewer: without {{ lost }} {{ subject }} who lack it
  head:
    subgroup: Subgroup
    events: Events/total
    n: n
    ratio: Odds ratio ({{ level }} interval)
    p: p for interaction
    holm: Holm-adjusted
  methods: >-
    For subgroups of {{ names }}, {% if tried > 1 %}each in turn{% else %}that variable{% endif %} was added to the main model with its
    interaction with {{ focus }}{% if is_imputed %}, in the imputations too{% endif %}.
    {%- if tried > 1 %} The {{ tried }} tests of interaction were adjusted by Holm’s method before any difference was called clear.{% endif %}

trend:
  told: >-
    Taking the levels of {{ name }} as equal steps from {{ first }} to {{ last }}, the odds of {{ odds_of }} are estimated
    to be {{ ratio }} times as high with each step ({{ level }} interval {{ interval }}{% if p %}; {{ p }} for the trend{% endif %}).
  unfitted: No trend is given for {{ name }}, because {{ reason }}.
  reading: A trend is an average over the steps, and does not show that each of them goes the same way.
  methods: For tests of trend, the levels of {{ names }} were scored 1, 2, 3 and so on, in place of the category.

journal:
  heading:
    models: Adjustment and sensitivity analyses
    subgroups: Subgroup analyses
    trend: Test for trend
  models:
    survives: >-
      {% if not has_link %}Nor was there a clear association{% elif is_several %}The same associations{% else %}The association{% endif %}
      {%- if among %} with {{ among }}{% endif %}{% if has_link %} {{ "were" if is_several else "was" }} clear, and in the same direction,{% endif %} in
      {% if not is_all %}{{ only }}{% elif count == 1 %}the other model ({{ only }})
      {%- elif has_link %}{{ "both" if count == 2 else "all %d" % count }} other models{% else %}any of the {{ count }} other models{% endif %}.
    differs: >-
      {% if is_narrow %}The result was not clear in every model.{% else %}The result depended on the model.{% endif %}
    needs_adjustment: >-
      {% if same %}The conclusion was the same in {{ same }}, but{% else %}The conclusion{% endif %} depended on adjustment.
    alike: The estimates were similar, but the association was not clear in every model.
    departs:
      reversed: In {{ models }}, the association with {{ name }} was clear but reversed.
      gone: In {{ models }}, the association with {{ name }} was not clear, and the estimate was in the opposite direction.
      weaker: In {{ models }}, the estimate for {{ name }} was in the same direction, but the association was not clear.
      appears: In {{ models }}, unlike the main model, there was a clear association with {{ name }}.
    range: >-
      Across the models, the odds ratio for {{ name }} ({{ change }}{% if odds_of %}; odds of {{ odds_of }}{% endif %})
      {% if low == high %}stayed at {{ low }}{% else %}ranged from {{ low }} to {{ high }}{% endif %}.
    caption: Odds ratios{% if odds_of %} for {{ odds_of }}{% endif %} in each model ({{ level }} CI)
    lost: So that the models share their rows, {{ lost }} {{ subject }} who lacked a value that only another model needed were left out of the main model too.
  subgroups:
    clear: The odds ratio for {{ focus }} differed by {{ tested }}{% if tried > 1 %}, also after adjustment for {{ tried }} tests{% endif %}.
    size: "{{ ratio }} ({{ level }} CI {{ interval }}) {{ where }}"
    sizes: For {{ focus }} ({{ change }}), it was {{ items }}.
    suggestive: Evidence that the odds ratio for {{ focus }} differed by {{ tested }} did not withstand adjustment for {{ tried }} tests.
    open: There was no clear evidence that the odds ratio for {{ focus }} differed by {{ tested }}.
    unknown: Whether the odds ratio for {{ focus }} differed by {{ names }} could not be tested.
    head.ratio: Odds ratio ({{ level }} CI)
  trend:
    told: >-
      The odds ratio for {{ odds_of }} per level of {{ name }}, from {{ first }} to {{ last }}, was {{ ratio }}
      ({{ level }} CI {{ interval }}{% if p %}; {{ p }} for trend{% endif %}).
