"""What the report says about one comparison."""

from collections.abc import Sequence

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.contrasts import (
    Contrast,
    direction,
    is_vague,
    rounded_gap,
)
from logitreport.render.numbers import listing
from logitreport.render.wording import Wording, key_of
from logitreport.results import Difference, OddsRatio

MOST_OUTCOMES = 5


def sides(words: Wording, contrast: Contrast) -> dict[str, str]:
    return {
        "first": words.place(contrast.variable, contrast.first),
        "second": words.place(contrast.variable, contrast.second),
        "given": words.places(contrast.given),
    }


def chance_sentence(words: Wording, contrast: Contrast, difference: Difference) -> str:
    places = rounded_gap(difference, words.out_of).places
    return words.say(
        "chance.pair",
        outcome=words.chance_of(difference["outcome"]),
        first_chance=words.chance(difference["chance_from"] or 0, places),
        second_chance=words.chance(difference["chance_to"] or 0, places),
        **sides(words, contrast),
    )


def gap_sentence(words: Wording, difference: Difference) -> str:
    gap = rounded_gap(difference, words.out_of)
    if gap.low is None or gap.high is None:
        interval = words.span(None, None)
    else:
        form = "more" if gap.low >= 0 else "fewer" if gap.high <= 0 else "either"
        ends = [numbers.limit(abs(end), gap.places) for end in (gap.low, gap.high)]
        interval = words.say(f"gap.interval.{form}", low=ends[0], high=ends[1])
    form = "more" if gap.size > 0 else "fewer" if gap.size < 0 else "same"
    size = numbers.fixed(abs(gap.size), gap.places)
    return words.say(f"gap.{form}", size=size, interval=interval, has_limits=gap.low is not None)


def gap_cell(words: Wording, difference: Difference) -> str:
    if difference["estimate"] is None:
        return words.say("number.unknown")
    gap = rounded_gap(difference, words.out_of)
    ends = [None if end is None else numbers.limit(end, gap.places) for end in (gap.low, gap.high)]
    return words.cell(numbers.fixed(gap.size, gap.places), words.span(*ends))


def odds_sentence(words: Wording, contrast: Contrast, ratio: OddsRatio) -> str:
    form = "unknown" if ratio["estimate"] is None else words.change_form(contrast.variable)
    return words.say(
        f"odds.{form}",
        odds_of=words.odds_of(ratio["outcome"]),
        name=words.name(contrast.variable),
        the_name=words.with_article(contrast.variable),
        step=words.step(contrast.variable),
        adjusted_for=words.adjusted_for(contrast.variable, contrast.given),
        **words.ratio(ratio),
        **sides(words, contrast),
    )


def is_borderline(words: Wording, contrast: Contrast) -> bool:
    """Of the intervals for the ratio and the difference, only one takes in "no difference"."""
    difference = contrast.main_difference(words.response["target"])
    if difference is None:
        return False
    seen = {direction(contrast.clearest), direction(difference, neutral=0)}
    return "open" in seen and bool(seen & {"higher", "lower"})


def percent_lower(words: Wording, ratio: OddsRatio) -> str | None:
    if direction(ratio) != "lower" or not 0.01 <= (ratio["estimate"] or 0) <= 0.99:
        return None
    return words.say("odds.lower", percent=numbers.percent(1 - (ratio["estimate"] or 0)))


def _verdict(words: Wording, contrast: Contrast, ratio: OddsRatio) -> str:
    if ratio["estimate"] is None:
        return ""
    if is_borderline(words, contrast):
        return words.say("odds.borderline")
    if direction(ratio) in ("open", "no_interval"):
        return words.say(f"odds.{direction(ratio)}")
    return paragraph(
        percent_lower(words, ratio), words.say("odds.vague") if is_vague(ratio) else None
    )


def level_counts(words: Wording, variable: str, value: object) -> Sequence[float]:
    """How many had the value, by outcome."""
    levels = words.variables[variable]["counts"]
    return next((one["counts"] for one in levels if key_of(one["value"]) == value), [])


def split_sentence(words: Wording, shares: Sequence[float], where: str) -> str:
    parts = [
        words.say("chance.share", chance=words.chance(share), outcome=words.outcome(level))
        for level, share in zip(words.response["levels"], shares, strict=True)
    ]
    total = sum(numbers.rounded(share * words.out_of) for share in shares)
    off = total != words.out_of and numbers.count(total)
    return words.say("chance.split", where=where, shares=listing(parts), total=off)


def chances(words: Wording, contrast: Contrast, difference: Difference | None) -> str:
    if difference is None:
        return ""
    return paragraph(chance_sentence(words, contrast, difference), gap_sentence(words, difference))


def every_cut(words: Wording, contrast: Contrast) -> str:
    cuts = words.response["cuts"]
    items = []
    for cut in cuts:
        if len(cuts) >= MOST_OUTCOMES or not (shares := contrast.chances(cut["toward"])):
            return words.say("cuts.many", count=len(cuts))
        first, second = (words.chance(sum(side)) for side in shares)
        items.append(
            words.say("cuts.item", odds_of=words.cut_odds(cut), first=first, second=second)
        )
    return words.say("cuts.each", cuts=listing(items))


def odds(words: Wording, contrast: Contrast) -> str:
    """The clearest ratio in full, then those of the other outcomes or cuts."""
    lead = contrast.clearest
    rest = [
        words.say("odds.other", odds_of=words.odds_of(one["outcome"]), **words.ratio(one))
        for one in contrast.ratios
        if one is not lead and one["estimate"] is not None
    ]
    if len(contrast.ratios) >= MOST_OUTCOMES:
        rest = [words.say("odds.clearest_outcome", count=len(contrast.ratios))]
    return paragraph(odds_sentence(words, contrast, lead), _verdict(words, contrast, lead), *rest)
