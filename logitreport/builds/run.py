"""One spec to one report folder, unless that folder is already up to date.

Nothing heavy is imported here: a build that is skipped should take almost no time.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from logitreport.builds import batch_index, inputs
from logitreport.builds.destination import folder_for
from logitreport.builds.failures import attempt
from logitreport.builds.job import Built, Job, Watch, checked_formats, in_formats
from logitreport.builds.software import software
from logitreport.errors import LogitReportError, RequirementError
from logitreport.publish import manifest, places
from logitreport.publish.manifest import Manifest, Recipe


def build(
    spec: str | os.PathLike[str] | Mapping[str, object],
    out: str | os.PathLike[str] = "reports",
    formats: str | Iterable[str] | None = None,
    data: object = None,
    params: Mapping[str, object] | None = None,
    force: bool = False,
    engine: str = "auto",
    scheduler: str | None = None,
) -> Built:
    """Write the report to `out/<spec's stem>`, and say what was found and written.

    `formats` are html and, where it can be made, pdf, unless others are given.
    `data`, a path or a DataFrame, replaces the spec's. Under `by`, a group that cannot be fitted
    is logged and listed in `groups`; one that fails `require` raises once the rest are written.
    """
    import logging

    from logitreport.spec.loading import load_spec

    given = {name: str(value) for name, value in (params or {}).items()}
    source = Path(spec) if isinstance(spec, str | os.PathLike) else load_spec(spec, given)
    rows = Path(data) if isinstance(data, str | os.PathLike) else data
    folder = folder_for(source, Path(out))
    job = Job(source, folder, checked_formats(formats), rows, given, force, engine, scheduler)
    built = run_and_list(job)
    gated = []
    for group in built.groups:
        message = built.messages.get(group["value"], group["error"])
        if group["exit_code"] == RequirementError.exit_code:
            gated.append(f"{group['value']}: {message}")
        elif message:
            logging.getLogger("logitreport").warning("%s: %s", group["value"], message)
    if gated:
        raise RequirementError("\n".join(gated))
    return built


def run_and_list(job: Job, cores: int | None = 1, watch: Watch | None = None) -> Built:
    """One spec on its own. If an earlier batch lists it, the index is brought up to date."""
    out = job.folder.parent
    if job.folder.name not in batch_index.last_entries(out):
        return run(job, cores, watch)
    job = job._replace(listed_on=batch_index.index_url(out))
    outcome = attempt(lambda: run(job, cores, watch))
    batch_index.update_entry(job, outcome)
    if isinstance(outcome, LogitReportError):
        raise outcome
    return outcome


def run(job: Job, cores: int | None = 1, watch: Watch | None = None) -> Built:
    """With `cores` above 1, or None for all, other processes do the rendering."""
    return in_formats(job.formats, lambda own: _run(job._replace(formats=own), cores, watch))


def _run(job: Job, cores: int | None, watch: Watch | None) -> Built:
    there = manifest.find(job.folder)
    stored = _reusable(job, there)
    recipe = stored and stored["built_from"]
    data = None
    if stored and recipe and (path := _data_if_all_else_is_same(job, recipe)):
        data = inputs.DataFiles(path)
        if data.hashes == recipe["inputs"]["data"]:
            return Built.of(job.folder, stored, skipped=True)

    from logitreport.builds.afresh import produce
    from logitreport.builds.turns import Outdated, Overtaken, Turn

    had_pdf = there is None or any(name.endswith(".pdf") for name in there["outputs"])
    if "pdf" in job.formats and not had_pdf:
        from logitreport.render.formats.pdf import require_pango

        require_pango()  # if Pango is still missing, that is better known before the fit
    try:
        return produce(job, Turn(job.folder, there), stored, data, cores, watch)
    except Overtaken:
        return Built.of(job.folder, manifest.load(job.folder), True)._replace(overtaken=True)
    except Outdated:
        return _run(job, cores, watch)


def _reusable(job: Job, stored: Manifest | None) -> Manifest | None:
    """The folder's manifest, if its report stands as long as the inputs are the same."""
    recipe = stored and stored["built_from"]
    if job.force or stored is None or recipe is None:
        return None
    same_way = (
        bool(recipe["inputs"]["spec"])  # a spec that came through a pipe has no hash
        and recipe["settings"] == inputs.settings(job)
        and job.listed_on in (None, recipe.get("index"))
        and recipe["software"] == software()
        and recipe["data_given"] == (job.data is not None)
        and _is_at(recipe["spec"], job.spec, job.folder)
        and _is_at(recipe["data"], job.data, job.folder)
    )
    # A group that met a crash may do better next time; one that met bad data will not.
    crashed = any(group["exit_code"] == 1 for group in stored["groups"])
    return stored if same_way and not crashed and not manifest.damage(job.folder, stored) else None


def _is_at(place: manifest.Place | None, given: object, folder: Path) -> bool:
    if isinstance(given, Path):
        return place is not None and places.leads_to(place, folder, given)
    return place is None


def _data_if_all_else_is_same(job: Job, recipe: Recipe) -> Path | None:
    """None also where only the spec or its source can tell, as with a query."""
    recalled = {key: places.recall(digest) for key, digest in recipe["absolute_paths"].items()}
    known = {key: path for key, path in recalled.items() if path}
    if not isinstance(job.spec, Path) or known != recalled:
        return None
    paths = inputs.resolved(job, job.spec.parent, recipe["paths"] | known)
    now = inputs.all_but_data(job, inputs.spec_hash(job), paths)
    return paths.get("data") if now == recipe["inputs"] | {"data": {}} else None
