"""The index of a batch, with each report's title and house style from its saved results."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from logitreport.builds.group_index import listed
from logitreport.builds.job import Entry
from logitreport.publish.manifest import RESULTS
from logitreport.render.index.page import Listed, batch_page
from logitreport.results.about import About


def _about(out: Path, entry: Entry) -> About | None:
    """Of a report that is in good order, and so needs no checking."""
    inner = [group["folder"] or "" for group in entry["groups"] if group["headline"]]
    if entry["status"] != "failed":
        with suppress(OSError):  # someone may be moving the folder
            path = out.joinpath(entry["folder"], *inner[:1], RESULTS)
            about: About = json.loads(path.read_bytes())["about"]
            return about
    return None


def batch_index(out: Path, entries: Sequence[Entry]) -> bytes:
    reports, abouts = [], []
    for entry in entries:
        if about := _about(out, entry):
            abouts.append(about)
        reports.append(
            Listed(
                entry["folder"],
                entry["status"],
                entry["link"],
                entry["error"] or entry["headline"] or "",
                entry["cautions"],
                about["title"] if about else None,
                [listed(group, group["value"]) for group in entry["groups"]],
            )
        )
    return batch_page(reports, abouts).encode(errors="replace")
