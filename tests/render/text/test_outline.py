"""Which sections a report has, and in which order."""

import re

import pytest

from logitreport.errors import SpecError
from tests.render.text.models import analyze, case, page, people, section


def sections(results):
    return re.findall(r'<section[^>]* id="(\w+)"', page(results))


def with_keys(**keys):
    return analyze({"formula": "y ~ arm + age", "family": "binary", **keys}, people())


def test_only_a_question_about_many_variables_gets_the_section_on_prediction():
    assert "prediction" in sections(case("no-labels"))
    assert "prediction" not in sections(with_keys(focus="arm"))
    assert "prediction" not in sections(with_keys(study="experiment"))


def test_the_analyst_chooses_the_sections_and_their_order():
    results = with_keys(study="experiment", sections=["Prediction", "data", "notes", "data"])
    assert sections(results) == ["summary", "prediction", "data"]
    assert re.findall(r'<a href="#(\w+)"', page(results)) == ["prediction", "data"]


def test_the_cautions_on_page_one_cannot_be_left_out():
    whole = case("many-cautions")
    alone = whole | {"about": whole["about"] | {"sections": []}}
    assert sections(alone) == ["summary"]
    assert 'class="cautions"' in page(alone)
    assert "Contents" not in page(alone)
    assert section(page(alone), "summary")


def test_an_unknown_section_is_refused_with_the_nearest_name():
    with pytest.raises(SpecError, match=r"sections.*apendix.*appendix"):
        with_keys(sections=["apendix"])
