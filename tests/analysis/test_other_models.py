"""`models`, `subgroups` and `trend`. Each must equal the model that a user would fit by hand."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import logitreport
from logitreport.errors import SpecError
from logitreport.imputing import chain
from logitreport.render.document import write_html
from logitreport.results.file import dumps, load
from tests.made_up import analyze, counted, numbers, spec, table

DESIGNS = {
    "binary": ("binary", "", {}),
    "nominal": ("nominal", "", {}),
    "ordinal": ("ordinal", "", {}),
    "by-cut": ("ordinal", "", {"nonparallel": "g"}),
    "clusters": ("binary", "", {"cluster": "site"}),
    "survey": ("nominal", "", {"cluster": "site", "sampling_weights": "w"}),
    "matched": ("binary", " + strata(site)", {}),
    "random": ("binary", " + (1 | site)", {}),
    "imputed": ("binary", "", {"impute": 3}),
}


def text_of(results, section=None):
    markup = write_html(results)
    if section:
        markup = re.search(rf'(?s)<section[^>]* id="{section}".*?</section>', markup)[0]
    return " ".join(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", markup).split())


def ratios_of(results, name):
    return [one for one in results["odds_ratios"] if one["variable"] == name]


def by_name(results):
    return {one["name"]: one for one in results["models"]}


def with_gaps(frame, name, every=7):
    return frame.assign(**{name: frame[name].mask(np.arange(len(frame)) % every == 0)})


@pytest.mark.parametrize("design", DESIGNS)
def test_each_is_the_model_that_could_be_fitted_by_hand(design, tmp_path):
    family, grouping, keys = DESIGNS[design]
    frame = table(family, rows=400).assign(score=lambda d: d["g"].map({"a": 1, "b": 2, "c": 3}))
    frame = with_gaps(frame, "x") if design == "imputed" else frame
    keys = keys | {"intervals": "wald"}
    variables = {"g": {"levels": ["a", "b", "c"], "trend": True}}
    models = {"Crude": {"formula": f"y ~ g{grouping}"}, "Low": {"filter": "dose < 10"}}
    asked = {"focus": "g", "models": models, "subgroups": "t", "variables": variables}
    results = analyze(frame, f"y ~ g + x{grouping}", family, **keys, **asked)

    def by_hand(right, **more):
        return analyze(frame, f"y ~ {right}{grouping}", family, **keys | more)

    for name, alone in {"Crude": by_hand("g"), "Low": by_hand("g + x", filter="dose < 10")}.items():
        own = by_name(results)[name]
        assert own["n"] == alone["n"]
        assert numbers(own["odds_ratios"]) == pytest.approx(numbers(ratios_of(alone, "g")), 1e-4)

    by_cut = {"nonparallel": ["g", "g:factor(t)"]} if design == "by-cut" else {}
    crossed = by_hand("g + x + factor(t) + g:factor(t)", **by_cut)
    (split,) = results["subgroups"]
    assert numbers(split["odds_ratios"]) == pytest.approx(numbers(ratios_of(crossed, "g")), 1e-4)
    (interaction,) = (one for one in crossed["term_tests"] if ":" in one["term"])
    assert split["p_value"] == pytest.approx(interaction["p_value"], 1e-4)

    scored = by_hand("score + x", **({"nonparallel": "score"} if by_cut else {}))
    # There the imputations were made for another formula.
    within = 0.1 if design == "imputed" else 1e-4
    keys = ("estimate", "ci_low", "ci_high")
    expected = numbers(ratios_of(scored, "score"), keys)
    assert numbers(results["trends"], keys) == pytest.approx(expected, within)

    (tmp_path / "results.json").write_text(dumps(results), "utf-8")
    ids = re.findall(r' id="([^"]*)"', write_html(results))
    assert len(ids) == len(set(ids))
    assert "Crude" in text_of(load(tmp_path / "results.json"), "models")


def test_formulas_share_their_rows_and_the_report_says_what_that_cost():
    frame = with_gaps(table(), "w", every=10)
    models = {"More": {"formula": "y ~ x + w"}, "Robust": {"errors": "robust"}}
    results = analyze(frame, "y ~ x", models=models)
    assert [results["n"], *(one["n"] for one in results["models"])] == [270, 270, 300]
    assert numbers(results["odds_ratios"]) == pytest.approx(
        numbers(analyze(frame.dropna(), "y ~ x")["odds_ratios"])
    )
    assert results["models"][0]["events"] == frame.dropna()["y"].sum()
    assert "the main model leaves out 30 " in text_of(results, "models")


def test_a_variant_compares_the_values_of_the_main_model():
    frame = table("nominal").assign(x=lambda d: d["x"] * 10)
    models = {"Narrow": {"filter": "abs(x) < 4"}, "Curved": {"formula": "y ~ poly(x, 2) + g"}}
    results = analyze(frame, "y ~ x + g", "nominal", models=models)

    def compared(entry):
        return [[one[key] for key in ("from", "to", "outcome")] for one in entry["odds_ratios"]]

    assert all(compared(one) == compared(results) for one in results["models"])
    own = analyze(frame, "y ~ x + g", "nominal", filter="abs(x) < 4")
    assert compared(own) != compared(results)


def test_a_variant_without_the_base_makes_no_other_comparison_in_its_place():
    results = analyze(table(), "y ~ g + x", focus="g", models={"No a": {"filter": 'g != "a"'}})
    assert results["models"][0]["odds_ratios"] == []
    assert results["model_comparison"]["survives"] is None
    assert "cannot be compared" in text_of(results, "summary")


def test_a_filter_may_fix_a_category_that_is_adjusted_for():
    models = {"Only b": {"filter": 'g == "b"'}}
    results = analyze(table(), "y ~ x * g", focus="x", models=models)
    alone = analyze(table(), "y ~ x", filter='g == "b"')
    assert numbers(results["models"][0]["odds_ratios"]) == pytest.approx(
        numbers(alone["odds_ratios"])
    )


def test_what_cannot_be_fitted_is_named_without_a_cell_of_the_data():
    frame = table().assign(
        z=lambda d: d["y"] * 2.0, odd=lambda d: np.where(d.index == 5, -73519, 1)
    )
    models = {
        "Nobody": {"filter": "x > 100"},
        "Events": {"filter": "z > 1"},
        "Separated": {"formula": "y ~ x + z", "method": "ml"},
        "Logged": {"formula": "y ~ x + log(odd)"},
        "Fine": {"filter": "t == 1"},
    }
    results = analyze(frame, "y ~ x", models=models)
    reasons = [one["unfitted"] for one in results["models"]]
    assert reasons == ["no-rows", "one-outcome", "no-answer", "unsuitable", None]
    assert "73519" not in json.dumps(results).replace(",", "")
    assert "“Nobody” is left out because no complete row" in text_of(results, "models")
    assert "“Logged” could not be fitted" in text_of(results, "summary")


def confounded(times):
    """Within each stratum the odds ratio is 4/9, and overall it is above 2."""
    rows = [("a", 0, 0, 80), ("a", 0, 1, 20), ("a", 1, 0, 18), ("a", 1, 1, 2)]
    rows += [("b", 0, 0, 2), ("b", 0, 1, 18), ("b", 1, 0, 20), ("b", 1, 1, 80)]
    return counted("g t y", *((*row[:-1], row[-1] * times) for row in rows))


@pytest.mark.parametrize("style", ["plain", "journal"])
@pytest.mark.parametrize(
    ("times", "main", "variant", "agreement", "words"),
    [
        (9, "y ~ t + g", {"formula": "y ~ t"}, "reversed", "depend"),
        (1, "y ~ t", {"formula": "y ~ t + g"}, "gone", "depend"),
        (1, "y ~ t + g", {"formula": "y ~ t"}, "appears", "depend"),
        (3, "y ~ t + g", {"filter": 'g == "a"'}, "weaker", "not clear in every model"),
        (9, "y ~ t + g", {"filter": 'g == "a"'}, "same", "same (way|direction)"),
        (1, "y ~ t + g", {"errors": "robust"}, "same", "Nor (is|was) there a clear"),
    ],
)
def test_page_one_says_whether_the_answer_survives(style, times, main, variant, agreement, words):
    results = analyze(confounded(times), main, focus="t", models={"B": variant}, style=style)
    assert results["models"][0]["agreement"] == {"t": agreement}
    assert results["model_comparison"]["survives"] is (agreement == "same")
    assert re.search(words, text_of(results, "summary"))


def test_imputations_are_made_again_only_where_they_must_be(monkeypatch):
    drawn, draw = [], chain.Chain.__call__
    monkeypatch.setattr(chain.Chain, "__call__", lambda *a: drawn.append(1) or draw(*a))
    frame = with_gaps(table(), "x")
    models = {
        "Fewer": {"formula": "y ~ x + g"},
        "Robust": {"errors": "robust"},
        "Complete": {"impute": "none"},
        "More": {"formula": "y ~ x + g + t + w"},
    }
    variables = {"g": {"levels": ["a", "b", "c"], "trend": True}}
    results = analyze(frame, "y ~ x + g + t", impute=3, models=models, variables=variables)
    assert len(drawn) == 6
    assert [one["n"] for one in results["models"]] == [300, 300, 257, 300]
    assert numbers(by_name(results)["Robust"]["odds_ratios"], ["estimate"]) == pytest.approx(
        numbers(results["odds_ratios"], ["estimate"])
    )
    filled = analyze(frame, "y ~ x + g + t", models={"Filled": {"impute": 3}})
    assert numbers(filled["models"][0]["odds_ratios"]) == pytest.approx(
        numbers(results["odds_ratios"])
    )


def test_a_difference_between_subgroups_is_claimed_only_after_paying_for_all_that_were_tried():
    rows = [("a", 0, 0, 50), ("a", 0, 1, 50), ("a", 1, 0, 50), ("a", 1, 1, 50)]
    rows += [("b", 0, 0, 50), ("b", 0, 1, 50), ("b", 1, 0, 29), ("b", 1, 1, 71)]
    frame = counted("g t y", *rows).assign(u=lambda d: d.index % 2, v=lambda d: d.index % 3)
    alone = analyze(frame, "y ~ t", subgroups="g")
    assert alone["subgroups"][0]["verdict"] == "clear"
    assert "differs with g" in text_of(alone, "summary")
    assert re.search(r"it is 1\.0+ .* and 2\.4", text_of(alone, "summary"))
    assert {"values": {"t": 1, "g": "b"}, "n": 100, "events": 71} in alone["subgroups"][0]["counts"]
    assert "71/100 v 50/100" in text_of(alone, "subgroups")

    among = analyze(frame, "y ~ t", subgroups=["g", "u", "v"])
    first = among["subgroups"][0]
    assert first["adjusted_p_value"] == pytest.approx(3 * first["p_value"])
    assert [one["verdict"] for one in among["subgroups"]] == ["suggestive", "open", "open"]
    assert "could be luck" in text_of(among, "summary")


def test_a_subgroup_with_one_level_is_named_and_the_rest_are_given():
    results = analyze(table(), "y ~ x", subgroups=["g", "t"], filter='g == "a"')
    assert [one["unfitted"] for one in results["subgroups"]] == ["one-level", None]


def test_a_trend_scores_the_places_of_the_levels_whatever_they_spell():
    frame = table().assign(score=lambda d: np.log2(d["dose"]))
    variables = {"dose": {"type": "category", "reference": 4, "trend": True}}
    (trend,) = analyze(frame, "y ~ dose + x", variables=variables)["trends"]
    assert numbers([trend]) == pytest.approx(
        numbers(analyze(frame, "y ~ score + x")["odds_ratios"][:1])
    )
    banded = analyze(
        frame, "y ~ cut(dose, c(0, 1, 2, 4, 8, 16)) + x", variables={"dose": {"trend": True}}
    )
    assert numbers(banded["trends"]) == pytest.approx(numbers([trend]))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"models": {"A": {}}}, "`models.A`: give the keys that differ"),
        (
            {"models": {"A": {"formula": "y ~ xx"}}},
            '`models.A.formula`: the data have no column "xx"',
        ),
        ({"models": {"A": {"family": "nominal"}}}, "all the models share this key"),
        ({"models": {"A": {"filtre": "x > 0"}}}, 'Did you mean "filter"'),
        ({"models": {"A": {"impute": {"time": 3}}}}, 'Did you mean "times"'),
        ({"models": {"A": {"target": 0}}}, "the same outcome must have the same event"),
        ({"models": {"A": {"cluster": "site", "errors": "model"}}}, "`models.A.errors`"),
        ({"models": {"A": {"filter": "x > 0"}}, "min_cell": 5}, "subtraction"),
        ({"subgroups": "g", "min_cell": 5}, "subtraction"),
        ({"subgroups": "x", "focus": "g"}, "subgroups need levels"),
        ({"subgroups": "g", "focus": "g"}, "the variable that is compared"),
        ({"subgroups": "y"}, "is the outcome"),
        ({"subgroups": "site", "filter": "site > 1"}, "limit of 30 levels"),
        ({"subgroups": "site"}, "limit of 30 levels"),
        ({"variables": {"g": {"trend": True}}}, "`variables.g.trend`: g has words for levels"),
        ({"variables": {"x": {"trend": True}}}, "is no category"),
        ({"variables": {"t": {"trend": True}}}, "is not a predictor"),
        ({"inverse": {"variable": "x", "by": "x"}}, "must be a category"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(keys, words):
    with pytest.raises(SpecError, match=re.escape(words)):
        analyze(table(), "y ~ x + g", **keys)


def test_every_engine_and_each_way_of_splitting_give_the_same_models(tmp_path):
    table(rows=400).to_csv(tmp_path / "data.csv", index=False)
    models = {"More": {"formula": "y ~ x + w"}, "Low": {"filter": "dose < ${top}"}}
    keys = spec("y ~ x", data=str(tmp_path / "data.csv"), models=models, subgroups="g")
    keys |= {"params": {"top": 10}}

    def figures(results):
        return numbers(
            [r for one in (*results["models"], *results["subgroups"]) for r in one["odds_ratios"]]
        )

    def built(name, part, engine="auto", **more):
        made = logitreport.build(keys | more, out=tmp_path / name, formats=["html"], engine=engine)
        return figures(load(made.folder / part / "results.json"))

    frame = pd.read_csv(tmp_path / "data.csv")
    whole, part = (
        figures(logitreport.analyze(keys, data=d)) for d in (frame, frame[frame["t"] == 1])
    )
    assert built("stream", "", "stream") == pytest.approx(whole)
    assert built("by", "1", by="t") == pytest.approx(part)
    assert built("each", "10", each={"top": [5, 10]}) == pytest.approx(whole)


def test_a_variants_own_columns_ask_nothing_of_the_main_model():
    frame = with_gaps(table(), "w")
    keys = spec("y ~ x * g", models={"Gaps": {"formula": "y ~ x * g + is.na(w)"}}, subgroups="t")
    results = logitreport.analyze(keys, data=frame)
    assert [results["n"], results["models"][0]["n"]] == [300, 300]
    new = frame[["x", "g"]].head()
    assert results.predict(new).equals(
        logitreport.analyze(spec("y ~ x * g"), data=frame).predict(new)
    )


def test_no_model_sees_the_rows_that_are_held_out():
    frame, keys = table(), {"models": {"Low": {"filter": "dose < 10"}}, "subgroups": "g"}
    held = analyze(frame, "y ~ x", validate={"filter": "t == 1"}, **keys)
    alone = analyze(frame[frame["t"] == 0], "y ~ x", **keys)
    for key in ("models", "subgroups"):
        assert numbers(held[key][0]["odds_ratios"]) == pytest.approx(
            numbers(alone[key][0]["odds_ratios"])
        )


def test_a_variant_whose_gaps_leave_no_rows_does_not_take_the_main_model_with_it():
    frame = with_gaps(table(), "dose", every=10).assign(w=lambda d: d["w"].where(d["t"] == 0))
    models = {"Empty": {"formula": "y ~ x + w"}, "More": {"formula": "y ~ x + dose"}}
    results = analyze(frame, "y ~ x", filter="t == 1", models=models)
    complete = frame.query("t == 1")["dose"].count()
    assert [one["unfitted"] for one in results["models"]] == ["no-rows", None]
    assert results["n"] == results["models"][1]["n"] == complete


def test_a_verdict_that_changes_with_fewer_rows_alone_is_not_called_another_answer():
    cells = [(0, 0, 30), (0, 1, 20), (1, 0, 20), (1, 1, 30)]
    frame = counted("half t y", *((half, *cell) for half in (0, 1, 2) for cell in cells))
    frame = frame.assign(few=np.arange(len(frame)) % 5 == 0)
    results = analyze(frame, "y ~ t", models={"A fifth": {"filter": "few"}})
    assert results["models"][0]["agreement"] == {"t": "weaker"}
    assert "The estimates are alike" in text_of(results, "summary")
