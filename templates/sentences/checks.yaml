# Each check has a `title`; a `flag` and a `caution` for page one; the `problem` with its
# consequence, and the `next` step; and what to say when it finds `none`.
checks:
  opening: >-
    A model can go wrong in ways that its numbers do not show. Of the {{ run }} checks that could be
    run, {{ problems or "none" }} found a problem. A check can miss things, and none of them can tell
    whether the data were collected well or whether an important variable was left out.
  status:
    problem: Problem found
    none: None found
    not-checked: Not checked
  inapplicable:
    title: Checks that do not apply
    item: "{{ flag }} ({{ reason }})"
    text: >-
      There is no check here for {{ items }}.{% if is_independent %} The analysis takes the
      {{ subject }} to be independent of each other.{% endif %}

check:
  separation:
    title: A group that lacks an outcome
    flag: a group that lacks an outcome
    caution: >-
      For some values of {{ names }}, one outcome never occurs. Firth’s method was used to get
      finite figures, and those for {{ names }} are very uncertain.
    all: >-
      {% if count == "1" %}Only one of the {{ subject }} had {{ group }}, and it had{% else %}All
      {{ count }} {{ subject }} with {{ group }} had{% endif %} the outcome {{ outcome }}.
    lacks: Of the {{ subject }} with {{ group }} ({{ count }} in all), none had the outcome {{ outcome }}.
    problem: >-
      {% if examples %}{{ examples }}{% else %}For some of the {{ subject }}, the values of
      {{ names }} rule out an outcome altogether.{% endif %} This is called separation, and with it
      the usual method has no finite answer. Firth’s method, which reins in extreme estimates, was
      used for the whole model. For {{ names }}, the size of the odds ratios is very
      uncertain, and depends on the method.
    next: >-
      Make sure that the variable is not simply another record of the outcome. Then collect more
      data, or merge small groups with “labels”.
    none: No group or combination of values rules out an outcome altogether (no separation).
  aliased:
    title: Variables that repeat each other
    flag: variables that cannot be told apart
    caution: >-
      Some comparisons for {{ names }} cannot be estimated, because the data cannot tell them apart
      from others.
    problem: >-
      Part of the model for {{ names }} repeats other parts exactly, or describes a combination that
      never occurs. The data therefore cannot determine the coefficients of {{ terms }}. Each figure that depends on this
      is marked “not estimable”; the other figures are unaffected.
    next: Take one of the repeated variables, or the interaction, out of the formula.
    none: The data can determine every coefficient.
  proportional-odds:
    title: Odds ratios that differ along the scale
    flag: odds ratios that differ along the scale
    caution: >-
      One odds ratio does not suit the whole scale of {{ outcome_name }}{% if names %} for
      {{ names }}{% endif %}, so these figures can mislead. “{{ checks_heading }}” shows a model
      without that assumption.
    example: For “{{ comparison }}”, it is {{ cuts[0] }}, but {{ cuts[1] }}.
    problem: >-
      The model assumes the same odds ratio wherever the scale is cut (proportional odds), and the
      data disagree{% if names %} for {{ names }}{% endif %} (Brant’s test, {{ p }}). {{ example }}
      The single ratio blends these, and the estimated chances may be off. The tables below give the
      ratio at each cut, and a nominal model, which does not use the order of the levels.
    next: >-
      Check the order in “levels”. If it is right, list the variables concerned under “nonparallel”,
      or use “family: nominal”.
    none: >-
      The model assumes the same odds ratio wherever the scale is cut (proportional odds).
      {% if is_slight %}The data show a departure (Brant’s test, {{ p }}), but it is too small to
      matter.{% else %}The ratios at the separate cuts differ by no more than sampling could explain
      (Brant’s test, {{ p }}).{% endif %}
  crossing-curves:
    title: Impossible chances
    flag: impossible chances
    caution: For {{ count }} of the {{ subject }}, the model gives a chance below 0, so it does not suit all the data.
    problem: >-
      With a separate odds ratio at each cut, the model’s curves can cross. They do so for
      {{ count }} of the {{ subject }}, for whom one outcome gets a chance below 0. The estimated
      chances cannot be relied on for such values.
    next: "List fewer variables under “nonparallel”, or use “family: nominal”."
    none: Every chance that the model gives for these {{ subject }} lies between 0 and 1.
  overdispersion:
    title: More scatter than expected
    flag: more scatter than expected
    caution: The counts scatter more than the model expects, so the intervals are too narrow.
    problem: >-
      The counts vary {{ dispersion }} times as much as they would if the {{ subject }} in a row were
      independent ({{ p }}). This is called overdispersion. The intervals are then too narrow, and
      the results look surer than they are.
    next: Name the column that identifies each batch under “cluster”, or add the variable that makes the rows differ.
    none: The counts vary {{ dispersion }} times as much as the model expects, which gives no cause for concern.
  few-clusters:
    title: Too few clusters
    flag: few clusters
    caution: >-
      {% if are_few %}There are only {{ clusters }} clusters, so the intervals may be too narrow.
      {% endif %}{% if examples %}Some groups of {{ names }} lie in very few clusters, so their results
      may reflect those clusters alone.{% endif %}{% if has_lone %} A group in one cluster gets no
      interval.{% endif %}
    group: >-
      The {{ subject }} with {{ group }} all come from
      {{ "one cluster" if clusters == 1 else clusters ~ " clusters" }}.
    problem: >-
      The intervals allow for likeness within each value of {{ column }}.{% if are_few %} That
      allowance needs about {{ limit }} clusters, and there are {{ clusters }}.{% endif %}
      {{ examples }} {% if has_lone %}A group within one cluster cannot be told apart from that
      cluster, so no interval is given for it.{% endif %}{% if are_few or not has_lone %} The
      intervals may be too narrow.{% endif %}
    next: Treat results whose interval ends near 1 as unsettled, and collect data from more clusters if you can.
    none: There are {{ clusters }} clusters, and about {{ limit }} are needed.
  dropped-rows:
    title: Many or lopsided missing values
    flag: missing values
    caution: >-
      Missing values ruled out {{ share }} of the {{ subject }}{% if outcome %}, and their outcomes
      differ from the rest{% endif %}. The results may not hold for them.
    problem: >-
      Missing values ruled out {{ share }} of the {{ subject }}.{% if outcome %} The data record
      {{ outcome }} for {{ among_dropped }} of those left out, against {{ among_used }} of those
      used.{% endif %} If the reason for the gaps is tied to the outcome, the results may be biased.
    next: >-
      Find out why the values are missing. Compare a model without the variable that has most gaps,
      or fill them by multiple imputation.
    none: >-
      {% if share %}Missing values ruled out only {{ share }} of the {{ subject }}, with no clear sign
      that their outcomes differ.{% else %}Nothing was left out for missing values.{% endif %}
  nonlinearity:
    title: A pattern that bends
    flag: a pattern that bends
    caution: The pattern for {{ names }} bends in a way that the model does not follow, so one odds ratio can mislead.
    problem: >-
      The model uses one odds ratio across the whole range of {{ names }}, but a curve fits the data
      clearly better. The ratio is then too large in some parts of the range and too small in
      others, and the estimated chances are off with it.
    next: Fit a curve, by writing {{ terms }} in the formula.
    none: For {{ checked }}, a more flexible curve does not fit clearly better than the model’s straight line in the log odds.
  lack-of-fit:
    title: A poor fit in some groups
    flag: a poor fit in some groups
    caution: In some groups the model’s chances are far from what was observed, so it is missing part of the pattern.
    problem: >-
      Across {{ groups }} groups with the same values, the observed counts are further from the
      model’s than sampling could explain ({{ p }}). The model is missing part of the pattern, and
      its chances will be off for some groups.
    next: Try an interaction or a curve, or add a variable that was left out.
    none: Across {{ groups }} groups with the same values, the observed counts are close enough to the model’s ({{ p }}).
  few-events:
    title: Too little data for the model
    flag: little data for a model of this size
    caution: There is little data for a model of this size, so the odds ratios may be exaggerated.
    problem: >-
      {% if outcome %}The rarest outcome, {{ outcome }}, has a count of {{ events }}{% else %}The
      smaller half of the scale has a count of {{ events }}{% endif %}. That is {{ each }} for each
      coefficient, where a common rule asks for {{ limit }}. With so few, odds ratios tend to come
      out too far from 1, and the model will predict less well on new data.
    next: "Use fewer variables or levels, or collect more data."
    none: >-
      {% if outcome %}The rarest outcome, {{ outcome }}, has a count of {{ events }}{% else %}The
      smaller half of the scale has a count of {{ events }}{% endif %}. That is {{ each }} for each
      coefficient, where a common rule asks for {{ limit }}.
  collinearity:
    title: Variables that move together
    flag: variables that move together
    caution: The model can hardly separate {{ names }} from the other variables, so those odds ratios are unstable.
    problem: >-
      The other variables come close to fixing the values of {{ names }} (collinearity: a variance
      inflation of up to {{ largest }}, against a limit of {{ limit }}). The model cannot say which
      of them a difference belongs to, so their separate odds ratios are unstable and their intervals
      wide.
    next: Keep one of the variables that overlap, or combine them into one.
    none: No variable comes close to being fixed by the others (the largest variance inflation is {{ largest }}; the limit is {{ limit }}).
  outside-data:
    title: Values beyond the data
    flag: values beyond the data
    caution: Some figures use values of {{ names }} that the data do not reach, so they rest on the model’s shape alone.
    value: >-
      The report uses {{ setting }}, but{% if given %} {{ given }}{% endif %} the data run from
      {{ low }} to {{ high }}.
    problem: "{{ examples }} Figures at such values rest on the model’s shape alone, and nothing in the data confirms them."
    next: Choose values within the data, with “step”, “compare”, “at” or “profiles”.
    none: Every value that the report compares lies within the range of the data.
  influence:
    title: Rows that sway the result
    flag: rows that sway the result
    caution: >-
      {% if count == 1 %}One row has{% else %}{{ count|whole }} rows have{% endif %} an outsized pull
      on the result, which could change if {{ "it was" if count == 1 else "they were" }} recorded
      wrongly.
    place: "{{ line_word }} {{ line }}{% if names_source %} of {{ source }}{% endif %}"
    problem: >-
      {% if count == 1 %}One row has{% else %}{{ count|whole }} rows have{% endif %} an outsized pull
      on the estimates{% if count > listed %}, above all{% else %}:{% endif %} {{ places }}. A
      mistake there could change the results.
    next: >-
      Compare each with the original record. If it is right, keep it, and say how the results differ
      without it.
    none: No single row has an outsized pull on the estimates.
  sparse-cells:
    title: Thin groups
    flag: thin groups
    caution: For {{ names }}, some of the counts are very small, so those figures are rough.
    cell: >-
      With {{ group }}, {% if outcome %}the outcome was {{ outcome }} for {{ count }} of
      {{ total }}{% else %}all but {{ count }} of {{ total }} lie at one end of the scale{% endif %}.
    problem: >-
      {{ examples }}{% if more %} Other counts like these: {{ more|whole }}.{% endif %} With counts so
      small, one case more or fewer would move the odds ratio a long way.
    next: Merge levels that belong together, by giving them the same word under “labels”, or collect more data.
    none: Every group has enough cases of each outcome.

# Why a check could not be run.
unchecked:
  not-offered: This check cannot be made for this kind of model.
  aliased: Some variables repeat each other exactly, which has to be put right first.
  firth: The test does not hold for a model fitted by Firth’s method.
  too-few-clusters: There are too few clusters for the test.
  too-large: The model has too many coefficients for the test.
  small-groups: Too few of the {{ subject }} share the same values for counts to be compared.
  dependent-rows: The test assumes independent rows of equal weight, and this analysis has clusters or sampling weights.
  cut-separated: >-
    At one cut of the scale, some group lies wholly on one side. That cut has no finite odds ratio of
    its own to compare with the others.

# Why a check does not apply.
inapplicable:
  no-predictors: there are no predictors
  no-categories: no groups are compared
  one-predictor: there are fewer than two variables
  no-straight-lines: no number with enough distinct values has a straight line
  saturated: every group has its own coefficient
  no-trials: no row counts a batch
  no-clusters: the spec names none
  no-numbers: no variable is a number
  two-levels: the scale has only one cut
  no-common-slopes: no odds ratio is shared between the cuts
