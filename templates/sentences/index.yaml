# The index of a batch, and that of `by` or `each`.
index:
  back: Back to the index
  batch:
    title: Reports
    lead: "Built in full: {{ built|whole }} of {{ count|whole }}."
    attention: In need of attention
    built: Built
  status:
    built: Built
    cautions: Built, with cautions
    partly built: Partly built
    failed: Not built
    too-small: Too small
    departed: Out of date
  why:
    too-small: This group is too small for a report of its own.
    departed: This group is no longer in the data.
  caution: "Caution:"
  in_group: "Caution for {{ name }}:"
  group_status: "{{ status }} ({{ name }}):"
  earlier: The report from an earlier run
  kept: is kept, and may be out of date.

  title: "{{ title or 'How do the results differ by ' ~ by ~ '?' }}"
  quoted: “{{ name }}”
  byline: By {{ by }}
  scope: >-
    {% if built == count %}There is a report for each value of {{ by }}: {{ count|whole }} in all.
    {%- else %}Of the {{ count|whole }} groups by {{ by }}, {{ built|whole }} got a new report and
    {{ (count - built)|whole }} did not.{% endif %} This page compares them.
  lead:
    differs: >-
      The link of {{ outcome_name }} with {{ names }} clearly differs by {{ by }}
      {%- if shares_differ %}, and so does {{ outcome_name }} itself{% endif %}.
    shares_differ: >-
      There is a clear difference in {{ outcome_name }} by {{ by }}{% if names %}, but no clear
      difference in its link with {{ names }}{% endif %}.
    open: >-
      The data show no clear difference by {{ by }} in
      {% if has_shares %}{{ outcome_name }}{% if names %}, or in its link with {{ names }}{% endif %}
      {%- else %}the link of {{ outcome_name }} with {{ names }}{% endif %}.
    untested: These reports cannot tell whether the results differ by {{ by }}.
    outcomes: >-
      {% if names %}Every one of these outcomes has a clear link with {{ names }}.
      {%- elif anywhere %}No variable has a clear link with every one of these outcomes.
      {%- else %}None of these outcomes has a clear link with the variables studied.{% endif %}
    same_rows: >-
      {% if names %}Every one of these reports finds a clear link with {{ names }}.
      {%- elif anywhere %}No variable has a clear link in every one of these reports.
      {%- else %}None of these reports finds a clear link with the variables studied.{% endif %}
  finding: "The report for “{{ name }}”: {{ told }}"
  shares: >-
    The rate of {{ outcome }} runs from {{ low }} for “{{ lowest }}” to {{ high }} for
    “{{ highest }}”, with nothing else allowed for{% if not is_binary %}; the other outcomes are in the
    first table{% endif %}.
  ratios: >-
    For {{ name }} ({{ change }}), the odds of {{ odds_of }} are {{ low.ratio }} times as high within
    “{{ lowest }}” ({{ level }} interval {{ low.interval }}), and {{ high.ratio }} times as high within
    “{{ highest }}”
    ({{ high.interval }}).
  luck:
    clear: The groups differ by more than luck would explain ({{ p }}).
    open: >-
      Differences of that size could be luck{% if among %}, among the {{ among|whole }} that were
      tested{% endif %} ({{ p }}).
    untested: Whether that is more than luck was not tested.
  rest_open: >-
    For {{ names }}, the groups show no clear difference. That does not show that they are alike.
  cautions:
    built: "Cautions apply to the {{ 'reports' if count > 1 else 'report' }} for {{ names }}. They are listed under “Each group”."
    failed: "No new report could be built for {{ names }}, so the comparison leaves {{ 'them' if count > 1 else 'it' }} out."
    too-small: "Too small for a report, and left out of the comparison: {{ names }}."
    departed: "No longer in the data, and left out of the comparison: {{ names }}."
    ungrouped: >-
      {{ count|whole if count else "A few" }} {{ "row has" if count == 1 else "rows have" }} no value for {{ by }}, and
      {{ "is" if count == 1 else "are" }} in no report.

  compared: The groups side by side
  each: Each group
  opening: >-
    Each group has a model of its own. An odds ratio of 1 means equal odds, and the line through each
    point is its {{ level }} interval.
    {% if not is_one_outcome %}The outcomes are not the same, so their odds ratios are set side by side
    but not tested against each other.
    {%- elif not is_tested %}Some of these reports rest on the same rows, so their odds ratios are set
    side by side but not tested against each other.{% endif %}
  left_out: >-
    Some comparisons for {{ names|listing }} are only in the groups’ own reports. To see them here,
    name the variable under “focus”, and give all groups the same values with “compare” and “at”.
  panel: "{{ label }}{% if of %} ({{ of }}){% endif %}"
  named: "{{ name }}{% if of and of.strip('“”') != name %}: {{ of }}{% endif %}"
  row: "{{ name }}{% if of and of.strip('“”') != name %}: {{ of }}{% endif %} (n = {{ count }})"
  axis: Odds ratio (log scale)
  numbers: Odds ratio ({{ level }} interval)
  alt: >-
    Forest plot of the odds ratio by {{ by }}.
    {% for row in rows %}{{ row.label }}: {{ row.text }}. {% endfor %}
  caption: >-
    {{ label|opening }}. The odds ratio{% if odds_of %} for {{ odds_of }}{% endif %} in each group
    {%- if adjusted_for %}, adjusted for {{ adjusted_for }}{% endif %}.
    {%- if is_restated %} Where a group’s own report uses another step or base, its ratio is restated
    for this one.{% endif %}
    {%- if absent %} Groups whose reports do not make this comparison: {{ absent|whole }}.{% endif %}
  verdict: "{{ 'Clear' if is_clear else 'Not clear' }}"
  head:
    group: "{{ by|opening }}"
    count: "{{ subject|opening }}"
    share: "{{ outcome|opening if outcome else 'Share with the outcome' }}"
    shares: The share with each outcome
    compared: Compared across the groups
    p_value: p-value
    verdict: Difference
  table:
    groups: The size of each group, and how common the outcome is in it
    tests: Whether the groups differ
    tests_note: >-
      A small p-value means that luck alone would seldom set the groups so far apart.
      {% if tests > 1 %}To allow for making {{ tests|whole }} tests, a{% else %}A{% endif %} difference is
      clear if its p-value is below {{ threshold|digits(2) }}. The tests are Cochran’s Q and, for
      plain counts, Pearson’s chi-square. Both take the groups to be independent: where groups share rows
      or clusters, read them as a rough guide.
