"""What a problem does to the answer: the findings that page one tells."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from logitreport.checks.context import Checked, Evidence
from logitreport.checks.remedies import Remedy
from logitreport.errors import LogitReportError
from logitreport.estimators.choosing import fit_model
from logitreport.estimators.inference import number
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda, settle_agenda
from logitreport.questions.findings import findings_alone
from logitreport.questions.odds_ratios import find_pairs
from logitreport.results.checks import Bearing, Refitted, WarningCode
from logitreport.results.findings import Finding, Gist
from logitreport.results.ranking import size_of
from logitreport.results.values import narrowed

_MOST_TOLD = 3
# Shares of the larger gap by which it moves: to be worth a caution, and to mislead.
_MOVED, _MOVED_FAR = 1 / 4, 1 / 2
_WIDER = 4 / 3
_LARGE = 20_000  # individuals, past which Wald's tests stand in for more refits

Change = Literal["none", "touches", "overturns"]


def quick(model: Model) -> Model:
    is_large = model.sample.n > _LARGE and model.method == "ml"
    return replace(model, summit=None) if is_large else model


def _told(found: list[Finding], has_focus: bool) -> set[str]:
    clear = [one for one in found if one["verdict"] == "clear"]
    unknown = [one for one in found if one["verdict"] == "unknown"]
    told = found if has_focus or not clear else clear[:_MOST_TOLD] + unknown
    return {one["variable"] for one in told}


def _at_same_values(agenda: Agenda, before: Agenda, but: Collection[str]) -> Agenda:
    """A few rows fewer could move a number's round values, and so the gap between them."""
    choices = dict(agenda.choices)
    for name, choice in agenda.choices.items():
        if choice.is_number and name in before.choices and name not in but:
            domain = replace(choice.domain, facts=before.choices[name].domain.facts)
            choices[name] = replace(choice, domain=domain)
    return replace(agenda, choices=choices)


def _refit(evidence: Evidence, remedy: Remedy, moved: Collection[str]) -> list[Finding] | None:
    try:
        sample = remedy(evidence.model.sample)
        agenda = _at_same_values(settle_agenda(sample), evidence.agenda, moved)
        model = replace(quick(fit_model(sample)), intervals="wald")
        return findings_alone(model, agenda, find_pairs(agenda))[1]
    except LogitReportError:  # such as a group that only the removed rows had
        return None


def _gap(finding: Finding, in_chances: bool) -> tuple[float, float] | None:
    """From its low to its high, and about its standard error."""
    found = finding["difference"] if in_chances else finding["odds_ratio"]
    if found is None or found["estimate"] is None:
        return None
    scale = float if in_chances else math.log
    low, high = found["ci_low"], found["ci_high"]
    error = math.inf if low is None or high is None else (scale(high) - scale(low)) / 4
    return scale(found["estimate"]), error


def _shift(old: Finding, new: Finding, leader: Finding) -> tuple[float, bool]:
    """The share by which the gap moves, if by more than its error; and whether it is reversed."""
    in_chances = bool(old["difference"] and new["difference"])
    before, after = _gap(old, in_chances), _gap(new, in_chances)
    if not (before and after and old["low"] and old["high"] and new["low"] and new["high"]):
        return 0.0, False
    ends, gap = [old["low"]["value"], old["high"]["value"]], after[0]
    points = {one["value"]: one["chance"] for one in new["points"]}
    low, high = (points.get(value) for value in ends)
    if old["outcome"] == new["outcome"]:
        if in_chances and low is not None and high is not None:
            gap = high - low
        elif [new["high"]["value"], new["low"]["value"]] == ends:
            gap = -gap
    moved = abs(gap - before[0])
    if moved <= min(before[1], after[1]):
        return 0.0, False
    # Beside a far larger finding, a small one can move a good deal and leave the answer as it is.
    larger = max(abs(gap), abs(before[0]), (_gap(leader, in_chances) or before)[0] / 2)
    if not in_chances:  # an odds ratio that doubles has moved far, however large it was
        larger = min(larger, math.log(2) / _MOVED_FAR)
    return moved / larger, gap < 0


def _widening(old: Finding, new: Finding) -> float | None:
    """If only the errors changed, how many times as wide the interval is."""
    before, after = _gap(old, False), _gap(new, False)
    if not (before and after and math.isclose(before[0], after[0], rel_tol=1e-4)):
        return None
    return number(after[1] / before[1]) if before[1] else None


def _change(
    evidence: Evidence, code: WarningCode, old: Finding, new: Finding, is_told: bool
) -> Change:
    level = 1 - evidence.model.estimates.confidence
    was_clear, is_clear = old["verdict"] == "clear", new["verdict"] == "clear"
    share, is_reversed = _shift(old, new, old if evidence.agenda.focus else evidence.findings[0])
    is_wider = (_widening(old, new) or 1) > _WIDER
    if not (was_clear or is_clear):
        return "touches" if is_told and (is_wider or share > _MOVED_FAR) else "none"
    is_lost = not is_clear and (is_told or new["verdict"] == "open")
    is_found = old["verdict"] == "open" and (new["adjusted_p_value"] or 0) < level / 2
    is_found = is_found and (is_told or share > _MOVED)
    if code == "influence":  # such rows are picked by outcome, so without them any link looks surer
        is_emptied = any(one["observed"] in (0, 1) for one in new["points"])
        is_found = is_found and share > _MOVED and not is_emptied
    tests_hold = code != "lack-of-fit"  # the fuller model's tests ask another question
    is_wrong = was_clear and (is_reversed or (is_told and share > _MOVED_FAR))
    if code == "nonlinearity" and was_clear and is_clear and old.get("tail"):
        # Where the jump accounts for the gap, the link is real, and the tail's counts tell it.
        is_wrong = is_wrong and size_of(new) > size_of(old)
    if is_wrong or (tests_hold and (is_lost or is_found)):
        return "overturns"
    return "touches" if is_found or (is_told and (is_wider or share > _MOVED)) else "none"


def _brief(old: Finding, finding: Finding) -> Refitted:
    ratio = finding["odds_ratio"] and finding["odds_ratio"]["estimate"]
    return {**narrowed(Gist, finding), "odds_ratio": ratio, "widening": _widening(old, finding)}


def _tested(evidence: Evidence, problem: Checked, refit: list[Finding]) -> Bearing:
    has_focus, again = bool(evidence.agenda.focus), {one["variable"]: one for one in refit}
    told = _told(evidence.findings, has_focus)
    told |= {one["variable"] for one in refit[:1] if one["verdict"] == "clear"}  # a new leader
    before = {one["variable"]: one for one in evidence.findings if one["variable"] in again}
    changes = {
        name: _change(evidence, problem.facts["code"], before[name], again[name], name in told)
        for name in before
    }
    overturned = [name for name in changes if changes[name] == "overturns"]
    variables = overturned + [name for name in changes if changes[name] == "touches"]
    return {
        "verdict": "overturns" if told & {*overturned} else "touches" if variables else "holds",
        "variables": variables,
        "overturned": overturned,
        "refitted": [_brief(before[name], again[name]) for name in variables],
    }


def bearing(evidence: Evidence, problem: Checked) -> Bearing:
    names = [one["variable"] for one in evidence.findings]
    names = names if problem.about is None else [name for name in names if name in problem.about]
    if problem.remedy and evidence.findings:
        moved = names if problem.facts["code"] == "far-value" else []
        if (refit := _refit(evidence, problem.remedy, moved)) is not None:
            return _tested(evidence, problem, refit)
    told = _told(evidence.findings, bool(evidence.agenda.focus))
    found = Bearing(verdict=problem.untested, variables=[], overturned=[], refitted=[])
    if problem.untested == "overturns":
        found["variables"], found["overturned"] = names, names
        found["verdict"] = "overturns" if told & {*names} else "touches"
    elif problem.untested == "touches":
        found["variables"] = [name for name in names if name in told or problem.about is None]
        found["verdict"] = "touches" if found["variables"] or problem.about is None else "apart"
    return found
