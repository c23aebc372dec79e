# What changed between two runs, for the report and for `diff`.
changes:
  reversed: The direction changed. For “{{ comparison }}”, the odds ratio for {{ odds_of }} went from {{ old }} to {{ new }}.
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
  variables: The data differ in {{ names }}.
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
  table:
    caption: The odds ratios that moved.
    comparison: Comparison
    old: Earlier run ({{ level }} interval)
    new: This run ({{ level }} interval)
    row: "{{ comparison }} ({{ odds_of }})"
    restated: Where the earlier run used another step or base, its figures are restated.
    adjustment: The two runs do not adjust for the same variables.
