"""Which moves between two runs are more than chance would explain.

Each move is tested as if the runs were separate samples. Shared rows make the two estimates move
together, so the test then raises fewer false alarms, never more. Holm's method keeps the chance of
any false alarm in a report within the level. A real change also needs intervals that lie apart:
with the level alone, two in five years of monthly reports would hold a false alarm.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

from logitreport.results import Results
from logitreport.results.changes import Judged, Rate
from logitreport.results.ranking import holm
from logitreport.results.values import Interval, wilson

_HIGHEST_LEVEL = 0.05


class Reach(NamedTuple):
    """An estimate, and the standard errors that its lower and upper limits stand for.

    Two are kept because limits can be lopsided, and they allow for whatever the interval does.
    """

    estimate: float
    down: float
    up: float


def z_of(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def level(confidence: float) -> float:
    return min(round(1 - confidence, 12), _HIGHEST_LEVEL)


def ratio_reach(ratio: Interval, confidence: float) -> Reach | None:
    estimate, low, high = ratio["estimate"], ratio["ci_low"], ratio["ci_high"]
    if not estimate or not (low or high):
        return None
    down, up = (abs(math.log(end / estimate)) if end else math.inf for end in (low, high))
    return Reach(math.log(estimate), down / z_of(confidence), up / z_of(confidence))


def as_odds(rate: Interval) -> Interval:
    shares = rate["estimate"], rate["ci_low"], rate["ci_high"]
    estimate, low, high = (share / (1 - share) if share and share < 1 else None for share in shares)
    return {"estimate": estimate, "ci_low": low, "ci_high": high}


def rate_reach(rate: Interval, confidence: float) -> Reach | None:
    if rate["ci_low"] is None or rate["ci_high"] is None:
        return None
    return ratio_reach(as_odds(rate), confidence)


def compared(old: Reach | None, new: Reach | None, confidence: float) -> Judged:
    """By the two limits that face each other (Zou and Donner 2008). `judge` has the last word."""
    p_value, apart = None, False
    if old and new:
        lower, higher = sorted((old, new))
        gap, error = higher.estimate - lower.estimate, math.hypot(lower.up, higher.down)
        p_value = math.erfc(gap / error / math.sqrt(2)) if error else None
        apart = gap > z_of(confidence) * (lower.up + higher.down)
    return {"p_value": p_value, "adjusted_p_value": None, "apart": apart, "real": False}


def judge(moves: Sequence[Judged], tests: int, confidence: float) -> None:
    """Fills in the verdicts. `tests` also counts the comparisons that did not move at all."""
    p_values = [one["p_value"] for one in moves]
    unmoved = [1.0] * (tests - sum(p_value is not None for p_value in p_values))
    for one, adjusted in zip(moves, holm([*p_values, *unmoved]), strict=False):
        one["adjusted_p_value"] = adjusted
        one["real"] = adjusted is not None and one["apart"] and adjusted < level(confidence)


def rates(results: Results) -> list[Rate]:
    """How common the target is, or each of several outcomes; none if the design chose that."""
    if results["about"]["study"] == "case-control" or results["matching"]:
        return []
    response, about = results["response"], results["about"]
    is_plain = results["errors"] in ("model", "robust") and not (
        about["sampling_weights"] or results["random_effects"]
    )
    designed, found = response.get("share_intervals"), list[Rate]()
    for at, (outcome, share) in enumerate(zip(response["levels"], response["shares"], strict=True)):
        if share is None:
            continue
        low = high = None
        if designed:
            low, high = designed[at]["ci_low"], designed[at]["ci_high"]
        elif is_plain:
            low, high = wilson(share, results["n"], z_of(results["confidence"]))
        found.append({"outcome": outcome, "estimate": share, "ci_low": low, "ci_high": high})
    is_binary = results["family"] == "binary"
    return [one for one in found if not is_binary or one["outcome"] == response["target"]]
