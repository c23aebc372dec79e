"""The decision curve: net benefit at each threshold, beside acting on everyone and on nobody."""

from collections.abc import Sequence
from itertools import pairwise

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    GREY,
    ORANGE,
    WHITE,
    Canvas,
    Chart,
    Pen,
    Point,
    for_page_and_phone,
)
from logitreport.render.charts.frame import (
    draw_key,
    draw_x_axis,
    draw_y_axis,
    line_swatch,
    y_labels_width,
)
from logitreport.render.charts.scales import Scale
from logitreport.results.validation import DecisionPoint

_HEIGHT = 140
_PENS = Pen(BLUE, 1.6, round=True), Pen(ORANGE, 1.4, dash="5 2"), Pen(GREY, 1.2, dash="1.5 2")


def _above(floor: float, points: Sequence[Point]) -> list[list[Point]]:
    """The stretches of a line that lie on the chart."""
    runs: list[list[Point]] = [[points[0]] if points[0][1] >= floor else []]
    for (x0, y0), (x1, y1) in pairwise(points):
        if (y0 >= floor) != (y1 >= floor):
            runs += [[]] * (y1 >= floor)
            runs[-1].append((x0 + (x1 - x0) * (floor - y0) / (y1 - y0), floor))
        runs[-1] += [(x1, y1)] * (y1 >= floor)
    return [run for run in runs if len(run) > 1]


def decision_chart(
    curve: Sequence[DecisionPoint],
    marked: Sequence[DecisionPoint],
    out_of: int,
    titles: Sequence[str],
) -> Chart:
    """`titles` are of the two axes, then of the model, everyone and nobody."""
    x_title, y_title, *key = titles
    lines = [
        [(one["threshold"], out_of * one["net_benefit"]) for one in curve],
        [(one["threshold"], out_of * one["net_benefit_of_all"]) for one in curve],
        [(one["threshold"], 0.0) for one in curve],
    ]
    highest = 1.08 * max(1.0, *(value for line in lines for _, value in line))
    lowest, last = -highest / 5, curve[-1]["threshold"]
    widest = 1 if last > 0.5 else last

    def draw(canvas: Canvas) -> float:
        top = canvas.paragraph(y_title, 0, canvas.width, 0) + 9
        y = Scale(lowest, highest, top + _HEIGHT, top)
        ticks = y.ticks(scales.number_ticks(lowest, highest), upright=True)
        x = Scale(0, widest, y_labels_width(ticks), canvas.width - 12)
        draw_y_axis(canvas, y, x.start, x.end, ticks)
        canvas.stack(*reversed(_PENS))
        for pen, line in zip(_PENS, lines, strict=True):
            for run in _above(lowest, line):
                canvas.line(pen, [(x(across), y(up)) for across, up in run])
        for one in marked:
            if (up := out_of * one["net_benefit"]) >= lowest:
                canvas.circle(Pen(WHITE, 0.5, BLUE), x(one["threshold"]), y(up), 3.2)
        top = draw_x_axis(canvas, x, y.start, x.ticks(scales.percent_ticks(widest)), x_title) + 4
        swatches = [line_swatch(canvas, pen) for pen in _PENS]
        return draw_key(canvas, list(zip(key, swatches, strict=True)), top)

    return for_page_and_phone(draw)
