"""The coefficients, type II tests of the terms, and the fit beside a model with no predictors."""

from typing import Any

import numpy as np

from logitreport.core.basis import complement
from logitreport.core.distributions import chi_square_tail, wald
from logitreport.estimators.likelihood import Model
from logitreport.sums.passes import Passes, together

# Each refit holds a matrix as large as the covariance.
_REFIT_CELLS = 2**24


def coefficients(model: Model) -> tuple[list[Any], list[int]]:
    """The entries, and the place of each among the model's estimates."""
    layout, terms = model.fit.basis.design, model.sample.encoder.terms
    found = model.fit.wald(np.eye(layout.size), 0.0, model.reference)
    names = [name for term in terms for name in term.names]
    places = [
        (column, equation)
        for column in range(len(names))
        for equation in (range(layout.equations) if column < layout.own else [0])
    ]
    keys = ("estimate", "std_error", "ci_low", "ci_high", "p_value")
    entries = [
        {"term": names[column], "outcome": model.equation_names[j] if column < layout.own else None}
        | dict(zip(keys, found[layout.slots[j, column]], strict=True))
        for column, j in places
    ]
    return entries, [layout.slots[j, column] for column, j in places]


def _loss(model: Model, terms: tuple[int, ...]) -> Passes[tuple[float, int]]:
    """The test statistic, and its degrees of freedom, for leaving out these terms."""
    fit, all_terms = model.fit, model.sample.encoder.terms
    columns = [column for place in terms for column in all_terms[place].columns]
    held = fit.basis.dropping(columns) if columns else np.zeros((0, 0))
    if columns and all_terms[0].factors and len(fit.basis.intercepts):
        # In `y ~ 0 + g` the question is still whether the levels differ, not whether all are 0.
        overlap = fit.basis.intercepts @ held.T
        overlap[np.abs(overlap) < 1e-9 * np.abs(fit.basis.intercepts).max()] = 0
        held = complement(overlap) @ held
    if not len(held):
        return 0.0, 0
    if len(held) > (model.reference.df or np.inf):
        return np.nan, len(held)  # more constraints than the clusters can test
    if model.sandwich:
        return wald(held @ fit.theta, held @ fit.covariance @ held.T), len(held)
    smaller = yield from fit.summit.without(held)
    return 2 * (fit.summit.value - smaller.value) if smaller.converged else np.nan, len(held)


def term_tests(model: Model) -> Passes[tuple[list[Any], dict[str, Any]]]:
    """Each term after all but those that contain it; and the p-value of each whole predictor."""
    terms = model.sample.encoder.terms
    sets = [set(term.factors) for term in terms]
    crossed = [place for place, factors in enumerate(sets) if len(factors) > 1]
    containing = {
        place: tuple(other for other in crossed if factors < sets[other])
        for place, factors in enumerate(sets)
        if factors
    }
    with_term = {place: tuple(sorted([place, *others])) for place, others in containing.items()}
    wholes = {name: predictor.terms for name, predictor in model.predictors.items()}
    needed = list(dict.fromkeys([*containing.values(), *with_term.values(), *wholes.values()]))
    at_once = int(np.clip(_REFIT_CELLS // len(model.fit.theta) ** 2, 1, 64))
    found = yield from together((_loss(model, one) for one in needed), at_once)
    losses = dict(zip(needed, found, strict=True))

    def test(larger: tuple[int, ...], smaller: tuple[int, ...]) -> dict[str, Any]:
        statistic, df = np.subtract(losses[larger], losses.get(smaller, (0, 0)))
        statistic = max(statistic, 0.0) if df and not np.isnan(statistic) else np.nan
        p_value = model.reference.tail(statistic, df) if df else None
        return {"df": int(df), "statistic": statistic, "p_value": p_value}

    tests = [{"term": terms[t].text} | test(with_term[t], containing[t]) for t in containing]
    return tests, {name: test(own, ())["p_value"] for name, own in wholes.items()}


def fit_statistics(model: Model) -> Passes[dict[str, Any]]:
    keys = ("lr_statistic", "lr_df", "lr_p_value", "aic", "bic", "mcfadden_r2", "nagelkerke_r2")
    if model.spec.sampling_weights:
        return dict.fromkeys(keys)
    fit, n, shares = model.fit, model.n, model.problem.shares
    size, own = len(fit.theta), fit.log_likelihood
    null = n * shares @ np.log(shares)
    if model.sample.encoder.offsets or fit.basis.constant is None:
        found = yield from fit.summit.without(complement(fit.basis.intercepts), fit.likelihood)
        null = found.value if found.converged else np.nan
    df = size - len(fit.basis.intercepts)
    # Firth's estimate is not the maximum, so it can fall short of the model with no predictors.
    gain = max(2 * (own - null), 0.0) if df else 0.0
    has_test = df and not (model.sandwich or fit.is_firth)
    values = (
        gain,
        df,
        chi_square_tail(gain, df) if has_test else None,
        2 * size - 2 * own,
        size * np.log(n) - 2 * own,
        gain / (-2 * null),
        np.expm1(-gain / n) / np.expm1(2 * null / n),
    )
    return dict(zip(keys, values, strict=True))
