"""The predictors in each group of the exposure, and how unlike the groups are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.results import Variable
from logitreport.results.table_one import LevelShare, Measure, TableOne, Trait
from logitreport.results.values import Value
from logitreport.sums.passes import Passes, together
from logitreport.sums.tally import quantiles

_MOST_GROUPS = 6
_MOST_SKEWNESS = 1.0
_QUARTILES = np.array([0.25, 0.5, 0.75])
# Weights are scaled to so many copies that a quantile no longer depends on their scale.
_COPIES = 1e12

Reader = Callable[[Cases], np.ndarray]


@dataclass(frozen=True)
class _Groups:
    place: Reader
    counts: np.ndarray  # everyone, then each group
    weights: np.ndarray
    is_weighted: bool


def _outcome(cases: Cases) -> np.ndarray:
    return cases.y.astype(np.intp)


def _level(
    encoder: Encoder, predictor: Predictor, values: Sequence[Value], cases: Cases
) -> np.ndarray:
    """Each row's place among the values, which are in the order of their codes."""
    codes = [predictor.levels.index(v) if isinstance(v, str) else v for v in values]
    return np.searchsorted(codes, predictor.read(encoder, cases.frame.cells))


def _values(variable: Variable) -> list[Value]:
    return [] if variable["is_date"] else [level["value"] for level in variable["counts"]]


def _with_everyone(sums: np.ndarray) -> np.ndarray:
    return np.concatenate([sums.sum(axis=-1, keepdims=True), sums], axis=-1)


def _crossed(level: Reader, group: Reader, shape: tuple[int, int], cases: Cases) -> np.ndarray:
    cell = np.ravel_multi_index((level(cases), group(cases)), shape)
    sums = [np.bincount(cell, amount, np.prod(shape)) for amount in (cases.count, cases.weight)]
    return np.reshape(sums, (2, *shape))


def _largest_distance(means: np.ndarray, covariances: np.ndarray) -> float | None:
    """Mahalanobis's, which for one number is the gap over the pooled SD (Yang and Dalton 2012)."""
    if not np.isfinite(covariances).all():
        return None
    squares = []
    for one, other in combinations(range(len(means)), 2):
        gap, pooled = means[one] - means[other], (covariances[one] + covariances[other]) / 2
        scaled = np.linalg.lstsq(pooled, gap, rcond=1e-12)[0]
        if np.abs(pooled @ scaled - gap).max() > 1e-6 * np.abs(gap).max() + 1e-12:
            return None  # the groups differ where neither varies
        squares.append(gap @ scaled)
    return float(np.sqrt(max(0, *squares)))


def _category(blank: Trait, values: list[Value], level: Reader, groups: _Groups) -> Passes[Trait]:
    sums = yield partial(_crossed, level, groups.place, (len(values), len(groups.counts) - 1))
    counts, weights = _with_everyone(sums)
    shares = weights / groups.weights
    levels = [
        LevelShare(value=value, counts=[round(n) for n in own], shares=share.tolist())
        for value, own, share in zip(values, counts, shares, strict=True)
    ]
    means = shares.T[1:]
    covariances = np.array([np.diag(share) - np.outer(share, share) for share in means])
    distance = _largest_distance(means, covariances)
    return {**blank, "levels": levels, "standardised_difference": distance}


def _moments(name: str, centre: float, groups: _Groups, cases: Cases) -> np.ndarray:
    x, place, size = cases.frame.cells[name] - centre, groups.place(cases), len(groups.counts) - 1
    return np.array([np.bincount(place, cases.weight * x**power, size) for power in (1, 2, 3)])


def _column(name: str, groups: _Groups, at: int, cases: Cases) -> tuple[np.ndarray, np.ndarray]:
    rows = groups.place(cases) == at - 1 if at else slice(None)
    scale = _COPIES / groups.weights[at] if groups.is_weighted else 1
    return cases.frame.cells[name][rows], cases.weight[rows] * scale


def _number(blank: Trait, groups: _Groups) -> Passes[Trait]:
    name, n = blank["variable"], groups.counts
    # Under weights, the least value at which the share is reached, as R's survey has it.
    shares = _QUARTILES - 1e-9 * groups.is_weighted
    columns = (partial(_column, name, groups, at) for at in range(len(n)))
    quartiles = yield from together(quantiles(column, shares) for column in columns)
    centre = quartiles[0][1]
    sums = yield partial(_moments, name, centre, groups)
    mean, square, cube = _with_everyone(sums) / groups.weights
    spread = np.maximum(square - mean**2, 0)
    variance = np.divide(spread * n, n - 1, out=np.full(len(n), np.nan), where=n > 1)
    third = cube[0] - 3 * mean[0] * spread[0] - mean[0] ** 3
    measures = [
        Measure(mean=centre + m, sd=None if np.isnan(v) else v**0.5, quartiles=own)
        for m, v, own in zip(mean.tolist(), variance.tolist(), quartiles, strict=True)
    ]
    return {
        **blank,
        "measures": measures,
        "is_skewed": bool(abs(third) > _MOST_SKEWNESS * spread[0] ** 1.5),
        "standardised_difference": _largest_distance(mean[1:, None], variance[1:, None, None]),
    }


def _exposure(sample: Sample, variables: list[Variable], focus: Sequence[str]) -> Variable | None:
    """None where a paper would set cases beside controls, or no one category is in question."""
    first = next((one for one in variables if focus and one["name"] == focus[0]), None)
    if first is None or len(variables) == 1 or sample.plan.spec.study == "case-control":
        return None
    return first if 1 < len(_values(first)) <= _MOST_GROUPS else None


def _table(sample: Sample, variables: list[Variable], focus: Sequence[str]) -> Passes[TableOne]:
    def level(variable: Variable) -> Reader:
        predictor = sample.predictors[variable["name"]]
        return partial(_level, sample.encoder, predictor, _values(variable))

    exposure = _exposure(sample, variables, focus)
    names: list[Value] = _values(exposure) if exposure else [*sample.outcome.levels]
    place = level(exposure) if exposure else _outcome
    sums = yield partial(_crossed, _outcome, place, (len(sample.outcome.levels), len(names)))
    counts, weights = _with_everyone(sums.sum(axis=1))
    groups = _Groups(place, counts, weights, bool(sample.plan.spec.sampling_weights))
    each = []
    for variable in (one for one in variables if one is not exposure):
        columns = sample.predictors[variable["name"]].columns
        blank = Trait(
            variable=variable["name"],
            levels=[],
            measures=[],
            is_skewed=False,
            rows_missing=max(sample.census.missing.get(column, 0) for column in columns),
            standardised_difference=None,
        )
        values = _values(variable)
        each.append(
            _category(blank, values, level(variable), groups) if values else _number(blank, groups)
        )
    return {
        "by": exposure["name"] if exposure else None,
        "groups": names,
        "counts": [round(count) for count in counts],
        "traits": (yield from together(each)),
    }


def table_one(sample: Sample, variables: list[Variable], focus: Sequence[str]) -> TableOne | None:
    """Only the journal style prints it, so only that pays for its passes."""
    if sample.plan.spec.style != "journal":
        return None
    return sample.cases.run(_table(sample, variables, focus))
