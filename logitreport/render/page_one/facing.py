"""Which way round a finding is told."""

from collections.abc import Sequence

from logitreport.render.page_one import reading
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding, FindingPoint
from logitreport.results.values import Number


def is_downward(words: Wording, finding: Finding) -> bool:
    """Whether the end to name first has the lower chance.

    That end is "with" before "without", a treatment before its control, and the top of a number
    before its bottom. Otherwise the larger comes first.
    """
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None:
        return False
    high, low = pair.high["value"], pair.low["value"]
    if words.variables[name]["summary"]:
        return words.variables[name]["kind"] != "curve" and reading.is_after(low, high)
    is_control = words.is_among(words.value(name, high), "controls")
    return is_control or words.tag(name, high) == words.say("tag.false")


def has_a_way(words: Wording, finding: Finding) -> bool:
    """Whether it runs from without to with, or from low to high, so that an arrow can show it."""
    name, variable = finding["variable"], words.variables[finding["variable"]]
    tags = {words.tag(name, point["value"]) for point in finding["points"]}
    is_straight = bool(variable["summary"]) and variable["kind"] != "curve"
    return is_straight or tags == {words.say("tag.true"), words.say("tag.false")}


def end_of_range(words: Wording, finding: Finding, pair: Sequence[FindingPoint]) -> str:
    """A bare 12 says nothing, so the first of the pair is called high or low."""
    name, known = finding["variable"], words.variables[finding["variable"]]
    speaks = known["unit"] or known["is_date"] or words.is_among(words.name(name), "measured")
    if speaks or known["kind"] not in ("linear", "log") or pair[0]["observed"] is not None:
        return ""
    own, other = (end["value"] for end in pair)
    is_top, value = reading.is_after(own, other), words.value(name, own)
    return words.say(
        "end.place",
        name=words.name(name),
        value=value,
        is_top=is_top,
        is_count=words.counts_things(name),
    )


def _negative(value: Number) -> Number:
    return None if value is None else -value


def inverse(value: Number) -> Number:
    return 1 / value if value else None


def as_told(words: Wording, finding: Finding) -> Finding:
    """With `high` as the end that is named first, and its gap and odds ratio turned to match."""
    if not is_downward(words, finding):
        return finding
    turned = finding.copy()
    turned["high"], turned["low"], turned["risk_ratio"] = finding["low"], finding["high"], None
    if gap := finding["difference"]:
        turned["difference"] = {
            "estimate": _negative(gap["estimate"]),
            "ci_low": _negative(gap["ci_high"]),
            "ci_high": _negative(gap["ci_low"]),
        }
    if ratio := finding["odds_ratio"]:
        turned["odds_ratio"] = {
            **ratio,
            "estimate": inverse(ratio["estimate"]),
            "ci_low": inverse(ratio["ci_high"]),
            "ci_high": inverse(ratio["ci_low"]),
        }
    return turned
