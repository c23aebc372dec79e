"""Excel and OpenDocument spreadsheets."""

import zipfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from logitreport.data import layout
from logitreport.data.footers import footer_rows
from logitreport.data.layout import Heading, Start, top_line
from logitreport.data.reader import RawRows, Reader, RowsPiece, column_name, damaged, from_objects
from logitreport.data.sheet_xml import Range, ods_merges, uncalculated
from logitreport.data.spelling import tidy
from logitreport.errors import DataError, LogitReportError, missing_extra
from logitreport.names import listing, match, number_text, suggestion
from logitreport.results.reading import RowsCode
from logitreport.spec import DataSpec
from logitreport.sums.parts import Held
from logitreport.table import FRAME_ROWS

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_AS_STORED: Any = {"skip_empty_area": False, "preserve_errors": True, "empty_as_none": True}


def _plain(cell: object) -> object:
    return getattr(cell, "value", cell) if type(cell).__name__ == "CellError" else cell


def _texts(row: Sequence[object]) -> list[str]:
    plain = ("" if cell is None else _plain(cell) for cell in row)
    return [number_text(cell) if type(cell) is float else tidy(str(cell)) for cell in plain]


def _heading(sheet: "CalamineSheet", options: DataSpec, formula: str) -> Heading:
    first = sheet.to_python(nrows=top_line(options) + layout.SAMPLE_ROWS, **_AS_STORED)
    rows = list(map(_texts, first[: options.last_row]))
    return Heading(rows, range(1, len(rows) + 2), options, formula)


class Workbook(Reader):
    def __init__(self, path: Path, origin: str, options: DataSpec, formula: str) -> None:
        try:
            from python_calamine import CalamineWorkbook, MergedCellsNotSupported
        except ImportError:
            raise missing_extra(f"Reading {origin}", "excel") from None
        self.origin, self.decimal = origin, options.decimal
        try:
            with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
                sheet, heading, header = self._choose(book, options, formula)
                self.cells = sheet.to_python(**_AS_STORED)
                try:
                    whole = book.get_sheet_by_name(sheet.name, load_merged_cells=True)
                    merged = whole.merged_cell_ranges
                except MergedCellsNotSupported:
                    merged = list(ods_merges(path, sheet.name))
            is_zip = path.suffix.lower() in (".xlsx", ".xlsm") and zipfile.is_zipfile(path)
            self.uncalculated = uncalculated(path, sheet.name) if is_zip else []
        except (LogitReportError, KeyboardInterrupt):
            raise
        except BaseException as error:  # A panic of its Rust parser is not an Exception.
            raise damaged(origin, "a spreadsheet without a password", error) from None
        self.names = heading.names(header)
        if options.header is None:
            header = self._through_merged_names(header, merged, formula)
        self.dialect = {"sheet": sheet.name, "skip": header}
        self.header = f"{self.origin}, row {header + 1}"
        start = heading.start(header, self.names, self.origin, "row")
        self.labels = start.labels
        self._find_rows(start, options.last_row, merged)

    def _choose(
        self, book: "CalamineWorkbook", options: DataSpec, formula: str
    ) -> tuple["CalamineSheet", Heading, int]:
        """The sheet that is named, or else the one whose columns the formula names."""
        if (named := options.sheet) is None:
            shown = (
                sheet for sheet in book.sheets_metadata if str(sheet.visible).endswith(".Visible")
            )
            titles = [sheet.name for sheet in shown if str(sheet.typ).endswith(".WorkSheet")]
        elif (title := match(named, book.sheet_names)) is not None:
            titles = [title]
        else:
            nearest = suggestion(named, book.sheet_names)
            raise DataError(f'{self.origin} has no sheet "{named}". {nearest}')
        sheets = (book.get_sheet_by_name(title, load_merged_cells=False) for title in titles)
        headings = [(sheet, _heading(sheet, options, formula)) for sheet in sheets]
        tables = [(sheet, one, at) for sheet, one in headings if (at := one.find()) is not None]
        if not tables:
            raise Heading([], [1], options, formula).nothing_found(self.origin, "row")
        used = [layout.mentions(heading.names(at), formula) for _, heading, at in tables]
        best = [table for table, count in zip(tables, used, strict=True) if count == max(used)]
        if len(best) > 1 and formula:
            raise DataError(
                f"{self.origin} has several sheets: {listing(sheet.name for sheet, *_ in best)}. "
                f'Name one, as in `data: {{path: …, sheet: "{best[0][0].name}"}}`.'
            )
        chosen = max(best, key=lambda table: table[0].height)
        if len(tables) > 1:
            self.notes = [{"code": "sheet", "name": chosen[0].name}]
        if len(book.sheet_names) > 1:
            self.origin += f', sheet "{chosen[0].name}"'
        return chosen

    def _through_merged_names(self, header: int, merged: Sequence[Range], formula: str) -> int:
        """A header of two rows has some names under a heading, and the rest merged over both."""
        for lower in (header + 1, header):
            tall = [left for (top, left), (bottom, _) in merged if top + 1 == bottom == lower]
            if not tall or lower >= len(self.cells):
                continue
            above, below = (_texts(self.cells[at]) for at in (lower - 1, lower))
            names = [column_name((above if at in tall else below)[at]) for at in range(len(below))]
            if layout.mentions(names, formula) >= max(layout.mentions(self.names, formula), 1):
                self.names = names
                return lower
        return header

    def _find_rows(self, start: Start, last_row: int | None, merged: Sequence[Range]) -> None:
        cells = self.cells
        filled = [
            at
            for at in range(len(cells))
            if any(cell is not None and (type(cell) is not str or tidy(cell)) for cell in cells[at])
        ]
        header = start.line - 2  # the position just above the data
        end = last_row or filled[-1] + 1
        if last_row is None:
            # Columns before the table would hide that a remark starts in its first.
            left = max(next(place for place, name in enumerate(self.names) if name) - 1, 0)
            body, width = cells[header + 1 : end], sum(map(bool, self.names))
            end -= footer_rows(len(body), lambda at: _texts(body[at][left:]), width)
        self.lines = np.array([at + 1 for at in filled if header < at < end], dtype=np.int64)
        self.rows = len(self.lines)
        below: RowsCode = "later-rows" if last_row else "footer-rows"
        self.skipped = start.skipped | {below: sum(at >= end for at in filled)}
        if copies := self._fill_merged([area for area in merged if header < area[0][0] < end]):
            self.notes = [*self.notes, {"code": "merged-cells", "cells": copies}]
        typed = (
            [cell if type(cell) is str else "" for cell in cells[at - 1]] for at in self.lines[:100]
        )
        self.decimals = layout.decimals_shown(list(typed))

    def _fill_merged(self, areas: Sequence[Range]) -> int:
        copies = 0
        for (top, left), (bottom, right) in areas:
            rows, width = self.cells[top : bottom + 1], len(self.names[left : right + 1])
            if width and (value := rows[0][left]) is not None:
                for row in rows:
                    row[left : left + width] = [value] * width
                copies += len(rows) * width - 1
        return copies

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        starts = range(0, len(self.lines), FRAME_ROWS)
        return [Held([self._rows(places, self.lines[at : at + FRAME_ROWS])]) for at in starts]

    def _rows(self, places: Sequence[int], lines: np.ndarray) -> RawRows:
        rows = [self.cells[line - 1] for line in lines]
        columns = [from_objects([_plain(row[at]) for row in rows], self.decimal) for at in places]
        used, own = set(places), set(lines.tolist())
        unknown = ((line, at) for line, at in self.uncalculated if at in used and line in own)
        problems = [
            f'{self.origin}, row {line}: column "{self.names[at]}" has a formula that was never '
            "calculated. Open the file in Excel, or recalculate it in LibreOffice, and save it."
            for line, at in islice(unknown, 1)
        ]
        notes = self.skipped if lines[0] == self.lines[0] else {}
        return RawRows(columns, lines, self.origin, notes=notes, problems=problems)
