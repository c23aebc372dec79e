"""The value of a checked expression on some rows, with R's rules for gaps."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

import numpy as np

from logitreport import names
from logitreport.design import categories
from logitreport.design.functions import FUNCTIONS, combine
from logitreport.design.syntax import FormulaError, Node
from logitreport.design.values import (
    Coded,
    Operand,
    RowError,
    column_of_numbers,
    constants,
    date_text,
    holds_numbers,
    is_date_text,
    is_gap,
    is_na_constant,
    logical,
    numbers,
    refuse_first,
    text_number,
    truths,
)
from logitreport.errors import DataError
from logitreport.sums.passes import Passes, together
from logitreport.table import MISSING_CODE, Column, Frame

# By column name. A whole factor can be set too, under its node, as when a level of `cut` is.
Cells = Mapping[Any, Any]

_ARITHMETIC = {
    "sum": np.add,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
_COMPARISONS = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}
_NOT_FINITE = (
    "has no finite result. Correct the value, use another transform, or leave the row out with "
    "`filter`"
)


def is_missing(cells: np.ndarray) -> np.ndarray:
    return np.isnan(cells) if cells.dtype.kind == "f" else cells == MISSING_CODE


def has_gap(frame: Frame, columns: Iterable[str]) -> np.ndarray:
    """For each row, whether any of these cells is missing."""
    gaps = (is_missing(frame.cells[name]) for name in columns)
    return reduce(np.logical_or, gaps, np.zeros(len(frame), dtype=bool))


def _only(rows: np.ndarray, node: Node, cells: Cells) -> Cells:
    """With gaps in the other rows of the node's columns."""
    own = dict(cells)
    for name in node.columns:
        gap = np.nan if cells[name].dtype.kind == "f" else MISSING_CODE
        own[name] = np.where(rows, cells[name], gap)
    return own


def _compare(operator: str, left: Operand, right: Operand) -> Coded:
    sides = [left, right]
    if any(map(is_na_constant, sides)):
        raise FormulaError("a comparison with NA is never true. Use is.na().")
    coded = [side for side in sides if isinstance(side, Coded)]
    is_equality = operator in ("==", "!=")
    if len(coded) == 2 and is_equality and not all(map(holds_numbers, coded)):
        levels = tuple(dict.fromkeys(coded[0].levels + coded[1].levels))
        sides = [side.recoded(levels).ranks() for side in coded]
    elif len(coded) == 1 and (
        not holds_numbers(coded[0]) or (is_equality and str in map(type, sides))
    ):
        if not (is_equality or coded[0].ordered):
            raise FormulaError("its levels have no order. Give them one with `levels`.")
        own = replace(coded[0], undeclared=0) if is_equality else coded[0]
        sides = [own.ranks() if side is coded[0] else own.find(side) for side in sides]
    one, other = (np.atleast_1d(numbers(side)) for side in sides)
    unknown = np.isnan(one) | np.isnan(other)
    return logical(np.where(unknown, np.nan, _COMPARISONS[operator](one, other)))


def _is_among(x: Operand, listed: Operand) -> Coded:
    """As in R, a gap matches NA and nothing else."""
    matches = [
        is_gap(x) if is_na_constant(one) else _compare("==", x, one).codes == 1
        for one in constants(listed, "%in%")
    ]
    if not matches:
        raise FormulaError("`%in%` needs at least one value.")
    return logical(np.any(matches, axis=0).astype(float))


def _is_bare_value(value: Operand) -> bool:
    if isinstance(value, str):  # A parameter is text, and may be a switch.
        return text_number(value) not in (0, 1)
    return isinstance(value, float) and not is_na_constant(value)


def _operate(kind: str, parts: list[Operand]) -> Operand:
    if kind == "group":
        return parts[0]
    if kind == "negate":
        return -numbers(parts[0])
    if kind in _ARITHMETIC:
        return reduce(_ARITHMETIC[kind], map(numbers, parts))
    if kind in _COMPARISONS:
        return _compare(kind, parts[0], parts[1])
    if kind == "%in%":
        return _is_among(parts[0], parts[1])
    if kind == "!":
        return logical(1 - truths(parts[0]))
    if kind not in ("|", "&"):
        raise FormulaError(
            "`:` and `.` make terms, so they cannot be used here. List values in c()."
        )
    if any(map(_is_bare_value, parts)):
        # R would take it for TRUE, so that `dose == 1 | 2` passes every row.
        fix = "For several values, write `x %in% c(1, 2)`."
        raise FormulaError(f"each side of `{kind}` must be a condition. {fix}")
    left, right = map(truths, parts)
    decisive = float(kind == "|")  # whatever the other side is, even a gap
    unless_decided = np.maximum(left, right)
    return logical(np.where((left == decisive) | (right == decisive), decisive, unless_decided))


def _holds_dates(column: Column) -> bool:
    """Among words, a date is a level like any other."""
    return column.kind == "date" or any(names.plain_number(one) is None for one in column.levels)


@contextmanager
def _blaming(node: Node) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        raise FormulaError(f"in `{node.text[:200]}`, {error}") from None


@dataclass(frozen=True)
class Evaluator:
    columns: dict[str, Column]
    learned: dict[str, Any] = field(default_factory=dict)  # by the text of the call

    def value(self, node: Node, cells: Cells) -> Any:
        if node.kind == "column":
            column, values = self.columns[node.value], cells[node.value]
            if column.kind != "category":
                return values
            return Coded(values, column.levels, column.ordered, column.undeclared)
        if node.kind == "constant":
            return node.value
        if node in cells:
            return cells[node]
        if node.kind != "call" or node.value == "c":
            parts = [self.value(part, cells) for part in node.parts]
            with _blaming(node), np.errstate(all="ignore"):
                if node.kind in (*_COMPARISONS, "%in%"):
                    self._check_dates(node, parts)
                value = combine(*parts) if node.kind == "call" else _operate(node.kind, parts)
        else:
            value = self._call(node, cells)
        if isinstance(value, np.ndarray) and not node.makes_gaps and np.isnan(value).any():
            # Left alone it would pass for a gap, and the row would go in silence.
            wrong = np.isnan(value)
            for name in node.columns:
                wrong = wrong & ~is_missing(cells[name])
            refuse_first(wrong, _NOT_FINITE)
        return value

    def _check_dates(self, node: Node, values: list[Operand]) -> None:
        """A date counts in days, so against a number it would pass for a number in silence."""
        for side, other, value in zip(node.parts, node.parts[::-1], values[::-1], strict=True):
            if other.columns or not side.columns:
                continue
            given = [one for one in constants(value, node.kind) if not is_na_constant(one)]
            columns = [self.columns[name] for name in side.columns]
            if any(map(is_date_text, given)) and not any(map(_holds_dates, columns)):
                raise FormulaError(
                    f"a date is compared with {side.text}, which holds numbers. If they are dates, "
                    'give the column a `format` under `variables`, such as "%Y%m%d" for 20240601.'
                )
            is_date = side.bare().kind == "column" and columns[0].kind == "date"
            if is_date and not all(map(is_date_text, given)):
                raise FormulaError(
                    f'{side.text} holds dates. Compare it with one in quotes, such as "2024-01-31".'
                )

    def _call(self, node: Node, cells: Cells) -> Operand:
        function = FUNCTIONS[node.value]
        with _blaming(node):
            first, rest = function.arguments(node)
        x = self.value(first, cells)
        if function.learn:
            arguments = self.learned[node.text]
        elif node.value == "ifelse":
            with _blaming(node):
                x = truths(x)
            # Each branch sees only its own rows, so the test may guard a logarithm.
            arguments = {
                name: self.value(branch, _only(x == (name == "yes"), branch, cells))
                for name, branch in rest.items()
            }
        else:
            arguments = {name: self.value(part, cells) for name, part in rest.items()}
        with _blaming(node), np.errstate(all="ignore"):
            if function.takes_category and not isinstance(x, Coded):
                x = categories.from_numbers(column_of_numbers(x), self.learned[node.text])
            return function.apply(x, **arguments)

    def on(self, node: Node, frame: Frame) -> Any:
        """The value on real rows, where one that the expression cannot take is an error."""
        try:
            value = self.value(node, frame.cells)
            if isinstance(value, np.ndarray) and node.kind != "column":
                refuse_first(np.isinf(value), _NOT_FINITE)
        except RowError as error:
            cells = ", ".join(self.cell_text(name, frame, error.row) for name in node.columns)
            raise DataError(
                f"{frame.place(error.row)}: {cells}, which in `{node.text}` {error}."
            ) from None
        if not isinstance(value, np.ndarray | Coded):
            raise FormulaError(f"`{node.text}` must give one value for each row.")
        return value

    def cell_text(self, name: str, frame: Frame, row: int) -> str:
        column, cell = self.columns[name], frame.cells[name][row]
        if is_missing(np.asarray(cell)):
            return f"{name} is missing"
        if column.kind == "category":
            return f'{name} is "{column.levels[cell]}"'
        return f"{name} is {date_text(cell) if column.kind == 'date' else names.number_text(cell)}"

    def on_no_rows(self, node: Node) -> Any:
        """The value's kind, levels and width, and any fault that does not depend on a row."""
        cells = {
            name: np.zeros(0, dtype=int if self.columns[name].kind == "category" else float)
            for name in node.columns
        }
        return self.on(node, Frame(cells, np.zeros(0, dtype=int), ""))

    def filled(
        self, node: Node, count: Callable[[Frame], np.ndarray | None], frame: Frame
    ) -> tuple[np.ndarray, np.ndarray | None]:
        """The numbers in the filled cells, and how often each counts."""
        values, counts = column_of_numbers(self.on(node, frame)), count(frame)
        kept = ~np.isnan(values) if counts is None else ~np.isnan(values) & (counts > 0)
        if kept.all():
            return values, counts
        return values[kept], None if counts is None else counts[kept]

    def has_learned(self, node: Node) -> bool:
        calls = ((one, FUNCTIONS[one.value]) for one in node.walk() if one.kind == "call")
        return all(call.text in self.learned for call, function in calls if function.learn)

    def learn(self, node: Node, count: Callable[[Frame], np.ndarray | None]) -> Passes[None]:
        """Find the knots, centres and levels that the expression needs, innermost first."""
        yield from together(self.learn(part, count) for part in node.parts if part.parts)
        if node.kind != "call" or node.value == "c" or node.text in self.learned:
            return
        function = FUNCTIONS[node.value]
        if not (function.learn or function.takes_category):
            return
        with _blaming(node):
            first, rest = function.arguments(node)
            if not first.columns or any(part.columns for part in rest.values()):
                raise FormulaError("the first argument, and only that, must use a column.")
            counted = partial(self.filled, first, count)
            if function.learn:
                arguments = {name: self.value(part, {}) for name, part in rest.items()}
                self.learned[node.text] = yield from function.learn(counted, **arguments)
            elif not isinstance(self.on_no_rows(first), Coded):
                self.learned[node.text] = yield from categories.learn_values(counted)
