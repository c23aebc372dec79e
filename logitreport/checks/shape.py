"""Whether the formula has the data's shape: its straight lines, its groups and its intercept."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import beyond_scatter, gains
from logitreport.checks.context import LEVEL, Checked, Conclusion, Evidence
from logitreport.core.families import chances
from logitreport.design.cases import Cases
from logitreport.design.encoder import Encoder
from logitreport.design.formula import Term, parse_expression
from logitreport.design.predictors import Predictor
from logitreport.design.syntax import column
from logitreport.estimators.estimates import Estimates
from logitreport.estimators.model import Model
from logitreport.estimators.rows import Rows
from logitreport.questions.agenda import Agenda
from logitreport.results.checks import Bend, Gain, LackOfFit, NoIntercept, Nonlinearity
from logitreport.sums.passes import Passes, total_of
from logitreport.sums.tally import Tally, mixed

# A typical departure, in log odds, below which even a certain one does not matter.
_TRIVIAL = 0.1
_MOST_GROUPS = 20_000
_SHARE_LARGE, _LARGE = 0.8, 5  # Cochran's rule for the expected counts
_STARK = 1.5  # a count this many times that expected, and four standard errors from it
_MOST_PRODUCTS = 2e9  # in the test under clusters or weights, which has a column for each group
_WIDEST_CROSSED = 25


def _departure(model: Model, gain: Gain) -> float:
    """The root-mean-square shift in log odds that would give this much chi-square beyond chance.

    The information on a shift is n(1 − Σ share³)/3 (Whitehead 1993), which is npq if binary.
    """
    information = model.sample.n * (1 - (model.shares**3).sum()) / 3
    return float(np.sqrt(max(gain["statistic"] - gain["df"], 0) / information))


class _StraightLine(NamedTuple):
    name: str
    is_log: bool
    knots: list[float]  # where it may bend
    distinct: int | None

    @property
    def text(self) -> str:
        return f"log({column(self.name).text})" if self.is_log else column(self.name).text

    @property
    def suggestion(self) -> str:
        has_few = self.distinct and self.distinct <= 4
        return f"factor({column(self.name).text})" if has_few else f"ns({self.text}, df = 3)"

    @property
    def bends(self) -> list[Term]:
        knots = np.log(self.knots).tolist() if self.is_log else self.knots
        texts = (f"pmax(as.numeric({self.text}) - ({float(knot)!r}), 0)" for knot in knots)
        return [(parse_expression(text, [self.name]),) for text in texts]


def _straight_lines(agenda: Agenda) -> list[_StraightLine]:
    lines = []
    for choice in agenda.compared:
        facts = choice.domain.facts
        if facts and choice.kind in ("linear", "log") and not choice.domain.cells:
            (low, high), (first, _, third) = choice.domain.ends, facts.summary["quartiles"]
            inner = sorted({one for one in (first, third) if low < one < high})
            knots = inner or [(low + high) / 2]
            lines.append(_StraightLine(choice.name, choice.kind == "log", knots, facts.distinct))
    return lines


def _hinges(lines: Sequence[_StraightLine], cases: Cases) -> list[np.ndarray]:
    hinges = []
    for line in lines:
        scale = np.log if line.is_log else np.asarray
        past = scale(cases.frame.cells[line.name]) - scale(line.knots)[:, None]
        hinges.append(np.maximum(past, 0).T)
    return hinges


def _jumps(evidence: Evidence, names: list[str]) -> Iterator[Term]:
    """Bends at the quartiles would spread a jump in the tail over the values before it."""
    for finding in evidence.findings:
        if (name := finding["variable"]) in names and (tail := finding.get("tail")):
            cut = evidence.agenda.choices[name].domain.parse(str(tail["value"]), ())
            sign = ">" if tail["side"] == "above" else "<"
            text = f"as.numeric(as.numeric({column(name).text}) {sign} ({cut!r}))"
            yield (parse_expression(text, [name]),)


def nonlinearity(evidence: Evidence) -> Passes[Conclusion]:
    """For each number that enters as a straight line, a score test of two bends."""
    model, lines = evidence.filled, _straight_lines(evidence.agenda)
    if not lines:
        return "no-straight-lines"
    found = yield from gains(model, partial(_hinges, lines), [len(line.knots) for line in lines])
    if isinstance(found, str):
        return found
    tested = [(line, gain) for line, gain in zip(lines, found, strict=True) if gain["df"]]
    if not tested:
        return "no-straight-lines"
    checked, terms = [line.name for line, _ in tested], []
    facts = Nonlinearity(code="nonlinearity", variables=[], checked=checked, slight=[])
    for line, gain in tested:
        p_value, size = gain["p_value"], _departure(model, gain)
        if p_value < LEVEL / len(tested):
            bend = Bend(variable=line.name, p_value=p_value, size=size, suggestion=line.suggestion)
            (facts["variables"] if size > _TRIVIAL else facts["slight"]).append(bend)
            terms += line.bends if size > _TRIVIAL else []
    bent = [one["variable"] for one in facts["variables"]]
    terms += _jumps(evidence, bent)
    return Checked(facts, bool(bent), bent, partial(remedies.with_terms, terms))


def _patterns(encoder: Encoder, predictors: list[Predictor], cases: Cases) -> np.ndarray:
    return mixed([cases.y * 0, *(one.read(encoder, cases.frame.cells) for one in predictors)])


def _by_pattern(fitted: Estimates, predictors: list[Predictor], rows: Rows) -> Tally:
    family = fitted.family
    eta = fitted.layout.log_odds(rows.design, fitted.for_chances, rows.offset)
    observed = rows.y == np.arange(family.levels)[:, None]
    counts = np.vstack([observed, chances(family, family.means(eta))]) * rows.count
    return Tally.of(_patterns(fitted.encoder, predictors, rows.cases), counts, _MOST_GROUPS)


def _indicators(
    encoder: Encoder, predictors: list[Predictor], keys: np.ndarray, cases: Cases
) -> list[np.ndarray]:
    return [(_patterns(encoder, predictors, cases) == keys[:, None]).T.astype(float)]


def _fuller(evidence: Evidence) -> remedies.Remedy | None:
    """With an intercept, bends, and every interaction of two."""
    sample = evidence.model.sample
    present = set(map(frozenset, sample.plan.formula.terms))
    mains = [term[0] for term in sample.plan.formula.terms if len(term) == 1]
    terms = [bend for line in _straight_lines(evidence.agenda) for bend in line.bends]
    terms += [()] if evidence.model.basis.constant is None else []
    for pair in combinations(mains, 2):
        if frozenset(pair) not in present and not {*pair[0].columns} & {*pair[1].columns}:
            terms.append(pair)
    is_feasible = terms and sample.encoder.width <= _WIDEST_CROSSED
    return partial(remedies.with_terms, terms) if is_feasible else None


def lack_of_fit(evidence: Evidence) -> Passes[Conclusion]:
    """Pearson's test of the counts among rows that are alike in every predictor."""
    model, predictors = evidence.filled, list(evidence.model.sample.predictors.values())
    if model.sample.plan.is_matched:
        return "not-offered"
    is_plain = model.rows_are_independent or model.errors == "batches"
    facts = (choice.domain.facts for choice in evidence.agenda.choices.values())
    has_groups = not is_plain and all(one.distinct for one in facts if one)
    if model.distinct_rows > max(model.sample.n / 2, 1000) and not has_groups:
        return "small-groups"
    tally = partial(_by_pattern, model.estimates.for_sums(), predictors)
    bins = (yield from total_of(tally)).bins()
    (observed, expected), groups = np.split(bins.sums, 2), len(bins.keys)
    df = groups * model.basis.working.equations - model.basis.working.size
    if df < 1:
        return "saturated"
    if bins.dropped_bits or (expected >= _LARGE).mean() < _SHARE_LARGE:
        return "small-groups"
    misfit = (observed - expected) ** 2 / np.maximum(expected, 1e-300)
    statistic = float(misfit.sum())
    gain = Gain(statistic=statistic, df=df, p_value=beyond_scatter(model, statistic, df))
    if not is_plain:
        if model.distinct_rows * groups**2 > _MOST_PRODUCTS:
            return "too-large"
        columns = partial(_indicators, model.sample.encoder, predictors, bins.keys)
        if isinstance(found := (yield from gains(model, columns, [groups])), str):
            return found
        if not (gain := found[0])["df"]:
            return "dependent-rows"
    size = _departure(model, gain)
    # One small group far from the model is lost in the mean over many large ones.
    is_apart = (observed > _STARK * expected) | (expected > _STARK * observed)
    is_large = size > _TRIVIAL or bool((is_apart & (misfit > 16)).any())
    record: LackOfFit = {"code": "lack-of-fit", "groups": groups, **gain, "size": size}
    if not (gain["p_value"] < LEVEL and is_large):
        return Checked(record, False)
    if evidence.of_chances is not evidence.model and groups == len(model.basis.sums):
        return Checked(record, True, untested="allowed-for")  # the nominal model fits exactly
    return Checked(record, True, remedy=_fuller(evidence))


def no_intercept(evidence: Evidence) -> Passes[Conclusion]:
    model = evidence.filled
    if model.basis.constant is not None or model.sample.plan.is_matched:
        return None
    found = yield from gains(model, lambda cases: [np.ones((len(cases), 1))], [1])
    if isinstance(found, str):
        return found
    p_value, size = found[0]["p_value"], _departure(model, found[0])
    facts = NoIntercept(code="no-intercept", p_value=p_value, size=size)
    is_problem = p_value < LEVEL and size > _TRIVIAL
    return Checked(facts, is_problem, remedy=partial(remedies.with_terms, [()]))
