"""The keys of the results that may keep their values under `min_cell`.

The rest are emptied, so a new key gives nothing away until someone has weighed it and listed it.
"""

from collections.abc import Mapping

# For each key of a record, the keys within it; None keeps the value whole.
Keys = Mapping[str, "Keys | None"]


def _keys(whole: str, **within: Keys) -> Keys:
    return dict.fromkeys(whole.split()) | within


_INTERVAL = "estimate ci_low ci_high"
_RATIO = f"{_INTERVAL} p_value"
_PAIR = "variable from to given outcome"
_CHANCE = f"{_INTERVAL} outcome std_error"
_TEST = "statistic df p_value"
_END = "value chance observed"
_GROUPS = "group label same_within"
_DIFFERENCE = _keys(f"{_PAIR} {_CHANCE} chance_from chance_to")
_PROFILE = _keys(
    "name values is_intercept outside", chances=_keys(_CHANCE), odds=_keys("outcome log_odds odds")
)

CLEARED = _keys(
    """format_version family method intervals errors chances_from confidence bias_reduced n
    individuals_dropped rows_dropped log_likelihood hidden""",
    about=_keys(
        """spec_text formula title notes style recommendation sections subject event labels study
        focus filter frequency sampling_weights cluster nesting nonparallel offsets params group
        author date logo word_template accent paper templates software"""
    ),
    response=_keys(
        "name label levels labels counts shares target reference",
        share_intervals=_keys(_INTERVAL),
        cuts=_keys("name toward away"),
    ),
    variables=_keys(
        """name kind label unit labels groups expression is_date step values typical
        interacts_with focus p_value unused_levels""",
        counts=_keys("value counts shares"),
        summary=_keys("quartiles mean sd means sds"),
    ),
    trends=_keys(f"{_RATIO} variable outcome levels unfitted"),
    potency=_keys(f"{_INTERVAL} variable from to outcome"),
    cells=_keys("values counts shares"),
    impossible=_keys("variable given lacking ends"),
    findings=_keys(
        """variable rank p_value adjusted_p_value verdict varies varies_p_value outcome among
        tested_with explained_by""",
        low=_keys(_END),
        high=_keys(_END),
        points=_keys(f"{_END} ci_low ci_high events total"),
        difference=_keys(_INTERVAL),
        risk_ratio=_keys(_INTERVAL),
        odds_ratio=_keys(f"{_RATIO} outcome against"),
    ),
    coefficients=_keys(f"{_RATIO} term outcome std_error", parts=_keys("factor level basis")),
    odds_ratios=_keys(f"{_PAIR} {_RATIO}", unadjusted=_keys(_RATIO)),
    ratios_of_ratios=_keys(f"{_PAIR} {_RATIO} against"),
    probabilities=_keys(f"{_CHANCE} variable value"),
    differences=_DIFFERENCE,
    risk_ratios=_DIFFERENCE,
    baseline=_PROFILE,
    profiles=_PROFILE,
    term_tests=_keys(f"{_TEST} term"),
    fit=_keys("lr_statistic lr_df lr_p_value aic bic mcfadden_r2 nagelkerke_r2 auc brier"),
    inverse_predictions=_keys(f"{_INTERVAL} probability variable outcome given outside_data"),
    curves=_keys("variable scale log_axis", lines=_keys(f"{_INTERVAL} given outcome x")),
    checks=_keys("code status reason", facts={}, bearing=_keys("verdict variables overturned")),
    warnings=_keys("code"),
    data=_keys("source rows_used unused_outcomes clusters approximations", missing={}),
    imputation=_keys("times column using", filled={}),
    survey=_keys("strata units df design_units lone_strata strata_column population_column"),
    matching=_keys(f"{_GROUPS} sets one_sided_sets informative_sets cases controls"),
    random_effects=_keys(
        f"""{_GROUPS} groups df varying sd sd_ci_low sd_ci_high p_value icc median_odds_ratio
        median_odds_ratio_ci_low median_odds_ratio_ci_high"""
    ),
    model=_keys(
        """encoder family reference has_chances slots estimates covariance_root undetermined
        critical_value freedom lone_groups""",
        empty_groups=_keys("values outcomes n"),
    ),
    calculator=_keys("inputs terms typed critical_values"),
)


def only(value: object, keys: Keys | None) -> object:
    if keys is None or value is None:
        return value
    if isinstance(value, list):
        return [only(entry, keys) for entry in value]
    assert isinstance(value, dict)
    return {
        key: only(own, keys[key]) if key in keys else [] if isinstance(own, list) else None
        for key, own in value.items()
    }
