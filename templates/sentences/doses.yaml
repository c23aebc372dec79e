heading.doses: Each group at each {{ name }}

doses:
  item: >-
    at {% if is_first %}{{ name }} {% endif %}{{ value }} {{ group }} ({% if is_first %}{{ level }} interval {% endif %}{{ interval }}
    {%- if is_outside %}, beyond the data{% endif %})
  reached: >-
    {% if given %}With {{ given }}, the{% else %}The{% endif %} chance of {{ outcome }} reaches {{ chance }} in {{ out_of }} {{ items }}.
  potency: >-
    For the same chance{% if outcome %} of {{ outcome }}{% endif %}, the {{ name }} {{ more }} is {{ ratio }} times that {{ less }}
    (the relative potency; {{ level }} interval {{ interval }}){% if not is_clear %}, so the two may be the same{% endif %}.
  untold: >-
    The data cannot tell at what {{ name }}, if any, the chance of {{ outcome }} reaches {{ chance }} in {{ out_of }}{% if given %} {{ given }}{% endif %}.
  not_parallel: The groups’ curves need not be parallel in this model, so it gives no one ratio between them.
  more: The tables under Results have the rest.
  figure: >-
    The estimated chance of {{ outcome }} against {{ name }}, by {{ by }}{% if given %}, with {{ given }}{% endif %}.
    The bands are {{ level }} intervals.{% if has_points %} The marks are the shares that were observed in each group.{% endif %}
  observed:
    caption: "What was observed at each {{ name }}: {{ event }}, out of all in the group{% if is_weighted %} (weighted shares){% endif %}"
    cell: "{{ events }} of {{ total }} ({{ share }})"
  ratios:
    caption: "Relative potency: the ratio of the two groups’ {{ name }} for the same chance"
    groups: Groups
    ratio: Ratio ({{ level }} interval)
    row: "{{ first }} over {{ second }}{% if outcome %}, for {{ outcome }}{% endif %}"
  methods: >-
    Relative potency is the ratio of equally effective doses, with Fieller intervals. It assumes that the groups’ lines are
    parallel on the logarithm of the dose.
  from_nominal: >-
    Inverse predictions also come from the nominal model. Their intervals hold the values at which a Wald test does not
    reject the given probability.

journal:
  heading.doses: Response by {{ name }}
  doses:
    item: >-
      at {% if is_first %}{{ name }} {% endif %}{{ value }} {{ group }} ({% if is_first %}{{ level }} CI {% endif %}{{ interval }}
      {%- if is_outside %}, extrapolated{% endif %})
    reached: >-
      {% if given %}With {{ given }}, the{% else %}The{% endif %} probability of {{ outcome }} reached {{ chance }} in {{ out_of }} {{ items }}.
    potency: >-
      The equally effective {{ name }} {{ more }} was {{ ratio }} times that {{ less }}
      (relative potency{% if outcome %} for {{ outcome }}{% endif %}; {{ level }} CI {{ interval }}).
    ratios.ratio: Ratio ({{ level }} CI)
