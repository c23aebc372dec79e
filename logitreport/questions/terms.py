"""The coefficients, type II tests of the terms, and the fit beside a model with no predictors."""

from typing import NamedTuple, cast

import numpy as np

from logitreport.core.compact import identity
from logitreport.core.distributions import chi_square_tail
from logitreport.design.predictors import Setting
from logitreport.estimators.inference import number
from logitreport.estimators.model import JointTest, Model
from logitreport.results.fit import Coefficient, FitStatistics, TermTest
from logitreport.results.values import Test
from logitreport.sums.passes import Passes, together


def coefficients(model: Model) -> tuple[list[Coefficient], list[int]]:
    """The entries, and the place of each among the model's estimates."""
    estimates, layout, lone = model.estimates, model.estimates.layout, model.lone_terms
    settings = [list[Setting]()] * layout.size
    for place in lone:
        for slot in layout.coefficients_of(estimates.encoder.terms[place].columns):
            settings[slot] = estimates.lone_groups
    found = estimates.infer(estimates.linear(identity(layout.size), 0.0, settings))
    entries: list[Coefficient] = []
    slots = []
    # Matching takes up the intercept.
    for term in estimates.encoder.terms[model.sample.plan.is_matched :]:
        for column, name, parts in zip(term.columns, term.names, term.parts, strict=True):
            for j in range(layout.equations) if column < layout.own else [0]:
                slots.append(slot := layout.slots[j, column])
                entries.append(
                    {
                        "term": name,
                        "outcome": estimates.outcomes.equations[j] if column < layout.own else None,
                        "parts": parts,
                        **found.interval(slot),
                        "std_error": number(found.std_error[slot]),
                        "p_value": number(found.p_value[slot]),
                    }
                )
    return entries, slots


def test_entry(test: JointTest) -> Test:
    statistic = number(test.statistic) if test.df else None
    return {"df": test.df, "statistic": statistic, "p_value": number(test.p_value)}


class TermTests(NamedTuple):
    entries: list[TermTest]
    wholes: dict[str, JointTest]  # of leaving out every term that holds the predictor


def term_tests(model: Model) -> Passes[TermTests]:
    """Each term after all but those that contain it."""
    terms = model.sample.encoder.terms
    sets = [set(term.factors) for term in terms]
    crossed = [place for place, factors in enumerate(sets) if len(factors) > 1]
    containing = {
        place: tuple(other for other in crossed if factors < sets[other])
        for place, factors in enumerate(sets)
        if factors
    }
    with_term = {place: tuple(sorted([place, *others])) for place, others in containing.items()}
    wholes = {name: predictor.terms for name, predictor in model.sample.predictors.items()}
    needed = list(dict.fromkeys([*containing.values(), *with_term.values(), *wholes.values()]))
    found = yield from together((model.test_terms(one) for one in needed), model.refits_at_once)
    losses = dict(zip(needed, found, strict=True))

    entries: list[TermTest] = []
    for place, others in containing.items():
        test = model.beyond(losses[with_term[place]], losses[others])
        entries.append({"term": terms[place].text, **test_entry(test)})
    return TermTests(entries, {name: losses[own] for name, own in wholes.items()})


def fit_statistics(model: Model) -> Passes[FitStatistics]:
    found = cast(FitStatistics, dict.fromkeys(FitStatistics.__annotations__))
    own, n, size = model.log_likelihood, model.sample.n, model.basis.working.size
    if own is None or model.null_log_likelihood is None:
        return found
    null, df = (yield from model.null_log_likelihood()), size - len(model.basis.intercepts)
    size += model.estimates.intercept is not None
    # Firth's estimate is not the maximum, so it can fall short of the model with no predictors.
    gain = max(2 * (own - null), 0.0) if df else 0.0
    has_test = df and model.summit and model.method == "ml"
    return found | {
        "lr_statistic": number(gain),
        "lr_df": df,
        "lr_p_value": number(chi_square_tail(gain, df)) if has_test else None,
        "aic": 2 * size - 2 * own,
        "bic": number(size * np.log(n) - 2 * own),
        "mcfadden_r2": number(gain / (-2 * null)),
        "nagelkerke_r2": number(np.expm1(-gain / n) / np.expm1(2 * null / n)),
    }
