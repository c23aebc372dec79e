"""What page one left unsaid of the findings, and all their figures in tables."""

import math
from collections.abc import Collection

from logitreport.render import figures, numbers
from logitreport.render.blocks import Figure, Part, paragraph
from logitreport.render.outline import is_crowded
from logitreport.render.page_one.pictures import curve
from logitreport.render.page_one.telling import finding_paragraph
from logitreport.render.sections.abstract import for_a_paper
from logitreport.render.sections.asked import inverse_part, profiles_part
from logitreport.render.sections.chance_tables import chances_table
from logitreport.render.sections.counts import averaged_over, is_against_its_count
from logitreport.render.sections.findings_table import findings_table
from logitreport.render.sections.ratio_tables import odds_ratio_tables
from logitreport.render.topics.doses import dose_part
from logitreport.render.topics.trends import trend_part
from logitreport.render.wording import Wording

_MOST_TOLD = 5  # of many findings
_MOST_CURVES = 3
_FOREST_ROWS = range(3, 16)


def _opening(words: Wording) -> str:
    results, findings = words.results, words.results["findings"]
    partners = {
        name
        for one in findings
        for name in (*one["tested_with"], *words.variables[one["variable"]]["interacts_with"])
    }
    others = [
        name
        for name in words.predictors
        if not (words.variables[name]["focus"] or name in partners)
    ]
    focus = words.names(finding["variable"] for finding in findings)
    alike: dict[str, list[str]] = {}
    for one in findings:
        if one["among"] and one["difference"]:
            alike.setdefault(averaged_over(words, one["among"]), []).append(one["variable"])
    limited = [
        words.say("results.among", name=words.names(names), settings=settings)
        for settings, names in alike.items()
    ]
    return paragraph(
        others and words.say("results.focus", focus=focus, others=words.names(others)),
        any(one["difference"] for one in findings)
        and len(words.predictors) > 1
        and words.say("results.averaged"),
        *limited,
        results["chances_from"] != "model" and words.say(f"results.{results['chances_from']}"),
    )


def _stand_out(words: Wording) -> str:
    """A reader would take an interval that misses 1 for a verdict."""
    unclear = {one["variable"] for one in words.results["findings"] if one["verdict"] == "open"}
    names = dict.fromkeys(
        ratio["variable"]
        for ratio in words.results["odds_ratios"]
        if ratio["variable"] in unclear
        and not (ratio["ci_low"] or 0) <= 1 <= (ratio["ci_high"] or math.inf)
    )
    return words.say("results.stand_out", names=words.names(names)) if names else ""


def _tests(words: Wording) -> str:
    """The p-values behind the verdicts, for which page one has no place."""
    findings = words.results["findings"]
    wholes: dict[frozenset[str], str] = {}  # variables that share a test get it once
    interactions: dict[frozenset[str], str] = {}
    for finding in findings:
        name, partners = finding["variable"], words.variables[finding["variable"]]["interacts_with"]
        if finding["verdict"] == "unknown":
            continue
        if finding["adjusted_p_value"] is not None and not is_crowded(words.results):
            wholes[frozenset([name, *finding["tested_with"]])] = words.say(
                "results.test",
                name=words.name(name),
                others=words.names(finding["tested_with"]),
                p=numbers.p_statement(finding["adjusted_p_value"]),
            )
        if finding["varies_p_value"] is not None:
            interactions.setdefault(
                frozenset([name, *partners]),
                words.say(
                    "results.varies",
                    name=words.name(name),
                    others=words.names(partners),
                    p=numbers.p_statement(finding["varies_p_value"]),
                ),
            )
    tests = numbers.listing([*wholes.values()])
    return paragraph(
        wholes and words.say("results.tests", tests=tests, count=len(findings)),
        *interactions.values(),
        _stand_out(words),
    )


def _paragraphs(words: Wording, told: Collection[str]) -> list[str]:
    findings = words.results["findings"]
    if is_crowded(words.results):
        findings = [one for one in findings[:_MOST_TOLD] if one["verdict"] == "clear"]
    if words.is_journal:
        return [for_a_paper(words, finding, in_full=True) for finding in findings]
    linked = (one for one in findings if one["verdict"] in ("clear", "suggestive"))
    untold = [finding for finding in linked if finding["variable"] not in told]
    return [*(finding_paragraph(words, finding) for finding in untold), _tests(words)]


def _figures(words: Wording) -> list[Figure | None]:
    """What a table cannot show: a curve's shape, and many ratios at a glance."""
    findings = words.results["findings"]
    bent = [one for one in findings if words.variables[one["variable"]]["kind"] == "curve"]
    drawn = [curve(words, one) for one in bent[:_MOST_CURVES]]
    apart = {one["variable"] for one in findings if not one["tested_with"]}
    ratios = [
        ratio
        for ratio in words.results["odds_ratios"]
        if ratio["variable"] in apart and not is_against_its_count(words, ratio)
    ]
    is_wanted = words.is_journal or (len(findings) > 1 and not words.has_chances)
    if is_wanted and len(ratios) in _FOREST_ROWS:
        return [*drawn, *figures.forest_figures(words, ratios)]
    return drawn


def _findings(words: Wording, told: Collection[str], shown: Figure | None) -> Part:
    in_focus = [name for name, variable in words.variables.items() if variable["focus"]]
    ratios = odds_ratio_tables(words, is_focus=True)
    chances = None if is_crowded(words.results) else chances_table(words, in_focus)
    tables = [*ratios, chances] if words.is_journal else [chances, *ratios]
    opening, texts = _opening(words), _paragraphs(words, told)
    return Part(
        "",
        list(filter(None, [*texts, opening] if words.is_journal else [opening, *texts])),
        [figure for figure in _figures(words) if figure and figure != shown],
        [table for table in (findings_table(words), *tables) if table],
    )


def results(words: Wording, told: Collection[str], shown: Figure | None) -> list[Part]:
    """Page one has `told` some variables and `shown` a chart, which do not come again."""
    parts = [_findings(words, told, shown) if words.results["findings"] else None]
    return [
        part
        for part in (
            *parts,
            trend_part(words),
            profiles_part(words),
            inverse_part(words),
            dose_part(words),
        )
        if part
    ]
