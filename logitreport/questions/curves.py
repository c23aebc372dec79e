"""The points of each number's chart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from logitreport.design.predictors import Setting
from logitreport.errors import SpecError
from logitreport.estimators.model import Model, random_rows
from logitreport.questions.agenda import Agenda
from logitreport.questions.averages import average
from logitreport.questions.odds_ratios import Pair, by_equation, log_odds_ratios
from logitreport.questions.variables import Choice, shares_of, whole
from logitreport.results import Curve, SampledCurves
from logitreport.results.findings import Finding
from logitreport.results.values import Band, Interval
from logitreport.sums.passes import Passes, together

_MOST_CURVES = 24
_MOST_LINES = 6
# A chart cannot show the error of a mean over this many rows.
_SAMPLE = 8_000


def band(x: np.ndarray, points: Sequence[Interval]) -> Band:
    return {
        "x": x.tolist(),
        "estimate": [point["estimate"] for point in points],
        "ci_low": [point["ci_low"] for point in points],
        "ci_high": [point["ci_high"] for point in points],
    }


def _chance_lines(
    model: Model, agenda: Agenda, choice: Choice, given: Setting, x: np.ndarray
) -> Passes[dict[str, Band]]:
    among = agenda.among(choice.name, given)
    calculation = average(model, agenda, [given | {choice.name: value} for value in x], among)
    # A sample of the rows may hold few of one group's, or none.
    found = model.rows.run(calculation) if among else (yield from calculation)
    return {
        level: band(x, [found.chances.interval((k, at)) for at in range(len(x))])
        for k, level in model.estimates.outcomes.reported
        if found
    }


def _ratio_lines(
    model: Model, agenda: Agenda, choice: Choice, given: Setting, x: np.ndarray
) -> dict[str, Band]:
    estimates, outcomes = model.estimates, model.estimates.outcomes
    rows, offsets = agenda.design_rows([given | {choice.name: v} for v in (choice.values[0], *x)])
    apart = ({int(at): row[at] for at in np.flatnonzero(row)} for row in rows[1:] - rows[0])
    each = zip(x, apart, offsets[1:] - offsets[0], strict=True)
    pairs = [Pair(choice, value, given, row, shift) for value, row, shift in each]
    asked = by_equation(estimates, pairs)
    found, equations = estimates.infer(log_odds_ratios(estimates, asked)), len(asked) // len(x)
    lines = {}
    for first, (_, j) in enumerate(asked[:equations]):
        outcome = (j is not None and outcomes.equations[j]) or outcomes.target or ""
        lines[outcome] = band(x, [found.ratio(at) for at in range(first, len(asked), equations)])
    return lines


def _givens(agenda: Agenda, choice: Choice) -> list[Setting]:
    """A number whose groups do not overlap gets a line for each, over that group's own range."""
    givens = agenda.givens(choice)
    for name in agenda.overlaps.of[choice.name].tied_to:
        if name not in givens[0]:
            givens = [one | {name: at} for one in givens for at in agenda.choices[name].at]
    return givens


def _curve(model: Model, agenda: Agenda, choice: Choice) -> Passes[Curve | None]:
    facts, is_chance = choice.domain.facts, model.estimates.has_chances
    assert facts is not None
    tied_to = agenda.overlaps.of[choice.name].tied_to
    if any(name not in agenda.sample.cells.groupings for name in tied_to):
        return None  # along it the other number would stand still, as it does for nobody
    ranges = [(given, agenda.range_of(choice, given)) for given in _givens(agenda, choice)]
    grids = [(given, choice.grid(*ends)) for given, ends in ranges if ends[0] < ends[1]]
    grids = grids[:_MOST_LINES]
    try:
        for given, x in grids:
            agenda.design_rows([given | {choice.name: value} for value in x])
    except SpecError:  # as with factor(x) beside x, which has no value between the levels
        return None
    if is_chance:
        found = yield from together(_chance_lines(model, agenda, choice, *one) for one in grids)
    else:
        found = [_ratio_lines(model, agenda, choice, *one) for one in grids]
    curve: Curve = {
        "variable": choice.name,
        "scale": "chance" if is_chance else "odds-ratio",
        "log_axis": choice.kind == "log",
        "lines": [
            {"given": agenda.shown(given), "outcome": outcome, **line}
            for (given, _), lines in zip(grids, found, strict=True)
            for outcome, line in lines.items()
        ],
        "bin_x": facts.bin_x.tolist(),
        "bin_counts": list(map(whole, facts.bin_counts)),
        "bin_shares": list(map(shares_of, facts.bin_weights)),
    }
    return curve if curve["lines"] else None


def curves(
    model: Model, agenda: Agenda, findings: list[Finding]
) -> tuple[list[Curve], list[SampledCurves]]:
    """The curves, and any note that they are approximate."""
    ranked = (agenda.choices[finding["variable"]] for finding in findings)
    drawn = [one.name for one in ranked if one.is_number and not one.domain.cells][:_MOST_CURVES]
    # A chart cannot show how the first imputed copy's rows differ from the others'.
    model = replace(model, sample=(model.copies or [model])[0].sample, copies=())
    rows = model.rows
    notes: list[SampledCurves] = []
    if drawn and model.distinct_rows > 2 * _SAMPLE:
        rows = random_rows(model.sample, model.basis, _SAMPLE)
        size, total, squares = rows.total(
            lambda part: (part.count.sum(), part.weight.sum(), (part.weight**2 / part.count).sum())
        )
        if len(agenda.choices) > 1 and model.estimates.has_chances:
            # A chance has a standard deviation of at most a half; this holds 19 times in 20.
            bound = float(0.98 * squares**0.5 / total)
            notes = [{"code": "sampled-curves", "rows": int(size), "bound": bound}]
    chosen = (choice for name, choice in agenda.choices.items() if name in drawn)
    found = rows.run(together(_curve(model, agenda, choice) for choice in chosen))
    return [curve for curve in found if curve], notes
