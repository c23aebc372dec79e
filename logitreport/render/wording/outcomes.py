"""How outcomes are named. A word stands alone, and 1 or Yes takes its column's name."""

from logitreport.render.numbers import listing
from logitreport.render.wording.columns import ColumnNames, is_word, spoken, tidy
from logitreport.results import Cut, Results


class OutcomeNames(ColumnNames):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        response = self.response
        self.cuts = {cut["name"]: cut for cut in response["cuts"]}
        self.outcome_name = self.slots["outcome_name"] = self._outcome_name()
        self._labels = [self.outcome_label(level) for level in response["levels"]]
        self._outcome_form = self._form_of_outcomes()
        target = response["target"]
        unlabelled = target and self._as_an_event(target)
        self.event = self.about["event"] or unlabelled or self.outcome_name
        self.slots["event"] = self.event

    def _outcome_name(self) -> str:
        name = self.response["name"]
        if name is None:
            return self.response["label"] or self.say("name.outcome")
        is_condition = set(self.response["levels"]) == {"FALSE", "TRUE"}
        return self.response["label"] or (self.condition if is_condition else self.column)(name)

    def _event_in_english(self, level: str) -> str:
        """Where the language knows the kind of word: died as "dying", cured as "being cured"."""
        label = self.outcome_label(level)
        is_column = self._outcome_form == "truth" and self.truth(label, self._labels)
        # To answer "warming" or choose "car" is not to have a chance of warming, or of a car.
        last = self.outcome_name.rpartition(" ")[2]
        is_picked = self.is_among(last, "answers") or self.is_among(last, "choices")
        if not (is_column or (self._outcome_form == "word" and not is_picked)):
            return ""
        name = self.outcome_name if is_column else label
        trait, word = self.trait(name), self.say("name.bare", name=name)
        if trait == "thing":  # a lone word that is not known may be of any kind
            is_noun = self.ends_like(word, "endings")
            is_phrase = is_column and " " in word
            trait = "nouns" if is_noun or is_phrase or self.is_countable(word) else ""
        elif trait == "participle":  # "being yawned" and "inoculating" would both be guesses
            trait = ""
        elif trait:
            word = word.lower()
        if not trait:
            return ""
        return self.say(f"event.{trait}", word=word, is_countable=self.is_countable(word))

    def _form_of_outcomes(self) -> str:
        labels = self._labels
        if not self.response["name"]:
            return "word"
        if len(labels) == 2 and {self.truth(label, labels) for label in labels} == {True, False}:
            return "code" if self.is_among(self.outcome_name, "kinds") else "truth"
        rest = [label for label in labels if not self.is_among(label, "amounts")]
        if all(self.is_among(label, "adjectives") for label in rest):
            return "word" if self.is_among(self.outcome_name, "kinds") else "adjective"
        is_phrase = any(
            " " in one and one.islower() and self.is_among(one.split()[0], "degrees")
            for one in labels
        )
        if is_phrase or any(self.truth(label, labels) is not None for label in labels):
            return "named"
        return "word" if all(map(is_word, labels)) else "code"

    def outcome_label(self, level: str) -> str:
        # Under cbind, the levels are the names of columns.
        return self.response["labels"].get(
            level, (tidy if self.response["name"] else spoken)(level)
        )

    def outcome_in_prose(self, level: str) -> str:
        return self.say("name.quoted", name=self.outcome_label(level))

    def outcome(self, *levels: str, is_second: bool = False) -> str:
        """One level or a run of them: “Cured”, not “survived”, medium or high income, stars 4."""
        form, shown = self._outcome_form, [self.outcome_label(level) for level in levels]
        if form == "truth":
            form = "true" if self.truth(shown[0], self._labels) else "false"
        elif form in ("word", "named"):
            shown = [self.outcome_in_prose(level) for level in levels]
        if len(shown) > 3:
            value = self.say("name.run", first=shown[0], last=shown[-1])
        else:
            value = listing(shown, self.say("name.or"))
        if is_second and form == "named":  # the first of the two has said what they are levels of
            return value
        name = self.outcome_name
        return self.say(
            f"outcome.{form}",
            name=name,
            value=value,
            is_answer=any(
                self.is_among(one.split()[0], "answers")
                for one in (name, *self._labels)
                if one.strip()
            ),
            is_choice=self.is_among(name.rpartition(" ")[2], "choices"),
            is_kind=self.is_among(name.rpartition(" ")[2], "sorts")
            and all(one.islower() and one.isalpha() for one in self._labels),
        )

    def outcome_head(self, level: str) -> str:
        """For the head of a column or a legend, where no quotation marks are needed."""
        label = self.outcome_label(level)
        is_bare_code = self._outcome_form in ("truth", "code") and not self.response["label"]
        # The second count of `cbind(dead, n - dead)` has no name.
        is_bare_code |= not self.response["name"] and " - " in self.response["levels"][-1]
        is_bare_code &= self.trait(self.outcome_name) not in ("done", "states", "persons")
        if is_bare_code and self.about["event"] and self.family == "binary":
            return self.event if level == self.response["target"] else self.say("outcome.rest")
        if self._outcome_form == "truth":
            return self.say(
                "outcome.head",
                name=self.outcome_name,
                holds=self.truth(label, self._labels),
                trait=self.trait(self.outcome_name),
            )
        return self.outcome(level) if self._outcome_form == "code" else label

    def chance_of(self, outcome: str) -> str:
        """What a chance is the chance of: a level, or the target's side of a cut."""
        if outcome in self.cuts and outcome not in self.response["levels"]:
            return self.outcome(*self.cuts[outcome]["toward"])
        if outcome == self.response["target"]:
            return self.event
        return self._as_an_event(outcome)

    def _as_an_event(self, level: str) -> str:
        name, text = self.outcome_name, self._event_in_english(level) or self.outcome(level)
        if text != self.outcome_in_prose(level) or not self.response["name"] or len(name) < 3:
            return text
        is_generic, is_countable = self.is_among(name, "results"), self.is_countable(name)
        return self.say(
            "outcome.being", name=name, value=text, is_generic=is_generic, is_countable=is_countable
        )

    def cut_odds(self, cut: Cut) -> str:
        sides = {
            "one": self.outcome(*cut["toward"]),
            "other": self.outcome(*cut["away"], is_second=True),
        }
        return self.say("name.rather", **sides)

    def rather(self, level: str, reference: str) -> str:
        # Cured and Died read as names. Other words need marks to show where they begin and end.
        are_names = all(word.isalpha() and word.istitle() for word in self._labels)
        is_bare = are_names and self.family == "binary" and self._outcome_form == "word"
        write = self.outcome_label if is_bare else self.outcome
        other = write(reference) if is_bare else self.outcome(reference, is_second=True)
        return self.say("name.rather", one=write(level), other=other)

    def odds_of(self, outcome: str | None, against: str | None = None) -> str:
        """What an odds ratio with this `outcome` is about."""
        if outcome and against:
            return self.rather(outcome, against)
        target, reference = self.response["target"] or "", self.response["reference"] or ""
        if self.family == "ordinal":
            if outcome is not None:
                return self.cut_odds(self.cuts[outcome])
            return self.say("name.toward", target=self.outcome_in_prose(target))
        is_named_pair = self._outcome_form == "word" and self.response["name"]
        is_english = self.about["event"] or self._event_in_english(target)
        if self.family == "binary" and (is_english or not is_named_pair):
            return self.event
        return self.rather(outcome or target, reference)
