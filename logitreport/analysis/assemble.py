"""Every question, put to the fit in shared passes, and the answers gathered as Results."""

import math
from typing import Any

import numpy as np

from logitreport.analysis.lone_clusters import withhold_certainty
from logitreport.checks import counts, grouped
from logitreport.checks.collinearity import collinearity
from logitreport.checks.influence import crossing_curves, influence
from logitreport.checks.linearity import nonlinearity
from logitreport.checks.proportional import proportional_odds
from logitreport.core.families import Cumulative
from logitreport.estimators.likelihood import Model
from logitreport.questions import averages, odds_ratios, terms
from logitreport.questions import scenarios as profiles
from logitreport.questions.agenda import Questions
from logitreport.questions.calculator import calculator
from logitreport.questions.curves import curves
from logitreport.questions.quality import prediction
from logitreport.questions.unadjusted import unadjusted
from logitreport.questions.variables import whole
from logitreport.results import FORMAT_VERSION, DataFacts, Response, Results
from logitreport.results.about import About
from logitreport.results.checks import Check
from logitreport.sums.passes import Passes, named


def plain(value: Any) -> Any:
    """As JSON has it: no numpy types, and None for a number that does not exist."""
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [plain(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _response(model: Model) -> Response:
    sample, family, outcome = model.sample, model.family, model.sample.outcome
    column = sample.table.columns.get(sample.plan.response_column or "")
    labels = column.labels if column else {}
    if outcome.name is None:
        labels = {level: sample.plan.options(level).label or "" for level in outcome.levels}
    levels = np.array(outcome.levels, dtype=object)
    sides = family.sides if isinstance(family, Cumulative) else ()
    return {
        "name": outcome.name,
        "label": (sample.plan.options(column.name).label or column.label) if column else None,
        "levels": list(outcome.levels),
        "labels": {level: labels[level] for level in outcome.levels if labels.get(level)},
        "counts": whole(outcome.counts),
        "shares": model.problem.shares.tolist(),
        "target": outcome.target,
        "reference": outcome.reference,
        "cuts": [
            {"name": str(name), "toward": list(levels[side]), "away": list(levels[~side])}
            for name, side in zip(model.equation_names, sides, strict=False)
        ],
    }


def _data_facts(model: Model, approximations: list[Any]) -> DataFacts:
    table, census = model.sample.table, model.sample.census
    return {
        "source": table.name,
        "rows_read": table.rows,
        "rows_filtered": table.rows - census.rows_selected,
        "rows_empty": census.rows_selected - census.rows_dropped - census.rows_used,
        "rows_used": census.rows_used,
        "missing": {name: census.missing[name] for name in table.columns if name in census.missing},
        "dropped_by_outcome": whole(census.dropped_by_outcome),
        "unused_outcomes": model.sample.outcome.unused,
        "clusters": census.clusters,
        "reading": table.reading,
        "approximations": approximations,
    }


def _over_rows(model: Model, questions: Questions) -> dict[str, Any]:
    pairs = odds_ratios.find_pairs(questions)
    calculations: dict[str, Passes[Any]] = {
        "odds_ratios": odds_ratios.odds_ratios(model, questions, pairs),
        "unadjusted": unadjusted(model, questions, pairs),
        "ratios_of_ratios": odds_ratios.ratios_of_ratios(model, questions, pairs),
        "probabilities": averages.probabilities(model, questions, pairs),
        "term_tests": terms.term_tests(model),
        "fit": terms.fit_statistics(model),
        "nonlinearity": nonlinearity(model, questions),
        "influence": influence(model),
        "lack_of_fit": grouped.lack_of_fit(model),
    }
    if pairs:
        calculations["prediction"] = prediction(model)
    if model.spec.family == "ordinal":
        calculations["proportional_odds"] = proportional_odds(model, questions, pairs)
    if model.sample.plan.nonparallel:
        calculations["crossing"] = crossing_curves(model)
    return model.blocks.run(named(**calculations))


def _checks(model: Model, questions: Questions, found: dict[str, Any], inverse: Any) -> list[Check]:
    """Those that most change how the results are read come first."""
    checks = [
        counts.separation(model, questions),
        counts.aliased(model),
        found.get("proportional_odds", (None, None))[1],
        found.get("crossing"),
        counts.few_events(model),
        counts.few_clusters(model, questions),
        counts.dropped_rows(model),
        found["nonlinearity"],
        found["lack_of_fit"],
        grouped.overdispersion(model),
        collinearity(model, found["odds_ratios"]),
        counts.sparse_cells(model, questions),
        found["influence"],
        counts.outside_data(questions, inverse),
    ]
    return [check for check in checks if check]


def assemble(model: Model, questions: Questions, about: About) -> Results:
    spec, census = model.spec, model.sample.census
    found, has_chances = _over_rows(model, questions), spec.study != "case-control"
    drawn, sampled = curves(model, questions, found["odds_ratios"])
    quality, binned = found.get("prediction", (None, []))
    inverse = profiles.inverse_predictions(model, questions)
    checks = _checks(model, questions, found, inverse)
    scores = {"auc": None, "brier": None}
    if spec.family == "binary" and quality:
        scores = {"auc": quality["outcomes"][0]["auc"]["estimate"], "brier": quality["brier"]}
    results = {
        "format_version": FORMAT_VERSION,
        "family": spec.family,
        "method": "firth" if model.fit.is_firth else "ml",
        "intervals": model.intervals,
        "errors": "cluster" if spec.cluster else "robust" if model.sandwich else "model",
        "confidence": spec.confidence,
        "n": round(model.n),
        "individuals_dropped": round(census.individuals_dropped),
        "rows_dropped": census.rows_dropped,
        "log_likelihood": None if spec.sampling_weights else model.fit.log_likelihood,
        "response": _response(model),
        "variables": [
            v | {"p_value": found["term_tests"][1][v["name"]]} for v in questions.variables
        ],
        "coefficients": terms.coefficients(model)[0],
        "odds_ratios": [
            adjusted | {"unadjusted": alone}
            for adjusted, alone in zip(found["odds_ratios"], found["unadjusted"], strict=True)
        ],
        "ratios_of_ratios": found["ratios_of_ratios"],
        "probabilities": found["probabilities"][0],
        "differences": found["probabilities"][1],
        "baseline": profiles.baseline(model, questions) if has_chances else None,
        "profiles": [
            profiles.profile(model, questions, *one) for one in questions.profiles.items()
        ],
        "term_tests": found["term_tests"][0],
        "fit": found["fit"] | scores,
        "proportional_odds": found.get("proportional_odds", (None, None))[0],
        "inverse_predictions": inverse,
        "curves": drawn,
        "prediction": quality,
        "checks": checks,
        "warnings": [{"code": c["code"], **c["facts"]} for c in checks if c["status"] == "problem"],
        "changes": None,
        "data": _data_facts(model, binned + sampled),
        "about": about,
    }
    withhold_certainty(model, questions, results)
    what_if = calculator(model, questions) if has_chances else None
    return plain(results) | {"model": model.forecast.saved(), "calculator": what_if}
