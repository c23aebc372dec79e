"""From values to places on a chart, and the round values to mark along the way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from math import ceil, exp, floor, log, log10

from logitreport.render import numbers
from logitreport.render.charts.canvas import PLAIN

Ticks = list[tuple[float, str]]

_EPOCH = date(1970, 1, 1)
_MOST_TICKS = 9


@dataclass(frozen=True)
class Scale:
    """The values from `low` to `high` lie from `start` to `end` on the canvas."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def __call__(self, value: float) -> float:
        """A value beyond either end is placed at that end."""
        low, value, high = self.low, min(max(value, self.low), self.high), self.high
        if self.log:
            low, value, high = log(low), log(value), log(high)
        share = (value - low) / (high - low) if high > low else 0.5
        return self.start + share * (self.end - self.start)

    def ticks(self, choices: Iterable[Ticks], upright: bool = False) -> Ticks:
        """The first of the choices whose labels stand clear of one another."""

        def half(label: str) -> float:
            # A long label gets more, since at the edge of the canvas it is moved inward.
            width = PLAIN.width(label)
            return 9 if upright else max(width / 2 + 5, 0.75 * width - 1)

        for ticks in choices:
            if 0 < len(ticks) <= _MOST_TICKS and all(
                abs(self(right) - self(left)) >= half(left_label) + half(right_label)
                for (left, left_label), (right, right_label) in pairwise(ticks)
            ):
                return ticks
        return []


def _round_steps(smallest: float) -> Iterator[float]:
    first = floor(log10(smallest))
    steps = (digit * 10.0**power for power in range(first, first + 3) for digit in (1, 2, 5))
    return (step for step in steps if step >= smallest * (1 - 1e-9))


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [step * n for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def labelled(values: Sequence[float]) -> Ticks:
    return [(value, numbers.tick(value, max(map(abs, values)))) for value in values]


def without_gaps(ticks: Ticks, is_log: bool) -> Ticks:
    """An even series made whole: doses of 0.5, 1 and 4 get a tick at 2 as well."""
    places = [log(value) if is_log else value for value, _ in ticks]
    step = min((right - left for left, right in pairwise(places)), default=0)
    rungs = [(place - places[0]) / step for place in places] if step > 0 else []
    if not rungs or rungs[-1] > _MOST_TICKS or any(abs(n - round(n)) > 1e-6 for n in rungs):
        return ticks
    whole = (places[0] + n * step for n in range(round(rungs[-1]) + 1))
    return labelled(
        [float(f"{exp(one):.9g}") if is_log else round(one / step, 6) * step for one in whole]
    )


def number_ticks(low: float, high: float) -> Iterator[Ticks]:
    """Like the other kinds of tick, the choices run from many ticks to few."""
    if high > low:
        finest = (high - low) / _MOST_TICKS
        # Where whole numbers are enough, there is no tick for half a child.
        for step in _round_steps(max(finest, 1) if high - low >= 3 else finest):
            yield labelled(_multiples(step, low, high))
    yield labelled([low])


def percent_ticks(top: float, out_of: int = 100) -> Iterator[Ticks]:
    """Out of more than 100 they are bare numbers, and the title gives the denominator."""
    for parts in (5, 4, 3, 2, 1):
        step = 100 * top / parts
        if f"{step:.2e}"[:4] in ("1.00", "2.00", "2.50", "5.00") or parts == 1:
            shares = (step * part / 100 for part in range(parts + 1))
            yield [
                (share, numbers.level(share) if out_of == 100 else numbers.plain(share * out_of))
                for share in shares
            ]


def chance_axis_top(largest: float, small: float = 0.25) -> float:
    """An axis of chances runs to 100%, unless all of them are small."""
    if not 0 < largest <= small:
        return 1
    power = 10.0 ** floor(log10(largest))
    return next(top for digit in (1, 2, 2.5, 4, 5, 6, 8, 10) if (top := digit * power) >= largest)


def ratio_range(
    estimates: Sequence[float], limits: Sequence[float], farthest: float
) -> tuple[float, float]:
    """The ends of an axis of ratios. It holds 1, and no one wild limit may squeeze the rest."""
    least, most = min([1, *estimates]), max([1, *estimates])
    low = max(min([least, *limits]), least / 10, 1 / farthest)
    high = min(max([most, *limits]), most * 10, farthest)
    margin = (high / low) ** 0.04 if high > low else 2
    return low / margin, high * margin


def log_ticks(low: float, high: float) -> Iterator[Ticks]:
    """Each choice holds 1, where that lies between the ends."""

    def within(values: Iterable[float]) -> Ticks:
        return labelled([value for value in values if low * 0.9999 <= value <= high * 1.0001])

    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    for digits in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3)):
        ticks = within(digit * 10.0**power for power in powers for digit in digits)
        if len(ticks) < 3:
            yield from number_ticks(low, high)
        yield ticks
    for stride in range(1, len(powers) + 1):
        yield within(10.0**power for power in powers if power % stride == 0)


def date_ticks(low: float, high: float) -> Iterator[Ticks]:
    """Values are days since 1970."""

    def tick(day: date, letters: int) -> tuple[float, str]:
        return (day - _EPOCH).days, day.isoformat()[:letters]

    first, last = (_EPOCH + timedelta(days) for days in (ceil(low), floor(high)))
    for days in (1, 2, 7, 14):
        if (last - first).days <= days * _MOST_TICKS:
            yield [tick(first + timedelta(n), 10) for n in range(0, (last - first).days + 1, days)]
    months = range(first.year * 12 + first.month - (first.day == 1), last.year * 12 + last.month)
    for step in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24000):
        starts = [date(n // 12, n % 12 + 1, 1) for n in months if n % step == 0]
        if len(starts) > 1:
            yield [tick(day, 7 if step < 12 else 4) for day in starts]
    yield [tick(first, 10), tick(last, 10)]
    yield [tick(first, 10)]
