"""Fitting a prepared sample: by maximum likelihood, or by Firth's method if that has no answer."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from logitreport.core.basis import Basis, find_basis
from logitreport.core.distributions import Reference
from logitreport.core.families import Family, Likelihood
from logitreport.core.fit import SIDE_PRECISION, Fit, NotConverged, Problem, Separated
from logitreport.core.layout import Layout
from logitreport.core.sandwich import Sandwich
from logitreport.core.separation import is_separated
from logitreport.design.cases import Cases
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.errors import DataError, FitError
from logitreport.estimators.estimates import Forecast, family_of
from logitreport.estimators.rows import Encoding, Rows
from logitreport.names import listing
from logitreport.spec import Spec
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, named

_PILOT_INDIVIDUALS = 32_768
_PROFILE_UP_TO = (5_000, 40)  # individuals, coefficients
# Past this, a penalised profile of every contrast would take hours.
_FIRTH_PROFILE_UP_TO = 200
_MOST_SEPARATING_SETS = 10


@dataclass(frozen=True)
class Model:
    sample: Sample
    predictors: dict[str, Predictor]
    family: Family
    problem: Problem
    blocks: Parts[Rows]
    distinct_rows: int
    fit: Fit
    forecast: Forecast
    sandwich: Sandwich | None
    reference: Reference
    separating: list[list[str]] | None  # each set of predictors that separates the outcomes

    @property
    def spec(self) -> Spec:
        return self.sample.plan.spec

    @property
    def n(self) -> float:
        return float(self.sample.outcome.counts.sum())

    @property
    def rows_are_independent(self) -> bool:
        return not (self.spec.cluster or self.spec.sampling_weights)

    @property
    def intervals(self) -> Literal["wald", "profile"]:
        if self.sandwich or self.spec.intervals:
            return "wald" if self.sandwich else self.spec.intervals or "wald"
        size = self.fit.basis.working.size
        is_small = self.n <= _PROFILE_UP_TO[0] and size <= _PROFILE_UP_TO[1]
        is_firth = self.fit.is_firth and size <= _FIRTH_PROFILE_UP_TO
        return "profile" if is_small or is_firth else "wald"

    @property
    def equation_names(self) -> list[str | None]:
        outcome = self.sample.outcome
        if self.spec.family == "ordinal":
            return [f"{a}|{b}" for a, b in zip(outcome.levels, outcome.levels[1:], strict=False)]
        others = [level for level in outcome.levels if level != outcome.reference]
        return [None] if self.spec.family == "binary" else [*others]

    def side_problem(self, family: Likelihood, basis: Basis) -> Problem:
        """Another model of the same rows, to report beside this one."""
        return replace(self.problem, family=family, basis=basis, precision=SIDE_PRECISION)

    def random_rows(self, individuals: int) -> Parts[Rows]:
        """About so many, drawn with a fixed seed."""
        return _random_rows(self.sample, self.fit.basis, individuals)


def _random_rows(sample: Sample, basis: Basis, individuals: int) -> Parts[Rows]:
    thin = partial(Cases.thinned, share=individuals / sample.outcome.counts.sum())
    encoding = Encoding(sample.encoder, basis.transform)
    return sample.cases.flat_map(thin).flat_map(encoding).keep()


def _totals(levels: int) -> Passes[tuple[int, np.ndarray, float]]:
    def sums(rows: Rows) -> tuple[int, np.ndarray, float]:
        offset = 0.0 if rows.offset is None else rows.offset @ rows.weight
        return len(rows.y), np.bincount(rows.y, rows.weight, levels), offset

    rows, weights, offset = yield sums
    return rows, weights / weights.sum(), offset / weights.sum()


def _separating_sets(
    problem: Problem, sample: Sample, predictors: dict[str, Predictor]
) -> Passes[list[list[str]]]:
    """Sets of predictors that separate the outcomes, each as small as it can be."""

    def separate(names: list[str]) -> Passes[bool]:
        others = (one for name, one in predictors.items() if name not in names)
        columns = sorted(
            {column for one in others for column in one.design_columns(sample.encoder)}
        )
        held = problem.basis.dropping(columns) if columns else None
        return (yield from is_separated(problem.family, problem.basis, held))

    sets: list[list[str]] = []
    left = [name for name, predictor in predictors.items() if predictor.terms]
    while left and len(sets) < _MOST_SEPARATING_SETS and (not sets or (yield from separate(left))):
        needed, stride = left, len(left)
        while stride > 1:
            stride = (stride + 1) // 2
            for chunk in [needed[at : at + stride] for at in range(0, len(needed), stride)][::-1]:
                rest = [name for name in needed if name not in chunk]
                if rest and (yield from separate(rest)):
                    needed = rest
        sets.append(needed)
        left = [name for name in left if name not in needed]
    return sets


def _no_finite_answer(spec: Spec, sets: list[list[str]]) -> FitError:
    names = listing(name for one in sets for name in one)
    advice = "Merge thin levels with `labels`, or remove the variable."
    if spec.family != "ordinal":
        advice = "Use `method: firth` (or `auto`, the default), which gives finite estimates."
    elif spec.nonparallel:
        advice += " A term under `nonparallel` needs every outcome in each of its groups."
    else:
        advice += " Or use `family: nominal` with `method: firth`."
    return FitError(
        f"The model has no finite answer: some values of {names} separate the outcomes, so that "
        f"an outcome never or always occurs with them. {advice}"
    )


def fit_model(sample: Sample) -> Model:
    spec, encoder, outcome = sample.plan.spec, sample.encoder, sample.outcome
    family = family_of(spec.family, outcome.levels, outcome.target, outcome.reference)
    own = encoder.own_width if spec.family == "ordinal" else encoder.width
    layout = Layout(family.levels - 1, own, encoder.width - own)
    predictors = sample.predictors
    rows = sample.cases.total(len) if sample.cases.engine.in_memory else sample.census.rows_used
    blocks = Encoding(encoder).blocks(sample.cases, rows)
    try:
        first = blocks.run(named(basis=find_basis(layout), totals=_totals(family.levels)))
    except OverflowError:
        raise DataError(
            "The predictors are all 0, or too large to compute with. Give them in other units."
        ) from None
    basis, (rows, shares, mean_offset) = first["basis"], first["totals"]
    if basis.transform is not None:
        del blocks  # so that two copies are never held
        blocks = Encoding(encoder, basis.transform).blocks(sample.cases, rows)
    problem = Problem(family, basis, shares, mean_offset)
    start, separating = problem.null, None
    pilot = max(_PILOT_INDIVIDUALS, 50 * basis.working.size)
    if rows > 3 * pilot:
        rough = _random_rows(sample, basis, pilot).run(problem.pilot())
        start = blocks.run(problem.approach(rough, pilot / basis.total_weight))
    units = sample.census.clusters or outcome.counts.sum()
    is_robust = spec.errors == "robust" or spec.cluster or spec.sampling_weights
    sandwich = Sandwich(units) if is_robust else None
    try:
        try:
            fit = blocks.run(problem.maximum_likelihood(start))
        except Separated:
            separating = blocks.run(_separating_sets(problem, sample, predictors))
            if spec.method == "ml" or spec.family == "ordinal":
                raise _no_finite_answer(spec, separating) from None
        if separating is not None or spec.method == "firth":
            fit = blocks.run(problem.firth(start))
        last = blocks.run(named(fit=fit.with_errors(sandwich), theta=fit.for_chances()))
    except (NotConverged, np.linalg.LinAlgError):
        raise FitError(
            "The fit did not converge, so there is no report. Look for extreme values among the "
            "predictors and any offset, and try a model with fewer terms."
        ) from None
    fit = last["fit"]
    reference = Reference(spec.confidence, units - 1 if spec.cluster else None)
    forecast = Forecast(
        encoder,
        family,
        layout,
        basis.to_coefficients @ last["theta"],
        fit.covariance_root,
        basis.undetermined,
        reference.critical_value,
    )
    return Model(
        sample,
        predictors,
        family,
        problem,
        blocks,
        rows,
        fit,
        forecast,
        sandwich,
        reference,
        separating,
    )
