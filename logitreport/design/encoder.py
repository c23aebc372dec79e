"""The design matrix. Encoding a row is a look-up in each term's table, times the row's numbers."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, reduce
from typing import Any

import numpy as np
from scipy import sparse

from logitreport.design.coding import CodedTerm, Coding, Matrix
from logitreport.design.evaluate import Cells, Evaluator
from logitreport.design.formula import Term, parse_expression
from logitreport.design.saved_columns import as_saved
from logitreport.design.syntax import Node
from logitreport.design.values import Coded, numbers, places_in
from logitreport.table import Column

# Sparse products pay once a row's filled cells are this small a share of many columns.
_SPARSE_FROM_COLUMNS = 80
_SPARSE_BELOW_SHARE = 1 / 8


class Encoder:
    def __init__(
        self,
        evaluator: Evaluator,
        terms: list[Term],
        levels: dict[Node, tuple[str, ...]],
        offsets: list[Node],
        first: Sequence[Term] = (),
        implies_margins: bool = True,  # False only in a model saved without the key
    ) -> None:
        """`levels` has each category's base first. Terms in `first` get the first columns."""
        self.evaluator, self.levels, self.offsets, self.first = evaluator, levels, offsets, first
        self._in_formula_order, self._implies_margins = terms, implies_margins
        factors = dict.fromkeys(factor for term in terms for factor in term)
        empty = {factor: evaluator.on_no_rows(factor) for factor in factors}
        self._widths = {f: len(np.atleast_2d(empty[f])) for f in factors if f not in levels}
        self._positions = {f: places_in(used, empty[f].levels) for f, used in levels.items()}
        coding = Coding(levels, self._widths)
        self.terms = coding.coded(terms, first, implies_margins)
        self.width = sum(len(term.columns) for term in self.terms)
        self.own_width = sum(len(t.columns) for t in self.terms if t.factors in [(), *first])
        self.filled = sum(coding.numbers_in(term.factors) for term in self.terms)
        self.is_sparse = (
            self.width >= _SPARSE_FROM_COLUMNS and self.filled < _SPARSE_BELOW_SHARE * self.width
        )

    def reading(self, evaluator: Evaluator) -> "Encoder":
        """The same columns, for rows whose categories may have more levels."""
        if evaluator.columns == self.evaluator.columns:
            return self
        settled = (self._in_formula_order, self.levels, self.offsets, self.first)
        return Encoder(evaluator, *settled, self._implies_margins)

    def positions(self, factor: Node, value: Coded) -> np.ndarray:
        """Each row's place among the factor's levels; −1 for one that the model has not seen."""
        return self._positions[factor].take(value.codes)

    @cached_property
    def _tables(self) -> dict[Term, Matrix]:
        if self.is_sparse:
            return {term.factors: sparse.csr_array(term.table) for term in self.terms}
        dense = {
            t.factors: t.table.toarray() if sparse.issparse(t.table) else t.table
            for t in self.terms
        }
        return {factors: np.ascontiguousarray(table.T, float) for factors, table in dense.items()}

    def encode(self, cells: Cells, rows: int, terms: Sequence[CodedTerm] | None = None) -> Matrix:
        """The terms' columns, column-major or sparse. A cell array of one value is repeated."""
        terms = self.terms if terms is None else terms
        factors = dict.fromkeys(factor for term in terms for factor in term.factors)
        values = {factor: self.evaluator.value(factor, cells) for factor in factors}
        if self.is_sparse:
            each = [_sparse_term(*self._split(term.factors, values), rows) for term in terms]
            return sparse.hstack(each, format="csr")
        x = np.empty((sum(len(term.columns) for term in terms), rows))
        start = 0
        for term in terms:
            table, combination, multipliers = self._split(term.factors, values)
            by = np.ones((1, 1)) if multipliers is None else multipliers
            into = x[start : start + len(term.columns)].reshape(len(table), len(by), rows)
            np.multiply(table.take(combination, axis=1)[:, None], by, out=into)
            start += len(term.columns)
        return x.T

    def _split(self, term: Term, values: Cells) -> tuple[Matrix, np.ndarray, np.ndarray | None]:
        """The term's table, each row's combination of levels, and the products of its numbers."""
        combination = np.zeros(1, dtype=np.intp)
        for factor in (factor for factor in term if factor in self.levels):
            positions = self.positions(factor, values[factor])
            combination = combination * len(self.levels[factor]) + positions
        columns = [np.atleast_2d(values[factor]) for factor in term if factor in self._widths]
        return self._tables[term], combination, reduce(_numbers, columns) if columns else None

    def offset(self, cells: Cells) -> np.ndarray | None:
        parts = [numbers(self.evaluator.value(node, cells)) for node in self.offsets]
        return reduce(np.add, parts) if parts else None

    @property
    def nodes(self) -> list[Node]:
        """Each factor and offset, once."""
        factors = (factor for term in self.terms for factor in term.factors)
        return list(dict.fromkeys([*factors, *self.offsets]))

    @property
    def columns(self) -> dict[str, Column]:
        return {name: self.evaluator.columns[name] for node in self.nodes for name in node.columns}

    def saved(self) -> dict[str, Any]:
        calls = dict.fromkeys(inner.text for node in self.nodes for inner in node.walk())
        learned, nodes = self.evaluator.learned, self.nodes
        return {
            "columns": [
                asdict(one) | {"levels": list(one.levels), "missing": list(one.missing)}
                for one in (as_saved(own, nodes, self.levels) for own in self.columns.values())
            ],
            "learned": {text: learned[text] for text in calls if text in learned},
            "terms": [[factor.text for factor in term] for term in self._in_formula_order],
            "levels": {factor.text: list(levels) for factor, levels in self.levels.items()},
            "offsets": [node.text for node in self.offsets],
            "first": [self._in_formula_order.index(term) for term in self.first],
            "implies_margins": self._implies_margins,
        }

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "Encoder":
        columns = {
            c["name"]: Column(**c | {key: tuple(c.get(key, ())) for key in ("levels", "missing")})
            for c in saved["columns"]
        }

        def parse(text: str) -> Node:
            return parse_expression(text, list(columns))

        terms = [tuple(map(parse, term)) for term in saved["terms"]]
        return cls(
            Evaluator(columns, saved["learned"]),
            terms,
            {parse(text): tuple(levels) for text, levels in saved["levels"].items()},
            [parse(text) for text in saved["offsets"]],
            [terms[place] for place in saved["first"]],
            saved.get("implies_margins", False),
        )


def _numbers(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    products = left[:, None] * right[None]
    return products.reshape(len(left) * len(right), products.shape[-1])


def _sparse_term(table: Matrix, combination: np.ndarray, multipliers: Matrix, rows: int) -> Matrix:
    chosen = table[np.broadcast_to(combination, rows)]
    if multipliers is None:
        return chosen
    width = len(multipliers)
    row_of = np.repeat(np.arange(rows), np.diff(chosen.indptr))
    data = chosen.data[:, None] * np.broadcast_to(multipliers, (width, rows)).T[row_of]
    indices = chosen.indices[:, None] * width + np.arange(width)
    shape = (rows, table.shape[1] * width)
    return sparse.csr_array((data.ravel(), indices.ravel(), chosen.indptr * width), shape=shape)
