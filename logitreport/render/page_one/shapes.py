"""How the chance runs along a number, read from its curve. No words here."""

import math
from itertools import accumulate
from typing import Literal, NamedTuple

from logitreport.render.numbers import round_within
from logitreport.render.page_one.reading import Ends, is_after
from logitreport.results import Curve, CurveLine, Results
from logitreport.results.findings import Finding

Shape = Literal["rising", "falling", "peak", "trough", "uneven"]
_TAIL = 0.1  # of the individuals at each end of a number, where a curve's turns do not count
_NEAR_TURN = 0.15  # of a curve's height
_MOSTLY = 0.5  # of a curve's height, from end to end


class _Spot(NamedTuple):
    x: float
    height: float
    low: float
    high: float

    def is_clear_of(self, lower: "_Spot", least: float) -> bool:
        doubt = math.hypot(self.height - self.low, lower.high - lower.height)
        return self.height - lower.height > max(doubt, least)


def _main_range(curve: Curve) -> tuple[float, float]:
    totals = list(accumulate(sum(counts) for counts in curve["bin_counts"]))
    if not totals:  # `min_cell` has hidden them, and has cut off the tails
        return -math.inf, math.inf
    bins = list(zip(curve["bin_x"], totals, strict=True))
    first, last = (
        next(x for x, total in bins if total >= share * totals[-1]) for share in (_TAIL, 1 - _TAIL)
    )
    return first, last


def _stretch(curve: Curve, line: CurveLine, has_chances: bool) -> list[_Spot]:
    """Odds ratios are read on the log scale, as they are drawn."""
    (first, last), scale = _main_range(curve), float if has_chances else math.log
    spots = zip(line["x"], line["estimate"], line["ci_low"], line["ci_high"], strict=True)
    return [
        _Spot(x, scale(height), scale(low) if low else -math.inf, scale(high) if high else math.inf)
        for x, height, low, high in spots
        if first <= x <= last and height
    ]


def _stretches(results: Results, finding: Finding) -> list[list[_Spot]]:
    """Of the line for everyone, if there is one, or else of each group's."""
    lines = [
        (curve, line)
        for curve in results["curves"]
        if curve["variable"] == finding["variable"]
        for line in curve["lines"]
        if line["outcome"] == finding["outcome"]
    ]
    lines = [(curve, line) for curve, line in lines if not line["given"]] or lines
    return [_stretch(*one, results["model"]["has_chances"]) for one in lines]


def _moves(spots: list[_Spot]) -> str:
    """Each rise (+) and fall (-) that stands clear of the intervals, in order."""
    moves, top, bottom = "", spots[0], spots[0]
    # On large data even a ripple is clear, but it does not change what the curve is like.
    ripple = _NEAR_TURN * (max(one.height for one in spots) - min(one.height for one in spots))
    for spot in spots:
        if not moves.endswith("+") and spot.is_clear_of(bottom, ripple):
            moves, top = moves + "+", spot
        elif not moves.endswith("-") and top.is_clear_of(spot, ripple):
            moves, bottom = moves + "-", spot
        top = spot if spot.height > top.height else top
        bottom = spot if spot.height < bottom.height else bottom
    return moves


def _bend(spots: list[_Spot]) -> Shape | None:
    """None if it goes mostly one way."""
    if len(spots) < 3:
        return None
    moves, heights = _moves(spots), [spot.height for spot in spots]
    if moves in ("+-", "-+"):
        return "peak" if moves == "+-" else "trough"
    is_one_way = abs(heights[-1] - heights[0]) >= _MOSTLY * (max(heights) - min(heights))
    return None if is_one_way and len(moves) < 2 else "uneven"


def shape(results: Results, finding: Finding, pair: Ends) -> Shape:
    bends = {_bend(spots) for spots in _stretches(results, finding)}
    if bends - {None}:
        return bends.pop() or "uneven" if len(bends) == 1 else "uneven"
    return "rising" if is_after(pair.high["value"], pair.low["value"]) else "falling"


def is_one_way(results: Results, finding: Finding) -> bool:
    return not any(map(_bend, _stretches(results, finding)))


def turn(results: Results, finding: Finding, is_peak: bool) -> tuple[float, float | None]:
    """Where a curve has its peak or trough; or the two ends, if it stays near that for long."""
    spots, point = _stretches(results, finding)[0], finding["high" if is_peak else "low"]
    heights = [spot.height if is_peak else -spot.height for spot in spots]
    least = max(heights) - _NEAR_TURN * (max(heights) - min(heights))
    near = [spot.x for spot, height in zip(spots, heights, strict=True) if height >= least]
    first, last = spots[0].x, spots[-1].x
    if near[-1] - near[0] >= (last - first) / 2:
        return round_within(near[0], first, last), round_within(near[-1], first, last)
    # The values that are compared may be the analyst's own, and far from the turn.
    if point and not isinstance(point["value"], str) and near[0] <= point["value"] <= near[-1]:
        return point["value"], None
    return round_within(spots[heights.index(max(heights))].x, first, last), None
