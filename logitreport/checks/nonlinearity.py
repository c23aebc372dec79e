"""Whether each number that enters as a straight line should: a score test of two bends."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.added_columns import gains
from logitreport.checks.context import LEVEL, TRIVIAL, Checked, Conclusion, Evidence, departure
from logitreport.design.cases import Cases
from logitreport.design.formula import Term, parse_expression
from logitreport.design.syntax import column
from logitreport.questions.agenda import Agenda
from logitreport.results.checks import Bend, Nonlinearity
from logitreport.sums.passes import Passes


class StraightLine(NamedTuple):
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


def straight_lines(agenda: Agenda) -> list[StraightLine]:
    lines = []
    for choice in agenda.compared:
        facts = choice.domain.facts
        if facts and choice.kind in ("linear", "log") and not choice.domain.cells:
            (low, high), (first, _, third) = choice.domain.ends, facts.summary["quartiles"]
            inner = sorted({one for one in (first, third) if low < one < high})
            knots = inner or [(low + high) / 2]
            lines.append(StraightLine(choice.name, choice.kind == "log", knots, facts.distinct))
    return lines


def _hinges(lines: Sequence[StraightLine], cases: Cases) -> list[np.ndarray]:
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
    model, lines = evidence.filled, straight_lines(evidence.agenda)
    if not lines:
        return "no-straight-lines"
    found = yield from gains(model, partial(_hinges, lines), [len(line.knots) for line in lines])
    if isinstance(found, str):
        return found
    tested = [(line, gain) for line, gain in zip(lines, found, strict=True) if gain.df]
    if not tested:
        return "no-straight-lines"
    checked, terms = [line.name for line, _ in tested], []
    facts = Nonlinearity(code="nonlinearity", variables=[], checked=checked, slight=[])
    for line, (statistic, df, p_value) in tested:
        size = departure(model, statistic, df)
        if p_value < LEVEL / len(tested):
            bend = Bend(variable=line.name, p_value=p_value, size=size, suggestion=line.suggestion)
            (facts["variables"] if size > TRIVIAL else facts["slight"]).append(bend)
            terms += line.bends if size > TRIVIAL else []
    bent = [one["variable"] for one in facts["variables"]]
    terms += _jumps(evidence, bent)
    return Checked(facts, bool(bent), bent, partial(remedies.with_terms, terms))
