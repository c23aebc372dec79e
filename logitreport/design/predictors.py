"""The formula as its readers see it: predictors that can be set to a value, one at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from logitreport.design.encoder import CodedTerm, Encoder
from logitreport.design.evaluate import Cells
from logitreport.design.functions import CATEGORY_FUNCTIONS, FUNCTIONS, LOGARITHMS
from logitreport.design.syntax import COMPARISONS, Node
from logitreport.design.values import LOGICAL, Coded

# A level, or a number (for a date, in days). Which one is known only from its predictor.
PredictorValue = Any
Setting = dict[str, PredictorValue]  # by the predictor's name
PredictorKind = Literal["category", "condition", "linear", "log", "curve", "offset"]
Shape = Literal["linear", "log", "curve"]
_CONDITIONS = (*COMPARISONS, "%in%", "&", "|", "!")


@dataclass(frozen=True)
class Predictor:
    """A column; or a factor such as cut(age, 3) or I(a > b), if its columns have no other use."""

    name: str
    kind: PredictorKind
    key: str | Node  # where its values go among the cells
    columns: tuple[str, ...]
    levels: tuple[str, ...] = ()  # all that its codes can stand for; () for a number
    base: str | None = None
    expression: str | None = None  # of a condition
    terms: tuple[int, ...] = ()  # places among the encoder's terms
    partners: tuple[str, ...] = ()  # the predictors that share a term with it

    def cell(self, values: Sequence[PredictorValue]) -> np.ndarray | Coded:
        if not self.levels:
            return np.array(values, dtype=float)
        places = {level: place for place, level in enumerate(self.levels)}
        codes = np.array([places[value] for value in values], dtype=np.intp)
        return Coded(codes, self.levels) if isinstance(self.key, Node) else codes

    def read(self, encoder: Encoder, cells: Cells) -> np.ndarray:
        """Each row's number or code."""
        if isinstance(self.key, Node):
            return encoder.evaluator.value(self.key, cells).codes
        return cells[self.key]

    def coded_terms(self, encoder: Encoder) -> list[CodedTerm]:
        return [encoder.terms[place] for place in self.terms]

    def design_columns(self, encoder: Encoder) -> list[int]:
        return [column for term in self.coded_terms(encoder) for column in term.columns]


def _combined(shapes: Sequence[Shape | None]) -> Shape | None:
    """Of a sum. None is a constant."""
    found = set(filter(None, shapes))
    return None if not found else found.pop() if len(found) == 1 else "curve"


def _multiplied(shapes: Sequence[Shape | None]) -> Shape | None:
    return "curve" if sum(map(bool, shapes)) > 1 else _combined(shapes)


def _is_multiple(node: Node, name: str) -> bool:
    """Whether its logarithm is a multiple of the column's, plus a constant."""
    node = node.bare()
    using = [part for part in node.parts if name in part.columns]
    if node.kind in ("*", "/") or (node.kind == "^" and name not in node.parts[1].columns):
        return all(_is_multiple(part, name) for part in using)
    return node.kind == "column"


def shape(node: Node, name: str) -> Shape | None:
    """How the expression moves with one column while the others stand still."""
    node = node.bare()
    if name not in node.columns:
        return None
    if node.kind == "column":
        return "linear"
    parts = [shape(part, name) for part in node.parts]
    if node.kind in ("sum", "negate") or node.is_call("scale"):
        return _combined(parts)
    if node.kind == "*" or (node.kind == "/" and parts[1] is None):
        return _multiplied(parts)
    if node.is_call(*LOGARITHMS):
        argument, rest = FUNCTIONS[node.value].arguments(node)
        if _is_multiple(argument, name) and not any(name in n.columns for n in rest.values()):
            return "log"
    return "curve"


class _Uses:
    """For each column, the factors and offsets that use it, and the places of its terms."""

    def __init__(self, encoder: Encoder) -> None:
        self.nodes: dict[str, list[Node]] = defaultdict(list)
        self.terms: dict[str, list[int]] = defaultdict(list)
        for node in encoder.nodes:
            for name in node.columns:
                self.nodes[name].append(node)
        for place, term in enumerate(encoder.terms):
            for name in {name for factor in term.factors for name in factor.columns}:
                self.terms[name].append(place)


def _of_factor(encoder: Encoder, factor: Node) -> Predictor:
    """It takes its column's name only if its levels speak of that column's own values."""
    inner, is_labelled = factor.bare(), False
    while inner.is_call("cut", *CATEGORY_FUNCTIONS):
        first, rest = FUNCTIONS[inner.value].arguments(inner)
        inner, is_labelled = first.bare(), is_labelled or "labels" in rest
    levels = encoder.evaluator.on_no_rows(factor).levels
    is_condition = inner.kind in _CONDITIONS and set(levels) == set(LOGICAL)
    is_own = len(factor.columns) == 1 and (inner.kind == "column" or is_labelled or is_condition)
    return Predictor(
        factor.columns[0] if is_own else inner.text,
        "condition" if is_condition else "category",
        factor,
        tuple(factor.columns),
        levels,
        encoder.levels[factor][0],
        inner.text if is_condition else None,
    )


def _of_column(encoder: Encoder, name: str, uses: _Uses) -> Predictor:
    column, using = encoder.evaluator.columns[name], uses.nodes[name]
    coded = [factor for factor in using if factor in encoder.levels]
    if len(using) == 1 and coded and coded[0].kind != "column":
        factor = coded[0]
        if factor not in encoder.offsets and all(uses.nodes[c] == using for c in factor.columns):
            return _of_factor(encoder, factor)
    in_terms = [[f for f in encoder.terms[t].factors if f in using] for t in uses.terms[name]]
    if column.kind == "category":
        bases = [encoder.levels[factor][0] for factor in coded]
        base = next((level for level in bases if level in column.levels), None)
        kind: PredictorKind = "category" if any(in_terms) else "offset"
        return Predictor(name, kind, name, (name,), column.levels, base)
    shapes = [_multiplied([shape(factor, name) for factor in factors]) for factors in in_terms]
    shapes += [shape(offset, name) for offset in encoder.offsets]
    moves = _combined(shapes) or "curve"
    return Predictor(name, moves if any(in_terms) else "offset", name, (name,))


def find_predictors(encoder: Encoder, columns: Sequence[str]) -> dict[str, Predictor]:
    uses = _Uses(encoder)
    found = [_of_column(encoder, name, uses) for name in columns]
    owner = {name: predictor.name for predictor in found for name in predictor.columns}
    members = [
        list(dict.fromkeys(owner[name] for factor in term.factors for name in factor.columns))
        for term in encoder.terms
    ]
    predictors = {}
    for predictor in found:
        terms = tuple(uses.terms[predictor.columns[0]])
        partners = dict.fromkeys(name for place in terms for name in members[place])
        partners.pop(predictor.name, None)
        predictors[predictor.name] = replace(predictor, terms=terms, partners=tuple(partners))
    return predictors


def cells_for(predictors: Mapping[str, Predictor], settings: Sequence[Setting]) -> Cells:
    """A row for each setting. They all name the same predictors."""
    named = (predictors[name] for name in settings[0])
    return {one.key: one.cell([setting[one.name] for setting in settings]) for one in named}
