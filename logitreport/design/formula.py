"""A formula's terms, by R's rules for `+ - : * / ^ %in% . 1 0`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from logitreport.design.functions import FUNCTIONS
from logitreport.design.grouping import GroupingTerm, find_grouping, is_grouping
from logitreport.design.syntax import FormulaError, Node, Parser, column

MOST_COEFFICIENTS = 5_000
# formulaic looks at every subset of a term's factors.
MOST_FACTORS_IN_A_TERM = 8
# lme4's (x || site), which is then refused as the random slope that it is.
_UNCORRELATED = re.compile(r"([~+]\s*\([^()`'\"]*)\|\|")
_WHOLE_TERMS = {
    "offset": "must be a term of its own, with one argument",
    "cbind": "can only be the whole left-hand side",
    "strata": "must be a term of its own, after the `~`",
}

Term = tuple[Node, ...]  # the factors that it multiplies


@dataclass(frozen=True)
class Formula:
    response: Node
    terms: list[Term]  # main effects first; the intercept is ()
    offsets: list[Node]
    grouping: GroupingTerm | None = None

    @property
    def factors(self) -> list[Node]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term))

    @property
    def nodes(self) -> list[Node]:
        return self.factors + self.offsets

    @property
    def columns(self) -> list[str]:
        """Those of the predictors and offsets."""
        return list(dict.fromkeys(name for node in self.nodes for name in node.columns))

    @property
    def grouped_by(self) -> tuple[str, ...]:
        """The columns that say which set or group a row is in."""
        return self.grouping.columns if self.grouping else ()

    @property
    def right_columns(self) -> list[str]:
        return list(dict.fromkeys([*self.columns, *self.grouped_by]))


def term_text(term: Term) -> str:
    return ":".join(node.value if node.kind == "column" else node.text for node in term)


def distinct_terms(terms: Iterable[Term]) -> list[Term]:
    seen: dict[frozenset[Node], Term] = {}
    for term in terms:
        seen.setdefault(frozenset(term), tuple(dict.fromkeys(term)))
        if len(seen) > MOST_COEFFICIENTS:
            raise FormulaError(
                f"it has more than the limit of {MOST_COEFFICIENTS:,} coefficients. Remove terms."
            )
    return list(seen.values())


def _crossed(left: list[Term], right: list[Term]) -> list[Term]:
    return distinct_terms(one + other for one in left for other in right)


def _joined(terms: list[Term]) -> list[Term]:
    return distinct_terms([tuple(factor for term in terms for factor in term)])


class _Expansion:
    def __init__(self, others: Sequence[str]) -> None:
        self.others = others
        self.intercept = True

    def terms(self, node: Node, adding: bool = True) -> list[Term]:
        """`adding` is false behind a minus, where 1 and 0 swap their meanings."""
        if node.kind in ("column", "call") or is_grouping(node):
            return [(node,)]
        if node.kind == "dot":
            return distinct_terms((column(name),) for name in self.others)
        if node.kind == "constant" and node.text in ("0", "1"):
            self.intercept = adding == (node.text == "1")
            return []
        if node.kind == "group":
            return self.terms(node.parts[0], adding)
        if node.kind in ("sum", "negate"):
            return self._sum(node.parts if node.kind == "sum" else (node,), adding)
        if node.kind == "^":
            return self._power(node, adding)
        if node.kind not in (":", "*", "/", "%in%"):
            raise FormulaError(_not_a_term(node))
        left, right = (self.terms(part, adding) for part in node.parts)
        if not (left and right):
            raise FormulaError(
                f"`{node.text}` is not a term. For arithmetic, write I({node.text})."
            )
        if node.kind == ":":
            return _crossed(left, right)
        if node.kind == "*":
            return distinct_terms(left + right + _crossed(left, right))
        if node.kind == "/":
            return distinct_terms(left + _crossed(_joined(left), right))
        return _crossed(left, _joined(right))

    def _sum(self, parts: Sequence[Node], adding: bool) -> list[Term]:
        terms: list[Term] = []
        for part in parts:
            if part.kind == "negate":
                removed = set(map(frozenset, self.terms(part.parts[0], not adding)))
                terms = [term for term in terms if frozenset(term) not in removed]
            else:
                terms += self.terms(part, adding)
            if len(terms) > MOST_COEFFICIENTS:
                terms = distinct_terms(terms)
        return distinct_terms(terms)

    def _power(self, node: Node, adding: bool) -> list[Term]:
        base, power = self.terms(node.parts[0], adding), node.parts[1].bare().value
        whole = isinstance(power, float) and power >= 1 and power.is_integer()
        if not whole or (len(base) < 2 and node.parts[0].kind != "dot"):
            raise FormulaError(
                f"`{node.text}` crosses terms, as in R, and adds nothing here. "
                f"For a power, write I({node.text})."
            )
        terms = base
        for _ in range(min(int(power), len(base)) - 1):
            terms = _crossed(base, terms)
        return terms


def _not_a_term(node: Node) -> str:
    if node.kind == "|":
        return (
            f"`{node.text}` is not a term. A random intercept goes in brackets, as (1 | site). "
            f"For a condition, write I({node.text})."
        )
    if node.kind == "constant":
        return f"`{node.text}` is not a term. A column's name goes in `backticks`, not in quotes."
    return f"`{node.text}` is not a term as it stands. Write I({node.text})."


def parse_formula(text: str, header: Sequence[str], set_aside: Sequence[str] = ()) -> Formula:
    """`set_aside` holds the columns that `.` leaves out."""
    text = _UNCORRELATED.sub(r"\1|", text)
    parser = Parser(text, header, {*FUNCTIONS, *_WHOLE_TERMS})
    if "~" not in text or parser.take("~"):
        raise FormulaError(f"`{text[:60]}` needs an outcome, then `~`, then the predictors.")
    response = parser.expression()
    if not parser.take("~"):
        parser.fail("`~`")
    right = parser.expression()
    parser.finish()
    grouped_by = (name for part in right.parts if is_grouping(part) for name in part.columns)
    taken = {"", *set_aside, *response.columns, *grouped_by}
    expansion = _Expansion([name for name in header if name not in taken])
    terms, offsets = [], []
    expanded = sorted(expansion.terms(right), key=len)
    grouping = find_grouping(expanded)
    for term in (term for term in expanded if not is_grouping(term[0])):
        if len(term) > MOST_FACTORS_IN_A_TERM:
            raise FormulaError(
                f"`{term_text(term)}` crosses more than the limit of "
                f"{MOST_FACTORS_IN_A_TERM} predictors. Remove it."
            )
        if len(term) == 1 and term[0].is_call("offset") and len(term[0].parts) == 1:
            offsets.append(term[0].parts[0])
        else:
            terms.append(term)
    # Matching takes up the intercept either way. With one, categories are coded by contrasts.
    is_matched = grouping is not None and grouping.kind == "matched"
    if is_matched and not terms:
        raise FormulaError("matched sets need a predictor to compare. Add one beside strata().")
    intercept: list[Term] = [()] if expansion.intercept or is_matched else []
    formula = Formula(response, intercept + terms, offsets, grouping)
    _check(formula)
    return formula


def _check(formula: Formula) -> None:
    if not formula.terms:
        raise FormulaError("it has no terms and no intercept. For an intercept alone, write `~ 1`.")
    outcomes = formula.response.parts if formula.response.is_call("cbind") else [formula.response]
    for root in (*outcomes, *formula.nodes):
        for node in root.walk():
            if node.is_call(*_WHOLE_TERMS):
                raise FormulaError(f"`{node.text}` {_WHOLE_TERMS[node.value]}.")
        if not root.columns:
            raise FormulaError(f"`{root.text}` uses no column of the data. Remove it.")
    for name in formula.response.columns:
        if name in formula.columns and not formula.response.is_call("cbind"):
            raise FormulaError(f'"{name}" is the outcome, so it cannot be a predictor as well.')
        if name in formula.grouped_by:
            raise FormulaError(f'"{name}" is the outcome, so it cannot group the rows as well.')


def parse_expression(
    text: str, header: Sequence[str], parameters: dict[str, str] | None = None
) -> Node:
    parser = Parser(text, header, FUNCTIONS, parameters)
    node = parser.expression()
    parser.finish()
    return node
