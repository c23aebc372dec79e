"""Lining up the odds ratios of two results, so that like is only ever set beside like."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from logitreport.results import Comparison, Results, Variable
from logitreport.results.changes import Run
from logitreport.results.values import Interval


class Compared(NamedTuple):
    entry: Comparison
    # How far apart its two values are. Ratios with one key differ only by a power of this.
    span: float
    focus: bool

    def as_for(self, other: "Compared") -> Interval:
        """This odds ratio, for the other's step and direction."""
        power = other.span / self.span
        estimate, low, high = (
            _raised(value, power)
            for value in (self.entry["estimate"], self.entry["ci_low"], self.entry["ci_high"])
        )
        if power < 0:
            low, high = high, low
        return {"estimate": estimate, "ci_low": low, "ci_high": high}


def _raised(value: float | None, power: float) -> float | None:
    if not value or power == 1:
        return value or None
    return math.exp(min(max(power * math.log(value), -700), 700))


def odds_meaning(results: Results, outcome: str | None) -> Hashable:
    """Which odds an odds ratio is about."""
    response = results["response"]
    cut = next((cut for cut in response["cuts"] if cut["name"] == outcome), None)
    sides = (tuple(cut["toward"]), tuple(cut["away"])) if cut else outcome
    return results["family"], response["name"], response["target"], response["reference"], sides


def meaning(variable: Variable) -> Hashable:
    """If this differs between two results, the variable's odds ratios are of different things."""
    return variable["name"], variable["kind"], variable["unit"], variable["expression"]


def comparisons(results: Results, run: Run | None = None) -> dict[Hashable, Compared]:
    """Of the results, or of a run in their history.

    Default steps and starting values follow the data, so they are no part of a key.
    """
    variables = {variable["name"]: variable for variable in results["variables"]}
    found: dict[Hashable, Compared] = {}
    for entry in run["odds_ratios"] if run else results["odds_ratios"]:
        variable = variables[entry["variable"]]
        kind = variable["kind"]
        step = run["steps"].get(variable["name"]) if run else variable["step"]
        values: Hashable
        if step and kind in ("linear", "log"):
            values, span = (kind, variable["unit"]), step if kind == "linear" else math.log(step)
        else:
            ends = frozenset((entry["from"], entry["to"]))
            values = ends, variable["expression"] if kind == "condition" else None
            span = 1.0 if str(entry["from"]) < str(entry["to"]) else -1.0
        given = frozenset(entry["given"].items())
        key = odds_meaning(results, entry["outcome"]), entry["variable"], values, given
        found[key] = Compared(entry, span, variable["focus"])
    return found
