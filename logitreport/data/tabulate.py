"""Untyped rows to a Table. The source is read once; types and levels are learned from sums."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TypeVar

import numpy as np

from logitreport.data import bands, levels, measures
from logitreport.data.measures import CellTally, Seen
from logitreport.data.parsing import Chunk, Request, Spellings, parse
from logitreport.data.reader import Instructions, Reader, RowsJob, RowsPiece, done
from logitreport.data.spelling import Sort
from logitreport.errors import DataError, LogitReportError, raise_all
from logitreport.results.reading import ReadingNote, WritingCode
from logitreport.spec import DataSpec, VariableSpec
from logitreport.sums.memory import in_threads, usable_cores
from logitreport.sums.parts import Engine, Parts
from logitreport.sums.passes import Total, add, together, total_of
from logitreport.table import Column, Frame, Kind, Table

_MOST_PROBLEMS = 50
_MOST_BAD_ROWS = 5
_MOST_THREADS = 4

K = TypeVar("K")
T = TypeVar("T")
Coder = Callable[..., np.ndarray]  # from a chunk's cells to a frame's


def request_for(name: str, kind: Kind | None, variable: VariableSpec, options: DataSpec) -> Request:
    if variable.levels is not None or variable.reference is not None or variable.labels:
        kind = kind or "category"
    kind = kind or variable.type or ("date" if variable.format else None)
    missing = dict.fromkeys([*(options.missing or ()), *(variable.missing or ())])
    return Request(name, kind, variable, options.decimal, tuple(missing))


def _chunk(requests: list[Request], job: RowsJob) -> Chunk:
    rows = done(job)
    each = zip(requests, rows.columns, strict=True)
    return Chunk({one.name: parse(column, one) for one, column in each}, replace(rows, columns=[]))


def _chunks(requests: list[Request], piece: RowsPiece) -> Iterator[Chunk]:
    """A lone piece, such as one large CSV file, would otherwise use one core."""
    return in_threads(partial(_chunk, requests), piece(), min(usable_cores(), _MOST_THREADS))


def _tally(requests: list[Request], chunk: Chunk) -> Total:
    rows = chunk.rows
    tallies = {request.name: measures.tally(request, chunk) for request in requests}
    return len(rows.lines), tallies, rows.notes, rows.problems[:_MOST_BAD_ROWS], [rows.digest]


def _locate(name: str, texts: set[str], chunk: Chunk) -> Seen:
    if not isinstance(cells := chunk.cells[name], Spellings):
        return Seen()
    used = [at for at, text in enumerate(cells.texts) if text in texts and cells.counts[at]]
    return Seen.of(cells, chunk.rows, used)


def _frame(coders: Mapping[str, Coder], chunk: Chunk) -> Iterable[Frame]:
    if len((rows := chunk.rows).lines):
        cells = {name: coder(chunk.cells[name]) for name, coder in coders.items()}
        yield Frame(cells, rows.lines, rows.origin, rows.line_word)


class Tabulation:
    """One reading of a source. Each column is settled, or has its problems beside it."""

    def __init__(self, reader: Reader, how: Instructions, requests: list[Request]) -> None:
        self.reader, self.how = reader, how
        self.requests = {request.name: request for request in requests}
        self.problems: dict[str, list[LogitReportError]] = {name: [] for name in self.requests}
        self.columns: dict[str, Column] = {}
        self.coders: dict[str, Coder] = {}
        self.tallies: dict[str, CellTally] = {}

    def read(self, pieces: list[RowsPiece], engine: Engine) -> None:
        requests = list(self.requests.values())
        if len(pieces) == 1 and not hasattr(pieces[0], "dask"):
            self.chunks = Parts[Chunk](engine, [partial(_chunks, requests, pieces[0])]).keep()
        else:
            self.chunks = Parts(engine, pieces).map(partial(_chunk, requests)).keep()
        total: Total = self.chunks.total(partial(_tally, requests)) or (0, {}, {}, [], [])
        self.rows, self.tallies, skipped, bad_rows, self.digests = total
        self.bad_rows = list(map(DataError, bad_rows[:_MOST_BAD_ROWS]))
        if not self.rows:
            no_rows = DataError(f"{self.reader.origin} has column names but no rows.")
            raise_all(self.bad_rows or [no_rows])
        self.notes: list[ReadingNote] = [
            {"code": code, "rows": rows} for code, rows in skipped.items() if rows
        ]
        self.kinds = {request.name: self._kind(request) for request in requests}
        if lost := [name for name in self._named("category") if self.tallies[name].unspelled]:
            # Rare: a whole chunk of a category held only numbers, so 010 and 10 are now alike.
            self.requests |= {name: replace(self.requests[name], kind="category") for name in lost}
            self.read(pieces, engine)

    def _kind(self, request: Request) -> Kind:
        tally = self.tallies[request.name]
        if not request.kind and bands.is_banded(request.name, tally, self.chunks):
            return "category"
        return request.kind or tally.commonest_kind

    def _named(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind in kinds]

    def _totals(self, works: Mapping[K, Callable[[Chunk], T]]) -> dict[K, T]:
        """In one pass, or none if there is no work."""
        totals = self.chunks.run(together(map(total_of, works.values()), len(works)))
        return dict(zip(works, totals, strict=True))

    def learn(self, known_levels: Mapping[str, Iterable[str]]) -> None:
        shown = (self.tallies[name].decimals_shown for name in self._named("number"))
        in_file = set(self.reader.decimals).union(*shown)
        if not in_file and self.reader.dialect.get("separator") == ";":
            in_file = {".", ","}  # Where semicolons are usual, 2.063 is usually two thousand.
        self._learn_measures(in_file)
        self._learn_categories((self.how.options.decimal or "".join(in_file)) == ",", known_levels)
        for name, tally in self.tallies.items():
            for kind in tally.unreadable[:1]:
                problem = f'column "{name}" holds {kind} values, which cannot be used.'
                fix = "Convert it to numbers or text."
                self.problems[name] = [DataError(f"{self.reader.origin}: {problem} {fix}")]

    def _settle(self, column: Column, coder: Coder, marks: dict[str, int]) -> None:
        name = column.name
        label, missing = self.reader.labels.get(name), self.requests[name].missing
        self.columns[name], self.coders[name] = replace(column, label=label, missing=missing), coder
        taken = add(marks, self.tallies[name].marks)
        if marks := {text: cells for text, cells in taken.items() if text and cells}:
            texts, cells = sorted(marks), sum(marks.values())
            self.notes.append(
                {"code": "missing-marks", "column": name, "marks": texts, "cells": cells}
            )

    def _learn_measures(self, in_file: set[str]) -> None:
        found, unsure = {}, {}
        for name in self._named("number", "date"):
            request, tally = self.requests[name], self.tallies[name]
            if self.kinds[name] == "date":
                found[name] = measures.dates(request, tally)
            else:
                found[name] = measures.numbers(request, tally, in_file)
            if found[name].missing or tally.seen(Sort.MARK).count:
                unsure[name] = found[name].marks
        marks, noted = self._totals(unsure), dict[WritingCode, list[str]]()
        for name, conversion in found.items():
            self._settle(Column(name, self.kinds[name]), conversion, marks.get(name, {}))
            self.problems[name] += map(DataError, conversion.problems)
            for code in conversion.notes:
                noted.setdefault(code, []).append(name)
        self.notes += [{"code": code, "columns": names} for code, names in noted.items()]

    def _learn_categories(self, comma: bool, known_levels: Mapping[str, Iterable[str]]) -> None:
        censuses = self._totals({n: partial(levels.census, n) for n in self._named("category")})
        faults = self._repeated_header(censuses)
        for name, seen in censuses.items():
            request, settled = self.requests[name], set(known_levels.get(name, ()))
            if self.how.options.missing in ([], [""]) or request.variable.missing in ([], [""]):
                settled |= levels.DOUBTFUL_AMONG_WORDS
            category = levels.Category(request, seen, settled, comma, self.how.has_filter)
            self._settle(category.column(), category.coding(), category.marks())
            self.notes += [
                {"code": "merged-levels", "column": name, "level": level, "levels": members}
                for level, members in category.merges.items()
            ]
            key = ("variables", name, "labels")
            self.problems[name] += [self.how.error(key, text) for text in category.unknown_labels]
            faults += [(name, fault) for fault in category.faults]
        sought = (partial(_locate, name, set(fault.spellings)) for name, fault in faults)
        places = self._totals(dict(enumerate(sought))).values()
        for (name, fault), place in zip(faults, places, strict=True):
            self.problems[name] += map(DataError, place.complaints(name, fault.problem, fault.fix))

    def _repeated_header(
        self, censuses: Mapping[str, levels.SpellingCounts]
    ) -> list[tuple[str, levels.Fault]]:
        """As in files that were pasted together. Among numbers, a name is an error anyway."""
        times = {seen.counts.get(name, 0) for name, seen in censuses.items()}
        is_in_each = len(censuses) == len(self.kinds) > 1 and len(times) == 1
        if is_in_each and 0 < min(times) <= self.rows / 10:
            first = next(iter(censuses))
            fix = "Remove the row or, if this is a level, list it in the column's `levels`."
            fault = levels.Fault([first], "so this row seems to repeat the header", fix)
            return [] if self.requests[first].variable.levels else [(first, fault)]
        return []

    def leave_out(self, name: str) -> list[LogitReportError]:
        """Go on without a column, and give its problems."""
        del self.requests[name]
        return self.problems.pop(name)

    def table(self, notes: list[ReadingNote]) -> Table:
        raise_all([*self.bad_rows, *chain.from_iterable(self.problems.values())][:_MOST_PROBLEMS])
        columns = {name: self.columns[name] for name in self.requests}
        coders = {name: self.coders[name] for name in self.requests}
        frames = self.chunks.flat_map(partial(_frame, coders)).cache()
        return Table(self.reader.origin, columns, frames, self.rows, notes + self.notes)
