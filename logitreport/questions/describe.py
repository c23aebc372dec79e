"""Who is in the data: counts and summaries of each predictor, by outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.design.syntax import column
from logitreport.results import Summary
from logitreport.sums.passes import Passes, together
from logitreport.sums.tally import Extent, Tally, keys_of, quantiles, values_of

_MOST_BINS = 40
_SHARED_BY = 3  # individuals for each value, on average
ENOUGH_CLUSTERS = 5  # for one group


@dataclass(frozen=True)
class Spread:
    """Of a number's filled cells, which choose the default comparisons."""

    ends: tuple[float, float]
    quartiles: list[float]
    is_whole: bool

    @property
    def is_indicator(self) -> bool:
        return self.is_whole and self.ends == (0, 1)


@dataclass(frozen=True)
class NumberFacts:
    filled: Spread
    summary: Summary  # of the rows used
    bin_x: np.ndarray
    bin_counts: np.ndarray  # bins down, outcomes across
    distinct: int | None  # None if the values were put in bins


def _is_whole(counted: Any) -> Passes[bool]:
    def has_fractions(part: Any) -> int:
        values = counted(part)[0]
        return int((values != np.floor(values)).any())

    return not (yield has_fractions)


def _spread(counted: Any) -> Passes[Spread]:
    calculations: list[Passes[Any]] = [
        quantiles(counted, [0, 0.25, 0.5, 0.75, 1]),
        _is_whole(counted),
    ]
    (low, *quartiles, high), is_whole = yield from together(calculations)
    return Spread((low, high), quartiles, is_whole)


def _used_cells(name: str, cases: Cases) -> tuple[np.ndarray, np.ndarray | None]:
    return cases.frame.cells[name], None if cases.count.max() == 1 else cases.count


def _by_outcome(name: str, spread: Spread, log_axis: bool, outcomes: int, cases: Cases) -> Any:
    x, y, weight = cases.frame.cells[name], cases.y.astype(np.intp), cases.weight
    centred = x - spread.quartiles[1]
    moments = [np.bincount(y, w, outcomes) for w in (weight, weight * centred, weight * centred**2)]
    scale = np.log if log_axis else np.asarray
    low, high = scale(spread.ends)
    place = ((scale(x) - low) * (_MOST_BINS / (high - low or 1))).astype(np.intp)
    place = np.minimum(place, _MOST_BINS - 1) * outcomes + y
    binned = np.bincount(place, cases.count, _MOST_BINS * outcomes).reshape(-1, outcomes)
    if len(np.unique(x[:256])) > _MOST_BINS:
        return np.array(moments), binned, 1, None
    by_outcome = (y == np.arange(outcomes)[:, None]) * cases.count
    return np.array(moments), binned, 0, Tally.of(keys_of(x), by_outcome, _MOST_BINS)


def _number_facts(predictor: Predictor, used: Spread, filled: Spread, outcomes: int) -> Passes[Any]:
    log_axis = predictor.kind == "log" and used.ends[0] > 0
    moments, counts, too_many, exact = yield partial(
        _by_outcome, predictor.name, used, log_axis, outcomes
    )
    weight, total, squares = np.column_stack([moments, moments.sum(axis=1)])
    means = total / weight
    with np.errstate(all="ignore"):
        variances = np.where(
            weight > 1, np.maximum(squares - total * means, 0) / (weight - 1), np.nan
        )
    means, sds = means + used.quartiles[1], np.sqrt(variances)
    summary: Summary = {
        "minimum": used.ends[0],
        "quartiles": used.quartiles,
        "maximum": used.ends[1],
        "mean": means[-1],
        "sd": sds[-1],
        "means": list(means[:-1]),
        "sds": list(sds[:-1]),
    }
    bins = None if too_many else exact.bins()
    # Values that few share would put single rows of the data into the results.
    if bins and not bins.dropped_bits and counts.sum() >= _SHARED_BY * len(bins.keys):
        return NumberFacts(filled, summary, values_of(bins.keys), bins.sums.T, len(bins.keys))
    middles = (np.geomspace if log_axis else np.linspace)(*used.ends, 2 * _MOST_BINS + 1)[1::2]
    held = counts.any(axis=1)
    return NumberFacts(filled, summary, middles[held], counts[held], None)


def describe_numbers(sample: Sample, numbers: Sequence[Predictor]) -> dict[str, NumberFacts]:
    rules, outcomes = sample.rules, len(sample.outcome.levels)
    used = filled = sample.cases.run(
        together(_spread(partial(_used_cells, p.name)) for p in numbers)
    )
    if sample.census.rows_dropped:
        cells = (
            partial(rules.evaluator.filled, column(p.name), rules.cell_counts) for p in numbers
        )
        filled = sample.selected.run(together(map(_spread, cells)))
    each = zip(numbers, used, filled, strict=True)
    facts = sample.cases.run(together(_number_facts(*one, outcomes) for one in each))
    return {predictor.name: found for predictor, found in zip(numbers, facts, strict=True)}


def _codes(encoder: Encoder, predictors: Sequence[Predictor], cases: Cases) -> list[np.ndarray]:
    """A 0/1 number is its own code."""
    return [one.read(encoder, cases.frame.cells).astype(np.intp) for one in predictors]


def _sizes(predictors: Sequence[Predictor]) -> list[int]:
    return [len(predictor.levels) or 2 for predictor in predictors]


def _cell_keys(encoder: Encoder, predictors: Sequence[Predictor], cases: Cases) -> np.ndarray:
    return np.ravel_multi_index(_codes(encoder, predictors, cases), _sizes(predictors))


@dataclass(frozen=True)
class _FirstClusters:
    """For each cell, up to ENOUGH_CLUSTERS of the clusters that it has rows in."""

    cells: np.ndarray
    clusters: np.ndarray

    def trimmed(self) -> "_FirstClusters":
        order = np.lexsort((self.clusters, self.cells))
        cells, clusters = self.cells[order], self.clusters[order]
        is_new = np.append(True, (cells[1:] != cells[:-1]) | (clusters[1:] != clusters[:-1]))
        cells, clusters = cells[is_new], clusters[is_new]
        is_early = np.arange(len(cells)) - np.searchsorted(cells, cells) < ENOUGH_CLUSTERS
        return _FirstClusters(cells[is_early], clusters[is_early])

    def __add__(self, other: "_FirstClusters") -> "_FirstClusters":
        cells, clusters = (
            np.append(self.cells, other.cells),
            np.append(self.clusters, other.clusters),
        )
        return _FirstClusters(cells, clusters).trimmed()


def cells_in_few_clusters(encoder: Encoder, predictors: Sequence[Predictor]) -> Passes[list[Any]]:
    """The codes of each such combination of levels, and its number of clusters."""

    def first(cases: Cases) -> _FirstClusters:
        cells = _cell_keys(encoder, predictors, cases)
        return _FirstClusters(cells, np.asarray(cases.cluster)).trimmed()

    cells, counts = np.unique((yield first).cells, return_counts=True)
    codes = np.transpose(np.unravel_index(cells, _sizes(predictors))).tolist()
    return [one for one in zip(codes, counts.tolist(), strict=True) if one[1] < ENOUGH_CLUSTERS]


def cell_counts(encoder: Encoder, predictors: Sequence[Predictor], outcomes: int) -> Passes[Any]:
    """For each combination of levels that has rows, its codes and its counts by outcome."""
    sizes = [*_sizes(predictors), outcomes]

    def tally(cases: Cases) -> Tally:
        keys = _cell_keys(encoder, predictors, cases) * outcomes + cases.y
        if np.prod(sizes, dtype=float) > len(keys):
            return Tally.of(keys, cases.count[None])
        counts = np.bincount(keys, cases.count)
        return Tally.of(np.flatnonzero(counts), counts[counts > 0][None])

    bins = (yield tally).bins()
    cells: dict[tuple[int, ...], np.ndarray] = {}
    places = np.transpose(np.unravel_index(bins.keys.astype(np.intp), sizes)).tolist()
    for (*codes, outcome), count in zip(places, bins.sums[0], strict=True):
        cells.setdefault(tuple(codes), np.zeros(outcomes))[outcome] = count
    return cells


def ranges_by_level(encoder: Encoder, number: Predictor, group: Predictor) -> Passes[Extent]:
    def extents(cases: Cases) -> Extent:
        (codes,), (size,) = _codes(encoder, [group], cases), _sizes([group])
        return Extent.by_group(codes, size, cases.frame.cells[number.name])

    return (yield extents)


def count_at(encoder: Encoder, predictors: Sequence[Predictor], codes: list[int]) -> Passes[float]:
    def count(cases: Cases) -> float:
        there = np.ones(len(cases), dtype=bool)
        for column_codes, code in zip(_codes(encoder, predictors, cases), codes, strict=True):
            there &= column_codes == code
        return float(cases.count @ there)

    return (yield count)
