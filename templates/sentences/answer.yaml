# The answer in words, with which page one opens. `first` and `second` are the two places compared, as in
# "for women"; `is_lower` if the first has the lower chance. `groups` are the same two, if they can be a
# sentence's subject. `size` is "large" or "small" where the gap's interval bears that out.
answer:
  the_chance_is: the {{ measure }} of {{ outcome }} {{ "is" if has_chances else "are" }}
  statement: >-
    {% if allowed %}{{ allowed }}, {{ statement }}{% elif proviso %}{{ proviso|opening }}, {{ statement }}
    {%- elif varies %}Overall, {{ statement }}{% else %}{{ statement|opening }}{% endif %}.
  allowing: >-
    {{ "After allowing for " ~ topic if is_pair or is_date else "At the same " ~ name if is_measured
    else "Comparing those with the same " ~ ("number of " if is_count else "") ~ name }}
  proviso: '{{ within or ("like for like" if is_adjusted else "by the model’s estimate") }}'
  reversed: The raw figures point the other way, but they do not compare like with like.
  clear:
    pair: >-
      {% set way = {"large": "much ", "small": "slightly "}.get(size, "") ~ ("lower" if is_lower else "higher") %}
      {% if groups and not (has_subject and outcome.startswith("choosing")) %}{{ groups[0] }} had {{ "a " if has_chances }}{{ way }} {{ measure }} of {{ outcome }} than {{ groups[1] }}
      {%- else %}{{ the_chance_is }} {{ way }} {{ first }} than {{ second }}{% endif %}
    # `firsts` and `seconds` also have the levels that are about level with each end.
    extremes: >-
      {% set ways = ("lower", "higher") if is_lower else ("higher", "lower") %}
      {% if count > 3 and seconds|length == count - 1 %}{{ the_chance_is }} {{ ways[0] }} {{ first }} than for the other groups, which are about level
      {%- elif count > 3 and firsts|length == count - 1 %}{{ the_chance_is }} {{ ways[1] }} {{ second }} than for the other groups, which are about level
      {%- elif firsts|length + seconds|length == count %}{{ the_chance_is }} {{ ways[0] }} {{ firsts|listing }} than {{ seconds|listing("or") }}
      {%- else %}{{ the_chance_is }} {{ ways[0][:-1] }}st {{ firsts|listing }}, and {{ ways[1][:-1] }}st {{ seconds|listing }}
      {{- ". The difference is " ~ size if size }}{% endif %}
      {{- ". The first " ~ ("two" if firsts|length == 2 else "few") ~ " are too close to rank"
      if firsts[1:] and asked[:1] and asked[0] in ("which", "who", "what", "where") and not (count > 3 and firsts|length == count - 1) }}
    levels: >-
      {{ the_chance_is }} {{ "lower" if is_lower else "higher" }} {{ first }} than {{ second }}
      {%- if small %}. It {{ "is" if is_sure else "looks" }} {{ "highest" if is_above else "lowest" }} of all {{ small }}, though that group is small{% endif %}
    differs: >-
      {{ the_chance_is if topic == outcome else topic ~ " is" }} linked with {{ name }}
      {%- if partners %} or {{ partners }}{% endif %}
    uneven: >-
      {{ the_chance_is }} linked with {{ name }}, though not steadily: {{ "lower" if is_lower else "higher" }} {{ first }} than {{ second }}
    rising: >-
      the {{ measure }} of {{ outcome }} rise{{ "s" if has_chances }} {{ {"large": "sharply ", "small": "slightly "}.get(size, "") }}with {{ amount }}
    falling: >-
      the {{ measure }} of {{ outcome }} fall{{ "s" if has_chances }} {{ {"large": "sharply ", "small": "slightly "}.get(size, "") }}{{ as_it_grows }}
    mostly_rising: on the whole, the {{ measure }} of {{ outcome }} rise{{ "s" if has_chances }} with {{ amount }}
    mostly_falling: on the whole, the {{ measure }} of {{ outcome }} fall{{ "s" if has_chances }} {{ as_it_grows }}
    tail: "{{ the_chance_is }} {{ 'higher' if is_higher else 'lower' }} with {{ name }} {{ side }} {{ value }} than in the rest of its range"
    peak: "{{ the_chance_is }} highest {{ turn }}, and lower on either side"
    trough: "{{ the_chance_is }} lowest {{ turn }}, and higher on either side"
  as_it_grows: >-
    {% if is_age or is_date %}with {{ amount }}{% else %}as {{ amount }} increase{{ "s" if not is_plural or amount.startswith("the number") }}{% endif %}
  turn: "{% if end %}from about {{ start }} to {{ end }}{% else %}near {{ start }}{% endif %}"
  reaches: >-
    {{ "It" if follows else "The chance of " ~ outcome }} reaches {{ "one in two" if is_half else chance ~ " in " ~ out_of }}
    at {{ name }} {{ value }}{% if given %} {{ given }}{% endif %}{{ ", which lies outside the data" if is_outside }}.
  both_ends: The same holds for {{ outcome }}, at the other end of the scale.
  exchange: >-
    {% set either = outcomes[0] ~ (" or " ~ (outcomes[1].rpartition(" being ")[2] if " being “" in outcomes[0] else outcomes[1]) if outcomes[1:] else "") %}
    {% if is_number %}The chance of {{ either }} {{ "rises" if is_rising else "falls" }} instead.
    {%- else %}The chance of {{ either }} is {{ "higher" if is_rest else "highest" }} {{ places|listing }}.{% endif %}
  varies: The size of the gap depends on {{ others }}{% if widest %}, and is greatest {{ widest }}{% endif %}.
  depends: The link between {{ name }} and {{ topic }} depends on {{ others }}.
  strongest: "It is strongest {{ where }}: there, {{ statement }}."
  entangled: The data cannot separate {{ name }} from {{ partners }}, so they are judged together.
  standout: >-
    The larger groups do not clearly differ, but {{ the_chance_is }} {{ "higher" if is_higher else "lower" }}
    {{ where }}, a small one.
  elsewhere: >-
    The chance of {{ outcome }} is higher {{ high }} than {{ low }}: {{ chances[0] }} against {{ chances[1] }} in {{ out_of }}.
  open: >-
    {% if allowed %}{{ allowed }}, the{% else %}The{% endif %} data show no clear
    {% if groups %}difference in {{ "the " ~ measure ~ " of " if topic == outcome }}{{ topic }} between {{ groups|listing }}
    {%- else %}link between {{ name }} and {{ topic }}{% endif %}.
    {%- if allowed %} The raw figures show a gap, but they do not compare like with like.{% endif %}
  close: The data show no clear link between {{ name }} and {{ topic }}. The {{ measure }} is much the same in every group.
  leaning:
    pair: >-
      The data are not enough to say. The {{ measure }} of {{ outcome }} looks {{ "lower" if is_lower else "higher" }} {{ first }} than
      {{ second }}, but that could be luck.
    line: >-
      The data are not enough to say. The {{ measure }} of {{ outcome }} seems to {{ "fall" if is_lower else "rise" }} {{ as_it_grows }},
      but that could be luck.
    levels: >-
      The data are not enough to say whether there is a link between {{ name }} and {{ topic }}. The differences seen could be luck.
  room:
    large: A sizeable difference is still possible, so the question remains open.
    some: A modest difference is still possible.
    small: Any real difference is likely to be small.
  suggestive: >-
    There is a hint {% if way %}that{{ ", " ~ proviso ~ "," if proviso }} {{ the_chance_is }} {{ way }}{% else %}of
    a link between {{ name }} and {{ topic }}{% endif %}, but with so many factors looked at, that could be luck.
  unknown: This analysis does not settle the link between {{ name }} and {{ topic }}.

  # Where several variables are in focus.
  order: >-
    {{ tiers[0]|opening }} {{ "seems to have " if is_unsure }}mattered {{ "about equally" if are_equal else "most" }}{% for tier in tiers[1:] %}, then {{ tier }}{% endfor %}.
  # Where the title asks who, that is answered first.
  ranked: >-
    {{ ways if not order else ways ~ " " ~ order if asked[:1] and asked[0] in ("who", "whose", "which") else order ~ " " ~ ways }}
  directions: "{{ proviso|opening ~ ', ' ~ the_chance_is if proviso else the_chance_is|opening }} {{ way }}."
  higher_for: >-
    {% macro each(groups) %}{% for who in groups %}{{ " and " if loop.last and not loop.first else ", " if not loop.first }}for {{ who }}{% endfor %}{% endmacro -%}
    {% if most %}higher {{ each(most) }}{{ ", and " if slight }}{% endif %}{% if slight %}slightly higher {{ each(slight) }}{% endif %}
  favoured:
    peak: those in the middle of the range of {{ name }}
    trough: those at either end of the range of {{ name }}
    uneven: those with {{ name }} near {{ near }}
  only: >-
    {% set judged = "in question" if has_focus else "looked at" %}
    {% if others[1:] %}For the other {{ others|length }} factors {{ judged }}, no link is clear.
    {%- else %}For {{ others[0] }}, the only other factor {{ judged }}, no link is clear.{% endif %}
  unsettled: >-
    {% if is_all %}For {{ names }}, this analysis does not settle the link with {{ event }}
    {%- elif has_caution %}For {{ names }}, see the caution{% else %}The link with {{ names }} is not settled{% endif %}.
  none: >-
    {{ "Neither factor" if count == 2 else "None of the factors" }} looked at ({{ names }}) shows a clear link with {{ event }}.
    {%- if way %} There is a hint that the {{ measure }} {{ "is" if has_chances else "are" }} {{ way }}, but
    that could be luck.{% elif hints %} There is a hint of one for {{ hints }}, but that could be luck.{% endif %}

# The figures that follow the answer.
told:
  counted: >-
    {{ "After weighting, the" if is_weighted else "The" if stands_alone else "In the raw figures, the" }} rate
    {%- if names_outcome %} of {{ outcome }}{% endif %} was {{ shares|listing if shares[2:] else shares|join(", against ") }}.
  share:
    some: >-
      {{ share }} in {{ out_of }} {{ where }}
      {%- if has_counts %} ({{ "a group of" if total == out_of else events ~ " of" }} {{ total }}){% endif %}
    none: zero {{ where }} (none of {{ total }})
    all: 100% {{ where }} (all {{ total }})
  other_outcomes: >-
    {% for outcome, first, second in others %}For {{ outcome }}, {{ "the rate" if loop.first else "it" }} was {{ first }} against {{ second }}. {% endfor %}
  standout: But the rate of {{ outcome }} was {{ share }}.
  tail: >-
    The {{ "top" if side == "above" else "bottom" }} of the range of {{ amount }} stands out. Among the {{ total }}
    {{ subject }} {{ "aged" if name == "age" else "where it is" }} {{ side }} {{ value }}, the rate of {{ outcome }} was {{ shares[0] }} in {{ out_of }}, against {{ shares[1] }} among the rest.
  larger_levels: These two are among the larger groups. Some small ones lie further apart, but their figures are rougher.
  among_cases: >-
    {{ who|opening }} made up {{ shares[0] }} of the {{ totals[0] }} {{ subject }} with {{ outcome }}, against
    {{ shares[1] }} of the {{ totals[1] }} others.
  # `who` is the first group, and `more` those of whom it has more. `kept` is the gap like for like, over the raw gap.
  explained: >-
    But {% if not (who and more) %}{{ "they also differ in " ~ other if is_number or other.startswith(("being", "having"))
    else "they are spread differently by " ~ other }}
    {%- elif more.startswith("those with ") %}{{ who }} {{ "tended to have" if is_number else "more often had" }} {{ more[11:] }}
    {%- elif more.startswith("those without ") %}{{ who }} less often had {{ more[14:] }}
    {%- elif is_number and other == "age" %}{{ who }} tended to be {{ "older" if "older" in more else "younger" }}
    {%- elif more.startswith(("those aged ", "those in ", "those who were ")) %}{{ who }} were more often {{ more[6:].removeprefix("who were ") }}
    {%- else %}{{ who }} were more often {{ "in " if more.endswith(" group") }}{{ more }}{% endif %}
    {{- ", which goes with a " ~ ("higher" if is_higher else "lower") ~ " chance" if who and more and not more.startswith("those without ") }}.
    That {{ "hides part of the gap" if kept is none or kept > 1 else "changes the picture" if kept < -1 and not is_clear else "accounts for part of the gap" if kept > 0.25
    else "accounts for most of the gap" if kept > 0 and is_clear else "accounts for the gap" if not is_clear else "is enough to reverse the result" }}.
  room:
    none: With none seen in {{ total }}, the chance {{ where }} could still be as high as {{ limit }} in {{ out_of }}.
    all: With only {{ total }} seen, the chance {{ where }} could still be as low as {{ limit }} in {{ out_of }}.
  near: >-
    Allowing for {{ adjusted_for }} makes little difference{% if not is_same %} ({{ chances[0] }}
    {{ "against " ~ chances[1] ~ " in " ~ out_of if is_pair else "in " ~ out_of ~ " " ~ first ~ " and " ~ chances[1] ~ " " ~ second }}){% endif %}.
  only: those with {{ settings }}
  # The model's two chances: after the counted shares, along a number, and as one of several.
  chances: >-
    {% if only %}Comparing only {{ only }}{{ ", and allowing for " ~ adjusted_for if adjusted_for }}, the
    {%- elif is_adjusted %}Like for like (allowing for {{ adjusted_for }}), the{% elif within %}{{ within|opening }}, the
    {%- else %}The estimated{% endif %} chance of {{ outcome }} {{ "would be" if is_adjusted else "is" }} {{ chances[0] }} in {{ out_of }}
    {{ first }}, against {{ chances[1] }} in {{ out_of }} {{ second }}.
  run: >-
    {{ start|opening }}, the estimated chance{% if topic != outcome %} of {{ outcome }}{% endif %} is {{ chances[1] }} in {{ out_of }}.
    {{ end|opening }}, {{ "the chance" if end.startswith("when it") else "it" }} is {{ chances[0] }} in {{ out_of }}
    {%- if only or adjusted_for %} (both figures {{ "compare only " ~ only if only }}{{ ", and " if only and adjusted_for }}
    {{- "allow for " ~ adjusted_for if adjusted_for }}){% endif %}.
  opening: >-
    {{ "Here is" if is_one else "Each figure below is" }} the chance of {{ outcome }}, comparing like with like (allowing for the other {{ "factor" if others == 1 else others ~ " factors" }}).
  head: "{{ name|opening }}:"
  speaks: "{{ 'yes' if is_measured or is_count else 'plural' if is_plural else '' }}"
  brief: >-
    {% set it = "they are" if speaks == "plural" else "it is" %}
    {% if ends[0] and ends[1] and speaks != "yes" %}{{ chances[0] }} in {{ out_of }} when {{ it }} {{ ends[0] }} ({{ values[0] }}), against
    {{ chances[1] }} in {{ out_of }} when {{ it }} {{ ends[1] }} ({{ values[1] }})
    {%- elif middle %}{{ chances[0] }} in {{ out_of }} {{ first }}, {{ middle|join(" ") }} and {{ chances[1] }} {{ second }}
    {%- else %}{{ chances[0] }} in {{ out_of }} {{ first }}, against {{ chances[1] }} in {{ out_of }} {{ second }}{% endif %}{{ ", comparing only " ~ only if only }}.
  raw: >-
    (Before allowing for {{ adjusted_for if adjusted_for and " and " not in adjusted_for else "the other factors" ~ (", chiefly " ~ other if other else "") }}, {{ "the first and last were " ~ shares|listing if has_middle else "it was " ~ shares|join(" against ") }}.)
  odds:
    pair: >-
      {{ "Like for like, the" if is_like_for_like else "The" }} odds of {{ odds_of }} {{ first }} are {{ ratio }} times
      the odds {{ second }} ({{ level }} interval {{ interval }}){{ ", " ~ within if within }}
      {%- if adjusted_for %}, allowing for {{ adjusted_for }}{% endif %}.
    again: '{{ first|opening }}, they are {{ ratio }} times the odds {{ second }} ({{ interval }}).'
    percent: In other words, they are about {{ percent }} {{ "lower" if is_lower else "higher" }}.
    before: Before the other factors are allowed for, the ratio is {{ ratio }}.
    higher: >-
      With {{ name }} higher by {{ step }}, the odds of {{ odds_of }} are {{ ratio }} times as high
      ({{ level }} interval {{ interval }}){{ ", " ~ within if within }}{% if adjusted_for %}, allowing for {{ adjusted_for }}{% endif %}.
    later: >-
      With {{ name }} later by {{ step }}, the odds of {{ odds_of }} are {{ ratio }} times as high
      ({{ level }} interval {{ interval }}){{ ", " ~ within if within }}{% if adjusted_for %}, allowing for {{ adjusted_for }}{% endif %}.
    doubling: >-
      Each doubling of {{ the_name }} goes with {{ ratio }} times the odds of {{ odds_of }}
      ({{ level }} interval {{ interval }}){{ ", " ~ within if within }}{% if adjusted_for %}, allowing for {{ adjusted_for }}{% endif %}.
    multiple: >-
      Each multiplication of {{ the_name }} by {{ step }} goes with {{ ratio }} times the odds of
      {{ odds_of }} ({{ level }} interval {{ interval }}){{ ", " ~ within if within }}{% if adjusted_for %}, allowing for {{ adjusted_for }}{% endif %}.
  # Each of `groups_told` is where it is, and its two figures. If `is_cut`, they are the two extremes.
  groups:
    alike: The data do not show that this differs with {{ others }}.
    chances: >-
      {% for where, pair in groups_told %}{% if is_cut %}The gap is {{ "greatest" if loop.first else "least" }}
      {{ where }}:{% else %}{{ where|opening }},{% endif %} {% if loop.first %}the {{ "like-for-like " if adjusted_for }}chance{{ " of " ~ outcome if not is_binary }} is {{ pair[0] }} in
      {{ out_of }} {{ first }} against {{ pair[1] }} {{ second }}{% else %}it is {{ pair[0] }} against
      {{ pair[1] }}{% endif %}. {% endfor %}
    ratios: >-
      The link depends on {{ others }}: for {{ name }} {{ change if "against" not in change else "(" ~ change ~ ")" }}, the odds ratio {{ "runs from" if is_cut else "is" }}
      {% for where, pair in groups_told %}{{ pair[0] }} {{ where }} ({{ level ~ " interval " if loop.first }}{{ pair[1] }})
      {{- "." if loop.last else " to " if is_cut else " and " if loop.revindex == 2 else ", " }}{% endfor %}
  verdict:
    suggestive: This is only a hint, and could be luck.
    open: That is no clear link.
    unknown: The link cannot be judged.
  rest:
    ways: '{{ proviso|opening ~ ", the" if proviso else "The" }} {{ measure }} {{ "is" if has_chances else "are" }} also {{ way }}.'
    clear: There is also a link with {{ names }}.
    suggestive: For {{ names }} there is a hint of a link, which could be luck.
    unsettled: "For {{ names }}, the data are not enough to say: what was seen could be luck, or a real link."
    open: The data show no clear link with {{ names }}.
  inverse:
    reached: >-
      {{ "It" if follows else "The chance of " ~ outcome }} reaches {{ chance }} in {{ out_of }} at {{ name }} {{ value }}
      {%- if given %} {{ given }}{% endif %} ({{ level }} interval {{ interval }})
      {%- if is_outside %}, which lies outside the data{% endif %}.
    never: At no {{ name }} does the chance of {{ outcome }} reach {{ chance }} in {{ out_of }}{% if given %} {{ given }}{% endif %}.
  alone: >-
    The estimated chance of {{ outcome }}{% if values %} {{ values }}{% endif %} is {{ chance }} in
    {{ out_of }} ({{ level }} interval {{ interval }}).

# The difference between two chances that have just been told. How sure it is has its `interval`.
gap:
  more: That is a gap of {{ size }} {{ points.removesuffix("s") if size == "1" else points }}.
  fewer: That is a gap of {{ size }} {{ points.removesuffix("s") if size == "1" else points }}.
  same: That is about the same.
  interval:
    more: "{{ low }} to {{ high }} more"
    fewer: "{{ high }} to {{ low }} fewer"
    either: "{{ low }} fewer to {{ high }} more"
