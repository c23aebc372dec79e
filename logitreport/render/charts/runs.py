"""Estimates over successive runs: a point with its interval for each, joined by a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from math import ceil

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    BOLD,
    FULL,
    PLAIN,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import GRID, GUIDE, draw_x_axis, draw_y_axis, y_labels_width
from logitreport.render.charts.scales import Scale, Ticks
from logitreport.results.values import Interval

_HEIGHT, _GAP, _WIDEST_LABEL = 76, 16, 70
_WHISKER, _LINE, _POINT = Pen(BLUE, 1, opacity=0.55), Pen(BLUE, 1.4), Pen(fill=BLUE)


@dataclass(frozen=True)
class Series:
    title: str
    points: Sequence[Interval | None]  # for each run
    is_ratio: bool  # or else a share


def runs_chart(labels: Sequence[str], series: Sequence[Series]) -> Chart:
    """A small plot for each series, two to a row."""
    return for_page_and_phone(partial(_draw, labels, series))


def _draw(labels: Sequence[str], series: Sequence[Series], canvas: Canvas) -> float:
    across = 2 if canvas.width == FULL and len(series) > 1 else 1
    width, top = (canvas.width + _GAP) / across - _GAP, 0.0
    canvas.stack(GRID, GUIDE, _WHISKER, _LINE, _POINT)
    for first in range(0, len(series), across):
        row = [(n * (width + _GAP), one) for n, one in enumerate(series[first : first + across])]
        plot_top = 8 + max(
            canvas.paragraph(one.title, left, left + width, top, BOLD) for left, one in row
        )
        top = 6 + max(_plot(canvas, labels, one, left, left + width, plot_top) for left, one in row)
    return top - 6


def _y(series: Series, top: float) -> tuple[Scale, Ticks]:
    points = [point for point in series.points if point]
    estimates = [value for point in points if (value := point["estimate"])]
    limits = [value for point in points for value in (point["ci_low"], point["ci_high"]) if value]
    if series.is_ratio:
        y = Scale(*scales.ratio_range(estimates, limits, 1e12), top + _HEIGHT, top, log=True)
        return y, y.ticks(scales.log_ticks(y.low, y.high), upright=True)
    highest = min(scales.chance_axis_top(max(estimates + limits, default=1), small=1), 1)
    y = Scale(0, highest, top + _HEIGHT, top)
    return y, y.ticks(scales.percent_ticks(highest), upright=True)


def _run_ticks(labels: Sequence[str], x: Scale) -> Ticks:
    """As many as stand clear of one another, counting back from the last."""
    short = ["".join(PLAIN.wrap(label, _WIDEST_LABEL, most=1)) for label in labels]
    stride = ceil((1.25 * max(map(PLAIN.width, short)) + 6) / (x(1) - x(0)))
    return [(at, short[at]) for at in range(len(labels) - 1, -1, -stride)]


def _plot(
    canvas: Canvas, labels: Sequence[str], series: Series, left: float, right: float, top: float
) -> float:
    y, y_ticks = _y(series, top)
    x = Scale(-0.5, len(labels) - 0.5, left + max(y_labels_width(y_ticks), 26), right - 10)
    draw_y_axis(canvas, y, x.start, x.end, y_ticks)
    if series.is_ratio:
        canvas.line(GUIDE, [(x.start, y(1)), (x.end, y(1))])
    places = []
    for at, point in enumerate(series.points):
        estimate = point["estimate"] if point else None
        places.append(None if estimate is None else (x(at), y(estimate)))
        if point and estimate is not None:
            canvas.circle(_POINT, x(at), y(estimate), 2)
            if point["ci_low"] or point["ci_high"]:  # a missing one is unbounded
                ends = (point["ci_low"] or y.low, point["ci_high"] or y.high)
                canvas.line(_WHISKER, [(x(at), y(end)) for end in ends])
    for is_known, stretch in groupby(places, bool):
        if is_known:
            canvas.line(_LINE, filter(None, stretch))
    return draw_x_axis(canvas, x, y.start, _run_ticks(labels, x))
