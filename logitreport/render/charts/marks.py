"""The observations along the edges of a fitted curve."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from logitreport.render import numbers
from logitreport.render.charts.canvas import BLUE, GREY, QUIET, Canvas, Pen, Point
from logitreport.render.charts.frame import Swatch
from logitreport.render.charts.scales import Scale

_PITCH = 5.4
_ABREAST = 5  # ties stand side by side up to this many, and then in further rows
_DEEPEST = 8 * _PITCH
_TALLEST_BAR = 18
# How far marks reach beyond the value that they stand for.
OVERHANG = _ABREAST * _PITCH / 2


@dataclass(frozen=True)
class Marks:
    """How many observations at each `x` had the event, and how many did not."""

    x: Sequence[float]
    events: Sequence[float]
    others: Sequence[float]
    event: str
    other: str

    @property
    def one_each(self) -> bool:
        """Whether each observation gets its own mark. If not, bars show the counts."""
        return all(
            sum(counts) <= 150 and all(n <= 30 and n == int(n) for n in counts)
            for counts in (self.events, self.others)
        )


def _pile(places: Sequence[float], counts: Sequence[float]) -> list[tuple[float, int]]:
    """A place and a row for each observation, such that no two marks touch."""
    rows: dict[int, list[float]] = {}
    for place, number in zip(places, counts, strict=True):
        left = int(number)
        for row in count():
            if not left:
                break
            taken = rows.setdefault(row, [])
            clear = min((abs(place - other) for other in taken), default=_ABREAST * _PITCH)
            abreast = max(0, min(left, _ABREAST, int(2 * clear / _PITCH + 1e-6) - 1))
            taken += [place + (n - (abreast - 1) / 2) * _PITCH for n in range(abreast)]
            left -= abreast
    return [(place, row) for row, taken in rows.items() for place in taken]


class Strip:
    """The events, which stand on the top of the plot, or the others, which hang below it."""

    def __init__(self, canvas: Canvas, marks: Marks, x: Scale, events: bool) -> None:
        self._canvas, self._one_each, self._events = canvas, marks.one_each, events
        self.label = marks.event if events else marks.other
        self._bar = Pen(fill=BLUE if events else "#9aa3ad")
        places = [x(value) for value in marks.x]
        if self._one_each:
            pile = _pile(places, marks.events if events else marks.others)
            rows = max((row for _, row in pile), default=0) + 1
            self.depth = min(rows * _PITCH, _DEEPEST)
            self._points = [(at, (row + 0.5) * self.depth / rows) for at, row in pile]
        else:
            both = [_merged(places, counts) for counts in (marks.events, marks.others)]
            self._counts = both[0 if events else 1]
            self._unit = _TALLEST_BAR / max(1e-9, *both[0].values(), *both[1].values())
            self.depth = max(max(self._counts.values()) * self._unit, 6)

    @property
    def swatch(self) -> Swatch:
        if self._one_each:
            return lambda x, y: self._mark((x + 4, y))
        return lambda x, y: self._canvas.box(self._bar, x + 2, y - 4, x + 7, y + 4)

    def draw(self, edge: float) -> None:
        outward = -1 if self._events else 1
        if self._one_each:
            for place, depth in self._points:
                self._mark((place, edge + outward * depth))
            return
        gaps = [right - left for left, right in pairwise(sorted(self._counts))]
        half = min(0.42 * min(gaps, default=12), 5)
        for place, number in self._counts.items():
            if number:
                far = edge + outward * max(number * self._unit, 0.6)
                self._canvas.box(self._bar, place - half, edge, place + half, far)
        self._label_tallest(edge + outward * (self.depth + 6))

    def _label_tallest(self, y: float) -> None:
        place, number = max(self._counts.items(), key=lambda item: item[1])
        label = numbers.count(number)
        x = min(place, self._canvas.width - QUIET.width(label) / 2)
        self._canvas.label([label], x, y, QUIET, "middle")

    @property
    def height(self) -> float:
        return self.depth + (0 if self._one_each else 11)

    def _mark(self, point: Point) -> None:
        x, y = point
        if self._events:
            self._canvas.line(Pen(BLUE, 0.9), [(x - 2.1, y), (x + 2.1, y)])
            self._canvas.line(Pen(BLUE, 0.9), [(x, y - 2.1), (x, y + 2.1)])
        else:
            self._canvas.circle(Pen(GREY, 0.7), x, y, 1.9)


def _merged(places: Sequence[float], counts: Sequence[float]) -> dict[float, float]:
    """Counts by place, where places too close for a bar each share one."""
    merged: dict[float, float] = defaultdict(float)
    bar = -1e9
    for place, number in sorted(zip(places, counts, strict=True)):
        if place - bar >= 1.5:
            bar = place
        merged[bar] += number
    return merged
