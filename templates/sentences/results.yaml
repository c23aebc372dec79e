# The results section, its tables, and prediction.
results:
  focus: >-
    The question is about {{ focus }}. The model includes {{ others }} only to make that comparison
    fairer. The odds ratio of such an adjustment can mislead, so it is kept to the appendix.
  averaged: >-
    A like-for-like chance is a what-if: the model’s average if the {{ subject }} all had the value named,
    and were otherwise as they are. So it can differ from the share that was observed.
  among: For {{ name }}, only those with {{ settings }} are averaged, since not every value occurs among the rest.
  any_but: any {{ name }} but “{{ value }}”
  nominal: >-
    No one odds ratio holds at every cut of this scale. So every chance comes from a model that lets each
    outcome move by itself (a nominal model).
  cuts: No one odds ratio holds at every cut of this scale. So every chance comes from a model with one for each cut.
  tests: >-
    {% if count > 1 %}Page one rests on a test of each variable, which allows for looking at {{ count }} of them:
    {%- else %}Page one rests on a test of the whole variable:{% endif %} {{ tests }}.
  test: "{{ p }} for {{ name }}{% if others %} together with {{ others }}{% endif %}"
  stand_out: >-
    For {{ names }}, a single interval below misses 1, yet the link as a whole is not clear: one comparison
    among several can stand out by luck.
  varies: A test of whether the comparison for {{ name }} varies with {{ others }} gives {{ p }}.

table:
  ratios: >-
    Odds ratios for {{ odds_of }}{% if not is_focus %}, for the variables that serve only as
    adjustments{% endif %}
  reference: 1 (reference)
  named: "{{ name }}: {{ label }}"
  at_cut: "{{ label }}: {{ odds_of }}"
  events: "{{ outcome }}, of total"
  counted: "{{ events|whole }} of {{ total|whole }}{% if share %} ({{ share }}){% endif %}"
  no_events: no events ({{ interval }})
  as_from: "{{ label }}, as from {{ first }} to {{ second }}"
  times: Ratio of chances{% if outcome %} of {{ outcome }}{% endif %} ({{ level }} interval)
  adjusted_note: >-
    Adjusted ratios allow for the other variables{% if beside %}; unadjusted ones, from the same rows, do
    not{% endif %}.
  matched: Odds ratios hold within a matched set.
  within: Odds ratios hold within the same {{ groups }}.
  weighted: Shares are weighted; counts are not.
  not_proportional: No one odds ratio holds at every cut of this scale, so go by the chances.
  tied: >-
    The adjusted ratio for {{ names }} holds another variable fixed where the data never do, so it describes
    nobody.
  overturned: A check of the model has failed, so do not rely on the figures for {{ names }}.
  no_unadjusted: A dash means that there is no ratio to give.
  no_events_note: Where a small group has no events, only the interval is given, as the estimate would put that group ahead.
  p_note: >-
    The p-value is the chance of an odds ratio at least this far from 1 if the true one were 1
    {%- if has_several %}; it takes no account of how many were looked at{% endif %}.
  findings:
    caption: >-
      Each variable where the {{ "chance is" if has_chances else "odds are" }} highest, against where
      {{ "it is" if has_chances else "they are" }} lowest, like for like
    outcome: Outcome
    chances: Chances in {{ out_of }}
    times: Ratio of chances ({{ level }} interval)
    odds: Odds ratio ({{ level }} interval)
    p: p
    verdict: Link
    clear: clear
    suggestive: may be luck
    open: not clear
    unknown: unknown
    note: >-
      The p-value is for the whole variable, and is raised to allow for looking at {{ count }} of them. The
      intervals are not widened in that way. A small level may lie beyond the two that are named.
  chances:
    caption: >-
      The chance of {{ event if is_binary else "each outcome" }}, out of {{ out_of }}
      {%- if not is_binary %} ({{ level }} interval){% endif %}
    observed: Observed
    column: "{{ 'Like for like' if is_adjusted else 'Chance' }} ({{ level }} interval)"
    gap: Difference ({{ level }} interval)
    base: reference
    interaction: >-
      In an interaction, a row that names no group is an average over the groups.
      {%- if has_groups %} One that names a group is an average over that group’s own {{ subject }}.{% endif %}
    note: Because of rounding, a row may not add to exactly {{ out_of }}.
  cuts:
    caption: The odds ratio at each cut of the scale ({{ level }} interval)
    note: Each column comes from a separate two-outcome model with the same variables, and has Wald intervals.
  nominal:
    caption: Odds ratios from a nominal model of the same data ({{ level }} interval)
    note: This model ignores the order of the levels, and so does not assume one ratio for every cut. Wald intervals.

profiles:
  caption: Estimated chances for the analyst’s examples, out of {{ out_of }} ({{ level }} interval)
  column: Example
  note: A variable that the spec does not set for an example is at its reference level or, if a number, near its median.

inverse:
  caption: Where along {{ name }} the estimated chance reaches each figure
  chance: Chance
  value: "{{ name }} ({{ level }} interval)"
  row: >-
    {{ chance }} in {{ out_of }} of {{ outcome }}{% if given %}, {{ given }}{% endif %}
    {%- if is_outside %} (beyond the data){% endif %}

prediction:
  ranking: >-
    Take two {{ subject }} at random, one with the outcome studied and one
    without. The model ranks the first above the second in {{ pairs }} of 100 such pairs{% if interval %}
    ({{ level }} interval {{ interval }}){% endif %}, where guessing gets 50. This is the area under
    the ROC curve.
  rankings: >-
    Take two {{ subject }} at random, {% if is_ordinal %}one from each side of a cut in the
    scale{% else %}one with a given outcome and one without{% endif %}. The model ranks them the right
    way round in {% if low == high %}{{ low }} of 100 such pairs{% else %}{{ low }} to {{ high }} of
    100 such pairs, depending on the {{ "cut" if is_ordinal else "outcome" }}{% endif %}. Guessing
    gets 50.
  held_out: >-
    That was measured on the rows used to fit the model, which tends to flatter it. Tested on
    {{ "whole clusters" if by_cluster else "rows" }} that it had not seen ({{ folds }}-fold
    cross-validation), it gets {{ low }}{% if high != low %} to {{ high }}{% endif %} of 100.
  apparent: >-
    That was measured on the rows used to fit the model, which tends to flatter it. It could not be tested on
    rows held back, so expect less on new data.
  brier: >-
    The Brier score measures how far the predicted chances fall from what happened; 0 is perfect. It
    is {{ score }} here{% if held_out %}, and {{ held_out }} on unseen rows{% endif %}. Giving the
    overall share to all the {{ subject }} alike would score {{ guess }}{% if is_no_better %}, so on new
    data the model does no better than that{% endif %}.
  table:
    caption: Area under the ROC curve, where guessing has 0.50
    outcome: Outcome, against the rest
    apparent: On the rows used
    held_out: Cross-validated
