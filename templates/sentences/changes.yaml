# What changed between two runs, for the report and for `diff`.
changes:
  # On page one.
  short:
    nothing: Nothing has clearly changed since the earlier run{% if since %} ({{ since }}){% endif %}.
    partly_tested: >-
      Nothing has clearly changed since the earlier run{% if since %} ({{ since }}){% endif %}, though
      not every figure could be compared.
    something: Something has clearly changed since the earlier run{% if since %} ({{ since }}){% endif %}.
    rate: The rate of {{ outcome }} {{ 'rose' if rose else 'fell' }} from {{ old }} to {{ new }} in {{ out_of }}.
    ratio: The odds ratio for {{ odds_of }} ({{ comparison }}) went from {{ old_estimate }} to {{ new_estimate }}.
    others: The link with {{ names }} has changed too.
  spec_too: The model or its data were also specified differently, which may be the reason.
  rate:
    real: >-
      The rate of {{ outcome }} {{ 'rose' if rose else 'fell' }} from {{ old }} to {{ new }} in
      {{ out_of }} {{ subject }}, which is more than chance would explain.
    chance: >-
      The rate of {{ outcome }} went from {{ old }} to {{ new }} in {{ out_of }} {{ subject }}, a move
      that chance could explain.
    untested: >-
      The rate of {{ outcome }} went from {{ old }} to {{ new }} in {{ out_of }} {{ subject }}. One of
      the runs gives no interval for it, so the move was not tested.
    same: The rate of {{ outcome }} is {{ new }} in {{ out_of }} {{ subject }}, as it was in the earlier run.
    none_of_several: No outcome has become more or less common by more than chance would explain.
  link:
    reversed: The link with {{ name }} has reversed.
    stronger: The link with {{ name }} has grown stronger.
    weaker: The link with {{ name }} has grown weaker.
    changed: The link with {{ name }} has changed.
  ratio: >-
    The odds ratio for {{ odds_of }} ({{ comparison }}) went from {{ old }} to {{ new }}, which
    is more than chance would explain.
  verdict: "{{ 'It is now a clear finding, and was not before.' if is_clear else 'It was a clear finding, and no longer is.' }}"
  rank: Among the findings it has gone from number {{ old }} to number {{ new }}.
  small: For {{ names }}, the moves are small enough that chance could explain them.
  flipped: >-
    For {{ names }}, only one of the two runs has a clear finding, but a small move is enough to
    cross that line.
  perhaps_reversed: >-
    One odds ratio ({{ comparison }}) went from {{ old }} to {{ new }}. Among so many
    comparisons, even that turn could be luck.
  untested: For {{ names }}, a move could not be tested, since one of the runs gives no interval for it.
  test: >-
    A move counts as more than chance only if the two intervals lie apart, and it passes a test that
    raises a false alarm in at most {{ share }} of reports. The test treats the two runs as separate samples. If they share rows, it can miss a small change.
  new_levels: "{{ levels }} {{ 'is a new value' if count == 1 else 'are new values' }} of {{ name }}."
  lost_levels: "{{ levels }} no longer {{ 'occurs as a value' if count == 1 else 'occur as values' }} of {{ name }}."
  other_odds: >-
    The two runs do not model the same odds: the outcome, its target or reference, or the kind of
    model differs. Their odds ratios cannot be compared.
  unmoved: No odds ratio has changed.
  only_new: This run has new comparisons for {{ names }}.
  only_old: The earlier run had comparisons for {{ names }} that this one does not make.
  new_cautions: "{{ 'There is a new caution' if flags|length == 1 else 'There are new cautions' }}: {{ flags|join('; ') }}."
  old_cautions: "{{ 'One earlier caution no longer applies' if flags|length == 1 else 'Some earlier cautions no longer apply' }}: {{ flags|join('; ') }}."
  grew: The data grew from {{ old }} to {{ n }} {{ subject }}.
  shrank: The data shrank from {{ old }} to {{ n }} {{ subject }}.
  same_size: Both runs use {{ n }} {{ subject }}.
  outcome_differs: The outcome differs for some of them.
  variables: The data differ {{ 'in the outcome, and ' if in_outcome }}in {{ names }}.
  count: The count with {{ outcome }} went from {{ old }} to {{ new }}.
  dropped: The number left out for missing values went from {{ old }} to {{ new }}.
  same_spec: The spec is unchanged.
  spec: The spec changed.
  line: “{{ line|truncate(160) }}”
  removed: It no longer has {{ lines }}.
  added: It now has {{ lines }}.
  param: The parameter {{ name }} went from “{{ old or '' }}” to “{{ new or '' }}”.
  group: The group of {{ name }} went from “{{ old or '' }}” to “{{ new or '' }}”.
  method: This run uses {{ new }}, where the earlier one used {{ old }}.
  software: The version of {{ name }} went from {{ old or 'none' }} to {{ new or 'none' }}.
  way:
    ml: maximum likelihood
    firth: Firth’s method
    wald: Wald intervals
    profile: profile-likelihood intervals
    model: model-based standard errors
    robust: robust standard errors
    cluster: clustered standard errors
    batches: standard errors that allow for variation between batches
    survey: standard errors from the survey’s design
  table:
    caption: The odds ratios that moved
    comparison: Comparison
    old: Earlier run ({{ level }} interval)
    new: This run ({{ level }} interval)
    verdict: More than chance?
    real: "Yes"
    chance: "No"
    untested: Not tested
    row: "{{ comparison }} ({{ odds_of }})"
    line: "{{ label }}: from {{ cells[0] }} to {{ cells[1] }}. More than chance? {{ cells[2] }}."
    restated: Where the earlier run used another step or base, its figures are restated.
    adjustment: The two runs do not adjust for the same variables.

history:
  heading: Over time
  rate: Rate of {{ outcome }}
  ratio: "Odds ratio, {{ comparison }}{% if odds_of %} ({{ odds_of }}){% endif %}"
  caption: >-
    The last {{ count }} runs, from {{ first }} to {{ last }}. The line through each point is its
    {{ level }} interval.{% if has_ratios %} At the dashed line the odds are equal.{% endif %}
    {%- if left_out %} There is no room for the other {{ left_out|whole }}.{% endif %}
  alt: Charts over {{ count }} runs, from {{ first }} to {{ last }}. {{ ends|join(' ') }}
  ends: "{{ title }}: from {{ values|first }} to {{ values|last }}."
  table: Each run in figures. The odds ratios have their {{ level }} intervals.
  run: Run
  n: "{{ subject|opening }}"
