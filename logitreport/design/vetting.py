"""Rows that were read rightly, but would mislead if they were fitted as they stand."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from logitreport.design.evaluate import is_missing
from logitreport.design.formula import term_text
from logitreport.design.plan import Plan
from logitreport.design.rows import RowRules
from logitreport.design.saved_columns import sole_factor
from logitreport.design.syntax import Node, column, quote
from logitreport.design.values import is_gap, places_in
from logitreport.errors import DataError
from logitreport.names import listing, plain_number, suggestion
from logitreport.sums.parts import Parts
from logitreport.table import Frame, Table, TotalRow, first_row

# Published totals are often rounded.
_ADDS_UP_WITHIN = 0.005


def vet(
    plan: Plan,
    table: Table,
    rules: RowRules,
    frames: Parts[Frame],
    level_rows: Mapping[Node, np.ndarray],
) -> None:
    """`frames` have passed the filter. `level_rows` has the rows used in each category's levels."""
    _declared_weight(plan, table)
    _undeclared_levels(table, frames)
    for name, totals in table.totals.items():
        if not plan.options(name).levels:
            _totals(table, rules, frames, name, totals)
    if plan.response_column:
        _off_scale(plan, table, frames, plan.response_column)
        _proportions(plan, table.columns[plan.response_column].levels)
    nodes = plan.formula.nodes
    for name in plan.formula.columns:
        if table.columns[name].kind == "category" and not sole_factor(name, nodes, level_rows):
            _identifier(plan, rules, frames, column(name))
        if name in rules.needs.spared and not frames.total(partial(_filled_cells, rules, name)):
            raise DataError(f"{name} is missing in every row used. Remove it from the formula.")
    for factor in plan.formula.factors:
        rows = level_rows.get(factor)
        if rows is not None and 2 * np.count_nonzero(rows == 1) > rows.sum():
            _identifier(plan, rules, frames, factor)


def _filled_cells(rules: RowRules, name: str, frame: Frame) -> int:
    return int((~is_missing(rules.used(frame).cells[name])).sum())


def _declared_weight(plan: Plan, table: Table) -> None:
    spec, weight = plan.spec, table.weight
    if weight and not (spec.frequency or spec.sampling_weights):
        raise DataError(
            f"{table.name} says WEIGHT BY {weight}, but not which kind of weight that is. If each "
            f"row stands for that many individuals, write `frequency: {weight}`. For a survey's "
            f"weights, write `sampling_weights: {weight}`. To use neither, write "
            "`unweighted: true` under `data`."
        )


def _first_with(
    table: Table, frames: Parts[Frame], name: str, levels: Sequence[str]
) -> tuple[str, str] | None:
    """The place and level of the first row that has one of these."""
    if not levels:
        return None
    known = table.columns[name].levels
    codes = places_in(known, levels)
    row = first_row(frames, lambda frame: np.isin(frame.cells[name], codes))
    return (row.place(0), known[row.cells[name][0]]) if row else None


def _undeclared_levels(table: Table, frames: Parts[Frame]) -> None:
    for name, own in table.columns.items():
        if found := _first_with(table, frames, name, own.levels[len(own.declared) :]):
            place, level = found
            raise DataError(
                f'{place}: column "{name}" has "{level}", which is not in its `levels`. '
                f"{suggestion(level, own.declared)} Correct it, add it to `levels`, merge it with "
                "`labels`, list it in `missing`, or leave it out with `filter`."
            )


def _off_scale(plan: Plan, table: Table, frames: Parts[Frame], name: str) -> None:
    if plan.spec.family != "ordinal" or plan.spec.levels or plan.options(name).levels:
        return
    apart = table.off_scale.get(name, [])
    if found := _first_with(table, frames, name, apart):
        raise DataError(
            f'{found[0]}: column "{name}" has "{found[1]}", which seems to be no point on its '
            f"scale. If so, write `variables: {{{name}: {{missing: [{listing(apart)}]}}}}`. If it "
            "is one, list the whole scale in order under `levels`."
        )


def _proportions(plan: Plan, levels: tuple[str, ...]) -> None:
    spec, numbers = plan.spec, [plain_number(level) for level in levels]
    if spec.family != "binary" or (len(levels) == 2 and spec.target is not None):
        return
    if all(one is not None and 0 <= one <= 1 for one in numbers) and set(numbers) - {0, 1}:
        share = plan.formula.response.bare().text
        size = column(plan.roles.get("frequency", "n")).text
        raise spec.error(
            ("formula",),
            f"{share} holds proportions, but the model needs counts. With {size} for the size of "
            f"each group, write `cbind(round({share} * {size}), {size} - round({share} * {size}))`"
            f" for the outcome{', and remove `frequency`' if spec.frequency else ''}.",
        )


def _individuals_by_level(rules: RowRules, factor: Node, frame: Frame) -> np.ndarray:
    used = rules.used(frame)
    used = used.where(~is_gap(rules.evaluator.on(factor, used)))
    value = rules.evaluator.on(factor, used)
    return np.bincount(value.codes, rules.individuals(used), len(value.levels))


def _identifier(plan: Plan, rules: RowRules, frames: Parts[Frame], factor: Node) -> None:
    counts = frames.total(partial(_individuals_by_level, rules, factor))
    if 2 * (alone := np.count_nonzero(counts == 1)) > counts.sum():
        raise plan.spec.error(
            ("formula",),
            f"{term_text((factor,))} is an identifier: {alone:,} of the {counts.sum():,.0f} "
            "individuals have a level to themselves, so the report would list their outcomes. "
            "Remove it, or merge its levels with `labels`.",
        )


def _is_total(totals: list[TotalRow], frame: Frame) -> np.ndarray:
    return np.isin(frame.lines, [row.line for row in totals if row.origin == frame.origin])


def _sums(table: Table, name: str, counts: list[str], frame: Frame) -> np.ndarray:
    """Rows, and the sum of each count: over the column's totals, and over the other rows.

    Rows that another column calls a total are in neither.
    """
    marked = {key: _is_total(rows, frame) for key, rows in table.totals.items()}
    values = np.nan_to_num([np.ones(len(frame)), *(frame.cells[one] for one in counts)])
    own = marked.pop(name)
    plain = ~np.any([np.zeros_like(own), *marked.values()], axis=0)
    sides = [own & plain, ~own & plain, own, ~own]
    return np.array([values[:, rows].sum(axis=1) for rows in sides])


def _add_up(totals: np.ndarray, parts: np.ndarray) -> bool:
    """Subtotals make the same sum as their parts; with a grand total, twice that."""
    return any(
        0 < totals[0] < times * parts[0]
        and parts[1:].any()
        and np.allclose(totals[1:], times * parts[1:], rtol=_ADDS_UP_WITHIN)
        for times in (1, 2, 3)
    )


def _totals(
    table: Table, rules: RowRules, frames: Parts[Frame], name: str, rows: list[TotalRow]
) -> None:
    used = frames.map(rules.used)
    first = first_row(used, partial(_is_total, rows))
    if not (first and first_row(used, lambda frame: ~_is_total(rows, frame))):
        return
    nodes = [*rules.count_nodes, *filter(None, [rules.frequency])]
    counts = [one for node in nodes for one in node.columns if table.columns[one].kind == "number"]
    sums = table.frames.total(partial(_sums, table, name, counts))
    labels = list(dict.fromkeys(row.label for row in rows))
    is_plain = re.search("sub-?total|grand total", " ".join(labels), re.IGNORECASE)
    if is_plain or _add_up(*sums[:2]) or _add_up(*sums[2:]):
        listed = ", ".join(quote(label, '"') for label in labels[:12])
        condition = f"!{column(name).text} %in% c({listed})"
        raise DataError(
            f"{first.place(0)}: this row is a total of others, so they would count twice. "
            f"Leave such rows out with `filter: ({condition})`. If they are no totals, list the "
            f'levels of "{name}" under `variables`.'
        )
