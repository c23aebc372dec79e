"""Whether one odds ratio suits every cut of an ordinal response, and the model to use if not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from logitreport.core.basis import Basis, orthonormal
from logitreport.core.blocks import Block
from logitreport.core.distributions import Fixed, f_tail, hotelling_tail, pooled_wald
from logitreport.core.families import Cumulative, SeparateCuts, chances
from logitreport.core.firth import Firth
from logitreport.core.fit import FAILURES, Fit, NotConverged, Separated
from logitreport.core.inverse import invert
from logitreport.core.layout import Layout
from logitreport.core.variance import Estimated, ModelBased, one_step
from logitreport.estimators.estimates import Estimates, Outcomes
from logitreport.estimators.model import JointTest, Model
from logitreport.estimators.pooled import pool, pooled_estimates
from logitreport.estimators.refits import estimates_of, head_start, side_model
from logitreport.estimators.rows import Rows
from logitreport.estimators.score_test import wider_scorer
from logitreport.sums.passes import Passes, total_of

LEVEL = 0.05
_MOST_COEFFICIENTS = 1_000
_MOST_CROSSED = 0.02  # of the individuals

Untested = Literal["two-levels", "no-common-slopes", "too-large", "too-few-clusters"]


@dataclass(frozen=True)
class Parallelism:
    test: Literal["brant", "score"]
    overall: JointTest
    variables: dict[str, JointTest]
    cuts: Estimates | None  # from one binary fit at each cut, if all are finite

    @property
    def fails(self) -> bool:
        return self.overall.p_value < LEVEL


class _Slopes(NamedTuple):
    """A slope at each cut: from Brant's binary fits, or one step from the common slopes."""

    basis: Basis
    found: Estimated
    cuts: Estimates | None
    is_brant: bool


def _score_covariance(
    cuts: SeparateCuts, layout: Layout, theta: np.ndarray, uncross: bool, block: Block
) -> np.ndarray:
    covariances = cuts.score_covariances(layout.log_odds(block.x, theta, block.offset), uncross)
    return layout.information(block.x, covariances, block.weight)


def _fit_each_cut(main: Fit, family: Cumulative, basis: Basis) -> Passes[Fit]:
    """Brant (1990)."""
    cuts, start = SeparateCuts(family), main.theta[main.likelihood.layout.slots].ravel()
    fit = yield from main.problem.beside(cuts, basis).maximum_likelihood(start)
    if not isinstance(main.variance, ModelBased):
        return (yield from fit.with_errors(main.variance))
    for uncross in (False, True):
        meat = yield partial(_score_covariance, cuts, fit.likelihood.layout, fit.theta, uncross)
        with suppress(np.linalg.LinAlgError):
            invert(meat)  # Brant's own formula is no covariance where the fits cross too much
            return replace(fit, covariance=fit.covariance @ meat @ fit.covariance)
    raise NotConverged


def _step_to_each_cut(model: Model, layout: Layout) -> Passes[Estimated]:
    if fit := model.row_fit:
        scorer = wider_scorer(Firth(fit.likelihood).expected, fit.theta, layout)
        return (yield from one_step(scorer, fit.variance))
    assert model.widened is not None
    score, information = model.widened(layout, None)
    bread = invert(information)[0]
    return Estimated(bread @ score, bread, Fixed())


def _slopes(model: Model) -> Passes[_Slopes | Untested]:
    family, layout, row_fit = model.estimates.family, model.basis.working, model.row_fit
    assert isinstance(family, Cumulative)
    if layout.equations < 2 or not layout.shared:
        return "two-levels" if layout.equations < 2 else "no-common-slopes"
    basis = model.basis.reshaped(layout.equations)
    if basis.working.size > _MOST_COEFFICIENTS:
        return "too-large"
    cuts = None
    with suppress(*FAILURES):
        if row_fit:
            fit = yield from _fit_each_cut(row_fit, family, basis)
            cuts = yield from estimates_of(model.sample, model.estimates.outcomes, fit)
            cuts = replace(cuts, lone_groups=model.estimates.lone_groups)
    # Under unequal weights, Wald's test rejects a true model far too often.
    if cuts and not model.sample.plan.spec.sampling_weights:
        return _Slopes(basis, Estimated(fit.theta, fit.covariance, fit.freedom), cuts, True)
    try:
        step = yield from _step_to_each_cut(model, basis.working)
    except np.linalg.LinAlgError:
        return "too-large"
    return _Slopes(basis, step, cuts, False)


def _are_equal(copies: Sequence[_Slopes], slots: np.ndarray, of_theta: np.ndarray) -> JointTest:
    """That each column of `slots` has one value in all its rows, by the first copy's theta."""
    first, *others = copies
    apart = of_theta[slots[1:]] - of_theta[slots[0]]
    apart = orthonormal(apart.reshape(-1, len(first.found.theta)))
    rows = [apart, *(apart @ first.basis.to_theta @ one.basis.to_coefficients for one in others)]
    statistic, copies_df = pooled_wald(
        [own @ one.found.theta for own, one in zip(rows, copies, strict=True)],
        [own @ one.found.covariance @ own.T for own, one in zip(rows, copies, strict=True)],
    )
    size, df = len(apart), first.found.freedom.of(apart[None])[0]
    if not size < df:
        return JointTest(statistic, size, np.nan)
    # The score statistic's own scores are in its variance, which already holds it down.
    p_value = hotelling_tail(statistic, size, df if first.is_brant else np.inf)
    return JointTest(statistic, size, max(p_value, f_tail(statistic, size, copies_df)))


def _test(model: Model) -> Parallelism | Untested:
    copies = []
    for copy in model.copies or [model]:
        if isinstance(found := copy.rows.run(_slopes(copy)), str):
            return found
        copies.append(found)
    own, basis = model.basis, copies[0].basis
    shared = basis.working.slots[:, own.working.own :]
    overall = _are_equal(copies, shared, np.eye(basis.working.size))
    if np.isnan(overall.p_value):
        return "too-few-clusters"
    variables = {}
    for name, predictor in model.sample.predictors.items():
        columns = [c for c in predictor.design_columns(model.sample.encoder) if c >= own.design.own]
        if columns and not own.lost_columns[columns].any():
            slots = basis.design.slots[:, columns]
            variables[name] = _are_equal(copies, slots, basis.to_coefficients)
    cuts, by_cut = None, [one.cuts for one in copies if one.cuts]
    if len(by_cut) == len(copies):
        cuts = pooled_estimates(by_cut, model.sample.n) if model.copies else by_cut[0]
    return Parallelism("brant" if copies[0].is_brant else "score", overall, variables, cuts)


def _nominal(model: Model) -> Passes[Model | None]:
    (_, levels, target, _), row_fit = model.estimates.outcomes, model.row_fit
    assert row_fit is not None
    outcomes = Outcomes("nominal", levels, target, levels[-1 if target == levels[0] else 0])
    problem = row_fit.problem.beside(outcomes.likelihood, model.basis.reshaped(len(levels) - 1))
    with suppress(*FAILURES):
        start = yield from head_start(model.sample, problem, model.distinct_rows)
        try:
            fit = yield from problem.maximum_likelihood(start)
        except Separated:
            fit = yield from problem.firth(problem.null)
        return (yield from side_model(model, outcomes, fit))
    return None


def below_zero(estimates: Estimates, rows: Rows) -> float:
    """The individuals to whom crossed cuts give a chance below 0."""
    means = estimates.family.means(estimates.log_odds(rows.design, rows.offset))
    return float(rows.count @ (chances(estimates.family, means) < -1e-12).any(axis=0))


def _free_slopes(model: Model) -> Passes[Model | None]:
    """The ordinal model with a slope at each cut."""
    found = model.at_each_cut() if model.at_each_cut else None
    if model.row_fit:
        basis = model.basis.reshaped(model.estimates.layout.equations)
        problem = model.row_fit.problem.beside(model.estimates.family, basis)
        with suppress(*FAILURES):
            fit = yield from problem.maximum_likelihood(problem.null)
            found = yield from side_model(model, model.estimates.outcomes, fit)
    if found is None:
        return None
    crossed = yield from total_of(partial(below_zero, found.estimates.for_sums()))
    return found if crossed <= _MOST_CROSSED * model.sample.n else None


def chance_model(model: Model) -> tuple[Model, Parallelism | Untested | None]:
    """The model that gives every chance, and for an ordinal response the test that chose it."""
    if model.estimates.outcomes.family != "ordinal":
        return model, None
    found = _test(model)
    if isinstance(found, str) or not found.fails:
        return model, found
    # An offset or a random intercept shifts the whole scale, which a nominal model cannot do.
    is_shifted = bool(model.sample.encoder.offsets or model.estimates.intercept)
    refit = _free_slopes if is_shifted else _nominal
    each = [copy.rows.run(refit(copy)) for copy in model.copies or [model]]
    fitted = list(filter(None, each))
    if len(fitted) < len(each):
        return model, found
    freer = pool(model.sample, fitted) if model.copies else fitted[0]
    return (replace(freer, intervals="wald") if freer.row_fit else freer), found
