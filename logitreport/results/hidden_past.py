"""`min_cell` for what a report says of earlier runs."""

from itertools import pairwise

from logitreport.errors import TooFewToShow
from logitreport.results import Results
from logitreport.results.changes import Run
from logitreport.results.hiding import hide
from logitreport.results.small_cells import is_small
from logitreport.results.values import Number


def is_hidden(results: Results, least: int | None) -> bool:
    return least is None or ("hidden" in results and results["hidden"]["min_cell"] >= least)


def fit_to_compare(earlier: Results | None, least: int | None) -> Results | None:
    """Earlier results as they could have been shown, or None if they could not."""
    if earlier is None or least is None or is_hidden(earlier, least):
        return earlier
    try:
        return None if "hidden" in earlier else hide(earlier, least)
    except TooFewToShow:
        return None


def _rough(value: Number) -> Number:
    return value and float(f"{value:.2g}")


def _counts(run: Run) -> list[float]:
    events = [round((rate["estimate"] or 0) * run["n"]) for rate in run["rates"]]
    return [run["n"], run["n"] - sum(events), *events]


def hide_gaps(results: Results, least: int) -> None:
    """If two runs share most rows, subtraction would tell of the few between them."""
    if changes := results["changes"]:
        data = changes["data"]
        outcomes = ([one["old"] or 0, one["new"] or 0] for one in data["outcomes"])
        pairs = [pair for pair in (data["n"], data["dropped"], *outcomes) if pair]
        if any(is_small(abs(then - now), least) for then, now in pairs):
            data["n"], data["dropped"], data["outcomes"] = [], [], []
            for change in changes["rates"]:
                change["old"] = _rough(change["old"]) or 0.0
    for run, following in pairwise(results.get("history", [])):
        gaps = zip(_counts(run), _counts(following), strict=False)
        if any(is_small(abs(one - other), least) for one, other in gaps):
            run["n"] = round(run["n"], -len(str(least)))
            for rate in run["rates"]:
                for key in ("estimate", "ci_low", "ci_high"):
                    rate[key] = _rough(rate[key])
