"""The icon array: so many in 100, for each of two groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from logitreport.render.charts.canvas import BLUE, Canvas, Chart, Font, Pen, for_page_and_phone
from logitreport.render.charts.frame import draw_key

_ICONS = {True: Pen(BLUE, 0.7, BLUE), False: Pen("#8a939d", 0.7)}
_LARGE = Font(13, bold=True, colour=BLUE)


@dataclass(frozen=True)
class IconGroup:
    label: str
    count: int  # as rounded in the sentence
    text: str


def icon_chart(groups: Sequence[IconGroup], event: str, other: str) -> Chart:
    return for_page_and_phone(partial(_draw, groups=groups, key=(event, other)))


def _draw(canvas: Canvas, groups: Sequence[IconGroup], key: tuple[str, str]) -> float:
    cell = min(canvas.width / 2 + 8, 210)
    room, placed = cell - 16, [(n * cell, group) for n, group in enumerate(groups)]
    pitch = round(min(room / 10, 12.5) - 0.05, 1)
    top = max(canvas.paragraph(group.label, x, x + room, 0) for x, group in placed)
    top = 3 + max(canvas.paragraph(group.text, x, x + room, top + 1, _LARGE) for x, group in placed)
    for left, group in placed:
        for place in range(100):
            x, y = left + (place % 10 + 0.5) * pitch, top + (place // 10 + 0.5) * pitch
            canvas.circle(_ICONS[place < group.count], x, y, round(0.36 * pitch, 1))
    event, other = (partial(_sample, canvas, filled) for filled in (True, False))
    return draw_key(canvas, [(key[0], event), (key[1], other)], top + 10 * pitch + 7)


def _sample(canvas: Canvas, filled: bool, x: float, y: float) -> None:
    canvas.circle(_ICONS[filled], x + 4, y, 3.6)
