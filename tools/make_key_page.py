"""Writes docs/keys.md from the spec's own descriptions: `python -m tools.make_key_page`."""

from pathlib import Path

from logitreport.spec.complaints import SECTIONS
from logitreport.spec.document_keys import DocumentKeys
from logitreport.spec.model_keys import ModelKeys
from logitreport.spec.pipeline_keys import PipelineKeys

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
JOBS = {"The model": ModelKeys, "The document": DocumentKeys, "Repeated builds": PipelineKeys}


def page() -> str:
    text = "# Keys\n\n[The spec](spec.md) says how to write them.\n"
    below = {f"Under `{holder}`": section for holder, section in SECTIONS.items()}
    for heading, section in (JOBS | below).items():
        text += f"\n## {heading}\n\n| Key | Meaning |\n|---|---|\n"
        for key, field in section.model_fields.items():
            text += f"| `{key}` | {field.description} |\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
