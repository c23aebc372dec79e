"""A bar for each level, with its number at its end. Two sets of figures stand side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from logitreport.render.charts.canvas import (
    BLUE,
    BOLD,
    FULL,
    PLAIN,
    QUIET,
    Canvas,
    Chart,
    Pen,
    for_page_and_phone,
)
from logitreport.render.charts.frame import AXIS
from logitreport.render.charts.scales import Scale

_ANSWER, _ASIDE = Pen(fill=BLUE), Pen(fill="#b4bcc5")
_INDENT, _GUTTER, _WIDEST_LABEL = 8, 10, 150


class Bar(NamedTuple):
    share: float | None
    text: str
    aside: str = ""  # in grey, after the text


@dataclass(frozen=True)
class LevelRow:
    label: str
    bars: Sequence[Bar]  # one for each panel
    group: str = ""  # a heading over the neighbouring rows that share it


def levels_chart(rows: Sequence[LevelRow], title: str, panels: Sequence[str] = ("",)) -> Chart:
    """The last of the `panels` is the answer, and any other is grey."""
    return for_page_and_phone(partial(_draw, rows=rows, title=title, panels=panels))


def _draw(canvas: Canvas, rows: Sequence[LevelRow], title: str, panels: Sequence[str]) -> float:
    is_wide = canvas.width == FULL  # on a phone, the words go over the bar
    widest = max(PLAIN.width(row.label) + _INDENT * bool(row.group) for row in rows)
    room = min(widest + 1, _WIDEST_LABEL) if is_wide else canvas.width
    start = room + _GUTTER if is_wide else 1
    width = (canvas.width - start) / len(panels)
    bars = [bar for row in rows for bar in row.bars]
    words = max(BOLD.width(bar.text) + PLAIN.width(bar.aside) for bar in bars) + 2 * _GUTTER
    longest = max(bar.share or 0 for bar in bars) or 1
    lefts = [start + n * width for n in range(len(panels))]
    scales = [Scale(0, longest, left, left + max(width - words, 10)) for left in lefts]

    top = canvas.paragraph(title, 0, canvas.width, 0, BOLD) + 4
    heads = zip(panels, lefts, strict=True)
    top = max(canvas.paragraph(head, x, x + width - _GUTTER, top) for head, x in heads) + 2
    for row, above in zip(rows, [None, *rows], strict=False):
        if row.group and (above is None or row.group != above.group):
            top = canvas.paragraph(row.group, 0, canvas.width, top + 4, BOLD)
        left = _INDENT * bool(row.group)
        label = PLAIN.wrap(row.label, room - left)
        height = max(len(label) * PLAIN.leading + 3, 26 if len(rows) < 7 else 17)
        if is_wide:
            canvas.label(label, left, top + height / 2)
        else:
            top, height = canvas.paragraph(row.label, left, room, top + 2), 17
        y, half = top + height / 2, min(height - 5, 18) / 2
        for bar, x in zip(row.bars, scales, strict=True):
            end = x(bar.share or 0)
            canvas.box(_ANSWER if x is scales[-1] else _ASIDE, x(0), y - half, end, y + half)
            canvas.line(AXIS, [(x(0), top), (x(0), top + height)])
            canvas.label([bar.text], end + 4, y, BOLD)
            canvas.label([bar.aside] * bool(bar.aside), end + 8 + BOLD.width(bar.text), y, QUIET)
        top += height
    return top
