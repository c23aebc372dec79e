"""Which rows count, how often, and for which outcome."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from logitreport.design.evaluate import Evaluator, has_gap
from logitreport.design.formula import term_text
from logitreport.design.gaps import Needs, blamed
from logitreport.design.syntax import FormulaError, Node
from logitreport.design.values import Coded, is_logical, numbers
from logitreport.errors import DataError
from logitreport.names import number_text
from logitreport.table import MISSING_CODE, Frame, Table

# The cell that marks rows for which the filter has no answer. No column can have this name.
UNDECIDED = ""


def learned_condition(condition: Node, table: Table) -> Callable[[Frame], np.ndarray]:
    """It gives each row 1, 0, or NaN where a gap keeps the condition from judging.

    What it learns, from all rows, is not what the formula learns from those that it leaves.
    """
    evaluator = Evaluator(table.columns)
    table.frames.run(evaluator.learn(condition, lambda _: None))

    def verdicts(frame: Frame) -> np.ndarray:
        verdict = evaluator.on(condition, frame)
        if not is_logical(verdict):
            raise FormulaError(f"`{condition.text}` must be a condition, such as `age >= 18`.")
        return np.broadcast_to(numbers(verdict), len(frame))

    return verdicts


def passing(verdicts: np.ndarray, mark: str, frame: Frame) -> Frame:
    """The rows that pass, and those that cannot be judged, which the cell `mark` tells apart."""
    return replace(frame, cells=frame.cells | {mark: np.isnan(verdicts)}).where(verdicts != 0)


@dataclass(frozen=True)
class RowRules:
    evaluator: Evaluator
    response: Node
    needed: list[str]
    filter: Node | None
    frequency: Node | None
    weights: Node | None
    uses: tuple[Node, ...]  # of the needed columns; one such as is.na(x) bears a gap in x

    @cached_property
    def needs(self) -> Needs:
        return Needs.of(self.needed, self.uses)

    @property
    def count_nodes(self) -> tuple[Node, ...]:
        """Under cbind, one for each outcome."""
        return self.response.parts if self.response.is_call("cbind") else ()

    def response_levels(self) -> Coded:
        """The response on no rows."""
        if not self.response.is_call("cbind"):
            return self.evaluator.on_no_rows(self.response)
        given = zip(self.response.keywords, self.count_nodes, strict=True)
        levels = tuple(keyword or term_text((node,)) for keyword, node in given)
        if len(set(levels)) < max(len(levels), 2):
            raise FormulaError(
                "cbind() needs a different count for each outcome: cbind(events, others)."
            )
        return Coded(np.zeros(0, dtype=int), levels, ordered=True)

    def gaps(self, frame: Frame) -> dict[str, np.ndarray]:
        """For each column with any, the rows that it makes incomplete."""
        gaps = self.needs.gaps(self.evaluator, frame)
        if self.filter:
            for name, rows in blamed(self.filter, frame.cells[UNDECIDED], frame).items():
                gaps[name] = gaps.get(name, False) | rows
        return {name: rows for name, rows in gaps.items() if rows.any()}

    def _amounts(self, node: Node, frame: Frame, whole: bool = True) -> np.ndarray:
        amounts = numbers(self.evaluator.on(node, frame))
        wrong = amounts < 0
        if whole:
            wrong |= (np.abs(amounts - np.round(amounts)) > 1e-7) | (amounts > 1e15)
        if wrong.any():
            row = int(wrong.argmax())
            rule = "a count must be a whole number" if whole else "a weight must be a number"
            hint = " Survey weights go under `sampling_weights`." if amounts[row] > 0 else ""
            raise DataError(
                f"{frame.place(row)}: {node.text} is {number_text(amounts[row])}, but {rule}, "
                f"0 or more. Correct it.{hint}"
            )
        return np.round(amounts) if whole else amounts

    def sampling_weights(self, frame: Frame) -> np.ndarray | None:
        return self._amounts(self.weights, frame, whole=False) if self.weights else None

    def outcomes(self, frame: Frame) -> Iterator[tuple[np.ndarray, np.ndarray | None]]:
        """Outcome codes and their counts (None for 1): once, or under cbind once for each outcome.

        A count is 0 where it is missing or the sampling weight is 0.
        """
        shared = [self._amounts(self.frequency, frame)] if self.frequency else []
        weights = self.sampling_weights(frame)
        shared += [] if weights is None else [(weights != 0).astype(float)]
        if not self.count_nodes:
            yield self.evaluator.on(self.response, frame).codes, _product(shared)
        for code, node in enumerate(self.count_nodes):
            yield np.full(len(frame), code), _product([*shared, self._amounts(node, frame)])

    def individuals(self, frame: Frame) -> np.ndarray | None:
        """How many each row stands for; None if always 1."""
        if not (self.count_nodes or self.frequency or self.weights):
            return None
        return reduce(np.add, (counts for _, counts in self.outcomes(frame)))  # type: ignore[arg-type]

    def has_outcome(self, code: int, frame: Frame) -> np.ndarray:
        each = ((codes == code) & (n is None or n > 0) for codes, n in self.outcomes(frame))
        return reduce(np.logical_or, each)

    def cell_counts(self, frame: Frame) -> np.ndarray | None:
        """How often each row's cells count toward knots, centres and quartiles."""
        counts, undecided = self.individuals(frame), frame.cells.get(UNDECIDED)
        if undecided is None or not undecided.any():
            return counts
        return ~undecided * (1.0 if counts is None else counts)

    def incomplete(self, frame: Frame) -> np.ndarray:
        return reduce(np.logical_or, self.gaps(frame).values(), np.zeros(len(frame), dtype=bool))

    def used(self, frame: Frame) -> Frame:
        counts, kept = self.individuals(frame), ~self.incomplete(frame)
        kept = kept if counts is None else kept & (counts > 0)
        return frame if kept.all() else frame.where(kept)

    def answered(self, frame: Frame) -> Frame:
        """The rows whose outcome is known. `%in%` would call a gap FALSE."""
        return frame if self.count_nodes else frame.where(~has_gap(frame, self.response.columns))

    def outcome_counts(self, frame: Frame) -> np.ndarray:
        levels = len(self.response_levels().levels)
        total = np.zeros(levels + 1)
        for codes, counts in self.outcomes(frame):
            total += np.bincount(codes.astype(np.intp) - MISSING_CODE, counts, levels + 1)
        return total[1:]


def _product(factors: list[np.ndarray]) -> np.ndarray | None:
    return np.nan_to_num(reduce(np.multiply, factors)) if factors else None
