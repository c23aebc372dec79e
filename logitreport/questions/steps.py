"""Which two values of a number to compare, when the spec does not say."""

import math

from logitreport.questions.describe import Spread


def _tidy(value: float) -> float:
    """Without the noise that binary fractions leave, as in 0.1 + 0.2."""
    return float(f"{value:.13g}")


def default_step(spread: Spread) -> float:
    """The power of ten at or below the interquartile range."""
    width = spread.quartiles[2] - spread.quartiles[0] or spread.ends[1] - spread.ends[0] or 1
    step = float(f"1e{math.floor(math.log10(float(f'{width:.10g}')))}")
    return max(step, 1.0) if spread.is_whole else step


def default_pair(spread: Spread) -> tuple[float, float]:
    low, _, high = spread.quartiles
    low, high = (low, high) if low < high else spread.deciles
    return _tidy(low), _tidy(high)


def typical(spread: Spread, ends: tuple[float, float]) -> float:
    """The median, to a precision that suits the spread."""
    median = spread.quartiles[1]
    rounded = float(math.floor(median)) if spread.is_whole else median
    grain = default_step(spread) / 100
    if float(f"{rounded:.3g}") != rounded and (grain >= 1 or not spread.is_whole):
        rounded = _tidy(round(median / grain) * grain)
    return rounded if ends[0] <= rounded <= ends[1] else min(max(median, ends[0]), ends[1])


def pair_a_step_apart(
    step: float, median: float, ends: tuple[float, float], is_date: bool
) -> tuple[float, float]:
    """From a round value near the median, and within the data if they are wide enough."""
    for grain in (1.0,) if is_date else (step, step / 2, step / 10):
        below = math.floor(_tidy(median / grain)) * grain
        for start in map(_tidy, (below, below + grain, below - grain, below - step)):
            if ends[0] <= start and _tidy(start + step) <= ends[1]:
                return start, _tidy(start + step)
    return ends[0], _tidy(ends[0] + step)


def pair_a_factor_apart(
    factor: float, median: float, ends: tuple[float, float]
) -> tuple[float, float]:
    near = median if float(f"{median:.3g}") == median < 1 else float(f"{median:.2g}")
    for start in map(_tidy, (near / factor, near)):
        is_round = float(f"{start:.3g}") == start
        if is_round and ends[0] <= start and start * factor <= ends[1]:
            return start, _tidy(start * factor)
    start = max(ends[0], min(near, ends[1] / factor))
    return start, _tidy(start * factor)


def round_grain(most: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than this."""
    power = 10.0 ** math.floor(math.log10(_tidy(most)))
    return max(k * power for k in (1, 2, 5) if _tidy(k * power) <= _tidy(most))


def rounded_near(value: float, width: float, spread: Spread) -> float:
    """A round value within the data, much nearer to `value` than `width`."""
    # Where all values are positive, a small one is rounded by its own size.
    grain = round_grain(min(width / 6, value / 2.5) if spread.ends[0] > 0 else width / 6)
    grain = max(grain, 1.0) if spread.is_whole else grain
    near = [_tidy(k * grain) for k in (math.floor(value / grain), math.ceil(value / grain))]
    inside = [one for one in near if spread.ends[0] <= one <= spread.ends[1]]
    return min(inside or [value], key=lambda one: abs(one - value))


def wide_pair(spread: Spread) -> tuple[float, float]:
    """Across most of the range: round values near the 10th and 90th percentiles."""
    low, high = spread.deciles
    if low == high:
        return low, high
    first, last = (rounded_near(end, high - low, spread) for end in (low, high))
    return (first, last) if first < last else (low, high)
