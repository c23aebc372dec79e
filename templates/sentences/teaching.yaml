# How to read odds.
teaching:
  to: "{{ ahead }} to {{ against }}"
  odds:
    title: "{{ 'From a chance to odds' if has_chances else 'Odds and log odds' }}"
    idea: Odds set the times something happens against the times it does not.
    worked: >-
      Overall, the chance of {{ one }} is {{ chances[0] }} in {{ out_of }},
      {% if other %}and that of {{ other }} is{% else %}which leaves{% endif %} {{ chances[1] }}. So
      the odds are about {{ about }}, or, as one number and less rounded, {{ odds }}.
    back: >-
      The model works with their natural logarithm, the log odds: log({{ odds }}) ≈ {{ log_odds }}.
      To go back, exp({{ log_odds }}) gives the odds, and {{ odds }} / (1 + {{ odds }}) ≈
      {{ probability }} the chance{% if is_nominal %} among those with one of these two
      outcomes{% endif %}.
    case_control: >-
      Odds set the times something happens against the times it does not: three times for every one
      is odds of 3 to 1, or just 3. The model works with their natural logarithm, the log odds:
      log(3) ≈ 1.10, and exp(1.10) gives back 3. {% if is_only_matched %}A matched analysis leaves
      each set’s own odds unknown{% else %}This study chose its {{ subject }} by their outcome,
      so the odds themselves reflect only that choice{% endif %}. A ratio of two odds does not depend on {{ "them" if is_only_matched else "it" }},
      which is why the report gives ratios alone.
  cuts:
    title: Odds on an ordered scale
    idea: >-
      Odds need two sides, so the scale is cut in two at each step. The first cut gives the odds of
      {{ first }}. The model assumes that
      one odds ratio holds at every cut{% if nonparallel %}, except for {{ nonparallel }}{% endif %}.
      This is called proportional odds{{ ", and here it does not hold" if not holds }}.
  base:
    title: Odds with more than two outcomes
    idea: >-
      The model sets each outcome against one base outcome, here {{ base }}. An odds ratio above 1
      means that an outcome gains on the base. Its own chance can still fall, if a third outcome
      gains more.
  intercept:
    title: The intercept is the starting point
    group: >-
      It gives the log odds {% if values %}where every other term of the equation is 0:
      {{ "in the reference group" if is_long else "with " ~ values }}{% else %}for all the {{ subject }}{% endif %}.
    typical: >-
      It gives the log odds where every other term of the equation is 0.
      {% if outside %}That lies outside the data for {{ outside }}{% else %}No group in the
      data is like that{% endif %}, so take a case with
      {{ "each category at its reference level and each number near its median" if is_long else values }}.
    odds: >-
      {{ "There, the" if has_values else "The" }} log odds of {{ odds_of }} are {{ log_odds }}, so the
      odds are exp({{ log_odds }}) ≈ {{ odds }}{% if chance %}: a chance of
      {{ chance }} in {{ out_of }} ({{ level }} interval {{ interval }}){% endif %}.
    firth: The intercept in the appendix differs a little, because chances use one that is fitted again without Firth’s penalty.
    several: Each other {{ "cut" if is_ordinal else "outcome" }} has an intercept of its own.
  ratio:
    title: A slope gives an odds ratio
    idea: An odds ratio is one group’s odds divided by another’s.
    worked: >-
      {% if given %}{{ given|opening }}, the{% else %}The{% endif %} log odds of {{ odds_of }} are
      {{ size }} {{ "higher" if is_higher else "lower" }} {{ second }} than {{ first }}, so the odds
      ratio is exp({{ change }}){{ " ≈" if ratio[0].isdigit() else "," }} {{ ratio }}.
    slope: >-
      That difference is the slope of “{{ term }}”{% if factor %}, {{ slope }}, times
      {{ factor }}, {{ "the logarithm of the step" if is_log else "the size of the step" }}{% endif %}.
    not_chances: >-
      The chances are {{ after }} and {{ before }} in {{ out_of }}, a ratio of
      about {{ chance_ratio }}. The two ratios are close only when the outcome is rare or the gap small.
    caution: >-
      An odds ratio is not a ratio of chances. Unless the outcome is rare, it can lie much further
      from 1.
  interval:
    title: What an interval means
    idea: >-
      Another sample of {{ subject }} would give somewhat different figures. A {{ level }} (confidence)
      interval holds the true value in about {{ level }} of studies, if the model is right. One that takes
      in a ratio of 1 leaves the direction open, which does not show that there is no difference.
