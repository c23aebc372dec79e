# The technical appendix.
appendix:
  equation: log odds({{ odds_of }}) = {{ terms }}
  sum: >-
    {% for term in terms[:most] %}
    {%- if loop.first %}{{ "−" if term.estimate < 0 }}{% else %} {{ "−" if term.estimate < 0 else "+" }} {% endif %}
    {{- term.size }}{% for part in term.parts %} ×
    {% if part.level is none %}{{ part.factor }}{% else %}[{{ part.factor }} = {{ part.level }}]{% endif %}
    {%- if part.basis %} [{{ part.basis }}]{% endif %}{% endfor %}{% else %}0{% endfor %}
    {%- if terms[most:] %} + …{% endif %}{% for offset in offsets %} + {{ offset }}{% endfor %}
  pair: "{{ one }}/{{ base }}"
  for_log_odds: for log odds of {{ pairs }}
  for_each_outcome: for log odds of each outcome against {{ base }}
  for_cuts: for log odds of {{ "at least" if is_upward else "at most" }} each level, toward {{ target }}
  brackets: A condition in square brackets counts 1 if it holds and 0 if not.
  dates: A date counts in days since 1970-01-01.
  other_cuts: The other cuts differ only in their intercepts.
  cut_short: The table of coefficients has the rest.
  every_cut: Common to every cut
  coefficients:
    caption: Coefficients, {{ log_odds }}
    term: Term
    estimate: Estimate
    error: Standard error
    limits: "{{ level }} interval"
    note: >-
      Wald intervals and p-values.{% if is_profile %} Those of the odds ratios come from the profile
      likelihood, and so can differ from these.{% endif %}
  terms:
    caption: >-
      {% if is_pooled %}Pooled Wald{% elif errors != "model" %}Wald{% elif is_firth %}Penalised likelihood-ratio{% else
      %}Likelihood-ratio{% endif %} tests of the terms with several coefficients
    note: >-
      Type II: each term is tested after all the others that do not contain it.
      {%- if errors not in ("model", "robust") %} The p-values use the F distribution, to allow for
      the number of {{ {"survey": "sampling units", "batches": "rows", "groups": "groups"}.get(errors, "clusters") }}.{% endif %}
  brant:
    caption: "{{ 'Brant’s test' if test == 'brant' else 'Score test' }} of proportional odds"
    note: A small p-value suggests that the odds ratio differs between the cuts.
  fit:
    caption: Overall fit
    log_likelihood: Log-likelihood
    lr: Likelihood ratio against no predictors
    lr_value: "{{ statistic }} on {{ df }} df, {{ p }}"
    aic: AIC
    bic: BIC
    mcfadden: McFadden’s R²
    nagelkerke: Nagelkerke’s R²
    note: "{% if is_firth %}All are unpenalised, at Firth’s estimates.{% endif %}"
