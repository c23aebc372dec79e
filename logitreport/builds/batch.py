"""Many specs in one command: each built on its own, then an index and a summary of them all."""

import json
from collections.abc import Generator, Mapping, Sequence
from functools import partial
from pathlib import Path

from logitreport.builds import pages
from logitreport.builds.destination import folder_for
from logitreport.builds.failures import attempt, publishable
from logitreport.builds.job import Built, Entry, Job, Watch, gravest
from logitreport.builds.pages import INDEX, SUMMARY
from logitreport.builds.run import run
from logitreport.builds.software import software
from logitreport.builds.workers import Workers
from logitreport.errors import LogitReportError, OutputError
from logitreport.publish import disk, manifest
from logitreport.publish.filenames import folded
from logitreport.sums.memory import usable_cores

BuildOutcome = Built | LogitReportError

# Each PDF leaves about 0.3 MB behind in C libraries. A new worker costs about a second.
_WORKER_SECONDS = 20
_MARKS = {
    INDEX: b'<meta name="generator" content="logitreport index">',
    SUMMARY: b'"generator": "logitreport index"',
}


def params_for(specs: Sequence[Path], given: Mapping[str, str]) -> list[dict[str, str]]:
    """Each spec gets those that it declares. One that none declares goes to all, who refuse it."""
    if not given:
        return [{} for _ in specs]
    from logitreport.spec.loading import load_spec

    loaded = [attempt(partial(load_spec, spec)) for spec in specs]
    declared = [None if isinstance(one, LogitReportError) else one.params for one in loaded]
    known = {name for names in declared for name in names or ()}
    return [
        {name: given[name] for name in given if names is None or name in names or name not in known}
        for names in declared
    ]


def plan(specs: Sequence[Path], out: Path, like: Job) -> list[Job]:
    taken, jobs = {folded(INDEX), folded(SUMMARY)}, []
    index = _index_url(out)
    for spec, params in zip(specs, params_for(specs, like.params), strict=True):
        folder = folder_for(spec, out, taken)
        taken.add(folded(folder.name))
        jobs.append(like._replace(spec=spec, folder=folder, params=params, listed_on=index))
    return jobs


def run_all(jobs: Sequence[Job], cores: int | None) -> Generator[BuildOutcome, None, None]:
    """In the order given. Even one at a time they run in a worker, whose death ends only one."""
    software()  # once, for the workers to inherit
    with Workers(lifetime=_WORKER_SECONDS) as workers:
        workers.start(min(cores or usable_cores(), len(jobs)))
        yield from workers.answers((f"{job.folder.name}: ", partial(run, job)) for job in jobs)


def _link(folder: Path) -> str | None:
    """To the report that is there now, which after a failure is the last good one."""
    try:
        stored = manifest.load(folder)
    except OutputError:
        return None
    return pages.link(folder.name, stored["outputs"])


def entry(job: Job, outcome: BuildOutcome) -> Entry:
    """It is the same whether or not the build was skipped."""
    built = outcome if isinstance(outcome, Built) else None
    return {
        "spec": job.spec.name if isinstance(job.spec, Path) else None,
        "folder": job.folder.name,
        "link": _link(job.folder),
        "exit_code": outcome.exit_code,
        "status": ("partly built" if built.exit_code else "built") if built else "failed",
        "error": None if isinstance(outcome, Built) else publishable(outcome),
        "headline": built.headline if built else None,
        "cautions": built.cautions if built else [],
        "groups": built.groups if built else [],
    }


def _own_path(out: Path, name: str) -> Path:
    """`index.html`, unless someone else's has that name."""
    for path in (out / name, out / f"logitreport-{name}"):
        if not path.exists() or (path.is_file() and _MARKS[name] in path.read_bytes()):
            return path
    raise OutputError(f"{path} is in the way, and logitreport did not write it. Move it.")


def _index_url(out: Path) -> str:
    """From a report's folder."""
    return f"../{_own_path(out, INDEX).name}"


def _is_written(summary: dict[str, object], summary_path: Path, index_path: Path) -> bool:
    try:
        whole = summary | {"index_sha256": manifest.file_sha256(index_path)}
        return bool(json.loads(summary_path.read_bytes()) == whole)
    except (OSError, ValueError):
        return False


def write_index(out: Path, entries: list[Entry]) -> list[Path]:
    summary = {
        "format_version": manifest.FORMAT_VERSION,
        "generator": "logitreport index",
        "exit_code": gravest(entry["exit_code"] for entry in entries),
        "reports": entries,
        "software": software(),
        # The index also shows titles and the house style, which change only with a manifest.
        "manifests_sha256": [
            manifest.file_sha256(path)
            for entry in entries
            if (path := out / entry["folder"] / manifest.MANIFEST).is_file()
        ],
    }
    index_path, summary_path = _own_path(out, INDEX), _own_path(out, SUMMARY)
    if not _is_written(summary, summary_path, index_path):
        from logitreport.builds.batch_index import batch_index

        page = batch_index(out, entries)
        disk.replace_file(index_path, [page])
        summary["index_sha256"] = manifest.sha256(page)
        disk.replace_file(summary_path, [manifest.dumps(summary)])
    return [index_path, summary_path]


def _listed(out: Path) -> dict[str, Entry]:
    """The lines of the last batch's summary, by folder."""
    try:
        entries = json.loads(_own_path(out, SUMMARY).read_bytes())["reports"]
        return {one["folder"]: one for one in entries}
    except (OSError, ValueError, LookupError, TypeError, OutputError):
        return {}


def run_one(job: Job, cores: int | None, watch: Watch | None) -> Built:
    """One spec on its own. If an earlier batch lists it, the index is brought up to date."""
    out, name = job.folder.parent, job.folder.name
    if name not in _listed(out):
        return run(job, cores, watch)
    job = job._replace(listed_on=_index_url(out))
    outcome = attempt(partial(run, job, cores, watch))
    is_skipped = isinstance(outcome, Built) and outcome.skipped
    if not is_skipped or _listed(out).get(name) != entry(job, outcome):
        from logitreport.publish.folder import locked

        with locked(out / SUMMARY):
            write_index(out, list((_listed(out) | {name: entry(job, outcome)}).values()))
    if isinstance(outcome, LogitReportError):
        raise outcome
    return outcome
