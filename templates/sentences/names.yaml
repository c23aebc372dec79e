# The phrases that fill the slots of other sentences. A name is never inflected.
name:
  subject: observations
  outcome: the outcome
  or: or
  more: "{{ count }} others"
  other_variables: the {{ count }} other variables in the model
  definite: "{{ '' if name.split()[0] in ('the', 'a', 'an') else 'the ' }}{{ name }}"
  quoted: “{{ name }}”
  run: "{{ first }} through {{ last }}"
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

setting:
  level: "{{ name }} = {{ value }}"
  band: "{{ name }} {{ value }}"
  "true": "{{ name }}"
  "false": not ({{ name }})

place:
  group: among {{ group }}
  level: with {{ name }} = {{ value }}
  several: "{% if group %}among {{ group }} {% endif %}with {{ settings }}"
  band: with {{ name }} {{ value }}
  number: at {{ name }} = {{ value }}
  labelled_number: at {{ name }} {{ value }}
  "true": where {{ name }}
  "false": where {{ name }} does not hold

# What a row of a table or a forest plot compares.
change:
  pair: "{{ second }} against {{ first }}{% if given %}, at {{ given }}{% endif %}"
  higher: higher by {{ step }}{% if given %}, at {{ given }}{% endif %}
  later: later by {{ step }}{% if given %}, at {{ given }}{% endif %}
  doubling: each doubling{% if given %}, at {{ given }}{% endif %}
  multiple: multiplied by {{ step }}{% if given %}, at {{ given }}{% endif %}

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
  unknown: not estimable

word:
  codes: yes no true false off none other
