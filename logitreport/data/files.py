"""One file, or many like files, as one table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import pyarrow as pa

from logitreport.data.locate import (
    COMPRESSIONS,
    base_folder,
    data_files,
    format_of,
    inner_suffix,
    partition_values,
)
from logitreport.data.reader import Instructions, RawRows, Reader, RowsJob, RowsPiece, done
from logitreport.errors import DataError, raise_all
from logitreport.names import match

# The kinds of file for which each key of `data` has a meaning.
_OPTIONS = {
    "sheet": ["workbook"],
    "encoding": ["text", "labelled"],
    "separator": ["text"],
    **{key: ["text", "workbook"] for key in ("header", "first_row", "last_row")},
}
_NOT_TABLES = {".json", ".jsonl", ".xml", ".rds", ".rdata", ".feather", ".arrow", ".pkl", ".xlsb"}


def _open(path: Path, origin: str, how: Instructions) -> Reader:
    options, kind = how.options, format_of(path)
    if path.suffix.lower() in (".db", ".sqlite", ".sqlite3"):
        fix = f'Write `data: {{database: "sqlite:///{origin}", query: "SELECT …"}}`.'
        raise DataError(f"{origin} is a database. {fix}")
    if inner_suffix(path) in _NOT_TABLES:
        raise DataError(f"{origin}: this kind of file is not read. Save it as CSV or Parquet.")
    if kind in ("workbook", "labelled") and path.suffix.lower() in COMPRESSIONS:
        raise DataError(f"{origin}: only text files are read in a compressed form. Unpack it.")
    if kind == "parquet":
        from logitreport.data.parquet import Parquet

        return Parquet(path, origin)
    if kind == "workbook":
        from logitreport.data.workbook import Workbook

        return Workbook(path, origin, options, how.formula)
    if kind == "labelled":
        from logitreport.data.labelled import StatisticsFile

        return StatisticsFile(path, origin, options)
    from logitreport.data.delimited import Delimited

    return Delimited(path, origin, options, how.formula)


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ino


class Files(Reader):
    def __init__(self, path: Path, how: Instructions) -> None:
        self.files, self._how = data_files(path), how
        base = base_folder(path)
        self._stamps = list(map(_stamp, self.files))
        self._relative = [file.relative_to(base) for file in self.files]
        self._first = first = _open(self.files[0], self._relative[0].as_posix(), how)
        partitions = partition_values(self._relative[0])
        self.names = first.names + [name for name in partitions if name not in first.names]
        self.header, self.labels, self.decimals = first.header, first.labels, first.decimals
        self.origin, self.notes, self.dialect = first.origin, first.notes, first.dialect
        self.weight, self.codes = first.weight, first.codes
        if len(self.files) > 1:
            self.origin = Path(base.absolute().name, path.relative_to(base)).as_posix()
            self.notes = [{"code": "files", "files": len(self.files)}, *first.notes]
        if first.rows is not None:
            sizes = [stamp[0] if stamp else 0 for stamp in self._stamps]
            # A small first file is mostly header, and says little of the others.
            by_size = sum(sizes[1:]) * max(first.rows / max(sizes[0], 1), 0.002)
            self.rows = first.rows + int(by_size)

    def refuse_idle_options(self) -> None:
        kind = format_of(self.files[0]) or "text"
        idle = (key for key, kinds in _OPTIONS.items() if kind not in kinds)
        given = (key for key in idle if getattr(self._how.options, key) is not None)
        problem = f"this has no meaning for {self.origin}. Remove it."
        raise_all([self._how.error(("data", key), problem) for key in given])

    @cached_property
    def _readers(self) -> list[Reader]:
        others = zip(self.files[1:], self._relative[1:], strict=True)
        return [self._first, *(_open(file, name.as_posix(), self._how) for file, name in others)]

    def pieces(self, places: Sequence[int]) -> list[RowsPiece]:
        pieces: list[RowsPiece] = []
        problems = []
        for reader, relative in zip(self._readers, self._relative, strict=True):
            try:
                sources = [self._find(place, reader, relative) for place in places]
            except DataError as problem:
                problems.append(problem)
                continue
            own = reader.pieces([source for source in sources if isinstance(source, int)])
            pieces += [partial(_with_constants, sources, piece) for piece in own]
        raise_all(problems[:10])
        return pieces

    def _find(self, place: int, reader: Reader, relative: Path) -> int | str:
        """Where a file has the column, or the value that its folder gives to all of its rows."""
        name = self.names[place]
        if reader.names == self._first.names and place < len(reader.names):
            return place
        if (found := match(name, reader.names)) is not None and reader.names.count(found) == 1:
            return reader.names.index(found)
        if found is None and name in (constants := partition_values(relative)):
            return constants[name]
        raise DataError(
            f'{reader.origin} has {"two columns" if found else "no column"} "{name}", where '
            f"{self._first.origin} has one. All the files must have the same columns."
        )

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        try:
            yield
        finally:
            # Even after an error, since a half-written file can cause any.
            for file, name, stamp in zip(self.files, self._relative, self._stamps, strict=True):
                if _stamp(file) != stamp:
                    raise DataError(
                        f"{name.as_posix()} changed while it was being read. "
                        "Build again once it is complete."
                    ) from None


def _with_constants(sources: list[int | str], piece: RowsPiece) -> Iterator[RowsJob]:
    def completed(job: RowsJob) -> RawRows:
        rows = done(job)
        own, count = iter(rows.columns), len(rows.lines)
        columns = [next(own) if isinstance(one, int) else pa.repeat(one, count) for one in sources]
        return replace(rows, columns=columns)

    return (partial(completed, job) for job in piece())
