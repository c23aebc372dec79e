"""The answer in words, without figures, with which page one opens."""

from collections.abc import Sequence

from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading, shapes
from logitreport.render.page_one.facing import as_told, is_downward
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding
from logitreport.results.values import Value

_NARROW = 0.055  # a gap between chances, which rounds to 5 in 100
_AS_MUCH = 2 / 3
_SMALL, _LARGE = 1.5, 2  # odds ratios


def _size(words: Wording, finding: Finding) -> str:
    """A gap is not called small if some level lies beyond the two that are compared."""
    size, pair = reading.magnitude(finding), reading.ends(finding)
    is_whole = pair and reading.are_extremes(words.results, finding, pair)
    return size if size == "large" or (is_whole and not finding.get("tail")) else ""


def slots(words: Wording, finding: Finding) -> dict[str, object]:
    """Those that every sentence about a finding has."""
    name, pair = finding["variable"], reading.ends(finding)
    outcome, amount = words.chance_of(finding["outcome"]), words.phrase("name.amount", name)
    said: dict[str, object] = {
        "name": words.name(name),
        "the_name": words.say("name.definite", name=words.name(name)),
        "amount": amount,
        "as_it_grows": words.phrase("answer.as_it_grows", name, amount=amount),
        "outcome": outcome,
        "topic": outcome if words.family == "binary" else words.outcome_name,
        "the_chance_is": words.say("answer.the_chance_is", outcome=outcome),
        "size": _size(words, finding),
        "others": words.names(words.variables[name]["interacts_with"]),
    }
    return said | _sides(words, name, pair.high["value"], pair.low["value"]) if pair else said


def _sides(words: Wording, name: str, first: Value, second: Value) -> dict[str, object]:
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


def _tail(words: Wording, finding: Finding) -> dict[str, object]:
    tail = finding.get("tail")
    assert tail is not None
    value = words.value(finding["variable"], tail["value"])
    is_higher = tail["observed"] > tail["observed_in_rest"]
    return {"side": tail["side"], "value": value, "is_higher": is_higher}


def _form(words: Wording, finding: Finding, pair: Ends) -> str:
    variable = words.variables[finding["variable"]]
    if lies_in_tail(words, finding):
        return "tail"
    if not reading.has_direction(finding):
        return "differs"
    if variable["summary"]:
        shape = shapes.shape(words.results, finding, pair)
        # A curve need not climb all the way, so only its two ends are set against each other.
        is_bent = variable["kind"] == "curve" and shape in ("rising", "falling")
        return f"mostly_{shape}" if is_bent else shape
    if len(finding["points"]) == 2:
        return "pair"
    return "extremes" if reading.are_extremes(words.results, finding, pair) else "levels"


def favoured(words: Wording, finding: Finding) -> str:
    """Those for whom the chance is higher, if that can be said."""
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None or not reading.has_direction(finding) or _crosses(words, finding, pair):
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
            groups[_size(words, one) == "small"].append(who)
    for own in [own for own in groups.values() if own][:1]:
        own[0] = words.say("name.headed", who=own[0])
    return words.say("answer.higher_for", most=groups[False], slight=groups[True])


def _crosses(words: Wording, finding: Finding, pair: Ends) -> bool:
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
    return not reading.has_direction(finding) or _crosses(words, finding, pair)


def _strongest(words: Wording, finding: Finding) -> str:
    """The group of an interaction whose odds ratio lies clearly and furthest from 1."""
    name = finding["variable"]
    ratio = reading.strongest(words.results, finding)
    if ratio is None or words.family != "binary" or words.variables[name]["kind"] == "curve":
        return ""
    is_up, said = (ratio["estimate"] or 0) > 1, slots(words, finding)
    if words.variables[name]["summary"]:
        is_rising = is_up == reading.is_after(ratio["to"], ratio["from"])
        form = "rising" if is_rising else "falling"
    else:
        high, low = (ratio["to"], ratio["from"]) if is_up else (ratio["from"], ratio["to"])
        form = "pair"
        said |= _sides(words, name, high, low)
    statement = words.say(f"answer.clear.{form}", **said | {"size": ""}, is_lower=False)
    return words.say("answer.strongest", where=words.among(ratio["given"]), statement=statement)


def _both_ends(words: Wording, finding: Finding, pair: Ends) -> str:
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


def _in_exchange(words: Wording, finding: Finding, pair: Ends) -> str:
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
    giving = [
        level
        for level in sorted(falls, key=lambda one: -falls[one])
        if falls[level] >= _AS_MUCH * falls[against] and _is_mirrored(words, finding, level, pair)
    ]
    if not giving:
        return ""
    return words.say(
        "answer.exchange",
        outcomes=list(map(words.chance_of, giving)),
        is_rising=is_downward(words, finding),
        where=words.place(finding["variable"], pair.low["value"]),
        is_pair=len(finding["points"]) == 2,
        is_number=bool(words.variables[finding["variable"]]["summary"]),
    )


def _is_mirrored(words: Wording, finding: Finding, outcome: str, pair: Ends) -> bool:
    """Whether another outcome goes the other way along a number, or is highest at the low end."""
    name = finding["variable"]
    if words.variables[name]["summary"]:
        return shapes.is_one_way(words.results, {**finding, "outcome": outcome})
    chances = {
        one["value"]: one["estimate"] or 0
        for one in words.results["probabilities"]
        if (one["variable"], one["outcome"]) == (name, outcome)
    }
    return max(chances, key=chances.__getitem__, default=None) == pair.low["value"]


def _turn(words: Wording, finding: Finding, shape: str) -> str:
    name = finding["variable"]
    start, end = shapes.turn(words.results, finding, shape == "peak")
    shown = None if end is None else words.value(name, end)
    return words.say("answer.turn", start=words.setting(name, start), end=shown)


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


def proviso(words: Wording, findings: Sequence[Finding]) -> str:
    """What a statement must open with, where the plain figures go the other way."""
    if not any(reading.is_reversed(words.results, one) for one in findings):
        return ""
    return words.say("answer.proviso")


def _allowing(words: Wording, finding: Finding) -> str:
    name = finding["explained_by"] or ""
    is_pair = len(words.variables[name]["counts"]) == 2
    return words.phrase("answer.allowing", name, topic=words.topic(name), is_pair=is_pair)


def _widest(words: Wording, finding: Finding, pair: Ends) -> str:
    """The group of an interaction in which the two chances lie furthest apart."""
    gaps = []
    for group in reading.grid(words.results, finding):
        high, low = (group.chances.get(end["value"]) for end in pair)
        if high is not None and low is not None:
            gaps.append((high - low, words.among(group.given)))
    return max(gaps)[1] if len(gaps) > 1 else ""


def _clear(words: Wording, finding: Finding, pair: Ends) -> str:
    said = slots(words, as_told(words, finding)) | {"size": _size(words, finding)}
    if is_joint(words, finding):
        return paragraph(words.say("answer.depends", **said), _strongest(words, finding))
    form = _form(words, finding, pair)
    if form in ("peak", "trough"):
        said["turn"] = _turn(words, finding, form)
    name, is_lower = finding["variable"], is_downward(words, finding)
    if form == "extremes":
        for key, end in zip(("first", "second"), pair[:: -1 if is_lower else 1], strict=True):
            tied = [end, *reading.level_with(finding, end)]
            said[key] = listing([words.place(name, point["value"]) for point in tied])
    if form == "levels":
        small = reading.outermost(finding, pair)
        said["small"] = small and words.place(name, small["value"])
        said["is_sure"] = small and reading.is_clearly_beyond(small, pair)
        said["is_above"] = small and (small["chance"] or 0) > (pair.high["chance"] or 0)
    if form == "tail":
        said |= _tail(words, finding)
    said["partners"] = words.names(finding["tested_with"])
    statement = words.say(f"answer.clear.{form}", **said, is_lower=is_lower)
    opening = form not in ("differs", "peak", "trough", "uneven", "tail") and proviso(
        words, [finding]
    )
    return paragraph(
        words.say(
            "answer.statement",
            statement=statement,
            allowed=opening and finding["explained_by"] and _allowing(words, finding),
            proviso=opening,
            varies=finding["varies"],
        ),
        opening and words.say("answer.reversed"),
        where_it_lies(words, finding)
        if form == "differs"
        else _both_ends(words, finding, pair) or _in_exchange(words, finding, pair),
        finding["varies"]
        and words.say("answer.varies", **said, widest=_widest(words, finding, pair)),
        finding["tested_with"] and words.say("answer.entangled", **said),
    )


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


def one_answer(words: Wording, finding: Finding) -> str:
    """Does this go with that?"""
    pair, said = reading.ends(finding), slots(words, finding)
    if pair is None and finding["verdict"] != "unknown" and "hidden" in words.results:
        return words.say("hidden.answer", **said)
    if pair is None or finding["verdict"] == "unknown":
        return words.say("answer.unknown", **said)
    if finding["verdict"] == "clear":
        return _clear(words, finding, pair)
    if finding["verdict"] == "suggestive":
        way, opening = higher_for(words, [finding]), proviso(words, [finding])
        return words.say("answer.suggestive", **said, way=way, proviso=opening)
    return _open(words, finding, pair)


def _open(words: Wording, finding: Finding, pair: Ends) -> str:
    room = room_left(words, finding)
    seen = (pair.high["observed"] or 0) - (pair.low["observed"] or 0)
    # Allowing for another variable explains a gap away only if it leaves less of it.
    allowed = reading.size(finding) < abs(seen) and finding["explained_by"]
    said, is_pair = slots(words, as_told(words, finding)), len(finding["points"]) == 2
    has_events = words.has_chances and not any(map(reading.is_one_sided, pair))
    known = words.variables[finding["variable"]]
    is_line = known["kind"] in ("linear", "log") and pair.high["observed"] is None
    leans = seen > 0 or (is_line and not reading.is_reversed(words.results, finding))
    gap = finding["difference"]
    is_flat = gap and reading.size(finding) < (gap["ci_high"] or 0) / 4  # well inside its margin
    if has_events and leans and not (allowed or is_flat) and room != "small":
        is_lower = is_downward(words, finding)
        form = "line" if is_line else "pair" if is_pair else "levels"
        return words.say(f"answer.leaning.{form}", **said, is_lower=is_lower)
    if not is_pair or known["summary"]:
        said["groups"] = None
    elif not said["groups"]:  # a bare name can still follow "between"
        said["groups"] = [words.who(finding["variable"], end["value"]) for end in pair]
    return paragraph(
        words.say("answer.open", **said, allowed=allowed and _allowing(words, finding)),
        room and words.say(f"answer.room.{room}"),
    )
