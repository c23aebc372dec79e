"""Whether each number that enters as a straight line should: a score test of two bends."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import LEVEL, TRIVIAL, Checked, Conclusion, Unchecked, departure
from logitreport.core.blocks import Block, beside
from logitreport.core.distributions import chi_square_tail, wald
from logitreport.core.few_clusters import BiasReduced
from logitreport.core.layout import Layout
from logitreport.core.objectives import LogLikelihood
from logitreport.core.variance import Clustered, Scores
from logitreport.design.syntax import column
from logitreport.estimators.rows import Rows
from logitreport.questions.variables import Choice
from logitreport.results.checks import Bend, Nonlinearity
from logitreport.sums.passes import Passes

_MOST_COEFFICIENTS = 2_000
_CODE: Final = "nonlinearity"


@dataclass(frozen=True)
class _Bends:
    """The sums for the model with added columns, at the fit without them."""

    likelihood: LogLikelihood
    theta: np.ndarray
    wider: Layout
    knots: list[tuple[str, bool, list[float]]]  # column, whether it is logged, and where it bends

    def scores(self, second: bool, rows: Block) -> Scores:
        assert isinstance(rows, Rows)
        hinges = []
        for name, is_log, knots in self.knots:
            scale = np.log if is_log else np.asarray
            hinges.append(
                np.maximum(scale(rows.cases.frame.cells[name]) - scale(knots)[:, None], 0)
            )
        x = beside(rows.x, *(hinge.T for hinge in hinges))
        return Scores(self.wider, x, self.likelihood.derivatives(self.theta, second, rows))

    def __call__(self, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        _, x, found = self.scores(True, rows)
        return self.wider.score(x, found.score, rows.weight), self.wider.information(
            x, found.information, rows.weight
        )


def _knots(choice: Choice) -> list[float]:
    assert choice.domain.facts is not None
    (low, high), (first, _, third) = choice.domain.ends, choice.domain.facts.summary["quartiles"]
    return sorted({knot for knot in (first, third) if low < knot < high}) or [(low + high) / 2]


def _suggestion(choice: Choice) -> str:
    assert choice.domain.facts is not None
    name, distinct = column(choice.domain.name).text, choice.domain.facts.distinct
    if distinct and distinct <= 4:
        return f"factor({name})"
    return f"ns(log({name}), df = 3)" if choice.kind == "log" else f"ns({name}, df = 3)"


def nonlinearity(evidence: Evidence) -> Passes[Conclusion]:
    model, agenda = evidence.model, evidence.agenda
    if model.row_fit is None:
        return Unchecked(_CODE, "not-offered")
    fit, variance, layout = model.row_fit.fit, model.row_fit.variance, model.basis.working
    straight = [
        choice
        for choice in agenda.compared
        if choice.kind in ("linear", "log") and (choice.domain.facts.distinct or 3) > 2  # type: ignore[union-attr]
    ]
    if not straight:
        return Unchecked(_CODE, "no-straight-lines")
    if fit.is_firth:
        return Unchecked(_CODE, "firth")
    knots = [(choice.domain.name, choice.kind == "log", _knots(choice)) for choice in straight]
    width, added = layout.own + layout.shared, sum(len(one[2]) for one in knots)
    wider = Layout(layout.equations, width + added)
    if model.estimates.outcomes.family == "ordinal":
        wider = Layout(layout.equations, layout.own, layout.shared + added)
    if wider.size > _MOST_COEFFICIENTS:
        return Unchecked(_CODE, "too-large")
    bends, meat = _Bends(fit.likelihood, fit.theta, wider, knots), None
    score, information = yield bends
    if model.errors != "model":
        plain_variance = (
            Clustered(variance.units) if isinstance(variance, BiasReduced) else variance
        )
        meat = (yield from plain_variance.uncertainty(bends.scores, np.eye(wider.size))).covariance
    tested: list[Bend] = []
    old, start = wider.coefficients_of(range(width)), width
    for choice, (_, _, own) in zip(straight, knots, strict=True):
        new = wider.coefficients_of(range(start, start + len(own)))
        start += len(own)
        # Take out of the bends what the model's own columns explain, and any that is then empty.
        both = np.concatenate([old, new])
        net = np.hstack([-information[np.ix_(new, old)] @ fit.summit.inverse, np.eye(len(new))])
        net /= np.sqrt(np.maximum(np.diag(information)[new], 1e-300))[:, None]
        sizes, axes = np.linalg.eigh(net @ information[np.ix_(both, both)] @ net.T)
        net = (axes[:, sizes > 1e-8] / np.sqrt(sizes[sizes > 1e-8])).T @ net
        if not len(net):
            continue
        standardised = net @ score[both]
        statistic = plain = standardised @ standardised
        if meat is not None:
            statistic = wald(standardised, net @ meat[np.ix_(both, both)] @ net.T)
        if np.isnan(statistic) or len(net) >= variance.units - 1:
            return Unchecked(_CODE, "too-few-clusters")
        p_value = chi_square_tail(statistic, len(net))
        name, size = choice.domain.name, departure(model, plain, len(net))
        tested.append(
            Bend(variable=name, p_value=p_value, size=size, suggestion=_suggestion(choice))
        )
    if not tested:
        return Unchecked(_CODE, "no-straight-lines")
    bent = [one for one in tested if one["p_value"] < LEVEL / len(tested) and one["size"] > TRIVIAL]
    checked = [one["variable"] for one in tested]
    return Checked(Nonlinearity(code=_CODE, variables=bent, checked=checked), bool(bent))
