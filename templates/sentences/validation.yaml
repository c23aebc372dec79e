heading.validation: How it did on unseen rows

validation:
  title: How well does the model predict {{ event if is_binary else outcome_name }}?
  lead:
    fault:
      too-low: >-
        For {{ subject }} it had not seen, the model put the chance of {{ outcome }} too low, so do not take its
        chances at face value.
      too-high: >-
        For {{ subject }} it had not seen, the model put the chance of {{ outcome }} too high, so do not take its
        chances at face value.
      too-wide: >-
        For {{ subject }} it had not seen, the model was too sure of itself: they differed less than its chances of
        {{ outcome }} said.
      too-narrow: >-
        For {{ subject }} it had not seen, the model was too cautious: they differed more than its chances of
        {{ outcome }} said.
    ranking:
      good: >-
        {% if after_fault %}It did rank them well.{% else %}The model ranks {{ subject }} it has not seen well, by their
        chance of {{ outcome }}.{% endif %}
      fair: >-
        {% if after_fault %}It did rank them fairly well.{% else %}The model does a fair job of ranking {{ subject }} it
        has not seen by their chance of {{ outcome }}.{% endif %}
      weak: >-
        {% if after_fault %}It ranked them better than guessing, but only weakly.{% else %}The model ranks {{ subject }} it
        has not seen better than guessing would, but only weakly.{% endif %}
      mixed: >-
        {% if after_fault %}It ranked them{% else %}The model ranks {{ subject }} it has not seen{% endif %} better for
        some outcomes than for others.
      none: >-
        The test does not show that {% if after_fault %}it ranks them{% else %}the model ranks {{ subject }} it has not
        seen{% endif %} any better than guessing.
      reversed: >-
        {% if after_fault %}It ranked them{% else %}The model ranked {{ subject }} it had not seen{% endif %} the wrong way
        round, which is worse than guessing.
      unknown: >-
        The test is too small to say how well {% if after_fault %}it ranks them{% else %}the model ranks {{ subject }} it
        has not seen{% endif %}.
    close: On average its chances were about right.
    perhaps-low: Its chances ran low, though the test is too small to rule out luck.
    perhaps-high: Its chances ran high, though the test is too small to rule out luck.
  mean: >-
    {% if way == "cross-validation" %}With each of {{ tested }} {{ subject }} left out of the fit that scored them, the
    {%- else %}For {{ tested }} {{ subject }} kept out of the fit, the{% endif %} model put the chance of
    {{ outcome }} at {{ expected }} in {{ out_of }} on average. What happened was {{ observed }} in {{ out_of }}.
  mean_too: For {{ outcome }} it said {{ expected }} in {{ out_of }}, against {{ observed }}.
  spread:
    too-wide: >-
      Its chances{% if has_others %} of {{ outcome }}{% endif %} lay too far apart: from {{ expected[1] }} in {{ out_of }}
      in the lowest group to {{ expected[0] }} in the highest, where what happened went from {{ observed[1] }} to {{ observed[0] }}.
    too-narrow: >-
      Its chances{% if has_others %} of {{ outcome }}{% endif %} lay too close together: from {{ expected[1] }} in {{ out_of }}
      in the lowest group to {{ expected[0] }} in the highest, where what happened went from {{ observed[1] }} to {{ observed[0] }}.
  ranking: >-
    Given one with {{ outcome }} and one without, it gave the first the higher chance in {{ pairs }} of 100
    pairs{% if interval %} ({{ level }} interval {{ interval }}){% endif %}; guessing gets 50.
  other_rankings: >-
    For the other {{ "cuts in the scale" if is_ordinal else "outcomes" }} that is {{ low }}{% if high != low %} to {{ high }}{% endif %}.
  no_ranking: Its ranking cannot be measured, which takes some with {{ outcome }} and some without.
  top: The {{ share }} with the highest chances included {{ caught }} of all those with {{ outcome }}.
  acting:
    head: Acting at a chance of {{ threshold }} or more.
    some: >-
      Of every {{ out_of }} {{ subject }}, this picks {{ picked }}: {{ caught }} with {{ outcome }} and {{ alarms }} without.
      Among the {{ left }} passed over, it misses {{ "none" if missed == "0" else missed }} with {{ outcome }}.
    all: >-
      Everyone reaches that, so the model makes no difference. Of every {{ out_of }} {{ subject }}, it picks {{ caught }}
      with {{ outcome }} and {{ alarms }} without.
    none: >-
      Nobody reaches that. Of every {{ out_of }} {{ subject }}, it picks none, and so misses the {{ missed }} with {{ outcome }}.
    trade: >-
      If finding {{ "one is" if finds == "1" else finds ~ " is" }} worth {{ "one false alarm" if alarms == "1" else alarms ~ " false alarms" }},
      as this threshold implies, {% if best == "model" %}that did better in the test than picking everyone or nobody
      {%- else %}picking {{ best }} would have done as well or better{% endif %}.
  matters: What the model’s chances rest on.
  sure:
    rough: >-
      The test had {% if count == "0" %}no{% else %}only {{ count }}{% endif %} {{ subject }}
      {{ "with" if are_events else "without" }} {{ outcome }}, so its figures are rough.
    data: The test speaks for {{ subject }} like those tested. Test again when times or places change.
    filter: The test speaks for {{ subject }} like those tested. Test again when times or places change.
    share: The test rows came from the same data as the rest, so it cannot show how the model fares at another time or place.
    cross-validation: >-
      The test rows came from the same data as the rest, so the average chance is bound to be about right. Only other data
      can show how the model fares at another time or place.
  way:
    data: The model was tested on {{ tested }} other {{ subject }}, from {{ source }}.
    filter: The model was tested on {{ tested }} other {{ subject }}, with {{ source }}.
    share: >-
      The model was tested on {{ tested }} other {{ subject }}, from a random {{ share }} of the
      {{ "groups of related rows" if by_clusters else "data" }} that was set aside first.
    cross-validation: >-
      The model was tested by cross-validation: the {{ "groups of related rows" if by_clusters else subject }} were split at random
      into {{ folds }} parts, and each part was scored by a model fitted to the rest.
  left_out:
    incomplete: The test leaves out {{ count }} with no value for {{ names }}.
    unseen: >-
      The model could give no chance to {{ count }}{% if levels %} with a value that it had not seen: {{ levels }}
      {%- else %} whose values it cannot determine{% endif %}.
    level: "{% if value is none %}{{ name }} out of range{% else %}{{ name }} “{{ value }}”{% endif %} ({{ count }})"
  held_out: The test of its predictions took {{ count|whole }}, which the fit never saw.
  all_but: "{{ 'under 0.0001%' if is_none else 'over 99.9999%' }}"
  groups: >-
    A row from a group that the fit had seen was scored with that group’s own level, and any other with the average over groups.
  measures:
    caption: The model’s chances{% if not has_others %} of {{ outcome }}{% endif %}, tested on {{ tested }} {{ subject }}.
    head: {measure: Measure, found: "Value ({{ level }} interval)", ideal: At best}
    group: Chance of {{ outcome }}
    auc: "Ranking: area under the ROC curve"
    intercept: Calibration intercept
    slope: Calibration slope
    expected: Average chance given
    observed: Share with the outcome
    brier: Error of the chances (Brier score)
    guessing: Error if everyone got the fitted rows’ share
    note: >-
      An area of 0.5 is guessing. An intercept above 0 means that the chances were too low, and below 0 too high. A slope
      below 1 means that they lay too far apart, and above 1 too close together.
  ideal: {auc: "1", intercept: "0", slope: "1", expected: the next row, observed: –, brier: "0", guessing: –}
  calibration:
    caption: >-
      The chance of {{ outcome }} that the model gave, against what happened, in tenths of the tested {{ subject }}. Above the
      diagonal its chances were too low, and below it too high.{% if has_bars %} Bars are {{ level }} intervals.{% endif %}
  gains:
    caption: The tested {{ subject }} in tenths, from the highest chance of {{ outcome }} to the lowest.
    tenth: "{{ tenth }}{% if is_first %} (highest){% endif %}"
    head:
      tenth: Tenth
      n: Number
      events: With the outcome
      predicted: Chance given
      observed: What happened
      so_far: Picked so far
      caught: Found so far
    note: >-
      “So far” adds up from the top: the share of all {{ subject }} picked, and the share of all those with {{ outcome }} found.
      {%- if has_ties %} Equal chances stay together, so the groups are fewer than ten and differ in size.{% endif %}
      {%- if is_weighted %} The two counts are plain; the tenths and the shares are weighted.{% endif %}
    chart:
      x: Picked, highest chances first
      y: Found, of all with the outcome
      diagonal: Picking at random
      line: The model
      caption: Working down from the highest chances, how many of those with {{ outcome }} are found.
  thresholds:
    caption: What acting at each threshold does to {{ out_of }} {{ subject }}{% if is_weighted %}, after weighting{% endif %}.
    head:
      threshold: Threshold
      caught: Found
      alarms: False alarms
      missed: Missed
      cleared: Rightly passed over
      sensitivity: Sensitivity
      specificity: Specificity
      benefit: Net benefit
    note: >-
      Sensitivity is the share of those with {{ outcome }} who are picked, and specificity the share of the others who are
      passed over. They and the net benefit are worked out before rounding.
  decision:
    heading: Acting on the chances
    opening: >-
      A threshold is the chance at or above which you act, and it states a trade: acting at 20% accepts four false alarms to
      find one with {{ outcome }}. Net benefit is the number found, less the false alarms at that rate. Choose the threshold
      from what a miss and a false alarm cost, and then see whether the model does better than picking everyone or nobody.
    x: Threshold
    y: Net benefit for every {{ out_of }} {{ subject }}
    model: Picking by the model
    everyone: Picking everyone
    nobody: Picking nobody
    alt: >-
      A decision curve. {% if ahead %}The model does better than picking everyone or nobody at {{ ahead|length }} of the {{ count }}
      thresholds drawn, the lowest {{ ahead[0] }} and the highest {{ ahead[-1] }}.{% else %}At no threshold does the model do better
      than picking everyone or nobody.{% endif %}
    caption: >-
      The decision curve. At each threshold, the highest line did best on the tested {{ subject }}; a small gap could be luck.
      {%- if has_marks %} Dots mark the thresholds in the table.{% endif %}
  methods: >-
    {% if way == "cross-validation" %}Predictions were assessed by {{ folds }}-fold cross-validation{% if by_clusters %} over whole
    clusters{% endif %}, with every step of the fit repeated in each fold{% if within_folds %} and the area and slope formed
    within folds{% endif %}; the intervals treat the predictions as fixed.
    {%- else %}The model was validated on {{ tested }} {{ subject }}{% if way == "data" %} from a second file ({{ source }})
    {%- elif way == "filter" %} held out by the rule {{ source }}{% else %} in a random {{ share }} of the
    {{ "clusters" if by_clusters else "data" }}{% endif %}, who played no part in the fit.{% endif %}
    {%- if is_imputed %} The pooled coefficients were applied to held-out rows that were complete.{% endif %}
    Discrimination is the area under the ROC curve. Calibration is the intercept, with the slope held at 1, and the slope of a
    logistic regression of the outcome on the predicted log odds.
    {% if clusters %}Their intervals are by linearisation over {{ clusters|whole }} clusters, with t on one fewer.
    {%- elif is_weighted %}Their intervals are by linearisation, with the sampling weights.
    {%- elif way == "cross-validation" %}Their intervals are Wald’s.
    {%- else %}The intervals are DeLong’s for the area, and Wald’s for the rest.{% endif %}
    {%- if has_benefit %} Net benefit follows Vickers and Elkin (2006).{% endif %}
  abstract: >-
    In {{ "cross-validation" if way == "cross-validation" else "validation" }} (n = {{ tested }}), the mean predicted probability of
    {{ outcome }} was {{ expected }} against {{ observed }} observed. With {{ level }} intervals, the calibration intercept was
    {{ intercept }}, the slope {{ slope }}, and the area under the ROC curve {{ auc }}.
