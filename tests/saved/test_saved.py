import csv
import io
import math

import pandas as pd
import pytest

from tests.project import HTML, SPEC, Project, contents, rows


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.build()
    (tmp_path / "rows.csv").unlink()
    return project


def test_render_gives_the_same_page_without_the_data_and_may_repeat(project):
    for _ in "12":
        assert project.run("render", "reports/study/results.json", *HTML, "--out", ".").status == 0
    assert (project.folder / "report.html").read_text("utf-8") == project.read("report.html")


def test_render_adds_a_format_that_the_manifest_then_lists(project):
    project.run("render", "reports/study", "--format", "csv")
    listed = {*project.read("manifest.json")["outputs"], "manifest.json"}
    assert listed == set(contents(project.report))
    assert "tables/coefficients.csv" in listed


def test_render_overwrites_neither_a_strangers_file_nor_another_report(project):
    project.write("site/report.html", "theirs")
    project.write("other.csv", rows(80))
    project.build("--data", "other.csv", "--out", "other")
    for out in ("site", "other/study"):
        before = contents(project.folder / out)
        assert project.run("render", "reports/study", *HTML, "--out", out).status == 2
        assert contents(project.folder / out) == before


def test_predict_keeps_each_row_as_written_and_adds_the_models_chance(project):
    project.write("new.csv", 'id,X,arm,note\n010,-0.50,B,"a, ""b"""\n=1+1,,A,@x\n-x,99,A,\n')
    ran = project.run("predict", "reports/study", "new.csv")
    first, gap, far = csv.DictReader(io.StringIO(ran.out))
    intercept, x, arm = (one["estimate"] for one in project.read()["coefficients"])
    chance = 1 / (1 + math.exp(-(intercept - 0.5 * x + arm)))
    assert float(first["p_1"]) == pytest.approx(chance)
    assert float(first["p_0"]) == pytest.approx(1 - chance)
    assert float(first["p_1_low"]) < chance < float(first["p_1_high"])
    assert (first["id"], first["X"], first["note_input"]) == ("010", "-0.50", 'a, "b"')
    assert (gap["id"], gap["note_input"], far["id"]) == ("'=1+1", "'@x", "'-x")
    assert gap["p_1"] == ""
    assert "missing" in gap["note"]
    assert "outside" in far["note"]
    assert "1 of 3 rows got no answer" in ran.err
    project.run("predict", "reports/study", "new.csv", "--out", "scored/new.csv")
    assert (project.folder / "scored/new.csv").read_text("utf-8") == ran.out


def test_predict_refuses_an_unseen_level_and_writes_nothing(project):
    project.write("new.csv", "x,arm\n1,A\n1,C\n")
    ran = project.run("predict", "reports/study", "new.csv", "--out", "scored.csv")
    assert ran.status == 2
    assert "line 3" in ran.err
    assert '"C"' in ran.err
    assert not (project.folder / "scored.csv").exists()


def test_predict_can_be_told_how_to_read_and_never_writes_over_its_input(project):
    (project.folder / "new.csv").write_bytes("x;arm;who\n0,5;A;Zoë\n".encode("cp1252"))
    arguments = ("predict", "reports/study", "new.csv", "--encoding", "cp1252")
    assert '"0,5",A,Zoë,0.' in project.run(*arguments).out
    assert "would be lost" in project.run(*arguments, "--out", "./new.csv").err


def test_predict_does_not_score_a_code_that_the_spec_calls_missing(tmp_path):
    project = Project(tmp_path)
    data = "{path: rows.csv, missing: ['${code}', unknown]}\nparams: {code: 0}"
    project.write("study.yaml", SPEC.replace("rows.csv", data))
    project.build("--param", "code=-99")
    project.write("new.csv", "x,arm\n-99,A\n1,unknown\n-98,A\n0,A\n")
    ran = project.run("predict", "reports/study", "new.csv", "--missing", "-98")
    scored = list(csv.DictReader(io.StringIO(ran.out)))
    assert [bool(row["p_1"]) for row in scored] == [False, False, False, True]
    assert scored[0]["x"] == "-99"


def test_predict_writes_the_rows_of_the_sheet_that_it_scored(project):
    with pd.ExcelWriter(project.folder / "new.xlsx") as book:
        pd.DataFrame({"y": ["a", "b"], "z": 1}).to_excel(book, sheet_name="notes", index=False)
        pd.DataFrame({"x": [1, 2], "arm": "A"}).to_excel(book, sheet_name="new", index=False)
    assert project.run("predict", "reports/study", "new.xlsx").out.startswith("x,arm,p_0,")
