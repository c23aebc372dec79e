"""The journal style."""

import io
import re
from pathlib import Path

import docx
import pandas as pd
import pytest

from logitreport.render import render
from tests.render.text.models import (
    CASES,
    NEVER_WRITE,
    SLOPPY,
    analyze,
    page,
    people,
    section,
    text_of,
)
from tests.render.text.test_tables_agree import tables

BIRTHS = Path(__file__).parents[2] / "reference/core/birthweight/data.csv"


@pytest.fixture(scope="module")
def births():
    smoking = {"reference": "No", "groups": {"Yes": "smokers", "No": "non-smokers"}}
    spec = {"formula": "low ~ smoke + age + lwt + race + ht + ui", "family": "binary"}
    spec |= {"style": "journal", "focus": "smoke", "intervals": "wald", "subject": "births"}
    return analyze(spec | {"variables": {"smoke": smoking}}, pd.read_csv(BIRTHS))


def test_the_abstract_states_the_published_figures(births):
    """Hosmer and Lemeshow's counts; R gives the coefficient as 1.0276, with an error of 0.3939."""
    text = section(page(births), "summary")
    assert re.findall(r"^(\w+)\. ", text, re.M) == [
        "Objective",
        "Methods",
        "Results",
        "Conclusions",
    ]
    assert "Of the 189 births, 59 (31.2%)" in text
    assert "25.2% (29/115) among non-smokers and 40.5% (30/74) among smokers" in text
    assert "2.79 (95% CI 1.29 to 6.05) for smokers versus non-smokers" in text


def test_table_1_is_by_the_exposure_and_comes_first(births):
    markup = page(births)
    (rows,) = tables(markup, "table-1")
    smokers = {row["Characteristic"]: row["Smokers (n = 74)"] for row in rows}
    assert smokers["Age, mean (SD)"] == "22.9 (5.0)"
    assert smokers["Lwt, median (IQR)"] == "120 (107 to 137)"
    assert smokers["white"] == "52 (70.3%)"
    assert smokers["Ht, n (%)"] == "5 (6.8%)"
    assert "Table 1. Characteristics of the births, by smoke" in text_of(markup)


def test_word_gets_the_whole_paper_and_no_lesson(births):
    paper = docx.Document(io.BytesIO(render(births, ["docx"])["report.docx"]))
    headings = [one.text for one in paper.paragraphs if one.style.name == "Heading 1"]
    assert headings[:4] == ["Abstract", "Methods", "Study population", "Results"]
    assert "How to read odds" not in headings
    assert paper.tables[0].cell(0, 0).text == "Characteristic"


def test_no_ratio_is_stated_for_a_variable_that_cannot_change_alone():
    frame = people().assign(cigarettes=lambda f: f.smoker * (5 + f.ward))
    spec = {"formula": "y ~ smoker + cigarettes", "family": "binary", "focus": "smoker"}
    text = section(page(analyze(spec | {"style": "journal"}, frame)), "summary")
    assert "could not be told apart" in text
    assert "odds ratio" not in text


HARD = ["three-way", "nine-outcomes", "no-predictors", "case-control", "dates", "conditions"]


@pytest.mark.parametrize("name", [*HARD, "misordered", "weighted", "asked", "many-cautions"])
def test_any_model_makes_a_clean_paper_with_two_decimals(name):
    spec, frame = CASES[name]() if callable(CASES[name]) else (CASES[name], people())
    markup = page(analyze({"family": "binary", "style": "journal", **spec}, frame))
    assert not NEVER_WRITE.search(text_of(markup))
    assert not SLOPPY.search(text_of(markup))
    assert "<picture" not in markup.partition('id="summary"')[2].partition("</section>")[0]
    for rows in tables(markup, "odds-ratios"):
        cells = [cell for row in rows for head, cell in row.items() if " ratio" in head]
        assert {len(places) for places in re.findall(r"\.(\d+)", " ".join(cells))} == {2}


def test_a_caution_that_overturns_the_answer_opens_the_abstract_and_no_ratio_follows():
    spec = {"formula": "y ~ 0 + age", "family": "binary", "style": "journal"}
    frame = people().assign(y=lambda f: (f.noise > 0.8).astype(int))  # no link with age
    results = analyze(spec, frame)
    assert results["findings"][0]["verdict"] == "unknown"
    text = section(page(results), "summary")
    assert text.index("Caution.") < text.index("Objective.")
    assert "95% CI" not in text


def test_the_methods_tell_the_terms_in_words():
    spec = {"formula": "y ~ ns(age, 3) + smoker * log(age2)", "family": "binary"}
    frame = people().assign(age2=lambda f: 1 + f.noise.abs())
    text = section(page(analyze(spec | {"style": "journal"}, frame)), "methods")
    assert "~" not in text and "age as a natural cubic spline (3 df)" in text
    assert "as its natural logarithm" in text and "the interaction smoker × age" in text


def test_probabilities_are_set_against_the_base_as_the_odds_ratios_are():
    frame = pd.DataFrame({"g": ["base", "less", "more"], "yes": [30, 20, 45], "no": [70, 80, 55]})
    spec = {"formula": "cbind(yes, no) ~ g", "family": "binary", "style": "journal"}
    text = section(page(analyze(spec, frame)), "summary")
    assert re.search(r"was 45.0% .*? and 30.0% .*?\(difference 15.0 percentage points", text)


def test_missing_data_and_checks_are_in_the_voice_of_a_paper():
    frame = people().assign(age=lambda f: f.age.mask(f.index % 9 == 0))
    spec = {"formula": "y ~ smoker + ns(age, 3)", "family": "binary", "impute": 2}
    text = text_of(page(analyze(spec | {"style": "journal"}, frame)))
    assert "filled in" not in text and "No problem was found in the checks for" in text
    assert "Pooled Wald tests" in text and "Likelihood-ratio tests" not in text


def test_a_column_outside_the_formula_goes_by_its_label():
    spec = {"formula": "y ~ smoker", "family": "binary", "style": "journal", "filter": "ward > 1"}
    spec["variables"] = {"ward": {"label": "ward number"}}
    assert "ward number over 1" in section(page(analyze(spec, people())), "methods")


def test_a_validated_model_has_its_own_objective_and_a_base_reads_after_versus():
    spec = {"formula": "y ~ ns(age, 2)", "family": "binary", "style": "journal"}
    spec |= {"validate": {"share": 0.3}, "variables": {"age": {"label": "age at entry"}}}
    text = section(page(analyze(spec, people())), "summary")
    assert "To develop and validate a model" in text and "confounding" not in text
    assert re.search(r"versus when it is \d", text)
