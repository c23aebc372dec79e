"""What calamine does not tell of a sheet, read from the file's own XML."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

# The first and last cell, each as a row and a column from 0.
Range = tuple[tuple[int, int], tuple[int, int]]

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FORMULA = re.compile(
    rb'<(?:\w+:)?c ([^>]*?)r="([A-Z]+)(\d+)"([^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)'
    rb"\s*(<(?:\w+:)?v\b[^>]*>([^<]*))?"
)


def uncalculated(path: Path, sheet: str) -> list[tuple[int, int]]:
    """The row from 1 and column from 0 of each cell that has a formula, but not its result."""
    with zipfile.ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return []
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        content = archive.read(_sheet_path(archive, book, sheet))
    if not re.search(rb"f[ >]", content):  # much quicker than the whole pattern
        return []
    formulas = _FORMULA.findall(content)
    # XlsxWriter gives every formula the result 0, and asks Excel to calculate on opening.
    is_asked = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    are_zeros = is_asked and all(result == b"0" for *_, result in formulas)
    cells = []
    for before, letters, row, after, stored, result in formulas:
        is_empty_text = stored and b't="str"' in before + after
        if are_zeros or not (result.strip() or is_empty_text):
            column = sum(26**at * (letter - 64) for at, letter in enumerate(letters[::-1]))
            cells.append((int(row), column - 1))
    return cells


def _sheet_path(archive: zipfile.ZipFile, book: ElementTree.Element, sheet: str) -> str:
    entry = next(one for one in book.iterfind("{*}sheets/*") if one.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(one.attrib["Target"] for one in links if one.get("Id") == link)
    return str(PurePosixPath("xl", target)).lstrip("/")


def ods_merges(path: Path, sheet: str) -> Iterator[Range]:
    """calamine gives the merged cells of Excel's formats only."""
    with zipfile.ZipFile(path) as archive:
        content = archive.read("content.xml")
    if b"-spanned" not in content:
        return
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    table, top = next(table for table in tables if table.get(f"{_TABLE}name") == sheet), 0
    for row in table.iter(f"{_TABLE}table-row"):
        left = 0
        for cell in row:
            height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
            if height * width > 1:
                yield (top, left), (top + height - 1, left + width - 1)
            left += _number(cell, "columns-repeated")
        top += _number(row, "rows-repeated")


def _number(element: ElementTree.Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))
