"""Those who have a value, in words: "smokers", "those with a garage", "at age 50"."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from logitreport.render import numbers
from logitreport.render.numbers import listing
from logitreport.render.wording.columns import is_word
from logitreport.render.wording.predictors import Predictors, key_of
from logitreport.render.wording.voice import MOST_NAMED
from logitreport.results.values import Pairing, Value

_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")
_MOST_COUNTED = 200  # beyond this, a plural such as "earnings" is more often an amount


class Phrases(Predictors):
    @cached_property
    def _levels(self) -> dict[str, list[str]]:
        return {
            name: [self.value(name, level["value"]) for level in known["counts"]]
            for name, known in self.variables.items()
        }

    @cached_property
    def _level_uses(self) -> Counter[str]:
        return Counter(level.lower() for levels in self._levels.values() for level in levels)

    @cached_property
    def _level_kinds(self) -> dict[str, str]:
        """One variable's levels are all named alike."""
        return {name: self._kind(levels) for name, levels in self._levels.items() if levels}

    def _kind(self, levels: list[str]) -> str:
        if all(self.is_among(one.removeprefix("non-"), "persons") for one in levels):
            return "persons"
        adjectives = [self.is_among(one, "adjectives") or _ORDINAL.fullmatch(one) for one in levels]
        amounts = [self.is_among(one, "amounts") for one in levels]
        if any(adjectives) and all(map(any, zip(adjectives, amounts, strict=True))):
            return "adjective"
        if any(adjectives) or any(self.is_among(one.partition(" ")[0], "vague") for one in levels):
            return "named"
        letters = (one.replace(" ", "").replace("-", "") for one in levels)
        is_short = all(len(one.split()) < 3 for one in levels)
        are_words = is_short and all(one.isalpha() for one in letters)
        nouns = [one.rpartition(" ")[2] for one in levels]
        if are_words and all(map(str.islower, nouns)) and all(map(self.is_plural, levels)):
            return "plural"
        if any(self.is_among(one.partition(" ")[0], "loose") for one in levels):
            return "quoted"
        if are_words and all(map(str.islower, levels)):
            return "common"
        return "proper" if all(one.isalpha() for one in levels) else "quoted"

    def _form(self, variable: str, value: Value) -> str:
        """Which phrase names the value: the keys of `setting` and `who` in the sentences."""
        known, text = self.variables.get(variable), self.value(variable, value)
        if self._expression(variable):
            return "condition"
        if known and known["summary"] and key_of(value) not in known["labels"]:
            return "number"
        if known and self._band(variable, value):
            return "band"
        truth = self.truth(text, self._levels.get(variable, []))
        if truth is not None and not self.is_among(self.name(variable), "kinds"):
            return "true" if truth else "false"
        kind = self._level_kinds.get(variable) or self._kind([text])
        if kind == "adjective":
            return kind
        if not is_word(text):
            return "code"
        return "named" if kind == "named" or self._level_uses[text.lower()] != 1 else "word"

    def _may_need_article(self, name: str) -> bool:
        """Nothing tells "with an affair" from "with overtime", but either can name a group."""
        bare = self.say("name.bare", name=name)
        is_known = (
            self.is_countable(bare) or self.is_plural(bare) or self.ends_like(bare, "endings")
        )
        has_article = self.is_among(bare.partition(" ")[0], "articles")
        return self.trait(name) == "thing" and not (is_known or has_article) and self._is_noun(bare)

    def _is_noun(self, level: str) -> bool:
        """Whether it can stand before "group" without marks, as "fish oil" can."""
        lists = ("clauses", "articles", "prepositions", "pronouns", "verbs", "being")
        is_clause = any(self.is_among(word, one) for word in level.split() for one in lists)
        return " " not in level or not (is_clause or level.endswith("ed"))

    def counts_things(self, variable: str) -> bool:
        """Whether a number can stand before the name, as in "4 bedrooms" or "2.5 years abroad"."""
        known, name = self.variables.get(variable), self.name(variable)
        if not (known and known["summary"]) or self.unit(variable) or not self.is_plural(name):
            return False
        summary = known["summary"]
        values = [summary["minimum"] or 0, *summary["quartiles"], summary["maximum"] or 0]
        are_whole = all(0 <= one <= _MOST_COUNTED and one % 0.25 == 0 for one in values)
        return are_whole or self.is_among(name.partition(" ")[0], "units")

    def phrase(self, key: str, variable: str, value: Value = "", **more: object) -> str:
        """With the slots from which the sentences make a variable's name into English."""
        expression, known = self._expression(variable), self.variables.get(variable)
        is_negated = expression and value == "FALSE"
        name = self.condition(expression or "", False) if is_negated else self.name(variable)
        bare = self.say("name.bare", name=name)
        slots = {
            "name": name,
            "bare": bare,
            "trait": self.trait(name),
            "value": value != "" and self.value(variable, value),
            "levels": "proper" if known and known["labels"] else self._level_kinds.get(variable),
            "is_countable": self.is_countable(bare),
            "is_plural": self.is_plural(name),
            "may_need_article": self._may_need_article(name),
            "is_count": self.counts_things(variable),
            "is_date": bool(known and known["is_date"]),
            "is_age": self.is_among(name.replace(" ", "_"), "ages"),
            "is_measured": self.is_among(name, "measured"),
            "is_time": self.is_among(name.partition(" ")[0], "units"),
            "is_size": any(self.is_among(word, "sizes") for word in name.split()),
            "takes_the": value != "" and self.is_among(self.value(variable, value), "definite"),
            "is_noun": value != "" and self._is_noun(self.value(variable, value)),
            "are_persons": self.is_among(self.subject.removesuffix("s"), "persons"),
            "is_a_sort": self.is_among(name, "sorts"),
            "is_a_place": self.is_among(name, "places"),
        }
        return self.say(key, **slots | more)

    def topic(self, variable: str, holds: bool = True) -> str:
        """As the subject of a sentence: "being a graduate", where "graduate" would not do."""
        is_yes_or_no = any(
            self._form(variable, one["value"]) == "true"
            for one in self.variables[variable]["counts"][:2]
        )
        if not is_yes_or_no:
            return self.name(variable)
        topic = self.phrase("name.topic", variable)
        return topic if holds else self.phrase("name.lack", variable, topic=topic)

    def setting(self, variable: str, value: Value) -> str:
        """To follow "with" or "had": arm “treated”, low income, dept A, no “smoker”, age 50."""
        return self.phrase(f"setting.{self._form(variable, value)}", variable, value)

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
        form = self._form(variable, value)
        if form in ("true", "false"):
            return self.phrase("people.trait", variable, value, holds=form == "true")
        is_level = form in ("word", "named", "code")
        return self.phrase("people.level", variable, value) if is_level else ""

    def who(self, variable: str, value: Value, after: Value | None = None) -> str:
        """To follow "for". It can be shorter `after` another of the variable's values."""
        form, people = self._form(variable, value), self.people(variable, value)
        is_second = form == "false" and after is not None and self._form(variable, after) == "true"
        if is_second and not self.variables[variable]["groups"]:
            return self.phrase("who.again", variable, value, people=people)
        return people or self.phrase(f"who.{form}", variable, value)

    def is_control(self, variable: str, value: Value) -> bool:
        """As "placebo", "usual care" and "no card" are."""
        return self.is_among(self.value(variable, value).partition(" ")[0], "controls")

    def is_group(self, variable: str, value: Value) -> bool:
        """Whether `who` can be said to have done something, as a bare “Leeds” cannot."""
        opening = self.who(variable, value).partition(" ")[0]
        return bool(self.people(variable, value)) or self.is_among(opening, "openings")

    def place(
        self, variable: str, value: Value, after: Value | None = None, is_counted: bool = False
    ) -> str:
        """As in "for mothers who smoked" or "at age 20". "Among" is only for what `is_counted`."""
        if self._form(variable, value) == "number" and not self.people(variable, value):
            return self.phrase("place.number", variable, value, is_second=after is not None)
        who, is_group = self.who(variable, value, after), self.is_group(variable, value)
        return self.say("place.group", who=who, is_counted=is_counted and is_group)

    def places(self, values: Mapping[str, Value], is_counted: bool = False) -> str:
        """One group with all these values: "for women and for smokers" would be two."""
        if len(values) < 2:
            return "".join(self.place(*pair, is_counted=is_counted) for pair in values.items())
        named = next((name for name in values if self.people(name, values[name])), None)
        return self.say(
            "place.several",
            group=named and self.people(named, values[named]),
            settings=self.settings({name: one for name, one in values.items() if name != named}),
            is_counted=is_counted,
        )

    def among(self, values: Mapping[str, Value]) -> str:
        return self.places(values, is_counted=True)

    def group(self, variable: str, value: Value) -> str:
        """For a chart's label, where a word needs neither marks nor its variable's name."""
        form = self._form(variable, value)
        key = f"label.{form}" if form in ("word", "true", "false") else f"setting.{form}"
        label = self.people(variable, value) or self.phrase(key, variable, value)
        return self.say("label.short", label=label)

    def tag(self, variable: str, value: Value) -> str:
        """A value that stands beside its variable's name, where 1 and TRUE are yes."""
        form, text = self._form(variable, value), self.value(variable, value)
        if form == "condition":
            form = "true" if value == "TRUE" else "false"
        return self.say(f"tag.{form}") if form in ("true", "false") else text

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
        others = [self.topic(name) for name in self.predictors if name not in held]
        if len(others) > MOST_NAMED:
            return self.say("name.other_variables", count=numbers.count(len(others)))
        return listing(others)
