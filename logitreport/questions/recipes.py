"""The fields of the report's calculator, and the encoder's terms as recipes for its script.

Whatever depends on menus alone is worked out here and looked up there. So the script needs only
the arithmetic of numbers, and nothing of how R treats categories.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import prod

import numpy as np

from logitreport.core.blocks import dense
from logitreport.core.distributions import critical_value
from logitreport.design.encoder import CodedTerm, Encoder
from logitreport.design.evaluate import Cells
from logitreport.design.functions import FUNCTIONS
from logitreport.design.predictors import Predictor
from logitreport.design.syntax import COMPARISONS, FormulaError, Node
from logitreport.design.values import LOGICAL, Coded, RowError, numbers
from logitreport.estimators.estimates import Estimates
from logitreport.questions.agenda import Agenda
from logitreport.results.calculator import (
    MOST_COEFFICIENTS,
    Bands,
    Calculator,
    CalculatorTerm,
    NumberRecipe,
)

_MOST_CHOICES = 5_000
_STEPS_OF_T = 129  # between them, interpolation is good to five digits
# calculator-rows.js has each of these.
OPERATORS = {"sum", "negate", "*", "/", "^", "%%", "%/%", "!", "&", "|", "%in%", *COMPARISONS}
CALLS = {"log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "pmin", "pmax", "ifelse"}


def _constant(value: float) -> NumberRecipe:
    # JSON has no infinity, and the largest number serves as well in a comparison.
    return {"kind": "constant", "values": [float(np.nan_to_num(value))]}


def _of(kind: str, *parts: NumberRecipe) -> NumberRecipe:
    return {"kind": kind, "parts": list(parts)}


@dataclass(frozen=True)
class Recipes:
    """It raises FormulaError for an expression that the script could not follow."""

    encoder: Encoder
    predictors: Mapping[str, Predictor]
    menus: Mapping[str, Sequence[str | float]]  # the other predictors are typed

    def _users(self, *nodes: Node) -> list[str]:
        columns = {name for node in nodes for name in node.columns}
        return [name for name, one in self.predictors.items() if columns & {*one.columns}]

    def _is_chosen(self, node: Node) -> bool:
        return all(name in self.menus for name in self._users(node))

    def _every_choice(self, names: Sequence[str]) -> tuple[Cells, int]:
        if prod(len(self.menus[name]) for name in names) > _MOST_CHOICES:
            raise FormulaError("it has too many combinations.")
        grid = list(product(*(self.menus[name] for name in names)))
        own = (self.predictors[name] for name in names)
        cells = {one.key: one.cell([row[at] for row in grid]) for at, one in enumerate(own)}
        return cells, len(grid)

    def number(self, node: Node) -> NumberRecipe:
        if not node.columns:
            return _constant(numbers(self.encoder.evaluator.value(node, {})))
        if self._is_chosen(node):
            names = self._users(node)
            value = self.encoder.evaluator.value(node, self._every_choice(names)[0])
            table = np.atleast_2d(numbers(value) if isinstance(value, Coded) else value).T
            if not np.isfinite(table).all():
                raise FormulaError("it has no value for some choices.")
            return {"kind": "menus", "variables": names, "table": table.tolist()}
        node = node.bare()
        if node.kind == "column":
            return {"kind": "typed", "variables": self._users(node)}
        if node.kind == "%in%":
            sought, listed = node.parts
            options = listed.parts if listed.is_call("c") else [listed]
            return _of(node.kind, *map(self.number, [sought, *options]))
        if node.kind in OPERATORS:
            return _of(node.kind, *map(self.number, node.parts))
        return self._call(node)

    def _call(self, node: Node) -> NumberRecipe:
        name, learned = str(node.value), self.encoder.evaluator.learned.get(node.text, {})
        if name in ("pmin", "pmax"):
            pairs = zip(node.keywords, node.parts, strict=True)
            return _of(name, *(self.number(part) for key, part in pairs if key != "na.rm"))
        first, rest = FUNCTIONS[name].arguments(node)
        if name == "is.na":
            return _constant(0)
        x = self.number(first)
        if name in CALLS:
            # In the order of R's signatures: log(x, base) and ifelse(test, yes, no).
            return _of(name, x, *(self.number(rest[key]) for key in sorted(rest, reverse=True)))
        if name == "as.numeric":
            return x
        if name == "scale":
            centred = _of("sum", x, _constant(-learned["centre"]))
            return _of("/", centred, _constant(learned["spread"]))
        if name == "poly" and "centres" in learned:
            return _of(name, x) | {"table": [learned["centres"], learned["norms"]]}
        if name == "poly":
            return _of("c", *(_of("^", x, _constant(k + 1)) for k in range(learned["degree"])))
        if name in ("ns", "bs"):
            return _of("pieces", x) | self._pieces(node)
        raise FormulaError(f"`{name}` of a typed number has no recipe.")

    def _pieces(self, node: Node) -> NumberRecipe:
        """A spline is a polynomial between its knots, so a few of its values settle it exactly."""
        learned = self.encoder.evaluator.learned[node.text]
        knots, degree = np.unique(learned["knots"]), learned.get("degree", 3)
        span = knots[-1] - knots[0]
        edges = [knots[0] - span, *knots, knots[-1] + span]
        shares = (np.polynomial.chebyshev.chebpts1(degree + 1) + 1) / 2
        table: list[list[float]] = []
        for low, high in pairwise(edges):
            values = FUNCTIONS[str(node.value)].apply(low + shares * (high - low), **learned)
            table += np.linalg.solve(np.vander(shares), np.asarray(values).T).T.tolist()
        return {"kind": "pieces", "values": [float(edge) for edge in edges], "table": table}

    def _bands(self, factor: Node) -> tuple[Bands, np.ndarray]:
        """With the place of each band among the factor's levels."""
        node, levels = factor.bare(), self.encoder.evaluator.on_no_rows(factor).levels
        if node.is_call("cut"):
            learned = self.encoder.evaluator.learned[node.text]
            x = self.number(FUNCTIONS["cut"].arguments(node)[0])
            is_past = ">" if learned["right"] else ">="
            edges = [_constant(float(edge)) for edge in learned["edges"][1:-1]]
            recipe, words = _of("sum", *(_of(is_past, x, edge) for edge in edges)), learned["words"]
        elif set(levels) == set(LOGICAL):
            recipe, words = self.number(node), LOGICAL
        else:
            raise FormulaError("its levels cannot be told from a typed number.")
        coded = Coded(np.array([levels.index(word) for word in words]), levels)
        return {"recipe": recipe, "levels": len(words)}, self.encoder.positions(factor, coded)

    def term(self, term: CodedTerm) -> CalculatorTerm:
        encoder = self.encoder
        coded = [factor for factor in term.factors if factor in encoder.levels]
        chosen = [factor for factor in coded if self._is_chosen(factor)]
        cells, choices = self._every_choice(names := self._users(*chosen))
        bands = {factor: self._bands(factor) for factor in coded if factor not in chosen}
        grid = np.indices([choices, *(len(own) for _, own in bands.values())])
        grid = grid.reshape(len(grid), -1)
        places = {
            f: encoder.positions(f, encoder.evaluator.value(f, cells))[grid[0]] for f in chosen
        }
        places |= {f: own[at] for (f, (_, own)), at in zip(bands.items(), grid[1:], strict=True)}
        combination, is_seen = np.zeros_like(grid[0]), np.ones(len(grid[0]), dtype=bool)
        for factor in coded:
            combination = combination * len(encoder.levels[factor]) + places[factor]
            is_seen &= places[factor] >= 0
        table = dense(term.table)
        return {
            "variables": names,
            "columns": list(term.columns),
            "rows": [
                table[at].tolist() if seen else []
                for at, seen in zip(combination, is_seen, strict=True)
            ],
            "bands": [entry for entry, _ in bands.values()],
            "numbers": [self.number(factor) for factor in term.factors if factor not in coded],
        }

    def terms(self) -> list[CalculatorTerm]:
        offsets: list[CalculatorTerm] = [
            {"variables": [], "columns": [], "rows": [[1]], "numbers": [self.number(node)]}
            for node in self.encoder.offsets
        ]
        return [self.term(term) for term in self.encoder.terms if term.columns] + offsets


def calculator(estimates: Estimates, agenda: Agenda) -> Calculator | None:
    if not agenda.choices or len(estimates.coefficients) > MOST_COEFFICIENTS:
        return None
    domains = {name: choice.domain for name, choice in agenda.choices.items()}
    menus = {name: list(domain.cells) for name, domain in domains.items() if domain.cells}
    try:
        terms = Recipes(estimates.encoder, agenda.sample.predictors, menus).terms()
    except (FormulaError, RowError):
        return None
    least, most = 1 / estimates.column_df.max(), 1 / estimates.column_df.min()
    inverses = np.linspace(least, most, _STEPS_OF_T if least < most else 0)
    return {
        "inputs": {
            name: [domain.show(value) for value in menus.get(name) or domain.ends]
            for name, domain in domains.items()
        },
        "typed": [name for name in domains if name not in menus],
        "terms": terms,
        "critical_values": np.ravel(critical_value(estimates.confidence, 1 / inverses)).tolist(),
    }
