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
  technical: "For technical readers:"
  overturning: Read this first
  ask:
    odds: What are odds?
    sure: How sure is this?
    cause: Does it show cause?
    scope: What is it based on?
  sure:
    very: Very sure that there is a link. A pattern this clear would almost never appear by luck.
    fairly: Fairly sure that there is a link. A pattern this clear is unlikely to be luck.
    barely: Only moderately sure that there is a link. Luck alone would seldom give a pattern this clear, but the evidence is not overwhelming.
    vague: Its size is much less certain.
    small: Fairly sure that any difference is small.
    close: Fairly sure that no two groups differ by more than {{ most }} {{ points.removesuffix("s") if most == 1 else points }}. Smaller differences are possible.
    open: Not sure. The difference seen could be luck, or it could be real.
    few_clusters: >-
      The {{ n }} {{ subject }} tell less than their number suggests, because they come from only {{ count }}
      {{ plural or "groups by " ~ name }}.
    batches: >-
      The {{ n }} {{ subject }} tell less than their number suggests, because they were counted in {{ count|whole }} batches whose
      rates differ among themselves.
    stands_out: >-
      {{ "Among several groups, the widest gap can look this large by luck alone." if is_widest
      else "The test of the link as a whole does not bear it out." }}
    unknown: Not sure enough to act on.
    # `very` and `fairly` name the clear findings, by how sure they are.
    several: >-
      {% if very and fairly %}Very sure of a link with {{ very }}, and fairly sure of one with {{ fairly }}.{% else %}{{ "Very" if very else "Fairly" }} sure.{% endif %}
      {{ "A link this clear is" if is_one else "Links this clear are" }} unlikely to be luck{{ ", even with " ~ count ~ " factors looked at" if count > 5 }}.
      {%- if ranges %} {{ "With only " ~ n ~ " " ~ subject ~ ", the sizes are rough: the" if is_rough else "The" }} true {{ "gaps are" if ranges[1:] else "gap is" }} probably
      {% for name, topic, low, high in ranges %}{{ "about " ~ low if low == high else "up to " ~ high if low == "less than 1" else low ~ " to " ~ high }}
      {{ points if loop.first else points.removeprefix("percentage ") }} {{ "(" ~ name ~ ")" if ranges[1:] else "for " ~ topic }}
      {{- "." if loop.last else " and " if loop.revindex == 2 else ", " }}{% endfor %}{% endif %}
      {{- (" The two" if is_pair else " The leading two") ~ " are close, so their order could change." if could_swap and ranges else " Their exact order is less certain." if could_swap }}
    none: Not sure. With {{ count }} factors looked at, the differences seen could be luck, or they could be real.
    see: >-
      {% set these = "caution" if count == 1 else "cautions" %}
      {% if is_overturned %}See the {{ these }} above.{% else %}Note also the {{ these }} above.{% endif %}
    alone: The {{ level }} interval is the range of values that fit the data. With more {{ subject }}, it would be narrower.
  # The interval of the gap between the two chances.
  range:
    between: >-
      {{ "overall " if varies }}gap{{ " between those two points" if is_number else " between the highest and the lowest" if is_widest
      else " between " ~ both|listing if both }}
    clear: >-
      {{ "Allowing for " ~ allowed ~ ", the" if allowed else "The" }} true {{ between }} is probably {{ "about " ~ low if low == high else "somewhere from " ~ low|replace("less than 1", "almost nothing") ~ " to " ~ high }}
      {{ points }} ({{ level }} confidence).
    control: "Compared with {{ who }}, the true chance is probably {{ items|listing }} ({{ level }} confidence)."
    higher: "{{ low }} to {{ high }} {{ points }} higher {{ where }}"
    lower: "{{ high }} to {{ low }} {{ points }} lower {{ where }}"
    either: "anywhere from {{ low }} {{ points }} lower to {{ high }} higher {{ where }}"
    small: >-
      The true gap is probably {{ most if most == "less than 1" else "no more than " ~ most }}
      {{ points.removesuffix("s") if most in ("1", "less than 1") else points }}, either way ({{ level }} confidence).
    # The chance `first` may be up to `higher` above that `second`, or `lower` below it.
    open: >-
      {% set unit = points.removesuffix("s") if "1" in (lower, higher) and "less than 1" in (lower, higher) or lower == "1" else points %}
      The true chance {{ first }} could be anywhere from
      {% if lower == "less than 1" %}about the same as {{ second }} to {{ higher }} {{ unit }} higher
      {%- elif higher == "less than 1" %}about the same as {{ second }} to {{ lower }} {{ unit }} lower
      {%- else %}{{ lower }} {{ unit }} lower to {{ higher }} higher than {{ second }}{% endif %} ({{ level }} confidence).
  cause:
    observational: >-
      Not by itself. {% if allowed %}The comparison allows for {{ allowed }}, but other differences
      {%- elif is_adjusted %}Each comparison allows for the other factors here, but things that were left out
      {%- else %}Other things may differ too, and they{% endif %} could be behind it.
    case_control: >-
      Not by itself. {% if allowed %}The comparison allows for {{ allowed }}, but other differences
      {%- elif is_adjusted %}Each comparison allows for the other factors here, but things that were left out
      {%- else %}Other differences{% endif %}, or the way in which the {{ subject }} were chosen, could be behind it.
    experiment: >-
      Yes{{ ", if the link is real" if strength != "very" }}. This was an experiment, so the groups should have been alike apart from {{ name }}.
    if_random: >-
      Yes, provided that the groups were assigned at random, as is usual in a trial. If not, other differences between them could be behind it.
    if_assigned: >-
      Only for what the experiment assigned at random. Anything that was merely recorded shows only a link.
    unsettled: >-
      These data neither show it nor rule it out. This was an experiment, so a larger one could settle the matter.
    little: There is little or no difference here to explain.
    no_link: Without a clear link, these data neither show cause nor rule it out.
    nothing: No. Nothing is compared here.
  scope:
    binary: >-
      {{ n }} {{ subject }}.{% if share %} Across them all, the chance of {{ event }} was {{ share }} in {{ out_of }}{{ " after weighting" if is_weighted }}
      {{- " (" ~ events ~ " of " ~ n ~ ")" if is_weighted or n != out_of }}.{% endif %}
    case_control: >-
      The outcome studied is {{ event }}. The {{ "data hold" if is_only_matched else "study chose" }} {{ events }} {{ subject }} with it and
      {{ others }} without{{ ". A matched analysis" if is_only_matched else ", so it" }} can compare odds but cannot show how common the outcome is.
    several: >-
      {{ n }} {{ subject }}. {% if outcomes %}Counted by {{ event if is_nominal else outcome_name }}: {{ outcomes }}
      {%- else %}By {{ event if is_nominal else outcome_name }}, they fall into {{ count }} {{ "categories, such as" if is_nominal else "levels, from" }} {{ first }}
      {{ "or" if is_nominal else "to" }} {{ last }}{% endif %}.
    item: "{{ count }} {{ outcome }}"
    weighted: The estimates use sampling weights; the counts do not.
    kept_to: Only rows with {{ limits }} are included.
    dropped: Another {{ count }} {{ "was" if count == "1" else "were" }} left out because some of their details were missing.
    chosen: The study chose how many of each to include, so it cannot show how common they are.
    clusters: >-
      The {{ n }} {{ subject }} come from {{ count|whole }}
      {{ plural or "groups by " ~ name }}, and the analysis allows for that.
    survey: >-
      The intervals allow for the survey’s design{% if has_units %}, which sampled {{ units|whole }} groups
      {%- endif %}{% if strata > 1 %} in {{ strata|whole }} strata{% endif %}.
  batches: The intervals are widened, since the rows of counts vary more than luck would explain.
  not_chances: Odds are a different measure from chances, and their ratios tend to look more dramatic.
  odds: >-
    They set the times something happens against the times it does not, as in “3 to 1”; twice the odds
    is not twice the chance.
