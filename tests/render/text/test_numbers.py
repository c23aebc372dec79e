import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitreport.render import numbers
from logitreport.render.gaps import rounded_gap

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


def read(text):
    return float(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (7.514, "7.5"),
        (3.96, "4.0"),
        (9.96, "10"),
        (0.4, "0.40"),
        (0.125, "0.13"),
        (3121, "3,100"),
        (1.032, "1.03"),
        (1.051, "1.05"),
        (1.14, "1.14"),
        (1.00042, "1.0004"),
        (0.9962, "0.996"),
        (0.99, "0.99"),
        (1 + 1e-12, "1.00"),
        (4e12, "over 1,000,000"),
        (0.0, "under 0.000001"),
    ],
)
def test_a_ratio_has_the_digits_that_show_how_far_it_is_from_one(value, written):
    assert numbers.ratio(value) == written


def test_limits_that_would_look_equal_get_more_digits():
    assert numbers.ratio_with_limits(1.512, 1.497, 1.528) == ("1.51", "1.50", "1.53")


def test_set_decimals_give_way_where_they_would_hide_a_limit():
    assert numbers.ratio_with_limits(7.514, 3.1, 26.44, 2) == ("7.51", "3.10", "26.44")
    assert numbers.ratio_with_limits(0.02, 0.004, 0.1, 2) == ("0.020", "0.004", "0.100")


def test_a_wide_interval_does_not_get_an_overprecise_estimate():
    assert numbers.ratio_with_limits(1.0003, 0.5, 2.0) == ("1.00", "0.50", "2.00")


@seeded
@given(st.floats(-5, 5), st.floats(1e-4, 3))
def test_a_rounded_limit_stays_on_its_side_of_one(centre, width):
    values = [2.0 ** (centre + shift) for shift in (0, -width, width)]
    written = numbers.ratio_with_limits(*values)
    assert len({len(text.partition(".")[2]) for text in written}) == 1
    _, low, high = map(read, written)
    assert low < high
    for shown, exact in ((low, values[1]), (high, values[2])):
        assert abs(exact - 1) < 1e-6 or (shown > 1, shown < 1) == (exact > 1, exact < 1)


@seeded
@given(st.floats(0.01, 0.99), st.floats(0.01, 0.99), st.floats(1e-4, 0.5))
def test_a_rounded_difference_lies_in_its_rounded_interval(first, second, margin):
    exact = second - first
    gap = rounded_gap(first, second, {"ci_low": exact - margin, "ci_high": exact + margin}, 100)
    assert gap.size == pytest.approx(100 * exact, rel=0.1, abs=0.5)
    assert -100 <= gap.low <= gap.size <= gap.high <= 100
    assert (gap.low > 0, gap.high < 0) == (exact > margin, exact < -margin)


@pytest.mark.parametrize(
    ("value", "written"),
    [(1e-9, "< 0.001"), (0.0012, "0.001"), (0.04999, "0.0499"), (0.074, "0.074"), (1, "> 0.99")],
)
def test_a_p_value_is_never_zero_and_never_rounded_up_to_five_percent(value, written):
    assert numbers.p_value(value) == written


@pytest.mark.parametrize(
    ("shares", "out_of"),
    [([0.69, 0.31], 100), ([0.95, 0.05], 100), ([0.96, 0.04], 1000), ([0.0045, 0.9955], 10_000)],
)
def test_the_denominator_lets_the_rarer_side_reach_five(shares, out_of):
    assert numbers.denominator(shares) == out_of


@pytest.mark.parametrize(
    ("odds", "pair"),
    [
        (3, ("3", "1")),
        (0.34, ("1", "3")),
        (1.95, ("2", "1")),
        (1.5, ("3", "2")),
        (0.14, ("1", "7")),
    ],
)
def test_odds_are_said_in_small_whole_numbers(odds, pair):
    assert numbers.odds_pair(odds) == pair


@pytest.mark.parametrize(
    ("share", "written"), [(0, "0%"), (0.0031, "0.31%"), (0.537, "54%"), (0.9993, "99.93%")]
)
def test_a_percentage_is_none_or_all_only_if_it_is(share, written):
    assert numbers.percent(share) == written


@pytest.mark.parametrize(
    ("value", "written"), [(-0.0, "0"), (2019.0, "2019"), (10_000, "10,000"), (-0.125, "−0.125")]
)
def test_a_value_is_written_as_typed(value, written):
    assert numbers.plain(value) == written
