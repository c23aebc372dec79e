"""Answers at chosen values of every predictor: profiles, the intercept's group, and `inverse`."""

from contextlib import suppress
from typing import Any

import numpy as np
from scipy.special import logit

from logitreport.core.basis import determined
from logitreport.errors import SpecError
from logitreport.estimators.likelihood import Model
from logitreport.questions.agenda import Questions
from logitreport.questions.averages import chance_entries
from logitreport.questions.variables import Choice, Setting


def profile(
    model: Model, questions: Questions, name: str | None, setting: Setting
) -> dict[str, Any]:
    x, offset = questions.design_rows([setting])
    log_odds = model.forecast.log_odds(x, offset)[:, 0]
    with np.errstate(over="ignore"):
        odds = zip(model.equation_names, log_odds, np.exp(log_odds), strict=True)
    return {
        "name": name,
        "values": questions.shown(setting),
        "chances": chance_entries(model, model.forecast.chances(x, offset), 0),
        "odds": [{"outcome": one, "log_odds": eta, "odds": value} for one, eta, value in odds],
    }


def _on_its_scale(choice: Choice, values: Any) -> Any:
    return np.log(values) if choice.kind == "log" else np.asarray(values, dtype=float)


def _from_its_scale(choice: Choice, values: Any) -> Any:
    with np.errstate(over="ignore"):
        return np.exp(values) if choice.kind == "log" else values


def _lines(
    questions: Questions, choices: list[Choice]
) -> list[tuple[np.ndarray, np.ndarray, float]]:
    """For each number: the design row, with the offset last, at a start; its slope; that start."""
    settings = [{choice.domain.name: value} for choice in choices for value in choice.values]
    rows = np.column_stack(questions.design_rows(settings)) if choices else np.zeros((0, 1))
    lines = []
    for choice, first, second in zip(choices, rows[::2], rows[1::2], strict=True):
        start, end = _on_its_scale(choice, choice.values)
        lines.append((first, (second - first) / (end - start), start))
    return lines


def _zero_of_line(choice: Choice, row: np.ndarray, slope: np.ndarray, start: float) -> float:
    moving = np.abs(slope).argmax()
    root = start - row[moving] / slope[moving] if slope[moving] else 0.0
    root = 0.0 if abs(root) < 1e-9 * abs(start) else root
    return float(f"{_from_its_scale(choice, root):.12g}")


def _zero_of_curve(questions: Questions, choice: Choice) -> float | None:
    columns = choice.predictor.design_columns(questions.sample.encoder)
    for value in (0.0, choice.domain.ends[0]):
        with suppress(SpecError):
            rows, _ = questions.design_rows([{choice.domain.name: value}])
            if np.abs(rows[0, columns]).max(initial=0) < 1e-9:
                return value
    return None


def baseline(model: Model, questions: Questions) -> dict[str, Any]:
    numbers = {c.domain.name: c for c in questions.compared if c.is_number}
    straight = [choice for choice in numbers.values() if choice.kind != "curve"]
    lines = dict(zip((c.domain.name for c in straight), _lines(questions, straight), strict=True))
    # The value at which each number adds nothing to the log odds, if it has one.
    zeros = {
        name: _zero_of_line(one, *lines[name]) if name in lines else _zero_of_curve(questions, one)
        for name, one in numbers.items()
    }
    outside = [
        name
        for name, zero in zeros.items()
        if zero is not None
        and not numbers[name].domain.ends[0] <= zero <= numbers[name].domain.ends[1]
    ]
    setting, is_intercept = questions.typical | zeros, False
    if not outside and None not in zeros.values() and questions.base_group_size:
        x, offset = questions.design_rows([setting])
        has_intercept = model.sample.encoder.terms[0].factors == ()
        is_intercept = has_intercept and np.allclose(np.append(x[0, 1:], offset), 0, atol=1e-9)
    found = profile(model, questions, None, setting if is_intercept else questions.typical)
    return found | {"is_intercept": bool(is_intercept), "outside": outside}


def _fieller(values: np.ndarray, covariance: np.ndarray, critical: float) -> np.ndarray:
    """The t at which a + bt = 0, and the limits of those that the data do not rule out."""
    a, b = values
    form = np.outer(values, values) - critical**2 * covariance
    if not form[1, 1] > 0:
        return np.array([-a / b if b else np.nan, np.nan, np.nan])
    half_width = np.sqrt(max(form[0, 1] ** 2 - form[0, 0] * form[1, 1], 0))
    return np.array([-a / b, *((-form[0, 1] + np.array([-1, 1]) * half_width) / form[1, 1])])


def inverse_predictions(model: Model, questions: Questions) -> list[Any]:
    choice, forecast, asked = questions.inverse, model.forecast, model.spec.inverse
    if choice is None or asked is None:
        return []
    ((row, slope, start),) = _lines(questions, [choice])
    given = {name: value for name, value in questions.typical.items() if name != choice.domain.name}
    low, high = choice.domain.ends
    found = []
    for equation, outcome in enumerate(model.equation_names):
        line = forecast.layout.functionals(np.array([row[:-1], slope[:-1]]), equation)
        spread, is_known = line @ forecast.covariance_root, determined(line, forecast.undetermined)
        for probability in asked.probabilities:
            values = line @ forecast.estimates + [row[-1] - logit(probability), slope[-1]]
            roots = _fieller(
                np.where(is_known, values, np.nan), spread @ spread.T, forecast.critical_value
            )
            answer = _from_its_scale(choice, start + roots)
            found.append(
                {"probability": probability, "variable": choice.domain.name, "outcome": outcome}
                | dict(zip(("estimate", "ci_low", "ci_high"), answer, strict=True))
                | {"given": questions.shown(given)}
                | {"outside_data": bool(answer[0] < low or answer[0] > high)}
            )
    return found
