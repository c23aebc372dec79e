# The words in, under and instead of the charts.
figure:
  heading: "{{ text|opening }}"
  counted: "{{ 'Weighted' if is_weighted else 'Raw' }} figures"
  estimated: "{{ 'Like for like' if is_adjusted else 'Estimated' }}"
  each: each outcome
  pin: "{{ chance.replace('%', ' in 100') if '%' in value else chance }} at {{ 'age ' if is_age and value.isdigit() }}{{ value }}{{ ' ' ~ name.split()[0] if (is_time or (is_count and ' ' not in name)) and value != '1' }}"
  points: The diamonds are what was seen in small groups along the range, and some scatter is to be expected.
  log_axis: The bottom scale is squeezed toward the right, to fit a wide range.
  doubt: The difference could be luck.
  some: The chart shows {{ shown }} of {{ count }}; the tables have the rest.
  icons:
    count: "{{ chance }} in {{ out_of }}"
    caption: The chance of {{ event }}, shown as the filled dots out of every {{ out_of }}.
    alt: "Chart of the chance of {{ event }}, for {{ groups }}."
  shares:
    caption: >-
      Each bar is one group, split by {{ outcome_name }}{{ "" if is_counted else ", like for like" if is_adjusted else ", as estimated" }}.
      {{- " Rounding keeps some from adding to 100." if is_uneven }}
    alt: >-
      Stacked chart of {{ outcome_name }}, for {% for group, parts in groups %}{{ group }}:
      {%- for head, text in parts %} {{ text }} {{ head }}{{ "," if not loop.last }}{% endfor %}{{ "." if loop.last else "; " }}{% endfor %}
  curve:
    axis: Chance of {{ outcome }}{{ ", in " ~ out_of if out_of != "100" }}
    caption: >-
      The estimated chance of {{ outcome }} across the range of {{ name }}. The shading shows where the true chance probably
      lies ({{ level }} confidence).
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
    each: The + signs above the chart and the circles below it are the {{ subject }} themselves, one mark each.
  levels:
    axis: Chance of {{ outcome }}
    counts: ({{ events|whole }} of {{ total|whole }})
    caption: >-
      The chance of {{ outcome }} in each group
      {%- if heads[1:] %}. The {{ heads[1]|lower|replace(" ", "-") }} figures are the fairer comparison
      {%- elif not is_counted %}, {{ "like for like" if is_adjusted else "as estimated" }}{% endif %}.
    row: >-
      {{ group ~ ", " if group }}{{ label }}:
      {%- for bar in bars %} {{ bar.text }}{{ " " ~ heads[loop.index0]|lower if heads[1:] }}{{ "" if loop.last else "," }}{% endfor %}
    alt: "Bar chart of the chance of {{ outcome }}, for {{ rows|listing }}."
  cases:
    cases: "{{ subject|opening }} with {{ outcome }}"
    others: Other {{ subject }}
    axis: >-
      {{ "How many in each group " ~ who[10:] if who.startswith("those who ") else "How many in each group had " ~ who[11:]
      if who.startswith("those with ") else who|opening ~ ", as a share of each group" }}
    caption: The share of {{ who }} among the {{ subject }} with {{ outcome }}, and among the others.
    alt: "{{ caption }} It is {{ shares[0] }} against {{ shares[1] }}."
  ranked:
    axis: Chance{% if outcome %} of {{ outcome }}{% endif %}{{ ", in " ~ out_of if out_of != "100" }}, like for like
    open: No clear link
    suggestive: Only a hint
    label: "{{ name|opening }}{% if outcome %} ({{ outcome }}){% endif %}"
    end: >-
      {{ "Age " ~ tag if is_number and is_age else where[5:]|opening if is_count and not is_time else end|opening ~ " (" ~ tag ~ (" " ~ name.split()[0] if is_time and tag != "1" else "") ~ ")" if end
      else group if is_terse or tag|lower in ("male", "female", "yes", "no") else tag|opening }}
    caption: >-
      Each line runs from the lower chance to the higher.{% if has_firm %} The longer a blue line, the more that factor matters.{% endif %}
      {%- if has_loose %} A gap shown in grey could be luck.{% endif %}
      {%- if unsettled %} The chart leaves out {{ unsettled }}, for which the link is not settled.{% endif %}
    row: "{{ label }}, from {{ low.text }} for {{ low.label }} to {{ high.text }} for {{ high.label }}"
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
