# The calculator's messages.
calculator:
  blank: Type a value for {{ name }}, from {{ low }} to {{ high }}.
  outside: >-
    That value of {{ name }} is outside the range {{ "that this report shows" if min_cell|default(none) else "of the data" }},
    {{ low }} to {{ high }}, so there is no
    estimate for it.
  counted: >-
    Chance of {{ outcome }}: not estimated, since {{ "none" if is_none else "all" }} of the {{ count }}
    {{ subject }} with {{ settings }} had that outcome.
  nobody: >-
    Among the {{ subject }} with {{ settings }},
    {% if not ends %}there are none with {{ lacking }}
    {%- elif ends|length == 1 %}{{ name }} is always {{ ends[0] }}
    {%- else %}{{ name }} runs only from {{ ends[0] }} to {{ ends[1] }}{% endif %}. So there is no estimate
    for that combination.
  note: >-
    {% if is_averaged %}Each chance is an average over the groups in the data, and is not that of any
    one group. {% endif %}
    {%- if are_several %}The chances are rounded so that they add up to {{ out_of }}.{% endif %}
  none: >-
    This report has no calculator, because
    {% if is_large %}the model has too many terms to fit in a page
    {%- else %}a page cannot work out every term of the formula{% endif %}.
    The command “logitreport predict” gives the chance for any values.
