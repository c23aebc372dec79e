"""`by` and `each`: a report for each group, which the workers make while the next is prepared."""

import logging
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from logitreport.analysis.study import Study
from logitreport.builds.each import SharedReading
from logitreport.builds.failures import Crash, attempt, publishable
from logitreport.builds.group_index import GroupIndex
from logitreport.builds.history import History, Past, last_results
from logitreport.builds.job import GROUPS, Built, Watch
from logitreport.builds.one_report import fitted
from logitreport.builds.pages import INDEX_FILES
from logitreport.builds.rendering import Report
from logitreport.builds.require import enforce_on_lost_group
from logitreport.builds.sources import Sources
from logitreport.builds.turns import Turn
from logitreport.builds.workers import Workers
from logitreport.design.by_group import SMALLEST_GROUP, all_too_small, group_sizes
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
from logitreport.publish.manifest import MANIFEST, RESULTS, Group, GroupStatus, Recipe
from logitreport.results.hidden_past import is_hidden

_MOST_REASONS = 5

# What is left for a worker to do, and the work on a group that comes before, given its folder.
_Task = Callable[[], Report]
_Prepare = Callable[[Path], _Task]


def _fit_and_render(study: Study, past: Past, recipe: Recipe) -> Report:
    return fitted(study, past, recipe)()


def write_by(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    history = History(sources.job, sources.spec)

    def prepare(value: str, folder: Path) -> _Task:
        past, recipe = history.past(value), sources.recipe(folder, value)
        if workers.count and (own := study.detached(value)):
            return partial(_fit_and_render, own, past, recipe)
        return fitted(study, past, recipe)

    with sources.study(watch) as study:
        by, (sizes, ungrouped) = study.plan.roles["by"], group_sizes(study.plan, study.table)
        if ungrouped:
            notice = "%s is missing in %s of the rows, which are in no group's report."
            logging.getLogger("logitreport").warning(notice, by, f"{ungrouped:,}")
        large = set(study.groups())
        groups = {value: partial(prepare, value) if value in large else None for value in sizes}
        with turn.replacing(sources) as draft:
            return _GroupFolders(draft, sources, by, groups).write(ungrouped, workers, watch)


def write_each(sources: Sources, turn: Turn, workers: Workers, watch: Watch | None) -> Built:
    def prepare(name: str, folder: Path) -> _Task:
        part, study = sources.parts[name], reading.study(name)
        return fitted(study, History(part.job, part.spec).past(name), part.recipe(folder, None))

    groups = {name: partial(prepare, name) for name in sources.parts}
    with SharedReading(sources.parts, watch) as reading, turn.replacing(sources) as draft:
        return _GroupFolders(draft, sources, None, groups).write(0, workers, watch)


class _GroupFolders:
    """The subfolders of one draft, with their index."""

    def __init__(
        self, draft: Draft, sources: Sources, by: str | None, groups: Mapping[str, _Prepare | None]
    ) -> None:
        """`by` is the column as the data name it. `groups` has None for one that is too small."""
        self._draft, self._sources, self._spec = draft, sources, sources.spec
        self._by, self._groups = by, groups
        before = draft.before["groups"] if draft.before else []
        self._last = {one["value"]: one["folder"] for one in before if one["folder"]}
        self._names = folder_names(
            list({**groups, **self._last}), reserved=(*INDEX_FILES, MANIFEST, RESULTS)
        )
        self._failures: dict[str, LogitReportError] = {}

    def write(self, ungrouped: int, workers: Workers, watch: Watch | None) -> Built:
        draft, sources = self._draft, self._sources
        index, built = GroupIndex(sources), {}
        for value, report in workers.answers(self._tasks(watch)):
            if isinstance(report, LogitReportError):
                self._fail(value, report)
            else:
                index.add(value, report.results)
                built[value] = self._written(value, report)
        if not built:
            raise self._none_built()
        listed = (built.get(value) or self._unbuilt(value) for value in self._names)
        groups = list(filter(None, listed))
        files, headline = index.write(groups, draft.outputs, ungrouped)
        draft.write(files)
        sources.refuse_if_changed()
        recipe = sources.recipe(draft.folder, None)
        made = manifest.new(recipe, draft.outputs, headline, groups=groups)
        draft.write({MANIFEST: manifest.dumps(made)})
        messages = {value: str(error) for value, error in self._failures.items()}
        return Built.of(draft.folder, made, skipped=False)._replace(messages=messages)

    def _tasks(self, watch: Watch | None) -> Iterator[tuple[str, _Task]]:
        for done, (value, prepare) in enumerate(self._groups.items()):
            if watch:
                watch(GROUPS, done, len(self._groups))
            if prepare is None:
                continue
            task = attempt(partial(prepare, self._draft.folder / self._names[value]))
            if isinstance(task, LogitReportError):
                self._fail(value, task)
            else:
                yield value, task

    def _fail(self, value: str, error: LogitReportError) -> None:
        if isinstance(error, OutputError):
            raise error  # a broken template or a missing library is no fault of one group
        if not isinstance(error, TooFewToShow):
            self._failures[value] = error

    def _written(self, value: str, report: Report) -> Group:
        self._draft.write(report.files, under=self._names[value])
        return Group(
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
            is_wanted = not last["about"]["group"] and value in self._groups
        else:
            is_wanted = [*last["about"]["group"]] == [self._by] and last["n"] >= SMALLEST_GROUP
        return name if is_wanted and self._draft.keep(name) else None

    def _unbuilt(self, value: str) -> Group | None:
        """None for a group of which nothing is left."""
        folder = self._keep_last_report(value)
        status: GroupStatus = "failed"
        if value not in self._failures:
            status = "too-small" if value in self._groups else "departed"
            if folder and (unmet := attempt(partial(enforce_on_lost_group, self._spec, folder))):
                self._failures[value] = unmet
        if status == "departed" and not folder:
            return None
        error = self._failures.get(value)
        # One group's data may not suit a spec that is sound, as the others show.
        is_own_status = self._by is None or isinstance(error, Crash | RequirementError)
        return Group(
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
        lines: dict[str, str] = {}  # each reason is told once
        for value in self._groups:
            if error := self._failures.get(value):
                lines.setdefault(str(error), f'In group "{value}": {error}')
        worst = min(self._failures.values(), key=lambda error: error.exit_code)
        told = list(lines.values())[:_MOST_REASONS]
        return type(worst)("\n".join(["No group could be built.", *told]))
