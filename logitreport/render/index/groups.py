"""The index of `by` or `each`: a report of its own, which sets the groups side by side."""

from collections import Counter
from collections.abc import Hashable, Sequence

from logitreport.render import numbers
from logitreport.render.blocks import Figure, Part, ReportTable, TableRow, paragraph
from logitreport.render.charts import ForestRow, forest_charts
from logitreport.render.figures import figure
from logitreport.render.index.page import Listed, index_page
from logitreport.render.wording import Wording
from logitreport.render.wording.columns import spoken
from logitreport.results import Results
from logitreport.results.differing import Line, Panel, Studied, side_by_side

_MOST_PANELS, _MOST_ROWS = 24, 2000
_MOST_TOLD, _MOST_QUOTED, _ROWS_ON_PAGE_ONE, _ROWS_IN_ALT = 3, 5, 12, 12


class Gathered:
    """The groups' results as they arrive, of which only the first of each kind is kept whole."""

    def __init__(self) -> None:
        self.reports: list[Studied] = []
        self.words: dict[Hashable, Wording] = {}  # by outcome, and by odds ratio
        self.clear: dict[str, list[str]] = {}  # each report's variables with a clear link

    def add(self, name: str, results: Results) -> None:
        report, words = Studied.of(name, results), Wording(results)
        self.reports.append(report)
        for key in (report.outcome, *report.ratios):
            self.words.setdefault(key, words)
        found = sorted(results["findings"], key=lambda f: f["rank"])
        self.clear[name] = [words.name(f["variable"]) for f in found if f["verdict"] == "clear"]

    def common(self) -> list[str]:
        """The variables with a clear link in every report."""
        first, *rest = self.clear.values()
        return [name for name in first if all(name in names for names in rest)]


class GroupsReport:
    def __init__(
        self, gathered: Gathered, by: Sequence[str], label: str | None, share_rows: bool
    ) -> None:
        """`by` names the column, or the parameters."""
        self._gathered = gathered
        self._words = gathered.words[gathered.reports[0].outcome]
        self._by = label or numbers.listing([spoken(name) for name in by])
        self.about = self._words.about
        self.found = side_by_side(gathered.reports, self._words.results["confidence"], share_rows)
        self._is_tested = self.found.is_one_outcome and not share_rows
        least = min(len(gathered.reports), 2)
        self._shared = [panel for panel in self.found.panels if len(panel.lines) >= least]
        # For each variable, the comparison that differs most surely. Clear ones come first.
        surest: dict[str, Panel] = {}
        for panel in sorted(
            self._shared, key=lambda one: 2 if one.p_value is None else one.p_value
        ):
            surest.setdefault(self._variable(panel), panel)
        # Of the rest, one that matters in the groups leads, and not the luckiest of many levels.
        panels = Counter(map(self._variable, self._shared))
        clear = Counter(name for names in gathered.clear.values() for name in names)
        in_order = sorted(panels, key=lambda name: (panels[name] > 1, -clear[name]))
        self._differing = {v: one for v, one in surest.items() if self.found.is_clear(one.p_value)}
        self._open = {
            v: surest[v] for v in in_order if v not in self._differing and surest[v].p_value
        }

    def _say(self, key: str, /, **slots: object) -> str:
        return self._words.say(f"index.{key}", by=self._by, **slots)

    def _words_of(self, panel: Panel) -> Wording:
        return self._gathered.words[panel.lines[0].key]

    def _variable(self, panel: Panel) -> str:
        return self._words_of(panel).name(panel.first.entry["variable"])

    def _odds_of(self, line: Line) -> str:
        outcome = line.report.ratios[line.key].entry["outcome"]
        return self._gathered.words[line.key].odds_of(outcome)

    def _label(self, panel: Panel) -> str:
        entry = panel.first.entry
        odds_of = self.found.is_one_outcome and entry["outcome"] and self._odds_of(panel.lines[0])
        return self._say("panel", label=self._words_of(panel).contrast_label(entry), of=odds_of)

    def headline(self) -> str:
        some, found = self._words.some, self.found
        if not self._is_tested:
            key = "lead.same_rows" if found.is_one_outcome else "lead.outcomes"
            anywhere = any(self._gathered.clear.values())
            return self._say(key, names=some(self._gathered.common()), anywhere=anywhere)
        shares_differ = found.is_clear(found.shares_p_value)
        if self._differing:
            names = some([*self._differing])
            return self._say("lead.differs", names=names, shares_differ=shares_differ)
        names = some([*self._open])
        if shares_differ:
            return self._say("lead.shares_differ", names=names)
        key = "lead.open" if found.tests else "lead.untested"
        return self._say(key, names=names, has_shares=found.shares_p_value is not None)

    def _details(self, listed: Sequence[Listed]) -> list[str]:
        if not self._is_tested:
            built = [one for one in listed if one.status == "built"][:_MOST_QUOTED]
            return [self._say("finding", name=one.name, told=one.told) for one in built]
        leading = [*self._differing.values()][:_MOST_TOLD] or [*self._open.values()][:1]
        rest = [name for name, panel in self._open.items() if panel not in leading]
        details = [
            self._spread_of_shares(),
            *map(self._spread_of_ratios, leading),
            rest and self._say("rest_open", names=self._words.some(rest)),
        ]
        return [text for text in details if text]

    def _luck(self, p_value: float | None) -> str:
        if p_value is None:
            return self._say("luck.untested")
        key = "luck.clear" if self.found.is_clear(p_value) else "luck.open"
        is_among_many = p_value < self.found.threshold * self.found.tests
        return self._say(
            key, p=numbers.p_statement(p_value), among=is_among_many and self.found.tests
        )

    def _spread_of_shares(self) -> str:
        reports = [report for report in self.found.reports if report.shares]
        # A share is absent where it is hidden, or where nobody has that outcome.
        ends = {
            level: sorted((report.shares[level], report.name) for report in reports)
            for level in (reports[0].shares if len(reports) > 1 else ())
            if all(level in report.shares for report in reports)
        }
        widest = max(ends, key=lambda level: ends[level][-1][0] - ends[level][0][0], default="")
        level = self._words.response["target"] or widest
        if level not in ends:
            return ""
        (low, lowest), *_, (high, highest) = ends[level]
        spread = self._say(
            "shares",
            outcome=self._words.chance_of(level),
            low=numbers.percent(low),
            high=numbers.percent(high),
            lowest=lowest,
            highest=highest,
            is_binary=self._words.family == "binary",
        )
        return paragraph(spread, self._luck(self.found.shares_p_value))

    def _spread_of_ratios(self, panel: Panel) -> str:
        known = [line for line in panel.lines if line.ratio["estimate"]]
        low, *_, high = sorted(known, key=lambda line: line.ratio["estimate"] or 0)
        spread = self._say(
            "ratios",
            name=self._variable(panel),
            change=self._words_of(panel).change(panel.first.entry),
            odds_of=self._odds_of(low),
            low=self._words.ratio(low.ratio),
            high=self._words.ratio(high.ratio),
            lowest=low.report.name,
            highest=high.report.name,
        )
        return paragraph(spread, self._luck(panel.p_value))

    def _figures(self, panel: Panel) -> list[Figure]:
        words, entry, is_one = self._words_of(panel), panel.first.entry, self.found.is_one_outcome
        rows = [
            ForestRow(
                self._say(
                    "row",
                    name=line.report.name,
                    count=numbers.count(line.report.n),
                    of=not is_one and self._odds_of(line),
                ),
                words.ratio_cell(line.ratio),
                line.ratio,
            )
            for line in panel.lines
        ]
        caption = self._say(
            "caption",
            label=words.contrast_label(entry),
            odds_of=is_one and self._odds_of(panel.lines[0]),
            adjusted_for=is_one and words.adjusted_for(entry["variable"], entry["given"]),
            is_restated=panel.is_restated,
            absent=len(self.found.reports) - len({line.report.name for line in panel.lines}),
        )
        return [
            figure(
                chart,
                self._say("alt", rows=[rows[at] for at in chart.rows[:_ROWS_IN_ALT]]),
                caption,
            )
            for chart in forest_charts(rows, self._say("axis"), self._say("numbers"))
        ]

    def _groups_table(self) -> ReportTable:
        reports, is_one = self.found.reports, self.found.is_one_outcome
        words = [self._gathered.words[report.outcome] for report in reports]
        if not is_one:
            levels = [[each.response["target"] or ""] for each in words]
        elif self._words.family == "binary":
            levels = [[self._words.response["target"] or ""]] * len(reports)
        else:
            levels = [[*dict.fromkeys(key for one in reports for key in one.shares)]] * len(reports)
        has_shares = any(report.shares for report in reports)
        heads = [self._words.outcome_head(level) for level in levels[0]] if is_one else [""]
        rows = []
        for report, own, each in zip(reports, levels, words, strict=True):
            cells = [numbers.percent(report.shares.get(level)) for level in own] * has_shares
            name = self._say("named", name=report.name, of=not is_one and own[0] and each.event)
            rows.append(TableRow(name, [numbers.count(report.n), *cells]))
        head = [self._say("head.share", outcome=outcome) for outcome in heads] * has_shares
        return ReportTable(
            "groups",
            self._say("table.groups"),
            [self._say("head.group"), self._say("head.count"), *head],
            rows,
        )

    def _tests_table(self) -> list[ReportTable]:
        tested = [(self._say("head.shares"), self.found.shares_p_value)]
        tested += [(self._label(panel), panel.p_value) for panel in self._shared]
        rows = [
            TableRow(label, [numbers.p_value(p), self._say("verdict", is_clear=is_clear)])
            for label, p in tested
            if p is not None
            for is_clear in [self.found.is_clear(p)]
        ]
        head = [self._say(f"head.{name}") for name in ("compared", "p_value", "verdict")]
        note = self._say("table.tests_note", tests=self.found.tests, threshold=self.found.threshold)
        return [ReportTable("differences", self._say("table.tests"), head, rows, note)] * bool(rows)

    def html(self, listed: Sequence[Listed], ungrouped: int | None, index: str | None) -> str:
        common = [one for one in self._shared if self._variable(one) in self._gathered.common()[:1]]
        leading = [*self._differing.values(), *self._open.values(), *common, *self._shared][:1]
        leading = [panel for panel in leading if len(panel.lines) <= _ROWS_ON_PAGE_ONE]
        others = [panel for panel in self._shared if panel not in leading]
        shown = others[: min(_MOST_PANELS, _MOST_ROWS // len(self.found.reports))]
        left_out = (panel for panel in self.found.panels if panel not in [*leading, *shown])
        opening = self._say(
            "opening", is_one_outcome=self.found.is_one_outcome, is_tested=self._is_tested
        )
        return index_page(
            "index/groups.html.j2",
            self.about,
            title=self._say(
                "title", title=self.about["title"] if self.found.is_one_outcome else ""
            ),
            by=self._by,
            quoted=lambda names: self._words.some(
                [self._say("quoted", name=name) for name in names]
            ),
            headline=self.headline(),
            details=self._details(listed),
            figures=[one for panel in leading for one in self._figures(panel)],
            parts=[
                Part("", [opening], tables=[self._groups_table(), *self._tests_table()]),
                *(Part(self._label(panel), [], self._figures(panel)) for panel in shown),
            ],
            left_out=[*dict.fromkeys(map(self._variable, left_out))],
            reports=listed,
            ungrouped=ungrouped,
            index=index,
        )
