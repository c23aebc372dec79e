"""The names of columns and the conditions on them, as a reader would say them."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from logitreport.render.numbers import listing
from logitreport.render.wording.voice import Voice

# An underscore, a dot before a letter, or the hump of camelCase. HbA1c and pH stay whole.
_JOINT = re.compile(
    r"_+|(?<=\w)\.(?=[^\W\d])|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
)
_JOINED = re.compile(r"(?!.*\.(com|org|net|edu|gov|[a-z]{2})$)[A-Za-z]{2,}([._][A-Za-z]{2,})+")
_TEXT = r""""[^"]*"|'[^']*'"""
_TOKEN = re.compile(
    rf"%in%\s*c\((?P<set>(?:{_TEXT}|[^)])*)\)|(?P<text>{_TEXT})|`(?P<odd>[^`]*)`"
    r"|(?P<sign>[<>=!]=|[<>=!]|&+|\|+)|(?P<call>[\w.]+\()|(?P<name>(?<![\w.])[^\W\d][\w.]*)"
)
_SIGNS = {
    "==": "equal", "=": "equal", "!=": "unequal", ">": "over", ">=": "at_least", "<": "under",
    "<=": "at_most", "&": "and", "&&": "and", "|": "or", "||": "or", "!": "not",
}  # fmt: skip
_OPPOSITES = {"==": "!=", "!=": "==", ">": "<=", ">=": "<", "<": ">=", "<=": ">"}


def spoken(name: str) -> str:
    """`passengerClass` and `Tenure_Months` as "passenger class" and "tenure months"."""
    parts = _JOINT.sub(" ", name).split()
    if name[:1].islower() and parts == re.split("[_ ]", name):  # as vote_for_Gore keeps its Gore
        return " ".join(parts)
    return " ".join(p.lower() if p[1:].islower() and p[1:].isalpha() else p for p in parts) or name


def tidy(level: str) -> str:
    """A level such as not.work or very_good, in words. An address on the web stays whole."""
    return re.sub(r"[._]", " ", level) if _JOINED.fullmatch(level) else level


def is_word(text: str) -> bool:
    return len(text) > 2 and text[0].isalpha() and not text[-1].isdigit()


class ColumnNames(Voice):
    def is_among(self, text: str, words: str) -> bool:
        """Whether the text is in one of the lists of `word` in the sentences."""
        if words not in self._lists:
            self._lists[words] = frozenset(self.say(f"word.{words}").split())
        return text.lower() in self._lists[words]

    def ends_like(self, text: str, endings: str) -> bool:
        return text.endswith(tuple(self.say(f"word.{endings}").split()))

    @cached_property
    def _lists(self) -> dict[str, frozenset[str]]:
        return {}

    def _head_noun(self, name: str) -> str:
        """As "years" in "years of schooling", "weeks" in "weeks exposed", or else the last word."""
        parts = name.split() or [""]
        if self.is_among(parts[0], "units"):
            return parts[0]
        for word, following in pairwise(parts):
            if self.is_among(following, "prepositions") or following.endswith("ed"):
                return word
        return parts[-1]

    def is_plural(self, name: str) -> bool:
        noun = self._head_noun(name)
        is_regular = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "ics"))
        return self.is_among(noun, "plurals") or (is_regular and not self.is_among(noun, "nouns"))

    def is_countable(self, name: str) -> bool:
        """Whether it lacks an "a", as "warning sign" does."""
        has_article = self.is_among(name.partition(" ")[0], "articles")
        noun = self._head_noun(name)
        is_known = self.is_among(noun, "countable") or self.ends_like(noun, "countable_endings")
        return is_known and not has_article

    def trait(self, name: str) -> str:
        """What kind of word names a yes or no: a list of `word`, `participle`, `thing` or none."""
        bare, first = self.say("name.bare", name=name), name.partition(" ")[0]
        for kind in ("sexes", "areas", "done", "states", "persons", "nouns"):
            if self.is_among(bare, kind):
                return kind
        if not (len(bare) > 2 and bare.replace(" ", "").replace("-", "").isalpha()):
            return "states" if self.is_among(first, "being") else ""
        if any(self.is_among(word, "pronouns") for word in bare.split()):
            return ""
        noun = self._head_noun(bare)
        if self.is_among(noun, "persons") or self.ends_like(noun, "person_endings"):
            return "persons"
        if self.is_among(first, "verbs"):
            return "verbs"
        is_adjective = bare.isalpha() and self.ends_like(bare, "qualities")
        _, *rest = re.split("[ -]", bare)
        is_adjective |= len(rest) == 1 and any(
            self.is_among(rest[0], one) for one in ("states", "state_endings")
        )
        if self.is_among(first, "being") or (is_adjective and not self.is_countable(bare)):
            return "states"
        if re.search(r"\w\w[^e]ed$", bare) and bare.count(" ") < 2:
            return "participle"
        is_clause = any(self.is_among(bare.partition(" ")[0], one) for one in ("clauses", "done"))
        return "" if is_clause else "thing"

    def truth(self, level: str, levels: list[str]) -> bool | None:
        """Whether the level means yes or no. A lone 1 or N may be a code for something else."""
        is_pair = len(levels) == 2 and all(
            any(self.is_among(one, side) for one in levels) for side in ("true", "false")
        )
        if not (is_pair or len(level) > 1):
            return None
        return self.is_among(level, "true") or (False if self.is_among(level, "false") else None)

    @cached_property
    def _spoken_counts(self) -> Counter[str]:
        return Counter(
            spoken(name).lower() for name in (*self.variables, self.response["name"] or "")
        )

    def column(self, name: str) -> str:
        """Its label, or else its name in words, unless another column would then sound the same."""
        is_response = name == self.response["name"]
        known = self.response if is_response else self.variables.get(name)
        if known and known["label"]:
            return known["label"]
        if label := self.about.get("labels", {}).get(name.lower()):
            return label
        return name if self._spoken_counts[spoken(name).lower()] > 1 else spoken(name)

    def condition(self, expression: str, holds: bool = True) -> str:
        """`I(age >= 50)` as "age at least 50", or if it does not hold, as "age under 50"."""
        if expression.startswith("I(") and expression.endswith(")"):
            expression = expression[2:-1]
        tests = [one for one in _TOKEN.finditer(expression) if one["sign"] or one["set"]]
        if not holds and len(tests) == 1 and tests[0]["sign"] in _OPPOSITES:
            start, end = tests[0].span()
            return self.condition(expression[:start] + _OPPOSITES[tests[0][0]] + expression[end:])
        text = " ".join(_TOKEN.sub(self._token, expression).split())
        return text if holds else self.say("setting.unmet", condition=text)

    def _token(self, token: re.Match[str]) -> str:
        if token["set"]:
            items = [one.strip("\"'") for one in re.findall(rf"{_TEXT}|[^\s,]+", token["set"])]
            return " " + self.say("sign.among", values=listing(items, self.say("name.or")))
        if token["sign"]:
            return f" {self.say('sign.' + _SIGNS[token['sign']])} "
        if token["text"]:
            return token["text"][1:-1]
        return token["call"] or self.column(token["odd"] or token["name"] or "")
