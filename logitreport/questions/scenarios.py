"""Answers at chosen values of every predictor: profiles, and the intercept's group."""

from contextlib import suppress

import numpy as np

from logitreport.design.predictors import Setting
from logitreport.errors import SpecError
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import number
from logitreport.questions.agenda import Agenda
from logitreport.questions.chances import chance_entries
from logitreport.questions.variables import Choice
from logitreport.results import Baseline, Profile


def profile(
    estimates: Estimates, of_chances: Estimates, agenda: Agenda, name: str | None, setting: Setting
) -> Profile:
    """Its odds are those of the declared model, whichever model gives the chances."""
    x, offset = agenda.design_rows([setting])
    log_odds = estimates.log_odds(x, offset)[:, 0]
    with np.errstate(over="ignore"):
        odds = zip(estimates.outcomes.equations, log_odds, np.exp(log_odds), strict=True)
    found = of_chances.chances(x, offset, np.array([estimates.is_withheld([setting])]))
    return {
        "name": name,
        "values": agenda.shown(setting),
        "chances": chance_entries(estimates.outcomes, found, 0),
        "odds": [
            {"outcome": one, "log_odds": number(eta), "odds": number(value)}
            for one, eta, value in odds
        ],
    }


def design_lines(agenda: Agenda, asked: list[tuple[Choice, Setting]]) -> list[np.ndarray]:
    """For each number: the design row, offset last, at its first value; and below, its slope."""
    settings = [given | {choice.name: value} for choice, given in asked for value in choice.values]
    rows = np.column_stack(agenda.design_rows(settings)) if asked else np.zeros((0, 1))
    return [
        np.array([first, (second - first) / np.ptp(choice.scaled(choice.values))])
        for (choice, _), first, second in zip(asked, rows[::2], rows[1::2], strict=True)
    ]


def _zero_of_line(choice: Choice, line: np.ndarray) -> float:
    start, (height, slope) = choice.scaled(choice.values[0]), line[:, np.abs(line[1]).argmax()]
    root = start - height / slope if slope else 0.0
    root = 0.0 if abs(root) < 1e-9 * abs(start) else root
    return float(f"{choice.unscaled(root):.12g}")


def _zero_of_curve(agenda: Agenda, choice: Choice) -> float | None:
    columns = choice.predictor.design_columns(agenda.sample.encoder)
    for value in (0.0, choice.domain.ends[0]):
        with suppress(SpecError):
            rows, _ = agenda.design_rows([{choice.name: value}])
            if np.abs(rows[0, columns]).max(initial=0) < 1e-9:
                return value
    return None


def baseline(estimates: Estimates, of_chances: Estimates, agenda: Agenda) -> Baseline:
    numbers = {c.name: c for c in agenda.compared if c.is_number}
    straight = {name: (one, Setting()) for name, one in numbers.items() if one.kind != "curve"}
    lines = dict(zip(straight, design_lines(agenda, list(straight.values())), strict=True))
    # The value at which each number adds nothing to the log odds, if it has one.
    zeros = {
        name: _zero_of_line(one, lines[name]) if name in lines else _zero_of_curve(agenda, one)
        for name, one in numbers.items()
    }
    outside = [
        name
        for name, zero in zeros.items()
        if zero is not None
        and not numbers[name].domain.ends[0] <= zero <= numbers[name].domain.ends[1]
    ]
    setting, is_intercept = agenda.typical | zeros, False
    if not outside and None not in zeros.values() and agenda.base_group_size:
        x, offset = agenda.design_rows([setting])
        has_intercept = estimates.encoder.terms[0].factors == ()
        is_intercept = has_intercept and np.allclose(np.append(x[0, 1:], offset), 0, atol=1e-9)
    setting = setting if is_intercept else agenda.typical
    found = profile(estimates, of_chances, agenda, None, setting)
    return {**found, "is_intercept": bool(is_intercept), "outside": outside}
