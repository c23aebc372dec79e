"""How predictors, their values and the groups that have them are named."""

import re
from collections.abc import Iterable, Mapping

from logitreport.names import number_text, plain_number
from logitreport.render import numbers
from logitreport.render.numbers import listing
from logitreport.render.wording.voice import MOST_NAMED, Voice
from logitreport.results import Comparison, Variable
from logitreport.results.values import Value

_BAND = re.compile(r"([(\[])([^,]+),\s*([^,]+)([)\]])")


def key_of(value: Value) -> str:
    return value if isinstance(value, str) else number_text(value)


def _condition(variable: Variable) -> str | None:
    """The comparison itself, since "age = true" would say nothing."""
    expression, label = variable["expression"], variable["label"]
    if variable["kind"] != "condition" or not expression or variable["labels"]:
        return None
    if label:
        name = re.escape(variable["name"])
        expression = re.sub(rf'`{name}`|(?<![\w."]){name}(?![\w."(])', lambda _: label, expression)
    is_wrapped = expression.startswith("I(") and expression.endswith(")")
    return expression[2:-1] if is_wrapped else expression


class Predictors(Voice):
    def name(self, variable: str) -> str:
        known = self.variables.get(variable)
        if known is None:
            return (variable == self.response["name"] and self.response["label"]) or variable
        return _condition(known) or known["label"] or variable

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
        return f"{number}{'' if unit == '%' else ' '}{unit}" if unit else number

    def value(self, variable: str, value: Value) -> str:
        known = self.variables.get(variable)
        if known is None or key_of(value) in known["labels"]:
            return known["labels"][key_of(value)] if known else key_of(value)
        if known["kind"] == "condition":
            return self.say("value.true" if value == "TRUE" else "value.false")
        if known["kind"] == "category":
            return self._band(variable, value) or key_of(value)
        if isinstance(value, str):
            return value
        if known["is_date"]:
            return numbers.date(value)
        return self.with_unit(variable, numbers.plain(value))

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

    def _form(self, variable: str, value: Value) -> str:
        known = self.variables.get(variable)
        if known is None or key_of(value) in known["labels"]:
            return "level"
        if known["kind"] == "condition":
            return "true" if value == "TRUE" else "false"
        if known["summary"]:
            # "at dose 0.5" needs a short name, and one that does not run into the number.
            label = known["label"] or ""
            return "labelled_number" if label[-1:].isalpha() and label.count(" ") < 3 else "number"
        return "band" if self._band(variable, value) else "level"

    def setting(self, variable: str, value: Value) -> str:
        """As in "smoke = Yes"."""
        form = self._form(variable, value)
        key = f"setting.{form}" if form in ("true", "false", "band") else "setting.level"
        return self.say(key, name=self.name(variable), value=self.value(variable, value))

    def settings(self, values: Mapping[str, Value], most: int = 8) -> str:
        return self.some([self.setting(*pair) for pair in values.items()], most)

    def limits(self) -> str:
        """What `by` and `filter` ask of a row."""
        limits = [self.setting(*pair) for pair in self.about["group"].items()]
        if self.about["filter"]:
            limits.append(self.say("name.quoted", name=self.about["filter"]))
        return listing(limits)

    def group(self, variable: str, value: Value) -> str:
        """The analyst's words for those who have the value, or else the setting."""
        groups = self.variables[variable]["groups"]
        return groups.get(key_of(value)) or self.setting(variable, value)

    def place(self, variable: str, value: Value) -> str:
        """As in "among mothers who smoked" or "at age = 20". It starts with a word of ours."""
        if group := self.variables[variable]["groups"].get(key_of(value)):
            return self.say("place.group", group=group)
        key = f"place.{self._form(variable, value)}"
        return self.say(key, name=self.name(variable), value=self.value(variable, value))

    def places(self, values: Mapping[str, Value]) -> str:
        """One group with all these values: "among women and among smokers" would be two."""
        if len(values) < 2:
            return "".join(self.place(*pair) for pair in values.items())
        groups = {
            name: self.variables[name]["groups"].get(key_of(value))
            for name, value in values.items()
        }
        named = next((name for name in values if groups[name]), None)
        rest = {name: value for name, value in values.items() if name != named}
        return self.say(
            "place.several", group=named and groups[named], settings=self.settings(rest)
        )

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

    def change(self, comparison: Comparison) -> str:
        """What is compared, without the variable's name: "Yes against No", "higher by 10 lb"."""
        variable = comparison["variable"]
        return self.say(
            f"change.{self.change_form(variable)}",
            step=self.step(variable),
            second=self.value(variable, comparison["to"]),
            first=self.value(variable, comparison["from"]),
            given=self.settings(comparison["given"]),
        )

    def contrast_label(self, comparison: Comparison) -> str:
        return f"{self.name(comparison['variable'])}: {self.change(comparison)}"

    def adjusted_for(self, variable: str, given: Iterable[str] = ()) -> str:
        held = {variable, *given}
        others = [self.name(name) for name in self.predictors if name not in held]
        if len(others) > MOST_NAMED:
            return self.say("name.other_variables", count=numbers.count(len(others)))
        return listing(others)
