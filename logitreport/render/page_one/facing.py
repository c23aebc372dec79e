"""Which way round a finding is told."""

import math
import re

from logitreport.render.page_one import reading
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding, FindingPoint
from logitreport.results.values import Number, Value


def _mentioned_at(words: Wording, name: str, value: Value, other: Value) -> float:
    """Where the title first names those who have the value. It may drop a last word they share."""
    own, others = (words.group(name, one).split() for one in (value, other))
    label = re.escape(" ".join(own[:-1] if own[1:] and own[-1:] == others[-1:] else own))
    label = label.removesuffix("s")
    found = re.search(rf"\b{label}s?\b", words.about["title"] or "", re.IGNORECASE)
    return found.start() if found else math.inf


def _is_background(words: Wording, name: str, value: Value) -> bool:
    """Whether others are set against it, as against "no", a control or "other"."""
    is_rest = words.is_among(words.value(name, value).partition(" ")[0], "leftovers")
    is_no = words.tag(name, value) == words.say("tag.false")
    return is_rest or is_no or words.is_control(name, value)


def is_downward(words: Wording, finding: Finding) -> bool:
    """Whether the end to name first has the lower chance.

    That end is the top of a number, "with" before "without", a treatment before its control or
    "other", or the one that the title asks about. Otherwise the larger comes first.
    """
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None:
        return False
    high, low = pair.high["value"], pair.low["value"]
    if words.variables[name]["summary"]:
        return reading.is_after(low, high)
    for value in (high, low):
        if _is_background(words, name, value):
            return value == high
    return _mentioned_at(words, name, low, high) < _mentioned_at(words, name, high, low)


def end_of_range(words: Wording, finding: Finding, point: FindingPoint) -> str:
    """A bare 12 says nothing, so it is called "high" or "low" where the quartiles bear that out."""
    known, value = words.variables[finding["variable"]], point["value"]
    if not known["summary"] or isinstance(value, str) or known["is_date"]:
        return ""
    first, _, last = known["summary"]["quartiles"]
    return "" if first == value == last else "low" if value <= first else "high" * (value >= last)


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
