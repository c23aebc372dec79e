"""What was counted for a finding, before the model has any say."""

from collections.abc import Sequence

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.gaps import rounded_gap
from logitreport.render.page_one import reading
from logitreport.render.page_one.claims import slots, toward
from logitreport.render.page_one.facing import is_downward
from logitreport.render.page_one.reading import Ends
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding, FindingPoint
from logitreport.results.values import Value

_MOST_LISTED = 4
_SMALL_GAP = 2  # in the report's denominator
_NEAR = 0.05
_NEAR_SHARE = 0.25  # of a share itself, and of the gap between two


def is_as_counted(finding: Finding) -> bool:
    """Whether the model's chances are just the plain shares."""
    return all(
        point["observed"] is not None
        and point["chance"] is not None
        and abs(point["chance"] - point["observed"]) < 1e-6
        for point in finding["points"]
    )


def is_near(words: Wording, share: float | None, chance: float | None) -> bool:
    if share is None or chance is None:
        return False
    allowed = min(_NEAR, _NEAR_SHARE * min(share, 1 - share))
    return abs(chance - share) <= max(allowed, 1 / words.out_of)


def is_only_counted(words: Wording, finding: Finding, pair: Ends) -> bool:
    """Whether the model has no chances to give, or only ones that would mislead."""
    is_empty = any(reading.is_empty(words.results, end) for end in pair)
    return is_empty or finding["verdict"] == "unknown"


def counts_suffice(words: Wording, finding: Finding) -> bool:
    """Whether the plain shares tell the whole story, so that a second set would only confuse."""
    pair, gap, points = reading.ends(finding), finding["difference"], finding["points"]
    if pair is None or pair.high["observed"] is None or pair.low["observed"] is None:
        return False
    if gap is None or is_as_counted(finding) or is_only_counted(words, finding, pair):
        return True
    shares = [point["observed"] or 0 for point in points]
    are_outermost = (pair.high["observed"], pair.low["observed"]) == (max(shares), min(shares))
    if reading.are_extremes(words.results, finding, pair) and not are_outermost:
        return False
    if finding["explained_by"] or finding["among"]:
        return False
    seen, size = pair.high["observed"] - pair.low["observed"], reading.size(finding)
    if len(words.predictors) == 1:  # the model only smooths them
        return seen * size > 0 and (gap["ci_low"] or 0) <= seen <= (gap["ci_high"] or 0)
    is_alike = abs(seen - size) <= max(_NEAR_SHARE * abs(size), 1 / words.out_of)
    return is_alike and all(is_near(words, one["observed"], one["chance"]) for one in points)


def decimals(words: Wording, finding: Finding) -> int:
    """Of a finding's chances: none, unless its gap is too small to show without."""
    pair, difference = reading.ends(finding), finding["difference"]
    if (
        pair is None
        or difference is None
        or abs(reading.size(finding)) * words.out_of >= _SMALL_GAP
    ):
        return 0
    if finding["verdict"] != "clear" or (
        counts_suffice(words, finding) and not is_as_counted(finding)
    ):
        return 0
    chances = pair.low["chance"] or 0, pair.high["chance"] or 0
    return rounded_gap(*chances, difference, words.out_of).places


def in_order(words: Wording, finding: Finding) -> list[FindingPoint]:
    """Two levels go as the text has them, and more by their own order, if they have one."""
    points, name = list(finding["points"]), finding["variable"]
    names = [str(point["value"]) for point in points]
    shown = [words.value(name, one).lower() for one in names]
    is_alphabetical = names == sorted(names) and not any(map(str.isdigit, "".join(names)))
    if len(points) > 2 and not is_alphabetical:
        return points
    scale = words.say("word.scale").split()
    if len(points) > 2 and set(shown) <= set(scale):
        return sorted(points, key=lambda one: scale.index(shown[points.index(one)]))
    is_counted = counts_suffice(words, finding)
    points.sort(key=lambda point: -((point["observed"] if is_counted else point["chance"]) or 0))
    return points[::-1] if len(points) == 2 and is_downward(words, finding) else points


def _share(
    words: Wording, finding: Finding, point: FindingPoint, first: FindingPoint, has_counts: bool
) -> str:
    form = "none" if point["events"] == 0 else "all" if reading.is_one_sided(point) else "some"
    after = None if point is first else first["value"]
    return words.say(
        f"told.share.{form}",
        where=words.place(finding["variable"], point["value"], after, is_counted=True),
        share=words.chance(
            point["observed"] or 0, decimals(words, finding) * is_as_counted(finding)
        ),
        has_counts=has_counts and not words.about["sampling_weights"],
        events=numbers.count(point["events"] or 0),
        total=numbers.count(point["total"] or 0),
    )


def standing_out(words: Wording, finding: Finding) -> str:
    """The small level in which the link lies."""
    if not words.has_chances or (found := reading.standout(finding)) is None:
        return ""
    share = _share(words, finding, found[0], found[0], has_counts=True)
    return words.say("told.standout", share=share, outcome=words.chance_of(finding["outcome"]))


def in_the_tail(words: Wording, finding: Finding) -> str:
    """Where one end of a number differs by more than the two compared values show."""
    if (tail := finding.get("tail")) is None:
        return ""
    return words.say(
        "told.tail",
        **slots(words, finding),
        side=tail["side"],
        value=words.value(finding["variable"], tail["value"]),
        total=numbers.count(tail["total"]),
        shares=[words.chance(tail["observed"]), words.chance(tail["observed_in_rest"])],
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
        who=words.who(name, value),
        totals=[numbers.count(total) for _, total in sides],
        shares=[numbers.percent(count / total) for count, total in sides],
    )


def other_outcomes(words: Wording, finding: Finding, pair: Ends) -> str:
    """The rest of a few outcomes without an order, in the same two groups."""
    levels, known = words.response["levels"], words.variables[finding["variable"]]
    if words.family != "nominal" or len(levels) > _MOST_LISTED or len(known["counts"]) != 2:
        return ""
    shares = {one["value"]: one["shares"] for one in known["counts"]}
    both = [shares[end["value"]] for end in pair]
    if None in (*both[0], *both[1]):
        return ""
    others = [
        (words.outcome(level), *(words.chance(own[at] or 0) for own in both))
        for at, level in enumerate(levels)
        if level != finding["outcome"]
    ]
    return words.say("told.other_outcomes", others=others)


def observed(words: Wording, finding: Finding, pair: Ends, is_brief: bool) -> str:
    """Every level, if they are few and there is room. Otherwise the two ends."""
    if not words.has_chances:
        return _among_cases(words, finding, pair)
    if pair.high["observed"] is None or pair.low["observed"] is None:
        return ""
    points = [point for point in in_order(words, finding) if point["observed"] is not None]
    is_whole = 2 < len(points) <= _MOST_LISTED and not is_brief
    told = points if is_whole else list(pair)
    has_counts = not (is_brief or is_whole)
    are_outer = reading.are_extremes(words.results, finding, reading.ends(finding) or pair)
    is_partial = len(points) > _MOST_LISTED and not (is_brief or are_outer)
    return paragraph(
        words.say(
            "told.counted",
            **slots(words, finding),
            shares=[_share(words, finding, point, told[0], has_counts) for point in told],
            stands_alone=counts_suffice(words, finding),
            names_outcome=is_brief or words.family != "binary",
        ),
        not is_whole and standing_out(words, finding),
        is_partial and not reading.standout(finding) and words.say("told.larger_levels"),
    )


def _more_of(words: Wording, other: str, raises_the_chance: bool) -> str:
    """Those whose value of `other` goes with the higher chance, or else with the lower."""
    ratios = [one for one in words.results["odds_ratios"] if one["variable"] == other]
    known = words.variables[other]
    if words.family != "binary" or len(ratios) != 1 or known["kind"] == "curve":
        return ""
    ratio = ratios[0]
    is_up = ((ratio["estimate"] or 1) > 1) == raises_the_chance
    ends = (ratio["to"], ratio["from"]) if is_up else (ratio["from"], ratio["to"])
    is_known = ratio["estimate"] and (known["summary"] or words.is_group(other, ends[0]))
    return toward(words, other, *ends) if is_known else ""


def explained(words: Wording, finding: Finding, pair: Ends) -> str:
    """How the two groups differ in the variable that accounts for most of the change."""
    other = finding["explained_by"]
    if not other or finding["verdict"] == "unknown":
        return ""
    seen = (pair.high["observed"] or 0) - (pair.low["observed"] or 0)
    size, name = reading.size(finding), finding["variable"]
    return words.say(
        "told.explained",
        other=words.topic(other),
        who=words.is_group(name, pair.high["value"]) and words.who(name, pair.high["value"]),
        is_number=bool(words.variables[other]["summary"]),
        more=_more_of(words, other, raises_the_chance=seen > size),
        is_higher=seen > size,
        kept=size / seen if seen else None,
        is_clear=finding["verdict"] == "clear",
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
            for point in one_sided[:_MOST_LISTED]
            if (limit := point["ci_high"] if point["events"] == 0 else point["ci_low"]) is not None
        )
    )
