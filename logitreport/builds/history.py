"""A report's past: the results that it is compared with, and those that it replaces."""

import logging
from pathlib import Path
from typing import NamedTuple

from logitreport.builds.inputs import compares_with_itself, follows_last_build
from logitreport.builds.job import Job
from logitreport.data.locate import expanded
from logitreport.errors import DataError, LogitReportError
from logitreport.publish import manifest
from logitreport.publish.manifest import RESULTS, Recipe
from logitreport.results import Results, runs
from logitreport.results import file as saved
from logitreport.results.agreement import mismatches
from logitreport.results.comparing import changes
from logitreport.results.hidden_past import fit_to_compare, hide_gaps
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


class Past(NamedTuple):
    """Of one report. Each is None if there is none, or if the spec has no use for it."""

    compared: Results | None
    last: Results | None  # the report being replaced
    last_recipe: Recipe | None

    def add_to(self, results: Results, spec: Spec, recipe: Recipe) -> None:
        last = self.last
        is_rebuild = self._is_rebuild(results, recipe)
        if last and is_rebuild and self.compared is last:
            results["changes"] = last["changes"]
        elif self.compared:
            results["changes"] = changes(self.compared, results)
        if spec.history:
            before = runs.carried_over(last, results)
            numbers = [int(run["label"]) for run in before if run["label"].isdecimal()]
            number = max(numbers, default=0) + (not (is_rebuild and numbers))
            label = _label(spec, results, recipe) or str(number)
            results["history"] = runs.extended(before, results, label, spec.history)
        if spec.min_cell:
            hide_gaps(results, spec.min_cell)

    def _is_rebuild(self, results: Results, recipe: Recipe) -> bool:
        """The same analysis of the same data is no new run."""
        last, then = self.last, self.last_recipe
        if last is None or then is None:
            return False
        return (
            (then["inputs"]["data"], then["params"]) == (recipe["inputs"]["data"], recipe["params"])
            and last["about"]["spec_text"] == results["about"]["spec_text"]
            and not mismatches(last, results)
        )


def _label(spec: Spec, results: Results, recipe: Recipe) -> str | None:
    params = {name: value for name, value in spec.shown_params.items() if name not in spec.each}
    # Parameters set for this build tell it from others better than SOURCE_DATE_EPOCH does.
    is_set = params.keys() & recipe["inputs"]["params"]
    date = spec.date or (None if is_set else results["about"]["date"])
    return date or ", ".join(params.values()) or None


class History:
    def __init__(self, job: Job, spec: Spec) -> None:
        self._spec, self._is_own = spec, compares_with_itself(job, spec)
        self._needs_last = follows_last_build(job, spec) or spec.require.max_shrink is not None
        self._own = self._reports(job.folder)
        self._named: dict[str | None, Path] = {}
        if spec.compare_with and not self._is_own:
            self._named = self._reports(spec.folder / expanded(spec.compare_with))
            self._check_named_results()

    def _reports(self, folder: Path) -> dict[str | None, Path]:
        """By group."""
        if self._spec.by or self._spec.each:
            return {value: path for value, path in group_folders(folder).items()}  # noqa: C416
        return {None: folder}

    def _check_named_results(self) -> None:
        spec = self._spec
        if not self._named:
            key = "by" if spec.by else "each"
            problem = f"under `{key}`, give `previous` or the folder of an earlier `{key}` report."
        elif None in self._named and not self._named[None].exists():
            problem = (
                f'there is no "{spec.compare_with}". Give `previous`, or the path from the spec '
                "to a report's folder or results.json."
            )
        else:
            return
        raise spec.error(("compare_with",), problem)

    def past(self, group: str | None) -> Past:
        folder, named = self._own.get(group), self._named.get(group)
        last = stored = None
        if folder and self._needs_last and (folder / RESULTS).exists():
            last, stored = last_results(folder), manifest.find(folder)
            if last is None:
                logging.getLogger("logitreport").warning(
                    "The previous results cannot be read, so this report does not build on them."
                )
        last = fit_to_compare(last, self._spec.min_cell)
        compared = saved.load(results_file(named)) if named else last if self._is_own else None
        compared = fit_to_compare(compared, self._spec.min_cell)
        return Past(compared, last, stored["built_from"] if stored else None)
