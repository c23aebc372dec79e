"""The index and summary of a `by` folder."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from logitreport.builds import pages
from logitreport.builds.pages import INDEX, SUMMARY
from logitreport.names import match
from logitreport.publish import manifest
from logitreport.publish.manifest import Group
from logitreport.render.index import Panels, index_page
from logitreport.render.sentences import Sentences
from logitreport.results import Results
from logitreport.spec import Spec, VariableSpec


class GroupIndex:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        known = match(spec.by or "", list(spec.variables))
        self._by = spec.variables[known] if known else VariableSpec()
        self._panels = Panels()
        self._templates: dict[str, str] = {}

    def _name(self, value: str) -> str:
        known = match(value, list(self._by.labels))
        return self._by.labels[known] if known else value

    def add(self, value: str, results: Results) -> None:
        self._templates = results["about"]["templates"]
        self._panels.add(self._name(value), results)

    def write(
        self, groups: Sequence[Group], outputs: Iterable[str]
    ) -> tuple[dict[str, bytes], str]:
        """The files, and the headline."""
        files = defaultdict(set)
        for folder, _, name in (output.partition("/") for output in outputs):
            files[folder].add(name)
        by = self._by.label or self._spec.by
        headline = Sentences(self._templates).say("index.headline", {"by": by, "groups": groups})
        page = index_page(
            "index/groups.html.j2",
            self._templates,
            title=self._spec.title,
            by=by,
            headline=headline,
            groups=groups,
            names={group["value"]: self._name(group["value"]) for group in groups},
            links={
                group["value"]: group["folder"]
                and pages.link(group["folder"], files[group["folder"]])
                for group in groups
            },
            **self._panels.context(),
        )
        summary = {"format_version": manifest.FORMAT_VERSION, "by": self._spec.by, "groups": groups}
        return {INDEX: page, SUMMARY: manifest.dumps(summary)}, headline
