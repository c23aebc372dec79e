"""The ranked chart: for each variable, a line from its lowest chance to its highest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from logitreport.render.charts import scales
from logitreport.render.charts.canvas import (
    BLUE,
    BOLD,
    FULL,
    GREY,
    PLAIN,
    WHITE,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import GRID, Swatch, draw_key, draw_x_axis
from logitreport.render.charts.scales import Scale

# The line and its dots, for a span that is firm and for one that is not.
_PENS = {
    True: (Pen(BLUE, 2.6), Pen(BLUE, 1, BLUE)),
    False: (Pen(GREY, 1, dash="2 1.5"), Pen(GREY, 0.9, WHITE)),
}
_GUTTER, _HEAD = 8, 6


class SpanEnd(NamedTuple):
    label: str
    chance: float
    text: str


@dataclass(frozen=True)
class Span:
    label: str
    low: SpanEnd
    high: SpanEnd
    is_firm: bool
    way: int = 0  # 1 for an arrowhead at the high end, and -1 for one at the low end


def ranked_chart(spans: Sequence[Span], title: str, key: tuple[str, str]) -> Chart:
    """`key` names the firm lines and the others, where there are any of the latter."""
    return for_page_and_phone(partial(_draw, spans=spans, title=title, key=key))


def _line(canvas: Canvas, is_firm: bool, start: float, end: float, y: float, way: int = 0) -> None:
    line, dot = _PENS[is_firm]
    if end - start < _HEAD + 2:
        way = 0
    tail, tip = (end, start) if way < 0 else (start, end)
    neck = tip - way * _HEAD
    canvas.line(line, [(tail, y), (neck, y)])
    canvas.circle(dot, tail, y, 2.6)
    if way:
        canvas.line(dot, [(neck, y - 3.4), (tip, y), (neck, y + 3.4)], closed=True)
    else:
        canvas.circle(dot, tip, y, 2.6)


def _sample(canvas: Canvas, is_firm: bool) -> Swatch:
    return lambda x, y: _line(canvas, is_firm, x - 6, x + 6, y)


def _draw(canvas: Canvas, spans: Sequence[Span], title: str, key: tuple[str, str]) -> float:
    canvas.stack(GRID, *(pens[0] for pens in _PENS.values()))
    is_wide = canvas.width == FULL  # on a phone, the name goes over the line
    names = min(max(BOLD.width(span.label) for span in spans) + _GUTTER, 130) if is_wide else 0
    room = 85 if is_wide else 55
    highest = scales.chance_axis_top(max(span.high.chance for span in spans), small=0.5)
    x = _widest_scale(spans, highest, names, canvas.width, room)

    kinds = [firm for firm in _PENS if any(span.is_firm == firm for span in spans)]
    entries = [(key[not firm], _sample(canvas, firm)) for firm in kinds]
    top = 1 + draw_key(canvas, entries if False in kinds else [], 0)
    for span in spans:
        canvas.line(GRID, [(0, top), (canvas.width, top)])
        name = BOLD.wrap(span.label, names - _GUTTER + 1) if is_wide else []
        if not is_wide:
            top = canvas.paragraph(span.label, 0, canvas.width, top + 3, BOLD)
        low, high = PLAIN.wrap(span.low.label, room), PLAIN.wrap(span.high.label, room)
        tallest = max(len(name), len(low), len(high))
        height = max(tallest * PLAIN.leading + 5, 24 if len(spans) < 6 else 17)
        y, start, end = top + height / 2, x(span.low.chance), x(span.high.chance)
        canvas.label(name, 0, y, BOLD)
        _line(canvas, span.is_firm, start, end, y, span.way)
        canvas.label([span.low.text], start - 6, y, BOLD, "end")
        canvas.label(low, start - _reach(span.low), y, anchor="end")
        canvas.label([span.high.text], end + 6, y, BOLD)
        canvas.label(high, end + _reach(span.high), y)
        top += height
    return draw_x_axis(canvas, x, top, x.ticks(scales.percent_ticks(highest)), title)


def _reach(end: SpanEnd) -> float:
    """From a dot to its label, past its number."""
    return BOLD.width(end.text) + 10


def _widest_scale(
    spans: Sequence[Span], highest: float, left: float, right: float, room: float
) -> Scale:
    """The axis shrinks until the words beyond both ends of every line fit."""

    def beyond(end: SpanEnd) -> float:
        return _reach(end) + min(PLAIN.width(end.label), room)

    x = Scale(0, highest, left + 8, right - 8)
    while x.end - x.start > 40:
        is_left_cut = any(x(span.low.chance) - beyond(span.low) < left for span in spans)
        is_right_cut = any(x(span.high.chance) + beyond(span.high) > right for span in spans)
        if not (is_left_cut or is_right_cut):
            break
        x = Scale(0, highest, x.start + 4 * is_left_cut, x.end - 4 * is_right_cut)
    return x
