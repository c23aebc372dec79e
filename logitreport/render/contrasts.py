"""The comparisons in the results, joined up and ranked. No words here."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from logitreport.render import numbers
from logitreport.results import Difference, OddsRatio, Results
from logitreport.results.values import Interval, Value

Direction = Literal["higher", "lower", "open", "no_interval", "unknown"]


def direction(interval: Interval, neutral: float = 1) -> Direction:
    if interval["estimate"] is None:
        return "unknown"
    if interval["ci_low"] is None and interval["ci_high"] is None:
        return "no_interval"
    if interval["ci_low"] is not None and interval["ci_low"] > neutral:
        return "higher"
    if interval["ci_high"] is not None and interval["ci_high"] < neutral:
        return "lower"
    return "open"


def log_ratio(ratio: Interval) -> float:
    return math.log(max(ratio["estimate"] or 0, 1e-300))


def clarity(ratio: Interval) -> float:
    """The distance from 1 in half-intervals. Unlike a p-value, it does not round to 0."""
    if ratio["estimate"] is None:
        return -1
    nearer = ratio["ci_low"] if ratio["estimate"] > 1 else ratio["ci_high"]
    if not nearer:
        return 0
    return abs(log_ratio(ratio)) / max(abs(log_ratio(ratio) - math.log(nearer)), 1e-12)


def is_vague(ratio: Interval) -> bool:
    low, high = ratio["ci_low"], ratio["ci_high"]
    return not low or high is None or high / low > 50


@dataclass
class Contrast:
    """Two values of a variable, with every odds ratio and difference between them."""

    variable: str
    first: Value
    second: Value
    given: Mapping[str, Value]
    ratios: list[OddsRatio] = field(default_factory=list)
    differences: dict[str, Difference] = field(default_factory=dict)

    @property
    def clearest(self) -> OddsRatio:
        return max(self.ratios, key=clarity)

    @property
    def clarity(self) -> float:
        return clarity(self.clearest)

    def chances(self, levels: Sequence[str]) -> tuple[list[float], list[float]] | None:
        """The chances of the levels at the first value and at the second, if all are known."""
        firsts, seconds = [], []
        for level in levels:
            gap = self.differences.get(level)
            if gap is None or gap["chance_from"] is None or gap["chance_to"] is None:
                return None
            firsts.append(gap["chance_from"])
            seconds.append(gap["chance_to"])
        return firsts, seconds

    def main_difference(self, target: str | None) -> Difference | None:
        """The target's or the clearest ratio's, unless another is more than twice as large."""
        target = target or self.clearest["outcome"]
        known = [gap for gap in self.differences.values() if self.chances([gap["outcome"]])]
        return max(
            (gap for gap in known if gap["estimate"] is not None),
            key=lambda gap: abs(gap["estimate"] or 0) * (2 if gap["outcome"] == target else 1),
            default=None,
        )


def contrasts_by_variable(results: Results) -> dict[str, list[Contrast]]:
    def key(entry: OddsRatio | Difference) -> tuple[object, ...]:
        return entry["variable"], entry["from"], entry["to"], *sorted(entry["given"].items())

    joined: dict[tuple[object, ...], Contrast] = {}
    for ratio in results["odds_ratios"]:
        fresh = Contrast(ratio["variable"], ratio["from"], ratio["to"], ratio["given"])
        joined.setdefault(key(ratio), fresh).ratios.append(ratio)
    for difference in results["differences"]:
        if contrast := joined.get(key(difference)):
            contrast.differences[difference["outcome"]] = difference
    grouped: dict[str, list[Contrast]] = {one["name"]: [] for one in results["variables"]}
    for contrast in joined.values():
        grouped[contrast.variable].append(contrast)
    return {name: contrasts for name, contrasts in grouped.items() if contrasts}


def clearest(contrasts: Sequence[Contrast]) -> Contrast:
    # Rounded, so that ties fall to the first whatever the last bits of the fit.
    return max(contrasts, key=lambda contrast: round(contrast.clarity, 6))


def most_unlike(contrast: Contrast, contrasts: Sequence[Contrast]) -> Contrast | None:
    """The same two values in the group where their odds ratio differs most."""
    at = contrast.ratios.index(contrast.clearest)
    others = [
        other
        for other in contrasts
        if other is not contrast
        and other.second == contrast.second
        and other.ratios[at]["estimate"] is not None
    ]
    return max(
        others,
        key=lambda other: abs(log_ratio(other.ratios[at]) - log_ratio(contrast.clearest)),
        default=None,
    )


@dataclass(frozen=True)
class Gap:
    """A difference as the reader gets it: one rounded chance less the other."""

    places: int
    size: float
    low: float | None
    high: float | None


def rounded_gap(difference: Difference, out_of: int) -> Gap:
    """With the fewest decimals at which the subtraction is near the truth, and in its interval."""
    first, second = difference["chance_from"] or 0, difference["chance_to"] or 0
    low, high = difference["ci_low"], difference["ci_high"]
    exact = (second - first) * out_of
    for places in range(4):
        shown = [numbers.rounded(chance * out_of, places) for chance in (first, second)]
        size = numbers.rounded(shown[1] - shown[0], places)
        # A gap of 3.96 is not 3.
        is_near = size == numbers.rounded(exact, places) or abs(size - exact) < abs(exact) / 10
        if low is None or high is None:
            if is_near or places:
                return Gap(places, size, None, None)
            continue
        ends = [_limit(max(-1, min(1, end)) * out_of, places) for end in (low, high)]
        if (is_near or places) and ends[0] <= size <= ends[1] and ends[0] < ends[1]:
            break
    return Gap(places, size, ends[0], ends[1])


def _limit(value: float, places: int) -> float:
    """A limit keeps its sign: 0.4 fewer is not 0."""
    return numbers.rounded(value, places) or float(f"{value:.0e}")
