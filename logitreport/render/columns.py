"""Fit tables to the width of the page, alike for the PDF, Word and a browser's printout."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from logitreport.render import paper
from logitreport.render.lettering import text_width

# In points, as in style.css.
FONT_SIZE, PADDING, INDENT = 9, 4.05, 9
SHORT_TABLE = 12  # a table of so many rows stays on one page
_ROOM = paper.SIZES["A4"][0] - 2 * paper.SIDE_MARGIN
# A text wider than this may be broken, even within a word.
_WIDEST_UNBROKEN, _WIDEST_WORD_OF_A_HEAD = 118, 220
_ASIDE = re.compile(r"\([^()]{1,16}\)$")  # such as "(95% interval)", which stays on one line


class GridCell(NamedTuple):
    element: Element
    column: int
    across: int
    down: int


class GridRow(NamedTuple):
    element: Element
    cells: list[GridCell]
    is_head: bool


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return min(max(int(value), 1), 1000) if value.isdecimal() else 1


def rows_of(table: Element) -> list[GridRow]:
    """Each cell with its place, allowing for cells that span columns or rows."""
    rows = []
    for part in table:
        busy_until: dict[int, int] = {}
        lines = part.findall("tr")
        for number, line in enumerate(lines):
            cells, column = [], 0
            for element in (child for child in line if child.tag in ("th", "td")):
                while busy_until.get(column, 0) > number:
                    column += 1
                across = _span(element, "colspan")
                down = min(_span(element, "rowspan"), len(lines) - number)
                cells.append(GridCell(element, column, across, down))
                busy_until |= dict.fromkeys(range(column, column + across), number + down)
                column += across
            rows.append(GridRow(line, cells, part.tag == "thead"))
    return rows


def column_count(rows: Sequence[GridRow]) -> int:
    return max((cell.column + cell.across for row in rows for cell in row.cells), default=0)


def texts_of(table: Element, write: Callable[[Element], str]) -> list[list[str]]:
    """A full grid, in which a cell that spans others has its text in the first."""
    rows = rows_of(table)
    width = column_count(rows)
    lines = [[""] * width for _ in rows]
    for row, line in zip(rows, lines, strict=True):
        for cell in row.cells:
            line[cell.column] = write(cell.element)
    return lines


class _Need(NamedTuple):
    """Widths for a column."""

    least: float
    easy: float  # only the head wraps, and only once
    full: float  # nothing wraps


def _need(text: str, is_head: bool, kinds: set[str], column: int, widen: float = 1) -> _Need:
    bold = is_head or bool(kinds & {"group", "total"})
    least = easy = full = text_width(text, FONT_SIZE, bold)
    widest: float = _WIDEST_UNBROKEN
    if is_head:
        word = widen * max(text_width(word, FONT_SIZE, bold) for word in text.split(" "))
        least, widest = max(full / 4, word), max(widest, min(word, _WIDEST_WORD_OF_A_HEAD))
        easy, full = max(full if full < 60 else 0.64 * full, least), max(full, least)
    extra = 2 * PADDING + 1 + INDENT * ("level" in kinds and column == 0)
    return _Need(min(least, widest) + extra, easy + extra, full + extra)


def _needs(rows: Sequence[GridRow], widen: float) -> list[_Need]:
    needs = [_Need(20, 20, 20)] * column_count(rows)
    for row in rows:
        kinds = paper.classes(row.element)
        for cell in (cell for cell in row.cells if cell.across == 1):
            own = _need(paper.text_of(cell.element), row.is_head, kinds, cell.column, widen)
            needs[cell.column] = _Need(*map(max, needs[cell.column], own))
    return needs


def _shares(needs: Sequence[_Need], room: float) -> list[float]:
    """Each column's share of the page's width."""
    least, easy, full = zip(*needs, strict=True)
    for widths in (full, easy):
        if sum(widths) <= room:
            # Two columns at opposite edges of the page would be hard to read across.
            whole = max(sum(widths), 0.6 * room) if len(needs) <= 2 else room
            return [(width + (whole - sum(widths)) / len(needs)) / room for width in widths]
    eased = max(room - sum(least), 0) / max(sum(easy) - sum(least), 1)
    squeezed = [need.least + eased * (need.easy - need.least) for need in needs]
    return [width / sum(squeezed) for width in squeezed]


def _column_sets(widths: Sequence[float], room: float) -> list[list[int]]:
    """The fewest sets of columns that each fit beside the first, about equal in size."""
    others = len(widths) - 1
    for count in range(1, others + 1):
        ends = [1 + -(-others * part // count) for part in range(count + 1)]
        sets = [[0, *range(ends[part], ends[part + 1])] for part in range(count)]
        if all(sum(widths[column] for column in columns) <= room for columns in sets):
            return sets
    return [list(range(len(widths)))]


def printed_parts(
    head: Sequence[str], rows: Sequence[tuple[str, Sequence[str], str]]
) -> list[list[int]]:
    """The sets of columns in which a table is printed. A browser cannot split one by itself."""
    widths = [_need(str(text), True, set(), column).least for column, text in enumerate(head)]
    for label, cells, kind in (row for row in rows if row[2] != "group"):
        for column, text in enumerate([label, *cells][: len(head)]):
            widths[column] = max(widths[column], _need(str(text), False, {kind}, column).least)
    return _column_sets(widths, _ROOM)


def _keep_columns(table: Element, columns: Sequence[int]) -> None:
    for row in rows_of(table):
        for cell in row.cells:
            kept = sum(cell.column <= column < cell.column + cell.across for column in columns)
            if kept:
                cell.element.set("colspan", str(kept))
            else:
                row.element.remove(cell.element)


def fit_tables(root: Element, room: float = _ROOM, widen: float = 1) -> None:
    """Give each table a `col` for each column, with its share of the page's width.

    A table that is too wide becomes several, each with the caption and the first column.
    The words of the heads get `widen` times their width, for a font that is not ours.
    """
    parents = {table: parent for parent in root.iter() for table in parent.findall("table")}
    for table, parent in parents.items():
        for head in table.iterfind("thead/tr/th"):
            head.text = _ASIDE.sub(lambda aside: aside[0].replace(" ", "\u00a0"), head.text or "")
        rows = rows_of(table)
        if not (needs := _needs(rows, widen)):
            continue
        for stated in table.findall("colgroup"):
            table.remove(stated)
        sets = _column_sets([need.least for need in needs], room)
        parts = [table, *(deepcopy(table) for _ in sets[1:])]
        for number, (part, columns) in enumerate(zip(parts, sets, strict=True)):
            shares = _shares([needs[column] for column in columns], room)
            style = f"table-layout: fixed; width: {sum(shares):.2%}"
            if len(rows) <= SHORT_TABLE:
                style += "; break-inside: avoid"
            if len(sets) > 1:
                _keep_columns(part, columns)
                _number_caption(part, f" ({number + 1}/{len(sets)})")
            if number:
                style += "; margin-top: 1.2em"
                for element in part.iter():
                    element.attrib.pop("id", None)
                parent.insert(list(parent).index(table) + number, part)
            part.set("style", f"{style}; {part.get('style', '')}")
            group = Element("colgroup")
            for share in shares:
                SubElement(
                    group, "col", style=f"width: {share / sum(shares):.2%}", share=f"{share:.4f}"
                )
            part.insert(len(part.findall("caption")), group)


def _number_caption(table: Element, suffix: str) -> None:
    for caption in table.findall("caption"):
        SubElement(caption, "span").text = suffix
