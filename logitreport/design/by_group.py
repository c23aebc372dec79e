"""The rows of one `by` group."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from logitreport.design.gaps import part_of
from logitreport.design.plan import Plan, placed
from logitreport.design.rows import RowRules
from logitreport.design.sample import select_rows
from logitreport.design.syntax import column
from logitreport.errors import SpecError
from logitreport.spec import Spec
from logitreport.sums.parts import Held, Parts
from logitreport.table import FRAME_ROWS, Frame, Table, non_empty

MOST_GROUPS = 1_000
SMALLEST_GROUP = 10  # individuals: a report on fewer would show their own values


class GroupSizes(NamedTuple):
    individuals: dict[str, float]  # in complete rows, for each value among the filtered rows
    ungrouped: int  # rows with no value


def _sizes(rules: RowRules, by: str, levels: int, frame: Frame) -> np.ndarray:
    codes = frame.cells[by].astype(np.intp) + 1
    counts = rules.individuals(frame)
    complete = ~rules.incomplete(frame) * (1.0 if counts is None else counts)
    return np.array([np.bincount(codes, weights, levels + 1) for weights in (None, complete)])


def group_sizes(plan: Plan, table: Table) -> GroupSizes:
    by = plan.roles["by"]
    if by in plan.formula.columns:
        raise plan.spec.error(
            ("by",), f"{by} cannot vary within a group. Take it out of the formula."
        )
    levels = table.columns[by].levels
    rules, frames = select_rows(plan, table)
    if not rules.count_nodes:
        rules = replace(rules, response=column(by))  # the outcome's levels are not learned yet
    with placed(plan.spec, "formula"):
        rows, complete = frames.total(partial(_sizes, rules, by, len(levels)))
    groups = {level: complete[code] for code, level in enumerate(levels, 1) if rows[code]}
    if not 0 < len(groups) <= MOST_GROUPS:
        raise plan.spec.error(
            ("by",),
            f"{by} has {len(groups):,} values; it needs from 1 to the limit of {MOST_GROUPS:,}.",
        )
    return GroupSizes(groups, int(rows[0]))


def _fewest(spec: Spec) -> int:
    return max(SMALLEST_GROUP, spec.min_cell or 0)


def find_groups(plan: Plan, table: Table) -> list[str]:
    """The values of the `by` column that get a report."""
    sizes = group_sizes(plan, table).individuals
    return [value for value, size in sizes.items() if size >= _fewest(plan.spec)]


def all_too_small(spec: Spec) -> SpecError:
    problem = (
        f"no group has {_fewest(spec)} individuals in complete rows, which is the fewest that "
        "get a report. Check the data and `filter`."
    )
    return spec.error(("by",), problem)


def group_table(plan: Plan, table: Table, group: str) -> Table:
    by = plan.roles["by"]
    if group not in table.columns[by].levels:
        raise plan.spec.error(("by",), f'no row has "{group}" in {by}.')
    code = table.columns[by].levels.index(group)
    frames = non_empty(table.frames.map(lambda frame: frame.where(frame.cells[by] == code))).keep()
    if frames.engine.in_memory and (frames.total(len) or 0) <= FRAME_ROWS:
        # Many small parts would make every pass slow.
        files = groupby(frames.listed(), lambda frame: frame.origin)
        frames = Parts(frames.engine, [Held([Frame.joined(list(same))]) for _, same in files])
    return part_of(table, frames)
