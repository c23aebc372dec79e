# The words in, under and instead of the charts.
figure:
  averaged: The figures are like for like.
  heading: "{{ text|opening }}"
  counted: As counted
  points: Each diamond is the rate counted among {{ subject }} near that value.
  some: The chart shows {{ shown }} of {{ count }}; the tables have the rest.
  icons:
    count: "{{ chance }} in {{ out_of }}"
    caption: >-
      The estimated chance of {{ event }}{% if is_grid %}, as the number filled in out of
      {{ out_of }} {{ subject }}{% endif %}.
    alt: "Chart of the estimated chance of {{ event }}, for {{ groups }}."
  shares:
    part: "{{ chance }} for {{ outcome }}"
    caption: Out of every {{ out_of }} {{ subject }}, the estimated number with each outcome.
    alt: "Stacked chart of the estimated split of {{ outcome_name }}, out of {{ out_of }}, for {{ groups }}."
  bands:
    axis: Estimated share
    caption: >-
      The estimated split of {{ outcome_name }} across the range of {{ name }}{% if given %},
      {{ given }}{% endif %}. The thicker a band, the greater the chance of that outcome.
  curve:
    axis: Chance of {{ outcome }}
    caption: >-
      The estimated chance of {{ outcome }} across the range of {{ name }}, with its {{ level }}
      interval shaded.
    alt: >-
      Curve{% if line %} for {{ line }}{% endif %}: the estimated chance of {{ outcome }} runs from
      {{ y0 }} in {{ out_of }} {{ start }} to {{ y1 }} in {{ out_of }} {{ end }}
      {%- if turn %}, by way of {{ turn }} in {{ out_of }} {{ at_turn }}{% endif %}.
  ratio_curve:
    axis: Odds ratio
    caption: >-
      The odds ratio across the range of {{ name }}, against {{ base }}, with its {{ level }}
      interval shaded.
    alt: >-
      Curve{% if line %} for {{ line }}{% endif %}: the odds ratio runs from {{ y0 }} {{ start }}
      to {{ y1 }} {{ end }}{% if turn %}, by way of {{ turn }} {{ at_turn }}{% endif %}.
  marks:
    each: Each + and each open circle is one of the {{ subject }}.
  levels:
    axis: Chance of {{ outcome }}
    counted: As counted
    estimated: Estimated
    adjusted: Like for like
    caption: >-
      The chance of {{ outcome }} by {{ names }}{% if has_limits %}, with {{ level }} intervals in
      brackets and as thin lines{% endif %}.
    row: >-
      {{ group ~ ", " if group }}{{ label }}:
      {%- for head, text in numbers %} {{ text }} {{ head|lower }}{{ "" if loop.last else "," }}{% endfor %}
    alt: "Bar chart of the chance of {{ outcome }}, for {{ rows|listing }}."
  cases:
    cases: With {{ outcome }}
    others: The others
    axis: "{{ group|opening }}, as a share"
    caption: How common “{{ group }}” is among the {{ subject }} with {{ outcome }}, and among the others.
    alt: "{{ caption }} It is {{ shares[0] }} against {{ shares[1] }}."
  ranked:
    axis: Chance{% if outcome %} of {{ outcome }}{% endif %}, like for like
    firm: Clear link
    loose: Uncertain
    label: "{{ name|opening }}{% if outcome %} ({{ outcome }}){% endif %}"
    caption: >-
      {% if has_firm %}The longer a solid line, the more that variable matters.{% else %}Each line joins a
      variable’s lower and higher chance.{% endif %}{% if has_arrows %} An arrow shows which way the chance moves
      when the thing is present, or the number is higher.{% endif %}{% if has_loose %} A dotted line could be
      luck, however long it is.{% endif %}
      {%- if unsettled %} The chart leaves out {{ unsettled }}, for which the link is not settled.{% endif %}
    row: "{{ label }}, from {{ low.text }} ({{ low.label }}) to {{ high.text }} ({{ high.label }})"
    alt: "Ranked chart of chances: {{ rows|listing }}."
  forest:
    axis: Odds ratio
    numbers: Ratio ({{ level }} interval)
    row: "{{ text }} for {{ group }}, {{ label }}{% if panel %} ({{ panel }}){% endif %}"
    panel: Odds of {{ odds_of }}
    caption: >-
      Odds ratios{% if odds_of %} for {{ odds_of }}{% endif %}, with {{ level }} intervals. A mark
      to the right of 1 means higher odds, and one to the left lower odds. Where a line crosses 1,
      the direction is open.
    alt: "Forest plot of odds ratios: {{ rows }}{% if is_cut %}, and more{% endif %}."
  roc:
    x: False alarms among non-events
    y: Events caught
    diagonal: Guessing
    area: Area {{ area }}
    caption: >-
      The ROC curve. The further it bows toward the top left, the more events the model catches for
      each false alarm.
    alt: ROC curve for {{ outcome }}, with an area of {{ area }}; guessing has 0.50.
  calibration:
    x: Predicted chance
    y: Observed share
    diagonal: Perfect
    counts: Group sizes
    caption: >-
      Calibration for {{ outcome }}. The {{ subject }} are grouped by predicted chance. The nearer
      a point lies to the diagonal, the better the prediction for that group.
    alt: >-
      Calibration plot for {{ outcome }}: from the lowest group to the highest, the predicted chance
      runs from {{ predicted[0] }} to {{ predicted[1] }}, and the observed share from
      {{ observed[0] }} to {{ observed[1] }}.

# Heads of columns that several tables share.
column:
  comparison: Comparison
  variable: Variable
  all: All
  adjusted: Adjusted
  unadjusted: Unadjusted
  ratio: Odds ratio ({{ level }} interval)
  adjusted_ratio: Adjusted odds ratio ({{ level }} interval)
  unadjusted_ratio: Unadjusted odds ratio ({{ level }} interval)
  p_value: p
  statistic: Statistic
  df: Degrees of freedom
