"""Untyped rows to a Table. The source is read once; types and levels are learned from sums."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from logitreport.data import levels, measures
from logitreport.data.cells import Cells, Request, Spellings, parse
from logitreport.data.measures import CellTally, Seen
from logitreport.data.reader import Instructions, RawRows, Reader, RowsPiece, rows_notes
from logitreport.data.spelling import Sort
from logitreport.errors import DataError, LogitReportError, raise_all
from logitreport.results.reading import MarksNote, ReadingNote, WritingCode
from logitreport.spec import DataSpec, VariableSpec
from logitreport.sums.memory import in_threads, usable_cores
from logitreport.sums.parts import Engine, Parts
from logitreport.table import Column, Frame, Kind, Table

_MOST_PROBLEMS = 50
_MOST_THREADS = 4

Coder = Callable[..., np.ndarray]  # from a chunk's cells to a frame's


@dataclass(frozen=True)
class Chunk:
    cells: dict[str, Cells]
    rows: RawRows  # without their columns


def _chunk(requests: Mapping[str, Request], job: RawRows | Callable[[], RawRows]) -> Chunk:
    rows = job() if callable(job) else job
    named = zip(requests.items(), rows.columns, strict=True)
    cells = {name: parse(column, request) for (name, request), column in named}
    return Chunk(cells, replace(rows, columns=[]))


def _chunks(requests: Mapping[str, Request], piece: RowsPiece) -> Iterator[Chunk]:
    """A lone piece, such as one large CSV file, would otherwise use one core."""
    return in_threads(partial(_chunk, requests), piece(), min(usable_cores(), _MOST_THREADS))


def _tally(requests: Mapping[str, Request], chunk: Chunk) -> tuple[object, ...]:
    rows, named = chunk.rows, chunk.cells.items()
    tallies = {name: measures.tally(cells, rows, requests[name]) for name, cells in named}
    problems = tuple(measures.Example("", 0, "", problem) for problem in rows.problems)
    return len(rows.lines), tallies, rows.notes, Seen(len(problems), problems), [rows.digest]


def _census(names: list[str], chunk: Chunk) -> dict[str, levels.SpellingCounts]:
    spelled = ((name, chunk.cells[name]) for name in names)
    return {name: levels.census(cells) for name, cells in spelled if type(cells) is Spellings}


def _locate(sought: list[tuple[str, set[str]]], chunk: Chunk) -> dict[int, Seen]:
    found = {}
    for number, (name, texts) in enumerate(sought):
        cells = chunk.cells[name]
        if isinstance(cells, Spellings):
            used = [at for at, text in enumerate(cells.texts) if text in texts and cells.counts[at]]
            examples = (
                measures.example_at(chunk.rows, cells.first_row(at), cells.texts[at])
                for at in used[: measures.MOST_EXAMPLES]
            )
            found[number] = Seen(int(cells.counts[used].sum()), tuple(examples))
    return found


def _frame(coders: Mapping[str, Coder], chunk: Chunk) -> Iterable[Frame]:
    if len((rows := chunk.rows).lines):
        cells = {name: coder(chunk.cells[name]) for name, coder in coders.items()}
        yield Frame(cells, rows.lines, rows.origin, rows.line_word)


def request_for(kind: Kind | None, variable: VariableSpec, options: DataSpec) -> Request:
    if variable.levels is not None or variable.reference is not None or variable.labels:
        kind = kind or "category"
    kind = kind or variable.type or ("date" if variable.format else None)
    date_format = variable.format if kind == "date" else None
    missing = dict.fromkeys([*(options.missing or ()), *(variable.missing or ())])
    return Request(kind, date_format, options.decimal, tuple(missing))


class Tabulation:
    """One reading of a source."""

    def __init__(
        self,
        name: str,
        how: Instructions,
        wanted: Mapping[str, Kind | None],
        variables: Mapping[str, VariableSpec],
        known_levels: Mapping[str, Iterable[str]],
    ) -> None:
        self.known_levels = known_levels
        self.name, self.how, self.options = name, how, how.options
        self.variables = {name: variables.get(name) or VariableSpec() for name in wanted}
        self.requests = {
            name: request_for(kind, self.variables[name], self.options)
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
        total = self.chunks.total(partial(_tally, self.requests))
        if total is None or not (total[0] or total[3].count):
            raise DataError(f"{self.name} has column names but no rows.")
        self.rows, tallies, row_notes, self.bad_rows, self.digests = total
        if not self.rows:
            raise_all([DataError(example.text) for example in self.bad_rows.examples])
        self.tallies = {name: CellTally(*tally) for name, tally in tallies.items()}
        self.notes = rows_notes(row_notes)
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

    def learn(self, reader: Reader) -> None:
        """Settle each column, or note its problems."""
        shown = (measures.decimals_shown(self.tallies[name]) for name in self._named("number"))
        in_file, labels = set(reader.decimals).union(*shown), reader.labels
        if not in_file and reader.dialect.get("separator") == ";":
            in_file = {".", ","}  # Where semicolons are usual, 2.063 is usually two thousand.
        self._learn_measures(in_file, labels)
        self._learn_categories((self.options.decimal or "".join(in_file)) == ",", labels)
        for name, tally in self.tallies.items():
            for kind in tally.unreadable:
                problem = f'{self.name}: column "{name}" holds {kind} values, which cannot be used.'
                self.problems[name] = [DataError(f"{problem} Convert it to numbers or text.")]

    def _learn_measures(self, in_file: set[str], labels: Mapping[str, str]) -> None:
        noted: dict[WritingCode, list[str]] = {}
        for name in self._named("number", "date"):
            tally, request = self.tallies[name], self.requests[name]
            if self.kinds[name] == "date":
                measure = measures.dates(name, tally, request)
            else:
                typed = self.variables[name].type == "number"
                measure = measures.numbers(name, tally, request, in_file, typed)
            self.problems[name] += map(DataError, measure.problems)
            self.columns[name] = Column(name, self.kinds[name], label=labels.get(name))
            self.coders[name] = measure
            for code in measure.notes:
                noted.setdefault(code, []).append(name)
            marks = tally.groups.get((Sort.MARK, measures.NEITHER), Seen())
            self._note_marks(name, [example.text for example in marks.examples], marks.count)
        self.notes += [{"code": code, "columns": names} for code, names in noted.items()]

    def _note_marks(self, name: str, marks: Iterable[str], cells: int) -> None:
        taken = self.tallies[name].marks
        if cells := cells + sum(taken.values()):
            marks = sorted({*marks, *taken})
            self.notes.append(
                MarksNote(code="missing-marks", column=name, marks=marks, cells=cells)
            )

    def _learn_categories(self, comma: bool, labels: Mapping[str, str]) -> None:
        names = self._named("category")
        totals = self.chunks.total(partial(_census, names)) if names else {}
        censuses = {name: levels.SpellingCounts(*total) for name, total in totals.items()}
        faults = self._repeated_header(censuses)
        for name, seen in censuses.items():
            settled = set(self.known_levels.get(name, ()))
            variable = self.variables[name]
            if self.options.missing in ([], [""]) or variable.missing in ([], [""]):
                settled |= levels.DOUBTFUL_AMONG_WORDS
            category = levels.learn(name, seen, variable, settled, comma, self.how.has_filter)
            self.columns[name] = category.column(labels.get(name))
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
            lines = measures.complaints(name, places[number], fault.problem, fault.fix)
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
        problems: list[LogitReportError] = [DataError(row.text) for row in self.bad_rows.examples]
        problems += [problem for found in self.problems.values() for problem in found]
        raise_all(problems[:_MOST_PROBLEMS])
        columns = {
            name: replace(self.columns[name], missing=request.missing)
            for name, request in self.requests.items()
        }
        coders = {name: self.coders[name] for name in self.requests}
        frames = self.chunks.flat_map(partial(_frame, coders)).cache()
        return Table(self.name, columns, frames, self.rows, notes + self.notes)
