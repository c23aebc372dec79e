"""CSV, TSV and their kin."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from logitreport.data import layout
from logitreport.data.footers import footer_rows
from logitreport.data.layout import Heading, Texts, top_line
from logitreport.data.locate import COMPRESSIONS
from logitreport.data.reader import RawRows, Reader, RowsPiece
from logitreport.data.records import MOST_BLOCK_BYTES, Records, blocks, decoded, opened, read_more
from logitreport.data.separators import (
    SPACE,
    find_separator,
    has_row_names,
    prose_joined,
    sample,
    split,
)
from logitreport.data.spelling import MARKS, Sort, meaning, tidy
from logitreport.errors import DataError
from logitreport.names import quoted
from logitreport.spec import DataSpec

_USUAL_COMPRESSION = 6


def _quotes_its_text(lines: Sequence[str], separator: str) -> bool:
    """As R does: no word is bare, and some are in quotes that they do not need."""
    text = "".join(lines)
    in_quotes = re.compile(r'"(?:[^"]|"")*+"')
    if not any(separator not in cell and "\n" not in cell for cell in in_quotes.findall(text)):
        return False
    body = in_quotes.sub("", text).partition("\n")[2].partition('"')[0]
    bare = set(map(tidy, re.split(f"[{re.escape(separator)}\t\n]", body)))
    return all(
        cell.upper() in ("TRUE", "FALSE") or meaning(cell).sort != Sort.WORD for cell in bare
    )


class Delimited(Reader):
    def __init__(self, path: Path, origin: str, options: DataSpec, formula: str) -> None:
        self.path, self.origin, self.encoding = path, origin, options.encoding
        if self.encoding and codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig"):
            self.encoding = None
        self.last_row, top = options.last_row, top_line(options)
        lines = self._first_lines(top + layout.SAMPLE_ROWS)[: self.last_row]
        if stated := re.fullmatch(r'"?sep=([ -~\t])"?\W*', lines[0]):
            lines[0] = "\n"
        # What the spec passes over may hold anything, such as a stray quote.
        titles = sum(bool(line.strip(' \t\n,;|"')) for line in lines[: top - 1])
        lines[: top - 1] = ["\n"] * len(lines[: top - 1])
        given = options.separator_sign or (stated and stated[1].strip('"'))
        self.separator = given or find_separator(lines[top - 1 :], formula)
        self._find_table(lines, options, formula)
        self.skipped["title-rows"] += titles
        body = lines[self.skip :] or lines
        self.row_bytes = sum(map(len, body)) / len(body)
        growth = _USUAL_COMPRESSION if path.suffix.lower() in COMPRESSIONS else 1
        self.rows = int(path.stat().st_size * growth / self.row_bytes)

    def _find_table(self, lines: list[str], options: DataSpec, formula: str) -> None:
        """Its names, where its rows start, and what the first of them show."""
        origin = self.origin
        rows, starts = sample(lines, self.separator)
        heading = Heading(rows, starts, options, formula)
        header = heading.find()
        if header is None:
            raise heading.nothing_found(origin, "line")
        self.dialect = {"separator": self.separator, "skip": starts[header] - 1}
        self.header = f"{origin}, line {starts[header]}"
        text = "".join(lines[starts[header] - 1 : starts[header + 1] - 1])
        if '"' in re.sub(r'"[^"]*"', "", text) and header + 1 == len(rows):
            raise DataError(f'{self.header}: a quote (") opens here and does not close.')
        self.names, below = heading.names(header), lines[starts[header + 1] - 1 :]
        if below and has_row_names(self.names, rows[header + 1 :], self.separator, below[0]):
            rows[header] = self.names = ["", *self.names]
        first, self.labels, self.skipped = heading.start(header, self.names, origin, "line")
        self.skip, data = first - 1, rows[bisect_left(starts, first) :]
        self.decimals = layout.decimals_shown(data[:-1] or data)
        self.bare_marks = _quotes_its_text([text, *(lines[self.skip :] or lines)], self.separator)

    def _first_lines(self, count: int) -> list[str]:
        with opened(self.path, self.origin, self.encoding) as file:
            content = b""
            while more := read_more(file, max(len(content), 32_768)):
                content += more
                if content.count(b"\n") > count or len(content) > MOST_BLOCK_BYTES:
                    content = content[: content.rfind(b"\n") + 1]
                    break
        if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"\x1f\x8b")):
            raise DataError(
                f"{self.origin} is not a text file. Give it the ending of its real kind, "
                "such as .xlsx, .parquet or .csv.gz."
            )
        lines = content.removesuffix(b"\n").split(b"\n")
        spans = any(line.count(b'"') % 2 for line in lines[:count])
        kept = lines[: 3 * count if spans else count]  # A record may take several lines.
        text = decoded(b"\n".join(kept), self.origin, 1).lstrip("\ufeff")
        return [line + "\n" for line in text.split("\n")]

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        return [partial(self._jobs, list(places))]

    def _jobs(self, places: list[int]) -> Iterator[Callable[[], RawRows]]:
        with opened(self.path, self.origin, self.encoding) as file:
            span = self.skip, self.last_row
            for block in blocks(file, self.origin, self.separator, *span, self.row_bytes):
                yield partial(self._rows, block, places)

    def _cells(self, block: Records, at: int) -> Texts:
        record = block.record(at).decode()
        rows, _ = split([record], self.separator)
        row = rows[0] if rows else [record]
        return prose_joined(row, len(self.names)) if self.separator == SPACE else row

    def _rows(self, block: Records, places: list[int]) -> RawRows:
        content = memoryview(block.content)[: block.ends[-1]]
        if not block.content.isascii() or b"\0" in block.content:
            decoded(content.tobytes(), self.origin, int(block.lines[0]))
        keep = self._not_empty(block)
        notes = dict(self.skipped) if block.lines[0] == self.skip + 1 else {}
        notes["later-rows"] = block.beyond
        if block.is_last and self.last_row is None:
            end = len(keep) - footer_rows(len(keep), partial(self._cells, block), len(self.names))
            notes["footer-rows"], keep[end:] = int(keep[end:].sum()), False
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
            if self.separator != SPACE and cells < width:
                short += bool(keep[number])
                records[number] = record + separator * (width - cells) + b"\n"
                continue
            kept, *extra = record.rsplit(separator, cells - width)
            is_wrong = self.separator == SPACE or any(c.strip() not in (b"", b'""') for c in extra)
            if keep[number] and is_wrong:
                problems.append(self._misfit(block.lines[number], cells, record.decode()))
                keep[number] = False
            records[number] = (kept if keep[number] else b"") + b"\n"
        return b"".join(records), short

    def _misfit(self, line: int, cells: int, record: str) -> str:
        has, sign = "this row has", quoted(self.separator)
        fix = f"Put quotes round a cell that holds {sign}, or give every column a name."
        if self.separator == SPACE:
            has = "spaces divide this row into"
            fix = "Write NA for an empty cell, and put quotes round one that holds a space."
        sizes = f"{has} {cells} cells, but the header has {len(self.names)}"
        return f"{self.origin}, line {line}: {sizes}: {quoted(record)}. {fix}"
