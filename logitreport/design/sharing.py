"""One reading of the data for several specs, as under `each`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

from logitreport.design.plan import Plan, make_plan
from logitreport.errors import LogitReportError
from logitreport.results.reading import ReadingNote, WritingNote
from logitreport.spec import Spec, VariableSpec
from logitreport.table import Kind, Table


class Wanted(NamedTuple):
    """The columns to read, and how."""

    kinds: dict[str, Kind | None]
    options: dict[str, VariableSpec]

    def _reads(self, column: str) -> object:
        return self.kinds[column], self.options.get(column, VariableSpec())

    def agrees_with(self, plan: Plan) -> bool:
        own = Wanted(plan.wanted, plan.reading_options)
        return all(
            self._reads(name) == own._reads(name) for name in own.kinds if name in self.kinds
        )

    def serves(self, plan: Plan) -> bool:
        return plan.wanted.keys() <= self.kinds.keys() and self.agrees_with(plan)


def wanted_by(plan: Plan, others: Sequence[Spec], header: Sequence[str]) -> Wanted:
    """The plan's columns, and those of each other spec that would read them in the same way."""
    wanted = Wanted(plan.wanted, plan.reading_options)
    for spec in others:
        with suppress(LogitReportError):  # it is reported when that spec has its turn
            other = make_plan(spec, header)
            if wanted.agrees_with(other):
                new = other.wanted.keys() - wanted.kinds.keys()
                options = other.reading_options
                wanted.options.update({name: options.get(name, VariableSpec()) for name in new})
                wanted.kinds.update(other.wanted)
    return wanted


def narrowed(table: Table, plan: Plan) -> Table:
    """As if only the plan's columns had been read."""
    own = plan.wanted
    notes: list[ReadingNote] = []
    for note in table.reading:
        if note["code"] == "missing-marks" or note["code"] == "merged-levels":
            notes += [note] if note["column"] in own else []
        elif "columns" not in note:
            notes.append(note)
        elif columns := [name for name in cast(WritingNote, note)["columns"] if name in own]:
            notes.append({**cast(WritingNote, note), "columns": columns})
    return replace(table, columns={name: table.columns[name] for name in own}, reading=notes)
