"""What was counted in each level, for the tables that show it."""

from logitreport.render import cells
from logitreport.render.wording import Wording, key_of
from logitreport.results import LevelCount, OddsRatio
from logitreport.results.values import Value


def counted(words: Wording, variable: str, value: Value) -> LevelCount | None:
    levels = words.variables[variable]["counts"]
    return next((one for one in levels if key_of(one["value"]) == key_of(value)), None)


def _place(words: Wording, outcome: str | None) -> int:
    return words.response["levels"].index(outcome or words.response["target"] or "")


def events_cell(words: Wording, variable: str, value: Value, outcome: str | None) -> str:
    """As in "30 of 74 (41%)". A share is a chance, which a case-control study cannot show."""
    if (level := counted(words, variable, value)) is None:
        return ""
    at = _place(words, outcome)
    return words.say(
        "table.counted",
        events=level["counts"][at],
        total=sum(level["counts"]),
        share=words.has_chances and cells.percent(words, level["shares"][at]),
    )


def is_against_its_count(words: Wording, ratio: OddsRatio) -> bool:
    """Whether the ratio puts a level without events ahead, as Firth's method can."""
    if words.family == "ordinal" or ratio["estimate"] is None:
        return False
    ahead, behind = (ratio["to"], ratio["from"])[:: 1 if ratio["estimate"] > 1 else -1]
    levels = [counted(words, ratio["variable"], value) for value in (ahead, behind)]
    events = [level["counts"][_place(words, ratio["outcome"])] for level in levels if level]
    return len(events) == 2 and events[0] == 0 < events[1]
