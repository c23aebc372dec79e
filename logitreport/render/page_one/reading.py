"""What goes with a finding, looked up in the results. No words here."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from logitreport.results import Difference, OddsRatio, Results
from logitreport.results.findings import Finding, FindingPoint
from logitreport.results.values import Interval, Value

# Standard errors between two plain shares: to differ, and to do so when picked from many.
_APART, _FAR_APART = 2, 3
_WIDE_GAP, _NARROW_GAP = 0.2, 0.05  # between two chances
_MANY_TIMES, _FEW_TIMES = 2, 1.25  # one chance over the other
LEVEL_WITH = 1 / 3  # of the widest gap, within which two levels share a rank


class Ends(NamedTuple):
    high: FindingPoint
    low: FindingPoint


class GridGroup(NamedTuple):
    """One group of an interaction, with the chance at each level of the finding's variable."""

    given: Mapping[str, Value]
    chances: dict[Value, float | None]


def ends(finding: Finding) -> Ends | None:
    points = {point["value"]: point for point in finding["points"]}
    if finding["high"] is None or finding["low"] is None:
        return None
    return Ends(points[finding["high"]["value"]], points[finding["low"]["value"]])


def is_one_sided(point: FindingPoint) -> bool:
    """Whether none or all had the outcome, so that its odds say nothing."""
    return bool(point["total"]) and point["events"] in (0, point["total"])


def is_empty(results: Results, point: FindingPoint) -> bool:
    """Whether the model has nothing to go on there. A scale has its other levels."""
    borrows = results["family"] == "ordinal" and 0 < (point["chance"] or 0) < 1
    return results["model"]["has_chances"] and is_one_sided(point) and not borrows


def _excludes(interval: Interval | None, neutral: float) -> bool:
    return interval is not None and (interval["ci_low"] or neutral) > neutral


def _counted_apart(one: FindingPoint, other: FindingPoint) -> float:
    """By how many standard errors the first plain share exceeds the second."""
    if not (one["total"] and other["total"]) or None in (one["observed"], other["observed"]):
        return 0
    shares, sizes = (one["observed"] or 0, other["observed"] or 0), (one["total"], other["total"])
    common = (shares[0] * sizes[0] + shares[1] * sizes[1]) / sum(sizes)
    variance = common * (1 - common) * (1 / sizes[0] + 1 / sizes[1])
    return (shares[0] - shares[1]) / math.sqrt(variance) if variance > 0 else 0


def has_direction(finding: Finding) -> bool:
    """A variable can be linked with the outcome as a whole, while its two ends do not differ."""
    pair = ends(finding)
    if (
        pair and finding["tested_with"]
    ):  # the test is of others too, and only the counts are its own
        return _counted_apart(*pair) > _APART
    if pair and any(map(is_one_sided, pair)):  # the model's intervals are at their roughest
        is_whole = len(finding["points"]) == 2 and finding["odds_ratio"] is not None
        if (is_whole and not finding["varies"]) or _counted_apart(*pair) > _APART:
            return True
    ratio, difference = finding["odds_ratio"], finding["difference"]
    # The odds against one other outcome can be higher where the chance is not.
    follows_odds = not (ratio and ratio["against"] and difference)
    return _excludes(difference, 0) or (follows_odds and _excludes(ratio, 1))


def is_reversed(results: Results, finding: Finding) -> bool:
    """Whether the plain figures go the other way from the finding."""
    pair = ends(finding)
    if pair is None:
        return False
    if pair.high["observed"] is not None and pair.low["observed"] is not None:
        return pair.high["observed"] < pair.low["observed"]
    ratios = own_ratios(results, finding)
    alone = ratios[0]["unadjusted"] if len(ratios) == 1 else None
    if alone is None or results["family"] == "nominal" or results["chances_from"] != "model":
        return False
    is_up = (ratios[0]["estimate"] or 1) > 1
    return (alone["ci_high"] or 1) < 1 if is_up else (alone["ci_low"] or 1) > 1


def is_moved(results: Results, finding: Finding) -> bool:
    """Whether a check's refit gave it another size."""
    bearings = (check["bearing"] for check in results["checks"] if "bearing" in check)
    return any(
        one["variable"] == finding["variable"] for own in bearings for one in own["refitted"]
    )


def standout(finding: Finding) -> tuple[FindingPoint, bool] | None:
    """The small level that a clear link lies in, if the larger are alike; and if it is higher."""
    pair = ends(finding)
    if pair is None or finding["verdict"] != "clear" or has_direction(finding):
        return None
    found = []
    for point in (one for one in finding["points"] if one not in pair):
        for upper, lower in ((point, pair.high), (pair.low, point)):
            is_also_adjusted = (upper["chance"] or 0) >= (lower["chance"] or 0)
            if (apart := _counted_apart(upper, lower)) > _FAR_APART and is_also_adjusted:
                found.append((apart, point, upper is point))
    return max(found, key=lambda one: one[0])[1:] if found else None


def elsewhere(results: Results, finding: Finding) -> Difference | None:
    """Of the other outcomes' differences, that whose interval keeps furthest from 0."""

    def clearance(one: Difference) -> float:
        return max(one["ci_low"] or 0, -(one["ci_high"] or 0))

    others = [
        one
        for one in results["differences"]
        if one["variable"] == finding["variable"] and one["outcome"] != finding["outcome"]
        if not one["given"] and clearance(one) > 0
    ]
    return max(others, key=clearance, default=None)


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


def margin(finding: Finding) -> float:
    gap = finding["difference"]
    return ((gap["ci_high"] or 0) - (gap["ci_low"] or 0)) / 2 if gap else 0


def could_swap(ranked: Sequence[Finding]) -> bool:
    """Whether the lead of the first over the second is within their margins, or has none."""
    if len(ranked) < 2:
        return False
    first, second = ranked[:2]
    lead = size(first) - size(second)
    return not margin(first) or lead < math.hypot(margin(first), margin(second))


def level_with(finding: Finding, end: FindingPoint) -> list[FindingPoint]:
    """The levels near an end and not clearly apart from it, which share its rank."""
    alike = {
        gap["to"] if gap["from"] == end["value"] else gap["from"]
        for gap in finding.get("gaps", ())
        if end["value"] in (gap["from"], gap["to"])
        and (gap["ci_low"] or 0) < 0 < (gap["ci_high"] or 0)
        and abs(gap["estimate"] or 0) < LEVEL_WITH * size(finding)
    }
    return [point for point in finding["points"] if point["value"] in alike]


def outermost(finding: Finding, pair: Ends) -> FindingPoint | None:
    """The small level that lies furthest beyond the two that are compared."""

    def beyond(point: FindingPoint) -> float:
        chance, high, low = (one["chance"] for one in (point, *pair))
        return (
            0 if chance is None or high is None or low is None else max(chance - high, low - chance)
        )

    furthest = max(finding["points"], key=beyond)
    return furthest if beyond(furthest) > 0 and not is_one_sided(furthest) else None


def is_clearly_beyond(point: FindingPoint, pair: Ends) -> bool:
    return max(_counted_apart(point, pair.high), _counted_apart(pair.low, point)) > _APART


def size(finding: Finding) -> float:
    """That by which findings are ranked: the gap in chance, or else the odds ratio."""
    interval = finding["difference"] or finding["odds_ratio"]
    return (interval and interval["estimate"]) or 0


def magnitude(finding: Finding) -> str:
    """Whether a clear gap is "large" or "small", where its interval bears that out."""
    gap, times = finding["difference"], finding["risk_ratio"]
    if not (gap and times) or finding["varies"] or finding["verdict"] != "clear":
        return ""
    least = gap["ci_low"] or 0
    if least <= 0:
        return ""
    is_wide = size(finding) >= _WIDE_GAP and least >= _WIDE_GAP / 2
    if is_wide or (times["ci_low"] or 0) >= _MANY_TIMES:
        return "large"
    is_narrow = (gap["ci_high"] or 1) <= _NARROW_GAP
    return "small" if is_narrow and (times["ci_high"] or math.inf) <= _FEW_TIMES else ""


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
    """Those of another outcome at the finding's two ends, or on a curve, at the nearest points."""
    chances = {
        one["value"]: one["estimate"]
        for one in results["probabilities"]
        if (one["variable"], one["outcome"]) == (finding["variable"], outcome)
    }
    for curve in results["curves"]:
        for line in curve["lines"]:
            is_own = (curve["variable"], line["outcome"]) == (finding["variable"], outcome)
            for value in (end["value"] for end in pair if is_own and not line["given"]):
                if not isinstance(value, str) and curve["scale"] == "chance":
                    nearest = min((abs(x - value), at) for at, x in enumerate(line["x"]))[1]
                    chances.setdefault(value, line["estimate"][nearest])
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
