"""Saying the sentences of one report, with the slots that they all share."""

import re
from collections.abc import Sequence

from logitreport.render import numbers
from logitreport.render.numbers import listing
from logitreport.render.sentences import Sentences
from logitreport.results import Results

MOST_NAMED = 6


class Voice:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.about = results["about"]
        self.response = results["response"]
        self.family = results["family"]
        self.variables = {variable["name"]: variable for variable in results["variables"]}
        self.predictors = [name for name, one in self.variables.items() if one["kind"] != "offset"]
        self.has_chances = results["model"]["has_chances"]
        self.is_journal = self.about.get("style") == "journal"
        self.out_of = numbers.denominator([share or 0 for share in self.response["shares"]])
        self._sentences = Sentences(self.about["templates"], "journal." if self.is_journal else "")
        self.slots: dict[str, object] = {
            "n": numbers.count(results["n"]),
            "out_of": numbers.count(self.out_of),
            "has_chances": self.has_chances,
            "min_cell": results["hidden"]["min_cell"] if "hidden" in results else None,
            "level": numbers.level(results["confidence"]),
            "is_adjusted": len(self.predictors) > 1,
            "is_weighted": bool(self.about["sampling_weights"]),
            "is_binary": self.family == "binary",
            "has_subject": bool(self.about["subject"]),
            "asked": re.findall(r"\w+", (self.about["title"] or "").lower()),
        }
        self.slots["checks_heading"] = self.say("heading.checks")
        self.slots["points"] = self.say("name.points")
        self.slots["measure"] = self.say("name.measure")
        self.subject = self.slots["subject"] = self.about["subject"] or self.say("name.subject")

    def say(self, key: str, /, **slots: object) -> str:
        return self._sentences.say(key, self.slots | slots)

    def some(self, names: Sequence[str], most: int = MOST_NAMED, last: str | None = None) -> str:
        """A list that stays short."""
        last = last or self.say("sign.and")
        if len(names) <= most:
            return listing(names, last)
        rest = self.say("name.more", count=numbers.count(len(names) - most + 1))
        return listing([*names[: most - 1], rest], last)
