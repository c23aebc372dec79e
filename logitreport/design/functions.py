"""The allow-list: every function that a formula or filter may call."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np

from logitreport import names
from logitreport.design import categories, curves
from logitreport.design.syntax import FormulaError, Node
from logitreport.design.values import (
    Coded,
    Constant,
    Operand,
    constant_text,
    constants,
    flag,
    holds_numbers,
    is_gap,
    is_logical,
    is_na_constant,
    logical,
    numbers,
    truths,
)
from logitreport.sums.passes import Passes
from logitreport.table import MISSING_CODE


@dataclass(frozen=True)
class Function:
    """With `learn`, that takes R's arguments, and `apply` takes x and what was learned."""

    apply: Callable[..., Operand]
    learn: Callable[..., Passes[curves.State]] | None = None
    takes_category: bool = False  # numbers are turned into levels first
    takes_many: bool = False  # any number of arguments may follow the first, without names

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        """By R's names. The first is the one that it works on."""
        first, *rest = inspect.signature(self.learn or self.apply).parameters.values()
        named = {"x" if self.learn else first.name: first}
        for one in rest:
            if one.kind != one.VAR_KEYWORD:
                has_dots = one.name != "ordered_result"
                named[one.name.replace("_", ".") if has_dots else one.name] = one
        return named

    def arguments(self, call: Node) -> tuple[Node, dict[str, Node]]:
        """x and the rest, matched as R does: by name or its start, and then by position."""
        known = list(self._parameters)
        bound: dict[str, Node] = {}
        for keyword, part in zip(call.keywords, call.parts, strict=True):
            if keyword:
                found = [name for name in known if name.startswith(keyword)]
                if len(found) != 1 or found[0] in bound:
                    choices = names.suggestion(keyword, [one for one in known if one not in bound])
                    raise FormulaError(f"it cannot take the argument `{keyword}` here. {choices}")
                bound[found[0]] = part
        unnamed = [part for key, part in zip(call.keywords, call.parts, strict=True) if not key]
        free = [name for name in known if name not in bound]
        others = {}
        if self.takes_many:
            unnamed, others = unnamed[:1], {str(at): one for at, one in enumerate(unnamed[1:])}
        if len(unnamed) > len(free):
            raise FormulaError(f"it has too many arguments. It takes {names.listing(known)}.")
        bound |= zip(free, unnamed, strict=False)
        for name, parameter in self._parameters.items():
            if name not in bound and parameter.default is parameter.empty:
                raise FormulaError(f"it needs the argument `{name}`.")
        x = bound.pop(known[0])
        return x, others | {self._parameters[name].name: part for name, part in bound.items()}


def _elementwise(function: np.ufunc) -> Function:
    return Function(lambda x: function(numbers(x)))


def combine(*values: Operand) -> list[Constant]:
    return [entry for value in values for entry in constants(value, "c()")]


def _log(x: Operand, base: Operand = math.e) -> np.ndarray:
    """As in R, exact at the powers of 10 and of 2."""
    of, to = numbers(x), numbers(base)
    exact = {10.0: np.log10, 2.0: np.log2}.get(to) if isinstance(to, float) else None
    return exact(of) if exact else np.log(of) / np.log(to)


def _ifelse(test: Operand, yes: Operand, no: Operand) -> np.ndarray | Coded:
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
    every = sorted(yes.levels + no.levels, key=names.level_order)
    levels = tuple(dict.fromkeys(declared + every))
    codes = [side.recoded(levels).codes for side in (yes, no)]
    return Coded(np.select([chosen == 1, chosen == 0], codes, MISSING_CODE), levels)


def _parallel(with_gaps: np.ufunc, past_gaps: np.ufunc) -> Function:
    def extreme(x: Operand, na_rm: Operand = False, **others: Operand) -> np.ndarray:
        pick = past_gaps if flag(na_rm, "na.rm") else with_gaps
        return reduce(pick, map(numbers, (x, *others.values())))

    return Function(extreme, takes_many=True)


def _as_numeric(x: Operand) -> np.ndarray:
    """The numbers that the levels spell, or else their places in order, from 1."""
    if not isinstance(x, Coded) or holds_numbers(x):
        return numbers(x)
    if not x.ordered:
        raise FormulaError("its levels are words with no order. Give them one with `levels`.")
    return x.ranks() + 1


FUNCTIONS = {
    "I": Function(lambda x: x),
    "c": Function(combine),
    "log": Function(_log),
    "log2": _elementwise(np.log2),
    "log10": _elementwise(np.log10),
    "log1p": _elementwise(np.log1p),
    "exp": _elementwise(np.exp),
    "sqrt": _elementwise(np.sqrt),
    "abs": _elementwise(np.abs),
    "round": _elementwise(np.rint),
    "is.na": Function(lambda x: logical(is_gap(x).astype(float))),
    "ifelse": Function(_ifelse),
    "pmin": _parallel(np.minimum, np.fmin),
    "pmax": _parallel(np.maximum, np.fmax),
    "as.numeric": Function(_as_numeric),
    "scale": Function(curves.scale, curves.learn_scale),
    "poly": Function(curves.poly, curves.learn_poly),
    "ns": Function(curves.ns, curves.learn_ns),
    "bs": Function(curves.bs, curves.learn_bs),
    "cut": Function(categories.cut, categories.learn_cut),
    "factor": Function(categories.factor, takes_category=True),
    "as.factor": Function(lambda x: x, takes_category=True),
    "relevel": Function(categories.relevel, takes_category=True),
    "C": Function(categories.contrasts, takes_category=True),
}
CATEGORY_FUNCTIONS = tuple(name for name, one in FUNCTIONS.items() if one.takes_category)
LOGARITHMS = ("log", "log2", "log10")
