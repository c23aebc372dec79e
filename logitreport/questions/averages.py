"""Chances averaged over the rows with some predictors set, and their delta-method errors."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitreport.core.basis import determined
from logitreport.core.blocks import dense
from logitreport.core.families import Family, chances
from logitreport.design.encoder import CodedTerm, Encoder
from logitreport.estimators.estimates import Chances, Forecast
from logitreport.estimators.likelihood import Model
from logitreport.estimators.rows import Rows
from logitreport.questions.agenda import Questions
from logitreport.questions.odds_ratios import Pair
from logitreport.questions.variables import Choice, Setting
from logitreport.sums.passes import Passes, together

# Past this, chances within the groups of an interaction are left to its odds ratios.
_MOST_SETTINGS = 400
_BATCH_CELLS = 2**17


@dataclass(frozen=True)
class _Averager:
    """Only the terms that use a set predictor change, so only those are encoded again."""

    encoder: Encoder
    family: Family
    slopes: np.ndarray  # equations down, design columns across
    terms: list[CodedTerm]
    settings: list[dict[Any, Any]]  # as cells; needed only if `fixed` is None
    fixed: np.ndarray | None  # the terms' columns for each setting, if they are alike in all rows

    def __call__(self, rows: Rows) -> tuple[float, np.ndarray, np.ndarray]:
        columns = [column for term in self.terms for column in term.columns]
        own, others = self.slopes[:, columns], self.slopes.copy()
        others[:, columns] = 0
        rest = others @ rows.design.T
        means, gradients = [], []
        if self.fixed is None:
            for setting in self.settings:
                cells = rows.cases.frame.cells | setting
                changed = self.encoder.encode(cells, len(rows.y), self.terms)
                offset = self.encoder.offset(cells)
                eta = rest + own @ changed.T + (0 if offset is None else offset)
                mean, weights, gradient = self._sums(eta[:, None], rows)
                gradient[0][:, columns] = weights[0] @ changed
                means.append(mean)
                gradients.append(gradient)
        else:
            rest = rest if rows.offset is None else rest + rows.offset
            batch = max(_BATCH_CELLS // rest.size, 1)
            for start in range(0, len(self.fixed), batch):
                changed = self.fixed[start : start + batch]
                mean, weights, gradient = self._sums(
                    rest[:, None] + (own @ changed.T)[..., None], rows
                )
                gradient[..., columns] = weights.sum(axis=-1)[..., None] * changed[:, None]
                means.append(mean)
                gradients.append(gradient)
        return rows.weight.sum(), np.concatenate(means), np.concatenate(gradients)

    def _sums(self, eta: np.ndarray, rows: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """`eta` is by equation, setting and row. The answers are by setting first."""
        means = self.family.means(eta.reshape(len(eta), -1)).reshape(eta.shape)
        weights = np.stack(list(self.family.slopes(means).values()), axis=1)
        weights *= rows.weight
        gradient = weights.reshape(-1, len(rows.y)) @ rows.design
        return (means @ rows.weight).T, weights, gradient.reshape(*weights.shape[:2], -1)


@dataclass(frozen=True)
class Averages:
    forecast: Forecast
    estimates: np.ndarray  # outcomes down, settings across
    gradients: np.ndarray  # by outcome, setting and coefficient

    def std_errors(self, gradients: np.ndarray) -> np.ndarray:
        errors = np.linalg.norm(gradients @ self.forecast.covariance_root, axis=-1)
        return np.where(determined(gradients, self.forecast.undetermined), errors, np.nan)

    def chances(self) -> Chances:
        return self.forecast.with_limits(self.estimates, self.std_errors(self.gradients))


def average(model: Model, questions: Questions, settings: Sequence[Setting]) -> Passes[Averages]:
    """The settings all name the same predictors."""
    forecast, encoder, family = model.forecast, model.sample.encoder, model.family
    predictors = [model.predictors[name] for name in settings[0]]
    terms = [encoder.terms[place] for place in sorted({t for p in predictors for t in p.terms})]
    in_offsets = {name for node in encoder.offsets for name in node.columns}
    fixed, cells = None, []
    if all(
        set(p.partners) <= set(settings[0]) and not in_offsets & {*p.columns} for p in predictors
    ):
        fixed = dense(encoder.encode(questions.cells_for(settings), len(settings), terms))
    else:
        cells = [questions.cells_for([setting]) for setting in settings]
    slopes = forecast.estimates[forecast.layout.slots]
    weight, means, sums = yield _Averager(encoder, family, slopes, terms, cells, fixed)
    by_mean = np.zeros((len(slopes), len(settings), *slopes.shape))
    for place, (j, k) in enumerate(family.slopes(np.zeros((len(slopes), 1)))):
        by_mean[j, :, k] = by_mean[k, :, j] = sums[:, place] / weight
    gradients = np.tensordot(family.to_levels[0], forecast.layout.gather(by_mean), axes=1)
    return Averages(forecast, chances(family, means.T / weight), gradients)


def reported_outcomes(model: Model) -> list[tuple[int, str]]:
    outcome, is_binary = model.sample.outcome, model.spec.family == "binary"
    return [
        (k, one) for k, one in enumerate(outcome.levels) if one == outcome.target or not is_binary
    ]


def chance_entries(model: Model, found: Chances, place: int) -> list[Any]:
    keys = ("estimate", "std_error", "ci_low", "ci_high")
    return [
        {"outcome": level, **{key: part[k, place] for key, part in zip(keys, found, strict=True)}}
        for k, level in reported_outcomes(model)
    ]


def _for_choice(model: Model, questions: Questions, choice: Choice, given: Setting) -> Passes[Any]:
    domain = choice.domain
    averages = yield from average(
        model, questions, [given | {domain.name: v} for v in choice.values]
    )
    found, values = averages.chances(), [domain.show(value) for value in choice.values]
    probabilities = [
        {"variable": domain.name, "value": value} | entry
        for place, value in enumerate([] if given else values)
        for entry in chance_entries(model, found, place)
    ]
    errors = averages.std_errors(averages.gradients - averages.gradients[:, :1])
    changes = found.estimate - found.estimate[:, :1]
    errors[np.isnan(changes)] = np.nan
    margins = model.reference.critical_value * errors
    apart = Chances(
        changes, errors, np.maximum(changes - margins, -1), np.minimum(changes + margins, 1)
    )
    differences = [
        {"variable": domain.name, "from": values[0], "to": values[place]}
        | {"given": questions.shown(given)}
        | entry
        | {"chance_from": found.estimate[k, 0], "chance_to": found.estimate[k, place]}
        for place in range(1, len(values))
        for entry, (k, _) in zip(
            chance_entries(model, apart, place), reported_outcomes(model), strict=True
        )
    ]
    return probabilities, differences


def probabilities(
    model: Model, questions: Questions, pairs: list[Pair]
) -> Passes[tuple[list[Any], list[Any]]]:
    """The entries of `probabilities` and of `differences`."""
    reported: dict[str, dict[tuple[Any, ...], Setting]] = defaultdict(dict)
    for pair in (pair for pair in pairs if pair.given):
        reported[pair.choice.domain.name][tuple(pair.given.values())] = pair.given
    calculations = []
    for choice in questions.compared if model.spec.study != "case-control" else ():
        givens = list(reported[choice.domain.name].values())
        givens = givens if len(givens) * len(choice.values) <= _MOST_SETTINGS else []
        calculations += [_for_choice(model, questions, choice, given) for given in [{}, *givens]]
    found = yield from together(calculations)
    return [one for each, _ in found for one in each], [one for _, each in found for one in each]
