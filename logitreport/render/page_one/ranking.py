"""The answer in words where several variables are in focus: what matters most."""

from collections.abc import Sequence
from itertools import pairwise

from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.page_one.claims import favoured, higher_for, proviso, slots
from logitreport.render.page_one.lead import one_answer
from logitreport.render.wording import Wording
from logitreport.results.checks import overturned_by
from logitreport.results.findings import Finding

MOST_TOLD = 3
_NEAR = 0.85  # a gap at least this share of the one before it is told as its equal


def _lacks(words: Wording, finding: Finding) -> bool:
    """Whether the chance is higher for those without the thing."""
    high = finding["high"]
    return bool(high and words.tag(finding["variable"], high["value"]) == words.say("tag.false"))


def _order(words: Wording, top: Sequence[Finding], is_all: bool) -> str:
    """The analyst's order need not be that of size, and then nothing is said to matter most."""
    names = [words.topic(one["variable"], holds=not _lacks(words, one)) for one in top]
    sizes = list(map(reading.size, top))
    if words.about["focus"] and (not is_all or sizes != sorted(sizes, reverse=True)):
        return ""
    tiers = [[names[0]]]
    for name, (before, own) in zip(names[1:], pairwise(sizes), strict=True):
        if own >= _NEAR * before or (words.has_chances and before - own < 1.5 / words.out_of):
            tiers[-1].append(name)
        else:
            tiers.append([name])
    are_equal = len(tiers[0]) == len(words.results["findings"])
    is_unsure = len(tiers[0]) == 1 and reading.could_swap(top)
    return words.say(
        "answer.order", tiers=list(map(listing, tiers)), are_equal=are_equal, is_unsure=is_unsure
    )


def _directions(words: Wording, top: Sequence[Finding]) -> str:
    if not favoured(words, top[0]):
        return one_answer(words, top[0])
    alike = [one for one in top if one["outcome"] == top[0]["outcome"]]
    said = slots(words, top[0])
    return words.say(
        "answer.directions", **said, way=higher_for(words, alike), proviso=proviso(words, alike)
    )


def _among_clear(words: Wording, findings: Sequence[Finding], clear: Sequence[Finding]) -> str:
    top = [one for one in clear[:MOST_TOLD] if reading.has_direction(one)]
    if findings[0] not in top:
        return paragraph(one_answer(words, findings[0]), top and _directions(words, top))
    # One that could not be judged may matter as much as any.
    is_whole = all(one["verdict"] != "unknown" for one in findings)
    # So may a small level, which the ranks pass over.
    apart = [one_answer(words, one) for one in clear[:MOST_TOLD] if reading.standout(one)]
    if len(top) == 1:
        others = [words.topic(one["variable"]) for one in findings if one is not top[0]]
        said = {"others": others, "has_focus": bool(words.about["focus"])}
        only = is_whole and len(clear) == 1 and words.say("answer.only", **said)
        return paragraph(one_answer(words, top[0]), only, *apart)
    # And so may one end of a number, or a finding that a refit has moved.
    is_whole &= not any(one.get("tail") for one in findings)
    is_whole &= not any(reading.is_moved(words.results, one) for one in top)
    order = is_whole and not apart and _order(words, top, len(clear) <= MOST_TOLD)
    ways = _directions(words, top)
    return paragraph(words.say("answer.ranked", order=order, ways=ways), *apart)


def ranked_answer(words: Wording, findings: Sequence[Finding]) -> str:
    """What matters most?"""
    if not any(map(reading.ends, findings)):
        return words.say("summary.undetermined")
    named = {
        verdict: words.names(one["variable"] for one in findings if one["verdict"] == verdict)
        for verdict in ("suggestive", "unknown")
    }
    unknown = {one["variable"] for one in findings if one["verdict"] == "unknown"}
    has_caution = unknown <= overturned_by(words.results["checks"])
    unsettled = {"names": named["unknown"], "has_caution": has_caution}
    clear = [one for one in findings if one["verdict"] == "clear" and reading.ends(one)]
    if clear or (words.about["focus"] and findings[0]["verdict"] != "unknown"):
        answer = _among_clear(words, findings, clear)
        is_told = findings[0]["verdict"] == "unknown"
        return paragraph(
            answer,
            named["unknown"]
            and not is_told
            and words.say("answer.unsettled", **unsettled, is_all=False),
        )
    if named["unknown"]:
        return words.say("answer.unsettled", **unsettled, is_all=True)
    hints = [one for one in findings if one["verdict"] == "suggestive"]
    # Directions are told only where every hint has one, and the plain figures agree with it.
    if (
        words.family == "nominal"
        or proviso(words, hints)
        or not all(favoured(words, one) for one in hints)
    ):
        hints = []
    return words.say(
        "answer.none",
        hints=named["suggestive"],
        way=higher_for(words, hints),
        count=len(findings),
        names=words.names((one["variable"] for one in findings), 4),
    )
