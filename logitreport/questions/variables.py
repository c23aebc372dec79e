"""Each predictor with the values at which the report sets it, checked against the spec."""

from dataclasses import dataclass
from math import isclose

import numpy as np
from numpy.typing import ArrayLike

from logitreport.design.cells import Cell
from logitreport.design.kept import with_kept_values
from logitreport.design.outcome import find_level
from logitreport.design.plan import Plan
from logitreport.design.predictors import Predictor, PredictorValue
from logitreport.design.syntax import Node
from logitreport.design.values import date_text, text_number
from logitreport.names import match, number_text, suggestion
from logitreport.questions import steps
from logitreport.questions.describe import NumberFacts
from logitreport.results import Variable, VariableKind
from logitreport.results.values import Contrasted, Count, Value
from logitreport.spec import Key, VariableSpec
from logitreport.table import Column

_POINTS = 33


@dataclass(frozen=True)
class Domain:
    """The values that a predictor has in the rows used."""

    plan: Plan
    predictor: Predictor
    column: Column | None  # None for a condition on several columns
    cells: dict[PredictorValue, Cell]  # for each level, or each of a number's two values
    facts: NumberFacts | None

    @property
    def name(self) -> str:
        return self.predictor.name

    @property
    def options(self) -> VariableSpec:
        if self.facts is None or self.cells:  # a number with two values is compared at those
            return self.plan.options(self.name)
        return with_kept_values(self.plan, self.name, self.predictor.kind, self.ends)

    @property
    def is_date(self) -> bool:
        return bool(self.facts and self.column and self.column.kind == "date")

    @property
    def ends(self) -> tuple[float, float]:
        assert self.facts is not None
        return self.facts.summary["minimum"] or 0.0, self.facts.summary["maximum"] or 0.0

    def parse(self, typed: str, key: Key) -> PredictorValue:
        if self.predictor.levels:
            level = find_level(typed, list(self.cells), self.column)
            if level is None:
                choices = suggestion(typed, list(self.cells))
                raise self.plan.spec.error(
                    key, f'no row used has "{typed}" in {self.name}. {choices}'
                )
            return level
        number = text_number(typed.strip())
        typed_as_date = not typed.strip().lstrip("+-").replace(".", "").isdigit()
        if number is None or not abs(number) < 1e100 or (self.is_date and not typed_as_date):
            wanted = "a date such as 2024-12-31" if self.is_date else "a number"
            raise self.plan.spec.error(key, f'{self.name} needs {wanted}, not "{typed}".')
        return number

    def show(self, value: PredictorValue) -> Value:
        if isinstance(value, str):
            return value
        if self.is_date:
            return date_text(value)
        return int(value) if float(value).is_integer() and abs(value) < 1e15 else float(value)


@dataclass(frozen=True)
class Choice:
    """How one predictor is reported."""

    domain: Domain
    kind: VariableKind
    values: list[PredictorValue]  # the base or "from", then those compared with it
    at: list[PredictorValue]  # for reporting the predictors that it interacts with
    typical: PredictorValue
    step: float | None

    @property
    def name(self) -> str:
        return self.domain.name

    @property
    def predictor(self) -> Predictor:
        return self.domain.predictor

    @property
    def is_number(self) -> bool:
        return self.kind in ("linear", "log", "curve")

    def contrast(self, to: PredictorValue) -> Contrasted:
        show = self.domain.show
        return {"variable": self.name, "from": show(self.values[0]), "to": show(to)}

    def scaled(self, values: ArrayLike) -> np.ndarray:
        """On the scale along which the log odds are straight."""
        return np.log(values) if self.kind == "log" else np.asarray(values, dtype=float)

    def unscaled(self, values: ArrayLike) -> np.ndarray:
        with np.errstate(over="ignore"):
            return np.exp(values) if self.kind == "log" else np.asarray(values)

    def grid(self, low: float, high: float) -> np.ndarray:
        """The points of a chart's line."""
        return (np.geomspace if self.kind == "log" else np.linspace)(low, high, _POINTS)


def _refuse(domain: Domain, option: str, problem: str) -> Exception:
    return domain.plan.spec.error(domain.plan.key(domain.name, option), problem)


def _parsed(domain: Domain, option: str) -> list[PredictorValue]:
    key = domain.plan.key(domain.name, option)
    return [domain.parse(typed, key) for typed in getattr(domain.options, option) or ()]


def _for_levels(domain: Domain) -> Choice:
    for option in ("step", "compare"):
        if getattr(domain.options, option) is not None:
            advice = "Choose a base with `reference`."
            raise _refuse(domain, option, f"{domain.name} enters the model by its levels. {advice}")
    levels = list(domain.cells)
    base = domain.predictor.base or levels[0]
    values = [base, *(level for level in levels if level != base)]
    at = list(dict.fromkeys(_parsed(domain, "at"))) or values
    return Choice(domain, domain.predictor.kind, values, at, base, None)


def _given_pair(domain: Domain, kind: str, step: float) -> list[PredictorValue]:
    """For the dose of `inverse`: two that were given, a step apart and nearest to the median."""
    facts, inverse = domain.facts, domain.plan.spec.inverse
    if not (facts and facts.distinct and inverse and match(inverse.variable, [domain.name])):
        return []
    given = facts.bin_x.tolist()
    next_up = facts.bin_x * step if kind == "log" else facts.bin_x + step
    pairs = [[a, b] for a, up in zip(given, next_up, strict=True) for b in given if isclose(b, up)]
    return min(pairs, key=lambda two: abs(sum(two) / 2 - facts.filled.quartiles[1]), default=[])


def _for_number(domain: Domain) -> Choice:
    assert domain.facts is not None
    spread, ends, kind = domain.facts.filled, domain.facts.compared.ends, domain.predictor.kind
    spread = spread if ends == domain.ends else domain.facts.compared
    step, pair = domain.options.step, _parsed(domain, "compare")
    at = list(dict.fromkeys(_parsed(domain, "at")))
    only = list(domain.cells) if kind != "offset" else []
    if only and set(only) <= {0, 1} and step in (None, 1) and pair in ([], [0, 1]):
        return Choice(domain, "indicator", [0.0, 1.0], at or [0.0, 1.0], 0.0, 1.0)
    if only and step is None:
        pair = pair or only
    if kind == "log" and ends[0] <= 0:
        kind = "curve"
    usual = pair or list(steps.default_pair(spread))
    if domain.is_date and spread.is_whole and not pair:
        usual = [float(np.floor(usual[0])), float(np.ceil(usual[1]))]
    if pair:
        if step is not None:
            raise _refuse(domain, "compare", "give `step` or `compare`, not both.")
        if pair[0] == pair[1] or (kind != "curve" and pair[0] > pair[1]):
            raise _refuse(domain, "compare", "give two different values, the lower first.")
        if kind == "log" and pair[0] <= 0:
            raise _refuse(domain, "compare", "under a logarithm the values must be above 0.")
        step = float(number_text(pair[1] / pair[0] if kind == "log" else pair[1] - pair[0]))
    elif kind == "log":
        step = step or 2.0
        if step <= 1:
            raise _refuse(domain, "step", "under a logarithm it is a factor above 1, such as 2.")
        pair = list(steps.pair_a_factor_apart(step, spread.quartiles[1], ends))
    elif kind == "linear" or step or usual[0] == usual[1]:
        step = step or steps.default_step(spread)
        pair = list(steps.pair_a_step_apart(step, spread.quartiles[1], ends, domain.is_date))
    if step and not (only or domain.options.compare):
        pair = _given_pair(domain, kind, step) or pair
    typical = steps.typical(domain.facts.filled, domain.ends)
    if only or (domain.cells and typical not in domain.cells):  # a median can lie between the two
        typical = next(iter(domain.cells))
    step = step if kind in ("linear", "log") else None
    at = at or only or list(dict.fromkeys(usual))
    return Choice(domain, kind, pair or usual, at, typical, step)


def choose(domain: Domain) -> Choice:
    return _for_levels(domain) if domain.predictor.levels else _for_number(domain)


def _words_by_level(domain: Domain, option: str) -> dict[str, str]:
    levels = domain.predictor.levels or [number_text(value) for value in domain.cells]
    words = {}
    for typed, text in getattr(domain.options, option).items():
        level = find_level(typed, levels, domain.column)
        if level is not None:
            words[level] = text
        elif option == "groups":
            problem = f'{domain.name} has no level "{typed}". {suggestion(typed, levels)}'
            raise _refuse(domain, option, problem)
    return words


def variable_entry(choice: Choice, in_focus: bool) -> Variable:
    domain, predictor = choice.domain, choice.predictor
    column, options = domain.column, domain.options
    has_own_levels = column is not None and set(domain.cells) <= set(column.levels)
    labels = column.labels if column and has_own_levels else _words_by_level(domain, "labels")
    is_cut = isinstance(predictor.key, Node) and predictor.key.is_call("cut")
    declared = predictor.levels if is_cut or (options.levels and has_own_levels) else ()
    declared = column.declared if column and declared == column.levels else declared
    cells = {} if choice.is_number else domain.cells
    counted = ((value, cell.counts, cell.weights) for value, cell in cells.items())
    return {
        "name": domain.name,
        "kind": choice.kind,
        "label": options.label or (column.label if column else None),
        "unit": options.unit,
        "labels": dict(labels),
        "groups": _words_by_level(domain, "groups"),
        "expression": predictor.expression,
        "is_date": domain.is_date,
        "step": choice.step,
        "values": [domain.show(value) for value in choice.values],
        "typical": domain.show(choice.typical),
        "interacts_with": list(predictor.partners),
        "focus": in_focus,
        "p_value": None,  # known only after the fit
        "counts": [
            {"value": domain.show(value), "counts": whole(n), "shares": shares_of(weights)}
            for value, n, weights in counted
        ],
        "summary": domain.facts.summary if domain.facts and choice.kind != "indicator" else None,
        "unused_levels": [level for level in declared if level not in domain.cells],
    }


def whole(counts: np.ndarray) -> list[Count]:
    return list(np.round(counts).astype(np.int64).tolist())


def shares_of(weights: np.ndarray) -> list[float]:
    return list((weights / weights.sum()).tolist())
