"""What was counted in each level, for the tables that show it."""

from collections.abc import Mapping, Sequence

from logitreport.render import cells, numbers
from logitreport.render.wording import Wording, key_of
from logitreport.results import LevelCount, OddsRatio
from logitreport.results.values import Value


def counted(words: Wording, variable: str, value: Value) -> LevelCount | None:
    return words.level_counts.get((variable, key_of(value)))


def yes_or_no(words: Wording, variable: str, value: Value) -> bool | None:
    """None unless the variable has just those two values, by whatever names."""
    counts = words.variables[variable]["counts"]
    if len(counts) != 2 or words.is_among(words.name(variable), "kinds"):
        return None
    levels = [words.value(variable, one["value"]) for one in counts]
    truths = {level: words.truth(level, levels) for level in levels}
    return truths.get(words.value(variable, value)) if {*truths.values()} == {True, False} else None


def level_label(words: Wording, variable: str, value: Value) -> str:
    """Under its variable's name, where 1 and 0 read better as yes and no."""
    truth = yes_or_no(words, variable, value)
    if truth is None or isinstance(value, str):
        return words.value(variable, value)
    return words.say("cell.holds" if truth else "cell.fails")


def _place(words: Wording, outcome: str | None) -> int:
    return words.response["levels"].index(outcome or words.response["target"] or "")


def events_cell(
    words: Wording, variable: str, value: Value, outcome: str | None, with_share: bool = True
) -> str:
    """As in "30 of 74 (41%)". A share is a chance, which a case-control study cannot show."""
    if (level := counted(words, variable, value)) is None:
        return ""
    if None in level["counts"]:
        return numbers.ABSENT
    at = _place(words, outcome)
    return words.say(
        "table.counted",
        events=level["counts"][at],
        share=with_share and words.has_chances and cells.percent(words, level["shares"][at]),
        total=sum(count or 0 for count in level["counts"]),
    )


def is_against_its_count(words: Wording, ratio: OddsRatio) -> bool:
    """Whether the ratio puts a level without events ahead, as Firth's method can."""
    if words.family == "ordinal" or ratio["estimate"] is None:
        return False
    ahead, behind = (ratio["to"], ratio["from"])[:: 1 if ratio["estimate"] > 1 else -1]
    levels = [counted(words, ratio["variable"], value) for value in (ahead, behind)]
    events = [level["counts"][_place(words, ratio["outcome"])] for level in levels if level]
    return len(events) == 2 and events[0] == 0 < (events[1] or 0)


def _one_of(words: Wording, variable: str, values: Sequence[Value]) -> str:
    """By the values that are allowed, or by the only one of many that is not."""
    either, kept = words.say("name.or"), set(map(key_of, values))
    rest = [one["value"] for one in words.variables[variable]["counts"]]
    rest = [words.value(variable, value) for value in rest if key_of(value) not in kept]
    if len(values) > 2 and len(rest) == 1:
        return words.say("results.any_but", name=words.name(variable), value=rest[0])
    return words.some([words.setting(variable, value) for value in values], last=either)


def averaged_over(words: Wording, among: Mapping[str, Sequence[Value]]) -> str:
    """To follow "those with": who could have each value of a variable; "" if that is everyone."""
    return words.some([_one_of(words, *pair) for pair in among.items()], 8)
