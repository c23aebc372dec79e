# The phrases that fill the slots of other sentences. A name is never inflected.
name:
  subject: records
  outcome: the outcome
  measure: "{{ 'chance' if has_chances else 'odds' }}"
  or: or
  more: "{{ count }} others"
  other_variables: the {{ count }} other variables in the model
  definite: "{{ '' if name.split()[0] in ('the', 'a', 'an') else 'the ' }}{{ name }}"
  quoted: “{{ name }}”
  run: "{{ first }} through {{ last }}"
  people: >-
    {% set is_sex = name in ("sex", "gender") %}
    {{ {"female": "females", "male": "males", "woman": "women", "women": "women", "man": "men",
    "men": "men", "girl": "girls", "boy": "boys", "f": "females" if is_sex else "",
    "m": "males" if is_sex else ""}.get(value|lower) or (value|opening ~ " people" if name in ("race", "ethnicity")
    and value|lower in ("black", "white", "asian", "hispanic", "latino", "native american", "indigenous", "aboriginal") else "") }}
  rather: "{{ one }} rather than {{ other }}"
  toward: being toward the {{ target }} end of the {{ outcome_name }} scale

value:
  "true": "true"
  "false": "false"
  days: "{{ days }} {{ 'day' if days == '1' else 'days' }}"
  band: >-
    {% if low %}{{ 'from' if includes_low else 'over' }} {{ low }} {% endif %}
    {%- if high %}{{ 'up to' if includes_high else 'to under' if low else 'under' }} {{ high }}
    {%- else %}{{ 'up' if includes_low else '' }}{% endif %}

# An outcome without a label, if its word is in one of the lists of `word`.
event:
  done: "{{ word[:-3] ~ 'ying' if word.endswith('ied') else word[:-2] ~ 'ing' }}"
  states: being {{ word }}
  nouns: "{{ word }}"

# Those who have a yes or a no, if the variable's name is in one of those lists.
people:
  states: those {{ "" if holds else "not " }}{{ name }}
  persons: "{{ '' if holds else 'non-' }}{{ name }}s"

topic:
  states: being {{ name }}
  persons: being {{ "an" if name[0] in "aeiou" else "a" }} {{ name }}

# A number without a unit, at one end of the range over which it is compared.
end:
  place: >-
    {% set end = "high" if is_top else "low" %}
    {%- if not is_count and name.endswith("s") and not name.endswith("ss") %}with {{ name }} at a {{ end }} {{ value }}
    {%- elif not is_count %}with a {{ end }} {{ name.removeprefix("the ") }} of {{ value }}
    {%- elif value == "1" %}with 1 {{ (name ~ " ").replace("s ", " ", 1).replace("children", "child")|trim }}
    {%- else %}with {{ value }} {{ name }}{% endif %}
  "true": with
  "false": without

# After the other of the two has been named.
again:
  "false": without
  long_number: with it at {{ value }}

tag:
  number: at {{ value }}
  "true": "yes"
  "false": "no"

# The outcome, to follow "the chance of".
outcome:
  word: "{{ 'voting ' ~ value|replace('“', '')|replace('”', '') if name == 'vote' else value }}"
  named: "{{ name }} {{ value }}"
  code: "{{ name }} {{ value }}"
  adjective: "{{ value|lower }} {{ name }}"
  "true": “{{ name }}”
  "false": not “{{ name }}”
  rest: the rest
  head: "{{ '' if holds else 'no ' if is_noun else 'not ' }}{{ name }}"

# A variable's value, to follow "with".
setting:
  word: "{{ name }} “{{ value }}”"
  named: "{{ name }} “{{ value }}”"
  code: "{{ name }} {{ value }}"
  adjective: "{{ value|lower }} {{ name }}"
  band: "{{ name }} {{ value }}"
  number: "{{ name }} {{ value }}"
  long_number: "{{ name }} at {{ value }}"
  "true": "{{ name if is_bare else '“' ~ name ~ '”' }}"
  "false": no {{ name if is_bare else "“" ~ name ~ "”" }}
  condition: "{{ name }}"
  unmet: anything but “{{ condition }}”

# The same, to follow a chance.
place:
  word: |-
    {{ "in" if is_a_place else "for" }} {{ value if are_names or is_a_place else "“" ~ value ~ "”" }}
  named: "{% if are_phrases %}where {{ name }} is{% else %}for {{ name }}{% endif %} “{{ value }}”"
  code: for {{ name }} {{ value }}
  adjective: "{{ 'for' if value[0].isdigit() else 'with' }} {{ value|lower }} {{ name }}"
  band: with {{ name }} {{ value }}
  number: at {{ name }} {{ value }}
  long_number: with {{ name }} at {{ value }}
  "true": with {{ name if is_bare else "“" ~ name ~ "”" }}
  "false": without {{ name if is_bare else "“" ~ name ~ "”" }}
  condition: with {{ name }}
  several: >-
    {% if group %}{{ "among" if is_counted else "for" }} {{ group }} {% endif %}
    {%- if settings %}with {{ settings }}{% endif %}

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
  span: "{{ low }} to {{ high }}"
  narrow_span: "{{ limit }} at both ends"
  open_span: >-
    {% if low %}from {{ low }}, with no upper limit{% else %}up to {{ high }}, with no lower
    limit{% endif %}
  no_span: not available
  no_interval: no interval
  unknown: "{{ 'not shown' if min_cell else 'not estimable' }}"

# Lists of words, by which a level without a label gets its phrase.
word:
  "true": yes y true t 1 present
  "false": no n false f 0 absent
  # Columns whose 0 and 1 are two kinds, and not no and yes.
  kinds: sex gender group arm class type status race outcome result
  # A name that starts with one of these is quoted after "with".
  verbs: over under smokes drinks works lives is was has had does did uses used owns ever currently
  # Things that people did, and things that they were.
  done: >-
    died survived churned defaulted switched voted volunteered relapsed recovered responded renewed
    failed passed purchased clicked converted returned graduated attended subscribed improved donated
  states: >-
    released admitted accepted rejected cured arrested approved denied hired promoted searched infected
    readmitted married divorced employed unemployed insured exposed treated vaccinated injured killed
    pregnant diabetic obese anaemic ill sick late retired disabled depressed
  nouns: death arrest relapse churn default diabetes disease cancer fraud stroke asthma attrition recovery
  endings: tion sion ment ance ence ity ism osis itis ure ness ship ival emia
  persons: smoker drinker member citizen veteran immigrant student homeowner subscriber parent graduate
  # Units that lose their last letter after 1.
  units: years months weeks days hours minutes seconds points metres meters miles pounds dollars euros visits
  counted: nodes children visits calls orders purchases rooms employees cigarettes convictions
  # Numbers that speak for themselves.
  measured: age year dose
  # Variables whose levels are places.
  places: country region city state county town district province borough
  # Levels against which a treatment is told.
  controls: control controls placebo sham usual standard untreated none obs observation baseline
  # Levels that go before their variable's name, as in "low income".
  adjectives: >-
    low lower lowest medium middle mid moderate average high higher highest small large big short
    long light heavy mild severe good fair poor bad excellent normal abnormal other unknown positive
    negative first second third primary secondary university
  # An outcome that starts with one of these takes its column's name.
  degrees: very somewhat strongly fairly quite slightly within over under about less more
  # Levels that say nothing without their variable's name.
  vague: >-
    none some all any both off never always often sometimes rarely missing less more
    very somewhat strongly fairly quite slightly within over under about agree disagree
    not same new old current former past
