"""The response's levels, and which of them is the target or the reference. Nothing is guessed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from logitreport.design.kept import kept_reference
from logitreport.design.plan import Plan
from logitreport.errors import DataError
from logitreport.names import listing, match, suggestion
from logitreport.spec.rules import MOST_OUTCOMES
from logitreport.table import Column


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
    plan: Plan,
    column: Column | None,
    levels: tuple[str, ...],
    ordered: bool,
    counts: np.ndarray,
    first_place: Callable[[int], str],
) -> Outcome:
    """`counts` follows `levels`. `first_place` finds the first row that has a level."""
    spec, response = plan.spec, plan.formula.response
    grouped = response.is_call("cbind")
    name = plan.response_column or response.bare().text
    used = [level for level, count in zip(levels, counts, strict=True) if count > 0]

    def find(key: str, typed: str) -> str:
        found = find_level(typed, levels, column)
        if found is None:
            raise spec.error((key,), f'{name} has no level "{typed}". {suggestion(typed, levels)}')
        return found

    if spec.levels and not column:
        order = [find("levels", typed) for typed in spec.levels]
        if not set(used) <= set(order):
            raise spec.error(("levels",), f"list every level of {name}: {listing(used)}.")
        levels, ordered = tuple(dict.fromkeys(order)), True
        by_level = dict(zip(used, counts[counts > 0], strict=True))
        used, counts = (
            [level for level in levels if level in used],
            np.array([by_level.get(level, 0) for level in levels]),
        )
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
    target = reference = None
    if spec.family == "binary":
        if len(used) > 2:
            rarest = int(np.where(counts > 0, counts, np.inf).argmin())
            raise DataError(
                f"{name} has {len(used)} levels ({listing(used)}), but a binary model needs two. "
                f'The rarest, "{levels[rarest]}", is first at {first_place(rarest)}. Correct it, '
                "merge levels with `labels`, or use `family: nominal` or `ordinal`."
            )
        target = used[0] if grouped else _obvious_event(used)
        target = find("target", spec.target) if spec.target is not None else target
        if target not in used:
            problem = "say which level is the event" if target is None else f'no row has "{target}"'
            raise spec.error(("target",), f"{problem}. {name} has {listing(used)}.")
        reference = used[1 - used.index(target)]
    elif spec.family == "nominal":
        default = kept_reference(plan, used) or used[-1]
        reference = default if spec.reference is None else find("reference", spec.reference)
        if reference not in used:
            raise spec.error(
                ("reference",), f'no row has "{reference}". {name} has {listing(used)}.'
            )
    else:
        if not (ordered or grouped):
            raise spec.error(
                ("levels",),
                f"words have no order of their own. List the levels of {name} from lowest to "
                f"highest under `levels`: it has {listing(used)}.",
            )
        typed = None if spec.target is None else find("target", spec.target)
        ends = {levels[0]: used[0], levels[-1]: used[-1], used[0]: used[0], used[-1]: used[-1]}
        if typed not in ends:
            raise spec.error(
                ("target",),
                f'name the end of {name} that the odds point toward: "{used[0]}" or "{used[-1]}".',
            )
        target = ends[typed]
    declared = column.declared if column else levels
    unused = [level for level in declared if level not in used] if spec.levels or grouped else []
    return Outcome(
        None if grouped else name, tuple(used), counts[counts > 0], target, reference, unused
    )


def _obvious_event(levels: list[str]) -> str | None:
    by_spelling = {level.casefold(): level for level in levels}
    for other, event in (("0", "1"), ("false", "true")):
        if set(by_spelling) == {other, event}:
            return by_spelling[event]
    return None
