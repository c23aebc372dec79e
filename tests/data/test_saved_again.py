"""The example tables give the same fit however they are saved."""

import csv
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

import logitreport
from logitreport.spec import DataSpec
from logitreport.spec.loading import load_spec

SPECS = Path(__file__).parents[2] / "specs"


def text(name="data.csv", title="", options=None, **how):
    def save(frame, folder):
        frame.to_csv(folder / name, **{"index": False} | how)
        if title:
            (folder / name).write_bytes(title.encode() + (folder / name).read_bytes())
        return {"path": folder / name, **(options or {})}

    return save


def by(write, name):
    def save(frame, folder):
        write(frame, folder / name)
        return {"path": folder / name}

    return save


def coded_spss(frame, path):
    words = {
        name: frame[name].astype("category").cat for name in frame.select_dtypes(exclude="number")
    }
    codes = frame.assign(**{name: column.codes + 1 for name, column in words.items()})
    labels = {name: dict(enumerate(column.categories, 1)) for name, column in words.items()}
    pyreadstat.write_sav(codes, path, variable_value_labels=labels)


def in_parts(frame, folder):
    folder.mkdir()
    frame[:20].to_csv(folder / "1.csv", index=False)
    frame[20:].iloc[:, ::-1].to_csv(folder / "2.csv.gz", index=False, sep=";")


def in_sqlite(frame, folder):
    with closing(sqlite3.connect(folder / "data.db")) as connection:
        frame.to_sql("trial", connection)
    return {"database": f"sqlite:///{folder}/data.db", "query": "SELECT * FROM trial"}


WAYS = {
    "Excel's CSV": text(encoding="utf-8-sig", lineterminator="\r\n"),
    "European": text(title="The trial;\n;\n", sep=";", decimal=","),
    "Unicode text": text("data.txt", sep="\t", encoding="utf-16", options={"encoding": "utf-16"}),
    "R": text(index=True, quoting=csv.QUOTE_NONNUMERIC),
    "all quoted": text(quoting=csv.QUOTE_ALL, float_format="%.3e"),
    "zip": text("data.csv.zip"),
    "xlsx": by(lambda frame, path: frame.to_excel(path, startrow=2, startcol=1), "data.xlsx"),
    "Parquet": by(pd.DataFrame.to_parquet, "data.parquet"),
    "Parquet folder": by(
        lambda frame, path: frame.to_parquet(path, partition_cols=frame.columns[-1]), "rows"
    ),
    "CSV folder": by(in_parts, "rows"),
    "SPSS": by(coded_spss, "data.sav"),
    "Stata": by(pd.DataFrame.to_stata, "data.dta"),
    "SQLite": in_sqlite,
}


@cache
def original(name):
    spec = load_spec(SPECS / name)
    frame = pd.read_csv(spec.folder / spec.data.path)
    return spec, frame, logitreport.fit(spec, data=frame).coefficients


@pytest.mark.parametrize("name", ["penicillin.yaml", "vote.yaml"])
@pytest.mark.parametrize("way", WAYS)
def test_an_example_saved_again_gives_the_same_fit(tmp_path, name, way):
    spec, frame, expected = original(name)
    again = spec.model_copy(update={"data": DataSpec(**WAYS[way](frame, tmp_path))})
    pd.testing.assert_frame_equal(logitreport.fit(again).coefficients, expected, rtol=1e-7)
