import pytest
import yaml

from logitreport.errors import SpecError
from logitreport.privacy import without_comments
from logitreport.spec.loading import load_spec

START = "formula: y ~ a/b/c\nfamily: binary\n"
URLS = [
    "postgresql://me:hunter2@host/db",
    "postgresql://me:a b@hunter2/?#@host/db",
    "postgresql://me@host/db?password=hunter2",
    "mssql+pyodbc:///?odbc_connect=UID%3Dme%3BPWD%3Dhunter2",
    "host=h password='a hunter2'",
]


def shown(tmp_path, text):
    """The spec's text, or the message that refuses it."""
    (tmp_path / "spec.yaml").write_text(START + text)
    try:
        return load_spec(tmp_path / "spec.yaml").text
    except SpecError as error:
        return str(error)


@pytest.mark.parametrize("url", URLS)
@pytest.mark.parametrize(
    "text",
    [
        'data: {database: "URL", query: SELECT 1}',
        "data:\n  database: >-\n    URL\n  query: SELECT 1",
        'data: {database_env: "URL", query: SELECT 1}',
        'data: {databse: "URL"}',
        'data: {database: "URL, query: [}',
        'data: "URL"',
        'params: {u: "URL"}\ndata: {database: "${u}", query: SELECT 1}',
    ],
)
def test_no_password_is_shown(tmp_path, text, url):
    assert "hunter2" not in shown(tmp_path, text.replace("URL", url))


@pytest.mark.parametrize(
    "text",
    [
        "# data: {database: postgresql://me:hunter2@host/db}",
        "title: a  # password: hunter2",
        "params: {pw: hunter2}\ndata: {database: 'postgresql://me:${pw}@h/db', query: SELECT 1}",
    ],
)
def test_nor_is_one_in_a_comment_or_a_parameter(tmp_path, text):
    assert "hunter2" not in shown(tmp_path, text)


def test_the_text_is_as_written_but_for_absolute_paths_and_comments(tmp_path):
    text = (
        "data: &d /home/ann/my trial/a.csv  # was /home/ann/old/a.csv\n"
        "logo: C:\\Users\\ann\\logo.png\ntemplate: ../house\nnotes: |\n  The token: a coin.\n"
    )
    assert shown(tmp_path, text) == START + (
        'data: &d "a.csv"\nlogo: "logo.png"\ntemplate: ../house\nnotes: |\n  The token: a coin.\n'
    )


def test_a_dict_is_shown_as_safe_yaml():
    spec = load_spec(
        {
            **yaml.safe_load(START),
            "data": {"database": URLS[0], "query": "SELECT 1"},
            "params": {"file": "/home/ann/a.csv"},
        }
    )
    assert yaml.safe_load(spec.text)["data"]["database"] == "postgresql://***/db"
    assert yaml.safe_load(spec.text)["params"] == spec.shown_params == {"file": "a.csv"}


def test_a_column_named_like_a_password_is_left_alone(tmp_path):
    text = "filter: pwd == 1\nnonparallel: []\ntitle: 'PWD: do they vote?'\n"
    assert shown(tmp_path, text) == START + text


COMMENTED = """\
# private at the top
title: "Ward #3 # north"  # private after quotes
notes: |  # private after the sign
  # A heading

  Text # more
# private under a block
focus: [a,  # private in a list
  b]
subject: &who  # private after an anchor
  C# users

  # private and indented

event: >-
  one #1
  two
variables:  # private after a key
  a: {label: a#b}
# private at the end"""


@pytest.mark.parametrize("start", ["", START])
def test_comments_are_left_out_and_every_value_stays(start):
    text = without_comments(start + COMMENTED)
    assert "private" not in text
    assert yaml.safe_load(text) == yaml.safe_load(start + COMMENTED)
    assert without_comments(text) == text


def test_the_shown_spec_has_no_comments(tmp_path):
    assert shown(tmp_path, "# ask Ann\ntitle: a  # the key is hunter2\n") == START + "title: a\n"
