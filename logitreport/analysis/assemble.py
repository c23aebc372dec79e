"""Every question, put to the fit in shared passes, and the answers gathered as Results."""

from logitreport.analysis import facts
from logitreport.checks.context import Evidence
from logitreport.checks.identifiers import Identifier
from logitreport.checks.running import run_checks
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import number
from logitreport.estimators.model import Model
from logitreport.estimators.parallel import Parallelism, Untested, chance_model
from logitreport.questions import doses, odds_ratios, scenarios, terms
from logitreport.questions.agenda import Agenda
from logitreport.questions.chances import chances
from logitreport.questions.curves import curves
from logitreport.questions.findings import findings
from logitreport.questions.odds_ratios import Pair
from logitreport.questions.quality import prediction
from logitreport.questions.recipes import calculator
from logitreport.questions.table_one import table_one
from logitreport.results import FORMAT_VERSION, Results
from logitreport.results.about import About
from logitreport.results.checks import overturned_by, warnings_of
from logitreport.results.fit import ProportionalOdds
from logitreport.results.grouping import NO_DESIGN
from logitreport.results.ranking import withdrawn
from logitreport.sums.passes import SharedPasses


def _proportional_odds(
    found: Parallelism | Untested | None, freer: Estimates, agenda: Agenda, pairs: list[Pair]
) -> ProportionalOdds | None:
    if not isinstance(found, Parallelism):
        return None
    cuts, nominal = found.cuts, freer if freer.outcomes.family == "nominal" else None
    return {
        **terms.test_entry(found.overall),
        "test": found.test,
        "variables": [
            {"variable": name, **terms.test_entry(test)} for name, test in found.variables.items()
        ],
        "cut_odds_ratios": odds_ratios.wald_ratios(cuts, agenda, pairs) if cuts else [],
        "nominal_odds_ratios": odds_ratios.wald_ratios(nominal, agenda, pairs) if nominal else [],
        "nominal_reference": nominal.outcomes.reference if nominal else None,
    }


def assemble(model: Model, agenda: Agenda, about: About, identifiers: list[Identifier]) -> Results:
    estimates, census, pairs = model.estimates, model.sample.census, odds_ratios.find_pairs(agenda)
    of_chances, parallel = chance_model(model)
    is_nominal = of_chances.estimates.outcomes.family == "nominal"
    shared = SharedPasses()
    ratios = shared.add(odds_ratios.odds_ratios(model, agenda, pairs))
    alone = shared.add(odds_ratios.unadjusted(model, pairs))
    of_ratios = shared.add(odds_ratios.ratios_of_ratios(model, agenda, pairs))
    averaged = shared.add(chances(of_chances, agenda, pairs))
    shares = shared.add(facts.share_intervals(model))
    tests = shared.add(terms.term_tests(model))
    fit = shared.add(terms.fit_statistics(model))
    scored = shared.add(prediction(of_chances, model.estimates.outcomes)) if pairs else None
    model.rows.run(shared.passes())
    wholes = tests.answer.wholes
    found = model.rows.run(findings(model, of_chances, agenda, pairs, wholes, averaged.answer))
    drawn, sampled = curves(of_chances, agenda, found)
    quality, binned = scored.answer if scored else (None, [])
    if quality and estimates.outcomes.family == "binary":
        fit.answer["auc"] = quality["outcomes"][0]["auc"]["estimate"]
        fit.answer["brier"] = quality["brier"]
    both = estimates, of_chances.estimates
    inverse = doses.inverse_predictions(*both, agenda)
    evidence = Evidence(
        model, of_chances, agenda, pairs, ratios.answer, found, inverse, parallel, identifiers
    )
    checks = run_checks(evidence)
    found = withdrawn(found, overturned_by(checks), agenda.focus)
    return {
        "format_version": FORMAT_VERSION,
        "family": estimates.outcomes.family,
        "method": model.method,
        "intervals": model.intervals,
        "errors": model.errors,
        "chances_from": "model" if of_chances is model else "nominal" if is_nominal else "cuts",
        "confidence": estimates.confidence,
        "n": round(model.sample.n),
        "individuals_dropped": round(census.individuals_dropped),
        "rows_dropped": census.rows_dropped,
        "log_likelihood": model.log_likelihood,
        **NO_DESIGN,
        **model.designs,
        "response": {**facts.response(model), "share_intervals": shares.answer},
        "variables": [
            {**one, "p_value": number(wholes[one["name"]].p_value)} for one in agenda.variables
        ],
        "cells": facts.cell_counts(agenda),
        "impossible": facts.impossible(agenda),
        "table_one": table_one(model.sample, agenda.variables, agenda.focus),
        "findings": found,
        "coefficients": terms.coefficients(model)[0],
        "odds_ratios": [
            {**one, "unadjusted": alone.answer.get(at)} for at, one in enumerate(ratios.answer)
        ],
        "ratios_of_ratios": of_ratios.answer,
        "probabilities": averaged.answer.probabilities,
        "differences": averaged.answer.differences,
        "risk_ratios": averaged.answer.risk_ratios,
        "baseline": scenarios.baseline(*both, agenda) if estimates.has_chances else None,
        "profiles": [scenarios.profile(*both, agenda, *one) for one in agenda.profiles.items()],
        "term_tests": tests.answer.entries,
        "fit": fit.answer,
        "proportional_odds": _proportional_odds(parallel, of_chances.estimates, agenda, pairs),
        "inverse_predictions": inverse,
        "potency": doses.potency(*both, agenda),
        "dose_response": doses.dose_response(*both, agenda),
        "imputation": facts.imputation(model, agenda, pairs),
        "curves": drawn,
        "prediction": quality,
        "checks": checks,
        "warnings": warnings_of(checks),
        "changes": None,
        "data": facts.data_facts(model, [*binned, *sampled]),
        "about": about,
        "model": of_chances.estimates.saved(),
        "calculator": calculator(of_chances.estimates, agenda) if estimates.has_chances else None,
    }
