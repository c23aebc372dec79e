"""Stacked bars for the shares of several outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from math import ceil

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    BOLD,
    FULL,
    INK,
    ORANGE,
    PLAIN,
    WHITE,
    Canvas,
    Chart,
    Font,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import (
    draw_key,
    draw_x_axis,
)
from logitreport.render.charts.scales import Scale

# These differ in lightness, so they stay apart in grey. After them, hatching takes over.
_UNORDERED = [BLUE, ORANGE, "#e3e6ea", "#26303a", "#a5cfe8"]
_LIGHT_TO_DARK = [(218, 234, 246), (146, 196, 226), (62, 148, 200), (0, 72, 115)]
_DIVIDER = Pen(WHITE, 0.8)


@dataclass(frozen=True)
class OutcomeKey:
    labels: Sequence[str]
    ordered: bool = False  # then they take one hue, darkest at the last
    darkest_first: bool = False

    def colours(self) -> list[str]:
        count = len(self.labels)
        if not self.ordered:
            return [_UNORDERED[index % len(_UNORDERED)] for index in range(count)]
        ramp = [_shade(index / max(count - 1, 1)) for index in range(count)]
        return ramp[::-1] if self.darkest_first else ramp


@dataclass(frozen=True)
class SharesBar:
    label: str
    shares: Sequence[float | None]
    texts: Sequence[str]  # the shares as rounded in the sentence


def _shade(darkness: float) -> str:
    step = min(int(darkness * 3), 2)
    light, dark = _LIGHT_TO_DARK[step : step + 2]
    mixed = (a + (b - a) * (darkness * 3 - step) for a, b in zip(light, dark, strict=True))
    return "#" + bytes(map(round, mixed)).hex()


def _ink_on(colour: str) -> str:
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 else WHITE


def _edges(shares: Sequence[float | None]) -> list[float]:
    return [0, *accumulate(max(share or 0, 0) for share in shares)]


def shares_chart(bars: Sequence[SharesBar], outcomes: OutcomeKey, title: str = "") -> Chart:
    return for_page_and_phone(partial(_Bars(bars, outcomes).draw, title=title))


class _Bars:
    def __init__(self, bars: Sequence[SharesBar], outcomes: OutcomeKey) -> None:
        self.bars, self.outcomes, self.colours = bars, outcomes, outcomes.colours()
        self.labels_width = min(max(PLAIN.width(bar.label) for bar in bars), 140)

    def draw(self, canvas: Canvas, title: str) -> float:
        canvas.stack(*(Pen(fill=colour) for colour in self.colours))
        canvas.stack(Pen(INK, 0.5), Pen(WHITE, 0.5))

        def sample(outcome: int, x: float, y: float) -> None:
            self._fill(canvas, outcome, x - 7, y - 4.5, x + 9, y + 4.5)

        key = [(label, partial(sample, n)) for n, label in enumerate(self.outcomes.labels)]
        top = draw_key(canvas, key, canvas.paragraph(title, 0, canvas.width, 0, BOLD) + 3) + 3
        for bar in self.bars:
            top = self._draw_bar(canvas, bar, top)
        x = self._scale(canvas)
        return draw_x_axis(canvas, x, top + 1, x.ticks(scales.percent_ticks(1)))

    def _scale(self, canvas: Canvas) -> Scale:
        left = self.labels_width + 8 if canvas.width == FULL else 1
        return Scale(0, 1, left, canvas.width - 1)

    def _draw_bar(self, canvas: Canvas, bar: SharesBar, top: float) -> float:
        x = self._scale(canvas)
        if canvas.width == FULL:
            label = PLAIN.wrap(bar.label, self.labels_width, most=4)
            height = max(len(label) * PLAIN.leading + 4, 30)
            canvas.label(label, 0, top + height / 2)
        else:
            top, height = canvas.paragraph(bar.label, 0, canvas.width, top + 1), 22
        y = top + height / 2
        for outcome, (low, high) in enumerate(pairwise(_edges(bar.shares))):
            left, right, colour = x(low), x(high), self.colours[outcome]
            if right > left:
                self._fill(canvas, outcome, left, y - 9.5, right, y + 9.5)
                if low:
                    canvas.line(_DIVIDER, [(left, y - 9.5), (left, y + 9.5)])
            # A part is named where there is room, so that the reader need not match colours.
            named = f"{self.outcomes.labels[outcome]}: {bar.texts[outcome]}"
            for text in (named, bar.texts[outcome]):
                half, middle = PLAIN.width(text) / 2 + 1.5, (left + right) / 2
                if 2 * half <= right - left:
                    if self._hatching(outcome):
                        backing = Pen(colour, 0.1, fill=colour)
                        canvas.box(backing, middle - half, y - 5, middle + half, y + 5)
                    canvas.label([text], middle, y, Font(colour=_ink_on(colour)), "middle")
                    break
        return top + height

    def _hatching(self, outcome: int) -> tuple[int, ...]:
        """The slopes of the lines across an outcome's colour."""
        turn = 0 if self.outcomes.ordered else outcome // len(_UNORDERED)
        return ((), (1,), (-1,), (1, -1))[turn % 4]

    def _fill(
        self, canvas: Canvas, outcome: int, left: float, top: float, right: float, bottom: float
    ) -> None:
        canvas.box(Pen(fill=self.colours[outcome]), left, top, right, bottom)
        pen, height = Pen(_ink_on(self.colours[outcome]), 0.5), bottom - top
        for slope in self._hatching(outcome):
            base = top if slope > 0 else bottom
            for foot in range(ceil(left - height), ceil(right), 4):
                ends = max(foot, left), min(foot + height, right)
                canvas.line(pen, [(end, base + slope * (end - foot)) for end in ends])
