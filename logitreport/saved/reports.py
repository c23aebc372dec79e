"""`render` and `diff`, which work from saved results and never see the data."""

from collections.abc import Sequence
from pathlib import Path

from logitreport import render
from logitreport.builds.history import group_folders, results_file
from logitreport.builds.job import Built
from logitreport.errors import DataError, OutputError
from logitreport.publish import manifest
from logitreport.publish.folder import add_files
from logitreport.publish.manifest import RESULTS
from logitreport.render.sections.changes import told
from logitreport.render.wording import Wording
from logitreport.results import file as saved
from logitreport.results.comparing import changes
from logitreport.saved.stored_style import with_what_fits


def render_saved(source: Path, out: Path | None, formats: Sequence[str]) -> Built:
    path = results_file(source)
    results, folder = with_what_fits(saved.load(path)), out or path.parent
    there = manifest.find(folder)
    recipe = there and there["built_from"]
    if recipe:
        own = folder / RESULTS
        if not own.is_file() or own.read_bytes() != path.read_bytes():
            raise OutputError(f"{folder} holds the report of other results. Give another --out.")
    files = render.render(results, formats, recipe.get("index") if recipe else None)
    headline, cautions = render.summary(results)
    add_files(folder, files, manifest.new(None, {}, headline, cautions))
    return Built(folder, [folder / name for name in files], headline, cautions, [], skipped=False)


def _paragraphs(old: Path, new: Path) -> list[str]:
    from logitreport.saved.asking_again import asked_alike

    before, now = asked_alike(*(saved.load(results_file(path)) for path in (old, new)))
    words = Wording(with_what_fits(now))
    part = told(words, changes(before, now))
    rows = (row for table in part.tables for row in table.rows)
    lines = (words.say("changes.table.line", label=row.label, cells=row.cells) for row in rows)
    return [*part.paragraphs, *lines]


def describe_changes(old: Path, new: Path) -> str:
    before, now = group_folders(old), group_folders(new)
    if not before and not now:
        return "\n\n".join(_paragraphs(old, new))
    if not before or not now:
        raise DataError(
            f"{old if before else new} holds a report for each group. Give one group's folder, "
            "or two folders that both have groups."
        )
    stale = {one["value"] for one in manifest.load(new)["groups"] if one["status"] != "built"}
    parts = []
    for value in dict.fromkeys([*now, *before]):
        if value in stale:
            lines = ["The later run has no new report for this group."]
        elif value in before and value in now:
            lines = _paragraphs(before[value], now[value])
        else:
            lines = [f"Only the {'later' if value in now else 'earlier'} run has this group."]
        parts.append("\n  ".join([f"{value}:", *lines]))
    return "\n\n".join(parts)
