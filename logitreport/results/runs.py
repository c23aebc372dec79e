"""`history`: the rates and odds ratios that a report keeps from its earlier builds."""

from logitreport.results import Results, chance_moves
from logitreport.results.alignment import meaning, odds_meaning
from logitreport.results.changes import Run
from logitreport.results.values import Comparison, narrowed


def _run(results: Results, label: str) -> Run:
    return {
        "label": label,
        "n": results["n"],
        "rates": chance_moves.rates(results),
        "odds_ratios": [narrowed(Comparison, one) for one in results["odds_ratios"]],
        "steps": {one["name"]: one["step"] for one in results["variables"] if one["step"]},
    }


def carried_over(last: Results | None, results: Results) -> list[Run]:
    """The runs in the last results, less whatever would mean something else beside these."""
    if last is None or odds_meaning(last, None) != odds_meaning(results, None):
        return []
    before = set(map(meaning, last["variables"]))
    same = {one["name"] for one in results["variables"] if meaning(one) in before}
    runs = [run.copy() for run in last.get("history", [])]
    for run in runs:
        run["odds_ratios"] = [one for one in run["odds_ratios"] if one["variable"] in same]
    return runs


def extended(runs: list[Run], results: Results, label: str, most: int) -> list[Run]:
    """A label that is there already keeps its place."""
    by_label = {run["label"]: run for run in [*runs, _run(results, label)]}
    return list(by_label.values())[-most:]
