"""`min_cell`: results from which no small count can be read or worked out.

A fitted model holds its data's counts: a level's chance times its size is its events, and an odds
ratio with its interval gives a whole table. So where counts go, the estimates made of them go too.
"""

import math
from collections.abc import Mapping
from copy import deepcopy
from typing import cast

from logitreport.results import Comparison, Curve, Difference, Results
from logitreport.results.cleared import CLEARED, only
from logitreport.results.findings import End, Finding, OverallRatio
from logitreport.results.fit import FitStatistics
from logitreport.results.hidden import Hidden, HiddenFacts
from logitreport.results.small_cells import to_hide
from logitreport.results.values import Number, Value, narrowed

_TAIL = 0.1  # of the individuals at each end of a number, over whom no curve is drawn
_POINTS = 41


def hide(results: Results, least: int) -> Results:
    """`changes` and `history` are emptied. They are made again from results that are hidden."""
    hidden, shown = to_hide(results, least), deepcopy(results)
    shown["hidden"] = hidden
    _hide_counts(shown, hidden)
    _hide_estimates(shown, hidden)
    for finding in shown["findings"]:
        _hide_in_finding(shown, hidden, finding)
    if hidden["outcomes"] or hidden["counts"] or hidden["interactions"]:
        _hide_whole_model(shown, hidden)
    _hide_extremes(shown, least)
    return cast(Results, only(shown, CLEARED))


def _is_withheld(hidden: Hidden, *groups: Mapping[str, Value]) -> bool:
    """Whether the estimate for any of these groups must go."""
    return any(
        any(value in hidden["estimates"].get(name, ()) for name, value in group.items())
        or len(group.keys() & hidden["interactions"]) > 1
        for group in groups
    )


def _compared(one: Comparison | Difference) -> list[dict[str, Value]]:
    return [one["given"] | {one["variable"]: value} for value in (one["from"], one["to"])]


def _hide_counts(results: Results, hidden: Hidden) -> None:
    response, outcomes = results["response"], hidden["outcomes"]
    nothing = [None] * len(response["levels"])
    if outcomes:
        is_hidden = [level in outcomes for level in response["levels"]]
        for key in ("counts", "shares"):
            response[key] = [
                None if h else x for h, x in zip(is_hidden, response[key], strict=True)
            ]
        response["share_intervals"] = None
    for variable in results["variables"]:
        for level in variable["counts"]:
            if level["value"] in hidden["counts"].get(variable["name"], ()):
                level["counts"] = level["shares"] = nothing
        if variable["name"] in hidden["counts"]:
            variable["summary"] = None  # of a number with two values, the mean is a count
        if outcomes and (summary := variable["summary"]):
            summary["means"], summary["sds"] = list(nothing), list(nothing)
    gone = {*hidden["interactions"], *hidden["counts"]}
    results["cells"] = [cell for cell in results["cells"] if gone.isdisjoint(cell["values"])]
    if hidden["has_dropped_few"]:
        results["individuals_dropped"] = results["rows_dropped"] = None
    results["data"]["missing"] = {}
    for check in results["checks"]:
        check["facts"] = {}
    results["warnings"] = [HiddenFacts(code=one["code"]) for one in results["warnings"]]


def _hide_estimates(results: Results, hidden: Hidden) -> None:
    def is_shown(*groups: Mapping[str, Value]) -> bool:
        return not (hidden["outcomes"] or _is_withheld(hidden, *groups))

    for ratio in results["odds_ratios"]:
        if _is_withheld(hidden, *_compared(ratio)) or _is_of_hidden_outcome(results, hidden, ratio):
            ratio["estimate"] = ratio["ci_low"] = ratio["ci_high"] = ratio["p_value"] = None
            ratio["unadjusted"] = None
    results["ratios_of_ratios"] = [
        one for one in results["ratios_of_ratios"] if is_shown(*_compared(one), one["against"])
    ]
    results["probabilities"] = [
        one for one in results["probabilities"] if is_shown({one["variable"]: one["value"]})
    ]
    for key in ("differences", "risk_ratios"):
        results[key] = [one for one in results[key] if is_shown(*_compared(one))]
    results["profiles"] = [one for one in results["profiles"] if is_shown(one["values"])]
    doses = results["inverse_predictions"]
    results["inverse_predictions"] = [one for one in doses if is_shown(one["given"])]
    results["curves"] = [o for o in results["curves"] if o["variable"] not in hidden["counts"]]
    for curve in results["curves"]:
        curve["lines"] = [one for one in curve["lines"] if is_shown(one["given"])]


def _is_of_hidden_outcome(
    results: Results, hidden: Hidden, ratio: Comparison | OverallRatio
) -> bool:
    """An equation for one outcome or one cut is as telling as a count."""
    outcomes, own = hidden["outcomes"], ratio["outcome"]
    if results["family"] == "ordinal":
        return bool(outcomes and own)
    return bool({own, ratio.get("against") or results["response"]["reference"]} & {*outcomes})


def _hide_in_finding(results: Results, hidden: Hidden, finding: Finding) -> None:
    name, ratio = finding["variable"], finding["odds_ratio"]
    is_of_hidden = finding["outcome"] in hidden["outcomes"]
    withheld = hidden["estimates"].get(name, [])
    finding["points"] = [point for point in finding["points"] if point["value"] not in withheld]
    is_counted = not any(
        one["value"] in hidden["counts"].get(name, ()) for one in finding["points"]
    )
    for point in finding["points"]:
        if not is_counted:
            point["observed"] = point["events"] = point["total"] = None
        if is_of_hidden:
            point["chance"] = point["ci_low"] = point["ci_high"] = None
    ends = [end["value"] for end in (finding["low"], finding["high"]) if end]
    points = {point["value"]: point for point in finding["points"]}
    if is_of_hidden:
        finding["difference"] = finding["risk_ratio"] = None
    if ratio and _is_of_hidden_outcome(results, hidden, ratio):
        finding["odds_ratio"] = None
    # Two levels that are left of more must not pass for the whole variable.
    is_partial = withheld and len(points) == 2 and finding["verdict"] != "clear"
    if is_partial or any(end in withheld for end in ends):
        finding["difference"] = finding["risk_ratio"] = finding["odds_ratio"] = None
        known = [value for value, point in points.items() if point["chance"] is not None]
        known.sort(key=lambda value: points[value]["chance"] or 0)
        ends = [known[0], known[-1]] if len(known) > 1 else []
        finding["explained_by"] = None
    pair = [narrowed(End, points[value]) for value in ends]
    finding["low"], finding["high"] = pair or (None, None)
    if name in hidden["counts"] or name in hidden["interactions"]:
        finding["p_value"] = finding["adjusted_p_value"] = finding["varies_p_value"] = None


def _hide_whole_model(results: Results, hidden: Hidden) -> None:
    """With few counts unknown, a figure that depends on them all would pick out the right ones."""
    results["coefficients"], results["term_tests"] = [], []
    results["trends"], results["potency"] = [], []
    results["log_likelihood"] = results["baseline"] = None
    results["fit"] = cast(FitStatistics, dict.fromkeys(results["fit"]))
    for variable in results["variables"]:
        if variable["name"] in hidden["counts"] or variable["name"] in hidden["interactions"]:
            variable["p_value"] = None
    _forget_model(results)


def _forget_model(results: Results) -> None:
    model = results["model"]
    model["encoder"], model["freedom"] = {}, None
    model["slots"], model["estimates"], model["covariance_root"] = [], [], []
    model["undetermined"], model["lone_groups"], model["empty_groups"] = [], [], []
    results["calculator"], results["impossible"] = None, []


def _hide_extremes(results: Results, least: int) -> None:
    model, record = results["model"], results["calculator"]
    # A spline's outer knots are the extremes, and a random intercept has a figure for each group.
    learned = model["encoder"].get("learned", {}).values()
    if model.get("random_intercept") or any("knots" in own for own in learned):
        _forget_model(results)
        results["baseline"] = None  # it lies where a spline is 0, at the least value
    results["impossible"] = [
        one for one in results["impossible"] if len({*(one["ends"] or ())}) < 2
    ]
    results["curves"] = [one for one in results["curves"] if one["lines"] and _trim(one, least)]
    drawn = {curve["variable"]: curve["lines"][0]["x"] for curve in results["curves"]}
    for variable in results["variables"]:
        name, summary = variable["name"], variable["summary"]
        if record and summary and name in record.get("typed", ()):
            ends = drawn.get(name) or summary["quartiles"]
            record["inputs"][name] = [ends[0], ends[-1]]


def _trim(curve: Curve, least: int) -> bool:
    """Draw it again on a new grid, since the old one runs evenly from the least to the most."""
    sizes = [sum(counts) for counts in curve["bin_counts"]]
    beyond = max(least, _TAIL * sum(sizes))
    inner = [
        x
        for at, x in enumerate(curve["bin_x"])
        if min(sum(sizes[: at + 1]), sum(sizes[at:])) >= beyond
    ]
    if len(inner) < 2:
        return False
    places = 1 - math.floor(math.log10(inner[-1] - inner[0]))
    low, high = round(inner[0], places), round(inner[-1], places)
    low = inner[0] if curve["log_axis"] and low <= 0 else low
    shares = [step / (_POINTS - 1) for step in range(_POINTS)]
    grid = [
        low * (high / low) ** s if curve["log_axis"] else low + (high - low) * s for s in shares
    ]
    for line in curve["lines"]:
        for key in ("estimate", "ci_low", "ci_high"):
            line[key] = [_between(line["x"], line[key], x) for x in grid]
        line["x"] = grid
    return True


def _between(xs: list[float], ys: list[Number], x: float) -> Number:
    for x0, x1, y0, y1 in zip(xs, xs[1:], ys, ys[1:], strict=False):
        if x0 <= x <= x1 and x0 < x1 and y0 is not None and y1 is not None:
            return y0 + (y1 - y0) * (x - x0) / (x1 - x0)
    return None
