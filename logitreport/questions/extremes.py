"""Where a variable's chance is lowest and highest, and how far apart those are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from logitreport.design.predictors import PredictorValue, Setting
from logitreport.errors import SpecError
from logitreport.estimators.model import Model
from logitreport.estimators.rows import Rows
from logitreport.questions import steps
from logitreport.questions.agenda import Agenda
from logitreport.questions.averages import Averages, mean_rows
from logitreport.questions.odds_ratios import is_common
from logitreport.questions.overlap import Among
from logitreport.questions.tails import tail
from logitreport.questions.variables import Choice
from logitreport.results.findings import End, Finding, FindingPoint, Gap, OverallRatio
from logitreport.results.values import Interval, narrowed
from logitreport.sums.passes import Passes, total_of

_FEW_VALUES = 12
_POINTS_ON_A_CURVE = 9
_MOST_PAIRED = 8  # levels
# Past this share of the larger gap, the observed and the adjusted gap tell different stories.
_ANOTHER_STORY = 1 / 3


def compared_values(agenda: Agenda, choice: Choice) -> list[PredictorValue]:
    """Every level; or for a number, values across most of its range."""
    facts, name = choice.domain.facts, choice.name
    if choice.is_number and choice.domain.cells:
        return list(choice.domain.cells)
    if facts is None or choice.kind == "indicator" or choice.domain.options.compare:
        return choice.values
    spread = facts.compared
    if facts.distinct and facts.distinct <= _FEW_VALUES:  # values that were really given
        given = facts.bin_x[(spread.ends[0] <= facts.bin_x) & (facts.bin_x <= spread.ends[1])]
        low, high = spread.deciles
        first, last = given[given <= low][-1], given[given >= high][0]
        values = given[(first <= given) & (given <= last)].tolist()
    else:
        first, last = steps.wide_pair(spread)
        between = np.linspace(first, last, _POINTS_ON_A_CURVE)[1:-1] if first < last else ()
        near = (steps.rounded_near(one, (last - first) / 2, spread) for one in between)
        values = sorted({first, last, *(one for one in near if first < one < last)})
    try:
        agenda.design_rows([{name: value} for value in values], only=choice.predictor)
    except SpecError:
        return choice.values
    if len(values) < 2:
        return choice.values
    return values if choice.kind == "curve" else [values[0], values[-1]]


@dataclass(frozen=True)
class Spectrum:
    """One variable at each of its compared values, which run across every array here."""

    model: Model
    agenda: Agenda
    choice: Choice
    values: list[PredictorValue]
    averages: Averages | None
    rows: np.ndarray  # the mean design row at each value (down)
    offsets: np.ndarray

    @property
    def settings(self) -> list[Setting]:
        return [{self.choice.name: value} for value in self.values]

    @property
    def is_tied(self) -> bool:
        return bool(self.agenda.overlaps.of[self.choice.name].tied_to)

    @property
    def observed(self) -> np.ndarray:
        cells, levels = self.choice.domain.cells, len(self.model.shares)
        weights = [cells[v].weights if v in cells else np.full(levels, np.nan) for v in self.values]
        return np.transpose(weights) / np.sum(weights, axis=1)

    def _heights(self) -> np.ndarray:
        """By outcome: the chance, or whatever stands in for it to put the values in order."""
        if self.averages:
            return self.averages.chances.estimate
        if self.is_tied and self.choice.domain.cells:
            return self.observed
        estimates = self.model.estimates
        eta = estimates.log_odds(self.rows - self.rows[0], self.offsets)
        eta -= np.nan_to_num(eta).mean(axis=1, keepdims=True)
        eta += estimates.family.log_odds(self.model.shares)[:, None]
        heights = estimates.by_outcome(estimates.moments(eta)[0])
        return np.where(self.observed == 0, 0 * heights, heights)

    def extremes(self, target: str | None) -> tuple[int, int, int, int] | None:
        """The outcome, the one that moves most against it, and the places of its low and high."""
        heights, cells = self._heights(), self.choice.domain.cells
        levels = self.model.estimates.outcomes.levels
        main = self.agenda.sample.cells.main_values(self.choice.name) if cells else self.values
        known = [at for at in range(len(self.values)) if not np.isnan(heights[0, at])]
        places = [at for at in known if self.values[at] in main]
        places = places if len(places) > 1 else known
        if len(places) < 2:
            return None
        widest = int(np.ptp(heights[:, places], axis=1).round(9).argmax())
        k = levels.index(target) if target else widest
        order = sorted(places, key=lambda at: (round(heights[k, at], 12), str(self.values[at])))
        moves = (heights[:, order[-1]] - heights[:, order[0]]).round(9)
        against = min((j for j in range(len(levels)) if j != k), key=moves.__getitem__)
        return k, against, order[0], order[-1]

    def point(self, k: int, at: int) -> FindingPoint:
        cell = self.choice.domain.cells.get(self.values[at])
        found = self.averages.chances.interval((k, at)) if self.averages else None
        return {
            "value": self.choice.domain.show(self.values[at]),
            "chance": found["estimate"] if found else None,
            "observed": float(cell.weights[k] / cell.weights.sum()) if cell else None,
            "ci_low": found["ci_low"] if found else None,
            "ci_high": found["ci_high"] if found else None,
            "events": round(cell.counts[k]) if cell else None,
            "total": round(cell.counts.sum()) if cell else None,
        }

    def log_odds_of(self, k: int, against: int) -> tuple[np.ndarray, str | None]:
        """The mix of equations that gives the finding's odds, and its name."""
        outcomes, layout = self.model.estimates.outcomes, self.model.estimates.layout
        if outcomes.family == "ordinal":
            cut = 0 if k == 0 else layout.equations - 1
            name = None if is_common(self.model.estimates, self.choice) else outcomes.equations[cut]
            return np.eye(layout.equations)[cut], name
        reference = outcomes.levels.index(outcomes.reference)
        own = np.delete(np.eye(len(outcomes.levels)), reference, axis=1)
        return own[k] - own[against], outcomes.levels[k] if outcomes.family == "nominal" else None

    def odds_ratio(self, k: int, against: int, low: int, high: int) -> Passes[OverallRatio]:
        estimates, (mix, outcome) = self.model.estimates, self.log_odds_of(k, against)
        gradient = estimates.layout.gather(np.outer(mix, self.rows[high] - self.rows[low]))
        shift, settings = self.offsets[high] - self.offsets[low], self.settings
        linear = estimates.linear(gradient[None], shift, [[settings[low], settings[high]]])
        ratio, outcomes = (yield from self.model.infer(linear)).ratio(0), estimates.outcomes
        other = outcomes.levels[against] if outcomes.family == "nominal" else None
        return {**ratio, "outcome": outcome, "against": other}

    def average_p_value(self) -> float:
        """Of there being no difference on average."""
        if self.averages and self.choice.kind != "curve":
            return self.averages.equal_p_value()
        # A curve's extremes were picked by the data, so its two ends are compared.
        estimates, last = self.model.estimates, len(self.values) - 1
        others = [last] if self.choice.kind == "curve" else list(range(1, last + 1))
        is_nominal = estimates.outcomes.family == "nominal"
        equations = range(estimates.layout.equations if is_nominal else 1)
        rows = self.rows[others] - self.rows[0]
        gradients = np.vstack([estimates.layout.functionals(rows, j) for j in equations])
        shifts = np.tile(self.offsets[others] - self.offsets[0], len(equations))
        found = estimates.infer(estimates.linear(gradients, shifts, [self.settings] * len(shifts)))
        is_known = np.isfinite(found.std_error).all()
        return estimates.test(found.estimate, gradients)[1] if is_known else np.nan

    def explained_by(self, k: int, against: int, low: int, high: int) -> Passes[str | None]:
        """Each other variable's part is its slopes times how much the two groups differ in it."""
        assert self.averages is not None
        adjusted = self.averages.differences(low, [high])
        gap, seen = adjusted.estimate[k, 0], self.observed[k, high] - self.observed[k, low]
        error = np.nan_to_num(adjusted.std_error[k, 0])
        if not abs(seen - gap) > max(_ANOTHER_STORY * max(abs(gap), abs(seen)), error):
            return None
        groupings, estimates = self.agenda.sample.cells.groupings, self.model.estimates
        groups = [Among(groupings, {self.choice.name: [self.values[at]]}) for at in (low, high)]
        weights, sums = yield from total_of(partial(_design_sums, groups))
        slopes = self.log_odds_of(k, against)[0] @ estimates.coefficients[estimates.layout.slots]
        shifts = np.sign(seen - gap) * slopes * (sums[1] / weights[1] - sums[0] / weights[0])
        shifts[self.choice.predictor.design_columns(estimates.encoder)] = 0
        others = self.agenda.sample.predictors.items()
        parts = {
            name: max(shifts[one.design_columns(estimates.encoder)].sum(), 0)
            for name, one in others
        }
        largest = max(parts, key=parts.__getitem__)
        return largest if parts[largest] > sum(parts.values()) / 2 else None

    def gaps(self, k: int) -> Iterator[Gap]:
        assert self.averages is not None
        shown = list(map(self.choice.domain.show, self.values))
        for first, second in combinations(range(len(shown)), 2):
            found = self.averages.differences(first, [second]).interval((k, 0))
            yield {"from": shown[first], "to": shown[second], **found}

    def describe(self, finding: Finding, target: str | None) -> Passes[None]:
        """Fills in all of the finding that is about size."""
        if (found := self.extremes(target)) is None:
            return
        k, _, low, high = found
        cells = self.choice.domain.cells
        places = {value: at for at, value in enumerate(self.values)}
        shown = [places[value] for value in cells if value in places] or sorted([low, high])
        finding["outcome"] = self.model.estimates.outcomes.levels[k]
        finding["points"] = [self.point(k, at) for at in shown]
        finding["low"] = narrowed(End, self.point(k, low))
        finding["high"] = narrowed(End, self.point(k, high))
        if not self.is_tied:
            finding["odds_ratio"] = yield from self.odds_ratio(*found)
        if self.averages:
            ratio = self.averages.ratios(low, [high]).ratio((k, 0))
            finding["difference"] = self.averages.differences(low, [high]).interval((k, 0))
            finding["risk_ratio"] = narrowed(Interval, ratio)
            finding["explained_by"] = yield from self.explained_by(*found)
        if self.averages and 2 < len(cells) <= _MOST_PAIRED:
            finding["gaps"] = list(self.gaps(k))
        if self.averages and not cells:
            ends = min(self.values), max(self.values)
            gap = np.ptp(self.averages.chances.estimate[k])
            if beyond := (yield from tail(self.model, self.agenda, self.choice, k, ends, gap)):
                finding["tail"] = beyond


def _design_sums(groups: list[Among], rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    weights = np.array([rows.weight * group(rows.cases) for group in groups])
    return weights.sum(axis=1), weights @ rows.design


def spectrum(
    model: Model,
    agenda: Agenda,
    choice: Choice,
    values: list[PredictorValue],
    known: Averages | None,
) -> Passes[Spectrum]:
    """`known` has the chances at those values, if there are any."""
    settings = [{choice.name: value} for value in values]
    rows, offsets = yield from mean_rows(agenda, settings, agenda.among(choice.name, {}))
    return Spectrum(model, agenda, choice, values, known, rows, offsets)
