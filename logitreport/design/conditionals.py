"""R's `is.na`, `ifelse`, `pmin`, `pmax` and `as.numeric`."""

from functools import reduce

import numpy as np

from logitreport.design.syntax import FormulaError
from logitreport.design.values import (
    Coded,
    Operand,
    constant_text,
    flag,
    holds_numbers,
    is_gap,
    is_logical,
    is_na_constant,
    logical,
    numbers,
    truths,
)
from logitreport.names import level_order
from logitreport.table import MISSING_CODE


def is_na(x: Operand) -> Coded:
    return logical(is_gap(x).astype(float))


def ifelse(test: Operand, yes: Operand, no: Operand) -> np.ndarray | Coded:
    chosen = truths(test)
    given = [side for side in (yes, no) if not is_na_constant(side)]
    has_words = any(isinstance(side, Coded | str) and not is_logical(side) for side in given)
    if has_words and not any(isinstance(side, np.ndarray) for side in given):
        return _either_level(chosen, _as_coded(yes), _as_coded(no))
    values = np.select([chosen == 1, chosen == 0], [numbers(yes), numbers(no)], np.nan)
    return logical(values) if all(map(is_logical, given)) else values


def _as_coded(value: Operand) -> Coded:
    if isinstance(value, Coded):
        return value
    if is_na_constant(value):
        return Coded(np.array([MISSING_CODE]), ())
    return Coded(np.zeros(1, dtype=int), (constant_text(value),))


def _either_level(chosen: np.ndarray, yes: Coded, no: Coded) -> Coded:
    """A declared order is kept, with any new level after it."""
    declared = [level for side in (yes, no) if side.ordered for level in side.levels]
    levels = tuple(dict.fromkeys([*declared, *sorted(yes.levels + no.levels, key=level_order)]))
    codes = [side.recoded(levels).codes for side in (yes, no)]
    return Coded(np.select([chosen == 1, chosen == 0], codes, MISSING_CODE), levels)


def pmin(x: Operand, na_rm: Operand = False, **others: Operand) -> np.ndarray:
    least = np.fmin if flag(na_rm, "na.rm") else np.minimum
    return reduce(least, map(numbers, (x, *others.values())))


def pmax(x: Operand, na_rm: Operand = False, **others: Operand) -> np.ndarray:
    greatest = np.fmax if flag(na_rm, "na.rm") else np.maximum
    return reduce(greatest, map(numbers, (x, *others.values())))


def as_numeric(x: Operand) -> np.ndarray:
    """The numbers that the levels spell, or else their places in order, from 1."""
    if not isinstance(x, Coded) or holds_numbers(x):
        return numbers(x)
    if not x.ordered:
        raise FormulaError("its levels are words with no order. Give them one with `levels`.")
    return x.ranks() + 1
