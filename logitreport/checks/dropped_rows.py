"""Missing values that cost many rows, or rows unlike the rest."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from logitreport.checks.context import LEVEL, Checked, Conclusion, Evidence
from logitreport.core.distributions import chi_square_tail
from logitreport.design.cells import Grouping
from logitreport.design.evaluate import has_gap
from logitreport.design.rows import RowRules
from logitreport.design.values import RowError
from logitreport.results.checks import DroppedRows, Loss, UnevenLoss
from logitreport.table import Frame

_MANY, _VERY_MANY = 0.1, 0.2
_UNEVEN = 0.05  # between the shares that two groups lose
_SHIFT = 0.05  # of one outcome's log odds against another's


def _p_value(table: np.ndarray) -> float:
    """Of the dropped (above) being spread as the used are (below)."""
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return chi_square_tail(((table - expected) ** 2 / expected).sum(), table.shape[1] - 1)


def _dropped(rules: RowRules, groupings: list[Grouping], frame: Frame) -> dict[str, np.ndarray]:
    """The individuals left out, by each value that is known for them."""
    frame, found = frame.where(rules.incomplete(frame)), {}
    for one in groupings:
        known = frame.where(~has_gap(frame, one.predictor.columns))
        with suppress(RowError):  # a row that is not used may have a value that cannot be
            cells = one.predictor.read(one.encoder, known.cells) if len(known) else known.lines
            if not one.predictor.levels:
                cells = np.select([cells == value for value in one.values], [0, 1], -1)
            codes = cells.astype(np.intp) + 1
            counts = np.bincount(codes, rules.individuals(known), len(one.values) + 1)
            found[one.predictor.name] = counts[1:]
    return found


def _uneven(evidence: Evidence) -> Iterator[UnevenLoss]:
    sample, names = evidence.model.sample, {one["variable"] for one in evidence.findings}
    groupings = [one for name, one in sample.cells.groupings.items() if name in names]
    if not (groupings and sample.census.individuals_dropped):
        return
    for name, lost in sample.selected.total(partial(_dropped, sample.rules, groupings)).items():
        dropped = dict(zip(sample.cells.groupings[name].values, lost, strict=True))
        used, values = sample.cells.of(name), sample.cells.main_values(name)
        table = np.array([(dropped[value], used[value].counts.sum()) for value in values]).T
        shares = table[0] / table.sum(axis=0)
        if np.ptp(shares) > _UNEVEN and _p_value(table) < LEVEL / len(groupings):
            show = evidence.agenda.choices[name].domain.show
            most, least = (
                Loss(value=show(values[at]), share=float(shares[at]))
                for at in (shares.argmax(), shares.argmin())
            )
            yield UnevenLoss(variable=name, most=most, least=least)


def dropped_rows(evidence: Evidence) -> Conclusion:
    sample, outcomes = evidence.model.sample, evidence.model.estimates.outcomes
    lost = float(sample.census.individuals_dropped)
    share = lost / (sample.n + lost)
    facts = DroppedRows(
        code="dropped-rows",
        share=share,
        many=share > _MANY,
        lopsided=False,
        outcome=None,
        share_dropped=None,
        share_used=None,
        uneven=list(_uneven(evidence)),
    )
    if sample.census.dropped_by_outcome.any():
        table = np.array([sample.census.dropped_by_outcome, sample.outcome.counts])
        shares = table / table.sum(axis=1, keepdims=True)
        k = int(np.ptp(shares, axis=0).argmax())
        k = outcomes.reported[0][0] if outcomes.family == "binary" else k
        facts["outcome"] = outcomes.levels[k]
        facts["share_dropped"], facts["share_used"] = shares[:, k].tolist()
        shift = float(np.ptp(np.log(table[1] / table.sum(axis=0))))
        facts["lopsided"] = _p_value(table) < LEVEL and shift > _SHIFT
    least = _UNEVEN if evidence.agenda.focus or len(evidence.findings) == 1 else _MANY
    gaps = {
        one["variable"]: one["most"]["share"] - one["least"]["share"] for one in facts["uneven"]
    }
    uneven = [name for name in gaps if gaps[name] > least]
    # Without their outcomes, there is no telling that those left out are like the rest.
    most = _VERY_MANY if 2 * sample.census.dropped_by_outcome.sum() > lost else _MANY
    about = None if facts["lopsided"] or share > most else uneven
    return Checked(facts, facts["many"] or facts["lopsided"] or bool(gaps), about)
