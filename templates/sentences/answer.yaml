# The answer in words, with which page one opens. `high` and `low` say where the chance is higher
# and lower, as in "for women". `the_chance_is` becomes "the odds … are" in a study without chances.
# `size` is "large" or "small" where the gap's interval bears that out.
answer:
  the_chance_is: the {{ "chance" if has_chances else "odds" }} of {{ outcome }} {{ "is" if has_chances else "are" }}
  statement: "{% if allowed %}But after allowing for {{ allowed }}, {{ statement }}{% elif proviso %}But {{ proviso }}, {{ statement }}{% elif varies %}Overall, {{ statement }}{% else %}{{ statement|opening }}{% endif %}."
  proviso: '{{ within or ("like for like" if is_adjusted else "by the model’s estimate") }}'
  clear:
    pair: "{{ the_chance_is }} {{ much }}higher {{ high }} than {{ low }}"
    lower: "{{ the_chance_is }} {{ much }}lower {{ low }} than {{ high }}"
    extremes: "{{ the_chance_is }} highest {{ high }} and lowest {{ low }}"
    lowest: "{{ the_chance_is }} lowest {{ low }} and highest {{ high }}"
    levels: "{{ the_chance_is }} linked with {{ name }}: higher {{ high }} than {{ low }}"
    differs: >-
      {{ the_chance_is if topic == outcome else topic ~ " is" }} linked with {{ name }}
      {%- if partners %} or {{ partners }}{% endif %}
    uneven: "{{ the_chance_is }} linked with {{ name }}, though not steadily: higher {{ high }} than {{ low }}"
    rising: >-
      {% if name == "age" %}the {{ measure }} of {{ outcome }} rise{{ "s" if has_chances }} with age
      {%- else %}the {{ "more " ~ name if is_count else ("later " if is_date else "higher ") ~ the_name }}, the higher the {{ measure }} of {{ outcome }}{% endif %}
    falling: >-
      {% if name == "age" %}the {{ measure }} of {{ outcome }} fall{{ "s" if has_chances }} with age
      {%- else %}the {{ "more " ~ name if is_count else ("later " if is_date else "higher ") ~ the_name }}, the lower the {{ measure }} of {{ outcome }}{% endif %}
    mostly_rising: on the whole, the {{ measure }} of {{ outcome }} rise{{ "s" if has_chances }} with {{ name }}
    mostly_falling: on the whole, the {{ measure }} of {{ outcome }} fall{{ "s" if has_chances }} with {{ name }}
    peak: "{{ the_chance_is }} highest {{ turn }}, and lower on either side"
    trough: "{{ the_chance_is }} lowest {{ turn }}, and higher on either side"
  much:
    large: much
    small: slightly
  size: The difference is {{ size }}.
  turn: "{% if end %}from about {{ start }} to {{ end }}{% else %}near {{ start }}{% endif %}"
  narrows: The gap {{ "narrows, but remains," if is_narrower else "widens" }} when like is compared with like.
  reaches: >-
    {{ "The chance" if follows else "The chance of " ~ outcome }} reaches {{ "one in two" if is_half else chance ~ " in " ~ out_of }}
    at {{ name }} {{ value }}{% if given %} {{ given }}{% endif %}{{ ", which lies outside the data" if is_outside }}.
  both_ends: So is the chance of {{ outcome }}, at the other end of the scale.
  exchange: For {{ outcome }}, it is the reverse.
  varies: The size of the gap depends on {{ others }}{% if widest %}, and is greatest {{ widest }}{% endif %}.
  depends: The link between {{ name }} and {{ topic }} depends on {{ others }}.
  strongest: "It is strongest {{ where }}: there, {{ statement }}."
  entangled: The data cannot separate {{ name }} from {{ partners }}, so they are judged together.
  as_counted: As counted, {{ outcome }} was more common {{ more }} than {{ less }}.
  taken_alone: >-
    Taken alone, {{ "later" if is_date else "higher" }} {{ name }} goes with
    {{ "a " if has_chances }}{{ "higher" if is_rising else "lower" }} {{ measure }} of {{ outcome }}.
  standout: >-
    The larger groups do not clearly differ, but {{ the_chance_is }} {{ "higher" if is_higher else "lower" }}
    {{ where }}, a small one.
  elsewhere: >-
    The chance of {{ outcome }} is higher {{ high }} than {{ low }}: {{ chances[0] }} against {{ chances[1] }} in {{ out_of }}.
  open: >-
    {% if allowed %}But after allowing for {{ allowed }}, the
    {%- else %}The{% endif %} data show no clear {% if groups %}difference between {{ groups }}
    {%- if not allowed %} in {{ "the " ~ measure ~ " of " if topic == outcome }}{{ topic }}{% endif %}
    {%- else %}link between {{ name }} and {{ topic }}{% endif %}.
  leaning: >-
    The rate of {{ outcome }} was {{ "lower" if is_lower else "higher" }} {{ high }} than {{ low }}, but the
    difference is not clear. It could be luck, so the question remains open.
  room:
    large: A sizeable difference is still possible, so the question remains open.
    small: Any overall difference is likely to be small.
  suggestive: >-
    {% if way %}In these data{{ ", " ~ proviso ~ "," if proviso }} the {{ measure }} of {{ outcome }} {{ way }}{% else %}There is a hint of
    a link between {{ name }} and {{ topic }}{% endif %}, but among so many variables that could be luck.
  unknown: This analysis does not settle how {{ name }} goes with {{ topic }}.

  # Where several variables are in focus.
  order: >-
    {{ tiers[0]|opening }} mattered most{% for tier in tiers[1:] %}, then {{ tier }}{% endfor %}.
  directions: >-
    {{ proviso|opening ~ ", the" if proviso else "The" }} {{ measure }} of {{ outcome }} {{ ways[:-1]|join(", ") }}{{ ", and " if ways[1:] }}{{ ways[-1] }}.
  only: No other variable shows a clear link.
  unsettled: >-
    {% if is_all %}For {{ names }}, this analysis does not settle the link with {{ event }}
    {%- else %}The link with {{ names }} is not settled{% endif %}.
  none: >-
    No variable shows a clear link with {{ event }}.{% if ways %} In these data the {{ measure }} {{ ways }}, but
    that could be luck.{% elif hints %} There is a hint of one for {{ hints }}, but that could be luck.{% endif %}
  ways:
    higher: "{{ 'is' if has_chances else 'are' }} {{ much }}higher {{ where }}"
    lower: "{{ 'is' if has_chances else 'are' }} {{ much }}lower {{ where }}"
    rising: "{{ 'rises' if has_chances else 'rise' }} {{ much }}with {{ where }}"
    falling: "{{ 'falls' if has_chances else 'fall' }} {{ much }}with {{ where }}"
    peak: in the middle of the range of {{ name }}
    trough: at both ends of the range of {{ name }}

# The figures that follow the answer. `is_brief` holds where a finding is one of several.
told:
  head: "{{ name|opening }}."
  counted: >-
    {{ "After weighting, the" if is_weighted else "The" if stands_alone else "As counted, the" }} rate of {{ outcome }} was
    {{ shares[0] }}, against {{ shares[1] }}.
  share:
    some: >-
      {{ share }} in {{ out_of }} {{ where }}
      {%- if has_counts %} ({{ events }} of {{ total }}){% endif %}
    none: none of the {{ total }} {{ where }}
    all: all of the {{ total }} {{ where }}
  other_levels: The rate {% if outcome %}of {{ outcome }} {% endif %}was {{ shares }}.
  standout: But the rate of {{ outcome }} was {{ share }}.
  larger_levels: These two are among the larger groups. Some small ones lie further apart, but their figures are rougher.
  among_cases: >-
    Of the {{ totals[0] }} {{ subject }} with {{ outcome }}, {{ shares[0] }}
    {{ "were " ~ group.removeprefix("those ") if group else "had " ~ setting }}, against
    {{ shares[1] }} of the {{ totals[1] }} others.
  # `kept` is the gap like for like, over the gap as counted.
  explained: >-
    That does not compare like with like: the two groups also differ in {{ other }}, which {% if kept is none or kept > 1 %}hides part of the
    gap{% elif kept > 0 %}accounts for part of that gap{% elif kept > -0.25 %}changes the picture{% else %}is enough to reverse the result{% endif %}.
  room:
    none: With none seen in {{ total }}, the chance {{ where }} could still be as high as {{ limit }} in {{ out_of }}.
    all: With only {{ total }} seen, the chance {{ where }} could still be as low as {{ limit }} in {{ out_of }}.
  chances: >-
    {% set only = "those with " ~ only_with if only_with else only -%}
    {% if is_brief and is_same and is_adjusted %}Like for like, the figures stay the same.
    {%- elif is_same and is_adjusted and is_told and not only %}Allowing for {{ adjusted_for }} leaves those figures the same.
    {%- elif is_brief and follows %}{{ "Like for like, it would be" if is_adjusted else "The model puts it at" }}
    {{ chances[0] }} against {{ chances[1] }} in {{ out_of }}{% if only %}, comparing only {{ only }}{% endif %}.
    {%- else %}{% if only %}Comparing only {{ only }}{% if adjusted_for %}, and like for like in
    {{ adjusted_for }}{% endif %}, the{% elif is_adjusted %}Like for like
    {%- if not is_brief %} (allowing for {{ adjusted_for }}){% endif %}, the{% elif follows %}Drawing on the whole model, the estimated{% else %}The estimated{% endif %}
    {{- " chance" }}{% if not follows %} of {{ outcome }}{% endif %} {{ "would be" if is_adjusted else "is" }} {{ chances[0] }} in
    {{ out_of }} {{ high }}, against {{ chances[1] }} in {{ out_of }} {{ low }}.{% endif %}
  near: The {{ "weighted rates" if is_weighted else "plain counts" }} give much the same figures.
  odds:
    pair: >-
      {{ "Like for like, the" if is_like_for_like else "The" }} odds of {{ odds_of }} are {{ ratio }} times as
      high {{ high }} as {{ low }} ({{ level }} interval {{ interval }}){{ ", " ~ within if within }}
      {%- if adjusted_for %}, allowing for {{ adjusted_for }}{% endif %}.
    lower: In other words, they are {{ percent }} lower.
    before: Before the other variables are allowed for, they are {{ ratio }} times as high.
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
  groups:
    alike: The data do not show that this differs with {{ others }}.
    # Each of `groups` is where it is, and its two figures. If `is_cut`, they are the two extremes.
    chances: >-
      {% for where, pair in groups %}{% if is_cut %}The gap is {{ "greatest" if loop.first else "least" }}
      {{ where }}:{% else %}{{ where|opening }},{% endif %} {% if loop.first %}the {{ "like-for-like " if is_adjusted }}chance{{ " of " ~ outcome if not is_binary }} is {{ pair[0] }} in
      {{ out_of }} {{ high }} against {{ pair[1] }} {{ low }}{% else %}it is {{ pair[0] }} against
      {{ pair[1] }}{% endif %}. {% endfor %}
    ratios: >-
      The link depends on {{ others }}: for {{ name }} {{ change if "against" not in change else "(" ~ change ~ ")" }}, the odds ratio {{ "runs from" if is_cut else "is" }}
      {% for where, pair in groups %}{{ pair[0] }} {{ where }} ({{ level ~ " interval " if loop.first }}{{ pair[1] }})
      {{- "." if loop.last else " to " if is_cut else " and " if loop.revindex == 2 else ", " }}{% endfor %}
  verdict:
    suggestive: There is a hint of a link, which could be luck.
    open: No clear link.
    unknown: The link cannot be judged.
  rest:
    ways: >-
      {{ proviso|opening ~ ", the" if proviso else "The" }} {{ measure }} {{ ways[:-1]|join(", ") }}{{ ", and " if ways[1:] }}{{ ways[-1] }}, too.
    clear: There is also a link with {{ names }}.
    suggestive: For {{ names }} there is a hint of a link, which could be luck.
    open: The data show no clear link with {{ names }}.
  inverse:
    reached: >-
      The chance of {{ outcome }} reaches {{ chance }} in {{ out_of }} at {{ name }} {{ value }}
      {%- if given %} {{ given }}{% endif %} ({{ level }} interval {{ interval }})
      {%- if is_outside %}, which lies outside the data{% endif %}.
    never: At no {{ name }} does the chance of {{ outcome }} reach {{ chance }} in {{ out_of }}{% if given %} {{ given }}{% endif %}.
  alone: >-
    The estimated chance of {{ outcome }}{% if values %} {{ values }}{% endif %} is {{ chance }} in
    {{ out_of }} ({{ level }} interval {{ interval }}).

# The difference between two chances that have just been told.
gap:
  more: >-
    That is {{ size }} more in {{ out_of }} ({{ "probably " ~ interval if has_limits else "no interval" }}).
  fewer: >-
    That is {{ size }} fewer in {{ out_of }} ({{ "probably " ~ interval if has_limits else "no interval" }}).
  same: >-
    That is about the same ({{ "probably " ~ interval ~ " in " ~ out_of if has_limits else "no interval" }}).
  interval:
    more: "{{ low }} to {{ high }} more"
    fewer: "{{ high }} to {{ low }} fewer"
    either: "from {{ low }} fewer to {{ high }} more"
