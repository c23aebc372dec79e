# Each check has a `title` and a `flag`; a `caution` for page one; the `problem` with its
# consequence, and the `next` step; and what to say when it finds `none`, or something `slight`.
# One that is tested by a refit has `refit`, which opens the sentence under `bearing`.
checks:
  opening: >-
    Of the {{ run }} checks that could be run, {{ problems or "none" }} found a problem. A check can
    miss things, and none can tell whether the data were collected well or whether an important
    variable was left out.{% if is_independent %} The analysis takes the {{ subject }} to be
    independent of each other.{% endif %}{% if is_imputed %} The checks of bends, fit and single rows
    use the first of the filled-in copies.{% endif %}
  reassurance: >-
    The statistical checks that were run found nothing to change this page.
  title:
    slight: Smaller signs
    none: What was looked for
    not-checked: What could not be looked for
  status:
    problem: Problem found
    slight: Slight or doubtful
    none: None found
    not-checked: Not checked
  passed: "No problem was found in the checks for {{ flags|listing }}."
  unchecked: There is no check here for {{ flags }}. {{ reason }}

# What a problem does to the answer.
bearing:
  apart: Nothing shows that this touches the answer on page one.
  allowed-for: The answer on page one allows for this.
  touches: This makes the figures{{ " for " ~ names if names }} less sure.
  overturns: The model cannot settle the question{{ " for " ~ names if names else "" }}.
  holds: "{{ how }}, the answer stays much as it is."
  lost: "{{ how }}, the link with {{ name }} could be luck."
  varies: "{{ how }}, the link with {{ name }} differs from group to group, which one overall figure hides."
  chances: >-
    {{ how }}, the {{ measure }} of {{ outcome }} is {{ highest }} in {{ out_of }} {{ high }}, against
    {{ lowest }} {{ low }}.
  odds: "{{ how }}, the odds are {{ ratio }} times as high {{ high }} as {{ low }}."
  wider: "{{ how }}, the interval for {{ name }} is {{ times }} times as wide."
  brief: There is still a clear link, but do not quote the figures for {{ name }} as exact.
  changed: "{{ how }}, the finding for {{ name }} changes."
  again: Likewise
  more: The findings for {{ names }} change too.

check:
  far-value:
    title: A repeated value far from the rest
    flag: a value far from the rest
    value: >-
      For {{ count }} of the {{ subject }}, {{ name }} is {{ values }}, while the rest run from
      {{ ends[0] }} to {{ ends[1] }}.
    caution: "{{ examples }} {{ 'This' if number == 1 else 'These' }} may stand for a missing answer."
    problem: >-
      {{ examples }} Such a value often stands for a missing answer, but the model takes it as a real
      amount{% if number > 3 %}. In all, this concerns {{ names }}{% endif %}.
    refit: Without those rows
    next: >-
      If it is such a code, list it under “missing” for that variable. If it is real, give it a term
      of its own, or fit a curve.
    none: No repeated value lies far from the rest, as a code for a missing answer might.
  matched-sets:
    title: Many tiny groups, each with a coefficient
    flag: many tiny groups
    caution: >-
      The model gives each of the {{ groups }} tiny groups of {{ name }} its own odds, which
      exaggerates the other odds ratios.
    problem: >-
      The {{ groups }} groups of {{ name }} hold about {{ size }} {{ subject }} each, as matched sets
      do. With a coefficient for each group, the other odds ratios come out too far from 1; in pairs,
      they are squared.
    refit: With the groups taken as matched sets
    next: >-
      {% if term %}In the formula, write {{ term }} in place of that category.{% else %}Take the
      category out of the formula, and name it under “cluster”.{% endif %}
    none: No category splits the data into many tiny groups.
  no-intercept:
    title: An intercept that is needed
    flag: a missing intercept
    caution: The formula leaves out the intercept, and the data contradict that.
    problem: >-
      Without an intercept, the model fixes the odds at even where every predictor is 0. The data
      contradict that ({{ p }}), and the odds ratios are bent to make up for it.
    refit: With an intercept
    next: Take “0” or “- 1” out of the formula.
    slight: The data show a small or doubtful need for an intercept ({{ p }}).
    none: The data do not contradict leaving out the intercept ({{ p }}).
  repeated-rows:
    title: Rows that belong together
    flag: rows that belong together
    caution: >-
      Rows with the same “{{ column }}” are alike, but were taken as independent, so the intervals may
      be too narrow.
    problem: >-
      The column “{{ column }}”, which the model does not use, has {{ groups }} values in
      {{ rows }} rows{{ "" if is_whole else " at the start of the data" }}. Rows that share one have
      outcomes more alike than chance would make them ({{ p }}). The intervals take every row as
      independent, and may be too narrow.
    refit: With that likeness allowed for
    next: Name “{{ column }}” under “cluster”, or give it a random intercept.
    slight: Rows with the same “{{ column }}” show a small or doubtful likeness ({{ p }}).
    none: Rows with the same “{{ column }}” are not clearly more alike than others.
  shared-link:
    title: A link that variables share
    flag: a link that variables share
    set: >-
      Taken together, {{ names }} are linked with {{ outcome_name }} beyond what luck would explain.
      But they move together, so none stands out once the rest are allowed for.
    caution: "{{ examples }}"
    problem: "{{ examples }} That does not make them unimportant: the data cannot say whose link it is."
    next: Keep one of them, or combine them into one measure.
    none: No related variables hide a link by sharing it.
  no-overlap:
    title: Combinations that nobody has
    flag: combinations that nobody has
    among: The values of {{ name }} can be compared only among those with {{ groups }}.
    tied: Nobody differs in {{ name }} while alike in {{ others }}, so they are judged together.
    caution: "{{ examples }}"
    problem: "{{ examples }}{% if more %} There are like limits for {{ more }}.{% endif %}"
    next: For a simpler model, join such variables into one, or keep to one group with “filter”.
    none: No variable rules out values of another.
  separation:
    title: A group that lacks an outcome
    flag: a group that lacks an outcome
    caution: >-
      Split by {{ names }}, there is a group in which {{ "all had the same outcome" if is_binary else "one of the outcomes never occurred" }},
      so the size of the link is hard to measure.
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
    none: No variable separates the outcomes completely.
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
    none: No variable repeats others exactly.
  proportional-odds:
    title: Odds ratios that differ along the scale
    flag: odds ratios that differ along the scale
    caution: >-
      One odds ratio does not suit the whole scale of {{ outcome_name }}{% if names %} for
      {{ names }}{% endif %}, so these figures can mislead.
    brant: Brant’s test
    score: score test
    cut: "{{ ratio }} for {{ odds_of }} ({{ interval }})"
    example: For “{{ comparison }}”, it is {{ cuts[0] }}, but {{ cuts[1] }}.
    problem: >-
      The model assumes the same odds ratio wherever the scale is cut (proportional odds), and the
      data disagree{% if names %} for {{ names }}{% endif %} ({{ test }}, {{ p }}). {{ example }}
      The single ratio blends these{% if is_allowed_for %}, so every chance in this report comes from
      {{ "a nominal model, which does not use the order of the levels" if is_nominal
      else "a model with an odds ratio for each cut" }}{% else %}, and the estimated chances
      may be off{% endif %}.
    next: >-
      Check the order in “levels”. If it is right, list the variables concerned under “nonparallel”,
      or use “family: nominal”.
    slight: The odds ratios differ a little between the cuts of the scale ({{ test }}, {{ p }}).
    none: The odds ratios do not clearly differ between the cuts of the scale ({{ test }}, {{ p }}).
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
      independent ({{ p }}). This is called overdispersion. {% if is_allowed_for and within %}The intervals were
      widened to allow for it.{% elif is_allowed_for %}Each row was
      therefore taken as a cluster, which as a rule widens the intervals.{% else %}The spec asks for
      textbook errors, which ignore this, so the intervals are too narrow.{% endif %}
    refit: With the scatter allowed for
    next: >-
      {% if is_allowed_for %}If you know what makes the rows differ, add it to the formula.{% else %}Take
      “errors” out of the spec, or add the variable that makes the rows differ.{% endif %}
    slight: The counts vary {{ dispersion }} times as much as the model expects ({{ p }}).
    none: The counts vary {{ dispersion }} times as much as the model expects, which chance could explain ({{ p }}).
  few-clusters:
    title: Few clusters
    flag: few clusters
    caution: >-
      {% if has_lone %}{{ examples }} A group in one {{ "row" if are_rows else "cluster" }} gets no
      interval.{% elif are_few %}There are only {{ clusters }} clusters, so the intervals may be too
      narrow.{% else %}Some groups of {{ names }} lie in very few clusters, so their results may
      reflect those clusters alone.{% endif %}
    group: >-
      The {{ subject }} with {{ group }} all come from
      {{ "one" if clusters == 1 else clusters }} {{ "row" if are_rows else "cluster" }}{{ "" if clusters == 1 else "s" }}.
    problem: >-
      {% if are_rows %}The intervals allow for rows that differ more than chance explains.{% else %}The
      intervals allow for likeness within each cluster{% if are_few %}, and there are only
      {{ clusters }}{% endif %}.{% endif %} {{ examples }}{% if has_lone %} A group within one
      {{ "row" if are_rows else "cluster" }} cannot be told apart from it, so no interval is given for
      that group.{% elif is_adjusted %} The intervals are widened for so few.{% endif %}
      {%- if not is_adjusted and (are_few or not has_lone) %} These errors need about {{ limit }}
      clusters in all and several in each group, so the intervals may be too narrow.{% endif %}
    refit: With errors that suit few clusters
    next: Only data from more {{ "rows" if are_rows else "clusters" }} would make the answer much surer.
    none: There are {{ clusters }} clusters, and about {{ limit }} are needed.
  dropped-rows:
    title: Many or lopsided missing values
    flag: missing values
    uneven: The share left out was {{ most }} {{ first }}, against {{ least or "none" }} {{ second }}.
    caution: >-
      Because of missing details, {{ share }} of the {{ subject }} were left out{% if outcome %}, and their outcomes
      differ from the rest{% endif %}.{% if example %} {{ example }}{% endif %}
    problem: >-
      Missing values ruled out {{ share }} of the {{ subject }}.{% if examples %} {{ examples }}{% endif %}
      {%- if outcome %} The data record {{ outcome }} for {{ among_dropped }} of those left out, against
      {{ among_used }} of those used.{% endif %} If the reason for the gaps is tied to the outcome, the
      results may be biased.
    next: >-
      Find out why the values are missing.{% if can_impute %} Compare a model without the variable that
      has most gaps, or fill them in with “impute”.{% endif %}
    none: >-
      {% if share %}Missing values ruled out only {{ share }} of the {{ subject }}{% if is_compared %},
      whose outcomes would not clearly shift the totals{% endif %}.{% else %}Nothing was left out for
      missing values.{% endif %}
  nonlinearity:
    title: A pattern that bends
    flag: a pattern that bends
    caution: The link with {{ names }} is uneven, and the main analysis, which assumes a steady change, does not capture it well.
    problem: >-
      The model uses one odds ratio across the whole range of {{ names }}, but a curve fits the data
      clearly better. The ratio is then too large in some parts of the range and too small in
      others, and the estimated chances are off with it.
    next: Fit a curve, by writing {{ terms }} in the formula.
    refit: On a closer look
    slight: The pattern for {{ slight }} does bend, but on average it stays close to the model’s line.
    none: A curve does not fit clearly better than a straight line for {{ checked }}.
  lack-of-fit:
    title: A poor fit in some groups
    flag: a poor fit in some groups
    caution: The overall figures do not fit every group well.
    problem: >-
      Across {{ groups }} groups with the same values, the observed counts are further from the
      model’s than sampling could explain ({{ p }}). The model is missing part of the pattern, and
      its chances will be off for some groups.
    next: Try an interaction or a curve, or add a variable that was left out.
    refit: On a closer look
    slight: Across {{ groups }} groups, the observed counts show a small or doubtful departure from the model’s ({{ p }}).
    none: Across {{ groups }} groups, the observed counts do not clearly depart from the model’s ({{ p }}).
  few-events:
    title: Too little data for the model
    flag: little data for a model of this size
    caution: There is little data for an analysis like this, so the links may look stronger than they are.
    problem: >-
      {% if outcome %}The rarest outcome, {{ outcome }}, has a count of {{ events }}{% else %}The
      smaller half of the scale has a count of {{ events }}{% endif %}. That is {{ each }} for each
      coefficient, where a common rule asks for {{ limit }}. With so few, odds ratios tend to come
      out too far from 1, and the model will predict less well on new data.
    next: "Use fewer variables or levels, or collect more data."
    none: >-
      The {{ "smaller half of the scale" if not outcome else "rarest outcome" }} has {{ each }} cases for each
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
    slight: >-
      Some variables move closely together (a variance inflation of up to {{ largest }}), but the data
      are so many that their intervals are narrow.
    none: No variable comes close to being fixed by the others (a variance inflation of at most {{ largest }}).
  outside-data:
    title: Values beyond the data
    flag: values beyond the data
    caution: Some figures use values of {{ names }} that the data do not reach, so they rest on the model’s shape alone.
    value: >-
      The report uses {{ setting }}, but{% if given %} {{ given }}{% endif %} the data run from
      {{ low }} to {{ high }}.
    problem: "{{ examples }} Figures at such values rest on the model’s shape alone, and nothing in the data confirms them."
    next: Choose values within the data, with “step”, “compare”, “at”, “profiles” or “inverse”.
    none: Every value compared lies within the data.
  influence:
    title: Rows that sway the result
    flag: rows that sway the result
    caution: >-
      {% if count == 1 %}One row has{% else %}{{ count|whole }} rows have{% endif %} an outsized pull
      on the estimates.
    place: "{{ line_word }} {{ line }}{% if names_source %} of {{ source }}{% endif %}"
    problem: >-
      {% if count == 1 %}One row has{% else %}{{ count|whole }} rows have{% endif %} an outsized pull
      on the estimates{% if count > listed %}, above all{% else %}:{% endif %} {{ places }}. A
      mistake there could change the results.
    next: >-
      Compare each with the original record. If it is right, keep it, and say how the results differ
      without it.
    refit: Without {{ "that row" if count == 1 else "those rows" }}
    none: No single {{ "row" if is_of_rows else "case" }} has an outsized pull on the estimates.
  sparse-cells:
    title: Thin groups
    flag: thin groups
    caution: "{{ example }} That is very few to go on."
    cell: >-
      {{ group|opening }}, {% if outcome %}the outcome was “{{ outcome }}” for {{ "none" if count == "0" else "only " ~ count }} of
      {{ total }}{% else %}all {% if count != "0" %}but {{ count }} of {% endif %}{{ total }} lie at one end of the scale{% endif %}.
    problem: >-
      {{ examples }}{% if more %} Other counts like these: {{ more|whole }}.{% endif %} With counts so
      small, one case more or fewer would move the odds ratio a long way.
    next: Merge levels that belong together, by giving them the same word under “labels”, or collect more data.
    none: Every group has at least {{ limit }} cases {{ 'away from each end of the scale' if is_ordinal else 'of each outcome' }}.

# Why a check could not be run.
unchecked:
  not-offered: >-
    {% if within %}The model weighs each row against the others {{ within }}, and the check needs rows
    that stand alone.{% else %}This kind of model does not offer what is needed.{% endif %}
  aliased: Some variables repeat each other exactly, which has to be put right first.
  firth: The test does not hold for a model fitted by Firth’s method.
  too-few-clusters: There are too few clusters for the test.
  too-large: The model is too large for the test.
  small-groups: Too few of the {{ subject }} share the same values for counts to be compared.
  dependent-rows: The test does not hold with these clusters or sampling weights.
  cut-separated: >-
    At one cut of the scale, some group lies wholly on one side. That cut has no finite odds ratio of
    its own to compare with the others.
