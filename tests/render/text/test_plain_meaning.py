"""Places where words that suit most models would tell the reader something untrue."""

import copy
import re

import pytest

from logitreport.render.wording import Wording
from tests.render.text.models import ORDINAL, analyze, case, page, people, section, text_of


def said(name, part="summary"):
    return section(page(case(name)), part)


def test_a_group_in_one_cluster_has_no_interval_which_is_not_a_wide_one():
    text = text_of(page(case("one-cluster")))
    assert "does not settle the link between care and" in text
    assert "times as high" not in said("one-cluster")
    assert "0.49 (no interval)" in text  # (238 / 350) / (7 / 5)
    assert "A group in one cluster gets no interval." in said("one-cluster")
    assert not re.search("no clear link|leave room|without limits|not estimable", text)


def test_several_values_name_one_group():
    results = copy.deepcopy(case("three-way"))
    groups = {"arm": {"treated": "treated patients"}, "smoker": {"1": "smokers"}}
    for variable in results["variables"]:
        variable["groups"] = groups.get(variable["name"], {})
    where = Wording(results).among({"site": "west", "arm": "treated", "smoker": 1})
    assert where == "among treated patients with site “west” and “smoker”"


@pytest.mark.parametrize(
    ("label", "place"),
    [
        ("age", "at age 50"),
        ("score in week 2", "when the score in week 2 is 50"),
        ("age at the first visit", "when age at the first visit is 50"),
    ],
)
def test_a_number_follows_its_label_directly_only_where_that_reads_well(label, place):
    results = copy.deepcopy(case("no-labels"))
    results["variables"][0]["label"] = label
    assert Wording(results).place("age", 50) == place


def test_page_one_says_that_estimates_are_weighted_and_counts_are_not():
    spec = {"formula": "grade ~ arm", "sampling_weights": "weight", **ORDINAL}
    text = section(page(analyze(spec, people())), "summary")
    assert "The estimates use sampling weights" in text
    assert "After weighting, the rate of high grade" in text
    assert "132 of 321" not in text
    binary = {"formula": "y ~ arm", "family": "binary", "sampling_weights": "weight"}
    assert "After weighting, the rate was" in section(page(analyze(binary, people())), "summary")
    assert "weight" not in said("misordered")


def test_the_words_for_a_curve_s_picture_give_its_trough():
    assert re.search(r"by way of \d+ in 100 at age (4[89]|5[012])\.", said("curve"))
    assert "by way of" not in said("null-result")
