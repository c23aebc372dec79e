"""A source of rows, whatever its kind."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from logitreport.data.doubts import off_scale, total_rows
from logitreport.data.reader import Instructions, RawRows, Reader, as_text, combined, done
from logitreport.data.tabulate import Tabulation
from logitreport.errors import DataError, raise_all
from logitreport.names import suggestion
from logitreport.spec import VariableSpec
from logitreport.sums.parts import Engine
from logitreport.table import FRAME_ROWS, Doubts, Kind, Table

# Rows of totals are found in tables made for people to read, which are small.
_MOST_SUMMARY_CELLS = 1_000_000


class Source:
    def __init__(self, how: Instructions, reader: Reader) -> None:
        self._how, self._reader = how, reader
        self.weight = None if how.options.unweighted else reader.weight
        self.notes = list(reader.notes)
        self.dialect = dict(reader.dialect)
        self.name = reader.origin
        self._digests: list[str] = []
        self.names = reader.names
        self.files: list[Path] = list(reader.files)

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
        places = self._places(list(wanted))
        tabulation = Tabulation(self._reader, self._how, wanted, variables, known_levels or {})
        with self._reader.unchanged():
            tabulation.read(self._reader.pieces(places), engine)
        self._digests = tabulation.digests
        tabulation.learn()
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
        return replace(table, doubts=self._doubts(table))

    def _doubts(self, table: Table) -> Doubts:
        reader = self._reader
        # A source of unknown size, such as a query, is not asked twice.
        is_small = reader.rows is not None and table.rows * len(self.names) <= _MOST_SUMMARY_CELLS
        is_summary = self._how.has_counts and is_small
        labelled = (column for name, column in table.columns.items() if name in reader.codes)
        return Doubts(
            self.weight,
            total_rows(self.names, self._all_columns()) if is_summary else {},
            {column.name: off_scale(column, reader.codes[column.name]) for column in labelled},
        )

    def text_rows(self) -> Iterator[pa.Table]:
        """Every column as text, for the rows that `read` gives and in their order."""
        for rows in self._all_columns():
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

    def _all_columns(self) -> Iterator[RawRows]:
        return self._raw(range(len(self.names)))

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
