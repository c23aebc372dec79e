"""The answer in words, without figures, with which page one opens."""

from logitreport.render.blocks import paragraph
from logitreport.render.page_one import reading, shapes
from logitreport.render.page_one.claims import (
    close_within,
    higher_for,
    is_joint,
    lies_in_tail,
    proviso,
    room_left,
    sides,
    size_word,
    slots,
)
from logitreport.render.page_one.counting import counts_suffice
from logitreport.render.page_one.facing import as_told, is_downward
from logitreport.render.page_one.other_outcomes import both_ends, in_exchange, where_it_lies
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding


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
        said |= sides(words, name, high, low)
    statement = words.say(f"answer.clear.{form}", **said | {"size": ""}, is_lower=False)
    return words.say("answer.strongest", where=words.among(ratio["given"]), statement=statement)


def _slots_of_form(words: Wording, finding: Finding, pair: Ends, form: str) -> dict[str, object]:
    """Those that only one of the sentences under `answer.clear` has."""
    name = finding["variable"]
    if form in ("peak", "trough"):
        start, end = shapes.turn(words.results, finding, form == "peak")
        shown = None if end is None else words.value(name, end)
        return {"turn": words.say("answer.turn", start=words.setting(name, start), end=shown)}
    if form == "extremes":
        ends = pair[::-1] if is_downward(words, finding) else pair
        tied = [[end, *reading.level_with(finding, end)] for end in ends]
        first, second = ([words.place(name, one["value"]) for one in own] for own in tied)
        return {"firsts": first, "seconds": second, "count": len(finding["points"])}
    if form == "levels" and (small := reading.outermost(finding, pair)):
        return {
            "small": words.place(name, small["value"]),
            "is_sure": reading.is_clearly_beyond(small, pair),
            "is_above": (small["chance"] or 0) > (pair.high["chance"] or 0),
        }
    if form == "tail" and (tail := finding.get("tail")):
        is_higher = tail["observed"] > tail["observed_in_rest"]
        value = words.value(name, tail["value"])
        return {"side": tail["side"], "value": value, "is_higher": is_higher}
    return {"small": None}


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
    said = slots(words, as_told(words, finding)) | {"size": size_word(words, finding)}
    if is_joint(words, finding):
        return paragraph(words.say("answer.depends", **said), _strongest(words, finding))
    form = _form(words, finding, pair)
    said |= _slots_of_form(words, finding, pair, form)
    said["partners"] = words.names(finding["tested_with"])
    statement = words.say(f"answer.clear.{form}", **said, is_lower=is_downward(words, finding))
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
        else both_ends(words, finding, pair) or in_exchange(words, finding, pair),
        finding["varies"]
        and words.say("answer.varies", **said, widest=_widest(words, finding, pair)),
        finding["tested_with"] and words.say("answer.entangled", **said),
    )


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
    if close_within(words, finding) and counts_suffice(words, finding):
        return words.say("answer.close", **said)
    has_events = words.has_chances and not any(map(reading.is_one_sided, pair))
    known = words.variables[finding["variable"]]
    is_line = known["kind"] in ("linear", "log") and pair.high["observed"] is None
    leans = seen > 0 or (is_line and not reading.is_reversed(words.results, finding))
    gap = finding["difference"]
    # Well inside its margin, and not so large beside the chance itself that it would catch the eye.
    is_flat = gap and reading.size(finding) < min(gap["ci_high"] or 0, pair.low["chance"] or 0) / 4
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
