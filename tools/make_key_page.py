"""Writes docs/keys.md from the spec's own descriptions: `python -m tools.make_key_page`."""

from pathlib import Path

from logitreport.spec import Spec
from logitreport.spec.complaints import SECTIONS

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
OPENING = """\
# Keys

Five keys get a good report. The rest are listed by the job that needs them, so read only the part
for yours. [The spec](spec.md) says how to write them.
"""
# Each job, by the first of its keys in the spec.
JOBS = {
    "data": "Every report",
    "subject": "Plainer words",
    "levels": "More than two outcomes",
    "filter": "Which rows count, and how often",
    "sampling_weights": "Surveys and related rows",
    "impute": "Missing values",
    "style": "A paper",
    "validate": "Predictions and doses",
    "by": "Reports by group or on a schedule",
    "notes": "The document",
    "errors": "The method",
}
# These have so many keys that they would bury their jobs, and so they come last.
LAST = {"variables": "Reading and wording one column", "data": "An awkward file, or a database"}
HEAD = "\n| Key | Meaning |\n|---|---|\n"


def _inner_table(holder: str) -> str:
    fields = SECTIONS[holder].model_fields
    rows = "".join(f"| `{key}` | {field.description} |\n" for key, field in fields.items())
    return f"\n### Under `{holder}`\n{HEAD}{rows}"


def page() -> str:
    text, inner = OPENING, ""
    for key, field in Spec.model_fields.items():
        if key in JOBS:
            text, inner = f"{text}{inner}\n## {JOBS[key]}\n{HEAD}", ""
        text += f"| `{key}` | {field.description} |\n"
        if key in SECTIONS and key not in LAST:
            inner += _inner_table(key)
    return text + inner + "".join(f"\n## {job}\n{_inner_table(key)}" for key, job in LAST.items())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
