"""Other models of the same rows, by the same method and with the same kind of errors."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.core.basis import Basis, complement
from logitreport.core.families import Likelihood
from logitreport.core.fit import SIDE_PRECISION, Fit, Problem
from logitreport.core.newton import Objective, maximise
from logitreport.core.objectives import Firth, LogLikelihood
from logitreport.core.products import row_sums
from logitreport.design.sample import Sample
from logitreport.estimators.estimates import Estimates, Outcomes
from logitreport.estimators.model import Model, RowFit, random_rows
from logitreport.estimators.rows import Rows
from logitreport.results.model import EmptyGroup
from logitreport.sums.passes import Passes, together, total_of

_PILOT_INDIVIDUALS = 32_768
# Past so many rows, short cuts whose errors shrink with the rows change no printed digit.
MANY_ROWS = 65_536
# Twice the log-likelihood that it gains for each individual. The next step would be far shorter.
_SHORT_STEP = 2e-4

Weigh = Callable[[Rows], np.ndarray]


def estimates_of(sample: Sample, outcomes: Outcomes, fit: Fit) -> Passes[Estimates]:
    basis, (root, column_df) = fit.basis, fit.freedom.by_column(fit.root)
    lift = None if basis.transform is None else basis.to_coefficients
    theta, for_chances = fit.theta, (yield from fit.for_chances())
    return Estimates(
        sample.encoder,
        outcomes,
        basis.design,
        theta if lift is None else lift @ theta,
        for_chances if lift is None else lift @ for_chances,
        root if lift is None else lift @ root,
        column_df,
        basis.undetermined,
        sample.plan.spec.confidence,
        sample.plan.has_chances,
        freedom=fit.freedom,
        to_freedom=lift,
    )


def with_groups(model: Model) -> Estimates:
    """With the groups that lie in one cluster, and those whose chance is only Firth's penalty."""
    sample = model.sample
    thin = sample.cells.thin if sample.cluster_keys is not None else []
    empty: list[EmptyGroup] = []
    for names, table in sample.cells.tables.items() if model.method == "firth" else ():
        for cell in table if sample.predictors[names[0]].terms else ():
            lacking = [sample.outcome.levels[k] for k in np.flatnonzero(cell.counts == 0)]
            if model.estimates.outcomes.are_ruled_out(cell.counts):
                empty.append(
                    {"values": cell.setting, "outcomes": lacking, "n": round(cell.counts.sum())}
                )
    lone = [group for group, clusters in thin if clusters == 1]
    return replace(model.estimates, lone_groups=lone, empty_groups=empty)


def head_start(sample: Sample, problem: Problem, rows: int) -> Passes[np.ndarray]:
    """Where a climb begins. With many rows, a pilot fit of a few of them saves most of the way."""
    basis = problem.basis
    pilot = max(_PILOT_INDIVIDUALS, 50 * basis.working.size)
    if rows <= 3 * pilot:
        return problem.null
    rough = random_rows(sample, basis, pilot).run(problem.pilot())
    return (yield from problem.approach(rough, pilot / basis.total_weight))


def side_problem(row_fit: RowFit, family: Likelihood, basis: Basis) -> Problem:
    return replace(row_fit.problem, family=family, basis=basis, precision=SIDE_PRECISION)


def side_model(model: Model, outcomes: Outcomes, problem: Problem, fit: Fit) -> Passes[Model]:
    assert model.row_fit is not None
    fit = yield from fit.with_errors(model.row_fit.variance)
    estimates = yield from estimates_of(model.sample, outcomes, fit)
    side = replace(
        model,
        estimates=estimates,
        basis=fit.basis,
        method="firth" if fit.is_firth else "ml",
        summit=fit.summit if model.summit else None,
        row_fit=RowFit(problem, fit, model.row_fit.variance),
        alone=None,
        null_log_likelihood=None,
    )
    return replace(side, estimates=with_groups(side))


def null_log_likelihood(model: Model) -> Passes[float]:
    """Of the model with no predictors."""
    assert model.row_fit is not None
    fit = model.row_fit.fit
    if not model.sample.encoder.offsets and fit.basis.constant is not None:
        return float(model.sample.n * model.shares @ np.log(model.shares))
    found = yield from fit.summit.without(complement(fit.basis.intercepts), fit.likelihood)
    return found.value if found.converged else np.nan


def reweighted(row_fit: RowFit, weigh: Weigh, share: float) -> Passes[np.ndarray | None]:
    """The coefficients for chances, roughly, with about this share of the weight left."""
    fit = row_fit.fit
    likelihood = replace(fit.likelihood, weigh=weigh)
    objective: Objective = Firth(likelihood) if fit.is_firth else likelihood
    # The rest may be separated. Its predictions still settle, so a loose tolerance is enough.
    found = yield from maximise(objective, fit.theta, 1e-3, inverse=fit.summit.inverse / share)
    if not found.converged:
        return None
    trained = replace(fit, likelihood=likelihood, summit=replace(fit.summit, theta=found.theta))
    return fit.basis.to_coefficients @ (yield from trained.for_chances(strict=False))


def _scores(
    likelihood: LogLikelihood, theta: np.ndarray, weighs: Sequence[Weigh], rows: Rows
) -> np.ndarray:
    score = likelihood.derivatives(theta, False, rows).score
    weighted = np.array([weigh(rows) for weigh in weighs])[:, None] * score
    sums = row_sums(weighted.reshape(-1, len(rows.y)), rows.x)
    return likelihood.layout.gather(sums.reshape(len(weighs), len(score), -1))


def each_reweighted(
    row_fit: RowFit, weighs: Sequence[Weigh], share: float
) -> Passes[list[np.ndarray | None]]:
    """Among many rows one step from the full fit is enough, and one pass finds all the steps."""
    fit, individuals = row_fit.fit, row_fit.fit.basis.total_weight
    if individuals > MANY_ROWS and not fit.is_firth:
        scores = yield from total_of(partial(_scores, fit.likelihood, fit.theta, weighs))
        steps = np.array([fit.summit.inverse @ score for score in scores]) / share
        if (steps * scores).sum(axis=1).max() < _SHORT_STEP * individuals:
            return [fit.basis.to_coefficients @ (fit.theta + step) for step in steps]
    return (yield from together(reweighted(row_fit, weigh, share) for weigh in weighs))


def unpenalised(model: Model) -> Passes[Model]:
    """For likelihood-ratio tests. Under separation the height settles, though theta does not."""
    if model.row_fit is None or model.summit is None or model.method != "firth":
        return model
    fit = model.row_fit.fit
    top = yield from maximise(fit.likelihood, fit.theta, 1e-6)
    summit = replace(
        fit.summit, objective=fit.likelihood, value=top.value, may_have_other_peaks=False
    )
    return replace(model, summit=summit)
