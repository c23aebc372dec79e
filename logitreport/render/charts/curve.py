"""The fitted curve: a chance, or an odds ratio, against a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    BOLD,
    FULL,
    GREY,
    INK,
    ORANGE,
    WHITE,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import (
    COUNTED,
    GRID,
    GUIDE,
    Axis,
    Swatch,
    draw_key,
    draw_x_axis,
    draw_y_axis,
    line_swatch,
    y_labels_width,
)
from logitreport.render.charts.marks import OVERHANG, Marks, Strip
from logitreport.render.charts.scales import Scale, Ticks

# More lines than there are pens get a small panel each.
_PENS = [
    Pen(BLUE, 1.8),
    Pen(ORANGE, 1.8, dash="6 2.5"),
    Pen(INK, 1.5, dash="1.5 2"),
    Pen(GREY, 1.3, dash="7 2 1.5 2"),
]


@dataclass(frozen=True)
class DrawnLine:
    """A curve with its band. It has a gap wherever the estimate is None."""

    label: str
    x: Sequence[float]
    estimate: Sequence[float | None]
    low: Sequence[float | None]
    high: Sequence[float | None]
    seen: Sequence[tuple[float, float]] = ()  # the shares that were counted in its own group


class Pin(NamedTuple):
    """A point of the curve that the text quotes."""

    x: float
    y: float
    text: str


def curve_chart(
    lines: Sequence[DrawnLine],
    x_axis: Axis,
    y_title: str,
    marks: Marks | None = None,
    ratio: bool = False,
    seen_label: str = "",
    pins: Sequence[Pin] = (),
    is_apart: bool = False,
    out_of: int = 100,
) -> Chart:
    """Up to four lines share a plot. Up to twelve fit a page as panels, without marks."""
    shown = marks if marks and marks.x and marks.one_each else None
    plot = _Plot(lines, x_axis, shown, ratio, seen_label, pins, out_of)
    draw = plot.together if len(lines) <= len(_PENS) and not is_apart else plot.apart
    return for_page_and_phone(
        lambda page: draw(page, page.paragraph(y_title, 0, page.width, 0, BOLD))
    )


def _mark(canvas: Canvas, place: int, x: float, y: float) -> None:
    """In its line's colour, and with a shape of its own."""
    colour = _PENS[place].stroke
    draw = canvas.diamond if place % 2 else canvas.circle
    draw(
        Pen(colour, 1, WHITE) if place > 1 else Pen(INK, 0.5, colour), x, y, 2.7 + 0.7 * (place % 2)
    )


def _draw_pins(canvas: Canvas, pins: Sequence[Pin], x: Scale, y: Scale, height: float) -> None:
    """Their words stand in a row above the plot, where their height cannot be taken for a value."""
    halves = [BOLD.width(pin.text) / 2 + 3 for pin in pins]
    free = x.start - 6
    for place, (pin, half) in enumerate(zip(pins, halves, strict=True)):
        needed = sum(2 * later + 4 for later in halves[place + 1 :])
        middle = min(max(x(pin.x), free + half), canvas.width - 1 - needed - half)
        free = middle + half + 4
        start = min(max(x(pin.x), middle - half), middle + half)
        stem = [(start, height + 7), (x(pin.x), height + 12), (x(pin.x), y(pin.y))]
        canvas.line(Pen(BLUE, 0.6), stem)
        canvas.box(Pen(BLUE, 0.7, WHITE), middle - half, height - 7, middle + half, height + 7)
        canvas.label([pin.text], middle, height, BOLD, "middle")
        canvas.circle(Pen(WHITE, 0.5, BLUE), x(pin.x), y(pin.y), 2.8)


def _swatch(canvas: Canvas, place: int, has_marks: bool, x: float, y: float) -> None:
    line_swatch(canvas, _PENS[place])(x, y)
    if has_marks:
        _mark(canvas, place, x, y)


@dataclass(frozen=True)
class _Plot:
    lines: Sequence[DrawnLine]
    axis: Axis
    marks: Marks | None
    ratio: bool
    seen_label: str  # for the counted shares of a line that stands alone
    pins: Sequence[Pin]
    out_of: int

    def together(self, canvas: Canvas, top: float) -> float:
        height = 140 if canvas.width == FULL else 130
        left = y_labels_width(self._y(0, height)[1])
        inset = OVERHANG if self.marks else 4
        x, x_ticks = self._x(left + inset, canvas.width - inset - 1)
        canvas.stack(GRID)

        key: list[tuple[str, Swatch]] = [
            (line.label, partial(_swatch, canvas, place, bool(line.seen and not self.seen_label)))
            for place, line in enumerate(self.lines)
            if line.label
        ]
        if self.seen_label:
            key.append((self.seen_label, lambda x, y: canvas.diamond(COUNTED, x + 4, y, 3.2)))
        strips = (
            [Strip(canvas, self.marks, x, side) for side in (True, False)] if self.marks else []
        )
        top = draw_key(canvas, key + [(strip.label, strip.swatch) for strip in strips], top + 4) + 6
        pins_at = top + 6
        top += 22 * bool(self.pins)
        if strips:
            top += strips[0].depth
            strips[0].draw(top - 2)
        y, y_ticks = self._y(top, height)
        draw_y_axis(canvas, y, left, canvas.width, y_ticks)
        self._draw(canvas, self.lines, x, y)
        _draw_pins(canvas, sorted(self.pins), x, y, pins_at)
        bottom = y.start
        if strips:
            strips[1].draw(bottom + 2)
            bottom += strips[1].depth + 5
        return draw_x_axis(canvas, x, bottom, x_ticks, self.axis.title)

    def apart(self, canvas: Canvas, top: float) -> float:
        across = 2 if canvas.width < FULL else 4 if len(self.lines) == 4 else 3
        width, height = canvas.width / across, 110 if len(self.lines) <= across else 72
        indent = y_labels_width(self._y(0, height)[1])
        for first in range(0, len(self.lines), across):
            row = [(n * width, line) for n, line in enumerate(self.lines[first : first + across])]
            plot_top = 8 + max(
                canvas.paragraph(line.label, left, left + width - 8, top + 6) for left, line in row
            )
            y, y_ticks = self._y(plot_top, height)
            for left, line in row:
                x, x_ticks = self._x(left + indent, left + width - 12)
                draw_y_axis(canvas, y, x.start, x.end, y_ticks)
                self._draw(canvas, [line], x, y)
                top = draw_x_axis(canvas, x, y.start, x_ticks)
        return canvas.paragraph(self.axis.title, 0, canvas.width, top + 2, anchor="middle")

    @property
    def _seen(self) -> list[tuple[float, float]]:
        return [point for line in self.lines for point in line.seen]

    def _x(self, start: float, end: float) -> tuple[Scale, Ticks]:
        values = [value for line in self.lines for value in line.x]
        seen = [value for value, _ in self._seen]
        # Counted points stand at the means of bins, which would make odd ticks.
        given = self.marks.x if self.marks else [] if self.seen_label else seen
        return self.axis.lay_out([*values, *seen], start, end, given)

    def _y(self, top: float, height: float) -> tuple[Scale, Ticks]:
        estimates = [value for line in self.lines for value in line.estimate if value]
        limits = [value for line in self.lines for value in (*line.low, *line.high) if value]
        if self.ratio:
            y = Scale(*scales.ratio_range(estimates, limits, 1e12), top + height, top, log=True)
            return y, y.ticks(scales.log_ticks(y.low, y.high), upright=True)
        seen = [share for _, share in self._seen]
        highest = scales.chance_axis_top(max(estimates + limits + seen, default=1), small=0.8)
        y = Scale(0, highest, top + height, top)
        return y, y.ticks(scales.percent_ticks(highest, self.out_of), upright=True)

    def _draw(self, canvas: Canvas, lines: Sequence[DrawnLine], x: Scale, y: Scale) -> None:
        if self.ratio:
            canvas.line(GUIDE, [(x.start, y(1)), (x.end, y(1))])
        for line, pen in zip(lines, _PENS, strict=False):
            points = zip(line.x, line.estimate, line.low, line.high, strict=True)
            for known, stretch in groupby(points, key=lambda point: point[1] is not None):
                if not known:
                    continue
                # A missing limit is unbounded, so there the band reaches the edge of the plot.
                middle, lower, upper = [], [], []
                for value, estimate, low, high in stretch:
                    middle.append((x(value), y(estimate or 0)))
                    lower.append((x(value), y(low or 0)))
                    upper.append((x(value), y(y.high if high is None else high)))
                if any(limit is not None for limit in (*line.low, *line.high)):
                    band = Pen(fill=pen.stroke, opacity=0.16 if len(lines) < 3 else 0.1)
                    canvas.line(band, lower + upper[::-1], closed=True)
                canvas.line(pen, middle)
        for place, line in enumerate(lines):
            for value, share in line.seen:
                if self.seen_label:
                    canvas.diamond(COUNTED, x(value), y(share), 3.2)
                else:
                    _mark(canvas, place, x(value), y(share))
