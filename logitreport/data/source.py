"""A source of rows, whatever its kind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from logitreport.data.cells import texts_of
from logitreport.data.reader import Arrow, Labelled, RawColumn, Reader, as_arrow, combined
from logitreport.data.tabulate import Tabulation
from logitreport.errors import DataError, raise_all
from logitreport.names import suggestion
from logitreport.spec import Spec, VariableSpec
from logitreport.sums.parts import Engine
from logitreport.table import Kind, Table


class Source:
    def __init__(self, spec: Spec, reader: Reader) -> None:
        self._spec, self._reader = spec, reader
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
        tabulation = Tabulation(self.name, self._spec, wanted, variables, known_levels or {})
        with self._reader.unchanged():
            tabulation.read(self._reader.pieces(places), engine)
        self._digests = tabulation.digests
        tabulation.learn(self._reader)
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
        return self.survey(wanted, variables, engine, known_levels).table(self.notes)

    def text_rows(self) -> Iterator[pa.Table]:
        """Every column as text, for the rows that `read` gives and in their order."""
        with self._reader.unchanged():
            for piece in self._reader.pieces(range(len(self.names))):
                for job in (piece.compute() if hasattr(piece, "compute") else piece)():
                    rows = job() if callable(job) else job
                    yield pa.table(list(map(_as_text, rows.columns)), names=self.names)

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


def _as_text(column: RawColumn) -> Arrow:
    if isinstance(column, Labelled):
        pairs = zip(column.codes.to_pylist(), texts_of(column.codes), strict=True)
        return pa.array([column.words.get(code, text) for code, text in pairs], pa.string())
    column = as_arrow(column)
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if column.type == pa.string():
        return column.fill_null("")
    return pa.array(texts_of(column), pa.string())
