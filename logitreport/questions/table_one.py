"""The predictors in each group of the exposure, and how unlike the groups are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.design.evaluate import is_missing
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.estimators.inference import number
from logitreport.results import Variable
from logitreport.results.table_one import LevelShare, Measure, TableOne, Trait
from logitreport.results.values import Value
from logitreport.sums.passes import Passes, together, total_of
from logitreport.sums.tally import quantiles

_MOST_GROUPS = 6
_MOST_SKEWNESS = 1.0
_QUARTILES = np.array([0.25, 0.5, 0.75])
# Weights are scaled to so many copies that a quantile no longer depends on their scale.
_COPIES = 1e12

Reader = Callable[[Cases], np.ndarray]


@dataclass(frozen=True)
class _Groups:
    place: Reader  # one past the last group, where the exposure has a gap
    size: int
    is_weighted: bool


def _outcome(cases: Cases) -> np.ndarray:
    return cases.y.astype(np.intp)


def _level(
    encoder: Encoder, predictor: Predictor, values: Sequence[Value], cases: Cases
) -> np.ndarray:
    """Each row's place among the values, which are in the order of their codes. Gaps come last."""
    codes = [predictor.levels.index(v) if isinstance(v, str) else v for v in values]
    cells = predictor.read(encoder, cases.frame.cells)
    return np.where(is_missing(cells), len(codes), np.searchsorted(codes, cells))


def _values(variable: Variable) -> list[Value]:
    return [] if variable["is_date"] else [level["value"] for level in variable["counts"]]


def _with_everyone(sums: np.ndarray) -> np.ndarray:
    return np.concatenate([sums.sum(axis=-1, keepdims=True), sums[..., :-1]], axis=-1)


def _crossed(level: Reader, group: Reader, shape: tuple[int, int], cases: Cases) -> np.ndarray:
    cell = np.ravel_multi_index((level(cases), group(cases)), shape)
    sums = [np.bincount(cell, amount, np.prod(shape)) for amount in (cases.count, cases.weight)]
    return np.reshape(sums, (2, *shape))


def _largest_distance(means: np.ndarray, covariances: np.ndarray) -> float | None:
    """Mahalanobis's, which for one number is the gap over the pooled SD (Yang and Dalton 2012)."""
    if not (np.isfinite(means).all() and np.isfinite(covariances).all()):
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
    shape = (len(values) + 1, groups.size + 1)
    sums = _with_everyone((yield from total_of(partial(_crossed, level, groups.place, shape))))
    counts, weights = sums[:, :-1]
    with np.errstate(invalid="ignore"):
        shares = weights / weights.sum(axis=0)
    levels = [
        LevelShare(value=value, counts=list(map(round, own)), shares=list(map(number, share)))
        for value, own, share in zip(values, counts, shares, strict=True)
    ]
    means = shares.T[1:]
    covariances = np.array([np.diag(share) - np.outer(share, share) for share in means])
    return {
        **blank,
        "levels": levels,
        "gaps": round(sums[0, -1, 0]),
        "standardised_difference": _largest_distance(means, covariances),
    }


def _moments(name: str, centre: float, groups: _Groups, cases: Cases) -> np.ndarray:
    """By group: the gaps; then of the rest, the count and the weighted sums of powers 0 to 3."""
    x = cases.frame.cells[name] - centre
    is_gap, x = np.isnan(x), np.nan_to_num(x)
    powers = [cases.weight * ~is_gap * x**power for power in range(4)]
    amounts = [cases.count * is_gap, cases.count * ~is_gap, *powers]
    return np.array([np.bincount(groups.place(cases), one, groups.size + 1) for one in amounts])


def _column(
    name: str, groups: _Groups, at: int, scale: float, cases: Cases
) -> tuple[np.ndarray, np.ndarray]:
    x = cases.frame.cells[name]
    rows = ~np.isnan(x) & (at == 0 or groups.place(cases) == at - 1)
    return x[rows], cases.weight[rows] * scale


def _number(blank: Trait, centre: float, groups: _Groups) -> Passes[Trait]:
    name = blank["variable"]
    sums = yield from total_of(partial(_moments, name, centre, groups))
    gaps, n, weight, *powers = _with_everyone(sums)
    with np.errstate(all="ignore"):
        mean, square, cube = powers / weight
        spread = np.maximum(square - mean**2, 0)
        variance = np.where(n > 1, spread * n / (n - 1), np.nan)
    third = cube[0] - 3 * mean[0] * spread[0] - mean[0] ** 3
    # Under weights, the least value at which the share is reached, as R's survey has it.
    shares, filled = _QUARTILES - 1e-9 * groups.is_weighted, np.flatnonzero(n).tolist()
    scales = {at: _COPIES / weight[at] if groups.is_weighted else 1 for at in filled}
    columns = (partial(_column, name, groups, at, scales[at]) for at in filled)
    found = yield from together(quantiles(column, shares) for column in columns)
    quartiles = dict(zip(filled, found, strict=True))
    measures = [
        Measure(mean=number(centre + m), sd=number(v**0.5), quartiles=quartiles.get(at, []))
        for at, (m, v) in enumerate(zip(mean, variance, strict=True))
    ]
    return {
        **blank,
        "measures": measures,
        "gaps": round(gaps[0]),
        "is_skewed": bool(abs(third) > _MOST_SKEWNESS * spread[0] ** 1.5),
        "standardised_difference": _largest_distance(mean[1:, None], variance[1:, None, None]),
    }


def _exposure(sample: Sample, variables: list[Variable], focus: Sequence[str]) -> Variable | None:
    """None where a paper would set cases beside controls, or no one category is in question."""
    first = next((one for one in variables if focus and one["name"] == focus[0]), None)
    has_cases = not sample.plan.has_chances and sample.plan.spec.study != "experiment"
    if first is None or len(variables) == 1 or has_cases:
        return None
    return first if 1 < len(_values(first)) <= _MOST_GROUPS else None


def _table(sample: Sample, variables: list[Variable], focus: Sequence[str]) -> Passes[TableOne]:
    def level(variable: Variable) -> Reader:
        predictor = sample.predictors[variable["name"]]
        return partial(_level, sample.encoder, predictor, _values(variable))

    exposure = _exposure(sample, variables, focus)
    names: list[Value] = _values(exposure) if exposure else [*sample.outcome.levels]
    place = level(exposure) if exposure else _outcome
    shape = (len(sample.outcome.levels), len(names) + 1)
    sums = yield from total_of(partial(_crossed, _outcome, place, shape))
    counts = _with_everyone(sums[0].sum(axis=0))
    groups = _Groups(place, len(names), bool(sample.plan.spec.sampling_weights))
    each = []
    for variable in (one for one in variables if one is not exposure):
        columns = sample.predictors[variable["name"]].columns
        blank = Trait(
            variable=variable["name"],
            levels=[],
            measures=[],
            is_skewed=False,
            gaps=0,
            rows_missing=max(sample.census.missing.get(column, 0) for column in columns),
            standardised_difference=None,
        )
        if values := _values(variable):
            each.append(_category(blank, values, level(variable), groups))
        elif summary := variable["summary"]:
            each.append(_number(blank, summary["mean"], groups))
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
