"""What a reader asks of the answer: how sure it is, whether it shows cause, and its basis."""

from collections.abc import Sequence

from logitreport.render import grouping, numbers
from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.page_one.lead import room_left
from logitreport.render.sections import imputation
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding

_MOST_LISTED = 7
_VAGUE = 10
_BARELY = 0.4  # of the p-value below which a link is clear


def _is_vague(finding: Finding) -> bool:
    """Whether the interval's far end is many times its near one."""
    size = finding["difference"] or finding["odds_ratio"]
    if size is None or size["estimate"] is None or not reading.has_direction(finding):
        return False
    return size["ci_high"] is None or size["ci_high"] > _VAGUE * (size["ci_low"] or 0)


def _grade(words: Wording, findings: Sequence[Finding]) -> str:
    first, verdicts = findings[0], {one["verdict"] for one in findings}
    if len(findings) > 1:
        return "several" if "clear" in verdicts else "unknown" if "unknown" in verdicts else "none"
    if first["verdict"] != "clear":
        is_small = first["verdict"] == "open" and room_left(words, first) == "small"
        return "small" if is_small else first["verdict"]
    if (first["adjusted_p_value"] or 0) > _BARELY * (1 - words.results["confidence"]):
        return "barely"
    return "vague" if _is_vague(first) else "clear"


def how_sure(words: Wording, findings: Sequence[Finding], cautions: int) -> str:
    """A verdict in a word or two, and then its reason."""
    if not findings:
        return words.say("summary.sure.alone") if words.has_chances and not words.predictors else ""
    judged = sum(one["p_value"] is not None or one["verdict"] != "unknown" for one in findings)
    return words.say(
        f"summary.sure.{_grade(words, findings)}",
        count=numbers.count(judged),
        is_one=sum(one["verdict"] == "clear" for one in findings) == 1,
        has_cautions=bool(cautions),
        is_reversed=reading.is_reversed(words.results, findings[0]),
        stands_out=_stands_out(findings[0]),
        is_widest=len(findings[0]["points"]) > 2,
    )


def _stands_out(finding: Finding) -> bool:
    """Whether the interval on the page leaves out no difference, whatever the verdict."""
    gap, ratio = finding["difference"], finding["odds_ratio"]
    return bool((gap and (gap["ci_low"] or 0) > 0) or (ratio and (ratio["ci_low"] or 0) > 1))


def cause(words: Wording, findings: Sequence[Finding]) -> str:
    if not findings:
        return words.say("summary.cause.nothing")
    if words.about["study"] != "experiment":
        if all(one["verdict"] == "open" for one in findings):
            return words.say("summary.cause.no_link")
        key = "observational" if words.has_chances else "case_control"
        return words.say(
            f"summary.cause.{key}",
            is_adjusted=len(words.predictors) > 1,
            allowed=len(findings) == 1 and words.adjusted_for(findings[0]["variable"]),
        )
    key = "experiment" if findings[0]["verdict"] == "clear" else "unsettled"
    variable = findings[0]["variable"]
    name = (words.with_article if words.variables[variable]["summary"] else words.name)(variable)
    return words.say(f"summary.cause.{'if_assigned' if len(findings) > 1 else key}", name=name)


def _outcomes(words: Wording) -> str:
    response = words.response
    levels = response["levels"]
    counts = {
        level: words.say("hidden.count") if count is None else numbers.count(count)
        for level, count in zip(levels, response["counts"], strict=True)
    }
    if words.family == "binary":
        target, reference = response["target"] or "", response["reference"] or ""
        return words.say(
            "summary.scope.binary" if words.has_chances else "summary.scope.case_control",
            events=counts[target],
            others=counts[reference],
            share=numbers.percent(response["shares"][levels.index(target)]),
            is_weighted=bool(words.about["sampling_weights"]),
        )
    items = [
        words.say("summary.scope.item", outcome=words.outcome_in_prose(level), count=counts[level])
        for level in levels
    ]
    recorded = words.say(
        f"summary.scope.{words.family}",
        count=len(levels),
        outcomes=len(items) <= _MOST_LISTED and listing(items),
        first=words.outcome_in_prose(levels[0]),
        last=words.outcome_in_prose(levels[-1]),
    )
    return paragraph(recorded, not words.has_chances and words.say("summary.scope.chosen"))


def _design(words: Wording) -> str:
    """What the intervals allow for."""
    results, cluster = words.results, words.about["cluster"]
    if results["errors"] == "batches":
        return words.say("summary.scope.batches")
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


def terms(words: Wording, findings: Sequence[Finding]) -> str:
    """What the words of statistics on the page mean."""
    if not findings:
        return ""
    return paragraph(
        len(words.predictors) > 1
        and (words.has_chances or len(findings) > 1)
        and words.say("summary.terms.like_for_like"),
        words.say("summary.terms.interval"),
        not words.has_chances and words.say("summary.odds"),
    )
