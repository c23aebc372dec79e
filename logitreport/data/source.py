"""A source of rows, whatever its kind."""

import os
import re
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

import pyarrow as pa

from logitreport.data.doubts import off_scale, total_rows
from logitreport.data.files import Files
from logitreport.data.locate import NotFound, expanded
from logitreport.data.reader import Instructions, RawRows, Reader, as_text, combined, done
from logitreport.data.tabulate import Tabulation, request_for
from logitreport.errors import DataError, raise_all
from logitreport.names import suggestion
from logitreport.spec import DataSpec, Spec, VariableSpec
from logitreport.sums.parts import Engine
from logitreport.table import FRAME_ROWS, Kind, Table

# Rows of totals are found in tables made for people to read, which are small.
_MOST_SUMMARY_CELLS = 1_000_000


class Source:
    def __init__(self, how: Instructions, reader: Reader) -> None:
        self._how, self._reader, self._digests = how, reader, list[str]()
        self.name, self.names, self.files = reader.origin, reader.names, list(reader.files)
        self.notes, self.dialect = list(reader.notes), dict(reader.dialect)
        self.weight = None if how.options.unweighted else reader.weight

    @property
    def size(self) -> int | None:
        """About how many bytes one column takes in memory."""
        rows = self._reader.rows
        return None if rows is None else 8 * rows

    def digest(self) -> str | None:
        """A hash of the content, unless that is in `files`. After `read`, of what was read."""
        return combined(self._digests) if any(self._digests) else self._reader.digest()

    def survey(
        self,
        wanted: Mapping[str, Kind | None],
        variables: Mapping[str, VariableSpec],
        engine: Engine,
        known_levels: Mapping[str, Iterable[str]] | None = None,
    ) -> Tabulation:
        """Read and type the columns, keeping the problems of each beside it."""
        places, options = self._places(list(wanted)), self._how.options
        requests = [
            request_for(name, kind, variables.get(name) or VariableSpec(), options)
            for name, kind in wanted.items()
        ]
        tabulation = Tabulation(self._reader, self._how, requests)
        with self._reader.unchanged():
            tabulation.read(self._reader.pieces(places), engine)
        self._digests = tabulation.digests
        tabulation.learn(known_levels or {})
        return tabulation

    def read(
        self,
        wanted: Mapping[str, Kind | None],
        variables: Mapping[str, VariableSpec],
        engine: Engine,
        known_levels: Mapping[str, Iterable[str]] | None = None,
    ) -> Table:
        """A kind of None leaves the choice to `variables`, and then to the cells.

        `known_levels` are a saved model's spellings, such as NA, which need no settling again.
        """
        table = self.survey(wanted, variables, engine, known_levels).table(self.notes)
        codes, size = self._reader.codes, table.rows * len(self.names)
        apart = {n: off_scale(one, codes[n]) for n, one in table.columns.items() if n in codes}
        # A source of unknown size, such as a query, is not asked twice.
        if self._how.has_counts and self.size is not None and size <= _MOST_SUMMARY_CELLS:
            table = replace(table, totals=total_rows(self.names, self._raw(range(len(self.names)))))
        return replace(table, off_scale=apart, weight=self.weight)

    def text_rows(self) -> Iterator[pa.Table]:
        """Every column as text, for the rows that `read` gives and in their order."""
        for rows in self._raw(range(len(self.names))):
            yield pa.table(list(map(as_text, rows.columns)), names=self.names)

    def first_rows(self, names: Sequence[str]) -> list[RawRows]:
        """About FRAME_ROWS rows of these columns, or all if there are fewer, and untyped."""
        places, parts = [self.names.index(name) for name in names], []
        if held := self._reader.held:
            return [replace(held, columns=[held.columns[place] for place in places])]
        with closing(self._raw(places)) as raw:
            for part in raw:
                parts.append(part)
                if sum(len(one.lines) for one in parts) >= FRAME_ROWS:
                    break
        return parts

    def _raw(self, places: Sequence[int]) -> Generator[RawRows, None, None]:
        with self._reader.unchanged():
            for piece in self._reader.pieces(places):
                ready = piece.compute() if hasattr(piece, "compute") else piece  # Dask's is delayed
                yield from map(done, ready())

    def _places(self, names: Sequence[str]) -> list[int]:
        places: dict[str, list[int]] = {}
        for place, name in enumerate(self.names):
            places.setdefault(name, []).append(place)
        problems = []
        for name in names:
            if name not in places:
                nearest = suggestion(name, [known for known in places if known])
                problems.append(f'{self.name} has no column "{name}". {nearest}')
            elif len(places[name]) > 1:
                first, second = (place + 1 for place in places[name][:2])
                problems.append(
                    f'{self._reader.header or self.name}: the name "{name}" occurs twice, in '
                    f"column {first} and column {second}. Rename one of them."
                )
        raise_all([DataError(problem) for problem in problems])
        return [places[name][0] for name in names]


def open_source(spec: Spec, data: object = None) -> Source:
    options = spec.data or DataSpec()
    has_counts = bool(spec.frequency) or "cbind" in spec.formula
    how = Instructions(options, spec.formula, spec.error, bool(spec.filter), has_counts)
    if data is not None:
        return _given(data, how)
    if options.query:
        from logitreport.data.sql import Query

        return Source(how, Query(spec))
    if not options.path:
        raise spec.error(("data",), "say where the data are, as in `data: trial.csv`.")
    try:
        files = Files(spec.folder / expanded(options.path), how)
    except NotFound as error:
        problem = f"{error} The path is relative to the spec's folder."
        raise DataError(str(spec.error(("data",), problem))) from None
    files.refuse_idle_options()
    return Source(how, files)


def open_data(data: object, options: DataSpec, columns: Iterable[str] = ()) -> Source:
    """A path or a data frame, with no spec. `columns` help to find the header and the sheet."""
    return _given(data, Instructions(options, " + ".join(columns)))


def _given(data: object, how: Instructions) -> Source:
    if isinstance(data, str | os.PathLike):
        if re.match(r"[\w+]{2,}:/", str(data)):  # A Path keeps only one of a URL's slashes.
            raise DataError("The data must be a file's path, not a URL. Download the file first.")
        return Source(how, Files(expanded(data), how))
    from logitreport.data.frames import frame_reader

    return Source(how, frame_reader(data, how.options))
