"""Rows as a CSV, Excel or Parquet file, a part at a time."""

import datetime
import io
import math
import string
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from logitreport.render.formats import require_extras
from logitreport.render.formats.csv_tables import spreadsheet_text
from logitreport.sums.memory import MOST_THREADS, in_threads, usable_cores

EXCEL_ROWS, EXCEL_COLUMNS = 1_048_575, 16_384
# The comment of the zip archive. A spreadsheet program drops it when it saves the file again.
_EXCEL_MARK = b"logitreport predict"

# The cells that `spreadsheet_text` need not see, so that a million rows take seconds.
_HARMLESS = r"^(-?[0-9.]+(e[-+]?[0-9]+)?|[0-9-]{10}|[0-9A-Za-z _.,:/()]*)$"
_QUOTED_FOR = '",;\t\r\n'
_PLAIN_BYTES = (string.ascii_letters + string.digits + " _.:/()").encode()


def _guarded(cells: pa.Array) -> pa.Array:
    if _is_plain(cells):
        return cells
    doubtful = pc.unique(cells.filter(pc.invert(pc.match_substring_regex(cells, _HARMLESS))))
    if not len(doubtful):
        return cells
    safe = pa.array(map(spreadsheet_text, doubtful.to_pylist()), cells.type)
    return pc.coalesce(safe.take(pc.index_in(cells, doubtful)), cells)


def _text_of(cells: pa.Array) -> memoryview:
    """All the cells, end to end."""
    if not len(cells):
        return memoryview(b"")
    _, offsets, data = cells.buffers()
    ends = memoryview(offsets).cast("i")
    return memoryview(data or b"")[ends[cells.offset] : ends[cells.offset + len(cells)]]


def _is_plain(cells: pa.Array) -> bool:
    """Whether the column is only words or only numbers, which its bytes tell at a glance."""
    text = bytes(_text_of(cells))
    if b"-" not in text:
        return not text.translate(None, _PLAIN_BYTES)
    is_negative = pc.and_(pc.starts_with(cells, "-"), pc.greater(pc.binary_length(cells), 1))
    return text.translate(None, b"0123456789.") == b"-" * is_negative.true_count


def _quoted(cells: pa.Array) -> pa.Array:
    """Arrow's own writer would put quotes round every cell."""
    text = bytes(_text_of(cells))
    if not any(mark in text for mark in _QUOTED_FOR.encode()):
        return cells
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(cells, f"[{_QUOTED_FOR}]"), quoted, cells)


def _as_text(cells: pa.Array | pa.ChunkedArray) -> pa.Array:
    whole = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    return whole.cast(pa.string()).fill_null("")


def csv_lines(columns: Iterable[pa.Array | pa.ChunkedArray]) -> bytes:
    *fields, last = (_quoted(_as_text(cells)) for cells in columns)
    last = pc.binary_join_element_wise(last, "\n", "")
    return bytes(_text_of(pc.binary_join_element_wise(*fields, last, ",")))


def _safe_lines(part: pa.Table) -> bytes:
    is_number = pa.types.is_floating
    return csv_lines(
        one if is_number(one.type) else _guarded(_as_text(one)) for one in part.columns
    )


def csv_file(names: Sequence[str], parts: Iterable[pa.Table]) -> Iterator[bytes]:
    """Safe to open in a spreadsheet."""
    yield csv_lines(pa.array([spreadsheet_text(name)]) for name in names)
    yield from in_threads(_safe_lines, parts, min(usable_cores(), MOST_THREADS))


def write_parquet(file: BinaryIO, schema: pa.Schema, parts: Iterable[pa.Table]) -> None:
    from pyarrow.parquet import ParquetWriter

    with ParquetWriter(file, schema) as writer:
        for part in parts:
            writer.write_table(part)


def write_excel(
    file: BinaryIO, names: Sequence[str], parts: Iterable[pa.Table], chances: range
) -> None:
    """`chances` are the places of the columns to show as percentages."""
    require_extras(["xlsx"])
    from logitreport.render.formats.excel import new_workbook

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
