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
    QUIET,
    WHITE,
    Anchor,
    Canvas,
    Chart,
    Font,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import GRID, draw_x_axis
from logitreport.render.charts.scales import Scale

_GUTTER = 8


class SpanEnd(NamedTuple):
    label: str
    chance: float
    text: str


@dataclass(frozen=True)
class Span:
    label: str
    low: SpanEnd
    high: SpanEnd
    doubt: str = ""  # words under its name, which also make it grey and dotted


def ranked_chart(spans: Sequence[Span], title: str, out_of: int = 100) -> Chart:
    return for_page_and_phone(partial(_draw, spans=spans, title=title, out_of=out_of))


def _draw(canvas: Canvas, spans: Sequence[Span], title: str, out_of: int) -> float:
    is_wide = canvas.width == FULL  # on a phone, the name goes over the line
    widest = max(max(BOLD.width(span.label), PLAIN.width(span.doubt)) for span in spans)
    names = min(widest + _GUTTER, 130) if is_wide else 0
    room = 100 if is_wide else 60
    highest = scales.chance_axis_top(max(span.high.chance for span in spans), small=0.5)
    x = _widest_scale(spans, highest, names, canvas.width, room)

    top = canvas.paragraph(title, 0, canvas.width, 0, BOLD) + 5
    for span in spans:
        canvas.line(GRID, [(0, top), (canvas.width, top)])
        name = BOLD.wrap(span.label, names - _GUTTER + 1 if is_wide else canvas.width)
        name_height = (len(name) + bool(span.doubt)) * PLAIN.leading
        low, high = (PLAIN.wrap(end.label, room, 2) for end in (span.low, span.high))
        ends_height = (1 + max(len(low), len(high))) * PLAIN.leading
        above = 0 if is_wide else name_height + 2
        height = max(name_height, above + ends_height) + (10 if len(spans) < 6 else 3)
        first = top + ((height - name_height) / 2 if is_wide else 3)
        first = _stack(canvas, name, 0, first, BOLD, "start")
        _stack(canvas, [span.doubt] * bool(span.doubt), 0, first, QUIET, "start")
        _draw_span(canvas, span, x, top + (height + above) / 2, low, high)
        top += height
    return draw_x_axis(canvas, x, top, x.ticks(scales.percent_ticks(highest, out_of)))


def _stack(
    canvas: Canvas, lines: Sequence[str], x: float, top: float, font: Font, anchor: Anchor
) -> float:
    canvas.label(lines, x, top + len(lines) * font.leading / 2, font, anchor)
    return top + len(lines) * font.leading


def _draw_span(
    canvas: Canvas, span: Span, x: Scale, y: float, low: Sequence[str], high: Sequence[str]
) -> None:
    colour = GREY if span.doubt else BLUE
    line, dot = Pen(GREY, 1, dash="2 1.5") if span.doubt else Pen(BLUE, 3), Pen(colour, 1, colour)
    start, end = x(span.low.chance), x(span.high.chance)
    canvas.line(line, [(start, y), (end, y)])
    canvas.circle(dot._replace(fill=WHITE), start, y, 3.4)
    canvas.circle(dot, end, y, 3.4)
    sides: list[tuple[SpanEnd, Sequence[str], float, Anchor]] = [
        (span.low, low, start - _GUTTER, "end"),
        (span.high, high, end + _GUTTER, "start"),
    ]
    for side, label, at, anchor in sides:
        top = y - (1 + len(label)) * PLAIN.leading / 2
        top = _stack(canvas, [side.text], at, top, Font(bold=True, colour=colour), anchor)
        _stack(canvas, label, at, top, QUIET if span.doubt else PLAIN, anchor)


def _widest_scale(
    spans: Sequence[Span], highest: float, left: float, right: float, room: float
) -> Scale:
    """The axis shrinks until the words beyond both ends of every line fit."""

    def beyond(end: SpanEnd) -> float:
        return _GUTTER + max(BOLD.width(end.text), min(PLAIN.width(end.label), room))

    x = Scale(0, highest, left + 8, right - 8)
    while x.end - x.start > 40:
        is_left_cut = any(x(span.low.chance) - beyond(span.low) < left for span in spans)
        is_right_cut = any(x(span.high.chance) + beyond(span.high) > right for span in spans)
        if not (is_left_cut or is_right_cut):
            break
        x = Scale(0, highest, x.start + 4 * is_left_cut, x.end - 4 * is_right_cut)
    return x
