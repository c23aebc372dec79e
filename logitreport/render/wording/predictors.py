"""How predictors and their values are named."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from logitreport.names import number_text, plain_number
from logitreport.render import numbers
from logitreport.render.wording.columns import ColumnNames, tidy
from logitreport.render.wording.voice import MOST_NAMED
from logitreport.results import Difference, LevelCount, Summary
from logitreport.results.values import Value

_NAME_AND_UNIT = re.compile(r"(.+?)( in | \(| )([\w%]+)\)?")
_BAND = re.compile(r"([(\[])([^,]+),\s*([^,]+)([)\]])")


def key_of(value: Value) -> str:
    return value if isinstance(value, str) else number_text(value)


def _readable(value: float, summary: Summary | None) -> float:
    """A quartile such as 2.58841 keeps three digits, or those that its variable's spread needs."""
    is_typed = float(f"{value:.5g}") == value or value == round(value)
    if is_typed or summary is None or not summary["sd"]:
        return value
    return numbers.rounded(
        value, max(2 - math.floor(math.log10(min(abs(value), summary["sd"]))), 0)
    )


class Predictors(ColumnNames):
    @cached_property
    def level_counts(self) -> dict[tuple[str, str], LevelCount]:
        """By the variable's name and the level's `key_of`."""
        each = ((name, one) for name, own in self.variables.items() for one in own["counts"])
        return {(name, key_of(one["value"])): one for name, one in each}

    @cached_property
    def risk_ratios(self) -> dict[tuple[str, Value, Value], list[Difference]]:
        """By the variable and the two values compared."""
        found: dict[tuple[str, Value, Value], list[Difference]] = {}
        for one in self.results["risk_ratios"]:
            found.setdefault((one["variable"], one["from"], one["to"]), []).append(one)
        return found

    def _expression(self, variable: str) -> str | None:
        """A condition is named by its comparison, since "age" and "true" would say nothing."""
        known = self.variables.get(variable)
        is_condition = known and known["kind"] == "condition" and not known["labels"]
        return known["expression"] if known and is_condition else None

    def name(self, variable: str) -> str:
        if expression := self._expression(variable):
            return self.condition(expression)
        return self._units_in_names.get(variable, (self.column(variable), ""))[0]

    @cached_property
    def _units_in_names(self) -> dict[str, tuple[str, str]]:
        """The name and unit of a number such as `weight_kg`, `Age (years)` or `time_in_hours`."""
        found = {}
        for variable, known in self.variables.items():
            if not known["summary"] or known["label"] or known["unit"]:
                continue
            if parts := _NAME_AND_UNIT.fullmatch(self.column(variable)):
                name, joint, unit = parts.groups()
                # "Distance miles" ends in its unit, and "service years" may be all one name.
                is_apart = joint != " " or self.is_among(name.rpartition(" ")[2], "sizes")
                is_spelt_out = is_apart and self.is_among(unit, "units")
                if is_spelt_out or unit == "%" or self.is_among(unit, "symbols"):
                    found[variable] = name, self.say("value.unit", unit=unit)
        taken = Counter([*map(self.column, self.variables), *(name for name, _ in found.values())])
        return {variable: pair for variable, pair in found.items() if taken[pair[0]] == 1}

    def unit(self, variable: str) -> str:
        return self.variables[variable]["unit"] or self._units_in_names.get(variable, ("", ""))[1]

    def names(self, variables: Iterable[str], most: int = MOST_NAMED) -> str:
        return self.some([self.name(variable) for variable in variables], most)

    def with_article(self, variable: str) -> str:
        """A label in lower case is a common noun, as in "the dose"."""
        label = self.variables[variable]["label"] or ""
        if label[:1].islower() and label == self.name(variable):
            return self.say("name.definite", name=label)
        return self.name(variable)

    def titled(self, variable: str) -> str:
        """The name with its unit, for an axis or the head of a row."""
        unit = self.unit(variable)
        return f"{self.name(variable)} ({unit})" if unit else self.name(variable)

    def with_unit(self, variable: str, number: str) -> str:
        unit = self.unit(variable)
        is_one = number == "1" and self.is_among(unit, "units")
        return (
            self.say("value.with_unit", number=number, unit=unit, is_one=is_one) if unit else number
        )

    def value(self, variable: str, value: Value) -> str:
        known = self.variables.get(variable)
        if known is None or key_of(value) in known["labels"]:
            return known["labels"][key_of(value)] if known else key_of(value)
        if known["kind"] == "condition":
            return self.say("value.true" if value == "TRUE" else "value.false")
        if known["kind"] == "category":
            return self._band(variable, value) or tidy(key_of(value))
        if isinstance(value, str):
            return value
        if known["is_date"]:
            return numbers.date(value)
        return self.with_unit(variable, numbers.plain(_readable(value, known["summary"])))

    def _band(self, variable: str, value: Value) -> str | None:
        """A level that `cut` made, such as (20,30], in words."""
        found = _BAND.fullmatch(key_of(value))
        if found is None or key_of(value) in self.variables[variable]["labels"]:
            return None
        opening, low, high, closing = found.groups()
        start, end = plain_number(low), plain_number(high)
        if start is None and end is None:
            return None
        words = self.say(
            "value.band",
            low=start is not None and numbers.plain(start),
            high=end is not None and numbers.plain(end),
            includes_low=opening == "[",
            includes_high=closing == "]",
        )
        return self.with_unit(variable, words)

    def step(self, variable: str) -> str:
        known = self.variables[variable]
        size = numbers.plain(known["step"] or 0)
        if known["kind"] == "log":
            return size
        return (
            self.say("value.days", days=size)
            if known["is_date"]
            else self.with_unit(variable, size)
        )

    def change_form(self, variable: str) -> str:
        """Which kind of sentence describes the variable's odds ratio."""
        known = self.variables[variable]
        if known["kind"] == "log":
            return "doubling" if known["step"] == 2 else "multiple"
        if known["kind"] == "linear":
            return "later" if known["is_date"] else "higher"
        return "pair"
