"""`by` and `each`: a report for each group, rendered by the workers while the next is fitted."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from logitreport.builds.failures import Crash, attempt, publishable
from logitreport.builds.group_index import GroupIndex
from logitreport.builds.history import last_results
from logitreport.builds.job import GROUPS, Built, Watch
from logitreport.builds.pages import INDEX_FILES
from logitreport.builds.rendering import Report, manifest_of
from logitreport.builds.require import enforce_on_lost_group
from logitreport.builds.sources import Sources
from logitreport.builds.workers import Workers
from logitreport.design.groups import SMALLEST_GROUP, all_too_small
from logitreport.errors import (
    FitError,
    LogitReportError,
    OutputError,
    RequirementError,
    TooFewToShow,
)
from logitreport.publish import manifest
from logitreport.publish.filenames import folder_names
from logitreport.publish.folder import Draft
from logitreport.publish.manifest import MANIFEST, RESULTS, Group, GroupStatus
from logitreport.results import Results
from logitreport.results.hidden_past import is_hidden

_MOST_REASONS = 5

# Fits one group, and gives the task that renders it for that folder.
Fit = Callable[[Path], "partial[Report]"]


class GroupFolders:
    """The subfolders of one draft, with their index."""

    def __init__(
        self, draft: Draft, sources: Sources, by: str | None, fits: Mapping[str, Fit | None]
    ) -> None:
        """`by` is the column as the data name it. `fits` has None for a group that is too small."""
        self._draft, self._sources, self._spec = draft, sources, sources.spec
        self._by, self._fits = by, fits
        before = draft.before["groups"] if draft.before else []
        self._last = {one["value"]: one["folder"] for one in before if one["folder"]}
        self._names = folder_names(
            list({**fits, **self._last}), reserved=(*INDEX_FILES, MANIFEST, RESULTS)
        )
        self._listed: dict[str, Group] = {}
        self._failures: dict[str, LogitReportError] = {}

    def write(self, ungrouped: int, workers: Workers, watch: Watch | None) -> Built:
        job = self._sources.job
        index = GroupIndex(self._spec, job.formats, job.listed_on)
        self._write_reports(index, workers, watch)
        if not self._listed:
            raise self._none_built()
        for value in self._names.keys() - self._listed.keys():
            self._list_unbuilt(value)
        groups = [self._listed[value] for value in self._names if value in self._listed]
        draft = self._draft
        files, headline = index.write(groups, draft.outputs, ungrouped=ungrouped)
        draft.write(files)
        self._sources.refuse_if_changed()
        recipe = self._sources.recipe(draft.folder, None)
        made = manifest_of(recipe, draft.outputs, headline, groups=groups)
        draft.write({MANIFEST: manifest.dumps(made)})
        messages = {value: str(error) for value, error in self._failures.items()}
        return Built.of(draft.folder, made, skipped=False)._replace(messages=messages)

    def _write_reports(self, index: GroupIndex, workers: Workers, watch: Watch | None) -> None:
        fitted: deque[tuple[str, Results]] = deque()

        def tasks() -> Iterator[tuple[str, Callable[[], Report]]]:
            for done, (value, fit) in enumerate(self._fits.items()):
                if watch:
                    watch(GROUPS, done, len(self._fits))
                if fit is None:
                    continue
                task = attempt(partial(fit, self._draft.folder / self._names[value]))
                if isinstance(task, TooFewToShow):
                    continue
                if isinstance(task, LogitReportError):
                    self._failures[value] = task
                else:
                    fitted.append((value, task.args[0]))
                    yield f"{value}: ", task

        for report in workers.answers(tasks()):
            value, results = fitted.popleft()
            if isinstance(report, OutputError):
                raise report  # a broken template or a missing library is no fault of one group
            if isinstance(report, LogitReportError):
                self._failures[value] = report
                continue
            self._draft.write(report.files, under=self._names[value])
            index.add(value, results)
            self._listed[value] = Group(
                value=value,
                status="built",
                folder=self._names[value],
                exit_code=0,
                error=None,
                headline=report.manifest["headline"],
                cautions=report.manifest["cautions"],
            )

    def _keep_last_report(self, value: str) -> str | None:
        """Its folder, if it is whole, of the same grouping, and fit to be shown."""
        name = self._last.get(value)
        last = last_results(self._draft.folder / name) if name else None
        if name is None or last is None or not is_hidden(last, self._spec.min_cell):
            return None
        if self._by is None:  # a value that has left `each` was taken out on purpose
            is_wanted = not last["about"]["group"] and value in self._fits
        else:
            is_wanted = [*last["about"]["group"]] == [self._by] and last["n"] >= SMALLEST_GROUP
        return name if is_wanted and self._draft.keep(name) else None

    def _list_unbuilt(self, value: str) -> None:
        folder = self._keep_last_report(value)
        status: GroupStatus = "failed"
        if value not in self._failures:
            status = "too-small" if value in self._fits else "departed"
            if folder and (unmet := attempt(partial(enforce_on_lost_group, self._spec, folder))):
                self._failures[value] = unmet
        if status == "departed" and not folder:
            return
        error = self._failures.get(value)
        # One group's data may not suit a spec that is sound, as the others show.
        is_own_status = self._by is None or isinstance(error, Crash | RequirementError)
        self._listed[value] = Group(
            value=value,
            status=status,
            folder=folder,
            exit_code=(error.exit_code if is_own_status else FitError.exit_code) if error else 0,
            error=publishable(error) if error else None,
            headline=None,
            cautions=[],
        )

    def _none_built(self) -> LogitReportError:
        if not self._failures:
            return all_too_small(self._spec)
        reasons = {str(error): value for value, error in reversed(self._failures.items())}
        lines = [f'In group "{value}": {reason}' for reason, value in reversed(reasons.items())]
        worst = min(self._failures.values(), key=lambda error: error.exit_code)
        return type(worst)("\n".join(["No group could be built.", *lines[:_MOST_REASONS]]))
