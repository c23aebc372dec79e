# Who is in the data.
data:
  read: >-
    {% if used == read %}All {{ read|whole }} rows of the data were used.{% else %}Of the
    {{ read|whole }} rows in the data, {{ used|whole }} {{ "was" if used == 1 else "were" }} used.{% endif %}
  filtered: Keeping only the rows with {{ limits }} set aside {{ count|whole }}.
  empty: A count or weight of 0 ruled out {{ count|whole }}.
  gaps: "{{ 'all' if is_alone else count|whole }} in {{ name }}"
  missing: >-
    Missing values ruled out {{ count|whole }} ({{ columns }}{% if overlap %}; a row can lack more
    than one{% endif %}).
  counted: The rows hold counts, and together they stand for {{ n }} {{ subject }}.
  clusters: >-
    The {{ n }} {{ subject }} fall into {{ count|whole }} clusters by {{ column }}, and the intervals allow
    for likeness within a cluster.
  batches: The rows differ from each other more than chance would explain, and the intervals allow for that.
  survey: >-
    The {{ n }} {{ subject }} come from {{ units|whole }} sampling units{% if strata > 1 %} in
    {{ strata|whole }} strata{% endif %}{% if design_units != units %}, out of the survey’s
    {{ design_units|whole }} units{% endif %}, and the intervals allow for that design.
  lone_strata: >-
    {{ "One stratum has" if lone_strata == 1 else lone_strata|whole ~ " strata have" }} a single unit, with
    none to compare it with. Such a unit is centred on the grand mean, which tends to widen the intervals.
  weighted: Each row is weighted by the column “{{ column }}”, so that shares and estimates describe the population sampled.
  left_out: >-
    The data record {{ outcome }} for {{ dropped[0] }} of the {{ dropped[1] }} left out whose outcome is
    known ({{ dropped_share }}), against {{ used }} of the {{ n }} used ({{ used_share }}){{ ", before weighting" if is_weighted }}.
    {%- if is_problem %} The results may not hold for those left out.{% endif %}
  unused: "The spec lists levels that no row has, and the model leaves them out: {{ levels }}."
  table:
    caption: The {{ subject }} in the analysis, by outcome
    count: "{{ count|whole }} ({{ share }})"
    everyone: All {{ subject }}
    spread: "{{ mean }} ({{ sd }})"
    mean: "{{ name }}{% if range %}, from {{ range }}{% endif %}: mean (SD{{ ' in days' if in_days else '' }})"
    note: >-
      Counts, with their share of the {{ "row" if has_chances else "column" }}.
      {%- if has_gaps %} They are of the values that were recorded, without those filled in.{% endif %}
      {%- if is_brief %} The results give the counts for the categories in question.{% endif %}
      {%- if has_numbers %} SD is the standard deviation, a measure of spread.{% endif %}
      {%- if is_weighted and has_chances %} Shares{{ " and means" if has_numbers }} are weighted; counts are not.
      {%- elif is_weighted %} Counts and shares are unweighted{{ "; means are weighted" if has_numbers }}.{% endif %}
