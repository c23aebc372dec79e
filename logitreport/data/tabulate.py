"""Untyped rows to a Table. The source is read once; types and levels are learned from sums."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from logitreport.data import levels, measures
from logitreport.data.cells import Cells, Request, Spellings, parse
from logitreport.data.measures import CellTally, Seen
from logitreport.data.reader import Instructions, RawRows, Reader, RowsJob, RowsPiece, done
from logitreport.data.spelling import Sort
from logitreport.errors import DataError, LogitReportError, raise_all
from logitreport.names import number_text
from logitreport.results.reading import MarksNote, ReadingNote, RowsCode, WritingCode
from logitreport.spec import DataSpec, VariableSpec
from logitreport.sums.memory import in_threads, usable_cores
from logitreport.sums.parts import Engine, Parts
from logitreport.table import Column, Frame, Kind, Table

_MOST_PROBLEMS = 50
_MOST_BAD_ROWS = 5
_MOST_THREADS = 4

T = TypeVar("T")
Coder = Callable[..., np.ndarray]  # from a chunk's cells to a frame's


@dataclass(frozen=True)
class Chunk:
    cells: dict[str, Cells]
    rows: RawRows  # without their columns


def _chunk(requests: Mapping[str, Request], job: RowsJob) -> Chunk:
    rows = done(job)
    named = zip(requests.items(), rows.columns, strict=True)
    cells = {name: parse(column, request) for (name, request), column in named}
    return Chunk(cells, replace(rows, columns=[]))


def _chunks(requests: Mapping[str, Request], piece: RowsPiece) -> Iterator[Chunk]:
    """A lone piece, such as one large CSV file, would otherwise use one core."""
    return in_threads(partial(_chunk, requests), piece(), min(usable_cores(), _MOST_THREADS))


class _Total(NamedTuple):
    rows: int
    tallies: dict[str, CellTally]
    notes: dict[RowsCode, int]
    bad_rows: list[str]
    digests: list[str]


def _tally(requests: Mapping[str, Request], chunk: Chunk) -> _Total:
    rows, named = chunk.rows, chunk.cells.items()
    tallies = {name: measures.tally(cells, rows, requests[name]) for name, cells in named}
    bad_rows = rows.problems[:_MOST_BAD_ROWS]
    return _Total(len(rows.lines), tallies, rows.notes, bad_rows, [rows.digest])


def _spelled(works: Mapping[str, Callable[[Spellings], object]], chunk: Chunk) -> dict[str, object]:
    """Some work on each of these columns, where its cells have kept their texts."""
    named = ((name, chunk.cells[name]) for name in works)
    return {name: works[name](cells) for name, cells in named if isinstance(cells, Spellings)}


def _locate(sought: list[tuple[str, set[str]]], chunk: Chunk) -> dict[int, Seen]:
    found = {}
    for number, (name, texts) in enumerate(sought):
        cells = chunk.cells[name]
        if isinstance(cells, Spellings):
            used = [at for at, text in enumerate(cells.texts) if text in texts and cells.counts[at]]
            found[number] = Seen.of(cells, chunk.rows, used)
    return found


def _frame(coders: Mapping[str, Coder], chunk: Chunk) -> Iterable[Frame]:
    if len((rows := chunk.rows).lines):
        cells = {name: coder(chunk.cells[name]) for name, coder in coders.items()}
        yield Frame(cells, rows.lines, rows.origin, rows.line_word)


def _request_for(kind: Kind | None, variable: VariableSpec, options: DataSpec) -> Request:
    if variable.levels is not None or variable.reference is not None or variable.labels:
        kind = kind or "category"
    kind = kind or variable.type or ("date" if variable.format else None)
    date_format = variable.format if kind == "date" else None
    missing = dict.fromkeys([*(options.missing or ()), *(variable.missing or ())])
    return Request(kind, date_format, options.decimal, tuple(missing))


class Tabulation:
    """One reading of a source. Each column is settled, or has its problems beside it."""

    def __init__(
        self,
        reader: Reader,
        how: Instructions,
        wanted: Mapping[str, Kind | None],
        variables: Mapping[str, VariableSpec],
        known_levels: Mapping[str, Iterable[str]],
    ) -> None:
        self.reader, self.known_levels = reader, known_levels
        self.name, self.how, self.options = reader.origin, how, how.options
        self.variables = {name: variables.get(name) or VariableSpec() for name in wanted}
        self.requests = {
            name: _request_for(kind, self.variables[name], self.options)
            for name, kind in wanted.items()
        }
        self.problems: dict[str, list[LogitReportError]] = {name: [] for name in wanted}
        self.columns: dict[str, Column] = {}
        self.coders: dict[str, Coder] = {}
        self.notes: list[ReadingNote] = []

    def read(self, pieces: list[RowsPiece], engine: Engine) -> None:
        if len(pieces) == 1 and not hasattr(pieces[0], "dask"):
            parts: Parts[Chunk] = Parts(engine, [partial(_chunks, self.requests, pieces[0])])
        else:
            parts = Parts(engine, pieces).map(partial(_chunk, self.requests))
        self.chunks = parts.keep()
        total: _Total | None = self.chunks.total(partial(_tally, self.requests))
        if total is None or not (total.rows or total.bad_rows):
            raise DataError(f"{self.name} has column names but no rows.")
        self.rows, self.tallies, self.digests = total.rows, total.tallies, total.digests
        self.bad_rows = list(map(DataError, total.bad_rows[:_MOST_BAD_ROWS]))
        if not self.rows:
            raise_all(self.bad_rows)
        self.notes = [{"code": code, "rows": rows} for code, rows in total.notes.items() if rows]
        self.kinds = {
            name: request.kind or measures.commonest_kind(self.tallies[name])
            for name, request in self.requests.items()
        }
        lost = [name for name in self._named("category") if self.tallies[name].unspelled]
        if lost:
            # Rare: a whole chunk of a category held only numbers, so 010 and 10 are now alike.
            self.requests |= {name: replace(self.requests[name], kind="category") for name in lost}
            self.read(pieces, engine)

    def _named(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind in kinds]

    def learn(self) -> None:
        shown = (measures.decimals_shown(self.tallies[name]) for name in self._named("number"))
        in_file = set(self.reader.decimals).union(*shown)
        if not in_file and self.reader.dialect.get("separator") == ";":
            in_file = {".", ","}  # Where semicolons are usual, 2.063 is usually two thousand.
        self._learn_measures(in_file)
        self._learn_categories((self.options.decimal or "".join(in_file)) == ",")
        for name, tally in self.tallies.items():
            for kind in tally.unreadable:
                problem = f'{self.name}: column "{name}" holds {kind} values, which cannot be used.'
                self.problems[name] = [DataError(f"{problem} Convert it to numbers or text.")]

    def _in_spellings(self, works: Mapping[str, Callable[[Spellings], T]]) -> dict[str, T]:
        return self.chunks.total(partial(_spelled, works)) if works else {}

    def _conversion(self, name: str, in_file: set[str]) -> measures.Conversion:
        tally, request = self.tallies[name], self.requests[name]
        if self.kinds[name] == "date":
            return measures.dates(name, tally, request)
        typed = self.variables[name].type == "number"
        return measures.numbers(name, tally, request, in_file, typed)

    def _learn_measures(self, in_file: set[str]) -> None:
        found = {name: self._conversion(name, in_file) for name in self._named("number", "date")}
        late = self._in_spellings({n: one.late_marks for n, one in found.items() if one.missing})
        noted: dict[WritingCode, list[str]] = {}
        for name, conversion in found.items():
            self.problems[name] += map(DataError, conversion.problems)
            self.columns[name] = Column(name, self.kinds[name], label=self.reader.labels.get(name))
            self.coders[name] = conversion
            for code in conversion.notes:
                noted.setdefault(code, []).append(name)
            marks, taken = self.tallies[name].seen(Sort.MARK), late.get(name, {})
            texts = [*taken, *(example.text for example in marks.examples)]
            self._note_marks(name, texts, marks.count + sum(taken.values()))
        self.notes += [{"code": code, "columns": names} for code, names in noted.items()]

    def _note_marks(self, name: str, marks: Iterable[str], cells: int) -> None:
        taken = self.tallies[name].marks
        if cells := cells + sum(taken.values()):
            marks = sorted({*marks, *taken})
            self.notes.append(
                MarksNote(code="missing-marks", column=name, marks=marks, cells=cells)
            )

    def _learn_categories(self, comma: bool) -> None:
        censuses = self._in_spellings(dict.fromkeys(self._named("category"), levels.census))
        faults = self._repeated_header(censuses)
        for name, seen in censuses.items():
            settled = set(self.known_levels.get(name, ()))
            variable = self.variables[name]
            if self.options.missing in ([], [""]) or variable.missing in ([], [""]):
                settled |= levels.DOUBTFUL_AMONG_WORDS
            codes = set(map(number_text, self.requests[name].missing_values(Sort.NUMBER).values()))
            reading = levels.Reading(settled, codes, comma, self.how.has_filter)
            category = levels.learn(name, seen, variable, reading)
            self.columns[name] = category.column(self.reader.labels.get(name))
            self.coders[name] = category.coding()
            self._note_marks(name, category.marks, sum(category.marks.values()))
            self.notes += [
                {"code": "merged-levels", "column": name, "level": level, "levels": members}
                for level, members in category.merges.items()
            ]
            key = ("variables", name, "labels")
            self.problems[name] += [self.how.error(key, text) for text in category.unknown_labels]
            faults += [(name, fault) for fault in category.faults]
        sought = [(name, set(fault.spellings)) for name, fault in faults]
        places = self.chunks.total(partial(_locate, sought)) if faults else {}
        for number, (name, fault) in enumerate(faults):
            lines = places[number].complaints(name, fault.problem, fault.fix)
            self.problems[name] += map(DataError, lines)

    def _repeated_header(
        self, censuses: Mapping[str, levels.SpellingCounts]
    ) -> list[tuple[str, levels.Fault]]:
        """As in files that were pasted together. Among numbers, a name is an error anyway."""
        times = {seen.counts.get(name, 0) for name, seen in censuses.items()}
        is_in_each = len(censuses) == len(self.kinds) > 1 and len(times) == 1
        first = next(iter(censuses), "")
        if is_in_each and 0 < min(times) <= self.rows / 10 and not self.variables[first].levels:
            fix = "Remove the row or, if this is a level, list it in the column's `levels`."
            return [(first, levels.Fault([first], "so this row seems to repeat the header", fix))]
        return []

    def leave_out(self, name: str) -> list[LogitReportError]:
        """Go on without a column, and give its problems."""
        del self.requests[name]
        return self.problems.pop(name)

    def table(self, notes: list[ReadingNote]) -> Table:
        problems = [*self.bad_rows, *chain.from_iterable(self.problems.values())]
        raise_all(problems[:_MOST_PROBLEMS])
        columns = {
            name: replace(self.columns[name], missing=request.missing)
            for name, request in self.requests.items()
        }
        coders = {name: self.coders[name] for name in self.requests}
        frames = self.chunks.flat_map(partial(_frame, coders)).cache()
        return Table(self.name, columns, frames, self.rows, notes + self.notes)
