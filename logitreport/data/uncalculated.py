"""Cells of an Excel sheet that hold a formula, but not its result."""

import re
import zipfile
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

_FORMULA = re.compile(
    rb'<(?:\w+:)?c ([^>]*?)r="([A-Z]+)(\d+)"([^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)'
    rb"\s*(<(?:\w+:)?v\b[^>]*>([^<]*))?"
)


def uncalculated(path: Path, sheet: str) -> list[tuple[int, int]]:
    """Each one's row from 1 and column from 0. Only a spreadsheet program works results out."""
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
