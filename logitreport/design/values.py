"""What an expression can be worth, and R's conversions between those kinds.

A constant is a float, bool or str, and `c()` gives a list of them. A column of numbers is an
array with NaN for gaps; several columns, as from a spline, are stacked down its first axis.
"""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitreport import names
from logitreport.design.syntax import FormulaError
from logitreport.table import MISSING_CODE

_EPOCH = datetime.datetime(1970, 1, 1)
_TRUTHS = {"false": 0.0, "true": 1.0}
LOGICAL = ("FALSE", "TRUE")


class RowError(Exception):
    """One row has a value that an expression cannot take."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(problem)
        self.row = row


def refuse_first(wrong: np.ndarray, problem: str) -> None:
    """`wrong` has an entry for each row, or for each row of several columns."""
    if wrong.any():
        raise RowError(int(np.atleast_2d(wrong).any(axis=0).argmax()), problem)


def places_in(levels: Sequence[str], sought: Iterable[str]) -> np.ndarray:
    """MISSING_CODE for one that is not among them."""
    places = {level: place for place, level in enumerate(levels)}
    return np.array([places.get(level, MISSING_CODE) for level in sought], dtype=int)


@dataclass(frozen=True)
class Coded:
    """A column of categories."""

    codes: np.ndarray
    levels: tuple[str, ...]
    ordered: bool = False
    undeclared: int = 0  # the last levels, which have no place in the order

    def ranks(self) -> np.ndarray:
        """Each row's place among the levels, or NaN."""
        has_place = (self.codes != MISSING_CODE) & (self.codes < len(self.levels) - self.undeclared)
        return np.where(has_place, self.codes, np.nan)

    def through(self, by_level: ArrayLike, missing: float) -> np.ndarray:
        """Each row's entry in a list that follows the levels."""
        return np.append(by_level, missing)[self.codes]  # MISSING_CODE indexes the last

    def recoded(self, levels: tuple[str, ...], becomes: list[str] | None = None) -> "Coded":
        positions = places_in(levels, becomes or self.levels)
        return Coded(self.through(positions, MISSING_CODE), levels)

    def renamed(self, words: list[str], ordered: bool = False) -> "Coded":
        """With a word for each level. Levels with one word become one."""
        return replace(self.recoded(tuple(dict.fromkeys(words)), words), ordered=ordered)

    def find(self, constant: "Operand") -> int:
        typed = constant_text(constant)
        level = names.match(typed, self.levels)
        if level is None:
            raise FormulaError(f'"{typed}" is not a level. {names.suggestion(typed, self.levels)}')
        return self.levels.index(level)


Constant = float | bool | str
Operand = Constant | list[Constant] | np.ndarray | Coded
Argument = Operand | None  # None if the call leaves it out


def logical(values: np.ndarray) -> Coded:
    """From 0, 1 and NaN."""
    return Coded(np.where(np.isnan(values), MISSING_CODE, values).astype(np.int8), LOGICAL)


def truths(value: Operand) -> np.ndarray:
    """As 0, 1 and NaN."""
    return np.sign(np.abs(np.atleast_1d(numbers(value))))


def is_gap(value: Operand) -> np.ndarray:
    if isinstance(value, Coded):
        return value.codes == MISSING_CODE
    filled = value if isinstance(value, np.ndarray) else numbers(value)
    return np.asarray(np.isnan(np.atleast_2d(filled)).any(axis=0))


def is_na_constant(value: Operand) -> bool:
    return isinstance(value, float) and np.isnan(value)


def is_logical(value: Operand) -> bool:
    if isinstance(value, Coded):
        return {level.upper() for level in value.levels} <= set(LOGICAL)
    return isinstance(value, bool)


def holds_numbers(coded: Coded) -> bool:
    return all(text_number(level) is not None for level in coded.levels)


def constant_text(constant: Operand) -> str:
    if isinstance(constant, bool):
        return LOGICAL[constant]
    if not isinstance(constant, str | float):
        raise FormulaError("a single value is needed, not a column or a list.")
    return constant if isinstance(constant, str) else names.number_text(constant)


def text_number(text: str) -> float | None:
    """A number, a truth or an ISO date (in days), from text."""
    if "_" in text:  # To Python, the band 18_24 is the number 1824.
        return None
    with suppress(ValueError):
        return float(text)
    with suppress(ValueError, TypeError):
        return (datetime.datetime.fromisoformat(text) - _EPOCH) / datetime.timedelta(days=1)
    return _TRUTHS.get(text.casefold())


def is_date_text(constant: Constant) -> bool:
    is_text = isinstance(constant, str) and bool(re.match(r"\d{4}-\d\d-\d\d", constant))
    return is_text and text_number(str(constant)) is not None


def date_text(days: float) -> str:
    moment = _EPOCH + datetime.timedelta(seconds=round(days * 86_400))
    return moment.date().isoformat() if days == int(days) else moment.isoformat(" ")


def numbers(value: Operand) -> Any:
    """A float, or an array with one column of them."""
    if isinstance(value, Coded):
        return value.through([_number(level) for level in value.levels], np.nan)
    if isinstance(value, list):
        raise FormulaError("c() is for `%in%`, and for arguments such as `breaks` and `knots`.")
    if isinstance(value, np.ndarray):
        if value.ndim > 1:
            raise FormulaError("a spline or polynomial must be a term or a factor of its own.")
        return value
    return _number(value) if isinstance(value, str) else float(value)


def _number(text: str) -> float:
    number = text_number(text)
    if number is None:
        raise FormulaError(f'"{text}" is used as a number, but it is not one.')
    return number


def column_of_numbers(value: Operand) -> np.ndarray:
    converted = numbers(value)
    if not isinstance(converted, np.ndarray):
        raise FormulaError("its first argument must use a column of the data.")
    return converted


def constants(value: Operand, argument: str) -> list[Constant]:
    if isinstance(value, np.ndarray | Coded):
        raise FormulaError(f"`{argument}` must be typed values, not a column.")
    return value if isinstance(value, list) else [value]


def constant_numbers(value: Operand, argument: str) -> np.ndarray:
    listed = np.array([numbers(entry) for entry in constants(value, argument)], dtype=float)
    if np.isnan(listed).any():
        raise FormulaError(f"`{argument}` is not a number.")
    return listed


def one_number(value: Operand, argument: str) -> float:
    listed = constant_numbers(value, argument)
    if len(listed) != 1:
        raise FormulaError(f"`{argument}` must be one number.")
    return float(listed[0])


def whole_number(value: Operand, argument: str, least: int, most: int) -> int:
    listed = constant_numbers(value, argument)
    if len(listed) != 1 or not least <= listed[0] <= most or listed[0] % 1:
        raise FormulaError(f"`{argument}` must be a whole number from {least} to {most:,}.")
    return int(listed[0])


def flag(value: Operand, argument: str) -> bool:
    return bool(whole_number(value, argument, 0, 1))
