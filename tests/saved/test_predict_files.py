import datetime
import io

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.project import Project

NEW = """id,x,arm,day,card,remark
010,-0.50,B,2024-03-01,12345678901234567890,=1+1
11,NA,A,2024-03-02,2,https://example.org
"""


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.build()
    project.write("new.csv", NEW)
    return project


def predict(project, *options, data="new.csv"):
    return project.run("predict", "reports/study", data, *options)


def test_excel_gets_numbers_as_numbers_and_text_as_text(project):
    chance = pd.read_csv(io.StringIO(predict(project).out))["p_1"][0]
    assert predict(project, "--out", "scored.xlsx").status == 0
    head, first, second = openpyxl.load_workbook(project.folder / "scored.xlsx").active.rows
    cells = {name.value: cell for name, cell in zip(head, first, strict=True)}
    day = datetime.datetime(2024, 3, 1)
    assert [one.value for one in first[:6]] == [
        "010",
        -0.5,
        "B",
        day,
        "12345678901234567890",
        "=1+1",
    ]
    assert cells["remark"].data_type == "s"
    assert (cells["p_1"].value, cells["p_1"].number_format) == (pytest.approx(chance), "0.0%")
    assert (second[0].value, second[1].value, second[5].hyperlink) == ("11", None, None)


def test_a_column_with_nothing_but_na_stays_text(project):
    project.write("new.csv", "x,arm,country\n1,A,NA\nNA,B,NA\n")
    predict(project, "--out", "scored.parquet")
    scored = pq.read_table(project.folder / "scored.parquet").to_pydict()
    assert (scored["x"], scored["country"]) == ([1, None], ["NA", "NA"])


def test_parquet_keeps_the_types_of_parquet(project):
    moment = datetime.datetime(2024, 3, 1, 12, 30)
    given = pa.table(
        {
            "id": ["1", "2"],
            "x": pa.array([0.2, None], pa.float32()),
            "arm": ["A", "B"],
            "seen": pa.array([moment, None], pa.timestamp("us", "Asia/Tokyo")),
            "born": pa.array([moment, datetime.datetime(2000, 1, 1)], pa.timestamp("ms")),
            "member": [True, False],
        }
    )
    pq.write_table(given, project.folder / "new.parquet")
    assert predict(project, "--out", "scored.parquet", data="new.parquet").status == 0
    scored = pq.read_table(project.folder / "scored.parquet")
    assert scored.select(given.column_names).equals(given)
    assert (scored["p_1"].type, scored["p_1"].null_count) == (pa.float64(), 1)


@pytest.mark.parametrize("name", ["scored.csv", "scored.xlsx", "scored.parquet"])
def test_only_a_file_that_predict_wrote_is_replaced_unasked(project, name):
    out = project.write(name, "a,note\n1,mine\n")
    assert "--force" in predict(project, "--out", name).err
    assert out.read_text() == "a,note\n1,mine\n"
    assert predict(project, "--out", name, "--force").status == 0
    first = out.read_bytes()
    assert predict(project, "--out", name).status == 0
    assert out.read_bytes() == first


def test_a_workbook_that_was_worked_on_is_kept(project):
    predict(project, "--out", "scored.xlsx")
    book = openpyxl.load_workbook(project.folder / "scored.xlsx")
    book.create_sheet("my pivot")
    book.save(project.folder / "scored.xlsx")
    assert predict(project, "--out", "scored.xlsx").status == 2


@pytest.mark.parametrize("name", ["new.csv", "study.yaml", "reports/study/results.json"])
def test_force_replaces_neither_an_input_nor_a_file_of_another_kind(project, name):
    before = (project.folder / name).read_bytes()
    assert predict(project, "--out", name, "--force").status == 2
    assert (project.folder / name).read_bytes() == before


def test_keep_copies_only_those_columns(project):
    assert predict(project, "--keep", "day,ID").out.startswith("day,id,p_0,")
    assert predict(project, "--keep", "").out.startswith("p_0,")
    assert 'Did you mean "remark"' in predict(project, "--keep", "remarks").err


def test_an_unseen_level_can_be_left_blank(project):
    project.write("new.csv", "x,arm\n1,A\n1,C\n")
    scored = pd.read_csv(io.StringIO(predict(project, "--unseen", "blank").out))
    assert scored["p_1"].isna().tolist() == [False, True]
    assert "has not seen" in scored["note"][1]
