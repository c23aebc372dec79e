"""How good the forecasts of one event were, and the verdicts on them."""

from dataclasses import replace
from functools import partial, reduce
from operator import add

import numpy as np
from scipy.special import logit

from logitreport.core.blocks import Block
from logitreport.estimators.inference import interval_of
from logitreport.estimators.recalibration import Precision, last_coefficient
from logitreport.questions import quality
from logitreport.questions.decisions import gains
from logitreport.questions.forecasts import Forecasts
from logitreport.results.validation import EventScore, Level, Ranking, Spread
from logitreport.results.values import Interval
from logitreport.sums.passes import Passes, together, total_of, viewing
from logitreport.sums.tally import Bins, Tally

# A miss that matters: odds off by about a fifth, as from 30% to 34%, or a slope off by as much.
_MATERIAL_MISS, _MATERIAL_SLOPE = 0.2, 0.8
_FAIR_AREA, _GOOD_AREA = 0.7, 0.8
_FEWEST_FOR_PERFECT = 3  # among ten, luck ranks three at the top once in 120 times
_ENOUGH_EVENTS = 100  # Collins, Ogundimu and Altman (2016)


def _sums(event: int, block: Forecasts) -> tuple[dict[int, Tally], np.ndarray]:
    p, happened = block.chances[event], block.happened[event]
    tally = quality.tally_of(p, happened, block.weight, block.count, quality.EXACT_UP_TO)
    noise = block.weight**2 / block.count @ (p * (1 - p))
    return {block.fold: tally}, np.array([(happened - p) ** 2 @ block.weight, noise])


def _influences(
    event: int, folds: dict[int, Bins], area: float, gap: float, by_cluster: bool, block: Forecasts
) -> Tally | np.ndarray:
    """Each unit's share of the errors in the pairs ranked rightly, and in the events missed."""
    p, happened, bins = block.chances[event], block.happened[event], folds[block.fold]
    at = np.searchsorted(bins.keys, quality.rank_keys(p), side="right") - 1
    events, others = bins.sums[:2]
    below = (np.cumsum(others) - others / 2)[at] - area * others.sum()
    above = (1 - area) * events.sum() - (np.cumsum(events) - events / 2)[at]
    each = np.array([np.where(happened, below, above), happened - p - gap]) * block.weight
    if by_cluster and block.cluster is not None:
        return Tally.of(block.cluster, each)
    return (each**2 / block.count).sum(axis=1)


def _errors(
    event: int, folds: dict[int, Bins], area: float, gap: float, precision: Precision
) -> Passes[np.ndarray]:
    """By linearisation: for clusters that is Obuchowski's (1997) form of DeLong's variance."""
    found = yield partial(_influences, event, folds, area, gap, bool(precision.clusters))
    squares = (found.bins().sums ** 2).sum(axis=1) if precision.clusters else found
    units = precision.clusters or precision.n
    return np.sqrt(squares * units / max(units - 1, 1))


def _for_intercept(event: int, block: Forecasts) -> Block:
    y, odds = block.happened[event].astype(np.int8), logit(block.chances[event])
    return Block(np.ones((len(y), 1)), y, block.count, block.weight, odds, block.cluster)


def _for_slope(event: int, folds: list[int], block: Forecasts) -> Block:
    """Each fold has its own intercept, for the same reason that pairs are formed within folds."""
    rows = _for_intercept(event, block)
    x = np.column_stack([rows.x * np.equal(folds, block.fold), logit(block.chances[event])])
    return replace(rows, x=x, offset=None)


def _recalibrated(
    event: int, folds: dict[int, Bins], precision: Precision
) -> Passes[list[Interval]]:
    """The intercept, with the slope held at 1, and the slope. Neither if it would be infinite."""
    sides = [[np.flatnonzero(side > 0) for side in bins.sums[:2]] for bins in folds.values()]
    mixed = [(events, others) for events, others in sides if len(events) and len(others)]
    fits = []
    if all(any(map(len, side)) for side in zip(*sides, strict=True)):
        fits.append(viewing(partial(_for_intercept, event), last_coefficient(1, precision)))
    if any(a[0] < b[-1] for a, b in mixed) and any(b[0] < a[-1] for a, b in mixed):
        slope = last_coefficient(len(folds) + 1, precision)
        fits.append(viewing(partial(_for_slope, event, list(folds)), slope))
    return [*(yield from together(fits)), interval_of(), interval_of()][:2]


def _ranking(auc: Interval, rarer: float) -> Ranking:
    area, low, high = auc["estimate"], auc["ci_low"], auc["ci_high"]
    if area in (0, 1) and rarer >= _FEWEST_FOR_PERFECT:  # which has no interval
        return "good" if area else "reversed"
    if area is None or low is None or high is None:
        return "unknown"
    if low <= 0.5:
        return "reversed" if high < 0.5 else "none"
    return "good" if area >= _GOOD_AREA else "fair" if area >= _FAIR_AREA else "weak"


def _level(observed: float, expected: float, margin: float) -> Level:
    if abs(logit(observed) - logit(expected)) < _MATERIAL_MISS:
        return "close"
    if abs(observed - expected) > margin:
        return "too-low" if observed > expected else "too-high"
    return "perhaps-low" if observed > expected else "perhaps-high"


def _spread(slope: Interval) -> Spread:
    value, low, high = slope["estimate"], slope["ci_low"], slope["ci_high"]
    if value is None or low is None or high is None:
        return "unknown"
    if _MATERIAL_SLOPE <= value <= 1 / _MATERIAL_SLOPE:
        return "close"
    return "too-wide" if high < 1 else "too-narrow" if low > 1 else "unknown"


def _around(area: float, margin: float) -> Interval:
    if not margin > 1e-12 and area != 0.5:
        return interval_of(area)
    return interval_of(area, max(area - margin, 0), min(area + margin, 1))


def event_score(event: int, name: str, guess: float, precision: Precision) -> Passes[EventScore]:
    """`guess` is the event's share among the fitted rows."""
    tallies, (squares, noise) = yield from total_of(partial(_sums, event))
    folds = {fold: tally.bins() for fold, tally in tallies.items()}
    bins = reduce(add, tallies.values()).bins()
    events, others, predicted, count, event_count = bins.sums.sum(axis=1).tolist()
    total = events + others
    observed, expected = events / total, predicted / total
    # Pairs are formed within folds: pooling would rank by the folds' intercepts, and score low.
    ranked, pairs = np.sum([quality.pairs_in(one) for one in folds.values()], axis=0).tolist()
    area, critical = ranked / pairs if pairs else 0.5, precision.critical
    errors = yield from _errors(event, folds, area, observed - expected, precision)
    auc = _around(area, critical * float(errors[0]) / pairs) if pairs else interval_of()
    if pairs and precision.is_plain and len(folds) == 1:
        auc = quality.area_under(bins, critical)
    # With few events their own scatter is no guide, so the forecasts' is the least allowed.
    least = np.sqrt(noise)
    margin = critical * (least if precision.is_plain else max(errors[1], least)) / total
    margin += 0.5 / count  # events come whole
    rarer = min(event_count, count - event_count)
    intercept, slope = yield from _recalibrated(event, folds, precision)
    return {
        "outcome": name,
        "events": round(event_count),
        "auc": auc,
        "brier": float(squares / total),
        "brier_guessing": observed * (1 - guess) ** 2 + (1 - observed) * guess**2,
        "observed": observed,
        "expected": expected,
        "calibration_intercept": intercept["estimate"],
        "calibration_intercept_interval": intercept,
        "calibration_slope": slope["estimate"],
        "calibration_slope_interval": slope,
        "gains": gains(bins, critical if precision.is_plain else None),
        "ranking": _ranking(auc, rarer),
        "level": _level(observed, expected, float(margin)),
        "spread": _spread(slope),
        "is_rough": rarer < _ENOUGH_EVENTS,
    }
