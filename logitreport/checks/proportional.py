"""Brant's (1990) test that one odds ratio suits every cut of an ordinal response."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from logitreport.checks.verdicts import not_checked, verdict
from logitreport.core.basis import orthonormal
from logitreport.core.blocks import Block
from logitreport.core.distributions import wald
from logitreport.core.families import Cumulative, Multinomial, SeparateCuts
from logitreport.core.fit import Fit, NotConverged, Separated
from logitreport.core.newton import invert
from logitreport.estimators.likelihood import Model
from logitreport.questions.agenda import Questions
from logitreport.questions.odds_ratios import Pair, by_equation, entries, estimate
from logitreport.results.checks import Check
from logitreport.sums.passes import Passes

_CODE = "proportional-odds"
_LEVEL = 0.05
_MOST_COEFFICIENTS = 1_000
_HARDLY_DIFFERENT = 1.2  # between two cuts' odds ratios


def _score_covariance(cuts: SeparateCuts, fit: Fit, uncross: bool, block: Block) -> Any:
    covariances = cuts.score_covariances(fit.likelihood.log_odds(fit.theta, block), uncross)
    return fit.likelihood.layout.information(block.x, covariances, block.weight)


def _fit_each_cut(model: Model, family: Cumulative) -> Passes[Fit]:
    cuts, basis = SeparateCuts(family), model.fit.basis.reshaped(family.levels - 1)
    start = model.fit.theta[model.fit.basis.working.slots].ravel()
    fit = yield from model.side_problem(cuts, basis).maximum_likelihood(start)
    if model.sandwich:
        return (yield from fit.with_errors(model.sandwich))
    for uncross in (False, True):
        meat = yield partial(_score_covariance, cuts, fit, uncross)
        with suppress(np.linalg.LinAlgError):
            invert(meat)  # Brant's own formula is no covariance where the fits cross too much
            return replace(fit, covariance=fit.covariance @ meat @ fit.covariance)
    raise NotConverged


def _equal_slopes(model: Model, cuts: Fit, slots: np.ndarray, of_theta: Any) -> dict[str, Any]:
    """The Wald test that each column of `slots` has one value in all its rows."""
    differences = (of_theta[slots[1:]] - of_theta[slots[0]]).reshape(-1, len(cuts.theta))
    differences = orthonormal(differences)
    statistic = wald(differences @ cuts.theta, differences @ cuts.covariance @ differences.T)
    df = len(differences)
    return {"statistic": statistic, "df": df, "p_value": model.reference.joint_tail(statistic, df)}


def _nominal(model: Model, questions: Questions, pairs: list[Pair], base: int) -> Passes[list[Any]]:
    levels = model.sample.outcome.levels
    basis = model.fit.basis.reshaped(len(levels) - 1)
    problem = model.side_problem(Multinomial(len(levels), base), basis)
    try:
        fit = yield from (yield from problem.maximum_likelihood(problem.null)).with_errors(
            model.sandwich
        )
    except (Separated, NotConverged):
        return []
    asked = list(by_equation(model, pairs, basis.design))
    ratios = yield from estimate(model, fit, asked, profile=False)
    return entries(questions, asked, ratios, levels[:base] + levels[base + 1 :])


def _largest_ratio(model: Model, cuts: Fit, pairs: list[Pair]) -> tuple[float, float]:
    """Between the cuts: of the reported odds ratios, and across two standard deviations of x."""
    basis, own = cuts.basis, model.fit.basis.working.own
    slopes = cuts.theta[basis.working.slots]
    slopes = np.where(np.arange(slopes.shape[1]) < own, 0, slopes)
    rows = np.array([pair.difference for pair in pairs])
    reported = np.ptp((basis.to_coefficients @ slopes.ravel())[basis.design.slots] @ rows.T, axis=0)
    means = basis.sums / basis.total_weight
    covariance = basis.products / basis.total_weight - np.outer(means, means)
    apart = (slopes[:, None] - slopes).reshape(-1, len(means))
    overall = 2 * np.sqrt(np.einsum("ij,jk,ik->i", apart, covariance, apart).max())
    with np.errstate(over="ignore"):
        return np.exp(reported.max()), np.exp(overall)


def proportional_odds(
    model: Model, questions: Questions, pairs: list[Pair]
) -> Passes[tuple[Any, Check]]:
    """The `proportional_odds` entry, and the check."""
    family, basis = model.family, model.fit.basis
    assert isinstance(family, Cumulative)
    equations, layout = family.levels - 1, basis.working
    if equations < 2 or not layout.shared:
        return None, not_checked(_CODE, "two-levels" if equations < 2 else "no-common-slopes")
    if equations * len(basis.sums) > _MOST_COEFFICIENTS:
        return None, not_checked(_CODE, "too-large")
    if (equations - 1) * layout.shared >= (model.reference.df or np.inf):
        return None, not_checked(_CODE, "too-few-clusters")
    try:
        cuts = yield from _fit_each_cut(model, family)
    except (Separated, NotConverged):
        return None, not_checked(_CODE, "cut-separated")
    shared = cuts.basis.working.slots[:, layout.own :]
    overall = _equal_slopes(model, cuts, shared, np.eye(len(cuts.theta)))
    if np.isnan(overall["statistic"]):
        return None, not_checked(
            _CODE, "too-few-clusters" if model.spec.cluster else "cut-separated"
        )
    variables: list[dict[str, Any]] = []
    for name, predictor in model.predictors.items():
        columns = [
            c for c in predictor.design_columns(model.sample.encoder) if c >= basis.design.own
        ]
        if columns and not basis.lost_columns[columns].any():
            slots = cuts.basis.design.slots[:, columns]
            variables.append(
                {"variable": name} | _equal_slopes(model, cuts, slots, cuts.basis.to_coefficients)
            )
    largest, across_data = _largest_ratio(model, cuts, pairs)
    fails = overall["p_value"] < _LEVEL and max(largest, across_data) > _HARDLY_DIFFERENT
    ranked = sorted(variables, key=lambda one: one["p_value"])
    differing = [one for one in variables if one["p_value"] < _LEVEL] or ranked[:1]
    asked = list(by_equation(model, pairs, cuts.basis.design))
    ratios = yield from estimate(model, cuts, asked, profile=False)
    base = equations if family.sign > 0 else 0
    has_nominal = fails and not model.sample.encoder.offsets
    nominal = (yield from _nominal(model, questions, pairs, base)) if has_nominal else []
    entry = overall | {
        "variables": variables,
        "cut_odds_ratios": entries(questions, asked, ratios, model.equation_names),
        "nominal_odds_ratios": nominal,
        "nominal_reference": model.sample.outcome.levels[base] if nominal else None,
    }
    names = [one["variable"] for one in differing] if fails else []
    return entry, verdict(
        _CODE, fails, p_value=overall["p_value"], variables=names, largest_ratio=largest
    )
