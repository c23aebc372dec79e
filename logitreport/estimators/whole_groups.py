"""The rows gathered in memory, in parts that each hold whole sets or groups."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from logitreport.core.basis import Basis, to_working
from logitreport.core.blocks import Block, beside
from logitreport.core.profile import Summit
from logitreport.core.runs import Runs
from logitreport.design.cases import Cases
from logitreport.design.encoder import CodedTerm, Encoder
from logitreport.design.grouping import GroupingTerm
from logitreport.design.sample import Sample
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.model import AddedColumns, Model
from logitreport.estimators.rows import Encoding
from logitreport.names import number_text
from logitreport.results.grouping import GroupsOfRows
from logitreport.sums.memory import held
from logitreport.sums.parts import Parts
from logitreport.sums.passes import without_passes
from logitreport.sums.room import require_room
from logitreport.table import Frame

# Few enough that a row's values at every node of a quadrature stay in the processor's cache.
_PART_ROWS = 8192
# The rows as they came and in order; and encoded, for this model and for one beside it.
_COPIES = 2


@dataclass(frozen=True)
class WholeGroups:
    sample: Sample
    grouping: GroupingTerm
    cases: Cases  # sorted by group, with its number from 0 as `cluster`
    runs: Runs

    @cached_property
    def parts(self) -> Parts[Cases]:
        wanted = np.arange(0, len(self.cases), _PART_ROWS)
        edges = np.unique(self.runs.edges[np.searchsorted(self.runs.edges, wanted)])
        edges = np.union1d(edges, [len(self.cases)])
        return held(map(self.cases.take, map(slice, edges[:-1], edges[1:])))

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.runs.sum(self.cases.count)

    @property
    def shares(self) -> np.ndarray:
        return self.sample.outcome.counts / self.sample.n

    def terms_with(self, columns: list[int]) -> list[CodedTerm]:
        return [term for term in self.sample.encoder.terms if set(term.columns) & set(columns)]

    def model(self, basis: Basis, blocks: Parts, summit: Summit, estimates: Estimates) -> Model:
        """The summit's objective runs over its own `blocks`, whatever rows it is shown."""
        return Model(
            self.sample,
            estimates,
            basis,
            self.parts.flat_map(Encoding(self.sample.encoder, basis.transform)),
            len(self.cases),
            self.shares,
            log_likelihood=float(summit.value),
            summit=summit.through(without_passes(blocks.run)),
        )

    def widened(self, basis: Basis, added: AddedColumns | None) -> Parts[Block]:
        """The rows in the working columns, and then any added ones."""

        def block(cases: Cases) -> Block:
            own = encoded(self.sample.encoder, self.sample.encoder.terms, cases)
            x = to_working(basis.transform, own.x)
            return replace(own, x=beside(x, *added(cases)) if added else x)

        return self.parts.map(block)

    def name(self, group: int) -> str:
        """For a reader: by its labels."""
        parts = []
        for name in self.grouping.columns:
            (value,) = self.values(name, [group])
            parts.append(self.sample.table.columns[name].labels.get(value, value))
        return " / ".join(parts)

    def values(self, name: str, groups: list[int] | slice = slice(None)) -> list[str]:
        """Each group's value in one of the columns that make the groups."""
        column, cells = self.sample.table.columns[name], self.cases.frame.cells[name]
        firsts = cells[self.runs.starts[groups]].tolist()
        if column.kind == "category":
            return [column.levels[code] for code in firsts]
        return [number_text(value) for value in firsts]

    def described(self) -> GroupsOfRows:
        sample, cells, runs = self.sample, self.cases.frame.cells, self.runs
        columns = self.grouping.columns

        def is_same_within(name: str) -> bool:
            values = sample.predictors[name].read(sample.encoder, cells)
            return np.array_equal(runs.spread(values[runs.starts]), values)

        last = columns[-1]
        return {
            "group": ":".join(columns),
            "label": sample.plan.options(last).label or sample.table.columns[last].label,
            "same_within": [
                name
                for name, predictor in sample.predictors.items()
                if predictor.terms and is_same_within(name)
            ],
        }


def encoded(encoder: Encoder, terms: list[CodedTerm], cases: Cases) -> Block:
    cells = cases.frame.cells
    x = encoder.encode(cells, len(cases), terms)
    return Block(x, cases.y, cases.count, cases.count, encoder.offset(cells), cases.cluster)


def whole_groups(sample: Sample) -> WholeGroups:
    grouping = sample.plan.formula.grouping
    assert grouping is not None
    cells = len(sample.plan.formula.right_columns) + Encoding(sample.encoder).cells_in_a_row
    require_room(
        8.0 * _COPIES * sample.census.rows_used * (cells + 4),
        f"`{grouping.text}`",
        "Use `filter` to fit fewer rows, or a machine with more memory.",
    )
    parts = sample.cases.listed()
    frame = Frame.joined([part.frame for part in parts])
    numbers = np.zeros(len(frame), dtype=np.int64)
    for name in grouping.columns:
        codes, values = pd.factorize(frame.cells[name], sort=True)
        numbers = pd.factorize(numbers * len(values) + codes, sort=True)[0]
    y = np.concatenate([part.y for part in parts])
    count = np.concatenate([part.count for part in parts])
    cases = Cases(frame, y, count, None, numbers)
    order = np.argsort(numbers, kind="stable")
    return WholeGroups(sample, grouping, cases.take(order), Runs.of(numbers[order]))
