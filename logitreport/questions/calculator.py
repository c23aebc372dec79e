"""Design rows for the report's what-if calculator, so that its script need know no formula."""

from itertools import product
from math import ceil, floor, log10, prod
from typing import Any

import numpy as np

from logitreport.core.blocks import dense
from logitreport.design.values import RowError, numbers
from logitreport.estimators.estimates import Estimates
from logitreport.questions.agenda import Agenda
from logitreport.questions.variables import Choice
from logitreport.results import Calculator, CalculatorTerm

_STOPS = 20  # at least; a round step gives up to two and a half times as many
_MOST_COEFFICIENTS = 150
_MOST_CELLS = 60_000


def _stops(choice: Choice) -> list[Any]:
    facts = choice.domain.facts
    if facts is None or choice.domain.cells:
        return list(choice.domain.cells)
    low, high = choice.domain.ends
    if low == high or (facts.distinct and facts.distinct <= 12):
        values = facts.bin_x.tolist()
    elif choice.kind == "log":
        values = [float(f"{value:.2g}") for value in np.geomspace(low, high, 2 * _STOPS)]
    else:
        power = 10.0 ** floor(log10((high - low) / _STOPS))
        step = max(k * power for k in (1, 2, 5) if k == 1 or k * power <= (high - low) / _STOPS)
        step = max(step, 1) if facts.filled.is_whole else step
        places = range(ceil(low / step), floor(high / step) + 1)
        values = [float(f"{place * step:.13g}") for place in places]
    return sorted({value for value in (*values, choice.typical) if low <= value <= high})


def calculator(estimates: Estimates, agenda: Agenda) -> Calculator | None:
    encoder = estimates.encoder
    if not agenda.choices or len(estimates.coefficients) > _MOST_COEFFICIENTS:
        return None
    inputs = {name: _stops(choice) for name, choice in agenda.choices.items()}
    parts: list[Any] = [*encoder.terms, *encoder.offsets]
    uses = [{c for f in term.factors for c in f.columns} for term in encoder.terms]
    uses += [set(node.columns) for node in encoder.offsets]
    members = [
        [n for n, p in agenda.sample.predictors.items() if used & {*p.columns}] for used in uses
    ]
    columns = [
        list(getattr(part, "columns", ())) if part in encoder.terms else [] for part in parts
    ]
    sizes = [prod(len(inputs[name]) for name in names) for names in members]
    if sum(size * max(len(own), 1) for size, own in zip(sizes, columns, strict=True)) > _MOST_CELLS:
        return None
    terms: list[CalculatorTerm] = []
    for place, (part, names) in enumerate(zip(parts, members, strict=True)):
        grid = [dict(zip(names, one, strict=True)) for one in product(*(inputs[n] for n in names))]
        cells = agenda.cells_for(grid)
        try:
            if place >= len(encoder.terms):
                rows = numbers(encoder.evaluator.value(part, cells))[:, None]
            else:
                with np.errstate(all="ignore"):
                    rows = dense(encoder.encode(cells, len(grid), [part]))
        except RowError:
            return None
        if not np.isfinite(rows).all():
            return None
        if columns[place] or place >= len(encoder.terms):
            terms.append({"variables": names, "columns": columns[place], "rows": rows.tolist()})
    shown = {n: [agenda.choices[n].domain.show(v) for v in values] for n, values in inputs.items()}
    return {"inputs": shown, "terms": terms}
