"""The response's levels, and which of them is the target or the reference. Nothing is guessed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from logitreport.design.kept import kept_reference
from logitreport.design.plan import Plan
from logitreport.design.rows import RowRules
from logitreport.errors import DataError
from logitreport.names import listing, match, quoted, suggestion
from logitreport.spec import Spec
from logitreport.spec.rules import MOST_OUTCOMES
from logitreport.sums.parts import Parts
from logitreport.table import Column, Frame, first_row


@dataclass(frozen=True)
class Outcome:
    name: str | None  # None under cbind
    levels: tuple[str, ...]  # those with rows
    counts: np.ndarray
    target: str | None
    reference: str | None
    unused: list[str]


def find_level(typed: str, levels: Sequence[str], column: Column | None = None) -> str | None:
    """A level by its own name, by a spelling merged into it, or by its label."""
    found = match(typed, levels)
    if found is None and column:
        others = column.merged | {label: level for level, label in column.labels.items()}
        found = others.get(match(typed, list(others)) or "")
    return found if found in levels else None


def settle_outcome(
    plan: Plan, rules: RowRules, frames: Parts[Frame], counts: np.ndarray
) -> Outcome:
    """`counts` follows the response's own levels."""
    spec, own, grouped = plan.spec, rules.response_levels(), bool(rules.count_nodes)
    name = plan.response_column or plan.formula.response.bare().text
    column = rules.evaluator.columns.get(plan.response_column or "")
    sizes, levels = dict(zip(own.levels, counts, strict=True)), list(own.levels)

    def find(key: str, typed: str) -> str:
        if (found := find_level(typed, levels, column)) is None:
            raise spec.error((key,), f'{name} has no level "{typed}". {suggestion(typed, levels)}')
        return found

    def chosen(key: str, default: str | None) -> str:
        """The level that the key names, which must have rows."""
        level = default if (typed := getattr(spec, key)) is None else find(key, typed)
        if level is None or level not in used:
            problem = "say which level is the event" if level is None else f'no row has "{level}"'
            raise spec.error((key,), f"{problem}. {name} has {listing(used)}.")
        return level

    used, target, reference = [level for level in levels if sizes[level] > 0], None, None
    if spec.levels and not column:  # a column was given that order when it was read
        levels = list(dict.fromkeys(find("levels", typed) for typed in spec.levels))
        if not set(used) <= set(levels):
            raise spec.error(("levels",), f"list every level of {name}: {listing(used)}.")
        used.sort(key=levels.index)
    _check_number(spec, name, used)
    if spec.family == "binary":
        if len(used) > 2:
            rarest = min(used, key=sizes.__getitem__)
            row = first_row(frames.map(rules.used), partial(rules.has_outcome, own.find(rarest)))
            assert row is not None
            raise DataError(
                f"{name} has {len(used)} levels ({listing(used)}), but a binary model needs two. "
                f"The rarest, {quoted(rarest)}, is first at {row.place(0)}. Correct it, "
                "merge levels with `labels`, or use `family: nominal` or `ordinal`."
            )
        target = chosen("target", used[0] if grouped else _obvious_event(used))
        reference = used[1 - used.index(target)]
    elif spec.family == "nominal":
        reference = chosen("reference", kept_reference(plan, used) or used[-1])
    elif own.ordered or spec.levels:
        # An end of the scale with no rows stands for the nearest with some.
        ends = {levels[0]: used[0], levels[-1]: used[-1], used[0]: used[0], used[-1]: used[-1]}
        if spec.target is None or (target := ends.get(find("target", spec.target))) is None:
            problem = f'name the end of {name} that the odds point toward: "{used[0]}" or'
            raise spec.error(("target",), f'{problem} "{used[-1]}".')
    else:
        raise spec.error(
            ("levels",),
            f"words have no order of their own. List the levels of {name} from lowest to "
            f"highest under `levels`: it has {listing(used)}.",
        )
    declared = column.declared if column else levels
    unused = [level for level in declared if level not in used] if spec.levels or grouped else []
    counts = np.array([sizes[level] for level in used])
    return Outcome(None if grouped else name, tuple(used), counts, target, reference, unused)


def _check_number(spec: Spec, name: str, used: list[str]) -> None:
    if len(used) < 2:
        raise DataError(
            f"{name} is {listing(used)} in every row used, and a model needs at least two "
            "outcomes. Check the data and any `filter`."
        )
    if len(used) > MOST_OUTCOMES:
        raise spec.error(
            ("formula",),
            f"{name} has {len(used):,} levels; the limit is {MOST_OUTCOMES}. "
            "Merge levels with `labels`, or group numbers with cut().",
        )


def _obvious_event(levels: list[str]) -> str | None:
    by_spelling = {level.casefold(): level for level in levels}
    for other, event in (("0", "1"), ("false", "true"), ("no", "yes"), ("n", "y")):
        if set(by_spelling) == {other, event}:
            return by_spelling[event]
    return None
