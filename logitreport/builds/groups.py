"""`by`: a report for each group, rendered by the workers while the next group is fitted."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from logitreport.builds.failures import Crash, attempt, publishable
from logitreport.builds.group_index import GroupIndex
from logitreport.builds.job import GROUPS, Watch
from logitreport.builds.pages import INDEX, SUMMARY
from logitreport.builds.rendering import Report, manifest_of
from logitreport.builds.workers import Workers
from logitreport.errors import FitError, LogitReportError, OutputError, RequirementError
from logitreport.publish import manifest
from logitreport.publish.filenames import folder_names
from logitreport.publish.folder import Draft
from logitreport.publish.manifest import MANIFEST, RESULTS, Group, Manifest, Recipe
from logitreport.results import Results
from logitreport.spec import Spec

_MOST_REASONS = 5


def write_groups(
    draft: Draft,
    spec: Spec,
    values: Sequence[str],
    task_for: Callable[[str, Path], "partial[Report]"],
    recipe: Recipe,
    workers: Workers,
    watch: Watch | None,
) -> Manifest:
    names = folder_names(values, reserved=(INDEX, SUMMARY, MANIFEST, RESULTS))
    failures: dict[str, LogitReportError] = {}
    fitted: deque[tuple[str, Results]] = deque()

    def tasks() -> Iterator[tuple[str, Callable[[], Report]]]:
        for done, value in enumerate(values):
            if watch:
                watch(GROUPS, done, len(values))
            task = attempt(partial(task_for, value, draft.folder / names[value]))
            if isinstance(task, LogitReportError):
                failures[value] = task
            else:
                fitted.append((value, task.args[0]))
                yield f"{value}: ", task

    index, groups = GroupIndex(spec), {}
    for report in workers.answers(tasks()):
        value, results = fitted.popleft()
        if isinstance(report, OutputError):
            raise report  # a broken template or a missing library is no fault of one group
        if isinstance(report, LogitReportError):
            failures[value] = report
            continue
        draft.write(report.files, under=names[value])
        index.add(value, results)
        groups[value] = Group(
            value=value,
            folder=names[value],
            exit_code=0,
            error=None,
            headline=report.manifest["headline"],
            cautions=report.manifest["cautions"],
        )
    if not groups:
        raise _none_built(spec, failures)
    for value, error in failures.items():
        is_own_status = isinstance(error, Crash | RequirementError)
        groups[value] = Group(
            value=value,
            folder=names[value] if draft.keep(names[value]) else None,
            exit_code=error.exit_code if is_own_status else FitError.exit_code,
            error=publishable(error, spec.folder),
            headline=None,
            cautions=[],
        )
    listed = [groups[value] for value in values]
    files, headline = index.write(listed, draft.outputs)
    draft.write(files)
    made = manifest_of(recipe, draft.outputs, headline, groups=listed)
    draft.write({MANIFEST: manifest.dumps(made)})
    return made


def _none_built(spec: Spec, failures: dict[str, LogitReportError]) -> LogitReportError:
    if not failures:
        return spec.error(
            ("by",), "no row has a value in this column. Check the data and `filter`."
        )
    reasons = {str(error): value for value, error in reversed(failures.items())}
    lines = [
        f'Where {spec.by} is "{value}": {reason}' for reason, value in reversed(reasons.items())
    ]
    worst = min(failures.values(), key=lambda error: error.exit_code)
    return type(worst)("\n".join(["No group could be built.", *lines[:_MOST_REASONS]]))
