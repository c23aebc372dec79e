"""Odds ratios as contrasts: encode two rows, and subtract."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from logitreport.core.fit import Contrast, Fit
from logitreport.core.layout import Layout
from logitreport.estimators.likelihood import Model
from logitreport.questions.agenda import Questions
from logitreport.questions.variables import Choice, Setting
from logitreport.results.values import Ratio
from logitreport.sums.passes import Passes


@dataclass(frozen=True)
class Pair:
    """Two values of one predictor, with its partners at `given`."""

    choice: Choice
    to: Any
    given: Setting
    difference: np.ndarray  # between the two design rows
    shift: float  # between the two offsets
    against: Setting | None = None  # if this is the pair at `given` less the pair at `against`

    @property
    def is_fixed(self) -> bool:
        return not (self.difference.any() or self.shift)

    def names(self, questions: Questions) -> dict[str, Any]:
        domain = self.choice.domain
        ends = {"from": domain.show(self.choice.values[0]), "to": domain.show(self.to)}
        names = {"variable": domain.name, **ends, "given": questions.shown(self.given)}
        return names | ({"against": questions.shown(self.against)} if self.against else {})


def find_pairs(questions: Questions) -> list[Pair]:
    groups = [
        (choice, given) for choice in questions.compared for given in questions.givens(choice)
    ]
    settings = [given | {c.domain.name: value} for c, given in groups for value in c.values]
    if not settings:
        return []
    rows = zip(*questions.design_rows(settings), strict=True)
    pairs = []
    for choice, given in groups:
        base, base_offset = next(rows)
        for value, (row, offset) in zip(choice.values[1:], rows, strict=False):
            pairs.append(Pair(choice, value, given, row - base, offset - base_offset))
    # In `age:smoke` alone the formula fixes age's ratio at 1 among non-smokers: that is no finding.
    free = {pair.choice.domain.name for pair in pairs if not pair.is_fixed}
    return [pair for pair in pairs if not pair.is_fixed or pair.choice.domain.name not in free]


def ratio(contrast: Contrast) -> Ratio:
    with np.errstate(over="ignore"):
        estimate, low, high = np.exp([contrast.estimate, contrast.low, contrast.high])
    # A limit that underflows is, like one that overflows, no limit at all.
    return {
        "estimate": estimate or None,
        "ci_low": low or None,
        "ci_high": high,
        "p_value": contrast.p_value,
    }


# A pair, and its equation; None if all the equations share the ratio.
Question = tuple[Pair, int | None]


def by_equation(model: Model, pairs: Sequence[Pair], layout: Layout) -> Iterator[Question]:
    for pair in pairs:
        columns = pair.choice.predictor.design_columns(model.sample.encoder)
        is_common = layout.shared and min(columns, default=layout.own) >= layout.own
        for equation in [None] if is_common else range(layout.equations):
            yield pair, equation


def estimate(
    model: Model, fit: Fit, asked: Sequence[Question], profile: bool
) -> Passes[list[Ratio]]:
    if not asked:
        return []
    rows = np.array([pair.difference for pair, _ in asked])
    functionals = fit.basis.design.functionals(rows, np.array([j or 0 for _, j in asked]))
    shifts = np.array([pair.shift for pair, _ in asked])
    if profile:
        return list(map(ratio, (yield from fit.profile(functionals, shifts, model.reference))))
    return list(map(ratio, fit.wald(functionals, shifts, model.reference)))


def entries(
    questions: Questions, asked: Sequence[Question], ratios: Sequence[Ratio], names: Sequence[Any]
) -> list[Any]:
    return [
        pair.names(questions) | {"outcome": None if j is None else names[j]} | dict(found)
        for (pair, j), found in zip(asked, ratios, strict=True)
    ]


def odds_ratios(model: Model, questions: Questions, pairs: list[Pair]) -> Passes[list[Any]]:
    asked = list(by_equation(model, pairs, model.fit.basis.design))
    ratios = yield from estimate(model, model.fit, asked, model.intervals == "profile")
    return entries(questions, asked, ratios, model.equation_names)


def ratios_of_ratios(model: Model, questions: Questions, pairs: list[Pair]) -> Passes[list[Any]]:
    """Each ratio against the one that differs from it in a single partner's value."""
    known = {(p.choice.domain.name, p.to, *p.given.values()): p for p in pairs}
    contrasts = []
    for pair in pairs:
        moved = [
            name for name, value in pair.given.items() if value != questions.choices[name].at[0]
        ]
        if moved:
            given = pair.given | {moved[-1]: questions.choices[moved[-1]].at[0]}
            other = known.get((pair.choice.domain.name, pair.to, *given.values()))
            if other is None:
                continue
            difference, shift = pair.difference - other.difference, pair.shift - other.shift
            size = np.abs(pair.difference) + np.abs(other.difference)
            difference[np.abs(difference) < 1e-12 * size] = 0
            contrasts.append(replace(pair, difference=difference, shift=shift, against=given))
    contrasts = [one for one in contrasts if not one.is_fixed]
    asked = list(by_equation(model, contrasts, model.fit.basis.design))
    ratios = yield from estimate(model, model.fit, asked, model.intervals == "profile")
    return entries(questions, asked, ratios, model.equation_names)
