"""Builds of one folder that overlap: the one that began last has the last word.

A manifest's file time is set to when its build began, which keeps the clock out of its bytes.
"""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from logitreport.builds.destination import belongs_to_another
from logitreport.builds.inputs import follows_last_build
from logitreport.errors import OutputError
from logitreport.publish.manifest import MANIFEST, Manifest, Recipe

if TYPE_CHECKING:
    from logitreport.builds.sources import Sources
    from logitreport.publish.folder import Draft


class Overtaken(Exception):
    """A build that began later has written the folder."""


class Outdated(Exception):
    """The report that this build was compared with has been replaced meanwhile."""


class Turn:
    def __init__(self, folder: Path, stored: Manifest | None) -> None:
        """`stored` is what the folder holds as the build begins."""
        self._folder, self._seen = folder, stored and stored["built_from"]
        self._began = time.time_ns()

    @contextmanager
    def replacing(self, sources: Sources) -> Iterator[Draft]:
        from logitreport.publish.folder import replacing

        folder, follows = self._folder, follows_last_build(sources.job, sources.spec)
        with replacing(folder) as draft:
            if belongs_to_another(draft.before, folder, sources.job.spec):
                raise OutputError(
                    f"Another spec of the same name has just been built into {folder}. "
                    "Build again, and this one will get a folder of its own."
                )
            there = draft.before and draft.before["built_from"]
            if there and there != self._seen:
                if (folder / MANIFEST).stat().st_mtime_ns > self._began:
                    raise Overtaken
                if follows:
                    raise Outdated
            yield draft
            with suppress(OSError):  # not every file system lets a time be set
                os.utime(draft.path / MANIFEST, ns=(self._began, self._began))
        if there and not follows:
            _note_other_params(folder, there, sources)


def _note_other_params(folder: Path, replaced: Recipe, sources: Sources) -> None:
    then, now = replaced["params"], sources.spec.shown_params
    given = {*replaced["inputs"]["params"], *sources.job.params}
    lost = [
        f"{name}={then[name]}" for name in then if name in given and then[name] != now.get(name)
    ]
    if lost:
        notice = (
            "%s held the report for %s, which is now replaced. "
            "To keep both, use `each` or another --out."
        )
        logging.getLogger("logitreport").warning(notice, folder, ", ".join(lost))
