"""How outcomes are named. A word stands alone, and a code such as 1 or Yes gets `name =`."""

from logitreport.render.numbers import listing
from logitreport.render.wording.voice import Voice
from logitreport.results import Cut, Results


def _is_word(text: str) -> bool:
    return len(text) > 2 and text[0].isalpha() and not text[-1].isdigit()


class OutcomeNames(Voice):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        response, is_binary = self.response, self.family == "binary"
        self.cuts = {cut["name"]: cut for cut in response["cuts"]}
        self.outcome_name = response["label"] or response["name"] or self.say("name.outcome")
        self.slots["outcome_name"] = self.outcome_name
        labels = [self.outcome_label(level) for level in response["levels"]]
        codes = set(self.say("word.codes").split())
        are_words = all(map(_is_word, labels)) and not {w.lower() for w in labels} <= codes
        is_labelled_pair = is_binary and bool(response["label"])
        self._stands_alone = not response["name"] or (are_words and not is_labelled_pair)
        # Cured and Died read as names. Other words need marks to show where they begin and end.
        self._is_bare = is_binary and all(word.isalpha() and word.istitle() for word in labels)
        target = response["target"]
        self.event = self.about["event"] or (self.outcome(target) if target else self.outcome_name)
        self.slots["event"] = self.event

    def outcome_label(self, level: str) -> str:
        return self.response["labels"].get(level, level)

    def outcome_in_prose(self, level: str) -> str:
        label = self.outcome_label(level)
        return label if self._is_bare else self.say("name.quoted", name=label)

    def outcome(self, *levels: str) -> str:
        """One level or a run of them: "Cured", "low = 1", "Medium or High"."""
        write = self.outcome_in_prose if self._stands_alone else self.outcome_label
        shown = [write(level) for level in levels]
        if len(shown) > 3:
            value = self.say("name.run", first=shown[0], last=shown[-1])
        else:
            value = listing(shown, self.say("name.or"))
        if self._stands_alone:
            return value
        return self.say("setting.level", name=self.outcome_name, value=value)

    def outcome_head(self, level: str) -> str:
        """For the head of a column or a legend, where no quotation marks are needed."""
        return self.outcome_label(level) if self._stands_alone else self.outcome(level)

    def chance_of(self, outcome: str) -> str:
        """What a chance is the chance of: a level, or the target's side of a cut."""
        if outcome in self.cuts and outcome not in self.response["levels"]:
            return self.outcome(*self.cuts[outcome]["toward"])
        return self.event if outcome == self.response["target"] else self.outcome(outcome)

    def cut_odds(self, cut: Cut) -> str:
        sides = {"one": self.outcome(*cut["toward"]), "other": self.outcome(*cut["away"])}
        return self.say("name.rather", **sides)

    def rather(self, level: str, reference: str) -> str:
        return self.say("name.rather", one=self.outcome(level), other=self.outcome(reference))

    def odds_of(self, outcome: str | None) -> str:
        """What an odds ratio with this `outcome` is about."""
        target, reference = self.response["target"] or "", self.response["reference"] or ""
        if self.family == "ordinal":
            if outcome is not None:
                return self.cut_odds(self.cuts[outcome])
            return self.say("name.toward", target=self.outcome_in_prose(target))
        if self.family == "binary" and (self.about["event"] or not self._stands_alone):
            return self.event
        return self.rather(outcome or target, reference)
