"""`compare_with`: finding the earlier results, and adding what has changed since."""

import logging
from pathlib import Path

from logitreport.builds.inputs import compares_with_itself
from logitreport.builds.job import Job
from logitreport.data.locate import expanded
from logitreport.errors import DataError, LogitReportError
from logitreport.publish import manifest
from logitreport.publish.manifest import RESULTS, Recipe
from logitreport.results import Results
from logitreport.results import file as saved
from logitreport.results.agreement import mismatches
from logitreport.results.changes import Changes
from logitreport.results.comparing import changes
from logitreport.spec import Spec


def results_file(path: Path) -> Path:
    """Commands take a report's folder as well as its results.json."""
    if not path.is_dir():
        return path
    stored = manifest.find(path)
    if stored and stored["groups"]:
        raise DataError(f"{path} holds a report for each group. Give one group's folder.")
    return path / RESULTS


def group_folders(folder: Path) -> dict[str, Path]:
    stored = manifest.find(folder)
    groups = stored["groups"] if stored else []
    return {group["value"]: folder / group["folder"] for group in groups if group["folder"]}


def last_results(folder: Path) -> Results | None:
    """Those of the report that a build replaces, unless they are absent or damaged."""
    try:
        return saved.load(folder / RESULTS)
    except LogitReportError:
        return None


class History:
    def __init__(self, job: Job, spec: Spec) -> None:
        self._spec, self._is_own = spec, compares_with_itself(job, spec)
        self._path = job.folder if self._is_own else spec.folder / expanded(spec.compare_with or "")
        self._groups = group_folders(self._path) if spec.compare_with and spec.by else {}
        if spec.compare_with and not self._is_own:
            self._check_named_results()
        self._folder, self._own_groups = job.folder, group_folders(job.folder)

    def last(self, group: str | None) -> Results | None:
        folder = self._folder if group is None else self._own_groups.get(group)
        is_needed = self._spec.require.max_shrink is not None
        return last_results(folder) if folder and is_needed else None

    def _check_named_results(self) -> None:
        spec = self._spec
        if spec.by and not self._groups:
            problem = "under `by`, give `previous` or the folder of an earlier `by` report."
        elif not self._path.exists():
            problem = (
                f'there is no "{spec.compare_with}". Give `previous`, or the path from the spec '
                "to a report's folder or results.json."
            )
        else:
            return
        raise spec.error(("compare_with",), problem)

    def changes(self, results: Results, recipe: Recipe) -> Changes | None:
        place = self._path if recipe["group"] is None else self._groups.get(recipe["group"])
        if self._spec.compare_with is None or place is None:
            return None
        if not self._is_own:
            return changes(saved.load(results_file(place)), results)
        if not (place / RESULTS).exists():
            return None
        try:
            previous = saved.load(place / RESULTS)
        except LogitReportError:
            notice = (
                "The previous results cannot be read, so this report is not compared with them."
            )
            logging.getLogger("logitreport").warning(notice)
            return None
        if _same_analysis(place, recipe) and not mismatches(previous, results):
            return previous["changes"]  # a rebuild is not a new run
        return changes(previous, results)


def _same_analysis(folder: Path, recipe: Recipe) -> bool:
    stored = manifest.find(folder)
    before = stored and stored["built_from"]
    return bool(before) and all(
        before and before["inputs"][key] == recipe["inputs"][key]
        for key in ("spec", "params", "data")
    )
