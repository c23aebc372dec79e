"""How predictors, their values and the groups that have them are named."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from logitreport.names import number_text, plain_number
from logitreport.render import numbers
from logitreport.render.numbers import listing
from logitreport.render.wording.columns import ColumnNames, is_word, tidy
from logitreport.render.wording.voice import MOST_NAMED
from logitreport.results import Difference, LevelCount, Summary
from logitreport.results.values import Pairing, Value

_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")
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
        return self.column(variable)

    def topic(self, variable: str) -> str:
        """As the subject of a sentence: "being a graduate", where "graduate" would not do."""
        name = self.name(variable)
        kind = next((one for one in ("states", "persons") if self.is_among(name, one)), None)
        return self.say(f"topic.{kind}", name=name) if kind else name

    def counts_things(self, variable: str) -> bool:
        """Whether a number can stand before the name, as in "4 weeks exposed"."""
        parts = self.name(variable).split() or [""]
        is_done_to = len(parts) == 2 and parts[0].endswith(("s", "ae")) and parts[1].endswith("ed")
        return is_done_to or self.is_among(parts[0], "units") or self.is_among(parts[-1], "counted")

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
        unit = self.variables[variable]["unit"]
        return f"{self.name(variable)} ({unit})" if unit else self.name(variable)

    def with_unit(self, variable: str, number: str) -> str:
        unit = self.variables[variable]["unit"]
        if unit and number == "1" and self.is_among(unit, "units"):
            unit = unit[:-1]
        return f"{number}{'' if unit == '%' else ' '}{unit}" if unit else number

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

    @cached_property
    def _levels(self) -> dict[str, list[str]]:
        return {
            name: [self.value(name, level["value"]) for level in known["counts"]]
            for name, known in self.variables.items()
        }

    @cached_property
    def _level_uses(self) -> Counter[str]:
        return Counter(level.lower() for levels in self._levels.values() for level in levels)

    def _kinds(self, levels: list[str]) -> tuple[bool, bool]:
        """Whether all are adjectives, and whether any would be vague without its variable."""
        adjectives = [self.is_among(one, "adjectives") or _ORDINAL.fullmatch(one) for one in levels]
        is_phrase = any(self.is_among(one.partition(" ")[0], "vague") for one in levels)
        return all(adjectives), any(adjectives) or is_phrase

    @cached_property
    def _kinds_by_variable(self) -> dict[str, tuple[bool, bool]]:
        return {name: self._kinds(levels) for name, levels in self._levels.items() if levels}

    def _form(self, variable: str, value: Value) -> str:
        """Which phrase names the value: the keys of `setting` and `place` in the sentences."""
        known, text = self.variables.get(variable), self.value(variable, value)
        name = self.name(variable)
        if self._expression(variable):
            return "condition"
        if known and known["summary"] and key_of(value) not in known["labels"]:
            # "at dose 0.5" needs a name of one word, which does not run into the number.
            return "number" if name.isalpha() else "long_number"
        if known and self._band(variable, value):
            return "band"
        truth = self.truth(text, self._levels.get(variable, []))
        if truth is not None and not self.is_among(name, "kinds"):
            return "true" if truth else "false"
        # One variable's levels are all named alike.
        are_adjectives, are_vague = self._kinds_by_variable.get(variable) or self._kinds([text])
        if are_adjectives:
            return "adjective"
        if not is_word(text):
            return "code"
        is_vague = are_vague or self._level_uses[text.lower()] != 1
        return "named" if is_vague else "word"

    def _phrase(self, kind: str, variable: str, value: Value, is_bare: bool = False) -> str:
        expression = self._expression(variable)
        name = self.condition(expression, value == "TRUE") if expression else self.name(variable)
        key = f"{kind}.{self._form(variable, value)}"
        # Plain words need no marks to show where they begin and end.
        known, first = self.variables.get(variable), name.partition(" ")[0]
        is_plain = len(name) > 2 and name.islower() and name.replace(" ", "").isalpha()
        is_verb = self.is_among(first, "verbs") or first.endswith("ed")
        levels = self._levels.get(variable, ())
        are_words = all(
            one.isalpha() or (one.islower() and one.replace(" ", "").isalpha()) for one in levels
        )
        return self.say(
            key,
            name=name,
            value=self.value(variable, value),
            are_names=are_words or bool(known and known["labels"]),
            are_phrases=any(" " in one for one in self._levels.get(variable, ())),
            is_a_place=self.is_among(name, "places"),
            is_bare=is_bare or (is_plain and not is_verb),
        )

    def setting(self, variable: str, value: Value) -> str:
        """To follow "with" or "had": arm “treated”, low income, dept A, no “smoker”, age 50."""
        return self._phrase("setting", variable, value)

    def settings(self, values: Mapping[str, Value], most: int = 8) -> str:
        return self.some([self.setting(*pair) for pair in values.items()], most)

    def limits(self) -> str:
        """What `by` and `filter` ask of a row."""
        limits = [self.setting(*pair) for pair in self.about["group"].items()]
        if self.about["filter"]:
            limits.append(self.condition(self.about["filter"]))
        return listing(limits)

    def people(self, variable: str, value: Value) -> str:
        """The words for those who have the value, if the analyst or the language has any."""
        known = self.variables.get(variable)
        if known is None or known["groups"]:
            return known["groups"].get(key_of(value), "") if known else ""
        name, form = self.name(variable), known["counts"] and self._form(variable, value)
        if form in ("true", "false"):
            kind = next((one for one in ("states", "persons") if self.is_among(name, one)), None)
            return self.say(f"people.{kind}", name=name, holds=form == "true") if kind else ""
        if form in ("word", "named", "code"):
            return self.say("name.people", name=name, value=self.value(variable, value))
        return ""

    def group(self, variable: str, value: Value) -> str:
        """For a chart's label, where a word needs neither marks nor its variable's name."""
        if self._form(variable, value) == "word":
            return self.people(variable, value) or self.value(variable, value)
        return self.people(variable, value) or self._phrase("setting", variable, value, True)

    def tag(self, variable: str, value: Value) -> str:
        """A value that stands beside its variable's name, where 1 and TRUE are yes."""
        form = self._form(variable, value)
        if form == "condition":
            form = "true" if value == "TRUE" else "false"
        form, text = form.removeprefix("long_"), self.value(variable, value)
        return self.say(f"tag.{form}", value=text) if form in ("true", "false", "number") else text

    def other_place(
        self, variable: str, value: Value, first: Value, is_counted: bool = False
    ) -> str:
        """After `first` has been placed: with “smoker”, and then "without"."""
        forms = [self._form(variable, one) for one in (value, first)]
        if forms in (["false", "true"], ["long_number"] * 2) and not self.people(variable, value):
            return self.say(f"again.{forms[0]}", value=self.value(variable, value))
        return self.among({variable: value}) if is_counted else self.place(variable, value)

    def place(self, variable: str, value: Value) -> str:
        """As in "for mothers who smoked" or "at age 20". It starts with a word of ours."""
        return self.places({variable: value})

    def places(self, values: Mapping[str, Value], is_counted: bool = False) -> str:
        """One group with all these values: "for women and for smokers" would be two."""
        named = next((name for name in values if self.people(name, values[name])), None)
        rest = {name: value for name, value in values.items() if name != named}
        if named is None and len(rest) < 2:
            return "".join(self._phrase("place", *pair) for pair in rest.items())
        return self.say(
            "place.several",
            group=named and self.people(named, values[named]),
            settings=self.settings(rest),
            is_counted=is_counted,
        )

    def among(self, values: Mapping[str, Value]) -> str:
        """For what was counted in a group. An adjusted chance is a what-if, and takes `places`."""
        return self.places(values, is_counted=True)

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

    def change(self, comparison: Pairing, with_given: bool = True) -> str:
        """What is compared, without the variable's name: "Yes against No", "higher by 10 lb"."""
        variable = comparison["variable"]
        return self.say(
            f"change.{self.change_form(variable)}",
            step=self.step(variable),
            second=self.value(variable, comparison["to"]),
            first=self.value(variable, comparison["from"]),
            given=with_given and self.settings(comparison["given"]),
        )

    def contrast_label(self, comparison: Pairing) -> str:
        return f"{self.name(comparison['variable'])}: {self.change(comparison)}"

    def adjusted_for(self, variable: str, given: Iterable[str] = ()) -> str:
        held = {variable, *given}
        others = [self.name(name) for name in self.predictors if name not in held]
        if len(others) > MOST_NAMED:
            return self.say("name.other_variables", count=numbers.count(len(others)))
        return listing(others)
