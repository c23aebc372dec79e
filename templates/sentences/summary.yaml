# Page one, around the answer.
summary:
  title: What goes with {{ event if is_binary else outcome_name }}?
  title_alone: A first look at {{ event if is_binary else outcome_name }}
  everyone: All {{ subject }}
  recommendation: "The analyst’s recommendation:"
  undetermined: >-
    The data cannot determine any of the comparisons, because the variables overlap too closely to be
    told apart.
  nothing: The model has no predictors, so there is nothing to compare.
  more_cautions: “{{ checks_heading }}” has {{ count }} more.
  ratios: "For statisticians:"
  overturning: Read this first
  ask:
    sure: How sure is this?
    cause: Does it show cause?
    scope: What is it based on?
  sure:
    clear: >-
      {{ "Fairly sure" if has_cautions else "Quite sure" }}{{ " of the model’s answer, which is the fair one to quote" if is_reversed }}.
      A link this clear, in {{ n }} {{ subject }}, is unlikely to be luck.
    vague: >-
      {{ "Fairly sure" if has_cautions else "Quite sure" }} of the direction, but not of the size. The link is
      unlikely to be luck, but these {{ n }} {{ subject }} measure it only roughly.
    barely: Only fairly sure. The link is clear, but only just, and it could be very small.
    small: Fairly sure that any difference is small. The one seen could be luck.
    open: >-
      Not sure. The difference seen could be luck, or it could be real.
      {%- if stands_out %} Its range looks surer than that, {{ "but it is the widest of several gaps, and one of several can stand out by luck" if is_widest
      else "but the test of the link as a whole does not bear it out" }}.{% endif %}
    unknown: Not sure enough to act on.
    several: >-
      {{ "Fairly sure" if has_cautions else "Quite sure" }} of the clear {{ "link" if is_one else "links" }}. In {{ n }} {{ subject }},
      {{ "it is" if is_one else "they are" }} unlikely to be luck, even with {{ count }} variables looked at.
      {{- " Their exact order is less certain." if not is_one }}
    none: Not sure. With {{ count }} variables looked at, the differences seen could be luck, or they could be real.
    see: >-
      {% set these = "caution" if count == 1 else "cautions" %}
      {% if is_overturned %}See the {{ these }} above.{% else %}Nothing found overturns the answer, but
      because of the {{ these }} above, treat its figures as rough.{% endif %}
    alone: The {{ level }} interval is the range of values that fit the data. With more {{ subject }}, it would be narrower.
  cause:
    observational: >-
      Not by itself. {% if allowed %}The comparison allows for {{ allowed }}, but other differences
      {%- elif is_adjusted %}Each comparison allows for the other variables, but further differences
      {%- else %}Other differences between those compared{% endif %} could be behind it.
    case_control: >-
      Not by itself. {% if allowed %}The comparison allows for {{ allowed }}, but other differences
      {%- elif is_adjusted %}Each comparison allows for the other variables, but further differences
      {%- else %}Other differences{% endif %}, or the way in which the {{ subject }} were chosen, could be behind it.
    experiment: Yes. This was an experiment, in which {{ name }} was assigned and not merely observed.
    if_assigned: >-
      Only for what the experiment assigned at random. Anything that was merely recorded shows only a link.
    unsettled: >-
      Not on these data. This was an experiment, so a clear difference would show cause, but this one is not clear.
    no_link: No. There is no clear link to explain.
    nothing: No. Nothing is compared here.
  scope:
    binary: >-
      {{ n }} {{ subject }}. Overall, the rate of {{ event }} was {{ share }}{{ " after weighting" if is_weighted }}
      ({{ events }} of them).
    case_control: >-
      The outcome studied is {{ event }}. The {{ "data hold" if is_only_matched else "study chose" }} {{ events }} {{ subject }} with it and
      {{ others }} without{{ ". A matched analysis" if is_only_matched else ", so it" }} can compare odds but cannot show how common the outcome is.
    nominal: >-
      {{ n }} {{ subject }}. Their outcome{{ " (" ~ event ~ ")" if event != "outcome" }}{% if outcomes %} was {{ outcomes }}
      {%- else %} is in one of {{ count }} categories such as {{ first }} or {{ last }}{% endif %}.
    ordinal: >-
      {{ n }} {{ subject }}. The outcome studied is {{ outcome_name }}, on an ordered scale
      {%- if outcomes %}: {{ outcomes }}{% else %} of {{ count }} levels, from {{ first }} to {{ last }}{% endif %}.
    item: "{{ outcome }} for {{ count }}"
    weighted: The estimates use sampling weights; the counts do not.
    kept_to: Only rows with {{ limits }} are included.
    dropped: Another {{ count }} {{ "was" if count == "1" else "were" }} left out for missing values.
    chosen: The study chose how many of each to include, so it cannot show how common they are.
    clusters: >-
      The {{ n }} {{ subject }} come from {{ count|whole }}
      {{ plural or "groups by " ~ name }}, and the intervals allow for that.
    survey: >-
      The intervals allow for the survey’s design{% if has_units %}, which sampled {{ units|whole }} groups
      {%- endif %}{% if strata > 1 %} in {{ strata|whole }} strata{% endif %}.
    batches: Results vary from batch to batch by more than luck, so the intervals have been widened.
  terms:
    like_for_like: >-
      “Like for like” figures are the fairer comparison: they estimate what would be seen if those
      compared were alike in the other variables.
    interval: A {{ level }} interval, or what is “probably” so, is the range of values that fit the data.
  odds: >-
    Odds set the times something happens against the times it does not, as in “3 to 1”; twice the odds
    is not twice the chance.
