"""Rows that are not independent: in few clusters, in batches that scatter, or by an identifier."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import scatter_of
from logitreport.checks.context import LEVEL, MOST_LISTED, Checked, Conclusion, Evidence
from logitreport.checks.identifiers import FEWEST_GROUPS, Identifier
from logitreport.core.distributions import chi_square_tail
from logitreport.core.families import Cumulative, Family
from logitreport.estimators.batches import Batches, batch_maker
from logitreport.results.checks import FewClusters, Overdispersion, RepeatedRows, ThinGroup
from logitreport.table import Frame

_FEWEST_CLUSTERS = 30
_SLIGHT = 1.1  # times the variance of a sum of independent rows

# For each row: its codes, its individuals by outcome, and the score of each outcome.
_Scored = tuple[np.ndarray, np.ndarray, np.ndarray]


def few_clusters(evidence: Evidence) -> Conclusion:
    model, sample, shown = evidence.model, evidence.model.sample, evidence.agenda.shown
    if sample.cluster_keys is None:
        return "no-clusters"
    clusters = len(sample.cluster_keys)
    lone = list(map(shown, evidence.model.estimates.lone_groups))
    thin = [ThinGroup(values=shown(one), clusters=n) for one, n in sample.cells.thin if n > 1]
    facts = FewClusters(
        code="few-clusters",
        clusters=clusters,
        limit=_FEWEST_CLUSTERS,
        lone=lone,
        thin=thin[:MOST_LISTED],
    )
    are_few, is_adjusted = clusters < _FEWEST_CLUSTERS, model.designs.get("bias_reduced")
    if lone:
        about = {name for group in lone for name in evidence.comparing(group)}
        return Checked(facts, True, None if are_few and not is_adjusted else about)
    if model.errors == "batches":  # they are clusters only so that their scatter is allowed for
        return "allowed-for"
    if is_adjusted:
        return Checked(facts, are_few or bool(thin), untested="allowed-for")
    about = {name for one in thin for name in evidence.comparing(one["values"])}
    remedy = None if sample.rules.weights or sample.survey else remedies.with_default_errors
    return Checked(facts, are_few or bool(thin), None if are_few else about, remedy)


def overdispersion(evidence: Evidence) -> Conclusion:
    """The estimator makes the test."""
    model, rules, found = evidence.model, evidence.model.sample.rules, evidence.model.dispersion
    if rules.frequency or not rules.count_nodes:
        return "no-trials"
    effects = model.designs.get("random_effects", [])
    if found is None and (model.sample.cluster_keys is not None or effects):
        return "allowed-for"
    if found is None:
        return "dependent-rows" if model.row_fit else "not-offered"
    if math.isnan(found.p_value):
        return "saturated" if found.df < 1 else "small-groups"
    facts = Overdispersion(
        code="overdispersion",
        rows=found.rows,
        df=found.df,
        dispersion=float(found.dispersion),
        p_value=found.p_value,
    )
    if model.errors == "batches" or any(one["dispersion"] for one in effects):
        return Checked(facts, True, untested="allowed-for")
    return Checked(facts, bool(scatter_of(model)), remedy=remedies.with_default_errors)


def _seen(identifiers: Sequence[Identifier], frame: Frame) -> list[Frame]:
    rows = np.flatnonzero((np.array([one.of(frame) for one in identifiers]) >= 0).any(axis=0))
    return [frame.take(rows)] if len(rows) else []


def _scores(family: Family, identifiers: Sequence[Identifier], rows: Batches) -> _Scored:
    each = (np.full(len(rows.frame), k) for k in range(family.levels))
    scores = np.array([family.derivatives(rows.eta, y, False).score for y in each])
    if isinstance(family, Cumulative):
        scores = scores.sum(axis=1, keepdims=True)  # of a shift along the scale
    return np.array([one.of(rows.frame) for one in identifiers]), rows.observed, scores


def _likeness(groups: np.ndarray, counts: np.ndarray, scores: np.ndarray) -> tuple[float, float]:
    """How many times as much the groups' totals vary as those of independent rows; its p-value.

    Were the rows independent, the products of pairs in a group would have a mean of 0.
    """
    scores = scores - (counts * scores).sum() / counts.sum()
    totals, squares, fourths = (
        np.bincount(groups, (counts * scores**power).sum(axis=0)) for power in (1, 2, 4)
    )
    spread = (squares**2 - fourths).sum()
    if not spread > 0:
        return 1.0, 1.0
    ratio, df = (totals**2).sum() / squares.sum(), squares.sum() ** 2 / spread
    return float(ratio), chi_square_tail(ratio * df, df)


def repeated_rows(evidence: Evidence) -> Conclusion:
    """Rows that share an identifier and are alike, where the spec takes them to be independent."""
    fitted, sample = evidence.filled.estimates, evidence.filled.sample
    if not (identifiers := evidence.identifiers):
        return None
    seen = sample.selected.flat_map(partial(_seen, identifiers))
    batches = seen.flat_map(batch_maker(sample, fitted.layout, fitted.for_chances))
    parts = batches.map(partial(_scores, fitted.family, identifiers)).listed()
    if not parts:
        return None
    codes, counts, scores = (np.concatenate(own, axis=-1) for own in zip(*parts, strict=True))
    if sample.rules.count_nodes:  # each batch is one piece, since its own scatter is another check
        counts, scores = np.ones((1, counts.shape[1])), (counts[:, None] * scores).sum(axis=0)[None]
    tested: list[tuple[RepeatedRows, Identifier]] = []
    for identifier, own in zip(identifiers, codes, strict=True):
        sizes = np.bincount(own[own >= 0])
        if (sizes > 1).sum() < FEWEST_GROUPS:
            continue
        each = scores[..., own >= 0].swapaxes(0, 1)
        found = [_likeness(own[own >= 0], counts[:, own >= 0], one) for one in each]
        ratio, p_value = min(found, key=lambda one: one[1])
        facts = RepeatedRows(
            code="repeated-rows",
            column=identifier.name,
            groups=int(np.count_nonzero(sizes)),
            rows=int(sizes.sum()),
            is_whole=identifier.is_whole,
            inflation=ratio,
            p_value=min(p_value * len(found) * len(identifiers), 1.0),
        )
        tested.append((facts, identifier))
    if not tested:
        return None
    facts, identifier = min(tested, key=lambda one: (one[0]["p_value"], -one[0]["inflation"]))
    is_problem = facts["p_value"] < LEVEL and facts["inflation"] > _SLIGHT
    remedy = partial(remedies.in_clusters, identifier) if identifier.is_whole else None
    return Checked(facts, is_problem, remedy=remedy)
