"""Page one, for a reader who reads nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from logitreport.render.blocks import Figure, paragraph
from logitreport.render.page_one import (
    claims,
    lead,
    pictures,
    predicting,
    ranking,
    reading,
    remarks,
    telling,
    trust,
)
from logitreport.render.sections import changes, checks, models, subgroups
from logitreport.render.topics import doses, grouping
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding


@dataclass(frozen=True)
class PageOne:
    title: str
    byline: list[str]
    lead: str
    details: list[str]
    figure: Figure | None
    besides: list[tuple[str, str]]  # questions that the analyst asked, which are never left out
    questions: list[tuple[str, str]]
    cautions: list[str]
    overturning: list[str]  # the first of the cautions, which stand above the answer
    scope: str
    technical: str  # small print, with the odds ratios where the answer is in chances
    told: list[str]  # the variables that have sentences of their own


class _Answer(NamedTuple):
    lead: str
    details: list[tuple[str, str]]  # each with the words that head it, if any
    told: list[str]


def _several(words: Wording, findings: Sequence[Finding]) -> _Answer:
    is_asked = bool(words.about["focus"])
    worthy = [one for one in findings if one["verdict"] == "clear" or is_asked]
    # Where nothing is clear, the nearest to it shows how little there is.
    worthy = worthy or [one for one in findings if one["verdict"] != "unknown"][:1]
    told = [one for one in worthy if reading.ends(one)][: ranking.MOST_TOLD]
    # One line can say what all the figures are, where they are chances of the same thing.
    outcomes = {words.chance_of(one["outcome"]) for one in told}
    is_shared = words.has_chances and len(outcomes) == 1
    said = {"outcome": next(iter(outcomes), ""), "others": len(words.predictors) - 1}
    opening = words.say("told.opening", **said, is_one=len(told) == 1)
    details = [("", opening)] if is_shared else []
    varied = set[str]()
    for one in told:
        name = one["variable"]
        # Both variables of an interaction would tell the same grid.
        is_repeat = name in varied and not claims.is_joint(words, one)
        varied |= set(words.variables[name]["interacts_with"])
        doubt = one["verdict"] != "clear" and words.say(f"told.verdict.{one['verdict']}")
        tell = telling.in_brief if is_repeat else telling.with_groups
        text = paragraph(tell(words, one, names_outcome=not is_shared), doubt)
        details.append((words.say("told.head", name=words.name(name)), text))
    rest = [one for one in findings if one not in told]
    details.append(("", remarks.the_rest(words, rest)))
    return _Answer(
        ranking.ranked_answer(words, findings), details, [one["variable"] for one in told]
    )


def _answer(words: Wording) -> _Answer:
    findings = words.results["findings"]
    if not findings:
        answer = _Answer(remarks.without_predictors(words), [], [])
    elif by_dose := doses.lead(words):
        answer = _Answer(by_dose, [], [])
    elif len(findings) > 1:
        answer = _several(words, findings)
    else:
        details = [("", text) for text in telling.in_full(words, findings[0])]
        answer = _Answer(lead.one_answer(words, findings[0]), details, [findings[0]["variable"]])
    if findings and (first_found := findings[0])["verdict"] != "unknown":
        is_simple = first_found["verdict"] == "clear" and first_found["varies"] is None
        follows = is_simple and len(findings) == 1 and words.family == "binary"
        answer = answer._replace(lead=paragraph(answer.lead, remarks.reached(words, follows)))
    after = [("", remark(words)) for remark in remarks.AFTER_THE_ANSWER]
    if "validation" in words.results:
        links = (words.say("validation.matters"), answer.lead if findings else "")
        answer, after = _Answer(predicting.lead(words), [*predicting.details(words), links], []), []
    # First, so that a page that runs over never loses them.
    first = [("", changes.page_one(words)), ("", doses.on_page_one(words))]
    details = [*first, *answer.details, *after]
    return answer._replace(details=[(head, text) for head, text in details if text])


def _technical(words: Wording, told: Sequence[str]) -> str:
    findings = words.results["findings"]
    if not words.has_chances:
        return ""  # the odds are the answer itself
    is_alike = words.family == "binary" and not any(one["varies"] for one in findings)
    said: list[str] = []
    for one in (finding for finding in findings if finding["variable"] in told):
        said.append(telling.odds(words, one, len(findings) == 1, is_again=is_alike and any(said)))
        if not telling.has_grid(words, one):
            said.append(telling.ratios_by_group(words, one))
    return paragraph(*said, any(said) and words.say("summary.not_chances"))


def _figure(words: Wording) -> Figure | None:
    findings = words.results["findings"]
    if by_dose := doses.dose_figure(words):
        return by_dose
    if len(findings) > 1:
        return pictures.ranked_figure(words, findings)
    return pictures.one_figure(words, findings[0]) if findings else pictures.overall_figure(words)


def headline(words: Wording) -> str:
    """The answer and its main figures, as plain text."""
    findings = words.results["findings"]
    if "validation" in words.results:
        return paragraph(predicting.lead(words), predicting.calibration(words))
    figures = len(findings) == 1 and telling.main_figures(words, findings[0])
    return paragraph(
        _answer(words).lead, doses.on_page_one(words) if doses.lead(words) else figures
    )


def summary(words: Wording) -> PageOne:
    about, findings, answer = words.about, words.results["findings"], _answer(words)
    title = "summary.title" if words.predictors else "summary.title_alone"
    chosen = [words.setting(name, value) for name, value in about["group"].items()]
    cautions, overturning = checks.cautions(words), checks.overturning(words)
    count = len(cautions) + len(overturning)
    how_sure, scope = trust.how_sure(words, findings, bool(count)), trust.scope(words)
    checked = findings and not count and checks.reassurance(words)
    if doses.lead(words):
        how_sure = doses.how_sure(words)
    if "validation" in words.results:
        title, how_sure = "validation.title", predicting.how_sure(words)
        scope = paragraph(scope, predicting.tested_on(words))
        checked = ""  # they are of the fit, and vouch for no prediction
    see = count and words.say("summary.sure.see", count=count, is_overturned=bool(overturning))
    sure = paragraph(how_sure, findings and see)
    widened = words.results["errors"] == "batches" and words.say("summary.batches")
    odds = findings and not words.has_chances and words.say("summary.odds")
    replies = {"odds": odds, "sure": sure, "cause": trust.cause(words, findings)}
    besides = {"models": models.survival(words), "subgroups": subgroups.verdicts(words)}
    return PageOne(
        title=about["title"] or words.say(title),
        byline=[part for part in (*chosen, about["author"], about["date"]) if part],
        lead=answer.lead,
        details=[
            Markup("<strong>{}</strong> {}").format(head, text) if head else text
            for head, text in answer.details
        ],
        figure=_figure(words),
        besides=[(words.say(f"{key}.ask"), text) for key, text in besides.items() if text],
        questions=[
            (words.say(f"summary.ask.{key}"), text) for key, text in replies.items() if text
        ],
        cautions=[*overturning, *cautions],
        overturning=overturning,
        scope=scope,
        technical=paragraph(
            _technical(words, answer.told), widened, grouping.spread(words), checked
        ),
        told=answer.told,
    )
