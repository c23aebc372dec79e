"""CSV, TSV and their kin."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from logitreport.data import layout
from logitreport.data.locate import COMPRESSIONS
from logitreport.data.measures import quoted
from logitreport.data.reader import RawRows, Reader, RowsPiece, column_name
from logitreport.data.records import MOST_BLOCK_BYTES, Records, blocks, decoded, opened, read_more
from logitreport.data.spelling import MARKS, Sort, meaning, tidy
from logitreport.errors import DataError
from logitreport.results.reading import RowsCode
from logitreport.spec import DataSpec
from logitreport.spec.source_keys import SEPARATOR_NAMES

# A comma comes last because it is also found in words and numbers.
_SEPARATORS = "\t;|,"
_USUAL_COMPRESSION = 6


def _split(lines: Sequence[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first records' tidy cells, and the line on which each record ends."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    rows, ends = [], []
    with suppress(csv.Error):  # A cell too long for this parser only shortens the sample.
        for row in islice(reader, layout.SAMPLE_ROWS):
            rows.append(list(map(tidy, row)))
            ends.append(reader.line_num)
    return rows, ends


def _rows_divided(lines: Sequence[str], formula: str, separator: str) -> int:
    rows, _ = _split(lines, separator)
    table = filter(any, rows[layout.header_row(rows, formula) or 0 :])
    return sum(1 for _ in takewhile(lambda row: len(row) > 1, table))


def _separator(lines: Sequence[str], formula: str) -> str:
    found = [sign for sign in _SEPARATORS if any(sign in line for line in lines)]
    if len(found) == 1 and sum(found[0] in line for line in lines) * 2 > len(lines):
        return found[0]
    return max(found or ",", key=partial(_rows_divided, lines, formula))


def _quotes_its_text(lines: Sequence[str], separator: str) -> bool:
    """As R does: no word is bare, and some are in quotes that they do not need."""
    text = "".join(lines)
    in_quotes = re.compile(r'"(?:[^"]|"")*+"')
    if not any(separator not in cell and "\n" not in cell for cell in in_quotes.findall(text)):
        return False
    body = in_quotes.sub("", text).partition("\n")[2].partition('"')[0]
    bare = set(map(tidy, re.split(f"[{re.escape(separator)}\n]", body)))
    return all(
        cell.upper() in ("TRUE", "FALSE") or meaning(cell).sort != Sort.WORD for cell in bare
    )


class Delimited(Reader):
    def __init__(self, path: Path, origin: str, options: DataSpec, formula: str) -> None:
        self.path, self.origin, self.encoding = path, origin, options.encoding
        if self.encoding and codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig"):
            self.encoding = None
        lines = self._first_lines()
        stated = re.fullmatch(r'"?sep=([ -~\t])"?\W*', lines[0]) if lines else None
        if stated:
            lines[0] = "\n"
        given = options.separator and SEPARATOR_NAMES.get(
            options.separator.lower(), options.separator
        )
        self.separator = given or (stated and stated[1].strip('"')) or _separator(lines, formula)
        rows, ends = _split(lines, self.separator)
        header = layout.header_row(rows, formula)
        if header is None:
            raise DataError(f"{origin} is empty. It needs a line of column names, and then rows.")
        self.names, self.skip = list(map(column_name, rows[header])), ends[header]
        start = ends[header - 1] if header else 0
        self.dialect = {"separator": self.separator, "skip": start}
        self.header = f"{origin}, line {start + 1}"
        if re.sub(r'"[^"]*"', "", "".join(lines[start : self.skip])).count(
            '"'
        ) and header + 1 == len(rows):
            raise DataError(f'{self.header}: a quote (") opens here and does not close.')
        self.titles = sum(map(any, rows[:header]))
        self.decimals = layout.decimals_shown(rows[header + 1 : -1] or rows[header + 1 :])
        self.bare_marks = _quotes_its_text(lines[start : ends[-1]], self.separator)
        body = lines[self.skip :] or lines
        self.row_bytes = sum(map(len, body)) / len(body)
        growth = _USUAL_COMPRESSION if path.suffix.lower() in COMPRESSIONS else 1
        self.rows = int(path.stat().st_size * growth / self.row_bytes)

    def _first_lines(self) -> list[str]:
        with opened(self.path, self.origin, self.encoding) as file:
            content = b""
            while more := read_more(file, max(len(content), 32_768)):
                content += more
                if content.count(b"\n") > layout.SAMPLE_ROWS or len(content) > MOST_BLOCK_BYTES:
                    content = content[: content.rfind(b"\n") + 1]
                    break
        if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"\x1f\x8b")):
            raise DataError(
                f"{self.origin} is not a text file. Give it the ending of its real kind, "
                "such as .xlsx, .parquet or .csv.gz."
            )
        text = decoded(content, self.origin, 1).lstrip("\ufeff").removesuffix("\n")
        return [line + "\n" for line in text.split("\n")[: 3 * layout.SAMPLE_ROWS]]

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        return [partial(self._jobs, list(places))]

    def _jobs(self, places: list[int]) -> Iterator[Callable[[], RawRows]]:
        with opened(self.path, self.origin, self.encoding) as file:
            for block in blocks(file, self.origin, self.separator, self.skip, self.row_bytes):
                yield partial(self._rows, block, places)

    def _cells(self, record: bytes) -> list[str]:
        rows, _ = _split([record.decode()], self.separator)
        return rows[0] if rows else [record.decode()]

    def _rows(self, block: Records, places: list[int]) -> RawRows:
        content = memoryview(block.content)[: block.ends[-1]]
        if not block.content.isascii() or b"\0" in block.content:
            decoded(content.tobytes(), self.origin, int(block.lines[0]))
        keep = self._not_empty(block)
        is_first = block.lines[0] == self.skip + 1
        notes: dict[RowsCode, int] = {"title-rows": self.titles if is_first else 0}
        if block.is_last and (footer := self._footer(block)):
            notes["footer-rows"] = int(keep[-footer:].sum())
            keep[-footer:] = False
        problems = self._swallowed(block) if block.spans_lines else []
        table, ragged = self._parse(content, places, block)
        if ragged:
            mended, notes["short-rows"] = self._mend(block, ragged, keep, problems)
            table, _ = self._parse(mended, places, block)
        if not keep.all():
            table = table.filter(keep)
        columns = [table[str(place)] for place in places]
        return RawRows(columns, block.lines[keep], self.origin, "line", notes, problems)

    def _parse(
        self, content: bytes | memoryview, places: list[int], block: Records
    ) -> tuple[pa.Table, dict[int, int]]:
        """The cells as text, and the number of cells in each record that has too few or many."""
        ragged = {}

        def note(row: pyarrow.csv.InvalidRow) -> str:
            ragged[row.number - 1] = row.actual_columns
            return "skip"

        # Arrow is fastest in steps that fit the processor's cache, but a step must hold a record.
        step = max(1 << 20, 2 * (int(np.diff(block.ends, prepend=0).max()) + len(self.names)))
        names = [str(place) for place in range(len(self.names))]
        wanted = [names[place] for place in places or [0]]
        table = pyarrow.csv.read_csv(
            pa.py_buffer(content),
            pyarrow.csv.ReadOptions(use_threads=False, column_names=names, block_size=step),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=bool(block.spans_lines),
                ignore_empty_lines=False,
                invalid_row_handler=note,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                include_columns=wanted,
                column_types=dict.fromkeys(wanted, pa.string()),
                null_values=["", *MARKS] if self.bare_marks else [""],
                strings_can_be_null=True,
                quoted_strings_can_be_null=False,
            ),
        )
        return table, ragged

    def _not_empty(self, block: Records) -> np.ndarray:
        nothing = b' \t"\n' + self.separator.encode()
        is_nothing = np.zeros(256, bool)
        is_nothing[list(nothing)] = True
        signs = np.frombuffer(block.content, np.uint8)
        starts, last = np.append(0, block.ends[:-1]), block.ends - 1
        keep = np.zeros(len(starts), bool)
        for at in (starts, np.minimum(starts + 1, last), np.maximum(last - 1, starts)):
            keep |= ~is_nothing[signs[at]]
        for number in np.flatnonzero(~keep).tolist():
            keep[number] = bool(block.record(number).strip(nothing))
        return keep

    def _footer(self, block: Records) -> int:
        def rows(first: int) -> list[list[str]]:
            return [self._cells(block.record(at)) for at in range(len(block.ends))[first:]]

        return layout.footer_rows(rows(-layout.MOST_FOOTER_ROWS), len(self.names), partial(rows, 0))

    def _swallowed(self, block: Records) -> list[str]:
        """Two stray quotes make one cell of all the rows between them."""
        problems, gaps = [], len(self.names) - 1
        ends = int(block.lines[-1]) + block.record(len(block.ends) - 1).count(b"\n")
        for number in np.flatnonzero(np.diff(block.lines, append=ends) > 1).tolist():
            lines = block.record(number).splitlines()
            if gaps and all(line.count(self.separator.encode()) == gaps for line in lines):
                problems.append(
                    f'{self.origin}, line {block.lines[number]}: a quote (") opens here and joins '
                    f"{len(lines)} whole rows into one. Remove it, and the one that closes it."
                )
        return problems

    def _mend(
        self, block: Records, ragged: dict[int, int], keep: np.ndarray, problems: list[str]
    ) -> tuple[bytes, int]:
        """Pad short records, and cut the empty cells from long ones."""
        separator, width, short = self.separator.encode(), len(self.names), 0
        records = list(map(block.record, range(len(block.ends))))
        for number, cells in ragged.items():
            record = records[number][:-1]
            if cells < width:
                short += bool(keep[number])
                records[number] = record + separator * (width - cells) + b"\n"
                continue
            kept, *extra = record.rsplit(separator, cells - width)
            if keep[number] and any(cell.strip() not in (b"", b'""') for cell in extra):
                problems.append(
                    f"{self.origin}, line {block.lines[number]}: this row has {cells} cells, but "
                    f"the header has {width}: {quoted(record.decode())}. Put quotes round a cell "
                    f"that holds {quoted(self.separator)}, or give every column a name."
                )
                keep[number] = False
            records[number] = (kept if keep[number] else b"") + b"\n"
        return b"".join(records), short
