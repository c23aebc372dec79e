heading.doses: Each group at each {{ name }}

doses:
  lead:
    pair: It takes a lower {{ name }} {{ less }} than {{ more }} to reach the same chance of {{ event }}.
    several: >-
      The {{ name }} that it takes to reach the same chance of {{ event }} differs by {{ by }}. The estimate is lowest {{ less }}
      and highest {{ more }}.
    open: The data show no clear difference by {{ by }} in the {{ name }} that it takes to reach the same chance of {{ event }}.
    unparallel: >-
      How steeply the chance of {{ event }} changes with {{ name }} differs by {{ by }}, so no one ratio of potency compares the groups.
  slopes:
    alike: The groups’ curves are taken to be parallel, and a test finds no clear departure from that{% if p %} ({{ p }}){% endif %}.
    differ: >-
      The groups’ curves are not parallel{% if p %} ({{ p }}){% endif %}, so the values for each chance, and the curves by group, come from a model
      that gives each group its own slope.
    untested: The groups’ curves are taken to be parallel, which could not be tested.
  sure: The difference in steepness is unlikely to be luck.
  unknown: the data cannot tell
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
    caption: "Relative potency: the ratio of the two groups’ {{ name }} for the same chance{% if is_rejected %}, if the curves were parallel{% endif %}"
    groups: Groups
    ratio: Ratio ({{ level }} interval)
    row: "{{ first }} over {{ second }}{% if outcome %}, for {{ outcome }}{% endif %}"
  methods: >-
    Relative potency is the ratio of equally effective doses, with Fieller intervals. It assumes that the groups’ lines are
    parallel on the logarithm of the dose.
  tested: >-
    Parallelism was tested by adding the interaction of the dose and the group{% if is_rejected %}. It was rejected, so the
    inverse predictions come from that model{% endif %}.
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
    slopes.alike: There was no clear departure from parallelism ({{ p }}).
    slopes.differ: Parallelism was rejected ({{ p }}), so these values come from a model with a slope for each group.
    ratios.ratio: Ratio ({{ level }} CI)
