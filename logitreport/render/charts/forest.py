"""The forest plot: a row for each odds ratio, with its interval on a log axis."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import inf

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    BOLD,
    FULL,
    GREY,
    INK,
    PLAIN,
    QUIET,
    WHITE,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
    page_ranges,
)
from logitreport.render.charts.frame import GRID, draw_key, draw_x_axis
from logitreport.render.charts.scales import Scale
from logitreport.results.values import Interval

_NO_CHANGE, _PANEL = Pen(INK, 0.7), Pen(fill="#eceff2")
_INDENT, _WIDEST_LABEL = 8, 215


@dataclass(frozen=True)
class ForestRow:
    label: str
    text: str  # the numbers, printed beside the row
    ratio: Interval | None
    unadjusted: Interval | None = None
    group: str = ""  # a heading over the neighbouring rows that share it
    panel: str = ""  # a heading over groups


@dataclass(frozen=True)
class _Mark:
    whisker: Pen
    dot: Pen
    radius: float

    def draw(self, canvas: Canvas, ratio: Interval | None, x: Scale, y: float) -> None:
        if ratio is None or ratio["estimate"] is None:
            return
        low, high = _limits(ratio)
        canvas.line(self.whisker, [(x(low), y), (x(high), y)])
        for clipped, tip, back in ((low < x.low, x.start, 4), (high > x.high, x.end, -4)):
            if clipped:
                canvas.line(self.whisker, [(tip + back, y - 2.4), (tip, y), (tip + back, y + 2.4)])
        if x.low <= ratio["estimate"] <= x.high:
            canvas.circle(self.dot, x(ratio["estimate"]), y, self.radius)

    def sample(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.line(self.whisker, [(x - 8, y), (x + 8, y)])
        canvas.circle(self.dot, x, y, self.radius)


_FILLED = _Mark(Pen(BLUE, 1.4), Pen(fill=BLUE), 3.1)
_HOLLOW = _Mark(Pen(GREY, 0.7), Pen(GREY, 0.9, WHITE), 2.3)


def _limits(ratio: Interval) -> tuple[float, float]:
    return ratio["ci_low"] or 0, inf if ratio["ci_high"] is None else ratio["ci_high"]


def forest_charts(
    rows: Sequence[ForestRow],
    axis_title: str,
    numbers_title: str,
    adjusted: str = "",
    unadjusted: str = "",
) -> list[Chart]:
    """As many charts as the rows need pages, all on the same axis."""
    if not rows:
        return []
    forest = _Forest(rows, axis_title, numbers_title, [adjusted, unadjusted])
    joints = (2 if a.panel != b.panel else a.group != b.group for a, b in pairwise(rows))
    return [
        for_page_and_phone(partial(forest.draw, shown=shown), shown)
        for shown in page_ranges(forest.heights(), joints=[0, *joints])
    ]


class _Forest:
    def __init__(
        self, rows: Sequence[ForestRow], axis_title: str, numbers_title: str, key: list[str]
    ) -> None:
        self.rows, self.axis_title, self.numbers_title = rows, axis_title, numbers_title
        self.key = key if all(key) and any(row.unadjusted for row in rows) else []
        estimates: list[float] = []
        limits: list[float] = []
        for ratio in (ratio for row in rows for ratio in (row.ratio, row.unadjusted)):
            if ratio and ratio["estimate"] is not None:
                estimates.append(ratio["estimate"])
                limits += _limits(ratio)
        self.low, self.high = scales.ratio_range(estimates, limits, farthest=1000)
        self.numbers_width = min(max(70, *(PLAIN.width(row.text) for row in rows)), 125)
        sizes = Counter((row.panel, row.group) for row in rows)
        # A group of one row shares its line with it, where both fit.
        self.run_in = [
            sizes[row.panel, row.group] == 1
            and BOLD.width(row.group) + PLAIN.width(row.label) + _INDENT <= _WIDEST_LABEL
            for row in rows
        ]
        widest = max(
            max(self._indent(index) + PLAIN.width(row.label), BOLD.width(row.group), 50)
            for index, row in enumerate(rows)
        )
        self.labels_width = min(widest, _WIDEST_LABEL)

    def _indent(self, index: int) -> float:
        if not (group := self.rows[index].group):
            return 0
        return BOLD.width(group) + _INDENT / 2 if self.run_in[index] else _INDENT

    def heights(self) -> list[float]:
        """Found by drawing the rows on a canvas that is thrown away."""
        canvas = Canvas(FULL)
        x = self._scale(canvas)
        return [self._row(canvas, x, index, 0, index == 0, []) for index in range(len(self.rows))]

    def draw(self, canvas: Canvas, shown: range) -> float:
        canvas.stack(GRID, _NO_CHANGE, _PANEL, _HOLLOW.whisker, _FILLED.whisker)
        x = self._scale(canvas)
        samples = [partial(mark.sample, canvas) for mark in (_FILLED, _HOLLOW)]
        top = draw_key(canvas, list(zip(self.key, samples, strict=False)), 0)
        left = x.start if canvas.width == FULL else 0
        if sum(map(PLAIN.width, [*self.key, self.numbers_title])) + 75 < canvas.width:
            top = 0  # the title of the numbers fits beside the key
        top = 4 + canvas.paragraph(self.numbers_title, left, canvas.width - 1, top, QUIET, "end")
        spans: list[tuple[float, float]] = []
        for index in shown:
            top = self._row(canvas, x, index, top, index == shown[0], spans)
        ticks = x.ticks(scales.log_ticks(self.low, self.high))
        spans[-1] = (spans[-1][0], top + 3)
        for value in sorted({1.0, *(round(value, 12) for value, _ in ticks)}):
            for start, end in spans:
                canvas.line(
                    _NO_CHANGE if value == 1 else GRID, [(x(value), start), (x(value), end)]
                )
        return draw_x_axis(canvas, x, top + 3, ticks, self.axis_title)

    def _scale(self, canvas: Canvas) -> Scale:
        if canvas.width < FULL:
            return Scale(self.low, self.high, 10, canvas.width - 10, log=True)
        right = canvas.width - self.numbers_width - 10
        return Scale(self.low, self.high, self.labels_width + 10, right, log=True)

    def _row(
        self,
        canvas: Canvas,
        x: Scale,
        index: int,
        top: float,
        first: bool,
        spans: list[tuple[float, float]],
    ) -> float:
        """Draw a row under any headings that start at it, and return where it ends.

        `spans` collects the stretches that upright lines can cross without striking out words.
        """
        row, above = self.rows[index], self.rows[index - 1]
        beside = canvas.width == FULL  # on a phone, the words go over the interval
        new_panel = first or row.panel != above.panel
        if row.panel and new_panel:
            top += 0 if first else 5
            bottom = canvas.paragraph(row.panel, 4, canvas.width - 4, top + 3, BOLD) + 3
            canvas.box(_PANEL, 0, top, canvas.width, bottom)
            top = bottom
        start = top
        room = self.labels_width if beside else canvas.width - self.numbers_width - 8
        left = self._indent(index)
        run_in = self.run_in[index] and left + PLAIN.width(row.label) <= room
        if not run_in and (new_panel or row.group != above.group):
            left = min(left, _INDENT)
            top = canvas.paragraph(row.group, 0, canvas.width, top + 3, BOLD)
            if BOLD.width(row.group) > x.start:
                start = top

        label = PLAIN.wrap(row.label, room - left, most=4)
        numbers = PLAIN.wrap(row.text, self.numbers_width)
        words = max(len(label), len(numbers)) * PLAIN.leading + 4
        marks = 19 if row.unadjusted else 15
        height = max(words, marks) if beside else words + marks - 2
        words_y = top + (height if beside else words) / 2
        if run_in and row.group:
            canvas.label([row.group], 0, words_y, BOLD)
        canvas.label(label, left, words_y)
        canvas.label(numbers, canvas.width - 1, words_y, anchor="end")

        y = words_y if beside else top + height - marks / 2
        shift = 3.2 if row.unadjusted else 0
        _HOLLOW.draw(canvas, row.unadjusted, x, y + shift)
        _FILLED.draw(canvas, row.ratio, x, y - shift)
        if beside and spans and spans[-1][1] == start:
            start = spans.pop()[0]
        spans.append((start if beside else top + height - marks, top + height))
        return top + height
