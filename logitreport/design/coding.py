"""Which columns each term has.

formulaic decides that, and builds the matrix for every combination of the term's levels, with its
numbers at 1. Terms are handed over as objects with our own names, so it parses and runs nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, product
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from formulaic import Formula as MatrixFormula
from formulaic.parser.types import Factor as MatrixFactor
from formulaic.parser.types import Term as MatrixTerm

from logitreport.design.formula import MOST_COEFFICIENTS, Term, term_text
from logitreport.design.syntax import FormulaError, Node
from logitreport.results.model import TermPart

Matrix = Any  # a numpy array, or one of scipy's sparse kinds


def check_size(coefficients: int) -> None:
    if coefficients > MOST_COEFFICIENTS:
        raise FormulaError(
            f"the model needs at least {coefficients:,} coefficients; the limit is "
            f"{MOST_COEFFICIENTS:,}. Remove terms, or merge levels with `labels`."
        )


def _part_text(part: TermPart) -> str:
    if part["level"] is not None:
        return f"{part['factor']} = {part['level']}"
    return f"{part['factor']} [{part['basis']}]" if part["basis"] else part["factor"]


@dataclass(frozen=True)
class CodedTerm:
    factors: Term
    table: Matrix  # a row for each combination of levels, the last factor's varying fastest
    columns: range
    parts: list[list[TermPart]]  # for each column

    @property
    def names(self) -> list[str]:
        return [" × ".join(map(_part_text, own)) or "(Intercept)" for own in self.parts]

    @property
    def text(self) -> str:
        return term_text(self.factors)


class Coding:
    def __init__(self, levels: dict[Node, tuple[str, ...]], widths: dict[Node, int]) -> None:
        """Each category has `levels`, and each other factor so many columns of numbers."""
        self.levels, self.widths = levels, widths
        self.ids = {factor: f"f{place}" for place, factor in enumerate([*levels, *widths])}

    def numbers_in(self, term: Term) -> int:
        return prod(self.widths.get(factor, 1) for factor in term)

    def _shape(self, term: Term) -> list[int]:
        return [len(self.levels[factor]) for factor in term if factor in self.levels]

    def coded(self, own: list[Term], first: Sequence[Term], margins: bool) -> list[CodedTerm]:
        """The intercept gets the first column, and the terms in `first` get the next."""
        terms = self._with_margins(own) if margins else own
        sizes = [prod(self._shape(term)) for term in terms]
        fewest = sum(self.numbers_in(t) * prod(k - 1 for k in self._shape(t)) for t in terms)
        check_size(max(fewest, max(sizes) - 1))
        rows = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        matrix = self._matrix(terms, self._combinations(terms, rows))
        found, start = {}, 0
        for term, down, structure in zip(terms, rows, matrix.model_spec.structure, strict=True):
            across = slice(start, start + len(structure.columns))
            parts = [part for column in structure.columns for part in self._parts(term, column)]
            found[term], start = (matrix.__wrapped__[down, across], parts), across.stop
        placed, start = [], 0
        for term in sorted(own, key=lambda term: (term != (), term not in first)):
            table, parts = found[term]
            placed.append(CodedTerm(term, table, range(start, start + len(parts)), parts))
            start += len(parts)
        return placed

    def _with_margins(self, terms: list[Term]) -> list[Term]:
        """In x:z + x:g, R codes g by contrasts, as if x were a term. formulaic must be told."""
        told: list[Term] = []
        for term in terms:
            for category in (factor for factor in term if factor in self.levels and term[1:]):
                margin = tuple(factor for factor in term if factor != category)
                rest = [set(one) - set(margin) for one in told if set(one) >= set(margin)]
                if rest and all(not one.isdisjoint(self.widths) for one in rest):
                    told.append(margin)
            told.append(term)
        return told

    def _combinations(self, terms: list[Term], rows: list[slice]) -> pd.DataFrame:
        """In each term's rows, every combination of its levels."""
        count = rows[-1].stop
        codes = {factor: np.zeros(count, dtype=np.int16) for factor in self.levels}
        for term, own in zip(terms, rows, strict=True):
            grid = np.indices(self._shape(term)).reshape(-1, own.stop - own.start)
            for factor, values in zip((f for f in term if f in codes), grid, strict=True):
                codes[factor][own] = values
        columns = {self.ids[factor]: np.ones(count) for factor in self.widths}
        for factor, levels in self.levels.items():
            columns[self.ids[factor]] = pd.Categorical.from_codes(codes[factor], range(len(levels)))
        return pd.DataFrame(columns, index=range(count))

    def _matrix(self, terms: list[Term], rows: pd.DataFrame) -> Matrix:
        intercept = [MatrixFactor("1", eval_method="literal")]
        named = ([MatrixFactor(self.ids[f], eval_method="lookup") for f in term] for term in terms)
        formula = MatrixFormula([MatrixTerm(own or intercept) for own in named], _ordering="none")
        output = "sparse" if len(rows) > 1000 else "numpy"
        return formula.get_model_matrix(rows, context={}, output=output, na_action="ignore")

    def _parts(self, term: Term, column: str) -> list[list[TermPart]]:
        """formulaic's name for a column, such as f0[T.2]:f1, in the user's words.

        A spline is one number to formulaic, and stands for several columns here.
        """
        chosen = dict(re.findall(r"(f\d+)\[(?:T\.)?(\d+)\]", column))
        options: list[list[TermPart]] = []
        for factor in term:
            text, width = term_text((factor,)), self.widths.get(factor)
            if width:
                bases: Sequence[int | None] = range(1, width + 1) if width > 1 else [None]
                options.append([{"factor": text, "level": None, "basis": k} for k in bases])
            elif self.ids[factor] in chosen:
                level = self.levels[factor][int(chosen[self.ids[factor]])]
                options.append([{"factor": text, "level": level, "basis": None}])
        return list(map(list, product(*options)))
