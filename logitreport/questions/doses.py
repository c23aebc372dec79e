"""`inverse`: the value at which each chance is reached, for each group, and their ratios."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from scipy.special import logit, logsumexp, softmax

from logitreport.core.distributions import critical_value
from logitreport.core.families import Cumulative
from logitreport.design.cases import Cases
from logitreport.design.cells import Grouping
from logitreport.design.plan import Plan
from logitreport.design.predictors import Setting
from logitreport.design.refitting import crossed
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.inference import Estimand, interval_of
from logitreport.questions.agenda import Agenda
from logitreport.questions.curves import band
from logitreport.questions.odds_ratios import is_common
from logitreport.questions.scenarios import design_lines
from logitreport.questions.variables import Choice
from logitreport.results import InversePrediction
from logitreport.results.doses import DoseCurve, DoseGiven, DoseResponse, Potency

_MOST_CURVES, _MOST_SLOPES = 12, 30
# Without a formula for it, a value is sought this many times the data's range to either side.
_REACH, _STEPS = 5, 2_200


def grouped_by(agenda: Agenda) -> Choice | None:
    spec = agenda.sample.plan.spec
    if spec.inverse is None:
        return None
    if spec.inverse.by is None:
        categories = [choice for choice in agenda.compared if not choice.is_number]
        return categories[0] if len(categories) == 1 else None
    choice = agenda.find(spec.inverse.by, ("inverse", "by"))
    if choice.is_number or choice.kind == "offset":
        problem = f"{choice.name} must be a category. Make it one with factor()."
        raise spec.error(("inverse", "by"), problem)
    return choice


def _groups(agenda: Agenda, dose: Choice) -> list[Setting]:
    """The values of the other predictors, for each group."""
    rest = {name: value for name, value in agenda.typical.items() if name != dose.name}
    by = grouped_by(agenda)
    return [rest | {by.name: value} for value in by.values] if by else [rest]


def _log_odds(estimates: Estimates, line: np.ndarray, equation: int, *given: Setting) -> Estimand:
    gradients = estimates.layout.functionals(line[:, :-1], equation)
    return Estimand("log", gradients @ estimates.for_chances + line[:, -1], gradients, [given] * 2)


def _crossing(function: Callable[[np.ndarray], np.ndarray], one: float, other: float) -> float:
    from scipy.optimize import brentq  # which is slow to import, and seldom needed

    return float(brentq(lambda at: function(np.array([at]))[0], one, other, xtol=1e-14))


def _nominal_root(
    nominal: Estimates, line: np.ndarray, side: np.ndarray, chance: float, ends: np.ndarray
) -> np.ndarray:
    """As `Estimates.root_of`, for the chance of one side of a cut, whose log odds are curved.

    It is the first crossing within the data, or else the nearest. As with Fieller's, the limits
    enclose the values around it that a Wald test does not reject.
    """
    base = nominal.outcomes.levels.index(nominal.outcomes.reference)

    def gaps(at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows = line[0, :-1] + np.outer(at, line[1, :-1])
        eta = np.insert(nominal.log_odds(rows, None), base, 0, axis=0)
        slopes = np.empty_like(eta)
        slopes[side], slopes[~side] = softmax(eta[side], axis=0), -softmax(eta[~side], axis=0)
        each = enumerate(np.delete(slopes, base, axis=0))
        gradients = sum(own[:, None] * nominal.layout.functionals(rows, j) for j, own in each)
        gap = logsumexp(eta[side], axis=0) - logsumexp(eta[~side], axis=0) - logit(chance)
        return gap, np.asarray(gradients)

    reach = _REACH * float(np.ptp(ends))
    grid = np.linspace(ends[0] - reach, ends[1] + reach, _STEPS)
    steps = np.flatnonzero(np.diff(gaps(grid)[0] > 0))
    if not len(steps):
        return np.full(3, np.nan)
    at = steps[np.abs(grid[steps] - np.clip(grid[steps], *ends)).argmin()]
    root = _crossing(lambda t: gaps(t)[0], grid[at], grid[at + 1])
    df = nominal.degrees_of_freedom(gaps(np.array([root]))[1])
    critical = critical_value(nominal.confidence, df)

    def excess(at: np.ndarray) -> np.ndarray:
        gap, gradients = gaps(at)
        return np.abs(gap) - critical * np.linalg.norm(nominal.loadings(gradients), axis=-1)

    rejected = grid[excess(grid) > 0]
    nearest = rejected[rejected < root][-1:], rejected[rejected > root][:1]
    return np.array([root, *(_crossing(excess, root, t[0]) if len(t) else np.nan for t in nearest)])


def inverse_predictions(
    estimates: Estimates, of_chances: Estimates, agenda: Agenda
) -> list[InversePrediction]:
    """From the model that gives every other chance."""
    dose, asked = agenda.inverse, agenda.sample.plan.spec.inverse
    if dose is None or asked is None:
        return []
    start, (low, high) = dose.scaled(dose.values)[0], dose.domain.ends
    groups, declared = _groups(agenda, dose), estimates.family
    lines = design_lines(agenda, [(dose, given) for given in groups])

    def roots(equation: int, chance: float, given: Setting, line: np.ndarray) -> np.ndarray:
        if of_chances.outcomes == estimates.outcomes or not isinstance(declared, Cumulative):
            return of_chances.root_of(_log_odds(of_chances, line, equation, given), chance)
        side, ends = declared.sides[equation], dose.scaled([low, high]) - start
        found = _nominal_root(of_chances, line, side, chance, ends)
        return found * [1, np.nan, np.nan] if estimates.is_withheld([given]) else found

    found: list[InversePrediction] = []
    equations, each = enumerate(estimates.outcomes.equations), zip(groups, lines, strict=True)
    for (j, outcome), probability, (given, line) in product(equations, asked.probabilities, each):
        answer = dose.unscaled(start + roots(j, probability, given, line))
        found.append(
            {
                "probability": probability,
                "variable": dose.name,
                "outcome": outcome,
                **interval_of(*answer),
                "given": agenda.shown(given),
                "outside_data": bool(answer[0] < low or answer[0] > high),
            }
        )
    return found


def _are_parallel(estimates: Estimates, of_chances: Estimates, dose: Choice, by: Choice) -> bool:
    return of_chances is estimates and by.name not in dose.predictor.partners


def with_own_slopes(agenda: Agenda) -> Plan | None:
    """The plan in which the dose interacts with the groups, if each has one term of its own."""
    dose, by, plan = agenda.inverse, grouped_by(agenda), agenda.sample.plan
    if not (dose and by) or len(by.values) > _MOST_SLOPES:
        return None
    slopes, groups = (
        [term for term in plan.formula.terms if len(term) == 1 and term[0].columns == [name]]
        for name in (dose.name, by.name)
    )
    return crossed(plan, [*slopes], groups[0][0]) if slopes and len(groups) == 1 else None


def potency(estimates: Estimates, of_chances: Estimates, agenda: Agenda) -> list[Potency]:
    """Only parallel lines on a logarithm have one ratio for every chance (Finney 1971)."""
    dose, by = agenda.inverse, grouped_by(agenda)
    if not (dose and by and dose.kind == "log" and _are_parallel(estimates, of_chances, dose, by)):
        return []
    base, *others = _groups(agenda, dose)
    at_base, *lines = design_lines(agenda, [(dose, given) for given in (base, *others)])
    within = replace(estimates, intercept=None)  # a random intercept moves both doses alike
    outcomes = [None] if is_common(estimates, dose, by) else estimates.outcomes.equations
    found: list[Potency] = []
    for equation, outcome in enumerate(outcomes):
        for given, line in zip(others, lines, strict=True):
            apart = np.array([at_base[0] - line[0], at_base[1]])
            roots = within.root_of(_log_odds(estimates, apart, equation, base, given))
            compared, ratio = by.contrast(given[by.name]), interval_of(*dose.unscaled(roots))
            found.append({**compared, "outcome": outcome, **ratio})
    return found


def _tally(name: str, doses: np.ndarray, by: Grouping, cases: Cases) -> np.ndarray:
    """Counts and then weights, by group, dose and outcome."""
    cases = cases.filled(name)
    cases = cases.take(np.flatnonzero(by.codes(cases) >= 0))
    shape = len(by.values), len(doses), 2
    at = np.searchsorted((doses[1:] + doses[:-1]) / 2, cases.frame.cells[name])
    keys = np.ravel_multi_index((by.codes(cases), at, cases.y), shape)
    sums = [np.bincount(keys, one, int(np.prod(shape))) for one in (cases.count, cases.weight)]
    return np.reshape(sums, (2, *shape))


def _doses_given(agenda: Agenda, dose: Choice, by: Choice, k: int) -> list[list[DoseGiven]]:
    facts, grouping = dose.domain.facts, agenda.sample.cells.groupings[by.name]
    if facts is None or not facts.distinct:
        return [[] for _ in by.values]
    sums = agenda.sample.cases.total(partial(_tally, dose.name, facts.bin_x, grouping))
    return [
        [
            {"dose": x, "n": round(n.sum()), "events": round(n[k]), "share": float(w[k] / w.sum())}
            for x, n, w in zip(
                facts.bin_x.tolist(), *sums[:, grouping.values.index(v)], strict=True
            )
            if n.any()
        ]
        for v in by.values
    ]


def _curves(estimates: Estimates, agenda: Agenda, dose: Choice, by: Choice) -> list[DoseCurve]:
    ((k, _),) = estimates.outcomes.reported
    curves: list[DoseCurve] = []
    for given, seen in zip(_groups(agenda, dose), _doses_given(agenda, dose, by, k), strict=True):
        ends = (seen[0]["dose"], seen[-1]["dose"]) if len(seen) > 1 else dose.domain.ends
        x = dose.grid(*ends)
        rows, offsets = agenda.design_rows([given | {dose.name: value} for value in x])
        found = estimates.chances(rows, offsets, np.full(len(x), estimates.is_withheld([given])))
        line = band(x, [found.interval((k, at)) for at in range(len(x))])
        curves.append({"value": by.domain.show(given[by.name]), **line, "given": seen})
    return curves


def dose_response(
    estimates: Estimates, of_chances: Estimates, agenda: Agenda
) -> DoseResponse | None:
    dose, by = agenda.inverse, grouped_by(agenda)
    if not (dose and by):
        return None
    is_drawn = estimates.outcomes.family == "binary" and len(by.values) <= _MOST_CURVES
    return {
        "variable": dose.name,
        "by": by.name,
        "are_parallel": _are_parallel(estimates, of_chances, dose, by),
        "curves": _curves(estimates, agenda, dose, by) if is_drawn else [],
    }
