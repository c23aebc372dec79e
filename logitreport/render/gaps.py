"""The difference between two chances, as the reader gets it: one rounded chance less the other."""

from typing import NamedTuple

from logitreport.render import numbers
from logitreport.render.wording import Wording
from logitreport.results.values import Interval


class RoundedGap(NamedTuple):
    places: int
    size: float
    low: float | None
    high: float | None


def rounded_gap(first: float, second: float, limits: Interval, out_of: int) -> RoundedGap:
    """With the fewest decimals at which the subtraction is near the truth, and in its interval."""
    exact, low, high = (second - first) * out_of, limits["ci_low"], limits["ci_high"]
    for places in range(4):
        shown = [numbers.rounded(chance * out_of, places) for chance in (first, second)]
        size = numbers.rounded(shown[1] - shown[0], places)
        # A gap of 3.96 is not 3.
        is_near = places or size == numbers.rounded(exact) or abs(size - exact) < abs(exact) / 10
        if low is None or high is None:
            gap, is_within = RoundedGap(places, size, None, None), True
        else:
            start, end = (_limit(max(-1, min(1, one)) * out_of, places) for one in (low, high))
            gap, is_within = RoundedGap(places, size, start, end), start <= size <= end != start
        if is_near and is_within:
            break
    return gap


def _limit(value: float, places: int) -> float:
    """A limit keeps its sign: 0.4 fewer is not 0."""
    return numbers.rounded(value, places) or float(f"{value:.0e}")


def gap_sentence(words: Wording, gap: RoundedGap) -> str:
    if gap.low is None or gap.high is None:
        interval = words.span(None, None)
    else:
        form = "more" if gap.low >= 0 else "fewer" if gap.high <= 0 else "either"
        ends = [numbers.limit(abs(end), gap.places) for end in (gap.low, gap.high)]
        interval = words.say(f"gap.interval.{form}", low=ends[0], high=ends[1])
    form = "more" if gap.size > 0 else "fewer" if gap.size < 0 else "same"
    size = numbers.fixed(abs(gap.size), gap.places)
    return words.say(f"gap.{form}", size=size, interval=interval)
