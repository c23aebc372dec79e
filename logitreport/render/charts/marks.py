"""The observations along the edges of a fitted curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from logitreport.render.charts.canvas import BLUE, GREY, Canvas, Pen
from logitreport.render.charts.scales import Scale

_MOST = 60  # more make a cloud that readers take for chances above 100% and below 0%
_PITCH = 5.4
_ABREAST = 5  # ties stand side by side up to this many, and then in further rows
_DEEPEST = 8 * _PITCH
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
        """Whether the observations are few enough for a mark each."""
        counts = [*self.events, *self.others]
        return sum(counts) <= _MOST and all(n <= 30 and n == int(n) for n in counts)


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
        self._canvas, self._events = canvas, events
        self.label = marks.event if events else marks.other
        pile = _pile([x(value) for value in marks.x], marks.events if events else marks.others)
        rows = max((row for _, row in pile), default=0) + 1
        self.depth = min(rows * _PITCH, _DEEPEST)
        self._points = [(at, (row + 0.5) * self.depth / rows) for at, row in pile]

    def swatch(self, x: float, y: float) -> None:
        self._mark(x + 4, y)

    def draw(self, edge: float) -> None:
        for place, depth in self._points:
            self._mark(place, edge - depth if self._events else edge + depth)

    def _mark(self, x: float, y: float) -> None:
        if self._events:
            self._canvas.line(Pen(BLUE, 0.9), [(x - 2.1, y), (x + 2.1, y)])
            self._canvas.line(Pen(BLUE, 0.9), [(x, y - 2.1), (x, y + 2.1)])
        else:
            self._canvas.circle(Pen(GREY, 0.7), x, y, 1.9)
