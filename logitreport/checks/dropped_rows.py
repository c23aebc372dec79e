"""Missing values that cost many rows, or rows unlike the rest."""

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import LEVEL, Checked, Conclusion
from logitreport.core.distributions import chi_square_tail
from logitreport.results.checks import DroppedRows

_MANY = 0.1
_SHIFT = 0.05  # of one outcome's log odds against another's


def _p_value(table: np.ndarray) -> float:
    """Of the dropped (above) being spread as the used are (below)."""
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return chi_square_tail(((table - expected) ** 2 / expected).sum(), table.shape[1] - 1)


def dropped_rows(evidence: Evidence) -> Conclusion:
    sample, outcomes = evidence.model.sample, evidence.model.estimates.outcomes
    share = float(sample.census.individuals_dropped)
    share /= sample.n + share
    facts = DroppedRows(
        code="dropped-rows",
        share=share,
        many=share > _MANY,
        lopsided=False,
        outcome=None,
        share_dropped=None,
        share_used=None,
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
    return Checked(facts, facts["many"] or facts["lopsided"])
