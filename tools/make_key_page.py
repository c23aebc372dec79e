"""Writes docs/keys.md from the spec's own descriptions: `python -m tools.make_key_page`."""

from collections.abc import Iterable
from pathlib import Path

from logitreport.spec import Spec
from logitreport.spec.complaints import SECTIONS
from logitreport.spec.document_keys import DocumentKeys
from logitreport.spec.fields import Section
from logitreport.spec.model_keys import ModelKeys
from logitreport.spec.pipeline_keys import PipelineKeys

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
OPENING = """\
# Keys

Five keys get a good report. The rest are listed by the job that needs them, and then come those
that stand under another key. [The spec](spec.md) says how to write them.
"""
# A key stands under the first job that has it, so a class stands for the rest of its keys.
JOBS: dict[str, Iterable[str]] = {
    "Every report": ["data", "formula", "family", "target", "title"],
    "Plainer words": ["subject", "event", "variables", "focus", "study"],
    "More than two outcomes": ["levels", "reference", "nonparallel"],
    "Which rows count, and how often": ["filter", "frequency"],
    "Surveys and related rows": ["sampling_weights", "strata", "cluster", "population_size"],
    "Missing values": ["impute", "imputations"],
    "A paper": ["style", "models", "subgroups", "word_template"],
    "Predictions and doses": ["validate", "thresholds", "profiles", "inverse"],
    "Reports by group or on a schedule": [*PipelineKeys.model_fields, "min_cell"],
    "The document": DocumentKeys.model_fields,
    "The method": ModelKeys.model_fields,
}


def _table(heading: str, section: type[Section], keys: Iterable[str]) -> str:
    rows = "".join(f"| `{key}` | {section.model_fields[key].description} |\n" for key in keys)
    return f"\n## {heading}\n\n| Key | Meaning |\n|---|---|\n{rows}"


def page() -> str:
    text, listed = OPENING, set[str]()
    for heading, keys in JOBS.items():
        text += _table(heading, Spec, [key for key in keys if key not in listed])
        listed.update(keys)
    for holder, section in SECTIONS.items():
        text += _table(f"Under `{holder}`", section, section.model_fields)
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
