"""How to read odds, worked through with this report's own numbers."""

import math

from logitreport.render import numbers
from logitreport.render.blocks import Part, paragraph
from logitreport.render.sections.counts import is_against_its_count
from logitreport.render.topics import grouping
from logitreport.render.wording import Wording
from logitreport.results import OddsRatio


def _odds(words: Wording, odds: float) -> dict[str, str]:
    ahead, against = numbers.odds_pair(odds)
    return {
        "odds": numbers.digits(odds, 3),
        "about": words.say("teaching.to", ahead=ahead, against=against),
        "log_odds": numbers.fixed(math.log(odds), 2),
    }


def _sides(words: Wording) -> list[list[str]]:
    """The levels on each side of the odds. A scale is shown at its middle cut."""
    response = words.response
    if cuts := response["cuts"]:
        return [cuts[len(cuts) // 2]["toward"], cuts[len(cuts) // 2]["away"]]
    other = next(level for level in response["levels"] if level != response["reference"])
    return [[other], [response["reference"] or ""]]


def _from_chance_to_odds(words: Wording) -> Part:
    title = words.say("teaching.odds.title", has_chances=words.has_chances)
    if not words.has_chances:
        return Part(title, [words.say("teaching.odds.case_control")])
    shares = dict(zip(words.response["levels"], words.response["shares"], strict=True))
    if None in shares.values():
        return Part(title, [words.say("teaching.odds.idea")])
    levels = _sides(words)
    sums = [sum(shares[level] or 0 for level in side) for side in levels]
    sides = [words.event, ""] if words.family == "binary" else [words.outcome(*s) for s in levels]
    odds = sums[0] / sums[1]
    slots = _odds(words, odds)
    worked = words.say(
        "teaching.odds.worked",
        one=sides[0],
        other=sides[1],
        chances=[words.chance(share) for share in sums],
        **slots,
    )
    back = words.say(
        "teaching.odds.back",
        probability=numbers.fixed(odds / (1 + odds), round(math.log10(words.out_of))),
        is_nominal=words.family == "nominal",
        **slots,
    )
    return Part(title, [paragraph(words.say("teaching.odds.idea"), worked, back)])


def _starting_point(words: Wording) -> Part | None:
    baseline = words.results["baseline"]
    known = [odds for odds in baseline["odds"] if odds["odds"]] if baseline else []
    if baseline is None or not known:
        return None
    first = known[0]
    odds, chance = first["odds"] or 1, baseline["chances"][0]
    # A chance that is averaged over sites, or set to 0 by a count, does not follow from the odds.
    follows = math.isclose(chance["estimate"] or 0, odds / (1 + odds), rel_tol=1e-3)
    is_firth = words.results["method"] == "firth"
    values = words.settings(baseline["values"])
    text = paragraph(
        words.say(
            "teaching.intercept.group"
            if baseline["is_intercept"]
            else "teaching.intercept.typical",
            values=values,
            is_long=len(baseline["values"]) > 5,
            outside=words.names(baseline["outside"]),
        ),
        words.say(
            "teaching.intercept.odds",
            odds_of=words.odds_of(first["outcome"]),
            has_values=bool(values),
            chance=words.family == "binary" and follows and words.chance(chance["estimate"] or 0),
            interval=words.chance_span(chance),
            **_odds(words, odds),
        ),
        grouping.in_the_lesson(words),
        baseline["is_intercept"] and is_firth and words.say("teaching.intercept.firth"),
        len(known) > 1 and words.say("teaching.intercept.several", is_ordinal=bool(words.cuts)),
    )
    return Part(words.say("teaching.intercept.title"), [text])


def _slope(words: Wording, ratio: OddsRatio) -> str | None:
    """How the log odds ratio comes from one coefficient, if the numbers show that it does."""
    name, change = ratio["variable"], math.log(ratio["estimate"] or 1)
    step = words.variables[name]["step"] or 1
    factors = [1.0, step]
    if words.variables[name]["kind"] == "log":
        factors = [math.log(step), math.log2(step), math.log10(step)]
    for one in words.results["coefficients"]:
        for factor in factors:
            is_own = one["outcome"] == ratio["outcome"]
            if is_own and math.isclose((one["estimate"] or 0) * factor, change, rel_tol=1e-8):
                return words.say(
                    "teaching.ratio.slope",
                    term=one["term"],
                    slope=numbers.coefficient(one["estimate"]),
                    factor=factor != 1 and numbers.plain(numbers.rounded(factor, 4) or factor),
                    is_log=words.variables[name]["kind"] == "log",
                )
    return None


def _odds_are_not_chances(words: Wording, ratio: OddsRatio) -> str:
    for gap in words.results["differences"] if words.family == "binary" else ():
        is_same = all(gap[key] == ratio[key] for key in ("variable", "from", "to", "given"))
        before, after = gap["chance_from"] or 0, gap["chance_to"] or 0
        # Below 10 in 100, the rounded chances would not give the ratio that is printed.
        if is_same and min(before, after, 1 - before, 1 - after) * words.out_of >= 10:
            return words.say(
                "teaching.ratio.not_chances",
                before=words.chance(before),
                after=words.chance(after),
                chance_ratio=numbers.digits(after / before, 2),
            )
    return words.say("teaching.ratio.caution")


def _odds_ratio(words: Wording, ratio: OddsRatio) -> Part:
    name, change = ratio["variable"], numbers.rounded(math.log(ratio["estimate"] or 1), 9)
    worked = words.say(
        "teaching.ratio.worked",
        odds_of=words.odds_of(ratio["outcome"]),
        change=numbers.digits(change, 3),
        size=numbers.digits(abs(change), 3),
        is_higher=change >= 0,
        first=words.place(name, ratio["from"]),
        second=words.place(name, ratio["to"]),
        given=words.among(ratio["given"]),
        **words.ratio(ratio),
    )
    idea, caution = words.say("teaching.ratio.idea"), _odds_are_not_chances(words, ratio)
    text = paragraph(idea, worked, _slope(words, ratio), caution)
    return Part(words.say("teaching.ratio.title"), [text])


def _example(words: Wording) -> OddsRatio | None:
    """Of the leading finding's ratios, the one with the least p-value."""
    ranked = [
        finding["variable"]
        for finding in words.results["findings"]
        if finding["odds_ratio"] and finding["verdict"] != "unknown"
    ]
    usable = [
        ratio
        for ratio in words.results["odds_ratios"]
        if ranked and ratio["variable"] == ranked[0]
        if ratio["estimate"] and not is_against_its_count(words, ratio)
    ]
    return min(
        usable,
        key=lambda one: (round(one["p_value"] or 0, 9), -(one["estimate"] or 0)),
        default=None,
    )


def _cuts(words: Wording) -> Part:
    is_upward = words.response["target"] == words.response["levels"][-1]
    text = words.say(
        "teaching.cuts.idea",
        target=words.outcome_in_prose(words.response["target"] or ""),
        is_upward=is_upward,
        holds=words.results["chances_from"] == "model",
        first=words.cut_odds(words.response["cuts"][0]),
        nonparallel=words.names(words.about["nonparallel"]),
    )
    return Part(words.say("teaching.cuts.title"), [text])


def teaching(words: Wording) -> list[Part]:
    # Where proportional odds fails, the intercepts and slopes would teach figures that are wrong.
    example, holds = _example(words), words.results["chances_from"] == "model"
    base = words.family == "nominal" and words.outcome(words.response["reference"] or "")
    parts = [
        _from_chance_to_odds(words),
        _cuts(words) if words.cuts else None,
        Part(words.say("teaching.base.title"), [words.say("teaching.base.idea", base=base)])
        if base
        else None,
        _starting_point(words) if holds else None,
        _odds_ratio(words, example) if example and holds else None,
        Part(words.say("teaching.interval.title"), [words.say("teaching.interval.idea")]),
    ]
    return [part for part in parts if part]
