"""The usual estimator: maximum likelihood, or Firth's method if that has no answer."""

from dataclasses import replace
from functools import partial

import numpy as np

from logitreport.core.basis import find_basis
from logitreport.core.fit import Fit, Problem, Separated
from logitreport.core.separation import is_separated
from logitreport.design.sample import Sample
from logitreport.estimators import batches, refits
from logitreport.estimators.alone import alone
from logitreport.estimators.errors import variance_for
from logitreport.estimators.estimates import outcomes_of
from logitreport.estimators.model import Model, default_intervals
from logitreport.estimators.refusals import (
    MERGE_OR_REMOVE,
    explaining_failure,
    no_finite_answer,
    separating_sets,
)
from logitreport.estimators.rows import Encoding, Rows
from logitreport.spec import Spec
from logitreport.sums.parts import Parts
from logitreport.sums.passes import both, total_of


def _totals(levels: int, rows: Rows) -> tuple[int, np.ndarray, float]:
    offset = 0.0 if rows.offset is None else rows.offset @ rows.weight
    return len(rows.y), np.bincount(rows.y, rows.weight, levels), offset


def _pose(sample: Sample) -> tuple[Problem, Parts[Rows], int]:
    """The likelihood to be climbed, the rows in its working columns, and how many those are."""
    outcomes, encoder = outcomes_of(sample), sample.encoder
    size = sample.cases.total(len) if sample.cases.engine.in_memory else sample.census.rows_used
    rows = Encoding(encoder).blocks(sample.cases, size)
    totals = total_of(partial(_totals, len(outcomes.levels)))
    basis, (size, weights, offset) = rows.run(both(find_basis(outcomes.layout(encoder)), totals))
    shares, mean_offset = weights / weights.sum(), offset / weights.sum()
    if basis.transform is not None:
        del rows  # so that two copies are never held
        rows = Encoding(encoder, basis.transform).blocks(sample.cases, size)
    return Problem(outcomes.likelihood, basis, shares, mean_offset), rows, size


def _advice(spec: Spec) -> str:
    if spec.nonparallel:
        why = "A term under `nonparallel` needs every outcome in each of its groups."
        return f"{MERGE_OR_REMOVE} {why}"
    if spec.family == "ordinal":
        return "Merge thin levels with `labels`, remove the variable, or use `method: firth`."
    return "Use `method: firth` (or `auto`, the default), which gives finite estimates."


def _climb(
    sample: Sample, problem: Problem, rows: Parts[Rows], size: int
) -> tuple[Fit, list[list[str]] | None]:
    spec, basis = sample.plan.spec, problem.basis
    start = rows.run(refits.head_start(sample, problem, size))
    try:
        fit = rows.run(problem.maximum_likelihood(start))
    except Separated:
        separating = rows.run(separating_sets(partial(is_separated, problem.family), basis, sample))
        if spec.method == "ml" or (spec.method == "auto" and spec.family == "ordinal"):
            raise no_finite_answer(separating, _advice(spec)) from None
        return rows.run(problem.firth(start)), separating
    return rows.run(problem.firth(start)) if spec.method == "firth" else fit, None


def _dispersion(sample: Sample, fit: Fit) -> batches.Dispersion | None:
    is_declared = sample.survey or sample.cluster_keys is not None or sample.rules.weights
    if not sample.rules.count_nodes or sample.rules.frequency or is_declared:
        return None
    return batches.dispersion(sample, fit.problem.basis, fit.theta, len(fit.theta))


@explaining_failure()
def fit(sample: Sample) -> Model:
    spec = sample.plan.spec
    problem, rows, size = _pose(sample)
    fit, separating = _climb(sample, problem, rows, size)
    dispersion = _dispersion(sample, fit)
    if dispersion and dispersion.p_value < batches.LEVEL and spec.errors == "auto":
        sample = sample.in_batches()
        size = sample.cases.total(len)
        rows = Encoding(sample.encoder, problem.basis.transform).blocks(sample.cases, size)
    variance, errors, designs = variance_for(sample)
    fit = rows.run(fit.with_errors(variance))
    is_plain = errors == "model"
    model = Model(
        sample,
        rows.run(refits.estimates_of(sample, outcomes_of(sample), fit)),
        problem.basis,
        rows,
        size,
        problem.shares,
        errors,
        method="firth" if fit.is_firth else "ml",
        intervals=default_intervals(sample, len(fit.theta), fit.is_firth) if is_plain else "wald",
        log_likelihood=None if spec.sampling_weights else float(fit.log_likelihood),
        designs=designs,
        separating=separating,
        dispersion=dispersion,
        summit=rows.run(fit.for_profiles()) if is_plain else None,
        row_fit=fit,
    )
    return replace(
        model,
        estimates=refits.with_groups(model),
        alone=partial(alone, model) if problem.basis.constant is not None else None,
        null_log_likelihood=partial(refits.null_log_likelihood, model, fit),
    )
