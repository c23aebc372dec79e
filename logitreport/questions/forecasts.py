"""The chances that a fit gives to rows it has not seen, beside what happened to them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.design.cases import CaseMaker, Cases, keys_in
from logitreport.design.evaluate import Evaluator
from logitreport.design.gaps import blamed
from logitreport.design.holding_out import UNJUDGED, related_by
from logitreport.design.plan import placed
from logitreport.design.sample import Sample, select_rows
from logitreport.design.syntax import Node
from logitreport.design.values import Coded, RowError, places_in
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.rows import Encoding
from logitreport.sums.parts import Parts
from logitreport.table import Frame, Table

# Rows of one frame that a term may be unable to take, before that is an error in the data.
_MOST_OUTSIDE = 200
# A chance is kept this far from 0 and 1, so that it has log odds.
_EDGE = 1e-15

Unseen = tuple[str, str | None]  # a variable and its level


@dataclass(frozen=True)
class Forecasts:
    """A block of rows (across), for each event (down)."""

    chances: np.ndarray
    happened: np.ndarray
    count: np.ndarray
    weight: np.ndarray
    cluster: np.ndarray | None
    fold: int


class LeftOut(NamedTuple):
    """Individuals who get no chance."""

    incomplete: float
    missing: dict[str, int]
    unscored: float
    unseen: dict[Unseen, float]


def _outside(evaluator: Evaluator, node: Node, frame: Frame) -> np.ndarray:
    """The rows that the term cannot take, such as those beyond the breaks that `cut` learned."""
    found = np.zeros(len(frame), dtype=bool)
    for _ in range(_MOST_OUTSIDE):
        rows = np.flatnonzero(~found)
        try:
            value = evaluator.value(node, {name: frame.cells[name][rows] for name in node.columns})
        except RowError as error:
            found[rows[error.row]] = True
        else:
            is_coded = isinstance(value, Coded)
            found[rows] = (
                value.codes < 0 if is_coded else np.isinf(np.atleast_2d(value)).any(axis=0)
            )
            break
    return found


@dataclass(frozen=True)
class _Forecaster:
    estimates: Estimates
    maker: CaseMaker
    events: np.ndarray  # whether each of the fit's outcomes (across) counts as each event
    outcome: str  # the response's name
    condition: Node | None  # by which the rows were held out
    fold: int

    def _individuals(self, frame: Frame) -> np.ndarray:
        counts = self.maker.rules.individuals(frame)
        return np.ones(len(frame)) if counts is None else counts

    def _unseen(self, frame: Frame) -> Iterator[tuple[Unseen, np.ndarray]]:
        rules, encoder = self.maker.rules, self.estimates.encoder
        for node in [*encoder.nodes, *([] if rules.count_nodes else [rules.response])]:
            name = self.outcome if node is rules.response else node.text
            name = node.value if node.kind == "column" else name
            outside = _outside(rules.evaluator, node, frame)
            yield (name, None), np.flatnonzero(outside)
            rows = np.flatnonzero(~outside)
            value = rules.evaluator.on(node, frame.take(rows))
            if isinstance(value, Coded) and (node is rules.response or node in encoder.levels):
                is_new = (
                    self.maker.outcome_of_code[value.codes] < 0
                    if node is rules.response
                    else encoder.positions(node, value) < 0
                )
                for code in np.unique(value.codes[is_new]):
                    yield (name, value.levels[code]), rows[value.codes == code]

    def sorted_out(self, frame: Frame) -> tuple[Frame, LeftOut]:
        """The rows that the model can score, and an account of the rest."""
        gaps = self.maker.rules.gaps(frame)
        is_incomplete = np.zeros(len(frame), dtype=bool)
        if self.condition:
            for name, rows in blamed(self.condition, frame.cells[UNJUDGED], frame).items():
                gaps[name] = gaps.get(name, False) | rows
        for rows in gaps.values():
            is_incomplete |= rows
        counts = self._individuals(frame)
        incomplete = float(counts[is_incomplete].sum())
        kept = np.flatnonzero(~is_incomplete & (counts > 0))
        frame, counts = frame.take(kept), counts[kept]
        unseen, is_scored = Counter[Unseen](), np.ones(len(frame), dtype=bool)
        for level, rows in self._unseen(frame):
            unseen[level] += counts[rows].sum()
            is_scored[rows] = False
        missing = {name: int(rows.sum()) for name, rows in gaps.items() if rows.any()}
        left_out = LeftOut(incomplete, missing, float(counts[~is_scored].sum()), {**+unseen})
        return frame.where(is_scored), left_out

    def _chances(self, cases: Cases, eta: np.ndarray) -> np.ndarray:
        """As `predict` gives them: in a group that the fit has seen, at its own intercept."""
        estimates, intercept = self.estimates, self.estimates.intercept
        means = estimates.moments(eta).means
        if intercept:
            columns = [self.maker.rules.evaluator.columns[name] for name in intercept.columns]
            groups = intercept.places(columns, cases.frame)
            within = estimates.family.means(eta + intercept.intercepts[groups])
            means = np.where(groups >= 0, within, means)
        return self.events @ estimates.by_outcome(means)

    def __call__(self, frame: Frame) -> Iterator[tuple[Forecasts | None, LeftOut]]:
        frame, left_out = self.sorted_out(frame)
        yield None, left_out
        for cases in self.maker(frame):
            for rows in Encoding(self.estimates.encoder)(cases):
                chances = self._chances(
                    rows.cases, self.estimates.log_odds(rows.design, rows.offset)
                )
                is_known = ~np.isnan(chances).any(axis=0)
                own, lost = rows.cases.take(np.flatnonzero(is_known)), rows.count[~is_known].sum()
                chances = chances[:, is_known].clip(_EDGE, 1 - _EDGE)
                happened = self.events[:, own.y]
                block = Forecasts(chances, happened, own.count, own.weight, own.cluster, self.fold)
                yield block if len(own) else None, LeftOut(0, {}, float(lost), {})


def forecasts(
    whole: Sample,
    fitted: Sample,
    estimates: Estimates,
    events: Sequence[Sequence[str]],
    held: Table,
    fold: int = 0,
) -> tuple[Parts[Forecasts], LeftOut]:
    """`whole` is the report's own sample, and `fitted` that of the estimates.

    Each event is a list of outcomes.
    """
    # A new row need not be complete for the other models of the report.
    plan, own = replace(fitted.plan, peers=()), fitted.rules.evaluator
    columns = {
        name: replace(
            one, levels=held.columns[name].levels, undeclared=held.columns[name].undeclared
        )
        for name, one in own.columns.items()
    }
    evaluator = Evaluator(columns, own.learned)
    rules = replace(fitted.rules, evaluator=evaluator, needed=plan.model_columns, uses=plan.uses)
    levels = fitted.outcome.levels
    outcome_of_code = fitted.maker.outcome_of_code
    if not rules.count_nodes:
        outcome_of_code = places_in(levels, rules.evaluator.on_no_rows(rules.response).levels)
    related = related_by(plan)
    maker = replace(
        whole.maker,
        rules=rules,
        cluster=partial(keys_in, related) if related else whole.maker.cluster,
        stratum=None,
        outcome_of_code=outcome_of_code,
    )
    forecaster = _Forecaster(
        replace(estimates.for_sums(), encoder=estimates.encoder.reading(rules.evaluator)),
        maker,
        np.array([[level in event for level in levels] for event in events], dtype=float),
        fitted.outcome.name or "",
        plan.held_out,
        fold,
    )
    with placed(plan.spec, "formula"):
        both = select_rows(plan, held, may_be_empty=True)[1].flat_map(forecaster).keep()
    left_out = both.total(lambda pair: pair[1]) or LeftOut(0, {}, 0, {})
    return both.flat_map(lambda pair: [pair[0]] if pair[0] else []), left_out
