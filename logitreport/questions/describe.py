"""Who is in the data: counts and summaries of each predictor, by outcome."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.design.cases import Cases
from logitreport.design.predictors import Predictor
from logitreport.design.sample import Sample
from logitreport.design.syntax import column
from logitreport.estimators.inference import number
from logitreport.questions.overlap import Among, Overlaps
from logitreport.results import Summary
from logitreport.sums.passes import Passes, both, together, total_of
from logitreport.sums.tally import Counted, Tally, keys_of, quantiles, values_of

_MOST_BINS = 40
_SHARED_BY = 3  # individuals for each value, on average

Values = tuple[np.ndarray, np.ndarray | None]  # with their counts, unless each is 1


@dataclass(frozen=True)
class Spread:
    """Of a number's values."""

    ends: tuple[float, float]
    quartiles: list[float]
    deciles: tuple[float, float]  # the first and the last; they differ unless all values are alike
    is_whole: bool


@dataclass(frozen=True)
class NumberFacts:
    filled: Spread  # of all filled cells, so that gaps elsewhere do not move the default step
    compared: Spread  # of the rows used in which it can vary
    summary: Summary  # of the rows used
    bin_x: np.ndarray
    bin_counts: np.ndarray  # bins down, outcomes across
    bin_weights: np.ndarray
    distinct: int | None  # None if the values were put in bins


def _other_than(value: float, counted: Counted, part: object) -> Values:
    values, counts = counted(part)
    return values[values != value], None if counts is None else counts[values != value]


def _spread(counted: Counted) -> Passes[Spread]:
    def has_fractions(part: object) -> int:
        values = counted(part)[0]
        return int(any((some != np.floor(some)).any() for some in (values[:16], values)))

    found = quantiles(counted, [0, 0.1, 0.25, 0.5, 0.75, 0.9, 1])
    values, fractions = yield from both(found, total_of(has_fractions))
    low, tenth, *quartiles, ninth, high = values
    if tenth == ninth and low < high:  # as with mostly zeros, which are set beside usual others
        first, third = yield from quantiles(partial(_other_than, tenth, counted), [0.25, 0.75])
        tenth, ninth = min(tenth, first), max(ninth, third)
    return Spread((low, high), quartiles, (tenth, ninth), not fractions)


def _used_cells(name: str, among: Among | None, cases: Cases) -> Values:
    cases = cases.filled(name)
    kept = among(cases) if among else slice(None)
    counts = None if cases.count.max(initial=1) == 1 else cases.count[kept]
    return cases.frame.cells[name][kept], counts


def _by_outcome(
    name: str, spread: Spread, log_axis: bool, outcomes: int, cases: Cases
) -> tuple[np.ndarray, np.ndarray, int, Tally | None]:
    cases = cases.filled(name)
    x, y, weight = cases.frame.cells[name], cases.y, cases.weight
    scale = np.log if log_axis else np.asarray
    low, high = scale(spread.ends)
    place = ((scale(x) - low) * (_MOST_BINS / (high - low or 1))).astype(np.intp)
    place[place >= _MOST_BINS] = _MOST_BINS - 1
    place *= outcomes
    place += y

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(place, values, _MOST_BINS * outcomes).reshape(-1, outcomes)

    counts, centred = total(cases.count), x - spread.quartiles[1]
    weights, first = counts if cases.sampling_weight is None else total(weight), weight * centred
    moments = np.sum([weights, total(first), total(first * centred)], axis=1)
    binned = np.array([counts, weights])
    if len(np.unique(x[:256])) > _MOST_BINS:
        return moments, binned, 1, None
    has = y == np.arange(outcomes)[:, None]
    by_outcome = np.vstack([has * cases.count, has * weight])
    return moments, binned, 0, Tally.of(keys_of(x), by_outcome, _MOST_BINS)


def _number_facts(
    predictor: Predictor, used: Spread, filled: Spread, compared: Spread, outcomes: int
) -> Passes[NumberFacts]:
    log_axis = predictor.kind == "log" and used.ends[0] > 0
    moments, (counts, weights), too_many, exact = yield partial(
        _by_outcome, predictor.name, used, log_axis, outcomes
    )
    weight, total, squares = np.column_stack([moments, moments.sum(axis=1)])
    with np.errstate(all="ignore"):
        means = total / weight
        variances = np.where(
            weight > 1, np.maximum(squares - total * means, 0) / (weight - 1), np.nan
        )
    means, sds = means + used.quartiles[1], np.sqrt(variances)
    summary: Summary = {
        "minimum": used.ends[0],
        "quartiles": used.quartiles,
        "maximum": used.ends[1],
        "mean": float(means[-1]),
        "sd": number(sds[-1]),
        "means": list(map(number, means[:-1])),
        "sds": list(map(number, sds[:-1])),
    }
    bins = None if too_many else exact.bins()
    # Values that few share would put single rows of the data into the results.
    if bins and not bins.dropped_bits and counts.sum() >= _SHARED_BY * len(bins.keys):
        counts, weights = np.split(bins.sums.T, 2, axis=1)
        return NumberFacts(
            filled, compared, summary, values_of(bins.keys), counts, weights, len(counts)
        )
    middles = (np.geomspace if log_axis else np.linspace)(*used.ends, 2 * _MOST_BINS + 1)[1::2]
    held = counts.any(axis=1)
    return NumberFacts(filled, compared, summary, middles[held], counts[held], weights[held], None)


def describe_numbers(sample: Sample, overlaps: Overlaps) -> dict[str, NumberFacts]:
    rules, outcomes = sample.rules, len(sample.outcome.levels)
    numbers = [predictor for predictor in sample.predictors.values() if not predictor.levels]
    used = sample.cases.run(together(_spread(partial(_used_cells, p.name, None)) for p in numbers))
    filled, compared = list(used), list(used)
    if sample.census.rows_dropped:
        cells = (
            partial(rules.evaluator.filled, column(p.name), rules.cell_counts) for p in numbers
        )
        filled = sample.selected.run(together(map(_spread, cells)))
    for place, predictor in enumerate(numbers):
        if among := overlaps.among(overlaps.of[predictor.name].allowed):
            compared[place] = sample.cases.run(_spread(partial(_used_cells, predictor.name, among)))
    each = zip(numbers, used, filled, compared, strict=True)
    facts = sample.cases.run(together(_number_facts(*one, outcomes) for one in each))
    return {predictor.name: found for predictor, found in zip(numbers, facts, strict=True)}
