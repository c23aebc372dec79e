"""The response's levels, and which of them is the target or the reference. Nothing is guessed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class _Response:
    """Its levels in order, each with its individuals."""

    spec: Spec
    name: str
    column: Column | None  # if its own values are the outcomes
    counts: dict[str, float]

    @property
    def used(self) -> list[str]:
        return [level for level, count in self.counts.items() if count > 0]

    def find(self, key: str, typed: str) -> str:
        levels = list(self.counts)
        found = find_level(typed, levels, self.column)
        if found is None:
            problem = f'{self.name} has no level "{typed}". {suggestion(typed, levels)}'
            raise self.spec.error((key,), problem)
        return found

    def chosen(self, key: str, default: str | None) -> str:
        """The level that the key names, which must have rows."""
        typed = getattr(self.spec, key)
        level = default if typed is None else self.find(key, typed)
        if level is None or level not in self.used:
            problem = "say which level is the event" if level is None else f'no row has "{level}"'
            raise self.spec.error((key,), f"{problem}. {self.name} has {listing(self.used)}.")
        return level

    def reordered(self, declared: list[str]) -> "_Response":
        order = [self.find("levels", typed) for typed in declared]
        if not set(self.used) <= set(order):
            problem = f"list every level of {self.name}: {listing(self.used)}."
            raise self.spec.error(("levels",), problem)
        return replace(self, counts={level: self.counts[level] for level in order})

    def end(self) -> str:
        """An ordinal target. An end of the scale with no rows stands for the nearest with some."""
        levels, first, last = list(self.counts), self.used[0], self.used[-1]
        ends = {levels[0]: first, levels[-1]: last, first: first, last: last}
        typed = None if self.spec.target is None else self.find("target", self.spec.target)
        if typed not in ends:
            problem = f'name the end of {self.name} that the odds point toward: "{first}" or'
            raise self.spec.error(("target",), f'{problem} "{last}".')
        return ends[typed]


def settle_outcome(
    plan: Plan, rules: RowRules, frames: Parts[Frame], counts: np.ndarray
) -> Outcome:
    """`counts` follows the response's own levels."""
    spec, own, grouped = plan.spec, rules.response_levels(), bool(rules.count_nodes)
    name = plan.response_column or plan.formula.response.bare().text
    column = rules.evaluator.columns.get(plan.response_column or "")
    response = _Response(spec, name, column, dict(zip(own.levels, counts, strict=True)))
    if spec.levels and not column:  # a column was given that order when it was read
        response = response.reordered(spec.levels)
    used, target, reference = response.used, None, None
    _check_number(spec, name, used)
    if spec.family == "binary":
        if len(used) > 2:
            rarest = min(used, key=response.counts.__getitem__)
            row = first_row(frames.map(rules.used), partial(rules.has_outcome, own.find(rarest)))
            assert row is not None
            raise DataError(
                f"{name} has {len(used)} levels ({listing(used)}), but a binary model needs two. "
                f"The rarest, {quoted(rarest)}, is first at {row.place(0)}. Correct it, "
                "merge levels with `labels`, or use `family: nominal` or `ordinal`."
            )
        target = response.chosen("target", used[0] if grouped else _obvious_event(used))
        reference = used[1 - used.index(target)]
    elif spec.family == "nominal":
        reference = response.chosen("reference", kept_reference(plan, used) or used[-1])
    elif own.ordered or spec.levels:
        target = response.end()
    else:
        raise spec.error(
            ("levels",),
            f"words have no order of their own. List the levels of {name} from lowest to "
            f"highest under `levels`: it has {listing(used)}.",
        )
    declared = column.declared if column else response.counts
    unused = [level for level in declared if level not in used] if spec.levels or grouped else []
    sizes = np.array([response.counts[level] for level in used])
    return Outcome(None if grouped else name, tuple(used), sizes, target, reference, unused)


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
