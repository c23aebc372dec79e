import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.errors import DataError
from logitreport.spec.loading import load_spec
from logitreport.starter import first_spec as starter
from logitreport.starter import sampled
from tests.project import Project, rows

OUTCOMES = {"election.csv": "vote", "penicillin.csv": None}
EXAMPLES = [Path(__file__).parents[2] / "examples/data" / name for name in OUTCOMES]


@pytest.fixture
def start(tmp_path):
    def start(data, response=None, edit=str):
        if isinstance(data, pd.DataFrame):
            data.to_csv(data := tmp_path / "my: data #1.csv", index=False)
        (tmp_path / "spec.yaml").write_text(edit(starter.starter_spec(data, response)), "utf-8")
        start.text = (tmp_path / "spec.yaml").read_text("utf-8")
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
            "a`b\\c": np.arange(120) % 7 / 2,
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(99, size=120), "D"),
            "result": random.choice(["${won}", "lost: badly"], 120),
        }
    )


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_spec_for_an_example_table_fits(start, path):
    assert logitreport.analyze(start(path, OUTCOMES[path.name]))["n"] == len(pd.read_csv(path))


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
        "Phone": (np.arange(120) // 2 * 7 + 5550000, "phone number"),
        "contact": (np.arange(120) ** 3 + 4155550000, "phone number"),
        "won": (table["result"].str[0], "tells the outcome"),
        "study": ("A", "only one value"),
        "blank": (None, "empty"),
        "remark": ([f"text {row}" for row in range(120)], "free text"),
        "dose": ([1, 2] * 59 + [3, "high"], 'line 121: column "dose" has "high"'),
        "sparse": ([1.5, 2.5] + [None] * 118, "missing cells"),
    }
    spec = start(table.assign(**{name: cells for name, (cells, _) in useless.items()}))
    comments = re.sub(r"\n#     ", " ", start.text)
    for name, (_, reason) in useless.items():
        assert name not in spec.formula
        assert re.search(f'Left out "{name}": .*{reason}', comments)


def test_a_large_file_is_thinned_but_keeps_a_rare_outcome(start, table, monkeypatch):
    monkeypatch.setattr(sampled, "_MOST_ROWS", 30)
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
    more = {"stage": np.resize([1, 2, 3], 120), "income": np.resize(np.arange(9) * 1e6 + 0.5, 120)}
    start(table.assign(**more), "result")
    text = start.text
    assert "# type: category  # if 1, 2, 3 are codes" in text
    assert "# step: 1000000  # the difference to compare; values run from 0.5 to 8000000" in text
    for key in ("label", "unit", "labels", "subject", "event"):
        assert f"# {key}: " in text


def test_it_asks_for_an_outcome_that_it_cannot_tell(start, table):
    with pytest.raises(DataError, match=r'--response.*"Køn", "TRUE", "verdict"'):
        start(table.rename(columns={"result": "verdict"}))
    with pytest.raises(DataError, match="--response"):
        start(table.rename(columns={"TRUE": "died"}))


def test_the_order_of_the_columns_never_decides(start):
    random = np.random.default_rng(2)
    wide = pd.DataFrame(random.normal(size=(200, 30))).add_prefix("x")
    for name, share in (("x0", 0.25), ("x1", 0.2), ("x2", 0.02)):
        wide.loc[random.random(200) < share, name] = None
    wide["y"] = random.integers(2, size=200)
    for columns in (list(wide), list(wide)[::-1]):
        spec = start(wide[columns])
        assert set(re.findall(r"x\d+", spec.formula)) == {f"x{n}" for n in range(1, 30)}
        assert "need 29 coefficients" in start.text


def test_the_path_is_from_the_specs_folder(tmp_path, monkeypatch):
    Project(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert "data: rows.csv\n" in starter.starter_spec("rows.csv")
    assert 'data: "../rows.csv"\n' in starter.starter_spec("rows.csv", home=Path("specs"))


ROW = np.arange(120)
WEIGHTS = 1 + ROW % 7 / 2


@pytest.mark.parametrize(
    ("columns", "lines"),
    [
        ({"weight": WEIGHTS}, ["# sampling_weights: weight"]),
        ({"fnlwgt": WEIGHTS}, ["# sampling_weights: fnlwgt"]),
        (
            {"WTMEC2YR": WEIGHTS, "SDMVSTRA": ROW // 30, "SDMVPSU": ROW % 2},
            ["sampling_weights: WTMEC2YR", "strata: SDMVSTRA", "cluster: SDMVPSU"],
        ),
        ({"patient_id": ROW // 3 * 7}, ["# cluster: patient_id"]),
        ({"centre": ROW // 60, "id": ROW // 3 % 20}, ["# cluster: [centre, id]"]),
        ({".imp": ROW // 40, ".id": ROW % 40}, ['imputations: ".imp"']),
        ({"weight": WEIGHTS, "height": ROW % 9 / 2}, []),
    ],
)
def test_columns_of_the_design_are_proposed(table, tmp_path, columns, lines):
    table.assign(**columns).to_csv(tmp_path / "rows.csv", index=False)
    text = starter.starter_spec(tmp_path / "rows.csv")
    keys = "sampling_weights|strata|cluster|imputations"
    assert re.findall(rf"(?m)^(?:# )?(?:{keys}): .*", text) == lines
    formula = re.search('formula: "(.*)"', text)[1].split()
    assert {name for name in columns if name in formula} == set(columns) & (
        {"centre"} if lines else {"weight", "height"}
    )


def test_matched_sets_go_in_the_formula(tmp_path):
    sets = pd.DataFrame({"case": ROW % 3 == 0, "set": ROW // 3, "age": ROW // 9, "x": ROW % 7})
    sets.to_csv(tmp_path / "rows.csv", index=False)
    assert "formula: case ~ x + strata(set)\n" in starter.starter_spec(tmp_path / "rows.csv")


def test_init_can_be_told_how_to_read_and_puts_that_in_the_spec(tmp_path):
    project = Project(tmp_path)
    text = (rows(sites=("Køge", "Århus")) + "1,-99,A,Køge,p\n").replace(",", ";").replace(".", ",")
    (tmp_path / "rows.csv").write_bytes(text.encode("cp1252"))
    assert "--encoding" in project.run("init", "rows.csv").err
    options = ("--encoding", "cp1252", "--decimal", ",", "--missing", "-99")
    project.write("study.yaml", project.run("init", "rows.csv", *options).out)
    assert project.build().status == 0
    assert (project.read()["n"], project.read()["rows_dropped"]) == (120, 1)


def test_the_weight_of_an_spss_file_is_used(start):
    spec = start(Path(__file__).parent / "data/weighted.sav", "y")
    assert spec.sampling_weights or spec.frequency
    assert logitreport.analyze(spec)["n"]


def test_init_can_be_told_that_there_is_no_header(tmp_path):
    project = Project(tmp_path, data=rows().partition("\n")[2])
    options = ("--header", "none", "--last-row", "100", "--response", "V1")
    project.write("study.yaml", project.run("init", "rows.csv", *options).out)
    assert project.build().status == 0
    assert project.read()["n"] == 100
