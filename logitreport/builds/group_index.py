"""The index and summary of a `by` or `each` folder."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from logitreport.builds import pages
from logitreport.builds.pages import SUMMARY
from logitreport.names import match
from logitreport.publish import manifest
from logitreport.publish.manifest import Group
from logitreport.render.formats import written
from logitreport.render.index.groups import Gathered, GroupsReport
from logitreport.render.index.page import Listed
from logitreport.results import Results
from logitreport.results.small_cells import is_small
from logitreport.spec import Spec, VariableSpec


def listed(group: Group, name: str, link: str | None = None) -> Listed:
    told = group["error"] or group["headline"] or ""
    return Listed(name, group["status"], link, told, group["cautions"])


class GroupIndex:
    def __init__(self, spec: Spec, formats: Sequence[str], index: str | None) -> None:
        """`index` is the relative URL of a page that lists this one."""
        self._spec, self._formats, self._index = spec, formats, index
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
        files = defaultdict(set)
        for folder, _, name in (output.partition("/") for output in outputs):
            files[folder].add(name)
        entries = [
            listed(group, self._name(group["value"]), place and pages.link(place, files[place]))
            for group in groups
            for place in [group["folder"]]
        ]
        names = [self._spec.by] if self._spec.by else list(self._spec.each)
        report = GroupsReport(self._gathered, names, self._by.label)
        shown = None if is_small(ungrouped, self._spec.min_cell or 0) else ungrouped
        html = report.html(entries, shown, self._index).encode(errors="replace").decode()
        summary = {
            "format_version": manifest.FORMAT_VERSION,
            "by": self._spec.by,
            "ungrouped": shown,
            "groups": groups,
            "differences": report.found.records(),
        }
        unrounded = {"odds-ratios": report.found.ratios()}
        made = written(html, report.about, unrounded, ["html", *self._formats], stem="index")
        return made | {SUMMARY: manifest.dumps(summary)}, report.headline()
