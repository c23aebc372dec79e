import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from logitreport.errors import SpecError
from logitreport.spec import DataSpec, Spec, VariableSpec
from logitreport.spec.loading import load_spec
from tests.data.reading import quick

START = "formula: y ~ x\nfamily: binary\n"


@pytest.fixture
def load(tmp_path):
    def load(text, params=None):
        (tmp_path / "spec.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
        return load_spec(tmp_path / "spec.yaml", params)

    return load


@pytest.fixture
def refusal(load, tmp_path):
    def refusal(*arguments):
        with pytest.raises(SpecError) as caught:
            load(*arguments)
        assert str(tmp_path) not in str(caught.value)
        return str(caught.value)

    return refusal


@pytest.mark.parametrize("word", ["No", "on", "010", "1:30", "1.50", "null", "2024-01-01"])
def test_levels_are_read_as_typed(load, word):
    spec = load(START + f"target: {word}\nvariables:\n  x:\n    labels:\n      {word}: a\n")
    assert (spec.target, spec.variables["x"].labels) == (word, {word: "a"})


def test_the_short_ways_to_write_a_spec(load, tmp_path):
    spec = load(
        "\ufeffdata: a.csv\r\nformula: y ~ x\r\nfamily: Binomial\r\npaper: letter\r\nfocus: x\r\n"
        "title:\r\ncluster: null\r\nvariables:\r\n"
        "  z:\r\n  x: &x {unit: kg}\r\n  w: {<<: *x, step: 2}"
    )
    assert (spec.data.path, spec.folder) == ("a.csv", tmp_path)
    assert (spec.family, spec.paper, spec.focus) == ("binary", "Letter", ["x"])
    assert spec.title is spec.cluster is None
    assert spec.variables["w"] == VariableSpec(unit="kg", step=2)


def test_no_break_spaces_may_stand_for_yamls_spaces(load):
    spec = load(START + "title:\xa05\xa0mg\nvariables:\n\xa0\xa0x:\xa0{step: 2}")
    assert (spec.title, spec.variables["x"].step) == ("5\xa0mg", 2)


def test_a_dict_may_hold_python_values():
    given = {"data": Path("a.csv"), "formula": "y ~ x", "family": "binary", "levels": (0.0, True)}
    spec = load_spec(given)
    assert (spec.data.path, spec.levels) == ("a.csv", ["0", "True"])
    assert load_spec(spec) is spec
    assert "y ~ x" in load_spec(Spec(formula="y ~ x", family="binary")).text


def test_only_a_share_is_called_one(refusal):
    assert refusal(START + "data: {first_row: 0}").endswith("must be at least 1.")


def test_all_problems_come_at_once_with_their_lines(refusal):
    lines = refusal(
        START + "confidance: 0.9\nintervals: walt\nweights: w\nreference: a\ntitle: a\ntitle: b\n"
        "variables:\n  x:\n    lable: a\n    step: ten\nlabel: a\n"
    ).splitlines()
    expected = {
        3: 'Did you mean "confidence"?',
        4: 'Did you mean "wald"?',
        5: "`frequency` for a column that counts identical rows, or `sampling_weights`",
        6: "nominal",
        8: "`title` is given twice, on line 7 and line 8",
        11: 'Did you mean "label"?',
        12: '"ten" is not a number',
        13: "belongs under `variables`",
    }
    assert len(lines) == len(expected)
    for line, (number, words) in zip(lines, expected.items(), strict=True):
        assert line.startswith(f"spec.yaml, line {number}: ")
        assert words in line


@pytest.mark.parametrize(
    ("family", "text", "words"),
    [
        ("binary", "nonparallel: x", "`nonparallel`"),
        ("nominal", "target: a", "`reference`"),
        ("nominal", "inverse: {variable: x}", "`inverse`"),
        ("ordinal", "method: firth\nnonparallel: x", "`firth`"),
        ("binary", "inverse: {variable: x}\nstudy: case-control", "no probabilities"),
        ("binary", "profiles: {a: {x: 1}}\nstudy: case-control", "no probabilities"),
        ("binary", "errors: model\ncluster: id", "`cluster` needs robust"),
        ("binary", "errors: model\nsampling_weights: w", "`sampling_weights` needs robust"),
        ("binary", "intervals: profile\nerrors: robust", "Wald"),
        ("binary", "confidence: 95", "0.95"),
        ("binary", "confidence: nan", "not a number"),
        ("binary", "variables: {x: {trend: maybe}}", "neither `true` nor `false`"),
        ("binary", "impute: true", "the number of copies"),
        ("binary", "accent: 'red; x'", "not a colour"),
        ("binary", "accent: #123456", "Quote the colour"),
        ("binary", "require: {no_warnings: [seperation]}", 'Did you mean "separation"?'),
        ("binary", "require: {no_warnings: proportional-odds}", "ordinal"),
        ("binary", "require: {min_rows: 1.5}", "whole number"),
        ("ordinal", "levels: [a, b, a]", '"a" is given 2 times'),
        ("ordinal", "levels: Low, High", "in brackets"),
        ("nominal", f"levels: {list(range(101))}", "100"),
        ("binary", "title: [a]", "one value"),
        ("binary", "data: {path: a.csv, database_env: DB}", "Keep one"),
        ("binary", "data: {database_env: DB}", "`query`"),
        ("binary", "data: {path: a.csv, query: SELECT 1}", "`database`"),
        ("binary", "data: {encoding: base64}", "not known"),
        ("binary", "data: {encoding: idna}", "not known"),
        ("binary", "data: {separator: ab}", "punctuation"),
        ("binary", "variables: {x: {type: number, levels: [1]}}", "makes it a number"),
        ("binary", "variables: {x: {reference: a, step: 1}}", "makes it a category"),
        ("binary", "variables: {x: {compare: 1}}", "[from, to]"),
        ("binary", "variables: {x: {format: dd/mm/yyyy}}", "%d/%m/%Y"),
        ("binary", "variables: {x: Dose}", "keys with values"),
        ("binary", "title: a: b", "not valid YAML"),
        ("binary", "\ttitle: a", "tabs"),
        ("binary", "filter: !x & y", "quotes"),
        ("binary", "title: !!python/object/apply:print [a]", "quotes"),
        ("binary", "title: &a [*a]", "alias"),
        ("binary", "title: ${year}", '"year"'),
    ],
)
def test_what_has_no_meaning_is_refused(refusal, family, text, words):
    message = refusal(f"formula: y ~ x\nfamily: {family}\n{text}\n")
    assert message.startswith("spec.yaml, line 3: ")
    assert words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "logitreport init"),
        ("a,b\n1,2\n", "logitreport init"),
        ("family: binary", "`formula`: this key is needed"),
        (START + "---\n" + START, "line 4: a second spec"),
        (START.encode() + b"title: K\xf8ge", "line 3: save the spec with the UTF-8"),
    ],
)
def test_a_file_that_is_no_spec(refusal, text, words):
    assert words in refusal(text)


def test_parameters_are_filled_in_but_not_pasted_into_a_filter_or_query(load, refusal):
    text = START + (
        "params: {site: a, level: 0.9}\ntitle: At ${site}, not $${site}\nconfidence: ${level}\n"
        "filter: site == ${site}\n"
        "data:\n  database: sqlite:///${site}.db\n  query: SELECT ${site}\n"
    )
    spec = load(text, {"site": "${level}"})
    assert (spec.title, spec.confidence) == ("At ${level}, not ${site}", 0.9)
    assert (spec.filter, spec.data.query) == ("site == ${site}", "SELECT ${site}")
    again = load_spec(spec, {"site": "b"})
    assert (again.params, again.data.database) == ({"site": "b", "level": "0.9"}, "sqlite:///b.db")
    assert 'Did you mean "site"?' in refusal(text, {"sit": "b"})


LIMITS = """
from pathlib import Path
from logitreport.errors import SpecError
from logitreport.spec.loading import load_spec

start = {"formula": "y ~ x", "family": "binary"}
laughs = "a0: &a0 [x]\\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\\n" for n in range(15))
chain = "a0: &a0 [x]\\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\\n" for n in range(25))
loop = []
loop.append(loop)
for number, source in enumerate([
    "#" * 1_000_001,
    laughs,
    start | {"params": {"p": "x" * 400_000}, "notes": "${p}" * 100_000},
    "a: " + "[" * 500_000,
    chain,
    start | {"levels": loop},
    start | {"formula": "y ~ " + "x + " * 5_000 + "x"},
]):
    if isinstance(source, str):
        (path := Path(f"{number}.yaml")).write_text(source)
        source = path
    try:
        load_spec(source)
    except SpecError as error:
        print(error)
"""


def test_each_limit_is_named_within_4_gb(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

    command = [sys.executable, "-c", LIMITS]
    run = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    limits = ["1 MB"] * 3 + ["20 levels"] * 3 + ["20,000 characters"]
    for limit, line in zip(limits, run.stdout.splitlines(), strict=True):
        assert limit in line, run.stderr


KEYS = [*Spec.model_fields, *DataSpec.model_fields, *VariableSpec.model_fields, "x", "<<"]
keys = st.sampled_from(KEYS) | st.integers(0, 1)
leaves = st.none() | st.booleans() | st.floats() | st.text(max_size=4) | st.just("${x}")
values = st.recursive(leaves, lambda v: st.lists(v) | st.dictionaries(keys, v), max_leaves=5)


@quick
@given(st.dictionaries(keys, values, max_size=3))
def test_any_dict_gives_a_spec_or_a_clear_error(extra):
    with suppress(SpecError):
        assert "family" in load_spec({"formula": "y ~ x", "family": "binary"} | extra).text


@quick
@given(st.lists(st.sampled_from([*(f"\n{key}: " for key in KEYS), *"[]{}'\"\\\n\t #&*!|>?,:-a1%"])))
def test_any_text_gives_a_spec_or_a_clear_error(load, parts):
    with suppress(SpecError):
        shown = load(text := START + "".join(parts)).text
        assert shown == text or "#" in text or "\n\n\n" in text
        assert yaml.load(shown, yaml.BaseLoader) == yaml.load(text, yaml.BaseLoader)


@pytest.mark.parametrize("marks", ["-98, -99", "-98,-99", "-98 -99", "NA; -99"])
def test_missing_marks_without_brackets_are_not_taken_for_one(refusal, marks):
    message = refusal(START + f"data:\n  path: a.csv\n  missing: {marks}\n")
    assert "line 5: `data.missing`" in message
    assert "needs brackets" in message


@pytest.mark.parametrize(
    "more",
    [
        {"models": {"A": {"filter": "x > 0"}}},
        {"subgroups": "g"},
        {"validate": {"share": 0.3}},
        {"thresholds": 0.2},
    ],
)
def test_what_would_undo_min_cell_is_refused_once(more):
    with pytest.raises(SpecError, match="`min_cell` hides") as caught:
        load_spec({"formula": "y ~ x", "family": "binary", "min_cell": 5} | more)
    assert len(str(caught.value).splitlines()) == 1
