"""From each variable's p-value to its verdict and rank."""

import math
from collections.abc import Collection, Sequence
from typing import get_args

from logitreport.results.findings import Finding, Tested, Verdict
from logitreport.results.values import Number


def holm(p_values: Sequence[Number]) -> list[Number]:
    """Each is small enough only if it is so among that many (Holm 1979)."""
    known = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[Number] = [None] * len(p_values)
    least = 0.0
    for passed, (p_value, place) in enumerate(known):
        adjusted[place] = least = min(max(least, (len(known) - passed) * p_value), 1.0)
    return adjusted


def unjudged(variable: str, outcome: str, p_value: Number) -> Finding:
    return {
        "variable": variable,
        "rank": 0,
        "p_value": p_value,
        "adjusted_p_value": None,
        "verdict": "unknown",
        "varies": None,
        "varies_p_value": None,
        "outcome": outcome,
        "low": None,
        "high": None,
        "points": [],
        "difference": None,
        "risk_ratio": None,
        "odds_ratio": None,
        "among": {},
        "tested_with": [],
        "explained_by": None,
    }


def size_of(finding: Finding) -> float:
    low, high, ratio = finding["low"], finding["high"], finding["odds_ratio"]
    if low and high and low["chance"] is not None and high["chance"] is not None:
        return high["chance"] - low["chance"]
    if ratio and ratio["estimate"]:
        return abs(math.log(ratio["estimate"]))
    return (high["observed"] or 0) - (low["observed"] or 0) if low and high else 0.0


def give_verdicts(tests: Sequence[Tested], confidence: float) -> None:
    """Among enough tests one will pass by luck, so all that were tried are paid for."""
    for test, adjusted in zip(tests, holm([one["p_value"] for one in tests]), strict=True):
        test["adjusted_p_value"], plain, level = adjusted, test["p_value"], 1 - confidence
        if plain is None or adjusted is None:
            test["verdict"] = "unknown"
        elif adjusted < level:
            test["verdict"] = "clear"
        else:
            test["verdict"] = "suggestive" if plain < level else "open"


def ranked(findings: list[Finding], focus: Sequence[str], confidence: float) -> list[Finding]:
    """Fills in the verdicts and ranks. The analyst's `focus` keeps its order."""
    give_verdicts(findings, confidence)
    return _in_order(findings, focus)


def withdrawn(
    findings: list[Finding], names: Collection[str], focus: Sequence[str]
) -> list[Finding]:
    """With no verdict for the variables whose finding a check overturns."""
    for finding in findings:
        if finding["variable"] in names:
            finding["verdict"] = "unknown"
    return _in_order(findings, focus)


def _in_order(findings: list[Finding], focus: Sequence[str]) -> list[Finding]:
    def order(finding: Finding) -> tuple[int, float]:
        if finding["variable"] in focus:
            return -1, focus.index(finding["variable"])
        return get_args(Verdict).index(finding["verdict"]), -round(size_of(finding), 9)

    findings = sorted(findings, key=order)
    for rank, finding in enumerate(findings, 1):
        finding["rank"] = rank
    return findings
