"""Without labels, names and levels still read as English."""

import pandas as pd
import pytest

from logitreport.render.wording import Wording
from logitreport.render.wording.columns import spoken
from tests.render.text.models import analyze, people


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("passengerClass", "passenger class"),
        ("tenure_months", "tenure months"),
        ("Sepal.Length", "sepal length"),
        ("Monthly Charges", "monthly charges"),
        ("vote_for_Gore", "vote for Gore"),
        ("totalBMI", "total BMI"),
        ("HbA1c", "HbA1c"),
        ("PM2.5", "PM2.5"),
        ("_", "_"),
    ],
)
def test_a_column_s_name_is_split_into_words(name, said):
    assert spoken(name) == said


def words_for(formula, **columns):
    frame = people(120)
    for name, levels in columns.items():
        frame[name] = pd.Series(levels).sample(120, replace=True, random_state=len(name)).to_numpy()
    return Wording(analyze({"formula": formula, "family": "binary"}, frame))


@pytest.mark.parametrize(
    ("name", "levels", "places"),
    [
        ("isSmoker", ["Yes", "No"], ["for smokers", "for non-smokers"]),
        ("smokes", [1, 0], ["for those who smoke", "for those who do not smoke"]),
        ("has_garage", [1, 0], ["for those with a garage", "for those without a garage"]),
        ("retired", [1, 0], ["for those who were retired", "for those who were not retired"]),
        ("over_24", [1, 0], ["for those with “over 24”", "for those without “over 24”"]),
        ("pain_free", [1, 0], ["for those who were pain free", "for those who were not pain free"]),
        ("told_her", [1, 0], ["for those with “told her”", "for those without “told her”"]),
        (
            "diet",
            ["fish oil", "salt added"],
            ["for the fish oil group", "for the “salt added” group"],
        ),
        ("branch", ["the Navy", "the Army"], ["for the Navy", "for the Army"]),
        ("condition", ["new games", "used games"], ["for new games", "for used games"]),
        ("affair", [1, 0], ["for the affair group", "for those with no affair"]),
        ("bird", ["red hawks", "Cooper hawks"], ["for red hawks", "for Cooper hawks"]),
        (
            "visits",
            ["no visits", "rare visits"],
            ["for those with no visits", "for those with rare visits"],
        ),
        ("kind", ["athlete", "non-athlete"], ["for athletes", "for non-athletes"]),
        ("sex", [1, 0], ["for sex 1", "for sex 0"]),
        ("Sex", ["F", "M"], ["for females", "for males"]),
        ("Dept", ["A", "F"], ["for dept A", "for dept F"]),
        ("judge", ["Marceau", "Heald"], ["for Marceau", "for Heald"]),
        ("region", ["West", "Wales"], ["in the West", "in Wales"]),
        ("drug", ["aspirin", "placebo"], ["for the aspirin group", "for the placebo group"]),
        (
            "card",
            ["joke card", "no card"],
            ["for those with a joke card", "for those with no card"],
        ),
        (
            "plan",
            ["Two year", "Annual"],
            ["for those with a “Two year” plan", "for those with an “Annual” plan"],
        ),
        ("income", ["Low", "High"], ["for those with low income", "for those with high income"]),
        ("age_group", ["0-39", "40+"], ["for those aged 0-39", "for those aged 40+"]),
        ("cabinClass", ["1st", "3rd"], ["in 1st cabin class", "in 3rd cabin class"]),
    ],
)
def test_a_level_gets_the_phrase_that_suits_it(name, levels, places):
    words = words_for(f"y ~ {name}", **{name: levels})
    assert [words.place(name, level) for level in levels] == places


@pytest.mark.parametrize(
    ("name", "values", "place"),
    [
        ("bedrooms", [1, 2, 4], "with 4 bedrooms"),
        ("years_of_schooling", [1.5, 4, 12], "with 4 years of schooling"),
        ("monthly_charges", [4, 70.35, 990], "when monthly charges are 4"),
        ("status", [1, 2, 4], "when status is 4"),
        ("weight_kg", [3, 4, 5], "when the weight is 4 kg"),
        ("distance_in_miles", [3, 4, 5], "when the distance is 4 miles"),
        ("distance_miles", [3, 4, 5], "when the distance is 4 miles"),
        ("income_usd", [3, 4, 5], "when income is $4"),
    ],
)
def test_a_number_gets_the_phrase_and_the_unit_that_its_name_gives(name, values, place):
    assert words_for(f"y ~ {name}", **{name: values}).place(name, 4) == place


def test_numbers_that_differ_only_in_their_units_keep_them_in_their_names():
    words = words_for("y ~ mass_kg + mass_lb", mass_kg=[1, 2, 5], mass_lb=[3, 4, 7, 9])
    assert [words.name("mass_kg"), words.name("mass_lb")] == ["mass kg", "mass lb"]


def test_a_level_that_two_variables_share_says_whose_it_is():
    words = words_for("y ~ home + work_place", home=["city", "town"], work_place=["city", "farm"])
    assert words.place("home", "city") == "for those whose home is “city”"
    assert words.place("home", "town") == "for the town group"


@pytest.mark.parametrize(
    ("name", "levels", "event"),
    [
        ("died", [0, 1], "dying"),
        ("Survived", ["No", "Yes"], "surviving"),
        ("status", ["Rejected", "Admitted"], "being admitted"),
        ("wound_infection", [0, 1], "a wound infection"),
        ("flag", [0, 1], "“flag”"),
        ("job", ["in_work", "not.working"], "the job being “not working”"),
    ],
)
def test_an_event_is_put_into_english_where_its_word_is_known(name, levels, event):
    frame = people(60).assign(**{name: levels * 30})
    spec = {"formula": f"{name} ~ age", "family": "binary", "target": levels[1]}
    assert Wording(analyze(spec, frame)).event == event


def test_columns_that_would_sound_alike_keep_their_names():
    words = words_for("y ~ a_score + A_Score", a_score=[1, 2, 5], A_Score=[3, 4, 7, 9])
    assert [words.name("a_score"), words.name("A_Score")] == ["a_score", "A_Score"]


@pytest.mark.parametrize(
    ("expression", "holds", "said"),
    [
        ("I(age >= 50)", True, "age at least 50"),
        ("I(age >= 50)", False, "age under 50"),
        ('site != "a=b" & log(age)<4', True, "site other than a=b and log(age) under 4"),
        ('site %in% c("north", "west")', True, "site equal to north or west"),
        ("age > 1 | dose == 2", False, "anything but “age over 1 or dose equal to 2”"),
    ],
)
def test_a_condition_is_put_into_words(expression, holds, said):
    assert words_for("y ~ age").condition(expression, holds) == said


@pytest.mark.parametrize(
    ("subject", "who"),
    [("students", "female students"), ("adults", "women"), ("visits", "females")],
)
def test_only_people_are_female(subject, who):
    frame = people(120).assign(sex=["F", "M"] * 60)
    spec = {"formula": "y ~ sex", "family": "binary", "subject": subject}
    assert Wording(analyze(spec, frame)).who("sex", "F") == who


def test_an_answer_is_not_taken_for_the_thing_that_it_names():
    frame = people(120).assign(answer=["warming", "cooling", "unsure"] * 40)
    words = Wording(analyze({"formula": "answer ~ age", "family": "nominal"}, frame))
    assert words.chance_of("warming") == "answering “warming”"


def test_a_choice_is_chosen_and_money_keeps_its_sign_in_front():
    frame = people(120).assign(transport=["car", "bus", "rail"] * 40)
    spec = {"formula": "transport ~ age", "family": "nominal", "variables": {"age": {"unit": "$m"}}}
    words = Wording(analyze(spec, frame))
    assert words.chance_of("car") == "choosing “car”"
    assert words.value("age", 25) == "$25m"
