"""Two square charts of how well a model predicts: calibration and the ROC curve."""

from collections.abc import Sequence

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import BLUE, BOLD, HALF, QUIET, WHITE, Canvas, Chart, Pen
from logitreport.render.charts.frame import (
    GRID,
    GUIDE,
    draw_key,
    draw_x_axis,
    draw_y_axis,
    line_swatch,
    y_labels_width,
)
from logitreport.render.charts.scales import Scale
from logitreport.results import CalibrationGroup

_SIDE = 168


def _square(
    canvas: Canvas, highest: float, title: str, x_title: str, y_title: str
) -> tuple[Scale, Scale, float]:
    """Equal axes with their diagonal. Returns both scales, and where the words below end."""
    top = canvas.paragraph(title, 0, canvas.width, 0, BOLD)
    top = canvas.paragraph(y_title, 0, canvas.width, top) + 9
    ticks = Scale(0, highest, 0, _SIDE).ticks(scales.percent_ticks(highest))
    left = y_labels_width(ticks)
    x, y = Scale(0, highest, left, left + _SIDE), Scale(0, highest, top + _SIDE, top)
    draw_y_axis(canvas, y, x.start, x.end, ticks)
    for value, _ in ticks:
        canvas.line(GRID, [(x(value), y.start), (x(value), y.end)])
    canvas.line(GUIDE, [(x.start, y.start), (x.end, y.end)])
    return x, y, draw_x_axis(canvas, x, y.start, ticks, x_title) + 4


def calibration_chart(
    groups: Sequence[CalibrationGroup],
    x_title: str,
    y_title: str,
    diagonal: str,
    counts_title: str,
    title: str = "",
) -> Chart:
    canvas = Canvas(HALF)
    shown = [max(group["predicted"], group["observed"], group["ci_high"] or 0) for group in groups]
    x, y, top = _square(
        canvas, scales.chance_axis_top(max(shown, default=1), small=0.5), title, x_title, y_title
    )
    canvas.stack(Pen(BLUE, 0.9))
    for group in groups:
        across, low, high = x(group["predicted"]), group["ci_low"], group["ci_high"]
        if low is not None and high is not None:
            canvas.line(Pen(BLUE, 0.9), [(across, y(low)), (across, y(high))])
        canvas.circle(Pen(WHITE, 0.5, BLUE), across, y(group["observed"]), 3)
    top = draw_key(canvas, [(diagonal, line_swatch(canvas, GUIDE))], top)
    sizes = [group["n"] for group in groups]
    are_even = max(sizes, default=0) - min(sizes, default=0) <= 1
    shown_sizes = sorted(set(sizes)) if are_even else sizes
    counts = ("–" if are_even else "; ").join(f"{size:,.0f}" for size in shown_sizes)
    bottom = canvas.paragraph(f"{counts_title}: {counts}", 0, canvas.width, top, QUIET)
    return Chart(canvas.svg(bottom))


def roc_chart(
    false_alarms: Sequence[float],
    events_caught: Sequence[float],
    x_title: str,
    y_title: str,
    diagonal: str,
    area: str,
    title: str = "",
) -> Chart:
    canvas = Canvas(HALF)
    x, y, top = _square(canvas, 1, title, x_title, y_title)
    points = [(x(a), y(b)) for a, b in sorted(zip(false_alarms, events_caught, strict=True))]
    curve = Pen(BLUE, 1.6, round=True)
    canvas.line(Pen(fill=BLUE, opacity=0.1), [*points, (x.end, y.start)], closed=True)
    canvas.line(curve, points)
    key = [(area, line_swatch(canvas, curve)), (diagonal, line_swatch(canvas, GUIDE))]
    return Chart(canvas.svg(draw_key(canvas, key, top)))
