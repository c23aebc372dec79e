"""What surrounds the data in a chart: axes, grid lines and the key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import GREY, INK, ORANGE, PALE, PLAIN, QUIET, Canvas, Pen
from logitreport.render.charts.scales import Scale, Ticks

AXIS, GRID, GUIDE = Pen(GREY, 0.6), Pen(PALE, 0.5), Pen(GREY, 0.8, dash="3 2")
COUNTED = Pen(INK, 0.6, ORANGE)  # a share as it was counted, drawn as a diamond

# Draws a sample of a mark around the point (x, y), at most _SWATCH wide.
Swatch = Callable[[float, float], None]
_SWATCH = 18


@dataclass(frozen=True)
class Axis:
    title: str
    log: bool = False
    dates: bool = False  # values are days since 1970

    def lay_out(
        self, values: Sequence[float], start: float, end: float, seen: Sequence[float] = ()
    ) -> tuple[Scale, Ticks]:
        """A few plain values `seen` in the data, such as doses, make the best ticks."""
        low, high = min([*values, *seen]), max([*values, *seen])
        x = Scale(low, high, start, end, self.log and low > 0)
        if self.dates:
            return x, x.ticks(scales.date_ticks(low, high))
        own = scales.labelled(seen) if all(float(f"{v:.3g}") == v for v in seen) else []
        round_ones = (scales.log_ticks if x.log else scales.number_ticks)(low, high)
        return x, x.ticks(chain([scales.without_gaps(own, x.log), own], round_ones))


def draw_x_axis(canvas: Canvas, x: Scale, y: float, ticks: Ticks, title: str = "") -> float:
    """Draw the axis at the height `y`, and return the height at which its words end."""
    canvas.line(AXIS, [(x.start, y), (x.end, y)])
    for value, label in ticks:
        canvas.line(AXIS, [(x(value), y), (x(value), y + 3)])
        half = PLAIN.width(label) / 2
        canvas.label(
            [label], min(max(x(value), half), canvas.width - half), y + 10, QUIET, "middle"
        )
    # The title may be wider than the axis, as long as it stays on the canvas.
    half = min(PLAIN.width(title) + 1, canvas.width) / 2
    middle = min(max((x.start + x.end) / 2, half), canvas.width - half)
    return canvas.paragraph(title, middle - half, middle + half, y + 18, PLAIN, "middle")


def y_labels_width(ticks: Ticks) -> float:
    return max((PLAIN.width(label) for _, label in ticks), default=0) + 5


def draw_y_axis(canvas: Canvas, y: Scale, left: float, right: float, ticks: Ticks) -> None:
    for value, label in ticks:
        canvas.line(GRID, [(left, y(value)), (right, y(value))])
        canvas.label([label], left - 4, y(value), QUIET, "end")


def line_swatch(canvas: Canvas, pen: Pen) -> Swatch:
    return lambda x, y: canvas.line(pen, [(x - _SWATCH / 2 + 1, y), (x + _SWATCH / 2, y)])


def draw_key(canvas: Canvas, entries: Sequence[tuple[str, Swatch]], top: float) -> float:
    """Set the entries in rows like words, and return the height at which they end."""
    # Very many entries are shortened, so that the key leaves room for the chart.
    across = min(ceil(len(entries) / 16), canvas.width // 95) or 1
    room = canvas.width / across - _SWATCH - 15
    left, height = 0.0, 0.0
    for label, swatch in entries:
        lines = PLAIN.wrap(label, room, most=2 if len(entries) <= 10 else 1)
        width = _SWATCH + 3 + max(map(PLAIN.width, lines), default=0)
        if left + width > canvas.width:
            left, top, height = 0, top + height, 0
        tall = max(len(lines), 1) * PLAIN.leading
        swatch(left + _SWATCH / 2, top + PLAIN.leading / 2)
        canvas.label(lines, left + _SWATCH + 3, top + tall / 2)
        left, height = left + width + 11, max(height, tall + 2)
    return top + height
