"""The checks that need only counts and ranges already in hand."""

from typing import Any

import numpy as np

from logitreport.checks.verdicts import LEVEL, not_checked, verdict
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import Cumulative
from logitreport.design.predictors import Setting
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda
from logitreport.questions.variables import whole
from logitreport.results.checks import Check

_FEWEST_EVENTS = 5  # for each coefficient (Vittinghoff and McCulloch 2007)
_FEWEST_IN_A_CELL = 3
_FEWEST_CLUSTERS = 30
_MANY_DROPPED = 0.1
_MOST_LISTED = 10


def _groups(agenda: Agenda, names: tuple[str, ...]) -> list[tuple[dict[str, Any], Any]]:
    return [(agenda.shown(cell.setting), cell.counts) for cell in agenda.sample.cells.tables[names]]


def separation(model: Model, agenda: Agenda) -> Check:
    sets = model.separating or []
    cells = [
        {"values": values, "counts": whole(counts)}
        for names in agenda.sample.cells.tables
        if any(set(names) == set(one) for one in sets)
        for values, counts in _groups(agenda, names)
        if not counts.all()
    ]
    variables = [name for one in sets for name in one]
    return verdict("separation", model.separating is not None, variables=variables, cells=cells)


def aliased(model: Model) -> Check:
    encoder, basis = model.sample.encoder, model.basis
    lost = basis.lost_columns
    names = [name for term in encoder.terms for name in term.names]
    return verdict(
        "aliased",
        lost.any(),
        variables=[
            n for n, p in model.sample.predictors.items() if lost[p.design_columns(encoder)].any()
        ],
        terms=[name for name, is_lost in zip(names, lost, strict=True) if is_lost],
    )


def few_events(model: Model) -> Check:
    basis, outcome = model.basis, model.sample.outcome
    slopes = len(basis.sums) - (basis.constant is not None)
    if not slopes:
        return not_checked("few-events", "no-predictors")
    name: Any = outcome.levels[int(outcome.counts.argmin())]
    events = outcome.counts.min()
    if isinstance(model.estimates.family, Cumulative):
        toward = model.estimates.family.sides @ outcome.counts
        smaller = np.minimum(toward, model.sample.n - toward)
        name, events = model.estimates.outcomes.equations[int(smaller.argmax())], smaller.max()
    return verdict(
        "few-events",
        events < _FEWEST_EVENTS * slopes,
        outcome=name,
        events=round(events),
        coefficients=slopes,
        per_coefficient=events / slopes,
        limit=_FEWEST_EVENTS,
    )


def sparse_cells(model: Model, agenda: Agenda) -> Check:
    in_model = [
        names for names in agenda.sample.cells.tables if model.sample.predictors[names[0]].terms
    ]
    if not in_model:
        return not_checked("sparse-cells", "no-categories")
    cells = []
    for values, counts in (group for names in in_model for group in _groups(agenda, names)):
        each: Any = zip(model.sample.outcome.levels, counts, strict=True)
        if model.estimates.outcomes.family == "ordinal":
            each = [(None, counts.sum() - max(counts[0], counts[-1]))]
        cells += [
            {"values": values, "outcome": level, "count": round(n), "total": round(counts.sum())}
            for level, n in each
            if n < _FEWEST_IN_A_CELL
        ]
    cells.sort(key=lambda cell: cell["count"])
    facts = {"cells": cells[:_MOST_LISTED], "number": len(cells), "limit": _FEWEST_IN_A_CELL}
    return verdict("sparse-cells", cells, **facts)


def dropped_rows(model: Model) -> Check:
    census, outcome = model.sample.census, model.sample.outcome
    share = census.individuals_dropped / (model.sample.n + census.individuals_dropped)
    facts: dict[str, Any] = dict.fromkeys(["outcome", "share_dropped", "share_used"])
    lost, lopsided = census.dropped_by_outcome, False
    if lost.any():
        table = np.array([lost, outcome.counts])
        dropped, used = table / table.sum(axis=1, keepdims=True)
        k = int(np.abs(dropped - used).argmax())
        k = (
            outcome.levels.index(outcome.target)
            if model.estimates.outcomes.family == "binary"
            else k
        )
        facts = {"outcome": outcome.levels[k], "share_dropped": dropped[k], "share_used": used[k]}
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        is_clear = (
            chi_square_tail(((table - expected) ** 2 / expected).sum(), len(lost) - 1) < LEVEL
        )
        # What matters is how far the loss moves the outcomes' odds against each other.
        lopsided = is_clear and np.ptp(np.log(outcome.counts / table.sum(axis=0))) > 0.05
    many = share > _MANY_DROPPED
    return verdict(
        "dropped-rows",
        many or lopsided,
        share=share,
        many=bool(many),
        lopsided=bool(lopsided),
        **facts,
    )


def few_clusters(model: Model, agenda: Agenda) -> Check:
    clusters, lone = model.sample.census.clusters, model.estimates.lone_groups
    if clusters is None:
        return not_checked("few-clusters", "no-clusters")
    thin = [{"values": agenda.shown(g), "clusters": n} for g, n in model.sample.cells.thin if n > 1]
    return verdict(
        "few-clusters",
        clusters < _FEWEST_CLUSTERS or model.sample.cells.thin,
        clusters=clusters,
        limit=_FEWEST_CLUSTERS,
        lone=[agenda.shown(group) for group in lone],
        thin=thin[:_MOST_LISTED],
    )


def outside_data(agenda: Agenda, inverse: list[Any]) -> Check:
    numbers = {c.domain.name: c for c in agenda.compared if c.is_number}
    if not numbers:
        return not_checked("outside-data", "no-numbers")
    settings: list[Setting] = [
        given | {choice.domain.name: value}
        for choice in agenda.compared
        for given in agenda.givens(choice)
        for value in choice.values
    ]
    settings += agenda.profiles.values()
    settings += [{one["variable"]: one["estimate"]} for one in inverse if one["outside_data"]]
    found = {}
    for setting in settings:
        for name in (name for name in setting if name in numbers):
            choice, value = numbers[name], setting[name]
            overall = choice.domain.ends[0] <= value <= choice.domain.ends[1]
            groups = [other for other in setting if (name, other) in agenda.ranges and overall]
            for given in [{other: setting[other]} for other in groups] or [{}]:
                low, high = agenda.range_of(choice, given)
                if np.isfinite(value) and not low <= value <= high:
                    shown = map(choice.domain.show, (value, low, high))
                    found[name, value, *given.items()] = (
                        {"variable": name}
                        | dict(zip(("value", "minimum", "maximum"), shown, strict=True))
                        | {"given": agenda.shown(given)}
                    )
    return verdict("outside-data", found, values=list(found.values()))
