"""The schema and the manual both come from the spec's own descriptions."""

import re
from pathlib import Path
from typing import get_args

import jsonschema
import pytest
import yaml

from logitreport.results.checks import WarningCode
from logitreport.spec import Spec
from logitreport.spec.editors import schema
from logitreport.spec.loading import load_spec
from tools import make_key_page

ROOT = Path(__file__).parents[2]
START = "formula: y ~ x\nfamily: binary\n"


def test_the_manual_has_every_key():
    text = make_key_page.PAGE.read_text("utf-8")
    assert text == make_key_page.page(), "Run `python -m tools.make_key_page`."
    assert "| None |" not in text
    assert not [key for key in Spec.model_fields if f"| `{key}` |" not in text]


@pytest.mark.parametrize("page", ["spec.md", "data.md"])
def test_the_manuals_examples_load(page):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        load_spec(yaml.safe_load(START) | yaml.load(example, yaml.BaseLoader))


def test_the_warning_codes_are_those_of_the_results():
    text = (ROOT / "docs/results.md").read_text("utf-8")
    checks = text.partition("## Checks and warnings")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| `([a-z-]+)`", checks)) == set(get_args(WarningCode))


def schema_accepts(text):
    return jsonschema.Draft202012Validator(schema()).is_valid(yaml.safe_load(text))


def test_the_schema_accepts_the_ready_specs():
    jsonschema.Draft202012Validator.check_schema(schema())
    texts = [path.read_text("utf-8") for path in (ROOT / "specs").glob("*.yaml")]
    assert texts
    assert all(schema_accepts(re.sub(r"(?m)^date: .*", "", text)) for text in texts)


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("data: a.csv\ntarget: No\nlevels: [0, 1]\nfocus: x\ntitle:", True),
        ("paper: letter\nconfidence: ${c}\nmethod: ${m}\nvariables: {x: null}", True),
        ("data: {path: a.csv, missing: -99, decimal: ','}\nrequire: {no_warnings: aliased}", True),
        ("variables: {x: {compare: [1, 2], at: 3, labels: {a: 1}}}", True),
        ("confidance: 0.9", False),
        ("confidence: 95", False),
        ("method: frith", False),
        ("variables: {x: {lable: a}}", False),
    ],
)
def test_the_schema_sees_a_spec_as_an_editor_does(text, is_valid):
    assert schema_accepts(START + text) == is_valid
