"""Folders, globs and Parquet."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from logitreport.data.locate import template_files
from logitreport.errors import DataError
from logitreport.sums import memory
from logitreport.table import FRAME_ROWS
from tests.data.reading import PicklingEngine, cells, frames, lines, read, refusal, source


def test_a_folder_joins_like_files_by_column_name(saved, tmp_path):
    saved("x,g\n1,b\n", "rows/a.csv")
    saved("G;x\na;2,5\n", "rows/b.csv")
    for stray in ("_SUCCESS", ".a.csv.crc", "README.md", "_temporary/c.csv"):
        saved("?", f"rows/{stray}")
    for path in (tmp_path / "rows", tmp_path / "rows/*.csv"):
        table = read(path)
        assert cells(table) == {"x": [1, 2.5], "g": ["b", "a"]}
        assert table.columns["g"].levels == ("a", "b")
        assert [frame.place(0) for frame in frames(table)] == ["a.csv, line 2", "b.csv, line 2"]


def test_the_last_file_can_settle_how_the_first_is_read(saved, tmp_path):
    saved("x;g;day\n2,063;010;01/02/1970\n1;10;01/02/1970\n", "a.csv")
    saved("x;g;day\n" + "0,5;new;13/01/1970\n" * 3, "b.csv")
    assert cells(read(tmp_path)) == {
        "x": [2.063, 1, 0.5, 0.5, 0.5],
        "g": ["010", "10", "new", "new", "new"],
        "day": [31, 31, 12, 12, 12],
    }


def test_a_column_may_be_empty_in_one_file(saved, tmp_path):
    saved("x,g\n1,\n", "a.csv")
    saved("x,g\n2,a\n", "b.csv")
    saved("x,g\n", "c.csv")
    assert cells(read(tmp_path))["g"] == [None, "a"]


def test_unlike_files_are_named(saved, tmp_path):
    saved("x,g\n1,b\n", "a.csv")
    saved("x,h\n1,b\n", "b.csv")
    assert 'b.csv has no column "g"' in refusal(tmp_path)
    saved("", "c.parquet")
    assert "unlike kinds" in refusal(tmp_path)


def test_an_absent_file_gets_the_nearest_name_and_no_absolute_path(saved, tmp_path):
    saved("x\n1\n", "trial.csv")
    message = refusal(options={"path": str(tmp_path / "trail.csv")})
    assert 'Did you mean "trial.csv"?' in message
    assert str(tmp_path) not in message


def test_an_option_for_another_kind_of_file_is_refused(saved):
    assert "`data.sheet`" in refusal(options={"path": str(saved("x\n1\n")), "sheet": "a"})


def test_a_file_that_changes_is_an_error(saved):
    opened, _ = source(saved("x\n1\n"))
    saved("x\n1\n2\n")
    with pytest.raises(DataError, match=r"data\.csv changed while"):
        opened.read({"x": None}, {}, PicklingEngine())


def test_partition_folders_are_columns(tmp_path):
    frame = pd.DataFrame({"x": [1.0, 2, 3], "site": ["a/b", "c", None], "year": [2023, 2024, 2024]})
    pyarrow.parquet.write_to_dataset(pa.table(frame), tmp_path, ["year", "site"])
    expected = {"x": [1, 3, 2], "year": [2023, 2024, 2024], "site": ["a/b", None, "c"]}
    assert cells(read(tmp_path)) == expected
    assert cells(read(tmp_path / "year=2023/*/*.parquet"))["site"] == ["a/b"]


def test_parquet_keeps_the_order_of_a_categorical_and_hides_the_index(tmp_path):
    grade = pd.Categorical(["low", "high"] * 3, ["low", "mid", "high"], ordered=True)
    frame = pd.DataFrame({"a.b": grade, "lists": [[1]] * 6}, index=list("uvwxyz"))
    frame.to_parquet(path := tmp_path / "data.parquet", row_group_size=2)
    assert source(path)[0].names == ["a.b", "lists", ""]
    table = read(path, {"a.b": None})
    assert (table.columns["a.b"].levels, table.columns["a.b"].ordered) == (
        ("low", "mid", "high"),
        True,
    )
    assert len(frames(table)) == 1
    assert 'column "lists" holds list' in refusal(path)


def test_frames_do_not_depend_on_the_number_of_threads(tmp_path, monkeypatch):
    rows = 3 * FRAME_ROWS
    pd.DataFrame({"x": range(rows)}).to_parquet(tmp_path / "a.parquet", row_group_size=40_000)
    sizes = []
    for threads in (1, 4):
        monkeypatch.setattr(memory, "usable_cores", lambda threads=threads: threads)
        table = read(tmp_path)
        sizes.append(list(map(len, frames(table))))
        assert lines(table) == list(range(1, rows + 1))
    assert sizes[0] == sizes[1]
    assert max(sizes[0]) == FRAME_ROWS


@pytest.mark.parametrize(
    "suffix", ["parquet", "xlsx", "ods", "xls", "sav", "dta", "sas7bdat", "xpt"]
)
def test_a_damaged_file_is_named(saved, tmp_path, suffix):
    message = refusal(saved("x,y\n1,2\n", f"data.{suffix}"))
    assert f"data.{suffix} cannot be read" in message
    assert str(tmp_path) not in message


@pytest.mark.parametrize(
    ("name", "words"), [("a.sav.gz", "Unpack"), ("a.xlsx.zip", "Unpack"), ("a.json.gz", "not read")]
)
def test_a_compressed_file_is_known_by_its_inner_ending(saved, name, words):
    assert words in refusal(saved("", name))


def test_the_rows_skipped_in_every_workbook_are_counted(tmp_path):
    rows = pd.DataFrame({"x": [1, 2, 3, "Source: our own count"], "y": [0, 1, 0, None]})
    for name in ("a.xlsx", "b.xlsx"):
        rows.to_excel(tmp_path / name, index=False)
    assert {"code": "footer-rows", "rows": 2} in read(tmp_path).reading


def test_the_first_bad_rows_are_named_in_their_order(saved, tmp_path):
    saved("x,y\n" + "1,a\n" * 7 + "1,a,b\n" * 6 + "1,a\n" * 30, "a.csv")
    saved("x,y\n1,a\n", "b.csv")
    places = [line.partition(":")[0] for line in refusal(tmp_path).splitlines()]
    assert places == [f"a.csv, line {line}" for line in range(9, 14)]


def test_a_folder_does_not_stand_for_the_tables_of_a_report_in_it(saved, tmp_path):
    saved("x,y\n1,0\n", "a.csv")
    saved("Term,Estimate\nx,1\n", "reports/a/tables/coefficients.csv")
    saved("{}", "reports/a/results.json")
    assert cells(read(tmp_path)) == {"x": [1], "y": [0]}


def test_linked_folders_are_followed_and_no_file_counts_twice(saved, tmp_path):
    saved("x\n1\n", "rows/year=1/a.csv")
    saved("x\n2\n", "elsewhere/b.csv")
    (tmp_path / "rows/year=2").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "rows/latest").symlink_to(tmp_path / "rows/year=1")
    (tmp_path / "rows/year=1/up").symlink_to(tmp_path / "rows")
    for path in ("rows", "rows/**/*.csv", "rows/*/*.csv"):
        assert cells(read(tmp_path / path)) == {"x": [1, 2], "year": [1, 2]}


@pytest.mark.parametrize("path", ["rows", "rows/*", "rows/*/a.csv"])
def test_a_broken_link_is_not_passed_over(saved, tmp_path, path):
    saved("x\n1\n", "rows/1/a.csv")
    (tmp_path / "rows/2").symlink_to(tmp_path / "gone")
    assert "2 is a link to something that is not there" in refusal(tmp_path / path)


def test_linked_folders_of_templates_are_followed(saved, tmp_path):
    saved("", "house/sections/data.html.j2")
    own = saved("", "own/style.css").parent
    (own / "sections").symlink_to(tmp_path / "house/sections")
    assert template_files(own) == [own / "sections/data.html.j2", own / "style.css"]


@pytest.mark.parametrize("path", ["lake", "lake/data", "lake/data/*.parquet"])
@pytest.mark.parametrize(
    ("log", "kind"), [("_delta_log/0.json", "Delta"), ("metadata/v1.metadata.json", "Iceberg")]
)
def test_a_folder_that_keeps_replaced_files_is_refused(saved, tmp_path, path, log, kind):
    saved("{}", f"lake/{log}")
    saved("", "lake/data/old.parquet")
    assert kind in refusal(tmp_path / path)
