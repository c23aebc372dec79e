"""The report's tables as a workbook: a sheet for each, and one number to a cell."""

import datetime
import io
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from itertools import accumulate, pairwise
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import Element

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from logitreport.render import lettering, paper
from logitreport.render.columns import GridCell, column_count, rows_of
from logitreport.render.formats.sheets import Unrounded, named_tables, unrounded_tables

# A limit such as "< 0.001" is no value, and stays text.
_NUMBER = re.compile(
    r"(?<![^ ])(?<![<>≤≥] )(?P<sign>[-+−]?)(?P<whole>0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d*)"
    r"(?P<decimals>\.\d+)?(?P<power>e[-+−]?\d+)?(?P<percent>%?)(?=,? |$)",
    re.ASCII,
)
_ASIDE = re.compile(r"(?P<main>.+) \((?P<aside>[^()]+)\)")
_LONGEST_NAME = 31
_FIRST_ROW = 2  # below the caption
_HEAD = {"bold": True, "bottom": 1, "text_wrap": True, "valign": "bottom"}


class _Piece(NamedTuple):
    """What one cell of the sheet holds."""

    shown: str
    number: float | None = None
    number_format: str = "@"


def _number(found: re.Match[str], before: str) -> _Piece:
    """The words before it, such as "to", are shown by its format."""
    digits = found[0].replace("−", "-").replace(",", "").removesuffix("%")
    value = Decimal(digits).scaleb(-2 * bool(found["percent"]))
    form = "#,##0" if "," in found["whole"] else "0"
    form += re.sub(r"\d", "0", found["decimals"] or "") + "E+00" * bool(found["power"])
    form += found["percent"]
    if before:
        words = '"' + before.replace('"', "") + ' "'
        form = f"{words}{form};{words}-{form}"
    return _Piece(f"{before} {found[0]}".strip(), float(value), form)


def _pieces(text: str) -> list[_Piece]:
    pieces, done = [], 0
    for found in _NUMBER.finditer(text):
        pieces.append(_number(found, text[done : found.start()].strip(" ,")))
        done = found.end()
    return pieces + [_Piece(rest) for rest in [text[done:].strip(" ,")] if rest]


def _halves(cell: GridCell) -> tuple[list[_Piece], list[_Piece]]:
    """The pieces before the brackets, and those within."""
    text = paper.text_of(cell.element).replace("\u00a0", " ")
    if cell.across > 1 or "number" not in paper.classes(cell.element):
        return [_Piece(text)], []
    parts = _ASIDE.fullmatch(text)
    return (_pieces(parts["main"]), _pieces(parts["aside"])) if parts else (_pieces(text), [])


class _Book:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._look = cache(lambda **look: book.add_format(look))

    def _sheet(self, name: str) -> Worksheet:
        taken = {sheet.name.lower() for sheet in self._book.worksheets()} | {"history"}
        own, count = name[:_LONGEST_NAME], 1
        while own.lower() in taken:
            count += 1
            own = f"{name[: _LONGEST_NAME - 5]}-{count}"
        sheet = self._book.add_worksheet(own)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        return sheet

    def _text(self, sheet: Worksheet, row: int, span: range, text: str, **look: object) -> None:
        if not text and "bottom" not in look:
            return
        style = self._look(num_format="@", **look)
        if len(span) > 1:
            sheet.merge_range(row, span[0], row, span[-1], "", style)
        sheet.write_string(row, span[0], text, style)

    def printed(self, name: str, table: Element, note: str) -> None:
        sheet, rows = self._sheet(name), rows_of(table)
        _unlabel(table)
        body = [cell for row in rows if not row.is_head for cell in row.cells]
        # Each column of the table becomes some before the brackets, and some within them.
        sizes = [[1, 0] for _ in range(column_count(rows))]
        for cell in body:
            sizes[cell.column][:] = map(max, sizes[cell.column], map(len, _halves(cell)))
        starts = list(accumulate(map(sum, sizes), initial=0))
        widths = [9.0] * starts[-1]
        caption = "".join(map(paper.text_of, table.findall("caption")))
        self._text(sheet, 0, range(1), caption, bold=True)
        for number, row in enumerate(rows, _FIRST_ROW):
            kinds = paper.classes(row.element)
            for cell in row.cells:
                span = range(starts[cell.column], starts[cell.column + cell.across])
                main, aside = span[: sizes[cell.column][0]], span[sizes[cell.column][0] :]
                if row.is_head:
                    self._head(sheet, number, cell, main, aside, widths)
                    continue
                for places, pieces in zip((main, aside), _halves(cell), strict=True):
                    for place, piece in zip(places, pieces, strict=False):
                        self._piece(sheet, number, place, piece, kinds)
                        if cell.across == 1:
                            widths[place] = max(widths[place], len(piece.shown) + 3)
        self._text(sheet, _FIRST_ROW + len(rows) + 1, range(1), note, italic=True)
        for place, width in enumerate(widths):
            sheet.set_column(place, place, min(width, 60))
        sheet.freeze_panes(_FIRST_ROW + sum(row.is_head for row in rows), 1)

    def _head(
        self,
        sheet: Worksheet,
        row: int,
        cell: GridCell,
        main: range,
        aside: range,
        widths: list[float],
    ) -> None:
        text = paper.text_of(cell.element)
        if aside and cell.across == 1 and (parts := _ASIDE.fullmatch(text)):
            heads = {main: parts["main"], aside: parts["aside"]}
        else:
            heads = {range(main.start, main.stop + len(aside)): text}
        for span, words in heads.items():
            align = "left" if span[0] == 0 else "center" if len(span) > 1 else "right"
            self._text(sheet, row, span, words, align=align, **_HEAD)
            # Room for two lines, and for the longest word.
            needed = max(len(words) / 2 + 5, *(len(word) + 2 for word in words.split(" ")))
            for place in span:
                widths[place] = max(widths[place], needed / len(span))
        sheet.set_row(row, 32)

    def _piece(
        self, sheet: Worksheet, row: int, place: int, piece: _Piece, kinds: set[str]
    ) -> None:
        look: dict[str, object] = {"bold": bool(kinds & {"group", "total"})}
        look |= {"align": "right"} if place else {"indent": int("level" in kinds)}
        if piece.number is None:
            self._text(sheet, row, range(place, place + 1), piece.shown, **look)
        else:
            style = self._look(num_format=piece.number_format, **look)
            sheet.write_number(row, place, piece.number, style)

    def unrounded(self, name: str, rows: Sequence[Sequence[object]]) -> None:
        sheet = self._sheet(name)
        for number, row in enumerate(rows):
            for place, value in enumerate(row):
                if isinstance(value, int | float) and math.isfinite(value):
                    sheet.write(number, place, value)
                elif value is not None:
                    text = lettering.plain(str(value))
                    self._text(sheet, number, range(place, place + 1), text, bold=not number)
        sheet.autofit()
        sheet.freeze_panes(1, 0)


def new_workbook(file: BinaryIO, is_large: bool = False, **properties: str) -> Workbook:
    """Its bytes depend on its content alone. A large one must be written row by row."""
    book = Workbook(file, {"constant_memory" if is_large else "in_memory": True})
    book.set_properties({**properties, "created": datetime.datetime(1980, 1, 1)})
    return book


def excel_report(html: str, unrounded: Unrounded) -> bytes:
    root = paper.printed_document(html)
    title = "".join(map(paper.text_of, root.iterfind("head/title")))
    notes = _notes(root)
    with new_workbook(file := io.BytesIO(), title=title[:255]) as workbook:
        book = _Book(workbook)
        for name, table in named_tables(root).items():
            book.printed(name, table, notes.get(table, ""))
        for name, rows in unrounded_tables(unrounded).items():
            book.unrounded(name, rows)
    return file.getvalue()


def _unlabel(table: Element) -> None:
    """In a table of one row of statistics, the first is no label, though it stands in its place."""
    match table.findall("tbody/tr/th"):
        case [first] if re.fullmatch(r"[-−][\d,.]+", paper.text_of(first)):
            first.set("class", "number")


def _notes(root: Element) -> dict[Element, str]:
    """The note that stands below each table that has one."""
    notes = {}
    for parent in root.iter():
        for above, below in pairwise(child for child in parent if paper.text_of(child)):
            if "note" in paper.classes(below) and (table := above.find("table")) is not None:
                notes[table] = paper.text_of(below)
    return notes
