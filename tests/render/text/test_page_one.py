"""Page one answers the question. The counts here are small enough to check by hand."""

import re

import pandas as pd
import pytest

from logitreport.render.wording import Wording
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
    assert "That is a gap of 20 percentage points" in text
    # 0.2 ± 1.96 √(0.24/500 + 0.16/500)
    assert "from 14 to 26 percentage points" in text
    assert "for York are 2.7 times the odds for Leeds" in text  # (2/3) / (1/4)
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


def test_each_of_a_few_levels_is_told_and_no_gap_follows_three_figures():
    rows = [("Leeds", 100, 400), ("Ripon", 150, 350), ("York", 200, 300)]
    text = section(counted("y ~ shop", rows), "summary")
    assert "was 40 in 100 for York, 30 in 100 for Ripon and 20 in 100 for Leeds." in text
    assert "That is a gap" not in text
    assert "between the highest and the lowest is probably somewhere from 14 to 26" in text


def test_a_level_that_is_not_clearly_apart_from_an_end_shares_its_rank():
    rows = [("Leeds", 100, 400), ("Ripon", 195, 305), ("York", 200, 300)]
    assert "higher for York and for Ripon than for Leeds" in lead_of(counted("y ~ shop", rows))


def test_each_of_several_arms_is_set_against_its_control():
    # Against 30%, 45% is 15 ± 5.9 points higher and 28% is 2 ± 5.6 lower.
    rows = [("aspirin", 225, 275), ("placebo", 150, 350), ("zinc", 140, 360)]
    text = section(counted("y ~ drug", rows), "summary")
    assert "Compared with the placebo group" in text
    assert "9 to 21 percentage points higher for the aspirin group" in text
    assert "from 8 percentage points lower to 4 higher for the zinc group" in text


def test_figures_that_adjustment_hardly_moves_are_given_in_passing():
    # Easy tasks sell at 40% and 60%, hard ones at 20% and 36%. As counted, it is 29% and 49%.
    rows = [
        ("men", "easy", 180, 270),
        ("men", "hard", 110, 440),
        ("women", "easy", 330, 220),
        ("women", "hard", 162, 288),
    ]
    text = section(counted("y ~ sex + task", rows, focus="sex"), "summary")
    assert "49 in 100 among women (492 of 1,000), against 29 in 100 among men" in text
    assert "Allowing for task makes little difference (48 against 30 in 100)." in text
    assert "raw figures" not in text.lower()


REVERSAL = [
    ("women", "easy", 90, 10),
    ("men", "easy", 720, 180),
    ("women", "hard", 270, 630),
    ("men", "hard", 16, 84),
]


def test_a_reversal_is_told_in_the_answer_with_the_variable_behind_it():
    markup = counted("y ~ sex + task", REVERSAL, focus="sex")
    assert lead_of(markup) == (
        "After allowing for task, women had a higher chance of a sale than men. "
        "The raw figures point the other way, but they do not compare like with like."
    )
    assert "36 in 100 among women (360 of 1,000), against 74 in 100 among men" in text_of(markup)
    assert "But women were more often in the hard group" in text_of(markup)


@pytest.mark.parametrize(
    ("name", "easy", "hard", "title", "reason"),
    [
        ("age", (60, 61), (20, 21), "Do women sell less?", "women tended to be younger"),
        ("age", (60, 61), (20, 21), "Do men sell more?", "men tended to be older"),
        ("calls", (1, 2), (8, 9), "Do women sell less?", "women tended to have more calls"),
        ("garage", (1,), (0,), "Do women sell less?", "women less often had a garage"),
        ("garage", (0,), (1,), "Do women sell less?", "women more often had a garage"),
    ],
)
def test_the_group_in_the_title_leads_and_is_told_how_it_differs(name, easy, hard, title, reason):
    values = {"easy": easy, "hard": hard}
    rows = [(sex, value, *counts) for sex, task, *counts in REVERSAL for value in values[task]]
    markup = counted(f"y ~ sex + {name}", rows, focus="sex", title=title)
    assert f"But {reason}" in text_of(markup)
    way = "women had a higher" if "women" in title else "men had a lower"
    assert f", {way} chance" in lead_of(markup)


def test_a_treatment_is_set_against_its_control():
    markup = counted("y ~ advert", [("no", 300, 200), ("yes", 200, 300)], study="experiment")
    assert lead_of(markup) == (
        "Those with an advert had a much lower chance of a sale than those without."
    )
    text = section(markup, "summary")
    assert "with an advert are 0.44 times the odds for those without" in text  # (2/3) / (3/2)


def test_an_open_range_says_which_way_each_limit_goes():
    # 40% less 50% is −10 ± 13.7 points.
    text = section(counted("y ~ advert", [("no", 50, 50), ("yes", 40, 60)]), "summary")
    assert re.search(
        "with an advert could be anywhere from 2[34] percentage points lower to 4 higher", text
    )


def test_an_interaction_shows_every_cell_and_does_not_claim_one_direction():
    rows = [("Old", "East", 80, 20), ("New", "East", 20, 80)]
    rows += [("Old", "West", 30, 70), ("New", "West", 60, 40)]
    markup = counted("y ~ offer * region", rows, focus="offer")
    assert lead_of(markup).startswith("The link between offer and a sale depends on region.")
    assert re.search("strongest in the East: there, the “Old” group had a higher", lead_of(markup))
    text = section(markup, "summary")
    for offer, region, share, _ in rows:
        assert re.search(rf"{region}, [^:]*{offer}[^:]*: {share}%", text)


@pytest.mark.parametrize(("leeds", "has_caution"), [((2, 10), True), ((2, 98), False)])
def test_few_events_are_a_caution_only_where_the_group_is_small(leeds, has_caution):
    text = section(counted("y ~ shop", [("Leeds", *leeds), ("York", 50, 50)]), "summary")
    assert ("very few to go on" in text) == has_caution


def test_another_outcome_is_called_highest_only_if_no_level_lies_beyond():
    def lead(ripon):
        counts = {"Leeds": [75, 20, 5], "Ripon": ripon, "York": [20, 60, 20]}
        cells = [
            (x, y, 9 * n) for x, own in counts.items() for y, n in zip("abc", own, strict=True)
        ]
        spec = {"formula": "y ~ x", "family": "nominal", "frequency": "n"}
        return lead_of(page(analyze(spec, pd.DataFrame(cells, columns=["x", "y", "n"]))))

    assert "The chance of y b is highest for York" in lead([40, 40, 20])
    assert "The chance of y b is higher for Ripon and for York" in lead([25, 70, 5])


def test_a_level_without_events_is_told_by_its_count_and_gets_no_odds_ratio():
    text = section(counted("y ~ shop", [("Leeds", 4, 1996), ("York", 0, 10)]), "summary")
    assert "zero for York (none of 10)" in text
    assert "could still be as high as" in text
    assert "times" not in text.partition("How sure")[0]


def test_a_small_level_that_lies_further_out_keeps_the_others_from_being_called_highest():
    rows = [("Leeds", 200, 800), ("York", 400, 600), ("Hull", 18, 2)]
    assert lead_of(counted("y ~ shop", rows)) == (
        "The chance of a sale is higher for York than for Leeds. "
        "It is highest of all for Hull, though that group is small."
    )
    assert "highest for Hull" in lead_of(counted("y ~ shop", [*rows[:2], ("Hull", 900, 100)]))


def test_several_findings_are_ranked_unless_the_analyst_ordered_them():
    chances = {(0, 0): 10, (0, 1): 20, (1, 0): 60, (1, 1): 78}
    rows = [(*key, 5 * yes, 500 - 5 * yes) for key, yes in chances.items()]
    lead = lead_of(counted("y ~ offer + call", rows))
    assert lead.startswith(
        "Having an offer mattered most, then having a call. The chance of a sale is higher for"
    )
    assert "mattered" not in lead_of(counted("y ~ offer + call", rows, focus=["call", "offer"]))


def test_clusters_are_counted_beside_the_rows():
    text = section(page(case("one-cluster")), "summary")
    assert "The 600 records come from 45 clinics" in text


def test_no_clear_link_says_whether_the_data_are_too_few_or_the_difference_is_small():
    few, many = ([("Leeds", n, n), ("York", n + 1, n)] for n in (10, 2000))
    assert "the question remains open" in lead_of(counted("y ~ shop", few))
    assert "likely to be small" in lead_of(counted("y ~ shop", many))
    # The odds ratio stays below 1.5, but the gap could be 8 in 100.
    assert "small" not in lead_of(counted("y ~ shop", [("Leeds", 250, 250), ("York", 260, 240)]))


def test_a_caution_that_overturns_the_answer_stands_above_it_and_nothing_is_clear():
    rows = [(1, 37, 63), (0, 13, 87)]
    assert "Read this first" not in counted("y ~ smoke", rows)
    text = section(counted("y ~ smoke - 1", rows), "summary")
    assert text.index("leaves out the intercept") < text.index(
        "does not settle the link between smoke"
    )
    assert "37 in 100 in the smoke group (a group of 100), against 13" in text
    assert not re.search(r"\bclear\b|times", text)


def test_a_link_that_only_just_passes_says_so():
    # Pearson's statistic is 4.0 for the first table, and 16.1 for the second.
    near, far = ([("Leeds", 100 * k, 100 * k), ("York", 120 * k, 80 * k)] for k in (1, 4))
    assert "moderately sure" in section(counted("y ~ shop", near), "summary")
    assert "moderately sure" not in section(counted("y ~ shop", far), "summary")


def test_an_empty_end_of_a_scale_keeps_the_ratio_that_its_other_levels_give():
    counts = {"Cold": [12, 14, 9, 0], "Warm": [3, 9, 14, 9]}
    cells = [(x, y, n) for x, own in counts.items() for y, n in enumerate(own, 1)]
    spec = {"formula": "y ~ x", "family": "ordinal", "target": 4, "frequency": "n"}
    text = section(page(analyze(spec, pd.DataFrame(cells, columns=["x", "y", "n"]))), "summary")
    assert "zero for Cold (none of 35)" in text
    assert re.search("for Warm are .* times the odds for Cold", text)


def test_the_recommendation_is_marked_as_the_analyst_s():
    markup = counted("y ~ shop", [("Leeds", 9, 9), ("York", 8, 9)], recommendation="Wait <a> year.")
    assert "The analyst’s recommendation: Wait <a> year." in section(markup, "summary")


CHANCE = rf"(?:fewer than |more than )?{NUMBER}"
ODDS = rf"({NUMBER}) times (?:as high|the odds).*?\((?:\d+% interval )?({NUMBER}) to ({NUMBER})\)"


def is_chance(text, exact):
    words, _, number = text.rpartition(" ")
    if words:
        return exact < read(number) if words == "fewer than" else exact > read(number)
    return is_rounded(number, exact)


def quoted_at(words, finding, end, text):
    """Each figure that the text gives for one end of the finding, and whether it was counted."""
    name, value = finding["variable"], end["value"]
    other = finding["low" if end is finding["high"] else "high"]["value"]
    places = {
        words.place(name, value, after, is_counted)
        for after in (None, other)
        for is_counted in (False, True)
    }
    places = [*map(re.escape, places), rf"when it is \w+ \({re.escape(words.value(name, value))}\)"]
    for sentence in re.split(r"(?<=[.)])\s+(?=[A-Z(])", text):
        pattern = rf"({CHANCE})(?: in [\d,]+)? (?:{'|'.join(places)})(?![\d]|\.\d)"
        along = rf"^(?i:{'|'.join(places)}), .*?\bis ({CHANCE}) in "
        for figure in re.findall(pattern, sentence) + re.findall(along, sentence):
            yield figure, bool(re.search(r"\brate\b", sentence))


@pytest.mark.parametrize("seed", range(36))
def test_the_figures_of_each_finding_are_those_in_the_results(seed):
    results = random_model(seed)
    findings, words, markup = results["findings"], Wording(results), page(results)
    answer = text_of(re.search(r'<div class="answer">.*?</div>', markup, re.DOTALL)[0])
    lead, *paragraphs = answer.splitlines()
    ratios = iter(re.findall(ODDS, section(markup, "summary").partition("For technical")[2]))
    kinds = {one["name"]: one["kind"] for one in results["variables"]}
    assert "=" not in answer
    if all(one["verdict"] != "clear" for one in findings):
        claims = r"(is|are|had a) (much |slightly )?(higher|lower|highest)|rises|falls|mattered"
        assert not re.search(claims, lead.partition("hint")[0], re.I)
    if len(findings) == 1:
        told = [(findings[0], " ".join(paragraphs))]
    else:
        clear = [one for one in findings if one["verdict"] == "clear"][:3]
        own = [text for text in paragraphs if re.match(r"\w+: ", text)]
        told = list(zip(clear, own, strict=False))
    for finding, text in told:
        if finding["varies"]:
            return  # its groups have figures of their own, which another test reads
        for end in (finding["high"], finding["low"]):
            figures = list(quoted_at(words, finding, end, text))
            assert figures, text
            for figure, is_counted in figures:
                exact = end["observed" if is_counted else "chance"]
                assert is_chance(figure, exact * words.out_of), text
        ratio = [finding["odds_ratio"][key] for key in ("estimate", "ci_low", "ci_high")]
        is_number = kinds[finding["variable"]] in ("linear", "log", "curve")
        if is_number and finding["high"]["value"] < finding["low"]["value"]:  # the top comes first
            ratio = [1 / ratio[0], 1 / ratio[2], 1 / ratio[1]]
        is_straight = kinds[finding["variable"]] in ("linear", "log")
        if is_straight and len(findings) == 1 and results["chances_from"] == "model":
            steps = results["odds_ratios"]
            (step,) = [
                one for one in steps if one["outcome"] in (None, finding["outcome"])
            ] or steps
            ratio = [step[key] for key in ("estimate", "ci_low", "ci_high")]
        assert all(map(is_rounded, next(ratios), ratio)), text
