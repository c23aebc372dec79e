"""The answer in words, without figures, with which page one opens."""

from collections.abc import Sequence

from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading, shapes
from logitreport.render.page_one.facing import as_told, end_of_range, is_downward
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding

_SMALL, _LARGE = 1.5, 2  # odds ratios


def _size(words: Wording, finding: Finding) -> str:
    """A gap is not called small if some level lies beyond the two that are compared."""
    size, pair = reading.magnitude(finding), reading.ends(finding)
    is_whole = pair and reading.are_extremes(words.results, finding, pair)
    return size if size == "large" or is_whole else ""


def _much(words: Wording, size: str) -> str:
    """To stand before "higher" or "lower"."""
    return size and words.say(f"answer.much.{size}") + " "


def slots(words: Wording, finding: Finding) -> dict[str, object]:
    """Those that every sentence about a finding has."""
    name, pair = finding["variable"], reading.ends(finding)
    outcome = words.chance_of(finding["outcome"])
    return {
        "name": words.name(name),
        "the_name": words.say("name.definite", name=words.name(name)),
        "outcome": outcome,
        "topic": outcome if words.family == "binary" else words.outcome_name,
        "the_chance_is": words.say("answer.the_chance_is", outcome=outcome),
        "high": pair
        and (end_of_range(words, finding, pair) or words.place(name, pair.high["value"])),
        "low": pair
        and (
            end_of_range(words, finding, pair[::-1])
            or words.other_place(name, pair.low["value"], pair.high["value"])
        ),
        "much": _much(words, _size(words, finding)),
        "is_count": words.counts_things(name),
        "is_date": words.variables[name]["is_date"],
        "others": words.names(words.variables[name]["interacts_with"]),
    }


def _form(words: Wording, finding: Finding, pair: Ends) -> str:
    variable = words.variables[finding["variable"]]
    if not reading.has_direction(finding):
        return "differs"
    if variable["summary"]:
        shape = shapes.shape(words.results, finding, pair)
        # A curve need not climb all the way, so only its two ends are set against each other.
        is_bent = variable["kind"] == "curve" and shape in ("rising", "falling")
        return f"mostly_{shape}" if is_bent else shape
    if len(finding["points"]) == 2:
        return "lower" if is_downward(words, finding) else "pair"
    if not reading.are_extremes(words.results, finding, pair):
        return "levels"
    return "lowest" if is_downward(words, finding) else "extremes"


def way(words: Wording, finding: Finding) -> tuple[str, str] | None:
    """Which way the chance goes, and where: "higher" and "for women", or "falling" and "age"."""
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None or not reading.has_direction(finding) or _crosses(words, finding, pair):
        return None
    if not words.variables[name]["summary"]:
        if len(finding["points"]) == 2 and is_downward(words, finding):
            return "lower", words.place(name, pair.low["value"])
        return "higher", words.place(name, pair.high["value"])
    shape = shapes.shape(words.results, finding, pair)
    if shape in ("rising", "falling"):
        return shape, words.name(name)
    if shape == "uneven":
        return "higher", words.place(name, pair.high["value"])
    return "higher", words.say(f"answer.ways.{shape}", name=words.name(name))


def ways(words: Wording, findings: Sequence[Finding]) -> list[str]:
    """Clauses such as "is higher for women" and "falls with age", each kind once."""
    kinds: dict[tuple[str, str], list[str]] = {}
    for one in findings:
        if found := way(words, one):
            # The order already tells which are large.
            much = _much(words, "small") if _size(words, one) == "small" else ""
            kinds.setdefault((found[0], much), []).append(found[1])
    return [
        words.say(f"answer.ways.{kind}", much=much, where=listing(places))
        for (kind, much), places in kinds.items()
    ]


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
        said |= {"high": words.place(name, high), "low": words.other_place(name, low, high)}
    statement = words.say(f"answer.clear.{form}", **said)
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
    """Of several outcomes without an order, the one that gives way."""
    against = finding["odds_ratio"] and finding["odds_ratio"]["against"]
    if not against or words.family != "nominal" or not reading.has_direction(finding):
        return ""
    high, low = reading.chances_of(words.results, finding, against, pair)
    if high is None or low is None or high >= low:
        return ""
    return words.say("answer.exchange", outcome=words.chance_of(against))


def _as_counted(words: Wording, finding: Finding, pair: Ends) -> str:
    """What the plain shares say, where the like-for-like chances tell another story."""
    if pair.high["observed"] is None:
        is_rising = reading.is_after(pair.low["value"], pair.high["value"])
        return words.say("answer.taken_alone", **slots(words, finding), is_rising=is_rising)
    more, less = sorted(pair, key=lambda end: -(end["observed"] or 0))
    return words.say(
        "answer.as_counted",
        outcome=words.chance_of(finding["outcome"]),
        more=words.among({finding["variable"]: more["value"]}),
        less=words.other_place(finding["variable"], less["value"], more["value"], True),
    )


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
        low=words.other_place(name, low, high),
        chances=list(map(words.chance, chances)),
    )


def proviso(words: Wording, findings: Sequence[Finding]) -> str:
    """What a statement must open with, where the plain figures go the other way."""
    if not any(reading.is_reversed(words.results, one) for one in findings):
        return ""
    return words.say("answer.proviso", is_adjusted=len(words.predictors) > 1)


def _widest(words: Wording, finding: Finding, pair: Ends) -> str:
    """The group of an interaction in which the two chances lie furthest apart."""
    gaps = []
    for group in reading.grid(words.results, finding):
        high, low = (group.chances.get(end["value"]) for end in pair)
        if high is not None and low is not None:
            gaps.append((high - low, words.among(group.given)))
    return max(gaps)[1] if len(gaps) > 1 else ""


def _clear(words: Wording, finding: Finding, pair: Ends) -> str:
    said = slots(words, finding)
    if is_joint(words, finding):
        return paragraph(words.say("answer.depends", **said), _strongest(words, finding))
    form, name = _form(words, finding, pair), finding["variable"]
    if form == "lower":
        said["low"] = words.place(name, pair.low["value"])
        said["high"] = words.other_place(name, pair.high["value"], pair.low["value"])
    if form in ("peak", "trough"):
        said["turn"] = _turn(words, finding, form)
    said["partners"] = words.names(finding["tested_with"])
    statement = words.say(f"answer.clear.{form}", **said)
    allowed = finding["explained_by"] and words.name(finding["explained_by"])
    seen = (pair.high["observed"] or 0) - (pair.low["observed"] or 0)
    opening = form not in ("differs", "peak", "trough", "uneven") and proviso(words, [finding])
    counted = opening and _as_counted(words, finding, pair)
    return paragraph(
        counted,
        words.say(
            "answer.statement",
            statement=statement,
            allowed=counted and allowed,
            proviso=opening,
            varies=finding["varies"],
        ),
        form not in ("pair", "lower", "differs")
        and words.family == "binary"
        and not allowed
        and (size := _size(words, finding))
        and words.say("answer.size", size=size),
        allowed
        and seen > 0
        and words.say("answer.narrows", allowed=allowed, is_narrower=reading.size(finding) < seen),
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
    return "small" if is_whole and reach < _SMALL else ""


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
        way, opening = listing(ways(words, [finding])), proviso(words, [finding])
        return words.say("answer.suggestive", **said, way=way, proviso=opening)
    groups = [words.people(finding["variable"], point["value"]) for point in finding["points"]]
    # Allowing for another variable explains a gap away only if it leaves less of it.
    seen = (pair.high["observed"] or 0) - (pair.low["observed"] or 0)
    is_explained = finding["explained_by"] and reading.size(finding) < abs(seen)
    counted = is_explained and _as_counted(words, finding, pair)
    is_pair = len(finding["points"]) == 2 and words.has_chances and words.family == "binary"
    has_events = not any(map(reading.is_one_sided, pair))
    if is_pair and has_events and seen > 0 and not counted and room_left(words, finding) == "large":
        return words.say(
            "answer.leaning",
            **slots(words, as_told(words, finding)),
            is_lower=is_downward(words, finding),
        )
    return paragraph(
        counted,
        words.say(
            "answer.open",
            **said,
            groups=len(groups) == 2 and all(groups) and listing(groups),
            allowed=counted and words.name(finding["explained_by"] or ""),
        ),
        (room := room_left(words, finding)) and words.say(f"answer.room.{room}"),
    )
