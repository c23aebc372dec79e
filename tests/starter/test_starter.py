import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.errors import DataError
from logitreport.spec.loading import load_spec
from logitreport.starter import first_model
from logitreport.starter import first_spec as starter
from tests.project import Project, rows

EXAMPLES = sorted((Path(__file__).parents[2] / "examples/data").glob("*.csv"))


@pytest.fixture
def start(tmp_path):
    def start(data, response=None, edit=str):
        if isinstance(data, pd.DataFrame):
            data.to_csv(data := tmp_path / "my: data #1.csv", index=False)
        (tmp_path / "spec.yaml").write_text(edit(starter.starter_spec(data, response)), "utf-8")
        return load_spec(tmp_path / "spec.yaml")

    return start


@pytest.fixture
def table():
    random = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "weight (kg): #1": random.normal(size=120).round(2),
            "Køn": random.choice(["No", "null, 'x'"], 120).astype(object),
            "TRUE": random.integers(2, size=120),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(99, size=120), "D"),
            "result": random.choice(["${won}", "lost: badly"], 120),
        }
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_spec_for_an_example_table_fits(start, path):
    assert logitreport.analyze(start(path))["n"] == len(pd.read_csv(path))


def test_awkward_names_and_levels_are_quoted(start, table):
    results = logitreport.analyze(start(table))
    assert [variable["name"] for variable in results["variables"]] == list(table)[:-1]
    assert results["response"]["target"] == table["result"].value_counts().idxmin()


def test_every_optional_line_works_once_its_sign_is_removed(start, table):
    table["result"] = np.resize(["low", "mid", "top"], 120)

    def enable(text):
        text = re.sub(r"(?m)^( *)# ([a-z]+: )", r"\1\2", text)
        return text.replace("family: nominal", "family: ordinal")

    results = logitreport.analyze(start(table, edit=enable))
    assert (results["family"], results["about"]["subject"]) == ("ordinal", "patients")


def test_useless_columns_are_left_out_with_the_reason(start, table):
    useless = {
        "row": (range(120), "identifier"),
        "patient_id": (np.arange(120) // 2 * 7, "`cluster`"),
        "study": ("A", "only one value"),
        "blank": (None, "empty"),
        "remark": ([f"text {row}" for row in range(120)], "free text"),
        "dose": ([1, 2] * 59 + [3, "high"], 'line 121: column "dose" has "high"'),
        "sparse": ([1.5, 2.5] + [None] * 118, "missing cells"),
    }
    spec = start(table.assign(**{name: cells for name, (cells, _) in useless.items()}))
    comments = re.sub(r"\n#     ", " ", spec.text)
    for name, (_, reason) in useless.items():
        assert name not in spec.formula
        assert re.search(f'Left out "{name}": .*{reason}', comments)


def test_a_large_file_is_thinned_but_keeps_a_rare_outcome(start, table, monkeypatch):
    monkeypatch.setattr(first_model, "_MOST_ROWS", 30)
    table.loc[1, "result"] = "drawn"
    assert start(table, "result").family == "nominal"


def test_a_table_of_counts_gets_its_frequency(start):
    counts = pd.DataFrame({"g": list("aabb"), "y": [0, 1, 0, 1], "Freq": [10, 20, 30, 5]})
    assert logitreport.analyze(start(counts))["n"] == 65


def test_the_response_can_be_named_and_may_have_marks(start, table):
    table.loc[0, "Køn"] = "NA"
    table["Køn"] = table["Køn"].replace("null, 'x'", "Yes")
    results = logitreport.analyze(start(table, "køn"))
    assert (results["response"]["target"], results["n"]) == ("Yes", 119)


def test_a_response_that_cannot_be_one_is_refused(start, table):
    with pytest.raises(DataError, match='Did you mean "result"'):
        start(table, "reslt")
    with pytest.raises(DataError, match="from 2 to 100"):
        start(table.assign(result=1), "result")
    with pytest.raises(DataError, match="--response"):
        start(table[["day"]])


def test_hints_suit_the_column(start, table):
    more = {"stage": np.resize([1, 2, 3], 120), "weight": np.resize(np.arange(9) * 1e6 + 0.5, 120)}
    text = start(table.assign(**more), "result").text
    assert "# type: category  # if 1, 2, 3 are codes" in text
    assert "# step: 1000000  # the difference to compare; values run from 0.5 to 8000000" in text
    assert 'if "weight" holds survey weights' in text


def test_init_can_be_told_how_to_read_and_puts_that_in_the_spec(tmp_path):
    project = Project(tmp_path)
    text = (rows(sites=("Køge", "Århus")) + "1,-99,A,Køge,p\n").replace(",", ";").replace(".", ",")
    (tmp_path / "rows.csv").write_bytes(text.encode("cp1252"))
    assert "--encoding" in project.run("init", "rows.csv").err
    options = ("--encoding", "cp1252", "--decimal", ",", "--missing", "-99")
    project.write("study.yaml", project.run("init", "rows.csv", *options).out)
    assert project.build().status == 0
    assert (project.read()["n"], project.read()["rows_dropped"]) == (120, 1)
