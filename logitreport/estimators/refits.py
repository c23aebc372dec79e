"""Other models of the same rows, by the same method and with the same kind of errors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logitreport.core.basis import Basis, complement
from logitreport.core.blocks import row_sums
from logitreport.core.compact import Matrix
from logitreport.core.distributions import Freedom
from logitreport.core.fit import Fit, Problem
from logitreport.core.newton import maximise
from logitreport.core.objectives import Weigh
from logitreport.design.sample import Sample
from logitreport.estimators.estimates import Estimates, Outcomes, outcomes_of
from logitreport.estimators.model import Model, random_rows
from logitreport.estimators.rows import Rows
from logitreport.results.model import EmptyGroup
from logitreport.sums.passes import Passes, together

_PILOT_INDIVIDUALS = 32_768
# Past so many rows, short cuts whose errors shrink with the rows change no printed digit.
MANY_ROWS = 65_536
# Twice the log-likelihood that it gains for each individual. The next step would be far shorter.
_SHORT_STEP = 2e-4


def estimates_at(
    sample: Sample, basis: Basis, theta: np.ndarray, root: Matrix, df: np.ndarray, freedom: Freedom
) -> Estimates:
    """`root` is of theta's covariance, and `df` is for each of its columns."""
    return Estimates(
        sample.encoder,
        outcomes_of(sample),
        basis.design,
        basis.lifted(theta),
        basis.lifted(theta),
        basis.lifted(root),
        df,
        basis.undetermined,
        sample.plan.spec.confidence,
        sample.plan.has_chances,
        freedom=freedom,
        to_freedom=None if basis.transform is None else basis.to_coefficients,
    )


def estimates_of(sample: Sample, outcomes: Outcomes, fit: Fit) -> Passes[Estimates]:
    basis, for_chances = fit.problem.basis, (yield from fit.for_chances())
    found = estimates_at(sample, basis, fit.theta, *fit.freedom.by_column(fit.root), fit.freedom)
    return replace(found, outcomes=outcomes, for_chances=basis.lifted(for_chances))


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


def side_model(model: Model, outcomes: Outcomes, fit: Fit) -> Passes[Model]:
    assert model.row_fit is not None
    fit = yield from fit.with_errors(model.row_fit.variance)
    estimates = yield from estimates_of(model.sample, outcomes, fit)
    side = replace(
        model,
        estimates=estimates,
        basis=fit.problem.basis,
        method="firth" if fit.is_firth else "ml",
        summit=fit.summit if model.summit else None,
        row_fit=fit,
        alone=None,
        null_log_likelihood=None,
    )
    return replace(side, estimates=with_groups(side))


def null_log_likelihood(model: Model, fit: Fit) -> Passes[float]:
    """Of the model with no predictors."""
    if not model.sample.encoder.offsets and model.basis.constant is not None:
        return float(model.sample.n * model.shares @ np.log(model.shares))
    found = yield from fit.summit.without(complement(model.basis.intercepts), fit.likelihood)
    return found.value if found.converged else np.nan


def each_reweighted(
    fit: Fit, weighs: Sequence[Weigh], share: float
) -> Passes[list[np.ndarray | None]]:
    """Among many rows one step from the full fit is enough, and one pass finds all the steps."""
    likelihood, theta, basis = fit.likelihood, fit.theta, fit.problem.basis

    def each_score(rows: Rows) -> np.ndarray:
        score = likelihood.derivatives(theta, False, rows).score
        weighted = np.array([weigh(rows) for weigh in weighs])[:, None] * score
        sums = row_sums(weighted.reshape(-1, len(rows.y)), rows.x)
        return likelihood.layout.gather(sums.reshape(len(weighs), len(score), -1))

    if basis.total_weight > MANY_ROWS and not fit.is_firth:
        scores = yield each_score
        steps = np.array([fit.summit.inverse @ score for score in scores]) / share
        if (steps * scores).sum(axis=1).max() < _SHORT_STEP * basis.total_weight:
            return [basis.lifted(theta + step) for step in steps]
    return (yield from together(fit.reweighted(weigh, share) for weigh in weighs))


def unpenalised(model: Model) -> Passes[Model]:
    """For likelihood-ratio tests. Under separation the height settles, though theta does not."""
    fit = model.row_fit
    if not (fit and model.summit and fit.is_firth):
        return model
    top = yield from maximise(fit.likelihood, fit.theta, 1e-6)
    summit = replace(
        fit.summit, objective=fit.likelihood, value=top.value, may_have_other_peaks=False
    )
    return replace(model, summit=summit)
