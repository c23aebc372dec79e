"""One count of the rows, which says what outcomes and levels the model will have."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.design.formula import term_text
from logitreport.design.kept import with_kept_base
from logitreport.design.outcome import find_level
from logitreport.design.plan import Plan
from logitreport.design.rows import RowRules
from logitreport.design.syntax import Node
from logitreport.design.values import Coded
from logitreport.errors import DataError
from logitreport.names import listing, suggestion
from logitreport.sums.parts import Parts
from logitreport.sums.passes import add
from logitreport.table import Frame, Table


@dataclass(frozen=True)
class Census:
    rows_selected: int
    rows_dropped: int
    rows_used: int
    individuals_dropped: float
    missing: dict[str, int]
    outcomes: np.ndarray  # the individuals used at each of the response's own levels
    dropped_by_outcome: np.ndarray  # in a Sample, only at the levels that are used
    weight: float | None
    levels: dict[Node, np.ndarray]  # the rows used at each
    problems: dict[Node, list[DataError]]  # the first in each frame
    clusters: int | None = None  # those that the spec declares

    def __add__(self, other: "Census") -> "Census":
        return Census(**add(vars(self), vars(other)))


def count_rows(rules: RowRules, nodes: list[Node], frame: Frame) -> Census:
    used, dropped = rules.used(frame), frame.where(rules.incomplete(frame))
    individuals, lost = rules.individuals(used), rules.individuals(dropped)
    weights = rules.sampling_weights(used)
    levels, problems = {}, {}
    for node in nodes:
        try:
            value = rules.evaluator.on(node, used)
        except DataError as error:
            problems[node] = [DataError(str(error))]  # without the rows that a traceback holds
            continue
        if isinstance(value, Coded):
            levels[node] = np.bincount(value.codes, minlength=len(value.levels))
    return Census(
        rows_selected=len(frame),
        rows_dropped=len(dropped),
        rows_used=len(used),
        individuals_dropped=len(dropped) if lost is None else lost.sum(),
        missing={name: int(rows.sum()) for name, rows in rules.gaps(frame).items()},
        outcomes=rules.outcome_counts(used),
        dropped_by_outcome=rules.outcome_counts(rules.answered(dropped)),
        weight=None if weights is None else float(weights @ np.asarray(individuals)),
        levels=levels,
        problems=problems,
    )


def _gaps_beside(rules: RowRules, factor: Node, code: int, frame: Frame) -> Counter[str]:
    codes = rules.evaluator.on(factor, frame).codes
    others = (codes != code) & (codes >= 0)
    return Counter({name: int((rows & others).sum()) for name, rows in rules.gaps(frame).items()})


def levels_in_use(
    plan: Plan, rules: RowRules, frames: Parts[Frame], factor: Node, counts: np.ndarray
) -> tuple[str, ...]:
    """The factor's levels that have rows, with the base first."""
    levels = rules.evaluator.on_no_rows(factor).levels
    used = [level for level, count in zip(levels, counts, strict=True) if count]
    if len(used) < 2:
        gaps = +frames.total(partial(_gaps_beside, rules, factor, levels.index(used[0])))
        cause = f", once rows with gaps in {listing(gaps)} are left out" if gaps else ""
        raise DataError(
            f'{term_text((factor,))} is "{used[0]}" in every row used{cause}, so there is nothing '
            f"to compare. Remove it from the formula{', or fill those gaps' if gaps else ''}."
        )
    name = factor.columns[0]
    typed, source = plan.options(name).reference, rules.evaluator.columns[name]
    if typed is None or len(factor.columns) > 1:
        return with_kept_base(plan, factor, used)
    base = find_level(typed, used, source)
    if base is None and levels == ("FALSE", "TRUE") and find_level(typed, source.levels, source):
        return tuple(used)  # it is the column's own base, and this is a comparison on the column
    if base is None:
        problem = f'no row used has "{typed}" in {name}. {suggestion(typed, used)}'
        raise plan.spec.error(plan.key(name, "reference"), problem)
    if base != used[0] and any(node.is_call("relevel") for node in factor.walk()):
        problem = f'the formula makes "{used[0]}" the base. Remove relevel() or `reference`.'
        raise plan.spec.error(plan.key(name, "reference"), problem)
    return (base, *(level for level in used if level != base))


def no_usable_row(table: Table, found: Census | None) -> DataError:
    gaps = found.missing if found else {}
    empty = [name for name, rows in gaps.items() if found and rows == found.rows_selected]
    cause = "Every count or weight is 0."
    if gaps:
        cause = f"Each has a gap in {'' if empty else 'one of '}{listing(empty or gaps)}."
    return DataError(f"{table.name} has no row that the model can use. {cause}")
