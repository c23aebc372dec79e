"""The index and the summary of a batch, which are written again only if they would change."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from logitreport.builds import pages
from logitreport.builds.failures import publishable
from logitreport.builds.job import Built, Job, gravest
from logitreport.builds.pages import INDEX, SUMMARY
from logitreport.builds.software import software
from logitreport.errors import LogitReportError, OutputError
from logitreport.publish import manifest
from logitreport.publish.manifest import MANIFEST, RESULTS, Group

BuildOutcome = Built | LogitReportError

_MARKS = {
    INDEX: b'<meta name="generator" content="logitreport index">',
    SUMMARY: b'"generator": "logitreport index"',
}


class Entry(TypedDict):
    """A spec's line in the summary. It is the same whether or not the build was skipped."""

    spec: str | None
    folder: str
    link: str | None  # after a failure, to the last good report
    exit_code: int
    status: str
    error: str | None
    headline: str | None
    cautions: list[str]
    groups: list[Group]


def entry(job: Job, outcome: BuildOutcome) -> Entry:
    built, link = outcome if isinstance(outcome, Built) else None, None
    with suppress(OutputError):
        link = pages.link(job.folder.name, manifest.load(job.folder)["outputs"])
    return {
        "spec": job.spec.name if isinstance(job.spec, Path) else None,
        "folder": job.folder.name,
        "link": link,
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


def index_url(out: Path) -> str:
    """From a report's folder."""
    return f"../{_own_path(out, INDEX).name}"


def last_entries(out: Path) -> dict[str, Entry]:
    """Those of the summary that is there, by folder."""
    try:
        entries = json.loads(_own_path(out, SUMMARY).read_bytes())["reports"]
        return {one["folder"]: one for one in entries}
    except (OSError, ValueError, LookupError, TypeError, OutputError):
        return {}


def _about(out: Path, entry: Entry) -> Any:
    """The `about` of a report that is in good order, and so needs no checking; or None."""
    inner = [group["folder"] or "" for group in entry["groups"] if group["headline"]]
    if entry["status"] != "failed":
        with suppress(OSError):  # someone may be moving the folder
            path = out.joinpath(entry["folder"], *inner[:1], RESULTS)
            return json.loads(path.read_bytes())["about"]
    return None


def _page(out: Path, entries: Sequence[Entry]) -> bytes:
    from logitreport.render.index.page import Listed, batch_page

    abouts = [_about(out, one) for one in entries]
    reports = [
        Listed.of(one, one["folder"], one["link"])._replace(
            title=about and about["title"],
            groups=[Listed.of(group, group["value"], None) for group in one["groups"]],
        )
        for one, about in zip(entries, abouts, strict=True)
    ]
    return batch_page(reports, list(filter(None, abouts))).encode(errors="replace")


def _is_written(summary: dict[str, object], summary_path: Path, index_path: Path) -> bool:
    try:
        whole = summary | {"index_sha256": manifest.file_sha256(index_path)}
        return bool(json.loads(summary_path.read_bytes()) == whole)
    except (OSError, ValueError):
        return False


def write_index(out: Path, entries: list[Entry]) -> list[Path]:
    manifests = (out / one["folder"] / MANIFEST for one in entries)
    summary = {
        "format_version": manifest.FORMAT_VERSION,
        "generator": "logitreport index",
        "exit_code": gravest(one["exit_code"] for one in entries),
        "reports": entries,
        "software": software(),
        # The index also shows titles and the house style, which change only with a manifest.
        "manifests_sha256": [manifest.file_sha256(path) for path in manifests if path.is_file()],
    }
    index_path, summary_path = _own_path(out, INDEX), _own_path(out, SUMMARY)
    if not _is_written(summary, summary_path, index_path):
        from logitreport.publish.disk import replace_file

        replace_file(index_path, [page := _page(out, entries)])
        summary["index_sha256"] = manifest.sha256(page)
        replace_file(summary_path, [manifest.dumps(summary)])
    return [index_path, summary_path]


def update_entry(job: Job, outcome: BuildOutcome) -> None:
    """For a spec of an earlier batch that has now been built on its own."""
    out, name, own = job.folder.parent, job.folder.name, entry(job, outcome)
    if isinstance(outcome, Built) and outcome.skipped and last_entries(out).get(name) == own:
        return
    from logitreport.publish.folder import locked

    with locked(out / SUMMARY):
        write_index(out, list((last_entries(out) | {name: own}).values()))
