"""A jump at one end of a number, which a finding between its 10th and 90th percentiles misses."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import logit, rel_entr

from logitreport.design.cases import Cases
from logitreport.estimators.model import Model
from logitreport.questions import steps
from logitreport.questions.agenda import Agenda
from logitreport.questions.averages import average
from logitreport.questions.describe import NumberFacts
from logitreport.questions.variables import Choice
from logitreport.results.findings import Tail
from logitreport.sums.passes import Passes
from logitreport.table import Frame

_MOST_SHARE, _FEWEST = 0.15, 10  # of the individuals, in a tail
_LEAST_SHIFT = np.log(1.5)  # in log odds
# Standard errors: from the rest, since the data chose the cut; and from the model's chance.
_FROM_THE_REST, _FROM_THE_MODEL = 4, 2.5


@dataclass(frozen=True)
class Side:
    """The values of a number above a cut, or below it."""

    name: str
    is_above: bool
    cut: float

    def holds(self, frame: Frame) -> np.ndarray:
        cells = frame.cells[self.name]
        return cells > self.cut if self.is_above else cells < self.cut

    def __call__(self, cases: Cases) -> np.ndarray:
        return self.holds(cases.frame)


def _best_side(name: str, facts: NumberFacts, k: int) -> Side | None:
    """Beyond the cut of the histogram that best splits the outcome, if that lies near an end."""
    weights = facts.bin_weights / facts.bin_weights.sum()
    below, events = np.cumsum(weights.sum(axis=1))[:-1], np.cumsum(weights[:, k])[:-1]
    share = weights[:, k].sum()
    if not len(below) or not 0 < share < 1:
        return None
    errors = np.sqrt(below * (1 - below) * share * (1 - share) / facts.bin_counts.sum())
    apart = np.abs(events - below * share) / errors
    at = int(apart.argmax())
    if apart[at] < _FROM_THE_REST or min(below[at], 1 - below[at]) > _MOST_SHARE:
        return None
    is_above, (lower, upper) = bool(below[at] > 0.5), facts.bin_x[at : at + 2].tolist()
    if facts.distinct:
        return Side(name, is_above, lower if is_above else upper)
    cut = steps.rounded_near((lower + upper) / 2, 3 * (upper - lower), facts.compared)
    return Side(name, is_above, cut)


def _sums(side: Side, k: int, cases: Cases) -> np.ndarray:
    """For the tail and the rest (down): individuals, events, the weights of those; squares."""
    cases = cases.filled(side.name)
    count, weight, happened = cases.count, cases.weight, cases.y == k
    amounts = np.array([count, count * happened, weight, weight * happened, weight**2 / count])
    return np.array([side(cases), ~side(cases)]) @ amounts.T


def tail(
    model: Model, agenda: Agenda, choice: Choice, k: int, ends: tuple[float, float], gap: float
) -> Passes[Tail | None]:
    """`gap` is the most by which the chance of outcome k differs between the compared `ends`.

    A tail must differ by more than that from the chance that its own rows have at the nearer end.
    """
    facts = choice.domain.facts
    if facts is None or (side := _best_side(choice.name, facts, k)) is None:
        return None
    if model.copies:  # only recorded values are counted
        own, rest = agenda.sample.cases.total(partial(_sums, side, k))
    else:
        own, rest = yield lambda rows: _sums(side, k, rows.cases)
    count, events, weight, weighted_events, squares = own
    if min(count, rest[0]) < _FEWEST:
        return None
    seen, others = weighted_events / weight, rest[3] / rest[2]

    def errors_from(chance: float) -> float:
        deviance = 2 * weight**2 / squares * rel_entr([seen, 1 - seen], [chance, 1 - chance]).sum()
        return float(np.sqrt(max(deviance, 0)))

    if errors_from((weighted_events + rest[3]) / (weight + rest[2])) < _FROM_THE_REST:
        return None
    at_end = yield from average(model, agenda, [{side.name: ends[side.is_above]}], side)
    expected = at_end.chances.estimate[k, 0] if at_end else np.nan
    is_large = np.sign(seen - others) * (seen - expected) > gap
    is_large = is_large and abs(logit(seen) - logit(expected)) > _LEAST_SHIFT
    if not (is_large and errors_from(expected) > _FROM_THE_MODEL):
        return None
    return {
        "side": "above" if side.is_above else "below",
        "value": choice.domain.show(side.cut),
        "events": round(events),
        "total": round(count),
        "observed": float(seen),
        "observed_in_rest": float(others),
    }
