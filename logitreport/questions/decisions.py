"""What acting on a forecast would do: gains by tenth, thresholds, and the decision curve."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np

from logitreport.estimators.inference import number
from logitreport.questions.forecasts import Forecasts
from logitreport.questions.quality import calibration_of, equal_groups
from logitreport.results.validation import DecisionPoint, Tenth, Threshold
from logitreport.results.values import narrowed
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Bins

_CURVE_POINTS = 50
# A chance that is 0.5 but for the solver's last digits is at the threshold.
_TIE = 1 - 1e-8


def gains(bins: Bins, z: float | None) -> list[Tenth]:
    sums = bins.sums[:, ::-1]
    events, sizes = sums[0], sums[0] + sums[1]
    tenths = equal_groups(sizes, 10) + 1
    return [
        {
            "tenth": tenth,
            "events": round(sums[4, tenths == tenth].sum()),
            **calibration_of(sums[:, tenths == tenth], z),
            "share_so_far": float(sizes[tenths <= tenth].sum() / sizes.sum()),
            "events_so_far": number(events[tenths <= tenth].sum() / (events.sum() or np.nan)),
        }
        for tenth in np.unique(tenths).tolist()
    ]


def _between(event: int, thresholds: np.ndarray, block: Forecasts) -> np.ndarray:
    reached = np.searchsorted(thresholds * _TIE, block.chances[event], side="right")
    sides = (block.happened[event], 1 - block.happened[event])
    amounts = [amount * side for amount in (block.count, block.weight) for side in sides]
    return np.array([np.bincount(reached, one, len(thresholds) + 1) for one in amounts])


def at_thresholds(event: int, thresholds: Sequence[float]) -> Passes[list[Threshold]]:
    """Net benefit is Vickers and Elkin's (2006)."""
    rising = np.sort(thresholds)
    between = yield from total_of(partial(_between, event, rising))
    found: list[Threshold] = []
    for at, threshold in enumerate(rising.tolist(), 1):
        above, below = between[:, at:].sum(axis=1), between[:, :at].sum(axis=1)
        shares = (np.append(above[2:], below[2:]) / between[2:].sum()).tolist()
        cost = threshold / (1 - threshold)
        benefit = shares[0] - cost * shares[1]
        of_all = shares[0] + shares[2] - cost * (shares[1] + shares[3])
        best: Literal["model", "everyone", "nobody"] = "everyone" if of_all > 0 else "nobody"
        found.append(
            {
                "threshold": threshold,
                "true_positives": round(above[0]),
                "false_positives": round(above[1]),
                "false_negatives": round(below[0]),
                "true_negatives": round(below[1]),
                "shares": shares,
                "net_benefit": benefit,
                "net_benefit_of_all": of_all,
                "best": "model" if benefit > max(of_all, 0) + 1e-12 else best,
            }
        )
    return [found[at] for at in np.searchsorted(rising, thresholds)]


def decision_curve(event: int, highest: float) -> Passes[list[DecisionPoint]]:
    """Up to a round threshold at or above `highest`."""
    power = 10.0 ** np.floor(np.log10(highest))
    top = min(next(d * power for d in (1, 2, 2.5, 4, 5, 10) if d * power >= highest), 1)
    grid = (np.arange(1, _CURVE_POINTS + (top < 1)) * top / _CURVE_POINTS).round(15)
    found = yield from at_thresholds(event, grid.tolist())
    return [narrowed(DecisionPoint, one) for one in found]
