"""Page one answers the question. The counts here are small enough to check by hand."""

import re

import pandas as pd
import pytest

from tests.render.text.models import analyze, case, page, section, text_of
from tests.render.text.test_tables_agree import NUMBER, is_rounded, random_model, read


def counted(formula, rows, **spec):
    """Each row has the predictors' values, and then how many did and did not have the event."""
    names = list(dict.fromkeys(re.findall(r"[a-z]+", formula)))[1:]
    cells = [(*row[:-2], y, n) for row in rows for y, n in ((1, row[-2]), (0, row[-1]))]
    frame = pd.DataFrame(cells, columns=[*names, "y", "n"])
    spec = {"formula": formula, "family": "binary", "frequency": "n", "event": "a sale", **spec}
    return page(analyze(spec, frame))


def lead_of(markup):
    return text_of(re.search(r'<p class="lead">.*?</p>', markup)[0])


def test_a_single_comparison_is_told_once_with_the_larger_first():
    markup = counted("y ~ shop", [("Leeds", 100, 400), ("York", 200, 300)])
    assert lead_of(markup) == "The chance of a sale is much higher for York than for Leeds."
    text = section(markup, "summary")
    assert "was 40 in 100 for York (200 of 500), against 20 in 100 for Leeds (100 of 500)" in text
    assert "That is 20 more in 100" in text
    assert "2.7 times as high for York as for Leeds" in text  # (2/3) / (1/4)
    assert "Like for like" not in text


@pytest.mark.parametrize(
    ("leeds", "york", "size"),
    [
        ((23_000, 77_000), (24_000, 76_000), "slightly higher"),
        ((1_000, 99_000), (1_500, 98_500), "higher"),  # a narrow gap, but half as much again
        ((1_000, 99_000), (3_000, 97_000), "much higher"),
        ((10, 30), (20, 20), "higher"),  # a wide gap, but it could be a narrow one
    ],
)
def test_a_gap_is_called_large_or_small_only_where_its_interval_agrees(leeds, york, size):
    markup = counted("y ~ shop", [("Leeds", *leeds), ("York", *york)])
    assert lead_of(markup) == f"The chance of a sale is {size} for York than for Leeds."


def test_a_gap_follows_its_own_two_figures_and_not_those_of_a_third_level():
    # The tasks are nearly balanced, so like for like rounds as counted: 20%, 30% and 40%.
    sales = {"Leeds": 100, "Ripon": 150, "York": 200}
    rows = [
        (shop, task, n + more, 500 - n - more)
        for shop, n in sales.items()
        for task, more in (("easy", 40), ("hard", -40))
    ]
    rows += [("York", "easy", 24, 26), ("Leeds", "hard", 6, 44)]
    text = section(counted("y ~ shop + task", rows, focus="shop"), "summary")
    assert "30 in 100 for Ripon" in text
    assert "40 in 100 for York, against 20 in 100 for Leeds. That is 20 more in 100" in text


def test_figures_that_adjustment_hardly_moves_are_given_once():
    # Easy tasks sell at 40% and 60%, hard ones at 20% and 36%. As counted, it is 29% and 49%.
    rows = [
        ("men", "easy", 180, 270),
        ("men", "hard", 110, 440),
        ("women", "easy", 330, 220),
        ("women", "hard", 162, 288),
    ]
    text = section(counted("y ~ sex + task", rows, focus="sex"), "summary")
    assert "48 in 100 for women, against 30 in 100 for men" in text
    assert "The plain counts give much the same figures." in text
    assert "as counted" not in text.lower()


def test_a_reversal_is_told_in_the_answer_with_the_variable_behind_it():
    rows = [
        ("women", "easy", 90, 10),
        ("men", "easy", 720, 180),
        ("women", "hard", 270, 630),
        ("men", "hard", 16, 84),
    ]
    markup = counted("y ~ sex + task", rows, focus="sex")
    assert lead_of(markup) == (
        "As counted, a sale was more common among men than among women. But after allowing for "
        "task, the chance of a sale is higher for women than for men."
    )
    assert "74 in 100 among men (736 of 1,000), against 36 in 100 among women" in text_of(markup)


def test_a_treatment_is_set_against_its_control():
    markup = counted("y ~ advert", [("no", 300, 200), ("yes", 200, 300)], study="experiment")
    assert lead_of(markup) == "The chance of a sale is much lower with advert than without."
    text = section(markup, "summary")
    assert "That is 20 fewer in 100" in text
    assert "0.44 times as high with advert as without" in text  # (2/3) / (3/2)


def test_an_interaction_shows_every_cell_and_does_not_claim_one_direction():
    rows = [("Old", "East", 80, 20), ("New", "East", 20, 80)]
    rows += [("Old", "West", 30, 70), ("New", "West", 60, 40)]
    markup = counted("y ~ offer * region", rows, focus="offer")
    assert lead_of(markup).startswith("The link between offer and a sale depends on region.")
    assert re.search("strongest in East: there, .* higher for (offer “)?Old", lead_of(markup))
    text = section(markup, "summary")
    for offer, region, share, _ in rows:
        assert re.search(rf"{region}, [^:]*{offer}[^:]*: {share}%", text)


def test_a_level_without_events_is_told_by_its_count_and_gets_no_odds_ratio():
    text = section(counted("y ~ shop", [("Leeds", 4, 1996), ("York", 0, 10)]), "summary")
    assert "none of the 10 for York" in text
    assert "could still be as high as" in text
    assert "times" not in text.partition("How sure")[0]


def test_a_small_level_that_lies_further_out_keeps_the_others_from_being_called_highest():
    rows = [("Leeds", 200, 800), ("York", 400, 600), ("Hull", 18, 2)]
    assert "highest" not in lead_of(counted("y ~ shop", rows))
    assert "highest for Hull" in lead_of(counted("y ~ shop", [*rows[:2], ("Hull", 900, 100)]))


def test_several_findings_are_ranked_unless_the_analyst_ordered_them():
    chances = {(0, 0): 10, (0, 1): 20, (1, 0): 60, (1, 1): 78}
    rows = [(*key, 5 * yes, 500 - 5 * yes) for key, yes in chances.items()]
    lead = lead_of(counted("y ~ offer + call", rows))
    assert lead.startswith("Offer mattered most, then call. The chance of a sale is higher with")
    assert "mattered" not in lead_of(counted("y ~ offer + call", rows, focus=["call", "offer"]))


def test_clusters_are_counted_beside_the_rows():
    text = section(page(case("one-cluster")), "summary")
    assert "The 600 records come from 45 clinics" in text


def test_no_clear_link_says_whether_the_data_are_too_few_or_the_difference_is_small():
    few, many = ([("Leeds", n, n), ("York", n + 1, n)] for n in (10, 2000))
    assert "the question remains open" in lead_of(counted("y ~ shop", few))
    assert "likely to be small" in lead_of(counted("y ~ shop", many))


def test_a_caution_that_overturns_the_answer_stands_above_it_and_nothing_is_clear():
    rows = [(1, 37, 63), (0, 13, 87)]
    assert "Read this first" not in counted("y ~ smoke", rows)
    text = section(counted("y ~ smoke - 1", rows), "summary")
    assert text.index("leaves out the intercept") < text.index("does not settle how smoke")
    assert "37 in 100 with smoke (37 of 100), against 13" in text
    assert not re.search(r"\bclear\b|times", text.partition("A 95%")[0])


def test_a_link_that_only_just_passes_says_so():
    # Pearson's statistic is 4.0 for the first table, and 16.1 for the second.
    near, far = ([("Leeds", 100 * k, 100 * k), ("York", 120 * k, 80 * k)] for k in (1, 4))
    assert "only just" in section(counted("y ~ shop", near), "summary")
    assert "only just" not in section(counted("y ~ shop", far), "summary")


def test_an_empty_end_of_a_scale_keeps_the_ratio_that_its_other_levels_give():
    counts = {"Cold": [12, 14, 9, 0], "Warm": [3, 9, 14, 9]}
    cells = [(x, y, n) for x, own in counts.items() for y, n in enumerate(own, 1)]
    spec = {"formula": "y ~ x", "family": "ordinal", "target": 4, "frequency": "n"}
    text = section(page(analyze(spec, pd.DataFrame(cells, columns=["x", "y", "n"]))), "summary")
    assert "none of the 35 for Cold" in text
    assert "times as high for Warm as for Cold" in text


def test_the_recommendation_is_marked_as_the_analyst_s():
    markup = counted("y ~ shop", [("Leeds", 9, 9), ("York", 8, 9)], recommendation="Wait <a> year.")
    assert "The analyst’s recommendation: Wait <a> year." in section(markup, "summary")


CHANCE = rf"(?:fewer than |more than )?{NUMBER}"
PAIR = rf"({CHANCE})(?: in [\d,]+ .+?,)? against ({CHANCE})"
LIKE_FOR_LIKE = rf"(?:would be|chance(?: of [^.]+?)? is|puts it at) {PAIR}"
ODDS = rf"({NUMBER}) times (?:as high|the odds).*?% interval ({NUMBER}) to ({NUMBER})"


def size(text):
    return read(text.split()[-1])


def is_chance(text, exact):
    words, _, number = text.rpartition(" ")
    if words:
        return exact < read(number) if words == "fewer than" else exact > read(number)
    return is_rounded(number, exact)


@pytest.mark.parametrize("seed", range(18))
def test_the_figures_of_each_finding_are_those_in_the_results(seed):
    results = random_model(seed)
    findings = results["findings"]
    markup = page(results)
    answer = text_of(re.search(r'<div class="answer">.*?</div>', markup, re.DOTALL)[0])
    lead, *paragraphs = answer.splitlines()
    out_of = read(re.search(r" in (1[0,]+0)\b|$", answer)[1] or "100")
    ratios = iter(re.findall(ODDS, section(markup, "summary").partition("For statisticians:")[2]))
    kinds = {one["name"]: one["kind"] for one in results["variables"]}
    assert "=" not in answer
    if all(one["verdict"] != "clear" for one in findings):
        claims = (
            r"(is|are) (much |slightly )?(higher|lower|highest)|the higher|rises|falls|mattered"
        )
        assert not re.search(claims, lead, re.I)
    if len(findings) == 1:
        told = [(findings[0], " ".join(paragraphs))]
    else:
        clear = [one for one in findings if one["verdict"] == "clear"][:3]
        told = list(zip(clear, paragraphs, strict=False))
    for finding, text in told:
        if finding["varies"] and not re.match(
            r"(\w+\. )?(As counted|The rate|Like for|The estimated)", text
        ):
            continue  # told by its groups alone
        first, second = finding["high"], finding["low"]
        ratio = [finding["odds_ratio"][key] for key in ("estimate", "ci_low", "ci_high")]
        is_straight = kinds[finding["variable"]] in ("linear", "log")
        if is_straight and first["value"] < second["value"]:  # the top of a number comes first
            first, second = second, first
            ratio = [1 / ratio[0], 1 / ratio[2], 1 / ratio[1]]
        if first["observed"] is not None and " was " not in text:  # told once, as the two are near
            for end in (first, second):
                assert abs(end["observed"] - end["chance"]) * out_of <= 3, text
        elif first["observed"] is not None:
            chances = re.search(rf"was {PAIR}", text).groups()
            exact = sorted([first["observed"] * out_of, second["observed"] * out_of])
            assert all(map(is_chance, sorted(chances, key=size), exact)), text
        if "stay the same" not in text and first["observed"] != pytest.approx(first["chance"]):
            chances = re.search(LIKE_FOR_LIKE, text).groups()
        assert is_chance(chances[0], first["chance"] * out_of), text
        assert is_chance(chances[1], second["chance"] * out_of), text
        if is_straight and len(findings) == 1 and results["chances_from"] == "model":
            steps = results["odds_ratios"]
            (step,) = [
                one for one in steps if one["outcome"] in (None, finding["outcome"])
            ] or steps
            ratio = [step[key] for key in ("estimate", "ci_low", "ci_high")]
        assert all(map(is_rounded, next(ratios), ratio)), text
