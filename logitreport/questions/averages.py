"""Chances averaged over the rows with some predictors set; their differences and ratios."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from scipy import sparse

from logitreport.core.blocks import scale_rows
from logitreport.core.compact import Compact, CompactGrid, Matrix
from logitreport.core.shifted import nodes_for
from logitreport.design.predictors import Setting
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import Estimand, Inference, Measure
from logitreport.estimators.model import Model
from logitreport.estimators.rows import Rows
from logitreport.questions.agenda import Agenda
from logitreport.questions.overlap import Picker
from logitreport.questions.setting_sums import Averager, SettingChange
from logitreport.sums.passes import Batched, Passes, total_of


def _chosen(places: list[int], each: Estimand) -> Estimand:
    settings = [each.settings[place] for place in places]
    return Estimand(each.measure, each.values[:, places], each.gradients[:, places], settings)


def _apart(measure: Measure, first: int, others: Sequence[int], each: Estimand) -> Estimand:
    return Estimand(
        measure,
        each.values[:, others] - each.values[:, [first]],
        each.gradients[:, others] - each.gradients[:, [first]],
        [[*each.settings[first], *each.settings[place]] for place in others],
    )


def _logged(chances: Estimand) -> Estimand:
    values = np.where(chances.values > 0, chances.values, np.nan)
    gradients = chances.gradients / np.nan_to_num(values, nan=1)[..., None]
    return Estimand("log", np.log(values), gradients, chances.settings)


@dataclass(frozen=True)
class Averages:
    estimates: Estimates
    fitted: Estimand  # outcomes down, settings across
    is_whole_model: bool  # the settings leave nothing to adjust for

    def at(self, places: list[int]) -> "Averages":
        """At only these of the settings."""
        return replace(self, fitted=self.fitted.then(partial(_chosen, places)))

    @cached_property
    def _empty(self) -> np.ndarray:
        """Where the setting's group lacks the outcome, the group's size; elsewhere 0."""
        sizes, levels = np.zeros(self.fitted.values.shape), self.estimates.outcomes.levels
        for group in self.estimates.empty_groups:
            lacking = [levels.index(level) for level in group["outcomes"]]
            for place, (setting,) in enumerate(self.fitted.settings):
                if group["values"].items() <= setting.items():
                    sizes[lacking, place] = np.maximum(sizes[lacking, place], group["n"])
        return sizes

    @cached_property
    def chances(self) -> Inference:
        """An outcome that a group lacks has a chance of 0, and only an upper limit."""
        found, is_empty = self.estimates.infer(self.fitted), self._empty > 0
        if not is_empty.any():
            return found
        values = np.where(is_empty, 0 * found.estimate, found.estimate)
        values /= values.sum(axis=0)
        exact = 1 - ((1 - self.estimates.confidence) / 2) ** (1 / np.maximum(self._empty, 1))
        upper = exact + 0 * found.high if self.is_whole_model else np.maximum(exact, found.high)
        low, high = np.minimum(found.low, values), np.maximum(found.high, values)
        low = np.where(values == 1, 1 - (upper * is_empty).max(axis=0), low)
        return found._replace(estimate=values, low=low, high=np.where(is_empty, upper, high))

    @property
    def _as_told(self) -> Estimand:
        return replace(self.fitted, values=self.chances.estimate)

    def differences(self, first: int, others: Sequence[int]) -> Inference:
        """The chance at each of the other settings, less that at the first."""
        own = self.chances
        apart = self._as_told.then(partial(_apart, "difference", first, others))
        found = self.estimates.infer(apart)
        up, down = own.high - own.estimate, own.estimate - own.low
        # The delta method fails at a chance of 0, so there Newcombe's (1998) limits stand in.
        has_empty = (self._empty[:, others] + self._empty[:, [first]]).any(axis=0)
        below = np.hypot(down[:, others], up[:, [first]])
        above = np.hypot(up[:, others], down[:, [first]])
        low = np.where(has_empty, found.estimate - below, found.low)
        high = np.where(has_empty, found.estimate + above, found.high)
        # Near 0 or 1, a gap is no surer to be large than the chances that leave room for it.
        rise = np.minimum(own.low[:, others], 1 - own.high[:, [first]])
        fall = np.maximum(-own.low[:, [first]], own.high[:, others] - 1)
        low, high = np.where(low > rise, rise, low), np.where(high < fall, fall, high)
        lowest = own.low[:, others] - own.high[:, [first]]
        highest = own.high[:, others] - own.low[:, [first]]
        return found._replace(
            low=np.where(low < lowest, lowest, low), high=np.where(high > highest, highest, high)
        )

    def ratios(self, first: int, others: Sequence[int]) -> Inference:
        """Of the chances, on the log scale. There is none beside a chance of 0."""
        return self.estimates.infer(
            self._as_told.then(_logged).then(partial(_apart, "log", first, others))
        )

    def equal_p_value(self) -> float:
        """Of the chances' being the same at every setting; on an ordinal scale, the target's."""
        outcomes, logged = self.estimates.outcomes, _logged(self.fitted)
        if any(map(self.estimates.is_withheld, self.fitted.settings)):
            return np.nan
        # Each outcome's value and gradient, as log odds.
        odds = np.concatenate([logged.values[..., None], logged.gradients], axis=-1)
        if outcomes.family == "ordinal":
            k = outcomes.levels.index(outcomes.target)
            chance, odds = self.fitted.values[k], odds[k : k + 1]
            odds[0, :, 0] -= np.log1p(-chance)
            odds[0, :, 1:] /= 1 - chance[:, None]
        else:
            odds = odds[1:] - odds[:1]
        apart = (odds[:, 1:] - odds[:, :1]).reshape(-1, odds.shape[-1])
        is_known = np.isfinite(apart).all() and np.isfinite(self.chances.estimate).all()
        return self.estimates.test(apart[:, 0], apart[:, 1:])[1] if is_known else np.nan


def _by_outcome(
    estimates: Estimates, means: np.ndarray, sums: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chances and their gradients, from the means of what `Averager` sums."""
    equations, to_levels = estimates.layout.equations, estimates.family.to_levels[0]
    by_mean = np.zeros((equations, len(means), *estimates.layout.slots.shape))
    for place, (j, k) in enumerate(estimates.moments(np.zeros((equations, 1)))[1]):
        by_mean[j, :, k] = by_mean[k, :, j] = sums[:, place]
    gradients = np.tensordot(to_levels, estimates.layout.gather(by_mean), axes=1)
    if estimates.intercept:
        by_sd = to_levels @ means.T[equations:]
        gradients = np.concatenate([gradients, by_sd[..., None]], axis=-1)
    return estimates.by_outcome(means.T[:equations]), gradients


def _at_each(
    estimates: Estimates, change: SettingChange, shifts: np.ndarray | None
) -> Passes[tuple[np.ndarray, Matrix] | None]:
    averager = Averager(estimates.for_sums(), change, shifts)
    found = yield Batched(Averager.at_once, averager) if averager.is_batched else averager
    if found is None:
        return None
    weight, means, sums = found
    if change.fixed is not None:
        sums[..., change.columns] = sums[..., -1:] * np.asarray(change.fixed)[:, None]
        sums = sums[..., :-1]
    return _by_outcome(estimates, means / weight, sums / weight)


def _interpolated(
    estimates: Estimates, change: SettingChange, shifts: np.ndarray
) -> Passes[tuple[np.ndarray, Matrix] | None]:
    """For hundreds of levels that each add one number to the log odds of every equation."""
    layout, (nodes, weights) = estimates.layout, nodes_for(shifts[0])
    # The sums at the nodes, as if for one column that is 1 at each of them.
    unit = replace(change, fixed=np.tile(np.eye(1, len(change.columns)), (len(nodes), 1)))
    found = yield from _at_each(estimates, unit, np.tile(nodes, (layout.equations, 1)))
    if found is None:
        return None
    (values, gradients), slot = found, layout.slots[0, change.columns[0]]
    slopes = gradients[..., slot] @ weights.T
    gradients[..., slot] = 0
    own = layout.functionals(change.placed(layout.slots.shape[1]), 0).as_sparse()
    own.resize(len(weights), gradients.shape[-1])
    rows = Compact(
        sparse.vstack([scale_rows(own, slope) for slope in slopes], format="csr"),
        np.kron(np.eye(len(values)), weights),
        gradients.reshape(-1, gradients.shape[-1]).T,
    )
    return np.clip(values @ weights.T, 0, 1), CompactGrid(rows, slopes.shape)


def average(
    model: Model, agenda: Agenda, settings: Sequence[Setting], among: Picker | None
) -> Passes[Averages | None]:
    """The settings all name the same predictors. None if no row is `among` those asked for."""
    estimates = model.estimates
    if model.copies:
        each = [copy.rows.run(average(copy, agenda, settings, among)) for copy in model.copies]
        own = [one.fitted for one in each if one]
        if len(own) < len(each):
            return None
        values = np.mean([one.values for one in own], axis=0)
        gradients = np.mean([one.gradients for one in own], axis=0)
        pooled = Estimand("chance", values, gradients, own[0].settings, own)
        return Averages(estimates, pooled, is_whole_model=False)
    change = SettingChange.to(agenda, settings, among)
    slots = estimates.layout.slots[:, change.columns]
    shifts = None if change.fixed is None else estimates.for_chances[slots] @ change.fixed.T
    if shifts is not None and isinstance(change.fixed, Compact) and (slots == slots[0]).all():
        found = yield from _interpolated(estimates, change, shifts)
    else:
        found = yield from _at_each(estimates, change, shifts)
    if found is None:
        return None
    is_whole_model = model.rows_are_independent and set(settings[0]) == set(agenda.choices)
    fitted = Estimand("chance", *found, [[setting] for setting in settings])
    return Averages(estimates, fitted, is_whole_model)


def mean_rows(
    agenda: Agenda, settings: Sequence[Setting], among: Picker | None
) -> Passes[tuple[np.ndarray, np.ndarray]]:
    """The mean design row and offset at each setting, but for the terms that do not change."""
    encoder, change = agenda.sample.encoder, SettingChange.to(agenda, settings, among)
    if change.fixed is not None:
        return change.placed(encoder.width), np.zeros(len(settings))

    def sums(rows: Rows) -> tuple[float, np.ndarray]:
        rows, totals = change.kept(rows), np.zeros((len(settings), encoder.width + 1))
        for total, setting in zip(totals, change.settings if len(rows.y) else (), strict=False):
            cells = {**rows.cases.frame.cells, **setting}
            total[change.columns] = rows.weight @ encoder.encode(cells, len(rows.y), change.terms)
            offset = encoder.offset(cells)
            total[-1] = 0 if offset is None else (rows.weight * offset).sum()
        return rows.weight.sum(), totals

    weight, totals = yield from total_of(sums)
    return totals[:, :-1] / weight, totals[:, -1] / weight
