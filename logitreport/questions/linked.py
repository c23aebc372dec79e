"""Whether a variable is linked with the outcome at all, and whether that link varies."""

from collections.abc import Mapping, Sequence

import numpy as np

from logitreport.estimators.model import JointTest, Model
from logitreport.estimators.refits import unpenalised
from logitreport.estimators.score_test import score_p_value
from logitreport.questions.agenda import Agenda
from logitreport.questions.odds_ratios import Pair, by_equation, log_odds_ratios, pairs_of_pairs
from logitreport.sums.passes import Passes

_BEYOND_DOUBT = 1e-10
_FEW_IN_A_GROUP, _FEW_FOR_A_COLUMN = 10, 5  # individuals with an outcome


def _crossed_terms(model: Model, name: str) -> list[int]:
    predictor, terms = model.sample.predictors[name], model.sample.encoder.terms
    others = {
        place for other in predictor.partners for place in model.sample.predictors[other].terms
    }
    return [place for place in predictor.terms if place in others and len(terms[place].factors) > 1]


def _has_its_margins(model: Model, name: str) -> bool:
    """Not in `g / x`, where leaving out every term that holds g would leave out x too."""
    terms = model.sample.encoder.terms
    present = {frozenset(term.factors) for term in terms}
    crossed = (frozenset(terms[place].factors) for place in _crossed_terms(model, name))
    return all(factors - {one} in present for factors in crossed for one in factors)


def _of_pairs(model: Model, pairs: Sequence[Pair]) -> Passes[JointTest]:
    asked = by_equation(model.estimates, pairs)
    return model.test_contrasts(log_odds_ratios(model.estimates, asked))


def _has_small_counts(model: Model, name: str) -> bool:
    sample = model.sample
    linked = {name, *sample.predictors[name].partners}  # so that an interaction has one p-value
    tables = (table for names, table in sample.cells.tables.items() if linked & {*names})
    is_any_small = any(cell.counts.min() < _FEW_IN_A_GROUP for table in tables for cell in table)
    return is_any_small or sample.outcome.counts.min() < _FEW_FOR_A_COLUMN * sample.encoder.width


def confirmed(model: Model, name: str, test: JointTest) -> Passes[float]:
    """The p-value of a test of this variable. Where it finds too much, the score test must agree.

    That is so of the likelihood ratio on small counts, and of Wald's test in a survey. The score
    test can never be sure of a small group, however far out, so its say is limited.
    """
    spec, p_value = model.sample.plan.spec, test.p_value
    is_in_doubt = _BEYOND_DOUBT < p_value < 1 - spec.confidence
    if not is_in_doubt or test.held is None:
        return p_value
    is_survey = spec.errors == "auto" and bool(spec.sampling_weights or model.sample.survey)
    if not (is_survey or (model.summit and _has_small_counts(model, name))):
        return p_value
    score = yield from score_p_value(model, test.held)
    return float(np.clip(np.nan_to_num(score), p_value, np.sqrt(p_value)))


def link_p_value(
    model: Model, agenda: Agenda, pairs: Sequence[Pair], wholes: Mapping[str, JointTest], name: str
) -> Passes[float]:
    """`wholes` has the tests that are already made."""
    predictors, tied_to = model.sample.predictors, agenda.overlaps.of[name].tied_to
    terms = sorted({place for one in (name, *tied_to) for place in predictors[one].terms})
    own = wholes[name] if name in wholes else (yield from model.test_terms(predictors[name].terms))
    if not own.df:  # the others leave it nothing of its own, so their link says nothing of it
        return np.nan
    if tied_to:
        own = yield from model.test_terms(terms)
    elif not _has_its_margins(model, name):
        own = yield from _of_pairs(model, [pair for pair in pairs if pair.choice.name == name])
    p_value = yield from confirmed(model, name, own)
    has_none = any(name in group["values"] for group in model.estimates.empty_groups)
    if has_none and model.summit and _has_its_margins(model, name):
        # Beside a rare outcome, the penalty alone can make a small group with no events stand out.
        plain = yield from (yield from unpenalised(model)).test_terms(terms)
        return float(np.maximum(p_value, np.nan_to_num(plain.p_value)))
    return p_value


def varies_p_value(
    model: Model, agenda: Agenda, pairs: Sequence[Pair], name: str
) -> Passes[float | None]:
    """None if the variable is in no interaction."""
    crossed = _crossed_terms(model, name)
    if not crossed:
        return None
    if _has_its_margins(model, name):
        test = yield from model.test_terms(crossed)
    else:
        own = [pair for pair in pairs if pair.choice.name == name]
        test = yield from _of_pairs(model, pairs_of_pairs(agenda, own))
    return (yield from confirmed(model, name, test))


def either(one: float, other: float, share: float = 0.5) -> float:
    """The p-value of taking the clearer of two tests. The other gets this share of the level."""
    if np.isnan(other):
        return one
    return float(np.minimum(np.minimum(one / (1 - share), other / share), 1))
