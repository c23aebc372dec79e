"""Odds ratios as contrasts: encode two rows, and subtract."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from logitreport.core.compact import COMPACT_FROM, Compact, Matrix
from logitreport.design.predictors import PredictorValue, Setting
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import Estimand, Inference
from logitreport.estimators.model import Model, Refit
from logitreport.questions.agenda import Agenda
from logitreport.questions.variables import Choice
from logitreport.results import Comparison, RatioOfRatios
from logitreport.results.values import Ratio
from logitreport.sums.passes import Passes, together

_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Pair:
    """Two values of one predictor, with its partners at `given`."""

    choice: Choice
    to: PredictorValue
    given: Setting
    difference: dict[int, float]  # between the two design rows, in the columns where they differ
    shift: float  # between the two offsets
    against: Setting | None = None  # if this is the pair at `given` less the pair at `against`

    @property
    def is_fixed(self) -> bool:
        return not (self.difference or self.shift)

    @property
    def settings(self) -> list[Setting]:
        name, ends = self.choice.name, (self.choice.values[0], self.to)
        return [given | {name: end} for given in (self.given, self.against or {}) for end in ends]


def _design_rows(agenda: Agenda, settings: list[Setting]) -> Iterator[tuple[np.ndarray, float]]:
    for start in range(0, len(settings), _ROWS_AT_ONCE):
        yield from zip(*agenda.design_rows(settings[start : start + _ROWS_AT_ONCE]), strict=True)


def find_pairs(agenda: Agenda) -> list[Pair]:
    groups = [(choice, given) for choice in agenda.compared for given in agenda.givens(choice)]
    settings = [given | {c.name: value} for c, given in groups for value in c.values]
    rows, pairs = _design_rows(agenda, settings), []
    for choice, given in groups:
        base, base_offset = next(rows)
        for value, (row, offset) in zip(choice.values[1:], rows, strict=False):
            difference = {int(at): row[at] - base[at] for at in np.flatnonzero(row != base)}
            pairs.append(Pair(choice, value, given, difference, offset - base_offset))
    # In `age:smoke` alone the formula fixes age's ratio at 1 among non-smokers: that is no finding.
    free = {pair.choice.name for pair in pairs if not pair.is_fixed}
    return [pair for pair in pairs if not pair.is_fixed or pair.choice.name not in free]


# A pair, and its equation; None if all the equations share the ratio.
Asked = tuple[Pair, int | None]


def is_common(estimates: Estimates, *choices: Choice) -> bool:
    """Whether all the cuts of an ordinal scale share these predictors' odds ratios."""
    columns = (c for one in choices for c in one.predictor.design_columns(estimates.encoder))
    return bool(estimates.layout.shared) and all(c >= estimates.layout.own for c in columns)


def by_equation(estimates: Estimates, pairs: Sequence[Pair]) -> list[Asked]:
    choices = {pair.choice.name: pair.choice for pair in pairs}
    equations: dict[str, Sequence[int | None]] = {
        name: [None] if is_common(estimates, choice) else range(estimates.layout.equations)
        for name, choice in choices.items()
    }
    return [(pair, equation) for pair in pairs for equation in equations[pair.choice.name]]


def differences(pairs: Sequence[Pair], width: int) -> Matrix:
    """A row for each pair."""
    amounts = [amount for pair in pairs for amount in pair.difference.values()]
    columns = [column for pair in pairs for column in pair.difference]
    ends = np.cumsum([0, *(len(pair.difference) for pair in pairs)])
    rows = sparse.csr_array((amounts, columns, ends), shape=(len(pairs), width), dtype=float)
    return rows.toarray() if len(pairs) < COMPACT_FROM else Compact.of(rows)


def log_odds_ratios(estimates: Estimates, asked: Sequence[Asked]) -> Estimand:
    rows = differences([pair for pair, _ in asked], estimates.layout.slots.shape[1])
    gradients = estimates.layout.functionals(rows, np.array([j or 0 for _, j in asked], dtype=int))
    shifts = [pair.shift for pair, _ in asked]
    return estimates.linear(gradients, np.array(shifts), [pair.settings for pair, _ in asked])


def _entries(
    agenda: Agenda, estimates: Estimates, asked: Sequence[Asked], found: Inference
) -> list[Comparison]:
    return [
        {
            **pair.choice.contrast(pair.to),
            "given": agenda.shown(pair.given),
            "outcome": None if j is None else estimates.outcomes.equations[j],
            **found.ratio(place),
        }
        for place, (pair, j) in enumerate(asked)
    ]


def wald_ratios(estimates: Estimates, agenda: Agenda, pairs: Sequence[Pair]) -> list[Comparison]:
    asked = by_equation(estimates, pairs)
    return _entries(agenda, estimates, asked, estimates.infer(log_odds_ratios(estimates, asked)))


def odds_ratios(model: Model, agenda: Agenda, pairs: Sequence[Pair]) -> Passes[list[Comparison]]:
    asked = by_equation(model.estimates, pairs)
    found = yield from model.infer(log_odds_ratios(model.estimates, asked))
    return _entries(agenda, model.estimates, asked, found)


def _less(first: dict[int, float], second: dict[int, float]) -> dict[int, float]:
    both = {at: (first.get(at, 0.0), second.get(at, 0.0)) for at in first | second}
    return {at: a - b for at, (a, b) in both.items() if abs(a - b) >= 1e-12 * (abs(a) + abs(b))}


def pairs_of_pairs(agenda: Agenda, pairs: Sequence[Pair]) -> list[Pair]:
    """Each ratio against the one that differs from it in a single partner's value."""
    known = {(p.choice.name, p.to, *p.given.values()): p for p in pairs}
    contrasts = []
    for pair in pairs:
        moved = [name for name, value in pair.given.items() if value != agenda.choices[name].at[0]]
        if moved:
            given = pair.given | {moved[-1]: agenda.choices[moved[-1]].at[0]}
            other = known.get((pair.choice.name, pair.to, *given.values()))
            if other is None:
                continue
            difference, shift = _less(pair.difference, other.difference), pair.shift - other.shift
            contrasts.append(replace(pair, difference=difference, shift=shift, against=given))
    return [one for one in contrasts if not one.is_fixed]


def ratios_of_ratios(
    model: Model, agenda: Agenda, pairs: Sequence[Pair]
) -> Passes[list[RatioOfRatios]]:
    contrasts = pairs_of_pairs(agenda, pairs)
    entries = yield from odds_ratios(model, agenda, contrasts)
    each = zip(entries, by_equation(model.estimates, contrasts), strict=True)
    return [{**entry, "against": agenda.shown(pair.against or {})} for entry, (pair, _) in each]


def _linked(model: Model) -> list[set[str]]:
    """The predictors, in sets joined by interactions."""
    sets: list[set[str]] = []
    for name, predictor in model.sample.predictors.items():
        own = {name, *predictor.partners}
        joined = own.union(*(one for one in sets if one & own))
        sets = [one for one in sets if not one & own] + ([joined] if predictor.terms else [])
    return sets


def _for_set(
    model: Model, refit: Refit, names: set[str], asked: dict[int, Asked]
) -> Passes[dict[int, Ratio]]:
    encoder, predictors = model.sample.encoder, model.sample.predictors
    columns = sorted({c for name in names for c in predictors[name].design_columns(encoder)})
    alone = yield from refit(columns, names)
    if alone is None:
        return {}
    places = {column: place for place, column in enumerate(columns, start=1)}
    own = [
        (replace(p, difference={places[c]: by for c, by in p.difference.items() if c in places}), j)
        for p, j in asked.values()
    ]
    found = yield from alone.infer(log_odds_ratios(alone.estimates, own))
    ratios = {place: found.ratio(at) for at, place in enumerate(asked)}
    return {place: ratio for place, ratio in ratios.items() if ratio["estimate"]}


def unadjusted(model: Model, pairs: list[Pair]) -> Passes[dict[int, Ratio]]:
    """From a model of each predictor and its partners alone, by the adjusted ratio's place."""
    asked, sets = by_equation(model.estimates, pairs), _linked(model)
    if len(sets) < 2 or model.alone is None:
        return {}
    calculations = []
    for names in sets:
        own = {place: one for place, one in enumerate(asked) if one[0].choice.name in names}
        calculations.append(_for_set(model, model.alone, names, own))
    found = yield from together(calculations)
    return {place: ratio for ratios in found for place, ratio in ratios.items()}
