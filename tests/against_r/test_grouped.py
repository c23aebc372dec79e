"""Generated matched and random-intercept models, against answers saved by `grouped.py --save`."""

import copy
import json

import pytest

from tests.against_r.grouped import SAVED, TERMS, disagreements, generate

ANSWERS = json.loads(SAVED.read_text("utf-8"))


@pytest.mark.parametrize("seed", ANSWERS)
def test_a_generated_model_equals_that_of_r(seed):
    assert disagreements(seed, ANSWERS[seed]) == []


def test_the_saved_models_have_every_formula_and_form_and_a_spread_of_zero():
    features = [generate(int(seed))[0] for seed in ANSWERS]
    assert {one["terms"] for one in features} == set(TERMS)
    assert {one["form"] for one in features} == {"rows", "frequency", "cbind"}
    assert min(one["random_effects"][0]["sd"] for one in ANSWERS.values() if "ends" in one) < 1e-5


def test_the_comparison_notices_a_number_wrong_in_its_third_digit():
    answer = copy.deepcopy(ANSWERS["1"])
    answer["t"]["chance"][0]["std_error"] *= 1.002
    assert len(disagreements("1", answer)) == 1
