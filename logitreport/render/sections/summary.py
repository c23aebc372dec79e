"""Page one, for a reader who reads nothing else. It is cut to fit one printed page."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from logitreport.render import figures, numbers
from logitreport.render.blocks import Figure, paragraph
from logitreport.render.findings import Findings
from logitreport.render.lettering import text_width
from logitreport.render.numbers import listing
from logitreport.render.sections import answer, checks
from logitreport.render.wording import Wording

_MOST_LISTED = 7
_FOREST_ROWS = 8
# The height of the text on page one, in points, less a margin for error.
_ROOM = {"A4": 726, "Letter": 676}


@dataclass(frozen=True)
class PageOne:
    title: str
    byline: list[str]
    scope: str
    lead: str
    details: list[str]
    figure: Figure | None
    questions: list[tuple[str, str]]
    cautions: list[str]


def _title(words: Wording) -> str:
    key = "summary.title" if words.predictors else "summary.title_alone"
    return words.about["title"] or words.say(key, is_binary=words.family == "binary")


def _byline(words: Wording) -> list[str]:
    about = words.about
    chosen = [words.setting(name, value) for name, value in about["group"].items()]
    return [part for part in (*chosen, about["author"], about["date"]) if part]


def _scope(words: Wording) -> str:
    response = words.response
    levels = response["levels"]
    counts = dict(zip(levels, map(numbers.count, response["counts"]), strict=True))
    if words.family == "binary":
        target, reference = response["target"] or "", response["reference"] or ""
        return words.say(
            "summary.scope.binary" if words.has_chances else "summary.scope.case_control",
            events=counts[target],
            others=counts[reference],
            share=numbers.percent(response["shares"][levels.index(target)]),
            is_weighted=bool(words.about["sampling_weights"]),
        )
    items = [f"{words.outcome_in_prose(level)} ({counts[level]})" for level in levels]
    recorded = words.say(
        f"summary.scope.{words.family}",
        count=len(levels),
        outcomes=len(items) <= _MOST_LISTED and listing(items, words.say("name.or")),
        first=words.outcome_in_prose(levels[0]),
        last=words.outcome_in_prose(levels[-1]),
    )
    return paragraph(recorded, not words.has_chances and words.say("summary.scope.chosen"))


def _overall_figure(words: Wording) -> Figure | None:
    baseline = words.results["baseline"]
    if words.predictors or baseline is None:
        return None
    shares = [chance["estimate"] or 0 for chance in baseline["chances"]]
    label = figures.group_label(words, baseline["values"]) or words.say("summary.everyone")
    if words.family == "binary":
        return figures.icon_figure(words, baseline["chances"][0]["outcome"], [(label, shares[0])])
    return figures.shares_figures(words, [(label, shares)])[0]


def _figure(words: Wording, found: Findings, with_marks: bool = True) -> Figure | None:
    best = found.headline
    if best is None:
        return _overall_figure(words)
    difference = best.main_difference(words.response["target"])
    is_curve = words.variables[best.variable]["kind"] == "curve"
    if (difference or is_curve) and (
        curve := figures.curve_figure(words, best.variable, best.given, with_marks)
    ):
        return curve
    if difference and best.chances(list(best.differences)):
        return figures.pair_figure(words, answer.told(found), difference)
    own = [ratio for ratio in found.ratios if ratio["variable"] == best.variable]
    ratios = found.ratios if len(found.ratios) <= _FOREST_ROWS else own
    return figures.forest_figures(words, ratios, _FOREST_ROWS)[0]


def _lines(text: str, size: float, width: float = 483, bold: bool = False) -> int:
    # Wrapping leaves about half a word of each line empty.
    return math.ceil(text_width(text, size, bold) / (width - 2.2 * size))


def _height(page: PageOne, has_logo: bool) -> float:
    """As style.css sets the page."""
    height = 40.0 * has_logo + 24 * _lines(page.title, 20, bold=True) + 19
    height += 19 * _lines(" · ".join(page.byline), 10) + 14 * _lines(page.scope, 10)
    height += 36 + 16 * _lines(page.lead, 12, 460, bold=True)
    height += sum(14 * _lines(text, 10, 460) + 6.5 for text in page.details)
    if page.figure:
        height += page.figure.height + 12.2 * _lines(f"Figure 1. {page.figure.caption}", 9) + 18
    height += sum(14 * _lines(f"{ask}  {text}", 10) + 6.5 for ask, text in page.questions)
    if page.cautions:
        height += 34 + sum(14 * _lines(caution, 10, 446) + 2 for caution in page.cautions)
    return height


def _with_cautions(words: Wording, page: PageOne, kept: int) -> PageOne:
    rest = checks.problems(words.results)[kept:]
    if len(rest) < min(2, kept + 1):
        return page
    flags = listing([checks.short_title(words, check) for check in rest])
    more = words.say("summary.more_cautions", flags=flags, is_rest=kept > 0)
    return replace(page, cautions=[*page.cautions[:kept], more])


def _ever_shorter(words: Wording, found: Findings, page: PageOne) -> Iterator[PageOne]:
    """Give up the least needed things first. All of them come again later in the report."""
    yield _with_cautions(words, page, 4)
    page = replace(page, questions=page.questions[: -1 if len(page.questions) > 2 else None])
    yield _with_cautions(words, page, 4)
    page = replace(page, figure=_figure(words, found, with_marks=False))
    brief = replace(page, questions=page.questions[:2])
    yield from (_with_cautions(words, page, kept) for kept in (4, 2))
    yield from (_with_cautions(words, brief, kept) for kept in (2, 1))
    yield _with_cautions(words, replace(page, figure=None), 4)
    yield from (_with_cautions(words, replace(brief, figure=None), kept) for kept in (1, 0))


def summary(words: Wording, found: Findings) -> PageOne:
    lead, *details = answer.finding(words, found)
    limits = words.limits()
    whole = PageOne(
        title=_title(words),
        byline=_byline(words),
        scope=paragraph(
            _scope(words),
            words.about["sampling_weights"] and words.say("summary.scope.weighted"),
            limits and words.say("summary.scope.kept_to", limits=limits),
        ),
        lead=lead,
        details=details,
        figure=_figure(words, found),
        questions=answer.questions(words, found),
        cautions=checks.cautions(words),
    )
    for page in _ever_shorter(words, found, whole):
        if _height(page, bool(words.about["logo"])) <= _ROOM[words.about["paper"]]:
            break
    return page
