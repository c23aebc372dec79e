"""Whether several reports differ, in how common the outcome is or in an odds ratio.

The tests take the reports to rest on different rows. They are Cochran's Q for each log odds ratio
and Pearson's chi-square for the outcome's counts, with Bonferroni's correction over them all.
Where rows are clustered or weighted, Cochran's Q is also used for the outcome's log odds.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from logitreport.results import Results
from logitreport.results.alignment import Compared, comparisons
from logitreport.results.chance_moves import as_odds, rates, z_of
from logitreport.results.values import Count, Interval


class Studied(NamedTuple):
    """As little of one report as a comparison needs, so that a thousand take little memory."""

    name: str
    outcome: Hashable  # without a nominal reference, which a group that lacks it cannot share
    n: Count
    shares: dict[str, float]  # by outcome; {} where they were chosen by design
    counts: dict[str, Count]  # {} unless they are of independent, unweighted individuals
    odds: dict[str, Interval]  # of each outcome, with limits that allow for the design
    ratios: dict[Hashable, Compared]  # those in focus

    @classmethod
    def of(cls, name: str, results: Results) -> "Studied":
        response, own = results["response"], rates(results)
        is_plain = results["errors"] == "model" and not results["random_effects"]
        levels = response["levels"] if own else []
        counts = {level: x for level, x in zip(levels, response["counts"], strict=False) if x}
        # A finding that a check has overturned is no ground for saying that groups differ.
        sound = {one["variable"] for one in results["findings"] if one["verdict"] != "unknown"}
        return cls(
            name,
            (results["family"], response["name"], response["target"]),
            results["n"],
            {level: x for level, x in zip(levels, response["shares"], strict=False) if x},
            counts if is_plain and len(counts) == len(levels) else {},
            {rate["outcome"]: as_odds(rate) for rate in own},
            {
                key: one
                for key, one in comparisons(results).items()
                if one.entry["variable"] in sound
            },
        )


class Line(NamedTuple):
    report: Studied
    key: Hashable  # of the odds ratio in its own report
    ratio: Interval  # restated for the panel's step and direction


@dataclass
class Panel:
    """One comparison, in the terms of the first report that makes it."""

    first: Compared
    lines: list[Line] = field(default_factory=list)
    is_restated: bool = False
    p_value: float | None = None


@dataclass(frozen=True)
class SideBySide:
    reports: Sequence[Studied]
    is_one_outcome: bool  # different outcomes share their rows, and are not tested
    panels: list[Panel]
    shares_p_value: float | None
    tests: int
    threshold: float  # the p-value below which a difference is clear

    def is_clear(self, p_value: float | None) -> bool:
        return p_value is not None and p_value < self.threshold

    def ratios(self) -> list[dict[str, object]]:
        """The odds ratios as they are drawn, for programs."""
        return [
            {"group": line.report.name}
            | {key: panel.first.entry.get(key) for key in ("variable", "from", "to", "given")}
            | {"outcome": line.report.ratios[line.key].entry["outcome"], **line.ratio}
            for panel in self.panels
            for line in panel.lines
        ]

    def records(self) -> list[dict[str, object]]:
        """Each test, for programs. That of the outcome's shares has no variable."""
        keys = ("variable", "from", "to", "given", "outcome")
        tested = [(dict.fromkeys(keys), self.shares_p_value)]
        tested += [({k: one.first.entry.get(k) for k in keys}, one.p_value) for one in self.panels]
        return [
            what | {"p_value": p_value, "clear": self.is_clear(p_value)}
            for what, p_value in tested
            if p_value is not None
        ]


def side_by_side(
    reports: Sequence[Studied], confidence: float, share_rows: bool = False
) -> SideBySide:
    """Nothing is tested if some of the reports rest on the same rows."""
    is_one_outcome = len({report.outcome for report in reports}) == 1
    panels: dict[Hashable, Panel] = {}
    for report in reports:
        for key, compared in report.ratios.items():
            assert isinstance(key, tuple)
            panel = panels.setdefault(key if is_one_outcome else key[1:], Panel(compared))
            panel.lines.append(Line(report, key, compared.as_for(panel.first)))
            panel.is_restated |= compared.span != panel.first.span
    shares_p_value = None
    if is_one_outcome and not share_rows:
        shares_p_value = _shares_differ(reports, confidence)
        for panel in panels.values():
            panel.p_value = _ratios_differ([line.ratio for line in panel.lines], confidence)
    tests = sum(p is not None for p in (shares_p_value, *(one.p_value for one in panels.values())))
    threshold = (1 - confidence) / max(tests, 1)
    return SideBySide(reports, is_one_outcome, [*panels.values()], shares_p_value, tests, threshold)


def _ratios_differ(ratios: Sequence[Interval], confidence: float) -> float | None:
    """A standard error is read off its interval, and so allows for whatever that does."""
    width = 2 * z_of(confidence)
    weighed = [
        (math.log(estimate), (width / math.log(high / low)) ** 2)
        for estimate, low, high in ((r["estimate"], r["ci_low"], r["ci_high"]) for r in ratios)
        if estimate and low and high and low < high
    ]
    if len(weighed) < 2:
        return None
    mean = sum(value * weight for value, weight in weighed) / sum(weight for _, weight in weighed)
    scatter = sum(weight * (value - mean) ** 2 for value, weight in weighed)
    return _chi_square_tail(scatter, len(weighed) - 1)


def _shares_differ(reports: Sequence[Studied], confidence: float) -> float | None:
    if len(reports) > 1 and all(report.counts for report in reports):
        return _counts_differ([report.counts for report in reports])
    each = [
        _ratios_differ([one.odds[level] for one in reports if level in one.odds], confidence)
        for level in reports[0].odds
    ]
    return min((min(p * len(each), 1) for p in each if p is not None), default=None)


def _counts_differ(table: Sequence[dict[str, Count]]) -> float | None:
    levels = dict.fromkeys(level for row in table for level in row)
    totals = {level: sum(row.get(level, 0) for row in table) for level in levels}
    everyone = sum(totals.values())
    cells = [
        (row.get(level, 0), sum(row.values()) * total / everyone)
        for row in table
        for level, total in totals.items()
    ]
    sparse = [expected for _, expected in cells if expected < 5]
    if len(sparse) > len(cells) / 5 or min(sparse, default=1) < 1:
        return None  # Cochran's rule: the approximation would not hold
    scatter = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    return _chi_square_tail(scatter, (len(table) - 1) * (len(levels) - 1))


def _chi_square_tail(statistic: float, df: int) -> float:
    """The finite series for whole degrees of freedom, since results are read without scipy."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    powers = (df / 2 - 1 - step for step in range(df // 2))
    series = sum(math.exp(a * math.log(half) - half - math.lgamma(a + 1)) for a in powers)
    return min(series + df % 2 * math.erfc(math.sqrt(half)), 1.0)
