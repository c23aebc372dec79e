"""The page that sets the `by` groups side by side, in a forest plot for each comparison."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from logitreport.builds import pages
from logitreport.builds.pages import INDEX, SUMMARY
from logitreport.names import match
from logitreport.publish import manifest
from logitreport.publish.manifest import Group
from logitreport.render import numbers
from logitreport.render.charts import ForestRow, forest_charts
from logitreport.render.wording import Wording
from logitreport.results import Results
from logitreport.results.alignment import Compared, comparisons
from logitreport.spec import Spec, VariableSpec

_MOST_PANELS, _MOST_ROWS = 24, 2000


@dataclass
class _Panel:
    """One comparison, in the terms of the first group that makes it."""

    first: Compared
    variable: str
    label: str
    odds_of: str
    adjusted_for: str
    rows: list[ForestRow] = field(default_factory=list)
    restated: bool = False
    absent: int = 0


class GroupIndex:
    """It keeps only the odds ratios, so that a thousand groups take little memory."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        known = match(spec.by or "", list(spec.variables))
        self._by = spec.variables[known] if known else VariableSpec()
        self._panels: dict[Hashable, _Panel] = {}
        self._templates: dict[str, str] = {}
        self._fitted = 0

    def _name(self, value: str) -> str:
        known = match(value, list(self._by.labels))
        return self._by.labels[known] if known else value

    def add(self, value: str, results: Results) -> None:
        words = Wording(results)
        self._templates, self._fitted = results["about"]["templates"], self._fitted + 1
        for key, compared in comparisons(results).items():
            if not compared.focus:
                continue
            entry = compared.entry
            if key not in self._panels:
                self._panels[key] = _Panel(
                    compared,
                    words.name(entry["variable"]),
                    words.contrast_label(entry),
                    words.odds_of(entry["outcome"]),
                    words.adjusted_for(entry["variable"], entry["given"]),
                )
            panel = self._panels[key]
            ratio = compared.as_for(panel.first)
            label = f"{self._name(value)} (n = {numbers.count(results['n'])})"
            panel.rows.append(ForestRow(label, words.ratio_cell(ratio), ratio))
            panel.restated |= compared.span != panel.first.span

    def write(
        self, groups: Sequence[Group], outputs: Iterable[str]
    ) -> tuple[dict[str, bytes], str]:
        """The files, and the headline."""
        shared = [one for one in self._panels.values() if len(one.rows) >= min(self._fitted, 2)]
        shown = shared[: min(_MOST_PANELS, _MOST_ROWS // self._fitted)]
        for panel in shown:
            panel.absent = self._fitted - len(panel.rows)
        left_out = (panel.variable for panel in self._panels.values() if panel not in shown)
        files = defaultdict(set)
        for folder, _, name in (output.partition("/") for output in outputs):
            files[folder].add(name)
        by = self._by.label or self._spec.by
        headline = pages.fill(
            "index/headline.txt.j2", self._templates, by=by, groups=groups
        ).strip()
        page = pages.index_page(
            "index/groups.html.j2",
            self._templates,
            title=self._spec.title,
            by=by,
            headline=headline,
            level=numbers.level(self._spec.confidence),
            panels=shown,
            left_out=list(dict.fromkeys(left_out)),
            forest=forest_charts,
            groups=groups,
            names={group["value"]: self._name(group["value"]) for group in groups},
            links={
                group["value"]: group["folder"]
                and pages.link(group["folder"], files[group["folder"]])
                for group in groups
            },
        )
        summary = {"format_version": manifest.FORMAT_VERSION, "by": self._spec.by, "groups": groups}
        return {INDEX: page, SUMMARY: manifest.dumps(summary)}, headline
