"""A sheet to draw on, measured in points from its top left corner, and the chart it becomes."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple

import jinja2
from markupsafe import Markup

from logitreport.render import direction, lettering
from logitreport.render.location import TEMPLATES

# Widths: the text block of an A4 page, half of it, and a phone's screen.
FULL, HALF, PHONE = 480, 232, 260
# The rows of one chart, which leaves room on a Letter page for its axis, heading and caption.
PAGE_ROWS_HEIGHT = 490

BLUE, ORANGE, WHITE = "#0072B2", "#E69F00", "#ffffff"
INK, GREY, PALE = "#1c2229", "#565f69", "#dde1e5"

SVG_URL = "data:image/svg+xml;base64,"

Anchor = Literal["start", "middle", "end"]
Point = tuple[float, float]


class Pen(NamedTuple):
    stroke: str = ""
    width: float = 1
    fill: str = "none"
    dash: str = ""
    opacity: float = 1
    round: bool = False


class Font(NamedTuple):
    size: float = 9
    bold: bool = False
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * 1.25

    def width(self, text: str) -> float:
        return lettering.text_width(lettering.plain(text), self.size, self.bold)

    def wrap(self, text: str, room: float, most: int = 3) -> list[str]:
        return lettering.wrap(text, room, self.size, self.bold, most)


PLAIN, BOLD, QUIET = Font(), Font(bold=True), Font(colour=GREY)


class Text(NamedTuple):
    x: float
    y: float
    words: str
    font: Font
    anchor: Anchor


@cache
def _template() -> jinja2.Template:
    source = (TEMPLATES / "charts" / "chart.svg.j2").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    return environment.from_string(source)


class Canvas:
    """All that one pen draws is one path, which keeps a PDF quick to make.

    Paths lie in the order of their pens' first use, with the texts on top.
    """

    def __init__(self, width: int) -> None:
        self.width = width
        self._paths: dict[Pen, list[str]] = {}
        self._texts: list[Text] = []

    def stack(self, *pens: Pen) -> None:
        """Settle the order of these pens, lowest first."""
        for pen in pens:
            self._paths.setdefault(pen, [])

    def line(self, pen: Pen, points: Iterable[Point], closed: bool = False) -> None:
        steps = "L".join(f"{x:.2f} {y:.2f}" for x, y in points)
        self._paths.setdefault(pen, []).append(f"M{steps}{'z' * closed}")

    def box(self, pen: Pen, left: float, top: float, right: float, bottom: float) -> None:
        self.line(pen, [(left, top), (right, top), (right, bottom), (left, bottom)], closed=True)

    def circle(self, pen: Pen, x: float, y: float, radius: float) -> None:
        # In quarters, since WeasyPrint draws a half circle with corners.
        turns = ((1, 1), (1, -1), (-1, -1), (-1, 1))
        arcs = "".join(f"a{radius} {radius} 0 0 0 {dx * radius} {dy * radius}" for dx, dy in turns)
        steps = f"M{x - radius:.2f} {y:.2f}{arcs}z"
        self._paths.setdefault(pen, []).append(steps)

    def diamond(self, pen: Pen, x: float, y: float, radius: float) -> None:
        corners = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
        self.line(pen, corners, closed=True)

    def label(
        self, lines: Sequence[str], x: float, y: float, font: Font = PLAIN, anchor: Anchor = "start"
    ) -> None:
        """Write lines whose middle is at the height `y`."""
        first = y - (len(lines) - 1) * font.leading / 2 + 0.35 * font.size
        for index, line in enumerate(lines):
            baseline = round(first + index * font.leading, 2)
            words = direction.isolated(lettering.plain(line))
            self._texts.append(Text(round(x, 2), baseline, words, font, anchor))

    def paragraph(
        self,
        text: str,
        left: float,
        right: float,
        top: float,
        font: Font = PLAIN,
        anchor: Anchor = "start",
    ) -> float:
        """Write a text between two margins, and return the height at which it ends."""
        lines = font.wrap(text, right - left)
        height = len(lines) * font.leading
        x = {"start": left, "middle": (left + right) / 2, "end": right}[anchor]
        self.label(lines, x, top + height / 2, font, anchor)
        return top + height

    def svg(self, bottom: float) -> str:
        return _template().render(
            width=self.width,
            height=ceil(bottom + 2),
            families=lettering.FAMILIES,
            size=PLAIN.size,
            ink=INK,
            paths={pen: steps for pen, steps in self._paths.items() if steps},
            texts=self._texts,
            is_tight=self.width == PHONE,  # no room for a browser's wider font
        )


@dataclass(frozen=True)
class Chart:
    svg: str
    phone_svg: str | None = None  # drawn again, since shrinking would make the text unreadable
    rows: range = range(0)  # which of the rows or bars given this chart shows

    def picture(self, alt: str) -> Markup:
        image = Markup('<img class="chart" src="{}" alt="{}">').format(data_url(self.svg), str(alt))
        if self.phone_svg is None:
            return image
        return Markup(
            '<picture><source media="screen and (max-width: 40em)" srcset="{}">{}</picture>'
        ).format(data_url(self.phone_svg), image)


def svg_size(svg: str) -> tuple[float, float]:
    width, height = svg.split('viewBox="0 0 ', 1)[1].split('"', 1)[0].split()
    return float(width), float(height)


def data_url(svg: str) -> str:
    return SVG_URL + b64encode(svg.encode()).decode()


def for_page_and_phone(draw: Callable[[Canvas], float], rows: range = range(0)) -> Chart:
    """`draw` fills a canvas of any width, and returns the height at which it ends."""
    page, phone = Canvas(FULL), Canvas(PHONE)
    return Chart(page.svg(draw(page)), phone.svg(draw(phone)), rows)


def page_ranges(
    heights: Sequence[float], limit: float = PAGE_ROWS_HEIGHT, joints: Sequence[int] = ()
) -> list[range]:
    """Share rows of these heights about evenly among as few charts as will hold them.

    `joints` says for each row how good a start it is for a chart: the larger, the better.
    """
    tops = [0, *accumulate(heights)]
    ranges, start = [], 0
    while (left := tops[-1] - tops[start]) > limit and start < len(heights) - 1:
        even = tops[start] + left / ceil(left / limit)
        ends = range(start + 1, len(heights))
        _, end = min(
            (abs(tops[end] - even) - (40 * joints[end] if joints else 0), end)
            for end in ends
            if tops[end] - tops[start] <= limit or end == start + 1
        )
        ranges.append(range(start, end))
        start = end
    return [*ranges, range(start, len(heights))]
