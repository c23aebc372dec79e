# Under `min_cell`, whose value is the slot of that name.
hidden:
  levels: "{{ name }}{% if levels %} ({{ levels }}){% endif %}"
  brief: >-
    To protect groups of fewer than {{ min_cell }}, some figures are hidden{% if estimates %}, among them
    the estimates for {{ estimates }}{% endif %}.
  answer: The figures for {{ name }} are hidden, since they would reveal a group of fewer than {{ min_cell }}.
  used: >-
    The analysis uses {{ n }} {{ subject }}{% if limits %} with {{ limits }}{% endif %}.
    {% if dropped is none %}A few more were left out for missing values.
    {%- elif dropped %}Another {{ dropped|whole }} were left out for missing values.{% endif %}
  rule: >-
    So that nobody can be picked out, this report gives no count from 1 to {{ min_cell - 1 }}, no
    smallest or largest value, and no detail of single rows. A hidden count is shown as a dash. It need
    not be small: larger ones are hidden too, where they would give a small one away by subtraction.
  outcomes: The totals for {{ outcomes }} are hidden, and with them most chances.
  counts: The counts are hidden for {{ levels }}.
  estimates: >-
    An estimate can be turned back into counts, so there is none for {{ levels }}, and no comparison
    with those levels.
  interactions: The figures for each combination of {{ names }} are hidden.
  changes: The earlier run’s counts are hidden, since one of them differs from this run’s by only a few.
  count: a hidden number
  no_equation: The coefficients are hidden, since the hidden counts could be worked out from them.
  no_calculator: >-
    This report has no calculator, because the model behind it would reveal figures that are hidden.
  check:
    caution: A check found {{ flag }}. Its details are hidden, to protect small groups.
    problem: The check found {{ flag }}. Its details are hidden, since they could reveal small groups.
    next: The analyst can see them in a report that is built without “min_cell”.
    refit: With that put right
    none: "These were looked for, and no problem was found: {{ flag }}."
