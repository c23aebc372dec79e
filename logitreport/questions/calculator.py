"""The fields of the report's what-if calculator, and the recipes that make a design row of them."""

import numpy as np

from logitreport.core.distributions import critical_value
from logitreport.design.syntax import FormulaError
from logitreport.design.values import RowError
from logitreport.estimators.estimates import Estimates
from logitreport.questions.agenda import Agenda
from logitreport.questions.recipes import Recipes
from logitreport.results.calculator import MOST_COEFFICIENTS, Calculator

_STEPS_OF_T = 129  # between them, interpolation is good to five digits


def calculator(estimates: Estimates, agenda: Agenda) -> Calculator | None:
    if not agenda.choices or len(estimates.coefficients) > MOST_COEFFICIENTS:
        return None
    domains = {name: choice.domain for name, choice in agenda.choices.items()}
    menus = {name: list(domain.cells) for name, domain in domains.items() if domain.cells}
    try:
        terms = Recipes(estimates.encoder, agenda.sample.predictors, menus).terms()
    except (FormulaError, RowError):
        return None
    least, most = 1 / estimates.column_df.max(), 1 / estimates.column_df.min()
    inverses = np.linspace(least, most, _STEPS_OF_T if least < most else 0)
    return {
        "inputs": {
            name: [domain.show(value) for value in menus.get(name) or domain.ends]
            for name, domain in domains.items()
        },
        "typed": [name for name in domains if name not in menus],
        "terms": terms,
        "critical_values": np.ravel(critical_value(estimates.confidence, 1 / inverses)).tolist(),
    }
