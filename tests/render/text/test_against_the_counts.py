"""Data made so that the obvious sentence would be false. The counts are exact, not drawn."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from tests.render.text.models import analyze, page, section, text_of


def report(formula, columns, rows, **spec):
    """Each row has the predictors' values, then the chance of a sale, then the individuals."""
    cells = [
        (*values, y, round(size * share))
        for *values, chance, size in rows
        for y, share in ((1, chance), (0, 1 - chance))
    ]
    frame = pd.DataFrame(cells, columns=[*columns.split(), "y", "n"])
    spec = {"formula": formula, "family": "binary", "frequency": "n", "event": "a sale", **spec}
    return page(analyze(spec, frame))


def lead_of(markup):
    return text_of(re.search(r'<p class="lead">.*?</p>', markup, re.S)[0])


def along(chance, formula="y ~ ns(x, 7)", **spec):
    rows = [(x, chance(x), 100) for x in np.arange(0, 10.1, 0.25)]
    return lead_of(report(formula, "x", rows, **spec))


def test_a_wave_is_no_plateau():
    lead = along(lambda x: expit(1.5 * np.sin(1.3 * x)))
    assert "not steadily" in lead
    assert "either side" not in lead


def test_a_peak_is_placed_by_the_curve_whatever_values_are_compared():
    lead = along(lambda x: expit(1 - 0.3 * (x - 5) ** 2), variables={"x": {"compare": [1, 2]}})
    assert "highest near x 5" in lead


def test_a_trough_in_the_odds_is_read_on_the_log_scale():
    lead = along(lambda x: expit(0.15 * (x - 5) ** 2 - 2), study="case-control")
    assert "lowest near x 5" in lead


# Within each shop the offer sells less, but it is made mostly in the shops that sell more.
SIMPSON = [
    (shop, offer, expit(shop - 2.5 - 0.5 * offer), 20 + 80 * (shop if offer else 5 - shop))
    for shop in range(6)
    for offer in (0, 1)
]


@pytest.mark.parametrize(
    ("term", "proviso"),
    [
        ("(1 | shop)", "Within the same shop, those with an offer had a lower chance"),
        ("strata(shop)", "Within the same matched set, those with an offer had lower odds"),
        ("offset(shop)", "By the model’s estimate, those with an offer had a lower chance"),
    ],
)
def test_an_answer_against_the_counts_says_so(term, proviso):
    lead = lead_of(report(f"y ~ offer + {term}", "shop offer", SIMPSON))
    assert lead.startswith(proviso)
    assert "The raw figures point the other way" in lead


def test_so_does_that_for_a_number_or_for_several_variables():
    rows = [(s, s + x, expit(1.5 * s - 3 - 0.5 * x), 100) for s in range(5) for x in (0, 1, 2)]
    one = lead_of(report("y ~ price + shop", "shop price", rows, focus="price"))
    assert one.startswith("Like for like, the chance of a sale falls")
    assert "The raw figures point the other way" in one
    assert "Like for like, the chance" in lead_of(report("y ~ price + shop", "shop price", rows))


def test_a_link_that_lies_in_a_small_level_names_it():
    towns = [("Leeds", 0.2, 1000), ("York", 0.2, 1000), ("Hull", 0.2, 1000), ("Bath", 0.2, 1000)]
    rows = [
        (town, x, share, size) for town, share, size in [*towns, ("Ely", 0.8, 50)] for x in (0, 1)
    ]
    for formula in ("y ~ town", "y ~ town + x"):
        markup = report(formula, "town x", rows)
        assert re.search("higher (for|in) Ely, a small one", lead_of(markup))
        assert re.search(r"80 in 100 (for|in) Ely \(a group of 100\)", section(markup, "summary"))


def test_a_variable_judged_with_another_gets_no_direction_from_it():
    rows = [(0, 0, 0.5, 1000), *((1, n, expit((n - 10.2) / 4), 100) for n in range(1, 20, 2))]
    lead = lead_of(report("y ~ member + visits", "member visits", rows, focus="member"))
    assert lead.startswith("The chance of a sale is linked with member or visits.")


def test_a_link_at_the_far_end_of_a_scale_is_not_given_to_the_target():
    counts = {"Drug": [100, 200, 100], "Diet": [20, 280, 100]}
    levels = ["dead", "ill", "cured"]
    cells = [(arm, *pair) for arm in counts for pair in zip(levels, counts[arm], strict=True)]
    spec = {"formula": "state ~ arm", "family": "ordinal", "levels": levels, "target": "cured"}
    frame = pd.DataFrame(cells, columns=["arm", "state", "n"])
    lead = lead_of(page(analyze(spec | {"frequency": "n"}, frame)))
    assert "cured" not in lead
    assert "dying is higher for Drug than for Diet: 25 against 5 in 100" in lead


def test_the_penalty_never_gives_the_higher_odds_to_a_level_with_no_cases():
    rows = [("Ely", 0, 12), ("York", 0.002, 2000)]
    assert "times as high" not in section(
        report("y ~ town", "town", rows, study="case-control"), "summary"
    )


@pytest.mark.parametrize(("share", "stands_out"), [(0.10, True), (0.13, False)])
def test_a_range_that_leaves_out_zero_beside_no_clear_link_is_explained(share, stands_out):
    # Against 17 in 100, 10 in 100 gives z = 2.3, while the test of all three levels has p = 0.06.
    rows = [("a", 0.17, 300), ("b", 0.165, 200), ("c", share, 200)]
    first = section(report("y ~ g", "g", rows), "summary")
    assert "not enough to say" in first
    assert ("the widest gap can look this large" in first) == stands_out
    assert ("could be anywhere from" in first) != stands_out


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ ns(x, 5)", "y ~ x + offer"])
def test_a_jump_beyond_the_compared_values_is_told_by_its_counts(formula):
    rows = [(x, offer, 0.6 if x > 95 else 0.1, 20) for x in range(101) for offer in (0, 1)]
    text = section(report(formula, "x offer", rows), "summary")
    assert re.search(
        r"200 records where it is above 95, the rate of a sale was 60 in 100, against 10", text
    )
    assert not re.search("slightly|either side|mattered most", text)


def nominal_report(name, outcomes, counts):
    """`counts` has, for each site, the number with each outcome."""
    rows = [
        (site, outcome, count)
        for site, own in counts.items()
        for outcome, count in zip(outcomes, own, strict=True)
    ]
    spec = {"formula": f"{name} ~ site", "family": "nominal", "frequency": "n"}
    return page(analyze(spec, pd.DataFrame(rows, columns=["site", name, "n"])))


def test_another_outcome_is_not_called_highest_in_one_of_two_level_groups():
    counts = {"east": (700, 250, 50), "north": (500, 410, 90), "west": (480, 440, 80)}
    markup = nominal_report("answer", ("support", "oppose", "unsure"), counts)
    second = lead_of(markup).split(". ")[-1]
    assert all(word in second for word in ("oppose", "higher", "north", "west"))


DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


def test_levels_are_much_the_same_only_where_every_gap_is_bounded():
    def by_day(last_size):
        sizes = [2000, 2000, 2000, 2000, last_size]
        rows = zip(DAYS, (0.49, 0.5, 0.51, 0.5, 0.5), sizes, strict=True)
        return report("y ~ day", "day", list(rows))

    assert "much the same in every group" in lead_of(by_day(2000))
    # 2 + 1.96 * sqrt(2 * 0.25 / 2000) = 5.1 points, rounded up.
    assert "by more than 6 percentage points" in section(by_day(2000), "summary")
    assert "much the same" not in lead_of(by_day(20))


def test_three_levels_are_all_told_and_days_keep_the_calendar_s_order():
    rows = [
        (day, shop, chance + 0.1 * (shop == "a"), 1000)
        for day, chance in zip(DAYS, (0.4, 0.6, 0.2), strict=False)
        for shop in "ab"
    ]
    ranked = section(report("y ~ day + shop", "day shop", rows), "summary")
    assert "65 in 100 for Tuesday, 45 for Monday and 25 for Wednesday" in ranked
    days = [(day, 0.1 * at, 500) for at, day in zip((3, 1, 4, 2), DAYS[1:], strict=True)]
    counted = re.search("The rate was .*", section(report("y ~ day", "day", days), "summary"))[0]
    assert re.findall(r"\w+day", counted) == DAYS[1:]


def test_a_rank_within_the_margins_is_hedged_and_a_wide_open_link_is_not_dismissed():
    def summary(size):
        rows = [
            (day, shop, 0.2 + 0.4 * (day == "Monday") + 0.3 * (shop == "a"), size)
            for day in DAYS[:2]
            for shop in "ab"
        ]
        return section(report("y ~ day + shop", "day shop", rows), "summary")

    # The gaps differ by 10 points, and each has a margin near 1.96 * sqrt(0.2 / size).
    assert "Day seems to have mattered most" in summary(50)
    assert "Day mattered most" in summary(5000)
    rows = [("Monday", "a", 0.8, 200), ("Tuesday", "a", 0.2, 200)]
    rows += [("Monday", "b", 0.8, 5), ("Tuesday", "b", 0.4, 5)]
    few = section(report("y ~ day + shop", "day shop", rows), "summary")
    assert "For shop, the only other factor looked at, no link is clear" in few
    assert "For shop, the data are not enough to say" in few


def test_a_doubled_rate_in_unlike_batches_is_unsettled_and_the_page_says_why():
    sales = [(10, 900), (30, 70), (20, 20), (5, 995), (12, 88), (10, 20)]
    frame = pd.DataFrame(sales, columns=["sold", "unsold"]).assign(shop=["a"] * 3 + ["b"] * 3)
    markup = page(analyze({"formula": "cbind(sold, unsold) ~ shop", "family": "binary"}, frame))
    assert lead_of(markup).startswith("The data are not enough to say.")
    summary = section(markup, "summary")
    assert "they were counted in 6 batches" in summary
    assert "could be anywhere from" not in summary  # it would reach below a chance of nothing


def test_two_groups_get_the_rate_of_each_of_a_few_outcomes():
    counts = {"east": (410, 350, 240), "west": (320, 340, 340)}
    summary = section(nominal_report("pick", ("tea", "milk", "soda"), counts), "summary")
    assert re.search("34 in 100 in the west group .* against 24 in 100 in the east", summary)
    assert "For “milk”, the rate was 34 against 35. For “tea”, it was 32 against 41." in summary


def test_a_numbered_level_keeps_its_name_in_the_ranked_chart():
    rows = [(grade, shop, 0.2 * grade, 500) for grade in (1, 2, 3) for shop in "ab"]
    summary = section(report("y ~ factor(grade) + shop", "grade shop", rows), "summary")
    (chart,) = [line for line in summary.splitlines() if "60%" in line]
    assert "Grade 1" in chart and "Grade 3" in chart
