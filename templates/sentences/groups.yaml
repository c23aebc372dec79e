# Matched sets and random intercepts.
heading:
  groups: How much the groups differ

name:
  group: '{{ name.removesuffix(" id").removesuffix(" ID") }}'
  plural: >-
    {{ {"person": "people", "child": "children", "family": "families", "class": "classes",
    "country": "countries", "company": "companies", "city": "cities", "county": "counties",
    "branch": "branches", "study": "studies", "woman": "women", "man": "men", "batch": "batches"}.get(noun)
    or (noun ~ "s") * (noun in ("patient", "participant", "subject", "respondent", "customer", "user",
    "student", "household", "site", "centre", "center", "clinic", "hospital", "ward", "school", "store",
    "village", "region", "team", "herd", "judge", "rater", "doctor", "surgeon", "teacher", "district",
    "state", "farm", "litter", "plot", "practice", "trial", "firm", "department", "animal", "group")) }}

# A case is one with the event, and a control is one without it.
matched:
  within: within the same matched set
  scope: >-
    The {{ subject }} form {{ sets|whole }} matched {{ "set" if sets == 1 else "sets" }}, and are compared only within a
    set.{% if informative_sets < sets %} The answer rests on the {{ informative_sets|whole }} in which there
    is something to compare.{% endif %}
  sets: >-
    The {{ subject }} used form {{ sets|whole }} matched {{ "set" if sets == 1 else "sets" }}.
    {{ "A complete set has" if one_sided_sets else "Each has" }} {{ cases }}
    with {{ event }} (the {{ "case" if cases == "1" else "cases" }}) and {{ controls }} without (the
    {{ "control" if controls == "1" else "controls" }}).
  tell: >-
    {% if one_sided_sets %}{{ one_sided_sets|whole }} {{ "set lacks" if one_sided_sets == 1 else "sets lack" }}
    a case or a control, and so {{ "tells" if one_sided_sets == 1 else "tell" }} nothing. {% endif %}
    {%- if alike %}In {{ alike|whole }} {{ "set" if alike == 1 else "sets" }} the members are alike in every
    variable of the model, so there is nothing to compare. {% endif %}
    {%- if one_sided_sets or alike %}The results rest on the other {{ informative_sets|whole }}.{% endif %}
  matched_on: >-
    All members of a set have the same {{ names }}. The matching allows for whatever they share, and so
    cannot show a link with it.
  equation: Each matched set adds a term of its own, which the method does not need to estimate.
  methods: >-
    The model was fitted by the exact conditional likelihood, within the {{ sets|whole }} matched sets
    given by “{{ group }}”, of which {{ informative_sets|whole }} were informative. It has no intercept
    {{- ", and no probabilities were estimated" if is_only_matched }}.

# `group` is one of them ("site") and `groups` several ("sites", or else "groups"); `count` is how many.
random:
  plural: groups
  within: within the same {{ group }}
  scope: >-
    They come from {{ count|whole }} {{ plural or "groups by " ~ group }}, and the analysis allows for
    that.{% if has_chances %} The figures describe {{ groups }} like these, on average.{% endif %}
  data: >-
    They come from {{ count|whole }} {{ plural or "groups by " ~ group }}{% if sizes %}, with {{ sizes }} {{ subject }}
    each{% endif %}. The model lets the odds differ from one {{ group }} to another.
  differ: >-
    The {{ plural or "groups by " ~ group }} differ among themselves. Of two picked at random, one typically has
    {{ ratio }} times the other’s odds of {{ odds_of }}{{ ", other things being equal" if is_adjusted }} ({{ level }}
    interval {{ interval }}).
  varying: >-
    The link with {{ names }} differs from one {{ group }} to another. The figures are for the average
    {{ group }}, and the intervals allow for that.
  may_differ: >-
    It is not clear that the {{ plural or "groups by " ~ group }} differ among themselves. Of two picked at random, the best
    estimate is that one typically has {{ ratio }} times the other’s odds of {{ odds_of }}
    {{- ", other things being equal" if is_adjusted }} ({{ level }} interval {{ interval }}).
  alike: >-
    The {{ plural or "groups by " ~ group }} differ among themselves no more than luck would explain. The data still leave room
    for one to have typically {% if most %}up to {{ most }}{% else %}many{% endif %} times another’s odds
    of {{ odds_of }}.
  median: >-
    This is the median odds ratio: half of all pairs of {{ groups }} differ by more, and half by less.
  technical: >-
    On the scale of log odds, their standard deviation is {{ sd }} ({{ interval }}), and the intraclass
    correlation is {{ icc }}.
  reading: >-
    The odds ratios in this report hold {{ within }}, while the chances are averages over {{ groups }}. So
    an odds ratio worked out from two of those chances would be somewhat nearer to 1.
  between: >-
    No {{ group }} has more than one value of {{ names }}. There, an odds ratio compares two {{ groups }}
    that are alike in every other way, and it rests on the number of {{ groups }} more than on the number
    of {{ subject }}.
  equation: >-
    This is for a typical {{ group }}. Each {{ group }} adds a term of its own, drawn from a normal
    distribution with mean 0 and standard deviation {{ sd }}.
  intercept: That is for a typical {{ group }}; each one has a starting point of its own.
  prediction: These figures use the variables alone, as for a {{ group }} that the model has not seen.
  figure:
    axis: Odds, against those of a typical {{ group }}
    numbers: Ratio ({{ level }} interval)
    ranks: >-
      {% if shown < count %}{{ shown|whole }} of the {{ count|whole }} {{ groups }}, at even steps{% else %}The
      {{ count|whole }} {{ groups }},{% endif %} from the lowest odds to the highest
    row: "{{ name if name[:1].isalpha() else group ~ ' ' ~ name }} (n = {{ size|whole }})"
    caption: >-
      The odds of {{ odds_of }} for each {{ group }}, against those of a typical one
      {{- ", other things being equal" if is_adjusted }}, with {{ level }} intervals. The fewer the {{ subject }}, the
      more an estimate is drawn toward 1. Where intervals overlap much, the order could be luck.
    alt: >-
      Against the odds of a typical {{ group }}, the {{ count|whole }} {{ groups }} run from {{ lowest }}
      to {{ highest }}.
  methods: >-
    The model had a normally distributed random intercept for {{ group }} ({{ count|whole }} groups), and
    was fitted by maximum likelihood with adaptive Gauss–Hermite quadrature. Odds ratios are conditional on
    that intercept{% if has_chances %}, and probabilities were averaged over its distribution{% endif %}. Its
    spread has a profile-likelihood interval. The groups’ own estimates are conditional modes, whose
    intervals include the uncertainty of the other estimates.
    {%- if df %} Intervals and tests used t and F distributions, with Satterthwaite’s degrees of freedom:
    {{ df|digits }} for a comparison between {{ groups }}. This, and the spread’s upper limit, allow for
    maximum likelihood’s low estimate of the spread.{% endif %}
    {%- if varying %} The slopes for {{ varying }} varied between {{ groups }}, so their variances are cluster-robust.{% endif %}
    {%- if dispersion %} The rows of counts varied {{ dispersion|digits }} times as much as the model allows, so
    the variances of comparisons within {{ groups }} were multiplied by that.{% endif %}
