"""How to read odds, worked through with this report's own numbers."""

import math

from logitreport.render import effects, numbers
from logitreport.render.blocks import Part, ReportTable, TableRow, paragraph
from logitreport.render.contrasts import Contrast, log_ratio
from logitreport.render.findings import findings
from logitreport.render.wording import Wording
from logitreport.results import OddsRatio


def _odds(words: Wording, odds: float) -> dict[str, str]:
    ahead, against = numbers.odds_pair(odds)
    return {
        "odds": numbers.digits(odds, 3),
        "about": words.say("teaching.to", ahead=ahead, against=against),
        "log_odds": numbers.fixed(math.log(odds), 2),
    }


def _sides(words: Wording, outcome: str | None) -> list[list[str]]:
    """The levels on each side of the odds. A common slope is shown at the middle cut."""
    cuts = words.response["cuts"]
    if cuts:
        cut = words.cuts[outcome] if outcome else cuts[len(cuts) // 2]
        return [cut["toward"], cut["away"]]
    return [[outcome or words.response["target"] or ""], [words.response["reference"] or ""]]


def _example(words: Wording, best: Contrast | None) -> tuple[list[list[str]], list[float], str]:
    """Two sides, the chance of each, and whose chances they are."""
    levels = words.response["levels"]
    other_outcome = next(level for level in levels if level != words.response["reference"])
    outcome = other_outcome if words.family == "nominal" else None
    sides = _sides(words, best.clearest["outcome"] if best else outcome)
    groups = []
    if best and (ahead := best.chances(sides[0])):
        # A binary model stores only the target's chance.
        against = best.chances(sides[1]) or ([1 - sum(ahead[0])], [1 - sum(ahead[1])])
        for at, value in ((1, best.second), (0, best.first)):
            where = words.places({best.variable: value, **best.given})
            groups.append(([sum(ahead[at]), sum(against[at])], where))
    shares = dict(zip(levels, words.response["shares"], strict=True))
    overall = [sum(shares[level] for level in side) for side in sides], ""
    # Odds such as 99 to 1 move too much in rounding to make a good example.
    sums, where = next((group for group in groups if min(group[0]) * words.out_of >= 10), overall)
    return sides, sums, where


def _from_chance_to_odds(words: Wording, best: Contrast | None) -> Part:
    title = words.say("teaching.odds.title", has_chances=words.has_chances)
    if not words.has_chances:
        return Part(title, [words.say("teaching.odds.case_control")])
    levels, sums, where = _example(words, best)
    sides = [words.event, ""] if words.family == "binary" else [words.outcome(*s) for s in levels]
    odds = sums[0] / sums[1]
    slots = _odds(words, odds)
    worked = words.say(
        "teaching.odds.worked",
        where=where,
        one=sides[0],
        other=sides[1],
        chances=[words.chance(share) for share in sums],
        **slots,
    )
    back = words.say(
        "teaching.odds.back",
        probability=numbers.fixed(odds / (1 + odds), len(str(words.out_of)) - 1),
        is_nominal=words.family == "nominal",
        **slots,
    )
    return Part(title, [paragraph(words.say("teaching.odds.idea"), worked), back])


def _starting_point(words: Wording) -> Part | None:
    baseline = words.results["baseline"]
    known = [odds for odds in baseline["odds"] if odds["odds"]] if baseline else []
    if baseline is None or not known:
        return None
    first = known[0]
    chance = baseline["chances"][0] if words.family == "binary" else None
    is_firth = words.results["method"] == "firth"
    values = words.settings(baseline["values"], 10)
    text = paragraph(
        words.say(
            "teaching.intercept.group"
            if baseline["is_intercept"]
            else "teaching.intercept.typical",
            values=values,
            outside=words.names(baseline["outside"]),
        ),
        words.say(
            "teaching.intercept.odds",
            odds_of=words.odds_of(first["outcome"]),
            has_values=bool(values),
            chance=chance and words.chance(chance["estimate"] or 0),
            interval=chance and words.chance_span(chance),
            **_odds(words, first["odds"] or 1),
        ),
        baseline["is_intercept"] and is_firth and words.say("teaching.intercept.firth"),
        len(known) > 1 and words.say("teaching.intercept.several", is_ordinal=bool(words.cuts)),
    )
    return Part(words.say("teaching.intercept.title"), [text])


def _slope(words: Wording, ratio: OddsRatio) -> str | None:
    """How the log odds ratio comes from one coefficient, if the numbers show that it does."""
    name, change = ratio["variable"], log_ratio(ratio)
    step = words.variables[name]["step"] or 1
    factors = [1.0, step]
    if words.variables[name]["kind"] == "log":
        factors = [math.log(step), math.log2(step), math.log10(step)]
    for one in words.results["coefficients"]:
        for factor in factors:
            is_own = name in one["term"] and one["outcome"] == ratio["outcome"]
            if is_own and math.isclose((one["estimate"] or 0) * factor, change, rel_tol=1e-8):
                return words.say(
                    "teaching.ratio.slope",
                    term=one["term"],
                    slope=numbers.coefficient(one["estimate"]),
                    factor=factor != 1 and numbers.plain(numbers.rounded(factor, 4) or factor),
                    is_log=words.variables[name]["kind"] == "log",
                )
    return None


def _odds_are_not_chances(words: Wording, best: Contrast) -> str | None:
    known = best.chances([words.response["target"] or ""])
    if words.family != "binary" or known is None:
        return None
    before, ratio = known[0][0], best.clearest["estimate"] or 1
    odds = before / max(1 - before, 1e-17)
    after = odds * ratio / (1 + odds * ratio)
    shown = [numbers.rounded(chance * words.out_of) for chance in (before, after)]
    if not 0 < min(shown) < max(shown) < words.out_of:
        return None
    return words.say(
        "teaching.ratio.not_chances",
        before=words.chance(before),
        after=words.chance(after),
        odds_before=numbers.digits(odds, 3),
        odds_after=numbers.digits(odds * ratio, 3),
        # With two digits, the reader's own multiplication would not come out.
        ratio=numbers.ratio(ratio, 3),
        chance_ratio=numbers.ratio(shown[1] / shown[0]),
        averaged=words.chance(after) != words.chance(known[1][0]) and words.chance(known[1][0]),
    )


def _odds_ratio(words: Wording, best: Contrast) -> Part:
    ratio = best.clearest
    change = numbers.rounded(log_ratio(ratio), 9)
    worked = words.say(
        "teaching.ratio.worked",
        odds_of=words.odds_of(ratio["outcome"]),
        change=numbers.digits(change, 3),
        size=numbers.digits(abs(change), 3),
        is_higher=change >= 0,
        **words.ratio(ratio),
        **effects.sides(words, best),
    )
    text = [
        paragraph(words.say("teaching.ratio.idea"), worked, _slope(words, ratio)),
        _odds_are_not_chances(words, best) or words.say("teaching.ratio.caution"),
    ]
    return Part(words.say("teaching.ratio.title"), text)


def _cuts(words: Wording) -> Part:
    is_upward = words.response["target"] == words.response["levels"][-1]
    rows = [
        TableRow(
            cut["name"],
            [
                words.say(
                    "teaching.cuts.at_least" if is_upward else "teaching.cuts.at_most",
                    name=words.outcome_in_prose(cut["toward"][0 if is_upward else -1]),
                ),
                words.cut_odds(cut),
            ],
        )
        for cut in words.response["cuts"]
    ]
    head = [words.say(f"teaching.cuts.{key}") for key in ("cut", "event", "odds_of")]
    text = words.say(
        "teaching.cuts.idea",
        target=words.outcome_in_prose(words.response["target"] or ""),
        is_upward=is_upward,
        nonparallel=words.names(words.about["nonparallel"]),
    )
    table = ReportTable("scale", words.say("teaching.cuts.caption"), head, rows, numeric=False)
    return Part(words.say("teaching.cuts.title"), [text], tables=[table])


def teaching(words: Wording) -> list[Part]:
    found = findings(words.results)
    base = words.family == "nominal" and words.outcome(words.response["reference"] or "")
    parts = [
        _from_chance_to_odds(words, found.headline),
        _cuts(words) if words.cuts else None,
        Part(words.say("teaching.base.title"), [words.say("teaching.base.idea", base=base)])
        if base
        else None,
        _starting_point(words),
        _odds_ratio(words, found.headline) if found.headline else None,
        Part(words.say("teaching.interval.title"), [words.say("teaching.interval.idea")]),
    ]
    return [part for part in parts if part]
