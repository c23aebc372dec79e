"""Saved results of format 1, brought to today's. They are checked only afterwards."""

import re
from collections.abc import Callable
from typing import Any

import yaml

from logitreport.privacy import without_comments
from logitreport.results.findings import End, Finding, FindingPoint, OverallRatio
from logitreport.results.grouping import NO_DESIGN
from logitreport.results.model import TermPart
from logitreport.results.ranking import ranked, unjudged
from logitreport.results.values import Interval, narrowed

Stored = dict[str, Any]


def _shares(counts: list[float]) -> list[float]:
    return [count / (sum(counts) or 1) for count in counts]


def _parts(name: str, encoder: Stored) -> list[TermPart]:
    """Format 1 has only the column's name, which one of the saved terms must spell."""
    for term in encoder["terms"]:
        factors = [re.sub(r"^`([^`]*)`$", r"\1", factor) for factor in term]
        each = [rf"(?:(?:^| × )({re.escape(one)})(?: = (.*?)| \[(\d+)\])?)" for one in factors]
        if factors and (found := re.fullmatch("".join(each), name, re.DOTALL)):
            triples = zip(*[iter(found.groups())] * 3, strict=True)
            return [
                {"factor": f, "level": level, "basis": int(k) if k else None}
                for f, level, k in triples
            ]
    return [] if name == "(Intercept)" else [{"factor": name, "level": None, "basis": None}]


def _missing_marks(about: Stored) -> list[str]:
    """Format 1 kept them only in the spec's text."""
    spec = yaml.load(about["spec_text"], yaml.BaseLoader)
    data = spec.get("data") if isinstance(spec, dict) else None
    marks = data.get("missing") if isinstance(data, dict) else None
    marks = marks if isinstance(marks, list) else [marks] if marks else []
    return [
        re.sub(r"\$\{([^}]*)}", lambda m: about["params"].get(m[1], m[0]), mark) for mark in marks
    ]


def _points(stored: Stored, variable: Stored, outcome: str) -> list[FindingPoint]:
    k = stored["response"]["levels"].index(outcome)
    counts = {level["value"]: level["counts"] for level in variable["counts"]}
    own = (one for one in stored["probabilities"] if one["variable"] == variable["name"])
    chances = {one["value"]: one for one in own if one["outcome"] == outcome}
    # Its counts are unweighted, so under sampling weights they give no observed share.
    is_weighted = stored["about"]["sampling_weights"]
    return [
        {
            "value": value,
            "chance": chances.get(value, {}).get("estimate"),
            "observed": _shares(counts[value])[k] if counts and not is_weighted else None,
            "ci_low": chances.get(value, {}).get("ci_low"),
            "ci_high": chances.get(value, {}).get("ci_high"),
            "events": counts[value][k] if counts else None,
            "total": sum(counts[value]) if counts else None,
        }
        for value in counts or variable["values"]
    ]


def _between(entries: list[Stored], finding: Finding, turn: Callable[[float], float]) -> Any:
    """The entry that compares the finding's two ends, turned round if need be."""
    assert finding["low"] and finding["high"]
    ends = finding["low"]["value"], finding["high"]["value"]
    for entry in entries:
        is_own = entry["variable"] == finding["variable"] and not entry["given"]
        if is_own and entry["outcome"] in (None, finding["outcome"]):
            keys = ("estimate", "ci_low", "ci_high")
            if (entry["from"], entry["to"]) == ends:
                return entry
            if (entry["to"], entry["from"]) == ends:
                turned = (entry[key] and turn(entry[key]) for key in keys)
                return entry | dict(zip(("estimate", "ci_high", "ci_low"), turned, strict=True))
    return None


def _finding(stored: Stored, variable: Stored) -> Finding:
    """From the figures that format 1 has, so a number is compared at its own two values."""
    response, name = stored["response"], variable["name"]
    ratios = {r["to"]: r["estimate"] for r in stored["odds_ratios"][::-1] if r["variable"] == name}

    def height(point: FindingPoint) -> float | None:
        return point["chance"] if stored["probabilities"] else ratios.get(point["value"], 1.0)

    def gap(outcome: str) -> float:
        heights = [height(point) or 0 for point in _points(stored, variable, outcome)]
        return max(heights) - min(heights)

    first = next(level for level in response["levels"] if level != response["reference"])
    widest = max(response["levels"], key=gap) if stored["probabilities"] else first
    finding = unjudged(name, response["target"] or widest, variable["p_value"])
    finding["points"] = _points(stored, variable, finding["outcome"])
    known = [point for point in finding["points"] if height(point) is not None]
    main = [point for point in known if (point["total"] or stored["n"]) >= stored["n"] / 20]
    order = sorted(main if len(main) > 1 else known, key=lambda point: height(point) or 0)
    if len(order) > 1:
        finding["low"], finding["high"] = narrowed(End, order[0]), narrowed(End, order[-1])
        if found := _between(stored["differences"], finding, lambda gap: -gap):
            finding["difference"] = narrowed(Interval, found)
        if found := _between(stored["odds_ratios"], finding, lambda ratio: 1 / ratio):
            against = response["reference"] if stored["family"] == "nominal" else None
            finding["odds_ratio"] = narrowed(OverallRatio, found | {"against": against})
    crossed = [one["p_value"] for one in stored["ratios_of_ratios"] if one["variable"] == name]
    if variable["interacts_with"]:
        least = min(filter(lambda p: p is not None, crossed), default=None)
        finding["varies_p_value"] = None if least is None else min(least * len(crossed), 1.0)
        finding["varies"] = least is not None and least * len(crossed) < 1 - stored["confidence"]
    return finding


def _untested(changes: Stored) -> None:
    """Format 1 did not test its moves, and compared specs with their comments."""
    changes |= {"since": None, "tests": 0, "rates": [], "findings": [], "levels": []}
    changes["data"]["outcome_differs"] = bool(changes["data"]["outcomes"])
    for key in ("removed", "added"):
        lines = (re.sub(r"(^|\s+)#.*", "", line) for line in changes["spec"][key])
        changes["spec"][key] = list(filter(None, lines))
    for move in changes["moved"]:
        move |= {"p_value": None, "adjusted_p_value": None, "real": False}


def migrated(stored: Stored) -> Stored:
    about, model, clusters = stored["about"], stored["model"], stored["data"]["clusters"]
    for variable in stored["variables"]:
        for level in variable["counts"]:
            level["shares"] = _shares(level["counts"])
    for curve in stored["curves"]:
        curve["bin_shares"] = list(map(_shares, curve["bin_counts"]))
    for coefficient in stored["coefficients"]:
        coefficient["parts"] = _parts(coefficient["term"], model["encoder"])
    if stored["proportional_odds"]:
        stored["proportional_odds"]["test"] = "brant"
    if stored["changes"]:
        _untested(stored["changes"])
    about["spec_text"] = without_comments(about["spec_text"])
    marks = _missing_marks(about)
    for column in model["encoder"]["columns"]:
        column["missing"] = marks
    model |= {
        "family": stored["family"],
        "reference": stored["response"]["reference"],
        "has_chances": about["study"] != "case-control",
        "freedom": [clusters - 1.0] * len(model["covariance_root"][0]) if clusters else None,
        "lone_groups": [group for one in stored["warnings"] for group in one.get("lone", ())],
        "empty_groups": [],
    }
    findings = [_finding(stored, variable) for variable in stored["variables"] if variable["focus"]]
    return {
        **stored,
        **NO_DESIGN,
        "format_version": 2,
        "chances_from": "model",
        "cells": [],
        "impossible": [],
        "findings": ranked(findings, about["focus"], stored["confidence"]),
        "risk_ratios": [],
        "imputation": None,
    }
