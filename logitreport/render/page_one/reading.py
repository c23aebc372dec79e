"""What goes with a finding, looked up in the results. No words here."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Literal, NamedTuple

from logitreport.render.numbers import round_within
from logitreport.results import Curve, CurveLine, OddsRatio, Results
from logitreport.results.findings import Finding, Point
from logitreport.results.values import Interval, Value

Shape = Literal["rising", "falling", "peak", "trough"]
_TAIL = 0.1  # of the individuals at each end of a number, where a curve's turns do not count
_NEAR_TURN = 0.15  # of a curve's height


class Ends(NamedTuple):
    high: Point
    low: Point


class GridGroup(NamedTuple):
    """One group of an interaction, with the chance at each level of the finding's variable."""

    given: Mapping[str, Value]
    chances: dict[Value, float | None]


def ends(finding: Finding) -> Ends | None:
    points = {point["value"]: point for point in finding["points"]}
    if finding["high"] is None or finding["low"] is None:
        return None
    return Ends(points[finding["high"]["value"]], points[finding["low"]["value"]])


def is_one_sided(point: Point) -> bool:
    """Whether none or all had the outcome, so that its odds say nothing."""
    return bool(point["total"]) and point["events"] in (0, point["total"])


def is_empty(results: Results, point: Point) -> bool:
    """Whether the model has nothing to go on there. A scale has its other levels."""
    borrows = results["family"] == "ordinal" and 0 < (point["chance"] or 0) < 1
    return results["model"]["has_chances"] and is_one_sided(point) and not borrows


def _excludes(interval: Interval | None, neutral: float) -> bool:
    return interval is not None and (interval["ci_low"] or neutral) > neutral


def has_direction(finding: Finding) -> bool:
    """A variable can be linked with the outcome as a whole, while its two ends do not differ."""
    if finding["tested_with"] or any(map(is_one_sided, ends(finding) or ())):
        return True
    ratio, difference = finding["odds_ratio"], finding["difference"]
    # The odds against one other outcome can be higher where the chance is not.
    follows_odds = not (ratio and ratio["against"] and difference)
    return _excludes(difference, 0) or (follows_odds and _excludes(ratio, 1))


def are_extremes(results: Results, finding: Finding, pair: Ends) -> bool:
    """A small level may lie beyond the two that are compared."""
    if "hidden" in results and finding["variable"] in results["hidden"]["estimates"]:
        return False
    heights = {point["value"]: point["chance"] for point in finding["points"]}
    if pair.high["chance"] is None:
        ratios = [one for one in own_ratios(results, finding) if not one["given"]]
        heights = {one["from"]: 1 for one in ratios} | {
            one["to"]: one["estimate"] for one in ratios
        }
    known = [height for height in heights.values() if height is not None]
    return bool(known) and [max(known), min(known)] == [heights.get(end["value"]) for end in pair]


def size(finding: Finding) -> float:
    """That by which findings are ranked: the gap in chance, or else the odds ratio."""
    interval = finding["difference"] or finding["odds_ratio"]
    return (interval and interval["estimate"]) or 0


def own_ratios(results: Results, finding: Finding) -> list[OddsRatio]:
    """The model's odds ratios for the variable. Of several outcomes, those of the finding's."""
    ratios = [one for one in results["odds_ratios"] if one["variable"] == finding["variable"]]
    return [one for one in ratios if one["outcome"] in (None, finding["outcome"])]


def strongest(results: Results, finding: Finding) -> OddsRatio | None:
    """Of the variable's odds ratios, that whose interval keeps furthest from 1."""

    def clearance(ratio: OddsRatio) -> float:
        return max(ratio["ci_low"] or 0, 1 / ratio["ci_high"] if ratio["ci_high"] else 0)

    best = max(own_ratios(results, finding), key=clearance, default=None)
    return best if best and best["given"] and clearance(best) > 1 else None


def is_after(value: Value, other: Value) -> bool:
    """Of two numbers, or of two dates, whose text sorts by time."""
    if isinstance(value, str) or isinstance(other, str):
        return str(value) > str(other)
    return value > other


def chances_of(results: Results, finding: Finding, outcome: str, pair: Ends) -> list[float | None]:
    """Those of another outcome, at the finding's two ends."""
    chances = {
        one["value"]: one["estimate"]
        for one in results["probabilities"]
        if (one["variable"], one["outcome"]) == (finding["variable"], outcome)
    }
    return [chances.get(end["value"]) for end in pair]


def grid(results: Results, finding: Finding) -> list[GridGroup]:
    groups: dict[tuple[object, ...], GridGroup] = {}
    for one in results["differences"]:
        if one["given"] and (one["variable"], one["outcome"]) == (
            finding["variable"],
            finding["outcome"],
        ):
            group = groups.setdefault(tuple(one["given"].items()), GridGroup(one["given"], {}))
            group.chances.setdefault(one["from"], one["chance_from"])
            group.chances[one["to"]] = one["chance_to"]
    return list(groups.values())


def _main_stretch(curve: Curve, line: CurveLine) -> list[int]:
    totals = list(accumulate(sum(counts) for counts in curve["bin_counts"]))
    if not totals:  # `min_cell` has hidden them, and has cut off the tails
        return [at for at, chance in enumerate(line["estimate"]) if chance]
    first, last = (
        next(
            x
            for x, total in zip(curve["bin_x"], totals, strict=True)
            if total >= share * totals[-1]
        )
        for share in (_TAIL, 1 - _TAIL)
    )
    return [at for at, x in enumerate(line["x"]) if first <= x <= last and line["estimate"][at]]


def _turn(curve: Curve, line: CurveLine) -> Shape | None:
    """A turn counts only if it stands clear of the intervals at both ends of the stretch."""
    stretch = _main_stretch(curve, line)
    if len(stretch) < 3:
        return None
    heights = [line["estimate"][at] or 0 for at in stretch]
    sides = (stretch[0], stretch[-1])
    if all(max(heights) > (line["ci_high"][at] or max(heights)) for at in sides):
        return "peak"
    if all(min(heights) < (line["ci_low"][at] or 0) for at in sides):
        return "trough"
    return None


def _lines(results: Results, finding: Finding) -> list[tuple[Curve, CurveLine]]:
    """The line for everyone, if there is one, or else that of each group."""
    lines = [
        (curve, line)
        for curve in results["curves"]
        if curve["variable"] == finding["variable"]
        for line in curve["lines"]
        if line["outcome"] == finding["outcome"]
    ]
    return [(curve, line) for curve, line in lines if not line["given"]] or lines


def plateau(results: Results, finding: Finding, is_peak: bool) -> tuple[float, float] | None:
    """Where a curve stays near its peak or trough, if that is a wide stretch."""
    curve, line = _lines(results, finding)[0]
    stretch = _main_stretch(curve, line)
    xs = [line["x"][at] for at in stretch]
    heights = [(line["estimate"][at] or 0) * (1 if is_peak else -1) for at in stretch]
    least = max(heights) - _NEAR_TURN * (max(heights) - min(heights))
    near = [x for x, height in zip(xs, heights, strict=True) if height >= least]
    if near[-1] - near[0] < (xs[-1] - xs[0]) / 2:
        return None
    start, end = (round_within(x, line["x"][0], line["x"][-1]) for x in (near[0], near[-1]))
    return start, end


def shape(results: Results, finding: Finding, pair: Ends) -> Shape:
    """How the chance runs along a number."""
    turns = {_turn(*pair) for pair in _lines(results, finding)}
    if len(turns) == 1 and (turn := turns.pop()):
        return turn
    return "rising" if is_after(pair.high["value"], pair.low["value"]) else "falling"
