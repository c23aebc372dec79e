"""The index and summary of a `by` or `each` folder."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from logitreport.builds import pages
from logitreport.builds.pages import SUMMARY
from logitreport.builds.sources import Sources
from logitreport.names import match
from logitreport.publish import manifest
from logitreport.publish.manifest import Group
from logitreport.render.formats import written
from logitreport.render.index.groups import Gathered, GroupsReport
from logitreport.render.index.page import Listed
from logitreport.results import Results
from logitreport.results.small_cells import is_small
from logitreport.spec import VariableSpec


class GroupIndex:
    def __init__(self, sources: Sources) -> None:
        self._sources, spec = sources, sources.spec
        known = match(spec.by or "", list(spec.variables))
        self._by = spec.variables[known] if known else VariableSpec()
        self._gathered = Gathered()

    def _name(self, value: str) -> str:
        known = match(value, list(self._by.labels))
        return self._by.labels[known] if known else value

    def add(self, value: str, results: Results) -> None:
        self._gathered.add(self._name(value), results)

    def write(
        self, groups: Sequence[Group], outputs: Iterable[str], ungrouped: int
    ) -> tuple[dict[str, bytes], str]:
        """The files, and the headline."""
        spec, job, files = self._sources.spec, self._sources.job, defaultdict(set)
        for folder, _, name in (output.partition("/") for output in outputs):
            files[folder].add(name)
        entries = []
        for group in groups:
            link = group["folder"] and pages.link(group["folder"], files[group["folder"]])
            entries.append(Listed.of(group, self._name(group["value"]), link))
        names = [spec.by] if spec.by else list(spec.each)
        report = GroupsReport(self._gathered, names, self._by.label, self._sources.share_rows)
        shown = None if is_small(ungrouped, spec.min_cell or 0) else ungrouped
        html = report.html(entries, shown, job.listed_on).encode(errors="replace").decode()
        summary = {
            "format_version": manifest.FORMAT_VERSION,
            "by": spec.by,
            "ungrouped": shown,
            "groups": groups,
            "differences": report.found.records(),
        }
        unrounded = {"odds-ratios": report.found.ratios()}
        made = written(html, report.about, unrounded, ["html", *job.formats], stem="index")
        return made | {SUMMARY: manifest.dumps(summary)}, report.headline()
