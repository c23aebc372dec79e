"""Many ratios in order, each an upright interval, for groups that are too many to name."""

from collections.abc import Sequence
from functools import partial

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    INK,
    QUIET,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import GRID, draw_y_axis, y_labels_width
from logitreport.render.charts.scales import Scale
from logitreport.results.values import Interval

_HEIGHT = 150


def _draw(ratios: Sequence[Interval], x_title: str, y_title: str, canvas: Canvas) -> float:
    marks = [(one["ci_low"] or 0, one["estimate"] or 1, one["ci_high"] or 1e9) for one in ratios]
    limits = [limit for low, _, high in marks for limit in (low, high)]
    lowest, highest = scales.ratio_range([mark[1] for mark in marks], limits, farthest=1e4)
    top = canvas.paragraph(y_title, 0, canvas.width, 0) + 9
    y = Scale(lowest, highest, top + _HEIGHT, top, log=True)
    ticks = y.ticks(scales.log_ticks(lowest, highest), upright=True)
    x = Scale(-1, len(marks), y_labels_width(ticks), canvas.width - 1)
    room = x(1) - x(0)
    whisker, dot = Pen(BLUE, round(min(room / 2, 1.2), 2), opacity=0.55), Pen(fill=BLUE)
    canvas.stack(GRID, whisker)
    draw_y_axis(canvas, y, x.start, x.end, ticks)
    canvas.line(Pen(INK, 0.7), [(x.start, y(1)), (x.end, y(1))])
    for rank, (low, estimate, high) in enumerate(marks):
        canvas.line(whisker, [(x(rank), y(low)), (x(rank), y(high))])
        canvas.circle(dot, x(rank), y(estimate), round(min(max(room / 3, 1.1), 2.6), 1))
    return canvas.paragraph(x_title, x.start, x.end, y.start + 5, QUIET, "middle")


def ranks_chart(ratios: Sequence[Interval], x_title: str, y_title: str) -> Chart:
    return for_page_and_phone(partial(_draw, ratios, x_title, y_title))
