"""Where a link also shows, or only shows: in another outcome, or in a small level."""

from logitreport.render.page_one import reading, shapes
from logitreport.render.page_one.claims import slots
from logitreport.render.page_one.facing import is_downward
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding
from logitreport.results.values import Value

_AS_MUCH = 2 / 3


def both_ends(words: Wording, finding: Finding, pair: Ends) -> str:
    """The far end of a scale, where its chance is clearly higher too."""
    levels = words.response["levels"]
    if words.family != "ordinal" or finding["outcome"] not in (levels[0], levels[-1]):
        return ""
    far = levels[-1] if finding["outcome"] == levels[0] else levels[0]
    for one in words.results["differences"]:
        if (one["variable"], one["outcome"], one["given"]) == (finding["variable"], far, {}):
            compared = (one["to"], one["from"])
            rises = (one["ci_low"] or 0) > 0 and compared == (pair.high["value"], pair.low["value"])
            falls = (one["ci_high"] or 0) < 0 and compared == (
                pair.low["value"],
                pair.high["value"],
            )
            if rises or falls:
                return words.say("answer.both_ends", outcome=words.chance_of(far))
    return ""


def in_exchange(words: Wording, finding: Finding, pair: Ends) -> str:
    """Of several outcomes without an order, those that give way."""
    against = finding["odds_ratio"] and finding["odds_ratio"]["against"]
    if not against or words.family != "nominal" or not reading.has_direction(finding):
        return ""
    falls = {}
    for level in words.response["levels"]:
        high, low = reading.chances_of(words.results, finding, level, pair)
        falls[level] = 0 if high is None or low is None else low - high
    if falls[against] <= 0:
        return ""
    giving = {
        level: places
        for level in sorted(falls, key=lambda one: -falls[one])
        if falls[level] >= _AS_MUCH * falls[against]
        and (places := _mirrored_at(words, finding, level, pair))
    }
    if not giving:
        return ""
    places = next(iter(giving.values()))
    return words.say(
        "answer.exchange",
        outcomes=[words.chance_of(level) for level, own in giving.items() if own == places],
        is_rising=is_downward(words, finding),
        places=[words.place(finding["variable"], value) for value in places],
        is_rest=len(places) == len(finding["points"]) - 1,
        is_number=bool(words.variables[finding["variable"]]["summary"]),
    )


def _mirrored_at(words: Wording, finding: Finding, outcome: str, pair: Ends) -> list[Value]:
    """Where another outcome is highest, if it goes the other way: the low end, and its equals."""
    name, high, low = finding["variable"], pair.high["value"], pair.low["value"]
    if words.variables[name]["summary"]:
        return [low] if shapes.is_one_way(words.results, {**finding, "outcome": outcome}) else []
    chances = {
        one["value"]: one["estimate"] or 0
        for one in words.results["probabilities"]
        if (one["variable"], one["outcome"]) == (name, outcome)
    }
    if not {high, low} <= chances.keys():
        return []
    top = max(chances.values())
    floor = top - reading.LEVEL_WITH * (top - chances[high])
    places = [value for value, chance in chances.items() if chance > floor]
    return places if low in places else []


def where_it_lies(words: Wording, finding: Finding) -> str:
    """A clear link that is not between the finding's ends: in a small level, or another outcome."""
    name, said = finding["variable"], slots(words, finding)
    if found := reading.standout(finding):
        where = words.place(name, found[0]["value"])
        return words.say("answer.standout", **said, where=where, is_higher=found[1])
    if (other := reading.elsewhere(words.results, finding)) is None:
        return ""
    ends = (other["to"], other["from"])
    high, low = ends if (other["estimate"] or 0) > 0 else ends[::-1]
    chances = sorted([other["chance_from"] or 0, other["chance_to"] or 0], reverse=True)
    return words.say(
        "answer.elsewhere",
        outcome=words.chance_of(other["outcome"]),
        high=words.place(name, high),
        low=words.place(name, low, high),
        chances=list(map(words.chance, chances)),
    )
