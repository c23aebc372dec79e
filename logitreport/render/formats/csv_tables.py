"""The report's tables as CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from logitreport.render import lettering, paper
from logitreport.render.columns import texts_of
from logitreport.render.formats.sheets import Unrounded, named_tables, unrounded_tables

_NUMBER = re.compile(r"[-+−]?((\d{1,3}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][-+−]?\d+)?%?", re.ASCII)
# Some spreadsheets also start a formula at the full-width forms.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_AFTER_SEMICOLON = re.compile(r';[ "]*(?=[-=+@])')
# A spreadsheet would turn the level 10-19 into a date, 1:2 into a time and 007 into 7.
_MISREAD = re.compile(r"\d{1,4} ?[-/:] ?\d{1,4}|0\d+", re.ASCII)


def csv_tables(html: str, unrounded: Unrounded) -> dict[str, bytes]:
    """Each table with an id, as printed; and the main estimates again, unrounded."""
    root = paper.printed_document(html)
    tables = {name: texts_of(table, _printed) for name, table in named_tables(root).items()}
    for name, rows in unrounded_tables(unrounded).items():
        tables[name] = [[_written(value) for value in row] for row in rows]
    return {f"tables/{name}.csv": _file(rows) for name, rows in tables.items()}


def spreadsheet_text(text: str) -> str:
    """A cell with an apostrophe, the mark of plain text, wherever a formula would start."""
    if text.lstrip().startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(text.strip()):
        text = "'" + text
    return _AFTER_SEMICOLON.sub(r"\g<0>'", text)


def _cell(text: str) -> str:
    return f"'{text}" if _MISREAD.fullmatch(text) else spreadsheet_text(text)


def _printed(cell: Element) -> str:
    text = paper.text_of(cell)
    if cell.tag == "td" and _NUMBER.fullmatch(text):
        text = text.replace("−", "-").replace(",", "")
    return _cell(text)


def _written(value: object) -> str:
    return "" if value is None else _cell(lettering.plain(str(value)))


def _file(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents
