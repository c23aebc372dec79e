"""A repeated value far from the rest of a number, as when 999 stands for no answer."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from logitreport.checks import remedies
from logitreport.checks.context import Checked, Conclusion, Evidence
from logitreport.design.cases import Cases
from logitreport.names import number_text
from logitreport.questions.describe import NumberFacts
from logitreport.questions.tails import Side
from logitreport.questions.variables import Choice
from logitreport.results.checks import FarValue, Stray
from logitreport.sums.passes import Passes, together, total_of
from logitreport.sums.tally import Extent, Tally, keys_of, values_of
from logitreport.table import Frame

_CODE = re.compile(r"-?(9+[78]?|66+|77+|88+)(\.9+)?")
_MOST_CODES, _MOST_SHARE, _MANY_VALUES = 3, 1 / 3, 12
# Gaps, in ranges of the other values: for one that looks like a code, and for any.
_APART, _FAR = 0.2, 3


def _split(side: Side, cases: Cases) -> tuple[Tally, Extent]:
    cases = cases.filled(side.name)
    cells, beyond = cases.frame.cells[side.name], side(cases)
    counted = Tally.of(keys_of(cells[beyond]), cases.count[beyond][None], _MOST_CODES)
    return counted, Extent.of(cells[~beyond])


def _sides(choice: Choice, facts: NumberFacts) -> Iterator[Side]:
    """Beyond the widest gap near each end of the histogram, so that most numbers cost no pass."""
    counts, scaled = facts.bin_counts.sum(axis=1), choice.scaled(facts.bin_x)
    for sign in (1, -1) if len(counts) > 1 else ():
        x, inward = facts.bin_x[::-sign], np.abs(np.diff(scaled[::-sign]))[:_MOST_CODES]
        at = int(inward.argmax())
        count = counts[::-sign][: at + 1].sum()
        if inward[at] > np.ptp(scaled) / 16 and 2 <= count <= _MOST_SHARE * counts.sum():
            yield Side(choice.name, sign > 0, (x[at] + x[at + 1]) / 2)


def _is_far(choice: Choice, facts: NumberFacts, value: float, count: int, rest: Extent) -> bool:
    low, high, own = choice.scaled([rest.low, rest.high, value])
    gap, is_code = max(own - high, low - own), bool(_CODE.fullmatch(number_text(value)))
    is_code |= value < 0 <= rest.low
    if facts.distinct and facts.distinct < _MANY_VALUES:  # doses are often far apart by design
        others = facts.bin_x[(rest.low <= facts.bin_x) & (facts.bin_x <= rest.high)]
        return is_code and gap > _FAR * np.diff(choice.scaled(others)).max(initial=0)
    is_code |= value == 0 < rest.low
    return gap > (_APART if is_code and count > 2 else _FAR) * (high - low)


def _stray(choice: Choice, facts: NumberFacts, side: Side) -> Passes[Stray | None]:
    counted, rest = yield from total_of(partial(_split, side))
    bins, show = counted.bins(), choice.domain.show
    if bins.dropped_bits or not len(bins.keys):
        return None
    values, counts = values_of(bins.keys), bins.sums[0]
    value, count = float(values[counts.argmax()]), round(counts.max())
    if count < 2 or not _is_far(choice, facts, value, count, rest):
        return None
    return Stray(
        variable=side.name,
        values=[show(one) for one in values.tolist()],
        count=round(counts.sum()),
        minimum=show(rest.low),
        maximum=show(rest.high),
    )


def _on_any(sides: list[Side], frame: Frame) -> np.ndarray:
    return np.logical_or.reduce([side.holds(frame) for side in sides])


def far_value(evidence: Evidence) -> Conclusion:
    numbers = [one for one in evidence.agenda.compared if one.is_number and not one.domain.cells]
    if not numbers:
        return "no-numbers"
    suspects = [
        (choice, facts, side)
        for choice in numbers
        if (facts := choice.domain.facts)
        for side in _sides(choice, facts)
    ]
    found = evidence.model.sample.cases.run(together(_stray(*one) for one in suspects))
    sides = [side for (_, _, side), stray in zip(suspects, found, strict=True) if stray]
    record = FarValue(code="far-value", variables=[one for one in found if one])
    remedy = partial(remedies.without_rows, partial(_on_any, sides))
    return Checked(record, bool(sides), [side.name for side in sides], remedy)
