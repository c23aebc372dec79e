"""R's `factor`, `relevel`, `C` and `cut`."""

from itertools import pairwise

import numpy as np

from logitreport import names
from logitreport.design.curves import State, extent
from logitreport.design.syntax import FormulaError
from logitreport.design.values import (
    Argument,
    Coded,
    Operand,
    column_of_numbers,
    constant_numbers,
    constant_text,
    constants,
    flag,
    refuse_first,
    whole_number,
)
from logitreport.sums.passes import Passes
from logitreport.sums.tally import Counted, distinct, values_of
from logitreport.table import MISSING_CODE

_MOST_LEVELS = 5_000


def learn_values(counted: Counted) -> Passes[list[float]]:
    bins = yield from distinct(counted, _MOST_LEVELS + 1)
    if bins.dropped_bits:
        raise FormulaError(
            f"it has more levels than the limit of {_MOST_LEVELS:,} coefficients. Use cut()."
        )
    return list(values_of(bins.keys).tolist())


def from_numbers(x: np.ndarray, known: list[float]) -> Coded:
    """Numbers that print alike are one level, as in R."""
    values = np.append(known, np.nan)
    codes = np.searchsorted(values, x)
    refuse_first((values[codes] != x) & ~np.isnan(x), "gives a level that the model has not seen")
    texts = [names.number_text(value) for value in known]
    codes[np.isnan(x)] = MISSING_CODE
    return Coded(codes, tuple(texts)).renamed(texts, ordered=True)


def factor(
    x: Coded, levels: Argument = None, labels: Argument = None, ordered: Operand = False
) -> Coded:
    kept = x
    if levels is not None:
        typed = [constant_text(level) for level in constants(levels, "levels")]
        kept = x.recoded(tuple(dict.fromkeys(names.match(one, x.levels) or one for one in typed)))
        lost = (kept.codes == MISSING_CODE) & (x.codes != MISSING_CODE)
        refuse_first(lost, "is not among its `levels`. Add it, or leave the row out with `filter`")
    if labels is not None:
        kept = kept.renamed(_labels(labels, len(kept.levels)))
    is_ordered = x.ordered or levels is not None or flag(ordered, "ordered")
    return Coded(kept.codes, kept.levels, is_ordered)


def _labels(labels: Operand, needed: int) -> list[str]:
    words = [constant_text(label) for label in constants(labels, "labels")]
    if len(words) != needed:
        raise FormulaError(f"it has {needed} levels but {len(words)} `labels`. Give one for each.")
    return words


def relevel(x: Coded, ref: Operand) -> Coded:
    """As in R, a bare number is a position and quoted text is a level."""
    is_position = isinstance(ref, float)
    place = whole_number(ref, "ref", 1, len(x.levels)) - 1 if is_position else x.find(ref)
    return x.recoded((x.levels[place], *x.levels[:place], *x.levels[place + 1 :]))


def contrasts(x: Coded, contr: Operand = "contr.treatment", base: Operand = 1.0) -> Coded:
    if constant_text(contr) == "contr.SAS":
        return relevel(x, float(len(x.levels)))
    if constant_text(contr) not in ("contr.treatment", "treatment"):
        raise FormulaError(
            "levels are always compared with a base, and another coding would change no odds "
            "ratio. Remove the coding, and choose the base with `reference`."
        )
    return relevel(x, base)


def learn_cut(
    counted: Counted,
    breaks: Operand,
    labels: Argument = None,
    include_lowest: Operand = False,
    right: Operand = True,
    dig_lab: Operand = 3.0,
    ordered_result: Operand = False,
) -> Passes[State]:
    edges = np.sort(constant_numbers(breaks, "breaks"))
    if len(edges) < 2:
        number = whole_number(breaks, "breaks", 2, _MOST_LEVELS)
        low, high = yield from extent(counted)
        edges = np.linspace(low, high, number + 1)
        edges[[0, -1]] += np.array([-1, 1]) * (high - low) / 1000
    if len(set(edges)) < len(edges):
        raise FormulaError("its `breaks` must all differ.")
    closed_right, closed_end = flag(right, "right"), flag(include_lowest, "include.lowest")
    flag(ordered_result, "ordered_result")
    if labels is None:
        digits = whole_number(dig_lab, "dig.lab", 1, 15)
        words = _interval_names(edges, closed_right, closed_end, digits)
    else:
        words = _labels(labels, len(edges) - 1)
    return {
        "edges": [repr(edge) for edge in edges.tolist()],  # text, since JSON has no Inf
        "words": words,
        "right": closed_right,
        "closed_end": closed_end,
    }


def _interval_names(edges: np.ndarray, right: bool, closed_end: bool, digits: int) -> list[str]:
    """R's labels, but with whole numbers in full (2500, not 2.5e+03) and ∞ for Inf."""

    def show(edge: float, digits: int) -> str:
        if np.isinf(edge):
            return "∞" if edge > 0 else "-∞"
        typed = names.number_text(edge)
        return typed if len(typed) < 12 else names.number_text(float(f"{edge:.{digits}g}"))

    while len({show(edge, digits) for edge in edges}) < len(edges) and digits < 15:
        digits += 1
    shape = "({},{}]" if right else "[{},{})"
    words = [shape.format(show(low, digits), show(high, digits)) for low, high in pairwise(edges)]
    if closed_end:
        end = 0 if right else -1
        words[end] = f"[{words[end][1:-1]}]"
    return words


def cut(x: Operand, edges: list[str], words: list[str], right: bool, closed_end: bool) -> Coded:
    x, breaks = column_of_numbers(x), np.array(edges, dtype=float)
    codes = np.searchsorted(breaks, x, side="left" if right else "right") - 1
    if closed_end:
        codes[x == breaks[0 if right else -1]] += 1 if right else -1
    codes[np.isnan(x)] = MISSING_CODE
    refuse_first(
        ((codes < 0) | (codes >= len(words))) & ~np.isnan(x),
        "lies outside its breaks. Widen them, or for an end value add `include.lowest = TRUE`",
    )
    return Coded(codes, tuple(words)).renamed(words, ordered=True)
