"""Rows as a CSV, Excel or Parquet file, a part at a time."""

import datetime
import io
import math
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from logitreport.render.csv_tables import spreadsheet_text
from logitreport.render.workbook import new_workbook

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_575, 16_384
# The comment of the zip archive. A spreadsheet program drops it when it saves the file again.
_EXCEL_MARK = b"logitreport predict"

# The cells that `spreadsheet_text` need not see, so that a million rows take seconds.
_HARMLESS = r"^(-?[0-9.]+(e[-+]?[0-9]+)?|[0-9-]{10}|[0-9A-Za-z _.,:/()]*)$"


def _guarded(cells: pa.Array) -> pa.Array:
    doubtful = pc.unique(cells.filter(pc.invert(pc.match_substring_regex(cells, _HARMLESS))))
    if not len(doubtful):
        return cells
    safe = pa.array(map(spreadsheet_text, doubtful.to_pylist()), cells.type)
    return pc.coalesce(safe.take(pc.index_in(cells, doubtful)), cells)


def csv_lines(columns: Iterable[pa.Array]) -> bytes:
    """Arrow's own writer would put quotes round every cell."""
    fields = []
    for cells in columns:
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        fields.append(pc.if_else(pc.match_substring_regex(cells, '[",;\t\r\n]'), quoted, cells))
    return "".join(
        f"{line}\n" for line in pc.binary_join_element_wise(*fields, ",").to_pylist()
    ).encode()


def csv_file(names: Sequence[str], parts: Iterable[pa.Table]) -> Iterator[bytes]:
    """Safe to open in a spreadsheet."""
    yield csv_lines(pa.array([spreadsheet_text(name)]) for name in names)
    for part in parts:
        yield csv_lines(_guarded(cells.cast(pa.string()).fill_null("")) for cells in part.columns)


def write_parquet(file: BinaryIO, schema: pa.Schema, parts: Iterable[pa.Table]) -> None:
    from pyarrow.parquet import ParquetWriter

    with ParquetWriter(file, schema) as writer:
        for part in parts:
            writer.write_table(part)


def write_excel(
    file: BinaryIO, names: Sequence[str], parts: Iterable[pa.Table], chances: range
) -> None:
    """`chances` are the places of the columns to show as percentages."""
    packed = io.BytesIO()
    with new_workbook(packed, is_large=True) as book:
        sheet = book.add_worksheet("Predictions")
        bold, percent = book.add_format({"bold": True}), book.add_format({"num_format": "0.0%"})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        for column, name in enumerate(names):
            sheet.write_string(0, column, name, bold)
            sheet.set_column(column, column, min(max(len(name) + 4, 11), 40))
        row = 0
        for part in parts:
            for values in zip(*(cells.to_pylist() for cells in part.columns), strict=True):
                row += 1
                for column, value in enumerate(values):
                    if isinstance(value, bool):
                        sheet.write_boolean(row, column, value)
                    elif _is_excel_number(value):
                        sheet.write_number(
                            row, column, value, percent if column in chances else None
                        )
                    elif _is_excel_date(value):
                        has_time = isinstance(value, datetime.datetime)
                        sheet.write_datetime(row, column, value, moment if has_time else day)
                    elif value not in (None, ""):
                        sheet.write_string(row, column, str(value))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row, len(names) - 1)
    with zipfile.ZipFile(packed, "a") as archive:
        archive.comment = _EXCEL_MARK
    file.write(packed.getbuffer())


def is_own_excel(path: Path) -> bool:
    return path.read_bytes().endswith(_EXCEL_MARK)


def _is_excel_number(value: object) -> bool:
    """Excel keeps 15 digits, which would spoil a long identifier."""
    if isinstance(value, int):
        return abs(value) < 10**15
    return isinstance(value, float | Decimal) and math.isfinite(value)


def _is_excel_date(value: object) -> bool:
    is_local = getattr(value, "tzinfo", None) is None
    return isinstance(value, datetime.date) and value.year > 1900 and is_local
