"""The one place where a value and its error become an interval and a p-value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, stdtr

from logitreport.core.compact import Matrix
from logitreport.core.distributions import critical_value
from logitreport.design.predictors import Setting
from logitreport.results.values import Interval, Number, Ratio

# A "log" is of odds, or of a ratio of odds or of chances.
Measure = Literal["log", "chance", "difference"]
Place = int | tuple[int, ...]
_FURTHEST = np.log(1e15)


@dataclass(frozen=True)
class Estimand:
    """Functions of the coefficients, side by side along the last axis of `values`."""

    measure: Measure
    values: np.ndarray
    gradients: Matrix  # with one more axis, for the coefficients
    settings: Sequence[Sequence[Setting]]  # for each function, those that it describes or compares
    copies: Sequence["Estimand"] = ()  # the same in each imputed copy, unless it is linear

    def then(self, change: Callable[["Estimand"], "Estimand"]) -> "Estimand":
        return replace(change(self), copies=list(map(change, self.copies)))


def number(value: float) -> Number:
    """As results.json has it: None for a number that does not exist."""
    return float(value) if np.isfinite(value) else None


def interval_of(estimate: float = np.nan, low: float = np.nan, high: float = np.nan) -> Interval:
    return {"estimate": number(estimate), "ci_low": number(low), "ci_high": number(high)}


class Inference(NamedTuple):
    """NaN where the data cannot tell."""

    estimate: np.ndarray
    std_error: np.ndarray
    low: np.ndarray
    high: np.ndarray
    p_value: np.ndarray  # of the value's being 0; only for a log

    def interval(self, at: Place) -> Interval:
        return interval_of(self.estimate[at], self.low[at], self.high[at])

    def ratio(self, at: Place) -> Ratio:
        logs = np.array([self.estimate[at], self.low[at], self.high[at]])
        with np.errstate(over="ignore", invalid="ignore"):
            # A limit that underflows, overflows or lies absurdly far off is no limit at all.
            ratios = np.exp(logs)
            ratios[(ratios == 0) | (np.abs(logs - logs[0]) > _FURTHEST)] = np.nan
        return {**interval_of(*ratios), "p_value": number(self.p_value[at])}


def infer(
    measure: Measure,
    values: np.ndarray,
    errors: np.ndarray,
    df: np.ndarray | float,
    confidence: float,
) -> Inference:
    """An error of NaN withholds the limits and the p-value."""
    margin, p_value = critical_value(confidence, df) * errors, np.broadcast_to(np.nan, values.shape)
    if measure == "chance":
        # Made on the log-odds scale, so that it stays between 0 and 1.
        inside = np.clip(values, 1e-300, 1 - 1e-16)
        margin /= inside * (1 - inside)
        low, high = expit(logit(inside) - margin), expit(logit(inside) + margin)
        return Inference(values, errors, np.minimum(low, values), np.maximum(high, values), p_value)
    low, high = values - margin, values + margin
    if measure == "difference":
        return Inference(values, errors, np.maximum(low, -1), np.minimum(high, 1), p_value)
    below = -np.abs(values) / np.where(errors == 0, np.inf, errors)
    p_value = 2 * np.where(df == np.inf, ndtr(below), stdtr(df, below))
    return Inference(values, errors, low, high, p_value)


def fieller(values: np.ndarray, covariance: np.ndarray, critical: float) -> np.ndarray:
    """The t at which a + bt = 0, and the limits of those that the data do not rule out."""
    a, b = values
    form = np.outer(values, values) - critical**2 * covariance
    if not form[1, 1] > 0:
        return np.array([-a / b if b else np.nan, np.nan, np.nan])
    half_width = np.sqrt(max(form[0, 1] ** 2 - form[0, 0] * form[1, 1], 0))
    return np.array([-a / b, *((-form[0, 1] + np.array([-1, 1]) * half_width) / form[1, 1])])
