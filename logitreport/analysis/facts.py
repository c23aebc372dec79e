"""What the results say of the rows themselves."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from logitreport.core.families import Cumulative
from logitreport.errors import LogitReportError
from logitreport.estimators.choosing import fit_model
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda
from logitreport.questions.odds_ratios import Pair, wald_ratios
from logitreport.questions.variables import shares_of, whole
from logitreport.results import BinnedAuc, CellCount, DataFacts, Impossible, Response, SampledCurves
from logitreport.results.fit import Imputation
from logitreport.results.values import Interval
from logitreport.sums.passes import Passes

_NEAR = 0.25  # standard errors


def response(model: Model) -> Response:
    sample, family, outcome = model.sample, model.estimates.family, model.sample.outcome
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
        "shares": model.shares.tolist(),
        "target": outcome.target,
        "reference": outcome.reference,
        "cuts": [
            {"name": str(name), "toward": list(levels[side]), "away": list(levels[~side])}
            for name, side in zip(model.estimates.outcomes.equations, sides, strict=False)
        ],
    }


def data_facts(model: Model, approximations: Sequence[BinnedAuc | SampledCurves]) -> DataFacts:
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
        "approximations": list(approximations),
    }


def cell_counts(agenda: Agenda) -> list[CellCount]:
    return [
        {
            "values": agenda.shown(cell.setting),
            "counts": whole(cell.counts),
            "shares": shares_of(cell.weights),
        }
        for names, table in agenda.sample.cells.tables.items()
        if len(names) > 1
        for cell in table
    ]


def impossible(agenda: Agenda) -> list[Impossible]:
    found: list[Impossible] = []
    for absence in agenda.overlaps.absences:
        show = agenda.choices[absence.variable].domain.show
        found.append(
            {
                "variable": absence.variable,
                "given": agenda.shown({absence.other: absence.given}),
                "lacking": list(map(show, absence.lacking)),
                "ends": list(map(show, absence.ends)) if absence.ends else None,
            }
        )
    return found


def share_intervals(model: Model) -> Passes[list[Interval] | None]:
    """Where the design makes plain counting wrong, limits from the intercepts alone."""
    is_plain = model.rows_are_independent and not model.sample.survey
    has_shares = model.estimates.has_chances and not model.sample.encoder.offsets
    if is_plain or not has_shares or model.alone is None:
        return None
    alone = yield from model.alone([], set())
    if alone is None:
        return None
    found = alone.estimates.chances(np.ones((1, 1)), None, np.zeros(1, dtype=bool))
    # A random intercept weighs groups in its own way, so its chances may not be these shares.
    if (np.abs(found.estimate[:, 0] - model.shares) > _NEAR * found.std_error[:, 0]).any():
        return None
    return [found.interval((place, 0)) for place in range(len(model.shares))]


def imputation(model: Model, agenda: Agenda, pairs: list[Pair]) -> Imputation | None:
    """What was filled in, and what the complete rows alone would say."""
    imputed, plan = model.sample.imputed, model.sample.plan
    if imputed is None:
        return None
    found: Imputation = {
        "times": len(imputed.copies),
        "column": plan.roles.get("imputations"),
        "using": plan.helping,
        "filled": imputed.filled,
        "complete_n": None,
        "odds_ratios": [],
    }
    with suppress(LogitReportError):  # too few rows may be complete for a fit
        sample = imputed.complete() if imputed.complete else None
        if sample and sample.outcome.levels == model.sample.outcome.levels:
            found["complete_n"] = round(sample.n)
            found["odds_ratios"] = wald_ratios(fit_model(sample).estimates, agenda, pairs)
    return found
