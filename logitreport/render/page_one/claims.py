"""What may be said of a finding, and the slots that all its sentences share."""

from collections.abc import Sequence

from logitreport.render.page_one import reading, shapes
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding
from logitreport.results.values import Value

_NARROW = 0.055  # a gap between chances, which rounds to 5 in 100
_CLOSE = 0.1  # the most by which levels that are much the same could differ
_SMALL, _LARGE = 1.5, 2  # odds ratios


def size_word(words: Wording, finding: Finding) -> str:
    """A gap is not called small if some level lies beyond the two that are compared."""
    size, pair = reading.magnitude(finding), reading.ends(finding)
    is_whole = pair and reading.are_extremes(words.results, finding, pair)
    return size if size == "large" or (is_whole and not finding.get("tail")) else ""


def slots(words: Wording, finding: Finding) -> dict[str, object]:
    """Those that every sentence about a finding has."""
    name, pair = finding["variable"], reading.ends(finding)
    outcome, amount = words.chance_of(finding["outcome"]), words.phrase("name.amount", name)
    response = words.outcome_name
    if words.is_countable(response):
        response = words.say("name.definite", name=response)
    said: dict[str, object] = {
        "name": words.name(name),
        "the_name": words.say("name.definite", name=words.name(name)),
        "amount": amount,
        "as_it_grows": words.phrase("answer.as_it_grows", name, amount=amount),
        "outcome": outcome,
        "topic": outcome if words.family == "binary" else response,
        "the_chance_is": words.say("answer.the_chance_is", outcome=outcome),
        "size": size_word(words, finding),
        "others": words.names(words.variables[name]["interacts_with"]),
    }
    return said | sides(words, name, pair.high["value"], pair.low["value"]) if pair else said


def sides(words: Wording, name: str, first: Value, second: Value) -> dict[str, object]:
    """`groups` is set where both can be the subject of a sentence."""
    are_groups = words.variables[name]["counts"] and all(
        words.is_group(name, value) for value in (first, second)
    )
    leading = words.say("name.headed", who=words.who(name, first))
    return {
        "first": words.place(name, first),
        "second": words.place(name, second, first),
        "groups": are_groups and [leading, words.who(name, second, first)],
    }


def toward(words: Wording, name: str, value: Value, other: Value) -> str:
    """Those who have the value, or for a number, those who lie that way from the `other`."""
    if not words.variables[name]["summary"]:
        return words.who(name, value)
    return words.phrase("who.toward", name, is_up=reading.is_after(value, other))


def lies_in_tail(words: Wording, finding: Finding) -> bool:
    """Whether only one end of a number tells the link. A curve ripples before a jump."""
    if not (finding.get("tail") and (pair := reading.ends(finding))):
        return False
    is_bent = shapes.shape(words.results, finding, pair) not in ("rising", "falling")
    return is_bent or not reading.has_direction(finding)


def favoured(words: Wording, finding: Finding) -> str:
    """Those for whom the chance is higher, if that can be said."""
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None or not reading.has_direction(finding) or crosses(words, finding, pair):
        return ""
    if lies_in_tail(words, finding):
        return ""
    shape = words.variables[name]["summary"] and shapes.shape(words.results, finding, pair)
    if shape in ("peak", "trough", "uneven"):
        value = words.value(name, pair.high["value"])
        return words.say(f"answer.favoured.{shape}", name=words.name(name), near=value)
    return toward(words, name, pair.high["value"], pair.low["value"])


def higher_for(words: Wording, findings: Sequence[Finding]) -> str:
    """As in "higher for women and younger passengers, and slightly higher for …"."""
    groups: dict[bool, list[str]] = {False: [], True: []}
    for one in findings:
        if who := favoured(words, one):
            groups[size_word(words, one) == "small"].append(who)
    for own in [own for own in groups.values() if own][:1]:
        own[0] = words.say("name.headed", who=own[0])
    return words.say("answer.higher_for", most=groups[False], slight=groups[True])


def crosses(words: Wording, finding: Finding, pair: Ends) -> bool:
    """Whether the comparison goes one way in some groups, and the other way in others."""
    if not finding["varies"]:
        return False
    if words.variables[finding["variable"]]["summary"] or not words.has_chances:
        ratios = [one for one in reading.own_ratios(words.results, finding) if one["estimate"]]
        ways = {(one["to"], (one["estimate"] or 1) > 1) for one in ratios}
        return len(ways) > len({one["to"] for one in ratios})
    both = (
        [group.chances.get(end["value"]) for end in pair]
        for group in reading.grid(words.results, finding)
    )
    return any(high is not None and low is not None and high < low for high, low in both)


def is_joint(words: Wording, finding: Finding) -> bool:
    """Whether only the groups of an interaction can be told, since their average says nothing."""
    pair = reading.ends(finding)
    if pair is None or not finding["varies"] or finding["verdict"] != "clear":
        return False
    return not reading.has_direction(finding) or crosses(words, finding, pair)


def proviso(words: Wording, findings: Sequence[Finding]) -> str:
    """What a statement must open with, where the plain figures go the other way."""
    if not any(reading.is_reversed(words.results, one) for one in findings):
        return ""
    return words.say("answer.proviso")


def room_left(words: Wording, finding: Finding) -> str:
    """No clear link may mean that there is little in it, or that the data are too few to tell."""
    ratio = finding["odds_ratio"]
    if ratio is None or not (ratio["ci_low"] and ratio["ci_high"]):
        return ""
    reach = max(ratio["ci_high"], 1 / ratio["ci_low"])
    if reach > _LARGE:
        return "large"
    is_pair = len(finding["points"]) == 2 and finding["points"][0]["observed"] is not None
    is_whole = is_pair and finding["varies"] is None and words.family == "binary"
    gap = finding["difference"]
    is_narrow = gap is None or (gap["ci_high"] or 1) <= _NARROW
    return "small" if is_whole and is_narrow and reach < _SMALL else "some"


def close_within(words: Wording, finding: Finding) -> float | None:
    """The most by which any two of several levels could differ, if that is little."""
    limits = [end for gap in finding.get("gaps", ()) for end in (gap["ci_low"], gap["ci_high"])]
    is_whole = words.family == "binary" and finding["varies"] is None
    if finding["verdict"] != "open" or not (is_whole and limits) or None in limits:
        return None
    most = max(abs(limit or 0) for limit in limits)
    lowest = min(point["chance"] or 0 for point in finding["points"])
    return most if most <= min(_CLOSE, lowest / 2) else None
