"""Whether one odds ratio suits every cut of an ordinal response, and the model to use if not."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from logitreport.core.basis import orthonormal
from logitreport.core.blocks import Block
from logitreport.core.distributions import hotelling_tail, wald
from logitreport.core.families import Cumulative, SeparateCuts, chances
from logitreport.core.fit import Fit, NotConverged, Separated
from logitreport.core.inverse import invert
from logitreport.core.layout import Layout
from logitreport.core.objectives import LogLikelihood
from logitreport.core.profile import Summit
from logitreport.core.variance import ModelBased, Scores
from logitreport.estimators.estimates import Estimates, Outcomes
from logitreport.estimators.model import JointTest, Model, RowFit, Widen
from logitreport.estimators.pooled import pool, pooled_estimates
from logitreport.estimators.refits import estimates_of, head_start, side_model, side_problem
from logitreport.estimators.rows import Rows
from logitreport.sums.passes import Passes, total_of

LEVEL = 0.05
_MOST_COEFFICIENTS = 1_000
_MOST_CROSSED = 0.02  # of the individuals

Untested = Literal["two-levels", "no-common-slopes", "too-large", "too-few-clusters", "not-offered"]


@dataclass(frozen=True)
class Parallelism:
    test: Literal["brant", "score"]
    overall: JointTest
    variables: dict[str, JointTest]
    cuts: Estimates | None  # from one binary fit at each cut, if all are finite
    nominal: Model | None  # if the test fails: it gives every chance

    @property
    def fails(self) -> bool:
        return self.overall.p_value < LEVEL


def _score_covariance(cuts: SeparateCuts, fit: Fit, uncross: bool, block: Block) -> np.ndarray:
    covariances = cuts.score_covariances(fit.likelihood.log_odds(fit.theta, block), uncross)
    return fit.likelihood.layout.information(block.x, covariances, block.weight)


def _fit_each_cut(row_fit: RowFit, family: Cumulative) -> Passes[Fit]:
    """Brant (1990)."""
    main = row_fit.fit
    cuts, basis = SeparateCuts(family), main.basis.reshaped(family.levels - 1)
    start = main.theta[main.basis.working.slots].ravel()
    fit = yield from side_problem(row_fit, cuts, basis).maximum_likelihood(start)
    if not isinstance(row_fit.variance, ModelBased):
        return (yield from fit.with_errors(row_fit.variance))
    for uncross in (False, True):
        meat = yield from total_of(partial(_score_covariance, cuts, fit, uncross))
        with suppress(np.linalg.LinAlgError):
            invert(meat)  # Brant's own formula is no covariance where the fits cross too much
            return replace(fit, covariance=fit.covariance @ meat @ fit.covariance)
    raise NotConverged


def _scores_by_cut(
    family: Cumulative, main: Fit, layout: Layout, second: bool, block: Block
) -> Scores:
    eta = main.likelihood.log_odds(main.theta, block)
    information = family.expected_information(eta) if second else {}
    derivatives = family.derivatives(eta, block.y, False)._replace(information=information)
    return Scores(layout, block.x, derivatives)


def _one_step(row_fit: RowFit, family: Cumulative) -> Passes[Fit]:
    """Toward a slope at each cut. Wald's test of this step is the score test."""
    main = row_fit.fit
    basis = main.basis.reshaped(family.levels - 1)
    scorer = partial(_scores_by_cut, family, main, basis.working)

    def sums(block: Block) -> tuple[np.ndarray, np.ndarray]:
        layout, x, found = scorer(True, block)
        score = layout.score(x, found.score, block.weight)
        return score, layout.information(x, found.information, block.weight)

    score, information = yield from total_of(sums)
    bread = invert(information)[0]
    covariance, freedom = yield from row_fit.variance.uncertainty(scorer, bread)
    summit = replace(main.summit, theta=bread @ score)
    return replace(main, basis=basis, summit=summit, covariance=covariance, freedom=freedom)


def _one_step_in_groups(model: Model, widened: Widen) -> Fit:
    """The same, where the likelihood is no sum over rows."""
    basis = model.basis.reshaped(model.estimates.layout.equations)
    score, information = widened(basis.working, None)
    likelihood, bread = LogLikelihood(model.estimates.family, basis.working), invert(information)[0]
    return Fit(
        likelihood, basis, Summit(likelihood, bread @ score, np.nan, bread, score), np.nan, bread
    )


def _equal_slopes(cuts: Fit, slots: np.ndarray, of_theta: np.ndarray, is_wald: bool) -> JointTest:
    """That each column of `slots` has one value in all its rows."""
    apart = orthonormal((of_theta[slots[1:]] - of_theta[slots[0]]).reshape(-1, len(cuts.theta)))
    statistic, size = wald(apart @ cuts.theta, apart @ cuts.covariance @ apart.T), len(apart)
    df = cuts.freedom.of(apart[None])[0]
    # The score statistic's own scores are in its variance, which already holds it down.
    p_value = hotelling_tail(statistic, size, df if is_wald else np.inf) if size < df else np.nan
    return JointTest(statistic, size, p_value)


def _nominal(model: Model) -> Passes[Model | None]:
    (_, levels, target, _), row_fit = model.estimates.outcomes, model.row_fit
    assert row_fit is not None
    outcomes = Outcomes("nominal", levels, target, levels[-1 if target == levels[0] else 0])
    problem = side_problem(row_fit, outcomes.likelihood, model.basis.reshaped(len(levels) - 1))
    with suppress(NotConverged, np.linalg.LinAlgError):
        start = yield from head_start(model.sample, problem, model.distinct_rows)
        try:
            fit = yield from problem.maximum_likelihood(start)
        except Separated:
            fit = yield from problem.firth(problem.null)
        return replace((yield from side_model(model, outcomes, problem, fit)), intervals="wald")
    return None


def below_zero(estimates: Estimates, rows: Rows) -> float:
    """The individuals to whom crossed cuts give a chance below 0."""
    means = estimates.family.means(estimates.log_odds(rows.design, rows.offset))
    return float(rows.count @ (chances(estimates.family, means) < -1e-12).any(axis=0))


def _fit_free_slopes(model: Model) -> Passes[Model | None]:
    if model.row_fit is None:
        return model.at_each_cut() if model.at_each_cut else None
    basis = model.basis.reshaped(model.estimates.layout.equations)
    problem = side_problem(model.row_fit, model.estimates.family, basis)
    with suppress(Separated, NotConverged, np.linalg.LinAlgError):
        fit = yield from problem.maximum_likelihood(problem.null)
        side = yield from side_model(model, model.estimates.outcomes, problem, fit)
        return replace(side, intervals="wald")
    return None


def _free_slopes(model: Model) -> Passes[Model | None]:
    """The ordinal model with a slope at each cut."""
    if (found := (yield from _fit_free_slopes(model))) is None:
        return None
    crossed = yield from total_of(partial(below_zero, found.estimates.for_sums()))
    return found if crossed <= _MOST_CROSSED * model.sample.n else None


def _test(model: Model) -> Passes[Parallelism | Untested]:
    family, basis, row_fit = model.estimates.family, model.basis, model.row_fit
    assert isinstance(family, Cumulative)
    equations, layout = family.levels - 1, basis.working
    if equations < 2 or not layout.shared:
        return "two-levels" if equations < 2 else "no-common-slopes"
    if equations * len(basis.sums) > _MOST_COEFFICIENTS:
        return "too-large"
    cuts = None
    with suppress(Separated, NotConverged, np.linalg.LinAlgError):
        cuts = (yield from _fit_each_cut(row_fit, family)) if row_fit else None
    # Under unequal weights, Wald's test rejects a true model far too often.
    is_brant = cuts is not None and not model.sample.plan.spec.sampling_weights
    try:
        if row_fit:
            tested = cuts if cuts and is_brant else (yield from _one_step(row_fit, family))
        elif model.widened:
            tested = _one_step_in_groups(model, model.widened)
        else:
            return "not-offered"
    except np.linalg.LinAlgError:
        return "too-large"
    shared = tested.basis.working.slots[:, layout.own :]
    overall = _equal_slopes(tested, shared, np.eye(len(tested.theta)), is_brant)
    if np.isnan(overall.p_value):
        return "too-few-clusters"
    variables = {}
    for name, predictor in model.sample.predictors.items():
        columns = [
            c for c in predictor.design_columns(model.sample.encoder) if c >= basis.design.own
        ]
        if columns and not basis.lost_columns[columns].any():
            slots = tested.basis.design.slots[:, columns]
            variables[name] = _equal_slopes(tested, slots, tested.basis.to_coefficients, is_brant)
    by_cut = None
    if cuts:
        by_cut = yield from estimates_of(model.sample, model.estimates.outcomes, cuts)
        by_cut = replace(by_cut, lone_groups=model.estimates.lone_groups)
    return Parallelism("brant" if is_brant else "score", overall, variables, by_cut, None)


def _pooled_test(model: Model) -> Parallelism | Untested:
    """That of the copy with the median p-value (Eekhout and others 2017)."""
    each = [copy.rows.run(_test(copy)) for copy in model.copies]
    tests = [one for one in each if isinstance(one, Parallelism)]
    if len(tests) < len(each):
        return next(one for one in each if isinstance(one, str))
    by_cut = [one.cuts for one in tests if one.cuts]
    cuts = pooled_estimates(by_cut, model.sample.n) if len(by_cut) == len(tests) else None
    return replace(sorted(tests, key=lambda one: one.overall.p_value)[len(tests) // 2], cuts=cuts)


def chance_model(model: Model) -> tuple[Model, Parallelism | Untested | None]:
    """The model that gives every chance, and for an ordinal response the test that chose it."""
    if model.estimates.outcomes.family != "ordinal":
        return model, None
    found = _pooled_test(model) if model.copies else model.rows.run(_test(model))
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
    return freer, found if is_shifted else replace(found, nominal=freer)
