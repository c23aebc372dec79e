"""What the report says of the example specs and of models that are hard to put into words.

The snapshots pin wording, not statistics. UPDATE_SNAPSHOTS=1 writes them again.
"""

import copy
import json
import os
import re
from pathlib import Path

import pytest

from logitreport.render import summary
from tests.render.text.models import (
    CASES,
    NEVER_WRITE,
    SLOPPY,
    analyze,
    case,
    page,
    people,
    section,
    text_of,
)

SPECS = Path(__file__).parents[3] / "specs"
SNAPSHOTS = Path(__file__).parent / "snapshots"


def matches_snapshot(name, text):
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text + "\n", encoding="utf-8")
    assert text + "\n" == path.read_text(encoding="utf-8")


def said(name, part="summary"):
    return section(page(case(name)), part)


@pytest.mark.parametrize("name", ["titanic", "penicillin", "vote", "party", "income"])
def test_the_examples_read_as_they_did(name):
    matches_snapshot(name, section(page(analyze(SPECS / f"{name}.yaml")), "summary"))


@pytest.mark.parametrize("name", CASES)
def test_any_model_gets_a_clean_report_whose_first_page_stands_alone(name):
    markup = page(case(name))
    text, first = text_of(markup), section(markup, "summary")
    assert not NEVER_WRITE.search(text)
    assert not SLOPPY.search(text)
    assert re.search(
        r"What is it based on\? .*(the chance of|The outcome|ounted by|they fall)", first
    )
    assert "Does it show cause?" in first
    assert not re.search(r"\bp <|=|R²|~", first)
    ids = re.findall(r' id="([^"]+)"', markup)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'<a href="#([^"]+)"', markup)) <= set(ids)


@pytest.mark.parametrize("name", ["case-control", "case-control-nominal"])
def test_a_case_control_study_gets_no_chances(name):
    text = text_of(page(case(name)))
    assert not re.search(r"in 100|estimated chance|Calibration|Brier|Try your own", text, re.I)
    assert "cannot show how common" in text


def test_only_an_experiment_gets_causal_words():
    assert (
        "Yes. This was an experiment, so the groups should have been alike apart from the arm"
        in said("experiment")
    )
    observed = copy.deepcopy(case("experiment"))
    observed["about"]["study"] = "observational"
    text = section(page(observed), "summary")
    assert "Not by itself" in text
    assert "an experiment" not in text


def test_findings_among_many_say_so_and_the_analyst_s_choice_leads():
    assert "even with 25 factors looked at" in said("twenty-five-predictors")
    spec = {"formula": "y ~ age + noise", "family": "binary", "focus": ["noise", "age"]}
    assert summary(analyze(spec, people()))[0].startswith(
        "The data are not enough to say. The chance of “y” seems to fall as noise increases"
    )


def test_a_u_shaped_curve_is_not_called_no_link():
    text = said("curve")
    assert "no clear link" not in text
    assert re.search(r"lowest near age (4[89]|5[012]),", text)


def test_a_rare_outcome_is_counted_out_of_more():
    text = text_of(page(case("rare")))
    assert "in 1,000" in text
    assert not re.search(r"in 100\b", text)


def test_a_labelled_condition_keeps_its_comparison():
    spec = {"formula": "y ~ I(age > 50)", "family": "binary", "filter": "dose > 1"}
    spec["variables"] = {"age": {"label": "age at entry"}}
    text = section(page(analyze(spec, people())), "summary")
    assert re.search("Those with age at entry over 50 had .* with age at entry at most 50", text)
    assert "Only rows with dose over 1 are included." in text


def test_dates_are_dates_and_their_steps_are_days():
    assert re.search(r"on 2024-\d\d-\d\d.* With day later by 100 days", said("dates"), re.DOTALL)


def test_saved_results_give_the_same_page():
    results = case("nominal-interaction")
    assert page(json.loads(json.dumps(results))) == page(results)
