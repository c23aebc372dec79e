"""Groups whose rows all lie in one cluster.

Such a group cannot be told from its cluster's own peculiarity, and the sandwich would give it no
variance at all. So whatever compares it keeps its estimate, but has no limits and no p-value.
"""

from typing import Any

from logitreport.design.encoder import CodedTerm
from logitreport.estimators.likelihood import Model
from logitreport.questions.agenda import Questions

_UNCERTAINTY = ("std_error", "ci_low", "ci_high", "statistic", "p_value")


def _blank(entry: dict[str, Any] | None) -> None:
    if entry:
        entry.update(dict.fromkeys(key for key in _UNCERTAINTY if key in entry))


def withhold_certainty(model: Model, questions: Questions, results: dict[str, Any]) -> None:
    groups = [questions.shown(group).items() for group in questions.lone_groups]
    if not groups:
        return

    def touches(entry: dict[str, Any]) -> bool:
        values = [entry[key] for key in ("from", "to", "value") if key in entry]
        givens = [entry.get("given", {}), entry.get("against", entry.get("given", {}))]
        settings = [given | {entry["variable"]: value} for given in givens for value in values]
        return any(group <= setting.items() for group in groups for setting in settings)

    for key in ("odds_ratios", "ratios_of_ratios", "probabilities", "differences"):
        for entry in filter(touches, results[key]):
            _blank(entry)
            _blank(entry.get("unadjusted"))
    for profile in filter(None, [results["baseline"], *results["profiles"]]):
        if any(group <= profile["values"].items() for group in groups):
            for chance in profile["chances"]:
                _blank(chance)
    terms: list[CodedTerm] = []
    for group in questions.lone_groups:
        places = set.intersection(*(set(model.predictors[name].terms) for name in group))
        terms += [model.sample.encoder.terms[place] for place in places]
    names = {name for term in terms for name in (term.text, *term.names)}
    for entry in (*results["term_tests"], *results["coefficients"]):
        _blank(entry if entry["term"] in names else None)
    lone_variables = {name for group in questions.lone_groups for name in group}
    for entry in results["variables"]:
        _blank(entry if entry["name"] in lone_variables else None)
