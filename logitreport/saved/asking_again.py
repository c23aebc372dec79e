"""For `diff`: two reports that were built apart may compare different values of a variable.

Their saved models can still be asked the same question.
"""

import numpy as np

from logitreport.core.blocks import dense
from logitreport.design.predictors import PredictorValue, cells_for, find_predictors
from logitreport.design.values import text_number
from logitreport.estimators.estimates import Estimates
from logitreport.results import Comparison, OddsRatio, Results
from logitreport.results.alignment import comparisons, meaning, odds_meaning
from logitreport.results.values import Value


class _SavedModel:
    def __init__(self, results: Results) -> None:
        response = results["response"]
        self._variables = {variable["name"]: variable for variable in results["variables"]}
        self._estimates = Estimates.restored(
            results["model"], response["levels"], response["target"], results["confidence"]
        )
        encoder = self._estimates.encoder
        self._predictors = find_predictors(encoder, list(encoder.columns))

    def _within_data(self, name: str, value: Value) -> PredictorValue | None:
        variable = self._variables.get(name)
        if variable is None or name not in self._predictors:
            return None
        if variable["kind"] in ("category", "condition"):
            return str(value) if any(one["value"] == value for one in variable["counts"]) else None
        number, summary = text_number(str(value)), variable["summary"]
        low, high = (summary["minimum"], summary["maximum"]) if summary else (0, 1)
        if number is None or low is None or high is None:
            return None
        return number if low <= number <= high else None

    def odds_ratio(self, asked: Comparison) -> OddsRatio | None:
        """With Wald's interval. None if the data do not hold those values."""
        name, estimates = asked["variable"], self._estimates
        if name not in self._variables:
            return None
        if set(asked["given"]) != set(self._variables[name]["interacts_with"]):
            return None
        typical = {other: variable["typical"] for other, variable in self._variables.items()}
        settings = []
        for end in (asked["from"], asked["to"]):
            values = typical | asked["given"] | {name: end}
            inside = {other: self._within_data(other, value) for other, value in values.items()}
            settings.append({other: one for other, one in inside.items() if one is not None})
            if None in inside.values():
                return None
        cells = cells_for(self._predictors, settings)
        x, offset = dense(estimates.encoder.encode(cells, 2)), estimates.encoder.offset(cells)
        equations = estimates.outcomes.equations
        equation = equations.index(asked["outcome"]) if asked["outcome"] in equations else 0
        gradient = estimates.layout.functionals(x[1:] - x[:1], np.array([equation]))
        shift = 0.0 if offset is None else offset[1] - offset[0]
        ratio = estimates.infer(estimates.linear(gradient, shift, [settings])).ratio(0)
        return {**asked, **ratio, "unadjusted": None}


def _equations(results: Results) -> object:
    levels, nonparallel = results["response"]["levels"], results["about"]["nonparallel"]
    return odds_meaning(results, None), levels, nonparallel


def asked_alike(old: Results, new: Results) -> tuple[Results, Results]:
    """Both results, with the earlier one's comparisons wherever the later one lacks them."""
    before, now = comparisons(old), comparisons(new)
    unmatched = [one.entry for key, one in before.items() if key not in now]
    is_own_model = old["chances_from"] == new["chances_from"] == "model"
    is_own_model &= bool(old["model"]["encoder"] and new["model"]["encoder"])
    if not unmatched or not is_own_model or _equations(old) != _equations(new):
        return old, new
    meanings = [
        {one["name"]: (meaning(one), one["step"]) for one in results["variables"]}
        for results in (old, new)
    ]
    earlier, later = _SavedModel(old), _SavedModel(new)
    pairs = [
        (then, again)
        for entry in unmatched
        if meanings[0][entry["variable"]] == meanings[1].get(entry["variable"])
        if (then := earlier.odds_ratio(entry)) and (again := later.odds_ratio(entry))
    ]
    names = {then["variable"] for then, _ in pairs}
    matched = [now[key].entry for key in now if key in before]
    kept = [one for one in new["odds_ratios"] if one["variable"] not in names or one in matched]
    # A later entry of a list takes the place of an earlier one for the same comparison.
    return (
        {**old, "odds_ratios": old["odds_ratios"] + [then for then, _ in pairs]},
        {**new, "odds_ratios": kept + [again for _, again in pairs]},
    )
