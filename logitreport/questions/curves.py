"""The points of each number's chart."""

from typing import Any

import numpy as np

from logitreport.errors import SpecError
from logitreport.estimators.likelihood import Model
from logitreport.questions.agenda import Questions
from logitreport.questions.averages import average, reported_outcomes
from logitreport.questions.odds_ratios import Pair, by_equation, estimate
from logitreport.questions.variables import Choice, Setting, whole
from logitreport.sums.passes import Passes, together

MOST_CURVES = 24
_MOST_LINES = 6
_POINTS = 33
# A chart cannot show the error of a mean over this many rows.
_SAMPLE = 8_000


def _chance_lines(
    model: Model, questions: Questions, choice: Choice, given: Setting, x: np.ndarray
) -> Passes[list[Any]]:
    settings = [given | {choice.domain.name: value} for value in x]
    found = (yield from average(model, questions, settings)).chances()
    return [
        {
            "outcome": level,
            "estimate": found.estimate[k],
            "ci_low": found.low[k],
            "ci_high": found.high[k],
        }
        for k, level in reported_outcomes(model)
    ]


def _ratio_lines(
    model: Model, questions: Questions, choice: Choice, given: Setting, x: np.ndarray
) -> Passes[list[Any]]:
    settings = [given | {choice.domain.name: value} for value in (choice.values[0], *x)]
    rows, offsets = questions.design_rows(settings)
    each = zip(x, rows[1:] - rows[0], offsets[1:] - offsets[0], strict=True)
    pairs = [Pair(choice, value, given, row, shift) for value, row, shift in each]
    asked = list(by_equation(model, pairs, model.fit.basis.design))
    ratios: list[Any] = yield from estimate(model, model.fit, asked, profile=False)
    equations = [equation for _, equation in asked[: len(asked) // len(x)]]
    return [
        {"outcome": (j is not None and model.equation_names[j]) or model.sample.outcome.target}
        | {
            key: [one[key] for one in ratios[at :: len(equations)]]
            for key in ("estimate", "ci_low", "ci_high")
        }
        for at, j in enumerate(equations)
    ]


def _curve(model: Model, questions: Questions, choice: Choice) -> Passes[Any]:
    facts, is_chance = choice.domain.facts, model.spec.study != "case-control"
    assert facts is not None
    spacing = np.geomspace if choice.kind == "log" else np.linspace
    ranges = [(given, questions.range_of(choice, given)) for given in questions.givens(choice)]
    grids = [(given, spacing(*ends, _POINTS)) for given, ends in ranges if ends[0] < ends[1]]
    grids = grids[:_MOST_LINES]
    try:
        for given, x in grids:
            questions.design_rows([given | {choice.domain.name: value} for value in x])
    except SpecError:  # as with factor(x) beside x, which has no value between the levels
        return None
    make = _chance_lines if is_chance else _ratio_lines
    found = yield from together(make(model, questions, choice, *grid) for grid in grids)
    lines = [
        {"given": questions.shown(given), "x": x} | line
        for (given, x), each in zip(grids, found, strict=True)
        for line in each
    ]
    curve = {
        "variable": choice.domain.name,
        "scale": "chance" if is_chance else "odds-ratio",
        "log_axis": choice.kind == "log",
        "lines": lines,
        "bin_x": facts.bin_x,
        "bin_counts": whole(facts.bin_counts),
    }
    return curve if lines else None


def curves(model: Model, questions: Questions, ratios: list[Any]) -> tuple[list[Any], list[Any]]:
    """The curves, and any note that they are approximate."""
    clearest: dict[str, float] = {}
    for one in ratios:
        p_value = np.nan_to_num(one["p_value"], nan=1)
        clearest[one["variable"]] = min(p_value, clearest.get(one["variable"], 1))
    numbers = [c.domain.name for c in questions.compared if c.is_number and questions.in_focus(c)]
    drawn = sorted(numbers, key=clearest.__getitem__)[:MOST_CURVES]
    rows, notes = model.blocks, []
    needs_means = drawn and len(questions.choices) > 1 and model.spec.study != "case-control"
    if drawn and model.distinct_rows > 2 * _SAMPLE:
        rows = model.random_rows(_SAMPLE)
        size, total, squares = rows.total(
            lambda part: (part.count.sum(), part.weight.sum(), (part.weight**2 / part.count).sum())
        )
        # A chance has a standard deviation of at most a half; this holds 19 times in 20.
        note = {"code": "sampled-curves", "rows": int(size), "bound": 0.98 * squares**0.5 / total}
        notes = [note] if needs_means else []
    chosen = (questions.choices[name] for name in numbers if name in drawn)
    found = rows.run(together(_curve(model, questions, choice) for choice in chosen))
    return [curve for curve in found if curve], notes
