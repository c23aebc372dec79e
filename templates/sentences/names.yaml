# The phrases that fill the slots of other sentences. A name is never inflected.
name:
  subject: records
  outcome: the outcome
  measure: "{{ 'chance' if has_chances else 'odds' }}"
  # The unit of a gap between two chances.
  points: "{{ 'percentage points' if out_of == '100' else 'in every ' ~ out_of }}"
  or: or
  more: "{{ count }} others"
  other_variables: the {{ count }} other variables in the model
  definite: "{{ '' if name.split()[0] in ('the', 'a', 'an') else 'the ' }}{{ name }}"
  quoted: “{{ name }}”
  run: "{{ first }} through {{ last }}"
  bare: '{{ name.removeprefix("has ").removeprefix("had ").removeprefix("is ").removeprefix("was ") }}'
  topic: >-
    {% if trait in ("states", "participle", "persons", "sexes") %}being {{ bare|a(trait == "persons" or is_countable) }}
    {%- elif trait == "areas" %}being in {{ bare|a }} area
    {%- elif trait == "done" %}having {{ bare }}
    {%- elif trait == "verbs" %}{{ (bare.split()[0][:-1].removesuffix("e") ~ "ing " ~ bare.partition(" ")[2])|trim }}
    {%- elif name != bare or (is_countable and trait == "thing") %}having {{ bare|a(is_countable) }}{% else %}{{ name }}{% endif %}
  lack: '{{ "not " ~ topic if topic != name else "having no " ~ name if trait in ("thing", "nouns") else name }}'
  # A number, to follow "rises with".
  amount: >-
    {% if is_date %}time ({{ name }}){% elif is_count and not is_time %}the number of {{ name }}
    {%- else %}{{ "the " if is_countable }}{{ name }}{% endif %}
  # The first group in a sentence says what the rows are.
  headed: '{{ subject ~ who[5:] if has_subject and who.startswith("those ") else who }}'
  rather: "{{ one }} rather than {{ other }}"
  toward: being toward the {{ target }} end of the {{ outcome_name }} scale

value:
  "true": "true"
  "false": "false"
  with_unit: >-
    {{ unit[0] ~ number ~ unit[1:] if unit[0] in "$£€¥" and unit[1:] in ("", "k", "m", "bn") and number[0].isdigit() else number ~ unit if unit == "%" else
    number ~ " " ~ ({"feet": "foot", "inches": "inch"}.get(unit, unit[:-1]) if is_one else unit) }}
  unit: '{{ {"usd": "$", "dollars": "$", "gbp": "£", "eur": "€", "euros": "€", "pct": "%", "percent": "%"}.get(unit|lower, unit) }}'
  days: "{{ days }} {{ 'day' if days == '1' else 'days' }}"
  band: >-
    {% if low %}{{ 'from' if includes_low else 'over' }} {{ low }} {% endif %}
    {%- if high %}{{ 'up to' if includes_high else 'to under' if low else 'under' }} {{ high }}
    {%- else %}{{ 'up' if includes_low else '' }}{% endif %}

# An outcome without a label, by the kind of word that names it.
event:
  done: >-
    {{ {"bought": "buying", "paid": "paying", "won": "winning", "quit": "quitting", "agreed": "agreeing"}.get(word)
    or (word[:-3] ~ "ying" if word.endswith("ied") else word[:-2] ~ "ing") }}
  verbs: '{{ (word.split()[0][:-1].removesuffix("e") ~ "ing " ~ word.partition(" ")[2])|trim }}'
  states: '{{ {"dead": "dying", "alive": "surviving"}.get(word) or "being " ~ word|a(is_countable) }}'
  sexes: being {{ word }}
  areas: being {{ word }}
  persons: 'being {{ {"democrat": "Democrat", "republican": "Republican"}.get(word, word)|a }}'
  nouns: "{{ word|a(is_countable) }}"

# The outcome, to follow "the chance of".
outcome:
  word: >-
    {% set bare = value|replace("“", "")|replace("”", "") %}
    {{ "voting " ~ bare if name == "vote" else "choosing " ~ value if is_choice else "answering " ~ value if is_answer
    else (bare ~ " " ~ name)|a if is_kind else value }}
  named: "{{ 'answering' if is_answer else 'choosing' if is_choice else name }} {{ value }}"
  code: "{{ name }} {{ value }}"
  adjective: >-
    {% set level = value|lower|replace("none", "no") %}
    {{ (level ~ " " ~ name)|a if is_kind else (level ~ " level of " ~ name)|a if name.endswith("ing") and level.split()[0] in ("low", "medium", "middle", "high") else level ~ " " ~ name }}
  "true": “{{ name }}”
  "false": not “{{ name }}”
  rest: the others
  # A quoted level alone would not read as English.
  being: >-
    {{ "the outcome " ~ value if is_generic else ("the " if is_countable else "") ~ name ~ " being " ~ value }}
  head: >-
    {% if holds %}{{ name }}{% elif trait in ("nouns", "thing") %}no {{ name.removeprefix("has ") }}
    {%- elif trait == "persons" %}non-{{ name.removeprefix("is ") }}
    {%- elif trait in ("done", "verbs") %}{{ {"died": "survived", "survived": "died", "passed": "failed"}.get(name, "did not" if trait == "done" else "does not") }}{% else %}not {{ name.removeprefix("is ") }}{% endif %}

# The phrases from here to `tag` have a variable's `name`, and that name `bare` of a leading "is" or
# "has". `trait` is its kind of word, and `levels` says whether its levels are `common`, `proper` or `plural` nouns, name `persons`, or are `quoted`.
people:
  trait: >-
    {% if trait == "sexes" %}{{ "males" if holds == (bare == "male") else "females" }}
    {%- elif trait == "areas" %}those {{ "in" if holds else "outside" }} {{ bare }} areas
    {%- elif trait == "persons" %}{{ bare ~ "s" if holds else "those who were not " ~ bare ~ "s" if " " in bare else "non-" ~ bare ~ "s" }}
    {%- elif trait == "done" %}those who {{ "" if holds else "had not " }}{{ bare }}
    {%- elif trait in ("states", "participle") %}those who were {{ "" if holds else "not " }}{{ bare|a(is_countable) }}
    {%- elif trait == "verbs" %}those who {{ "" if holds else "do not " }}{{ (bare.split()[0][:-1] ~ " " ~ bare.partition(" ")[2])|trim }}
    {%- endif %}
  level: >-
    {% set word = value|lower %}
    {% set word = {"f": "female", "m": "male"}.get(word, word) if name in ("sex", "gender") else word %}
    {% set sexes = ("women", "men") if "women" in asked or "men" in asked or subject == "adults"
    else ("girls", "boys") if "girls" in asked or "boys" in asked
    else ("female " ~ subject, "male " ~ subject) if are_persons else ("females", "males") %}
    {{ ("those with " if value.endswith(" " ~ name) else "") ~ value if levels == "plural" else value ~ "s" if levels == "persons" else {"female": sexes[0], "male": sexes[1], "woman": "women", "women": "women", "man": "men", "men": "men",
    "girl": "girls", "boy": "boys"}.get(word) or (value|opening ~ " people" if name in ("race", "ethnicity")
    and word in ("black", "white", "asian", "hispanic", "latino", "native american", "indigenous", "aboriginal") else "") }}

# A variable's value, to follow "with".
setting:
  word: "{{ name }} “{{ value }}”"
  named: "{{ name }} “{{ value }}”"
  code: "{{ name }} {{ value }}"
  adjective: "{{ value|lower|replace('none', 'no') }} {{ name }}"
  band: "{{ name }} {{ value }}"
  number: "{{ name }} {{ '' if name.isalpha() else 'at ' }}{{ value }}"
  "true": "{{ bare|a(is_countable) if trait in ('thing', 'nouns') else '“' ~ name ~ '”' }}"
  "false": no {{ bare if trait in ("thing", "nouns") else "“" ~ name ~ "”" }}
  condition: "{{ name }}"
  unmet: anything but “{{ condition }}”

# Those who have it, to follow "for".
who:
  word: >-
    {% if is_a_place and (takes_the or levels != "common") %}those in {{ "the " if takes_the }}{{ value }}
    {%- elif value.startswith("the ") and not value.endswith(" " ~ name) %}{{ value }}
    {%- elif value == "no " ~ name %}those with {{ value }}
    {%- elif value.endswith(" " ~ name) and value.split()[0] in ("usual", "standard", "control", "same") %}the {{ value }} group
    {%- elif value.endswith(" " ~ name) and is_countable %}those with {{ value|a(value.split()[0] not in ("a", "an", "the")) }}
    {%- elif value.endswith(" " ~ name) and not value.startswith(("a ", "an ", "another ", "other ")) %}the {{ value.removeprefix("the ") }} group
    {%- elif is_a_sort %}those with {{ (value|a).split()[0] }} {{ "“" ~ value ~ "”" if levels == "quoted" else value }} {{ name }}
    {%- elif levels == "common" %}the {{ value if is_noun else "“" ~ value ~ "”" }} group
    {%- elif levels == "quoted" and name not in value|lower and value.split()[-1]|length > 1 %}the {{ value if value.isalpha() and value.isupper() else "“" ~ value ~ "”" }} group{% else %}{{ value }}{% endif %}
  named: >-
    {% if value|lower == "none" %}those with no {{ name }}
    {%- else %}those whose {{ name }} {{ "are" if is_plural else "is" }} “{{ value }}”{% endif %}
  code: "{{ 'those aged' if is_age and value[0].isdigit() else name }} {{ value }}"
  adjective: "{{ 'those in ' ~ value ~ ' ' ~ name if value[0].isdigit() else 'those with ' ~ (value|lower|replace('none', 'no') ~ ' ' ~ name)|a(is_countable and value|lower not in ('none', 'some')) }}"
  band: those {{ "aged" if is_age else "with " ~ name }} {{ value }}
  number: those with {{ name }} at {{ value }}
  "true": >-
    {% if may_need_article %}the {{ bare }} group
    {%- else %}those with {{ bare|a(is_countable) if trait in ("thing", "nouns") else "“" ~ name ~ "”" }}{% endif %}
  "false": those {{ "with no" if may_need_article else "without" }} {{ bare|a(is_countable) if trait in ("thing", "nouns") else "“" ~ name ~ "”" }}
  condition: those with {{ name }}
  again: '{{ {"areas": "those elsewhere", "states": "those who were not", "participle": "those who were not", "done": "those who did not", "verbs": "those who do not"}.get(trait) or ("those who were not" if people.startswith("those") else people) or ("the rest" if may_need_article else "those without") }}'
  # Those toward one end of a number.
  toward: >-
    {% if is_age %}{% set age = "older" if is_up else "younger" %}{{ age ~ " " ~ subject if has_subject else "those who are " ~ age }}
    {%- elif is_date %}{{ "later" if is_up else "earlier" }} dates ({{ name }})
    {%- elif is_count %}those with {{ "more" if is_up else "fewer" }} {{ name }}
    {%- else %}those with {{ ((["smaller ", "greater "] if is_size else ["lower ", "higher "])[is_up|int] ~ name.removeprefix("the "))|a(is_countable or is_size) }}{% endif %}

# Where a chance holds.
place:
  group: >-
    {% if who.startswith(("those in ", "those elsewhere")) %}{{ who[6:] }}
    {%- else %}{{ "for" if not is_counted else "in" if who.startswith("the ") and who != "the rest" or who.endswith(" group") else "among" }} {{ who }}{% endif %}
  number: >-
    {% if is_measured %}at {{ name }} {{ value }}
    {%- elif is_date %}on {{ value }}
    {%- elif not is_count %}when {{ ("they" if is_plural else "it") if is_second else ("the " if is_countable or is_size else "") ~ name }}
    {{ "are" if is_plural else "is" }} {{ value }}
    {%- elif value == "1" %}with 1 {{ (name ~ " ").replace("ies ", "ys ").replace("s ", " ", 1).replace("children", "child")|trim }}
    {%- else %}with {{ "no" if value == "0" and not is_time else value }} {{ name }}{% endif %}
  several: >-
    {{ "among" if is_counted else "for" }} {{ group or "those" }}{{ ", and" if group and " who " in group }} with {{ settings }}

# In a chart.
label:
  word: "{{ value }}"
  "true": "{{ bare }}"
  "false": "{{ 'no' if trait in ('thing', 'nouns') else 'not' }} {{ bare }}"
  short: '{{ label.removeprefix("those who were ").removeprefix("those who ")|opening }}'

tag:
  "true": "yes"
  "false": "no"

# The signs of a condition or a filter.
sign:
  equal: equal to
  unequal: other than
  over: over
  under: under
  at_least: at least
  at_most: at most
  among: equal to {{ values }}
  and: and
  or: or
  not: not

# What a row of a table or a forest plot compares.
change:
  pair: "{{ second }} against {{ first }}{% if given %}, with {{ given }}{% endif %}"
  higher: higher by {{ step }}{% if given %}, with {{ given }}{% endif %}
  later: later by {{ step }}{% if given %}, with {{ given }}{% endif %}
  doubling: each doubling{% if given %}, with {{ given }}{% endif %}
  multiple: multiplied by {{ step }}{% if given %}, with {{ given }}{% endif %}

number:
  fewer_than: fewer than {{ limit }}
  more_than: more than {{ limit }}
  under_one: less than 1
  on_chart: '{{ chance|replace("fewer than", "under")|replace("more than", "over") }}{{ "%" if out_of == "100" else " in " ~ out_of }}'
  span: "{{ low }} to {{ high }}"
  narrow_span: "{{ limit }} at both ends"
  open_span: >-
    {% if low %}from {{ low }}, with no upper limit{% else %}up to {{ high }}, with no lower
    limit{% endif %}
  no_span: not available
  no_interval: no interval
  unknown: "{{ 'not shown' if min_cell else 'not estimable' }}"
