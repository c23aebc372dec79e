"""What a reader asks of the answer: how sure it is, whether it shows cause, and its basis."""

import math
from collections.abc import Sequence

from logitreport.render import numbers
from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.page_one.claims import close_within, is_joint, room_left, slots
from logitreport.render.page_one.counting import (
    counts_suffice,
    decimals,
    is_as_counted,
    is_only_counted,
)
from logitreport.render.page_one.facing import as_told, is_downward
from logitreport.render.page_one.ranking import MOST_TOLD
from logitreport.render.sections import imputation
from logitreport.render.topics import grouping
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding

_MOST_LISTED = 7
_VAGUE = 10  # an interval's far end over its near one
_VERY_SURE, _BARELY = 0.02, 0.4  # of the p-value below which a link is clear
_FEW, _FEW_CLUSTERS = 300, 50


def _strength(words: Wording, finding: Finding, has_cautions: bool) -> str:
    share = (finding["adjusted_p_value"] or 0) / (1 - words.results["confidence"])
    return (
        "barely" if share > _BARELY else "fairly" if has_cautions or share > _VERY_SURE else "very"
    )


def _is_vague(finding: Finding) -> bool:
    size = finding["difference"] or finding["odds_ratio"]
    if size is None or size["estimate"] is None or not reading.has_direction(finding):
        return False
    return size["ci_high"] is None or size["ci_high"] > _VAGUE * (size["ci_low"] or 0)


def _points(words: Wording, gap: float, places: int = 0) -> str:
    """The size of a gap, which is never rounded to nothing."""
    size = min(abs(gap), 1) * words.out_of
    is_lost = not places and not numbers.rounded(size)
    return words.say("number.under_one") if is_lost else numbers.limit(size, places)


def _limits(words: Wording, finding: Finding) -> list[str]:
    """Those of the gap between the two chances, without their signs, if they may be quoted."""
    pair, gap = reading.ends(finding), finding["difference"]
    if pair is None or gap is None or gap["ci_low"] is None or gap["ci_high"] is None:
        return []
    if is_only_counted(words, finding, pair) or is_joint(words, finding):
        return []
    if finding.get("tail") or reading.is_moved(words.results, finding):
        return []
    places = decimals(words, finding)
    ends = (gap["ci_low"], gap["ci_high"])
    return [_points(words, end, places) for end in ends]


def _is_apart(finding: Finding) -> bool:
    return bool(finding["difference"] and (finding["difference"]["ci_low"] or 0) > 0)


def _looks_impossible(finding: Finding, pair: reading.Ends) -> bool:
    """Both chances are uncertain, so one can be "8 lower" than another that is told as 3."""
    gap, low = finding["difference"], pair.low["chance"] or 0
    return bool(gap and low + (gap["ci_low"] or 0) < 0)


def _range(words: Wording, finding: Finding) -> str:
    """How large the gap could be. The widest of several would look surer than an open verdict."""
    limits, pair, name = _limits(words, finding), reading.ends(finding), finding["variable"]
    if not limits or pair is None:
        return ""
    is_clear, is_widest = finding["verdict"] == "clear", len(finding["points"]) > 2
    if is_clear != _is_apart(finding):
        return "" if is_clear else words.say("summary.sure.stands_out", is_widest=is_widest)
    if not is_clear:
        lower, higher = limits[::-1] if is_downward(words, finding) else limits
        said = slots(words, as_told(words, finding))
        key = "small" if room_left(words, finding) == "small" else "open"
        if _looks_impossible(finding, pair):
            return ""
        return words.say(f"summary.range.{key}", **said, lower=lower, higher=higher, most=limits[1])
    both = [words.who(name, end["value"]) for end in pair] if is_widest else []
    between = words.say(
        "summary.range.between",
        is_number=pair.high["observed"] is None,
        is_widest=is_widest and reading.are_extremes(words.results, finding, pair),
        both=both,
        varies=finding["varies"],
    )
    is_adjusted = not is_as_counted(finding) and counts_suffice(words, finding)
    allowed = is_adjusted and words.adjusted_for(name)
    low, high = limits
    return words.say("summary.range.clear", low=low, high=high, between=between, allowed=allowed)


def _against_control(words: Wording, finding: Finding) -> str:
    """Of several levels, each against the one that had nothing done to it."""
    name = finding["variable"]
    values = [point["value"] for point in finding["points"]]
    controls = [one for one in values if words.is_control(name, one)]
    if len(controls) != 1 or not _limits(words, finding):
        return ""
    apart: list[str] = []
    unclear: list[str] = []
    for gap in finding.get("gaps", ()):
        if controls[0] in (gap["from"], gap["to"]) and None not in (gap["ci_low"], gap["ci_high"]):
            sign, other = (1, gap["to"]) if gap["from"] == controls[0] else (-1, gap["from"])
            low, high = sorted(sign * (end or 0) for end in (gap["ci_low"], gap["ci_high"]))
            shown = [_points(words, end) for end in (low, high)]
            way = "higher" if low > 0 else "lower" if high < 0 else "either"
            where = words.place(name, other)
            item = words.say(f"summary.range.{way}", low=shown[0], high=shown[1], where=where)
            (unclear if way == "either" else apart).append(item)
    who, items = words.who(name, controls[0]), [*apart, *unclear]
    return words.say("summary.range.control", who=who, items=items) if items else ""


def _few_clusters(words: Wording) -> str:
    """Why so many rows settle so little."""
    if words.results["errors"] == "batches":
        return words.say("summary.sure.batches", count=words.results["data"]["rows_used"])
    cluster, count = words.about["cluster"], words.results["data"]["clusters"]
    if not (cluster and count and count <= _FEW_CLUSTERS) or words.results["survey"]:
        return ""
    name = words.column(cluster)
    plural = words.plural(words.say("name.group", name=name))
    return words.say("summary.sure.few_clusters", count=count, name=name, plural=plural)


def verdict(words: Wording, finding: Finding, has_cautions: bool) -> str:
    if finding["verdict"] == "clear":
        return words.say(f"summary.sure.{_strength(words, finding, has_cautions)}")
    if finding["verdict"] == "unknown":
        return words.say("summary.sure.unknown")
    if room_left(words, finding) == "small":
        return words.say("summary.sure.small")
    return paragraph(words.say("summary.sure.open"), _few_clusters(words))


def _size(words: Wording, finding: Finding) -> str:
    if finding["verdict"] != "clear":
        return "" if finding["verdict"] == "unknown" else _range(words, finding)
    vague = words.say("summary.sure.vague") if _is_vague(finding) else ""
    return _against_control(words, finding) or _range(words, finding) or vague


def _of_several(words: Wording, findings: Sequence[Finding], has_cautions: bool) -> str:
    clear = [one for one in findings if one["verdict"] == "clear"]
    count = sum(one["p_value"] is not None or one["verdict"] != "unknown" for one in findings)
    if not clear:
        is_unknown = any(one["verdict"] == "unknown" for one in findings)
        return words.say(f"summary.sure.{'unknown' if is_unknown else 'none'}", count=count)
    top = clear[:MOST_TOLD]
    very = [one for one in clear if _strength(words, one, has_cautions) == "very"]
    return words.say(
        "summary.sure.several",
        very=words.some([words.topic(one["variable"]) for one in very], MOST_TOLD + 1),
        fairly=words.some([words.topic(one["variable"]) for one in clear if one not in very]),
        is_one=len(clear) == 1,
        count=count,
        could_swap=reading.could_swap(top),
        is_pair=len(clear) == 2,
        ranges=[
            (words.name(one["variable"]), words.topic(one["variable"]), *limits)
            for one in top
            if _is_apart(one) and (limits := _limits(words, one))
        ],
        is_rough=reading.margin(top[0]) > reading.size(top[0]) / 2 and words.results["n"] < _FEW,
    )


def how_sure(words: Wording, findings: Sequence[Finding], has_cautions: bool) -> str:
    """A verdict in a word or two, and then its reason."""
    if not findings:
        return words.say("summary.sure.alone") if words.has_chances and not words.predictors else ""
    if len(findings) > 1:
        return _of_several(words, findings, has_cautions)
    if most := close_within(words, findings[0]):
        return words.say("summary.sure.close", most=math.ceil(most * words.out_of))
    return paragraph(verdict(words, findings[0], has_cautions), _size(words, findings[0]))


def cause(words: Wording, findings: Sequence[Finding]) -> str:
    if not findings:
        return words.say("summary.cause.nothing")
    if all(one["verdict"] == "open" and room_left(words, one) == "small" for one in findings):
        return words.say("summary.cause.little")
    if words.about["study"] != "experiment":
        if all(one["verdict"] == "open" for one in findings):
            return words.say("summary.cause.no_link")
        first = findings[0]
        levels = (words.value(first["variable"], point["value"]) for point in first["points"])
        if len(findings) == 1 and any(words.is_among(level, "placebos") for level in levels):
            return words.say("summary.cause.if_random")
        key = "observational" if words.has_chances else "case_control"
        return words.say(
            f"summary.cause.{key}",
            allowed=len(findings) == 1 and words.adjusted_for(findings[0]["variable"]),
        )
    if len(findings) > 1:
        return words.say("summary.cause.if_assigned")
    if findings[0]["verdict"] != "clear":
        return words.say("summary.cause.unsettled")
    strength = _strength(words, findings[0], has_cautions=False)
    name = words.say("name.definite", name=words.name(findings[0]["variable"]))
    return words.say("summary.cause.experiment", name=name, strength=strength)


def _outcomes(words: Wording) -> str:
    response = words.response
    levels = response["levels"]
    counts = {
        level: words.say("hidden.count") if count is None else numbers.count(count)
        for level, count in zip(levels, response["counts"], strict=True)
    }
    if words.family == "binary":
        target, reference = response["target"] or "", response["reference"] or ""
        share = response["shares"][levels.index(target)]
        return words.say(
            "summary.scope.binary" if words.has_chances else "summary.scope.case_control",
            events=counts[target],
            others=counts[reference],
            share=share is not None and words.chance(share),
        )
    items = [
        words.say("summary.scope.item", outcome=words.outcome_in_prose(level), count=counts[level])
        for level in levels
    ]
    recorded = words.say(
        "summary.scope.several",
        is_nominal=words.family == "nominal",
        count=len(levels),
        outcomes=len(items) <= _MOST_LISTED and listing(items),
        first=words.outcome_in_prose(levels[0]),
        last=words.outcome_in_prose(levels[-1]),
    )
    return paragraph(recorded, not words.has_chances and words.say("summary.scope.chosen"))


def _design(words: Wording) -> str:
    """What the intervals allow for."""
    results, cluster = words.results, words.about["cluster"]
    if survey := results.get("survey"):
        return words.say(
            "summary.scope.survey",
            units=survey["units"],
            strata=survey["strata"],
            has_units=bool(cluster),
        )
    if cluster and (count := results["data"]["clusters"]):
        name = words.column(cluster)
        plural = words.plural(words.say("name.group", name=name))
        return words.say("summary.scope.clusters", count=count, name=name, plural=plural)
    return grouping.in_the_scope(words)


def scope(words: Wording) -> str:
    limits, dropped = words.limits(), words.results["individuals_dropped"]
    return paragraph(
        _outcomes(words),
        limits and words.say("summary.scope.kept_to", limits=limits),
        dropped and words.say("summary.scope.dropped", count=numbers.count(dropped)),
        words.about["sampling_weights"] and words.say("summary.scope.weighted"),
        _design(words),
        imputation.in_the_scope(words),
    )
