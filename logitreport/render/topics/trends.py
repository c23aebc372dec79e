"""The odds ratio for one level up."""

from logitreport.render import numbers
from logitreport.render.blocks import Part, paragraph
from logitreport.render.wording import Wording
from logitreport.results.other_models import Trend

_MOST_ON_PAGE_ONE = 2


def _told(words: Wording, trend: Trend) -> str:
    name, levels = trend["variable"], trend["levels"]
    if trend["unfitted"] or trend["estimate"] is None:
        reason = words.say(f"unfitted.{trend['unfitted'] or 'no-answer'}")
        return words.say("trend.unfitted", name=words.name(name), reason=reason)
    p_value = trend["p_value"]
    return words.say(
        "trend.told",
        name=words.name(name),
        first=words.value(name, levels[0]),
        last=words.value(name, levels[-1]),
        odds_of=words.odds_of(trend["outcome"]),
        p=p_value is not None and numbers.p_statement(p_value),
        **words.ratio(trend),
    )


def on_page_one(words: Wording) -> str:
    """Of the variables in focus, unless they are too many."""
    every = words.results.get("trends") or []
    own = [one for one in every if words.variables[one["variable"]]["focus"]]
    return paragraph(*(_told(words, one) for one in own if len(own) <= _MOST_ON_PAGE_ONE))


def trend_part(words: Wording) -> Part | None:
    if not (every := words.results.get("trends")):
        return None
    text = paragraph(*(_told(words, one) for one in every), words.say("trend.reading"))
    return Part(words.say("heading.trend"), [text])


def in_the_methods(words: Wording) -> str:
    names = dict.fromkeys(one["variable"] for one in words.results.get("trends") or [])
    return words.say("trend.methods", names=words.names(names, 30)) if names else ""
