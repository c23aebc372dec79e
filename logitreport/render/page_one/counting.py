"""What was counted for a finding, before the model has any say."""

from collections.abc import Sequence

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.gaps import rounded_gap
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.page_one.lead import slots
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding, FindingPoint
from logitreport.results.values import Value

_MOST_ONE_SIDED = 4
_NEAR, _NEAR_SHARE = 3, 0.15  # in the report's denominator, and as a share of the figure itself
_NEAR_GAP = 0.3  # as a share of the gap between the two chances


def decimals(words: Wording, finding: Finding) -> int:
    """Of a finding's chances, so that the reader's subtraction gives the gap that is printed."""
    pair, difference = reading.ends(finding), finding["difference"]
    if pair is None or difference is None:
        return 0
    chances = pair.low["chance"] or 0, pair.high["chance"] or 0
    return rounded_gap(*chances, difference, words.out_of).places


def is_as_counted(finding: Finding) -> bool:
    """Whether the model's chances are just the plain shares, which are then told once."""
    return all(
        point["observed"] is not None
        and point["chance"] is not None
        and abs(point["chance"] - point["observed"]) < 1e-6
        for point in finding["points"]
    )


def is_near_counted(words: Wording, finding: Finding) -> bool:
    """Whether the plain shares differ so little from the chances that both would only confuse."""
    pair = reading.ends(finding)
    if pair is None or finding["explained_by"] or finding["among"]:
        return False
    if reading.standout(finding) or not reading.are_extremes(words.results, finding, pair):
        return False  # the counts of the other levels are part of the answer
    is_same = True
    for point in finding["points"]:
        chance, share = point["chance"], point["observed"]
        if chance is None or share is None:
            return False
        if abs(chance - share) > min(_NEAR / words.out_of, _NEAR_SHARE * min(share, 1 - share)):
            return False
        is_same &= point not in pair or words.chance(chance) == words.chance(share)
    seen, gap = (pair.high["observed"] or 0) - (pair.low["observed"] or 0), reading.size(finding)
    return not is_same and abs(seen - gap) <= _NEAR_GAP * abs(gap)


def _share(
    words: Wording, finding: Finding, point: FindingPoint, first: FindingPoint, is_brief: bool
) -> str:
    places = decimals(words, finding) if is_as_counted(finding) else 0
    form = "none" if point["events"] == 0 else "all" if reading.is_one_sided(point) else "some"
    return words.say(
        f"told.share.{form}",
        where=words.other_place(finding["variable"], point["value"], first["value"], True),
        share=words.chance(point["observed"] or 0, places),
        has_counts=not (is_brief or words.about["sampling_weights"]),
        events=numbers.count(point["events"] or 0),
        total=numbers.count(point["total"] or 0),
    )


def standing_out(words: Wording, finding: Finding) -> str:
    """The small level in which the link lies."""
    if not words.has_chances or (found := reading.standout(finding)) is None:
        return ""
    share = _share(words, finding, found[0], found[0], is_brief=False)
    return words.say("told.standout", share=share, outcome=words.chance_of(finding["outcome"]))


def other_levels(words: Wording, finding: Finding, pair: Ends) -> str:
    """Where the levels are few, those that are not compared are told too."""
    rest = [one for one in finding["points"] if one not in pair and one["observed"] is not None]
    if reading.standout(finding):
        return standing_out(words, finding)
    if len(rest) > 2 and not reading.are_extremes(words.results, finding, pair):
        return words.say("told.larger_levels")
    if not (words.has_chances and 0 < len(rest) <= 2):
        return ""
    shares = [_share(words, finding, point, rest[0], is_brief=False) for point in rest]
    return words.say(
        "told.other_levels",
        shares=listing(shares),
        outcome=is_as_counted(finding) and words.chance_of(finding["outcome"]),
    )


def shares_by_outcome(words: Wording, finding: Finding, value: Value) -> list[tuple[float, float]]:
    """How many had the value, and of how many: among those with the outcome, and the others."""
    at = words.response["levels"].index(finding["outcome"])
    levels = words.variables[finding["variable"]]["counts"]
    found = next((one["counts"] for one in levels if one["value"] == value), [None])
    if None in found:
        return []
    counts, totals = ([count or 0 for count in own] for own in (found, words.response["counts"]))
    return [(counts[at], totals[at]), (sum(counts) - counts[at], sum(totals) - totals[at])]


def _among_cases(words: Wording, finding: Finding, pair: Ends) -> str:
    """Where the study chose by outcome, only the shares within each outcome mean anything."""
    name, value = finding["variable"], pair.high["value"]
    if not (sides := shares_by_outcome(words, finding, value)):
        return ""
    return words.say(
        "told.among_cases",
        outcome=words.chance_of(finding["outcome"]),
        setting=words.setting(name, value),
        group=words.people(name, value),
        totals=[numbers.count(total) for _, total in sides],
        shares=[numbers.percent(count / total) for count, total in sides],
    )


def observed(words: Wording, finding: Finding, pair: Ends, is_brief: bool) -> str:
    if not words.has_chances:
        return _among_cases(words, finding, pair)
    if pair.high["observed"] is None or pair.low["observed"] is None:
        return ""
    seen = pair.high["observed"] - pair.low["observed"]
    # Counts that tell the opposite story are named in full, and have the larger first.
    is_reversed = not is_brief and seen * reading.size(finding) < 0
    order = sorted(pair, key=lambda end: -(end["observed"] or 0)) if is_reversed else list(pair)
    shares = [_share(words, finding, end, order[0], is_brief) for end in order]
    return paragraph(
        words.say(
            "told.counted",
            **slots(words, finding),
            shares=shares,
            is_brief=is_brief,
            stands_alone=is_as_counted(finding),
            is_weighted=bool(words.about["sampling_weights"]),
        ),
        finding["explained_by"]
        and finding["verdict"] != "unknown"
        and words.say(
            "told.explained",
            other=words.name(finding["explained_by"]),
            kept=reading.size(finding) / seen if seen else None,
        ),
    )


def room_for_more(words: Wording, finding: Finding, points: Sequence[FindingPoint]) -> str:
    """A level in which none or all had the outcome is told by the limit that its size allows."""
    one_sided = [point for point in points if reading.is_empty(words.results, point)]
    return paragraph(
        *(
            words.say(
                "told.room.none" if point["events"] == 0 else "told.room.all",
                where=words.place(finding["variable"], point["value"]),
                total=numbers.count(point["total"] or 0),
                limit=words.chance(limit),
            )
            for point in one_sided[:_MOST_ONE_SIDED]
            if (limit := point["ci_high"] if point["events"] == 0 else point["ci_low"]) is not None
        )
    )
