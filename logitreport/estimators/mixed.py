"""One random intercept, by maximum likelihood."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import ndtri

from logitreport.core.basis import find_basis, transformed
from logitreport.core.blocks import Block
from logitreport.core.distributions import Fixed, chi_square_tail, critical_value
from logitreport.core.fit import FAILURES, Problem, Separated
from logitreport.core.layout import Layout
from logitreport.core.mixed import grouped_block, marginal_likelihood
from logitreport.core.separation import is_separated
from logitreport.core.spread import EndlessSpread, fit_spread
from logitreport.design.encoder import CodedTerm
from logitreport.design.sample import Sample
from logitreport.errors import DataError, FitError
from logitreport.estimators.batches import Dispersion
from logitreport.estimators.estimates import outcomes_of
from logitreport.estimators.inference import interval_of, number
from logitreport.estimators.intercepts import RandomIntercept
from logitreport.estimators.mixed_errors import Climbed, MixedErrors, dispersion, errors_of
from logitreport.estimators.model import AddedColumns, Model
from logitreport.estimators.refits import estimates_at
from logitreport.estimators.refusals import (
    MERGE_OR_REMOVE,
    explaining_failure,
    no_finite_answer,
    separating_sets,
)
from logitreport.estimators.whole_groups import WholeGroups, encoded, whole_groups
from logitreport.results.grouping import GroupSpread, OwnOdds, RandomEffect
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, without_passes

_LOGISTIC_VARIANCE = np.pi**2 / 3
_MOST_GROUPS_SHOWN = 200
# A smaller group may be one person, whose name and outcomes do not belong in a report.
_FEWEST_NAMED = 10


def _pose(groups: WholeGroups, terms: list[CodedTerm]) -> tuple[Problem, Parts[Block]]:
    """The model without its groups, from which the fit starts."""
    encoder, outcomes = groups.sample.encoder, outcomes_of(groups.sample)
    columns = [column for term in terms for column in term.columns]
    own = sum(column < outcomes.layout(encoder).own for column in columns)
    blocks = groups.parts.map(partial(encoded, encoder, terms)).keep()
    basis = blocks.run(find_basis(Layout(len(outcomes.levels) - 1, own, len(columns) - own)))
    blocks = blocks.map(partial(transformed, basis.transform)).keep()
    offset = blocks.total(lambda block: 0 if block.offset is None else block.offset @ block.count)
    return Problem(outcomes.likelihood, basis, groups.shares, offset / groups.sample.n), blocks


def _climb(problem: Problem, blocks: Parts[Block]) -> Climbed:
    plain = blocks.run(problem.maximum_likelihood(problem.null))
    grouped = blocks.map(partial(grouped_block, problem.family, problem.basis.working)).keep()
    return Climbed(problem.basis, grouped, grouped.run(fit_spread(plain.summit)))


def _model(groups: WholeGroups, fitted: Climbed, errors: MixedErrors) -> Model:
    sample, (basis, blocks, found), freedom = groups.sample, fitted, errors.freedom
    theta, root = found.theta[:-1], errors.root[:-1]
    estimates = estimates_at(sample, basis, theta, root, errors.column_df, freedom)
    model = groups.model(basis, blocks, found.summit, estimates)
    # A likelihood ratio takes no account of how few the groups are.
    summit = model.summit if isinstance(freedom, Fixed) else None
    return replace(model, intervals=sample.plan.spec.intervals or "wald", summit=summit)


@without_passes
def _alone(
    groups: WholeGroups, scatter: Dispersion | None, columns: list[int], _: set[str]
) -> Model | None:
    try:
        fitted = _climb(*_pose(groups, groups.terms_with([0, *columns])))
        return _model(groups, fitted, errors_of(groups, fitted, scatter, is_whole=False))
    except FAILURES:
        return None


def _at_each_cut(groups: WholeGroups, scatter: Dispersion | None) -> Model | None:
    problem, blocks = _pose(groups, groups.sample.encoder.terms)
    basis = problem.basis.reshaped(problem.basis.working.equations)
    try:
        fitted = _climb(replace(problem, basis=basis), blocks)
        return _with_intercept(groups, fitted, errors_of(groups, fitted, scatter))
    except FAILURES:
        return None


def _null_log_likelihood(groups: WholeGroups) -> Passes[float]:
    null = yield from _alone(groups, None, [], set())
    return np.nan if null is None or null.log_likelihood is None else null.log_likelihood


def _widened(
    groups: WholeGroups, fitted: Climbed, layout: Layout, added: AddedColumns | None
) -> tuple[np.ndarray, np.ndarray]:
    own, theta = fitted.basis.working.slots, np.zeros(layout.size + 1)
    theta[layout.slots[:, : own.shape[1]]], theta[-1] = fitted.found.theta[own], fitted.found.sd
    grouped = partial(grouped_block, outcomes_of(groups.sample).likelihood, layout)
    found = groups.widened(fitted.basis, added).map(grouped).run(marginal_likelihood(theta, True))
    whole = np.asarray(found.information)
    with_sd = np.outer(whole[-1, :-1], whole[-1, :-1]) / whole[-1, -1] if fitted.found.sd else 0
    return found.score[:-1], whole[:-1, :-1] - with_sd


def _with_intercept(groups: WholeGroups, fitted: Climbed, errors: MixedErrors) -> Model:
    own, columns = fitted.own_intercepts(), groups.grouping.columns
    intercept = RandomIntercept(
        fitted.found.sd,
        errors.root[-1],
        columns,
        [groups.values(name) for name in columns],
        [groups.sample.table.columns[name].merged for name in columns],
        own.estimate,
        own.variance,
        np.column_stack([own.gradient[:, :-1] @ fitted.basis.to_theta, own.gradient[:, -1]]),
    )
    model = _model(groups, fitted, errors)
    return replace(model, estimates=replace(model.estimates, intercept=intercept))


def _own_odds(groups: WholeGroups, model: Model, z: float) -> list[OwnOdds]:
    intercept = model.estimates.intercept
    assert intercept is not None
    order = np.argsort(intercept.intercepts.round(9), kind="stable")
    ranks = np.linspace(0, len(order) - 1, min(len(order), _MOST_GROUPS_SHOWN)).round()
    shown = order[ranks.astype(int)]
    shared = (model.estimates.loadings(intercept.gradients[shown]) ** 2).sum(axis=1)
    margins = z * np.sqrt(intercept.variances[shown] + shared)
    are_named = np.median(groups.sizes) >= _FEWEST_NAMED
    return [
        {
            "name": groups.name(at) if are_named else None,
            "n": round(groups.sizes[at]),
            **interval_of(*np.exp([estimate, estimate - margin, estimate + margin])),
        }
        for at, estimate, margin in zip(shown, intercept.intercepts[shown], margins, strict=True)
    ]


def _median_odds_ratio(sd: float) -> float:
    """Larsen and others (2000)."""
    return float(np.exp(np.sqrt(2) * ndtri(0.75) * sd))


def spread_of(sd: float, low: float, high: float) -> GroupSpread:
    """All that follows from a standard deviation and its limits."""
    return {
        "sd": sd,
        "sd_ci_low": low,
        "sd_ci_high": number(high),
        "icc": sd**2 / (sd**2 + _LOGISTIC_VARIANCE),
        "median_odds_ratio": _median_odds_ratio(sd),
        "median_odds_ratio_ci_low": _median_odds_ratio(low),
        "median_odds_ratio_ci_high": number(_median_odds_ratio(high)),
    }


def _described(
    groups: WholeGroups, fitted: Climbed, errors: MixedErrors, model: Model
) -> RandomEffect:
    found, z = fitted.found, float(critical_value(model.estimates.confidence, np.inf))
    low, high = fitted.blocks.run(found.sd_limits(z, errors.sd_shortfall))
    return {
        **groups.described(),
        "groups": len(groups.runs),
        "sizes": [round(size) for size in np.quantile(groups.sizes, [0, 0.5, 1])],
        "df": number(errors.freedom.df),
        "dispersion": float(errors.scatter.dispersion) if errors.scatter else None,
        "varying": list(errors.varying),
        **spread_of(found.sd, low, high),
        "p_value": chi_square_tail(found.statistic, 1) / 2 if found.sd else 1.0,
        "own_odds": _own_odds(groups, model, z),
    }


def _require_groups(groups: WholeGroups) -> None:
    term, y = f"`{groups.grouping.text}`", groups.cases.y
    if len(groups.runs) < 2:
        raise DataError(f"All rows used are in one group of {term}. Remove that term.")
    if groups.sizes.max() < 2:
        raise DataError(
            f"No two rows share a group of {term}, so there is no telling how groups differ. "
            "Remove that term."
        )
    if np.array_equal(groups.runs.spread(y[groups.runs.starts]), y):
        raise FitError(
            f"The model has no finite answer: the outcome never varies within a group of {term}. "
            "Keep one row for each group, and remove that term."
        )


def _fit_whole(groups: WholeGroups) -> Climbed:
    sample = groups.sample
    instead = f"use `cluster: {groups.grouping.columns[-1]}` in place of `{groups.grouping.text}`"
    problem, blocks = _pose(groups, sample.encoder.terms)
    try:
        return _climb(problem, blocks)
    except EndlessSpread:
        raise FitError(
            "The model has no finite answer: with the predictors, a row's group all but settles "
            f"its outcome. To allow for the groups all the same, {instead}."
        ) from None
    except Separated:
        separate = partial(is_separated, problem.family)
        sets = blocks.run(separating_sets(separate, problem.basis, sample))
        finite = f" Or {instead}." if sample.plan.spec.family == "binary" else ""
        raise no_finite_answer(sets, MERGE_OR_REMOVE + finite) from None


@explaining_failure()
def fit(sample: Sample) -> Model:
    groups = whole_groups(sample)
    _require_groups(groups)
    fitted = _fit_whole(groups)
    scatter = dispersion(groups, fitted)
    errors = errors_of(groups, fitted, scatter)
    model = _with_intercept(groups, fitted, errors)
    has_intercept = () in sample.plan.formula.terms
    return replace(
        model,
        designs={"random_effects": [_described(groups, fitted, errors, model)]},
        dispersion=scatter,
        alone=partial(_alone, groups, scatter) if has_intercept else None,
        at_each_cut=partial(_at_each_cut, groups, scatter),
        widened=partial(_widened, groups, fitted),
        null_log_likelihood=partial(_null_log_likelihood, groups) if has_intercept else None,
    )
