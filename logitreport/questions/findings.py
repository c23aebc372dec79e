"""The verdict on each variable in focus. It is decided here, once, and the report only words it."""

import math
from collections.abc import Mapping

from logitreport.estimators.inference import number
from logitreport.estimators.model import JointTest, Model
from logitreport.estimators.parallel import chance_model
from logitreport.questions.agenda import Agenda
from logitreport.questions.chances import Chances, chances
from logitreport.questions.extremes import compared_values, spectrum
from logitreport.questions.linked import either, link_p_value, varies_p_value
from logitreport.questions.odds_ratios import Pair
from logitreport.questions.variables import Choice
from logitreport.results.findings import Finding
from logitreport.results.ranking import holm, ranked, unjudged
from logitreport.sums.passes import Passes, together

# Data that fail the test of proportional odds by luck also favour the nominal model's test.
_NOMINAL_SHARE = 0.2


def findings(
    model: Model,
    of_chances: Model,
    agenda: Agenda,
    pairs: list[Pair],
    wholes: Mapping[str, JointTest],
    averaged: Chances,
) -> Passes[list[Finding]]:
    outcomes, confidence = model.estimates.outcomes, model.estimates.confidence

    def find(choice: Choice) -> Passes[Finding]:
        name, overlap = choice.name, agenda.overlaps.of[choice.name]
        p_value = yield from link_p_value(model, agenda, pairs, wholes, name)
        varies = yield from varies_p_value(model, agenda, pairs, name)
        if of_chances is not model:  # the data chose that model, so both are paid for
            nominal = yield from link_p_value(of_chances, agenda, pairs, {}, name)
            p_value = either(p_value, nominal, _NOMINAL_SHARE)
            other = yield from varies_p_value(of_chances, agenda, pairs, name)
            if varies is not None and other is not None:
                varies = either(varies, other, _NOMINAL_SHARE)
        values = compared_values(agenda, choice)
        found = yield from spectrum(of_chances, agenda, choice, values, averaged.overall.get(name))
        if varies is not None and not overlap.tied_to:
            p_value = either(p_value, found.average_p_value())
        if (matching := model.designs.get("matching")) and name in matching["same_within"]:
            p_value = math.nan  # its interactions can be tested, but they are the others' findings
        finding = unjudged(name, outcomes.target or outcomes.levels[0], number(p_value))
        finding["varies"] = None if varies is None else False
        finding["varies_p_value"] = None if varies is None else number(varies)
        finding["tested_with"] = overlap.tied_to if finding["p_value"] is not None else []
        finding["among"] = agenda.confined_to(name)
        yield from found.describe(finding, outcomes.target)
        return finding

    found = yield from together(
        map(find, filter(agenda.in_focus, agenda.compared)), model.refits_at_once
    )
    # Both variables of an interaction have the same test, which counts once.
    tests = list(dict.fromkeys(one["varies_p_value"] for one in found))
    adjusted = dict(zip(tests, holm(tests), strict=True))
    for finding in found:
        if (p_value := adjusted[finding["varies_p_value"]]) is not None:
            finding["varies"] = p_value < 1 - confidence
    return ranked(found, agenda.focus, confidence)


def findings_alone(model: Model, agenda: Agenda, pairs: list[Pair]) -> tuple[Model, list[Finding]]:
    """Of a refit, of which nothing else is asked; with the model that gave their chances."""
    of_chances = chance_model(model)[0]
    averaged = model.rows.run(chances(of_chances, agenda, []))
    return of_chances, model.rows.run(findings(model, of_chances, agenda, pairs, {}, averaged))
