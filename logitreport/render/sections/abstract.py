"""Page one of a paper, and a finding as a paper states it."""

from collections.abc import Sequence
from typing import NamedTuple

from logitreport.render import cells, numbers
from logitreport.render.blocks import paragraph
from logitreport.render.numbers import listing
from logitreport.render.page_one import reading
from logitreport.render.sections import checks, models, subgroups, validation
from logitreport.render.sections.counts import averaged_over, is_against_its_count
from logitreport.render.topics import doses, trends
from logitreport.render.topics.grouping import random_effect
from logitreport.render.wording import Wording
from logitreport.results import OddsRatio
from logitreport.results.findings import Finding
from logitreport.results.values import Interval, Number, Value

_MOST_LISTED = 4
_MOST_TOLD = 3


def _observed(words: Wording, finding: Finding) -> str:
    points = [point for point in finding["points"] if point["observed"] is not None]
    if not points or not words.has_chances:
        return ""
    items = [
        words.say(
            "abstract.share",
            events=point["events"],
            total=point["total"],
            share=cells.percent(words, point["observed"]),
            where=words.among({finding["variable"]: point["value"]}),
        )
        for point in (points if len(points) <= _MOST_LISTED else reading.ends(finding) or ())
    ]
    return words.say(
        "abstract.observed",
        outcome=words.family != "binary" and words.chance_of(finding["outcome"]),
        shares=listing(items),
        is_weighted=bool(words.about["sampling_weights"]),
    )


def _versus(words: Wording, name: str, value: Value, after: Value) -> str:
    return words.say("abstract.versus", place=words.place(name, value, after))


def _own_ratios(words: Wording, ratios: Sequence[OddsRatio], in_full: bool) -> list[str]:
    name, has_groups = ratios[0]["variable"], bool(ratios[0]["given"])
    return [
        words.say(
            "abstract.ratio",
            form=words.change_form(name),
            name=words.name(name),
            step=words.step(name),
            second=words.place(name, ratio["to"]),
            # A base that all of them share is named once, at the end.
            first=(has_groups or ratio is ratios[-1])
            and _versus(words, name, ratio["from"], ratio["to"]),
            is_shared=len(ratios) > 1 and not has_groups,
            given=words.among(ratio["given"]),
            alone=in_full and ratio["unadjusted"] and words.ratio(ratio["unadjusted"]),
            **words.ratio(ratio),
        )
        for ratio in ratios
    ]


def _ratios(words: Wording, finding: Finding, in_full: bool) -> str:
    """Against the declared base if they are few, and else between the finding's two ends."""
    name, overall, pair = finding["variable"], finding["odds_ratio"], reading.ends(finding)
    own = [one for one in reading.own_ratios(words.results, finding) if one["estimate"]]
    if not (overall and overall["estimate"] and pair):
        return ""
    if any(is_against_its_count(words, ratio) for ratio in own):
        return ""
    is_declared = words.results["chances_from"] == "model" and finding["varies"] is not False
    is_listed = is_declared and 0 < len(own) <= _MOST_LISTED
    if is_listed := is_listed and words.variables[name]["kind"] != "curve":
        odds_of, items = words.odds_of(own[0]["outcome"]), _own_ratios(words, own, in_full)
    else:
        odds_of = words.odds_of(overall["outcome"], overall["against"])
        second = words.place(name, pair.high["value"])
        first = _versus(words, name, pair.low["value"], pair.high["value"])
        items = [words.say("abstract.ends", second=second, first=first, **words.ratio(overall))]
    return words.say(
        "abstract.ratios",
        odds_of=odds_of,
        ratios=listing(items),
        is_adjusted=len(words.predictors) > 1,
        others=not is_listed and words.names(words.variables[name]["interacts_with"]),
        within=[words.column(one["group"]) for one in words.results["random_effects"]],
    )


class _Gap(NamedTuple):
    values: list[Value]
    chances: list[Number]
    difference: Interval | None
    times: Interval | None


def _gap(words: Wording, finding: Finding, pair: reading.Ends) -> _Gap:
    """As a paper's odds ratios are, it is against the base: for the level furthest from that."""
    name, results = finding["variable"], words.results
    gaps, times = (
        {
            one["to"]: one
            for one in entries
            if (one["variable"], one["outcome"], one["given"]) == (name, finding["outcome"], {})
            and one["estimate"] is not None
        }
        for entries in (results["differences"], results["risk_ratios"])
    )
    if gaps and words.variables[name]["counts"] and not finding["among"]:
        one = max(gaps.values(), key=lambda one: abs(one["estimate"] or 0))
        chances = [one["chance_to"], one["chance_from"]]
        return _Gap([one["to"], one["from"]], chances, one, times.get(one["to"]))
    values, chances = [end["value"] for end in pair], [end["chance"] for end in pair]
    return _Gap(values, chances, finding["difference"], finding["risk_ratio"])


def _chances(words: Wording, finding: Finding) -> str:
    if (pair := reading.ends(finding)) is None:
        return ""
    values, chances, gap, times = _gap(words, finding, pair)
    if gap is None or gap["estimate"] is None:
        return ""
    places = cells.percent_places(words)
    high, low = (numbers.rounded(100 * (chance or 0), places) for chance in chances)
    limits = (
        None if end is None else numbers.fixed(100 * end, places)
        for end in (gap["ci_low"], gap["ci_high"])
    )
    return words.say(
        "abstract.chances",
        outcome=words.family != "binary" and words.chance_of(finding["outcome"]),
        is_adjusted=len(words.predictors) > 1,
        chances=[cells.percent(words, chance) for chance in chances],
        places=[words.place(finding["variable"], value) for value in values],
        within=averaged_over(words, finding["among"]),
        gap=numbers.fixed(high - low, places),
        interval=words.span(*limits),
        times=times and times["estimate"] and words.ratio(times),
    )


def _tests(words: Wording, finding: Finding) -> str:
    name = finding["variable"]
    whole, varies = (
        value is not None and numbers.p_statement(value)
        for value in (finding["adjusted_p_value"], finding["varies_p_value"])
    )
    return words.say(
        "abstract.tests",
        names=words.names([name, *finding["tested_with"]]),
        is_joint=bool(finding["tested_with"]),
        p=whole,
        is_whole=len(reading.own_ratios(words.results, finding)) > 1,
        is_holm=len(words.results["findings"]) > 1,
        varies=varies,
        others=words.names(words.variables[name]["interacts_with"]),
    )


def for_a_paper(words: Wording, finding: Finding, in_full: bool) -> str:
    is_alone = len(words.results["findings"]) == 1
    if finding["variable"] in checks.overturned(words):
        name = words.name(finding["variable"])
        return paragraph(_observed(words, finding), words.say("abstract.overturned", name=name))
    return paragraph(
        (in_full or is_alone) and _observed(words, finding),
        _ratios(words, finding, in_full),
        (in_full or is_alone) and _chances(words, finding),
        _tests(words, finding),
    )


def _methods(words: Wording) -> str:
    results, about = words.results, words.about
    sets = results["matching"] and results["matching"]["sets"]
    others = [name for name in words.predictors if not words.variables[name]["focus"]]
    is_mutual = len(results["findings"]) > 1
    imputed = results["imputation"]
    effect = random_effect(words)
    cluster = effect["group"] if effect else about["cluster"]
    design = words.say(
        "abstract.design",
        study=about["study"],
        limits=words.limits(),
        sets=sets,
        survey=results["survey"],
        clusters=cluster and (effect["groups"] if effect else results["data"]["clusters"]),
        cluster=cluster and words.column(cluster),
        dropped=results["individuals_dropped"],
    )
    model = words.say(
        "abstract.model",
        family=words.family,
        sets=sets,
        is_weighted=bool(about["sampling_weights"]),
        is_firth=results["method"] == "firth",
        random=words.names(one["group"] for one in results["random_effects"]),
        adjusted_for=not is_mutual and words.names(others, 12),
        is_mutual=is_mutual,
        errors=results["errors"],
        copies=imputed and (imputed["filled"] or imputed["column"]) and imputed["times"],
        is_nominal=results["chances_from"] == "nominal",
        is_by_cut=results["chances_from"] == "cuts",
    )
    return paragraph(design, model)


def _participants(words: Wording) -> str:
    response = words.response
    told = [response["target"]] if words.family == "binary" else response["levels"]
    items = [
        words.say(
            "abstract.outcome",
            count=count,
            share=words.has_chances and cells.percent(words, share),
            outcome=words.chance_of(level),
            is_alone=len(told) == 1,
            is_weighted=bool(words.about["sampling_weights"]),
        )
        for level, count, share in zip(
            response["levels"], response["counts"], response["shares"], strict=True
        )
        if level in told
    ]
    return words.say("abstract.participants", outcomes=items)


def _rest(words: Wording, findings: Sequence[Finding]) -> list[str]:
    verdicts: dict[str, list[str]] = {}
    for finding in findings:
        verdicts.setdefault(finding["verdict"], []).append(finding["variable"])
    return [
        words.say(f"abstract.rest.{verdict}", names=words.names(names, 10))
        for verdict, names in verdicts.items()
    ]


def abstract(words: Wording, answer: str) -> list[tuple[str, str]]:
    """Each heading with its text. `answer` is the one in words with which a plain report opens."""
    findings = words.results["findings"]
    study = "case-control" if words.results["matching"] else words.about["study"]
    told = [one for one in findings if words.about["focus"] or one["verdict"] == "clear"]
    told = (told or findings[:1])[:_MOST_TOLD]
    focus = [finding["variable"] for finding in findings]
    is_tested = "validation" in words.results
    texts = {
        "caution": paragraph(*checks.overturning(words)),
        "objective": words.say(
            "abstract.objective",
            names=words.names(focus),
            count=len(focus),
            is_tested=is_tested,
            topic=words.event if words.family == "binary" else words.outcome_name,
        ),
        "methods": _methods(words),
        "results": paragraph(
            _participants(words),
            validation.in_the_abstract(words),
            *(for_a_paper(words, finding, in_full=False) for finding in told),
            *_rest(words, [finding for finding in findings if finding not in told]),
            doses.on_page_one(words),
            trends.on_page_one(words),
            models.survival(words),
            subgroups.verdicts(words),
        ),
        "conclusions": paragraph(
            answer, findings and not is_tested and words.say(f"abstract.cause.{study}")
        ),
        "limitations": paragraph(*checks.cautions(words)),
    }
    return [(words.say(f"abstract.heading.{key}"), text) for key, text in texts.items() if text]
