"""A bar for the chance at each level, with its interval and the share that was counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BOLD,
    FULL,
    INK,
    PLAIN,
    QUIET,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import COUNTED, GRID, draw_key, draw_x_axis
from logitreport.render.charts.scales import Scale

_BAR, _WHISKER = Pen(fill="#7fb8d8"), Pen(INK, 0.8)
_INDENT, _GUTTER = 8, 10


@dataclass(frozen=True)
class LevelBar:
    label: str
    chance: float | None
    texts: Sequence[str]  # one for each column of numbers
    limits: tuple[float, float] | None = None
    counted: float | None = None
    group: str = ""  # a heading over the neighbouring bars that share it


def levels_chart(
    bars: Sequence[LevelBar], title: str, heads: Sequence[str], key: Sequence[str] = ()
) -> Chart:
    """`heads` name the columns of numbers, and `key` the bars and the counted shares."""
    return for_page_and_phone(_Levels(bars, title, heads, key).draw)


@dataclass(frozen=True)
class _Levels:
    bars: Sequence[LevelBar]
    title: str
    heads: Sequence[str]
    key: Sequence[str]

    def draw(self, canvas: Canvas) -> float:
        canvas.stack(GRID, _BAR, _WHISKER)
        is_wide = canvas.width == FULL  # on a phone, the words go over the bar
        edges = self._column_edges(canvas)
        widest = max(PLAIN.width(bar.label) + _INDENT * bool(bar.group) for bar in self.bars)
        room = min(widest + 1, 150) if is_wide else edges[0]
        values = [
            v or 0 for bar in self.bars for v in (bar.chance, bar.counted, *(bar.limits or ()))
        ]
        highest = scales.chance_axis_top(max(values), small=0.5)
        ends = (room + _GUTTER, edges[0] - 4) if is_wide else (4, canvas.width - 4)
        x = Scale(0, highest, *ends)
        ticks = x.ticks(scales.percent_ticks(highest))

        samples = [partial(_bar_sample, canvas), partial(_counted, canvas)]
        top = draw_key(canvas, list(zip(self.key, samples, strict=False)), 0)
        top = 0 if is_wide and sum(map(PLAIN.width, self.key)) + 65 < edges[0] else top
        for head, right in zip(self.heads, edges[1:], strict=True):
            canvas.label([head], right, top + QUIET.leading / 2, QUIET, "end")
        top += QUIET.leading + 3

        for bar, above in zip(self.bars, [None, *self.bars], strict=False):
            if bar.group and (above is None or bar.group != above.group):
                top = canvas.paragraph(bar.group, 0, canvas.width, top + 3, BOLD)
            left = _INDENT * bool(bar.group)
            label = PLAIN.wrap(bar.label, room - left)
            height = max(len(label) * PLAIN.leading + 3, 22 if len(self.bars) < 5 else 15)
            canvas.label(label, left, top + height / 2)
            for text, right in zip(bar.texts, edges[1:], strict=True):
                canvas.label([text], right, top + height / 2, anchor="end")
            if not is_wide:
                top, height = top + height - 3, 15
            for value, _ in ticks:
                canvas.line(GRID, [(x(value), top), (x(value), top + height)])
            _draw_bar(canvas, bar, x, top + height / 2, min(height - 4, 14) / 2)
            top += height
        return draw_x_axis(canvas, x, top + 1, ticks, self.title)

    def _column_edges(self, canvas: Canvas) -> list[float]:
        """Where the numbers begin, and then where each of their columns ends."""
        edges = [canvas.width - 1.0]
        columns = zip(self.heads, *(bar.texts for bar in self.bars), strict=True)
        for column in reversed(list(columns)):
            edges.insert(0, edges[0] - max(map(PLAIN.width, column)) - _GUTTER)
        return [max(edges[0], 40), *edges[1:]]


def _draw_bar(canvas: Canvas, bar: LevelBar, x: Scale, y: float, half: float) -> None:
    if bar.chance:
        canvas.box(_BAR, x(0), y - half, x(bar.chance), y + half)
    if bar.limits:
        canvas.line(_WHISKER, [(x(limit), y) for limit in bar.limits])
        for limit in bar.limits:
            canvas.line(_WHISKER, [(x(limit), y - 2.5), (x(limit), y + 2.5)])
    if bar.counted is not None:
        _counted(canvas, x(bar.counted), y)


def _bar_sample(canvas: Canvas, x: float, y: float) -> None:
    canvas.box(_BAR, x - 8, y - 4, x + 8, y + 4)


def _counted(canvas: Canvas, x: float, y: float) -> None:
    canvas.diamond(COUNTED, x, y, 3.6)
