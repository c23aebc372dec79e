"""Charts are read back from their SVG, and their texts measured with the font files themselves."""

import functools
import io
import re
from dataclasses import replace
from itertools import combinations
from math import log
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageFont
from scipy import ndimage

from logitreport.render import charts, lettering
from logitreport.render.charts import (
    Axis,
    DrawnLine,
    ForestRow,
    IconGroup,
    Marks,
    OutcomeKey,
    SharesBar,
)
from logitreport.render.charts.canvas import BLUE, GREY, ORANGE, svg_size
from tests.render.charts.gallery import LONG, bars, gallery, interval, line

NAMINGS = {
    "plain": lambda short: short,
    "long": lambda short: f"{LONG} {short}",
    "unbroken": lambda short: "W" * 300 + short,
    "markup": lambda short: f'</text><a b="&">\x00{short}\n{{{{ 1 }}}} $x$',
}


@functools.cache
def font(bold):
    return ImageFont.truetype(
        lettering.FONTS / f"ReportSans-{'Bold' if bold else 'Regular'}.ttf", 2048
    )


def texts(svg):
    """Each text with its size and its box: left, top, right, bottom."""
    root = ElementTree.fromstring(svg)
    for text in root.findall("{*}text"):
        size = float(text.get("font-size", root.get("font-size")))
        width = font(text.get("font-weight") == "bold").getlength(text.text or "") * size / 2048
        left = float(text.get("x")) - width * {"middle": 0.5, "end": 1}.get(
            text.get("text-anchor"), 0
        )
        y = float(text.get("y"))
        yield text.text, size, (left, y - 0.73 * size, left + width, y + 0.21 * size)


def middle_of(svg, words):
    (left, top, right, bottom), *_ = (box for text, _, box in texts(svg) if text == words)
    return (left + right) / 2, (top + bottom) / 2 - 0.8


def strokes(svg, **attributes):
    """The corners of each stroke that is drawn with these attributes."""
    for path in ElementTree.fromstring(svg).findall("{*}path"):
        if all(path.get(key.replace("_", "-")) == value for key, value in attributes.items()):
            for stroke in path.get("d").split("M")[1:]:
                corners = re.split("[az]", stroke)[0].split("L")
                yield [tuple(map(float, corner.split())) for corner in corners]


def assert_readable(chart):
    for svg in filter(None, (chart.svg, chart.phone_svg)):
        width, height = svg_size(svg)
        found = list(texts(svg))
        for words, size, (left, top, right, bottom) in found:
            assert size >= 9
            assert min(left, top, width - right, height - bottom) > -0.3, words
        for (one, _, a), (other, _, b) in combinations(found, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)
    assert svg_size(chart.svg)[1] < 620


@pytest.mark.parametrize("naming", NAMINGS)
def test_text_is_large_enough_and_never_clipped_or_overlapping(naming):
    for chart in gallery(NAMINGS[naming]).values():
        assert_readable(chart)


def test_labels_and_alt_text_stay_text():
    chart = charts.icon_chart([IconGroup('<b a="&">', 5, "5 in 100")], "Yes", "No")
    assert '<b a="&">' in [words for words, *_ in texts(chart.svg)]
    assert 'alt="&#34;&gt;&lt;script&gt;"' in chart.picture('"><script>')


@pytest.mark.parametrize("seed", range(40))
def test_any_range_gets_readable_ticks(seed):
    rng = np.random.default_rng(seed)
    kind = ["linear", "log", "dates"][seed % 3]
    low, span = 10 ** rng.uniform(-7, 9), 10 ** rng.uniform(-2, 4)
    ends = {
        "linear": (-low, low * (span - 1)),
        "log": (low, low * (1 + span)),
        "dates": (15_000, 15_001 + int(10 * span)),
    }[kind]
    x = np.linspace(*ends, 9).tolist()
    axis = Axis("x", kind == "log", kind == "dates")
    chart = charts.curve_chart([line("", x, lambda _: -seed / 4)], axis, "y")
    assert_readable(chart)
    assert (
        sum(bool(re.fullmatch(r"[−\d][-\d,.e+−]*", words)) for words, *_ in texts(chart.svg)) >= 2
    )
    ratio = 10 ** rng.uniform(-0.1 * seed, 0.1 * seed)
    row = ForestRow("a", "b", interval(ratio, ratio / (1 + span), ratio * (1 + span)))
    (forest,) = charts.forest_charts([row], "x", "n")
    assert_readable(forest)
    assert "1" in [words for words, *_ in texts(forest.svg)]


@pytest.mark.parametrize(
    ("seen", "is_log", "labels"),
    [
        ([0.125, 0.25, 0.5, 1, 4], True, "0.125 0.25 0.5 1 2 4"),
        ([-0.1, 0.1, 0.2], False, "−0.1 0 0.1 0.2"),
        ([1, 2, 5], True, "1 2 5"),
        ([3], False, "3"),
    ],
)
def test_ticks_at_the_values_seen_leave_no_gap_in_an_even_series(seen, is_log, labels):
    _, ticks = Axis("Dose", log=is_log).lay_out(seen, 0, 400, seen)
    assert [label for _, label in ticks] == labels.split()


def test_a_curve_passes_through_its_values_on_a_log_axis_in_real_doses():
    doses = [0.125, 0.5, 4]
    marks = Marks(doses, [0, 8, 7], [11, 4, 0], "Cured", "Died")
    curve = DrawnLine("", doses, [0.2, 0.6, 1.0], [None] * 3, [None] * 3)
    svg = charts.curve_chart([curve], Axis("Dose", log=True), "Chance", marks).svg
    (points,) = strokes(svg, stroke_width="1.8")
    for (x, y), dose, percent in zip(
        points, ["0.125", "0.5", "4"], ["20%", "60%", "100%"], strict=True
    ):
        assert (x, y) == pytest.approx(
            (middle_of(svg, dose)[0], middle_of(svg, percent)[1]), abs=0.3
        )
    assert (points[1][0] - points[0][0]) / (points[2][0] - points[0][0]) == pytest.approx(
        2 / 5, abs=1e-3
    )


def test_a_date_tick_stands_at_its_day():
    new_year = 19723  # 2024-01-01 is 54 years of 365 days, and 13 leap days, after 1970-01-01
    days = [new_year - 900, new_year, new_year + 1500]
    svg = charts.curve_chart([line("", days, lambda _: 0)], Axis("Day", dates=True), "y").svg
    (points,) = strokes(svg, stroke_width="1.8")
    assert points[1][0] == pytest.approx(middle_of(svg, "2024")[0], abs=0.05)


def test_each_observation_has_its_own_mark_with_events_above_and_others_below():
    marks = Marks([1, 1.01, 2], [7, 9, 1], [12, 0, 3], "Cured", "Died")
    svg = charts.curve_chart([line("", [1, 2], lambda _: 2)], Axis("x"), "y", marks).svg
    # The first of each is the sample in the key.
    plusses = [stroke[0] for stroke in strokes(svg, stroke=BLUE, stroke_width="0.9")][2::2]
    circles = [stroke[0] for stroke in strokes(svg, stroke=GREY, stroke_width="0.7")][1:]
    assert (len(plusses), len(circles)) == (17, 15)
    assert max(y for _, y in plusses) < middle_of(svg, "100%")[1]
    assert min(y for _, y in circles) > middle_of(svg, "0%")[1]
    for a, b in combinations(plusses + circles, 2):
        assert max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 4.2


def test_counted_shares_stand_at_their_values_and_too_many_observations_get_no_marks():
    marks = Marks([1, 2], [500, 250], [100_000, 5000 * 4], "Yes", "No")
    drawn = replace(line("", [1, 2], lambda _: 0), seen=[(1, 0.2), (2, 0.8)])
    svg = charts.curve_chart([drawn], Axis("x"), "y", marks, seen_label="Counted").svg
    _, *diamonds = strokes(svg, fill=ORANGE)
    for (left, top, *_), x, y in zip(diamonds, ["1", "2"], ["20%", "80%"], strict=True):
        assert top[0] == pytest.approx(middle_of(svg, x)[0], abs=0.3)
        assert left[1] == pytest.approx(middle_of(svg, y)[1], abs=0.3)
    assert not list(strokes(svg, stroke=BLUE, stroke_width="0.9"))


def test_a_ranked_line_runs_between_its_two_chances():
    ends = charts.SpanEnd("men", 0.2, "a"), charts.SpanEnd("women", 0.6, "b")
    svg = charts.ranked_chart([charts.Span("Sex", *ends)], "x").svg
    (drawn,) = strokes(svg, stroke_width="3")
    ticks = [middle_of(svg, tick)[0] for tick in ("20%", "60%")]
    assert [x for x, _ in drawn] == pytest.approx(ticks, abs=0.3)


def test_bars_side_by_side_start_from_zero_on_one_scale():
    rows = [
        charts.LevelRow("a", [charts.Bar(raw, "b"), charts.Bar(fair, "c")])
        for raw, fair in [(0.2, 0.6), (0.3, 0.15)]
    ]
    svg = charts.levels_chart(rows, "x", ["Raw", "Fair"]).svg
    boxes = [*strokes(svg, fill="#b4bcc5"), *strokes(svg, fill=BLUE)]
    widths = np.array([box[1][0] - box[0][0] for box in boxes])
    assert widths / widths[0] == pytest.approx([1, 1.5, 3, 0.75], abs=1e-3)


def test_a_pin_stands_on_its_point():
    pin = charts.Pin(2, 0.6, "60% at 2")
    svg = charts.curve_chart([line("", [1, 3], lambda _: 0)], Axis("x"), "y", pins=[pin]).svg
    ((*_, (x, y)),) = strokes(svg, stroke=BLUE, stroke_width="0.6")
    assert (x, y) == pytest.approx((middle_of(svg, "2")[0], middle_of(svg, "60%")[1]), abs=0.3)


def test_the_words_of_two_near_pins_stand_side_by_side_above_the_plot():
    pins = [charts.Pin(2.95, 0.1, "10% at 2.95"), charts.Pin(3, 0.6, "60% at 3")]
    svg = charts.curve_chart([line("", [1, 3], lambda _: 0)], Axis("x"), "y", pins=pins).svg
    (left, height), (right, same_height) = (middle_of(svg, pin.text) for pin in pins)
    assert height == same_height < middle_of(svg, "60%")[1]
    assert right - left > 45


def test_a_curve_breaks_where_it_has_no_estimate():
    broken = DrawnLine("", [1, 2, 3, 4, 5], [0.3, 0.4, None, 0.5, 0.6], [0.1] * 5, [0.9] * 5)
    svg = charts.curve_chart([broken], Axis("x"), "y").svg
    assert [len(stroke) for stroke in strokes(svg, stroke_width="1.8")] == [2, 2]


def test_a_forest_row_spans_its_limits_on_a_log_axis():
    (chart,) = charts.forest_charts([ForestRow("a", "b", interval(2, 0.5, 5))], "x", "n")
    ((low, high),) = strokes(chart.svg, stroke=BLUE)
    one = middle_of(chart.svg, "1")[0]
    assert low[0] == pytest.approx(middle_of(chart.svg, "0.5")[0], abs=0.05)
    assert (high[0] - one) / (one - low[0]) == pytest.approx(log(5) / log(2), abs=0.01)


@pytest.mark.parametrize(
    ("ratio", "arrows", "dots"),
    [
        (interval(2, 1, 4), 0, 1),
        (interval(22, 2.2, 3100), 1, 1),
        (interval(2, 1, None), 1, 1),
        (interval(2, None, None), 2, 1),
        (interval(1e9, 2, 1e20), 1, 0),
        (interval(0.0, 0.0, 0.5), 1, 0),
        (interval(None, None, None), 0, 0),
    ],
)
def test_what_lies_beyond_the_axis_gets_an_arrow_and_no_dot(ratio, arrows, dots):
    (chart,) = charts.forest_charts([ForestRow("a", "b", ratio)], "x", "n")
    assert sum(len(stroke) == 3 for stroke in strokes(chart.svg, stroke=BLUE)) == arrows
    assert len(list(strokes(chart.svg, fill=BLUE))) == dots


def test_many_rows_are_shared_among_page_sized_charts_that_repeat_their_heading():
    ratio = interval(2, 1, 4)
    rows = [ForestRow(f"level {n}", "2", ratio, ratio, "Clinic", "Panel") for n in range(90)]
    made = charts.forest_charts(rows, "x", "n", "Adjusted", "Unadjusted")
    assert [index for chart in made for index in chart.rows] == list(range(90))
    for chart in made:
        assert_readable(chart)
        shown = {"Clinic", "Panel", *(f"level {n}" for n in chart.rows)}
        assert shown <= {words for words, *_ in texts(chart.svg)}


@pytest.mark.parametrize("outcomes", [2, 30, 100])
def test_many_outcomes_still_fit_a_page(outcomes):
    names = OutcomeKey([f"{LONG} {n}" for n in range(outcomes)])
    assert_readable(charts.shares_chart(bars([f"group {n}" for n in range(8)], outcomes), names))


@pytest.mark.parametrize("count", [0, 43, 100])
def test_an_icon_array_shows_the_count_of_the_sentence(count):
    svg = charts.icon_chart([IconGroup("", count, "")], "", "").svg
    png = resvg_py.svg_to_bytes(svg, dpi=96, zoom=4, skip_system_fonts=True)
    red, _, blue = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int).transpose(2, 0, 1)
    # The key adds one icon of each kind.
    assert ndimage.label(blue - red > 150)[1] == count + 1
    assert ndimage.label(red < 220, np.ones((3, 3)))[1] == 102


@pytest.mark.parametrize("darkest_first", [False, True])
def test_ordered_shares_keep_their_sizes_and_darken_toward_the_target(darkest_first):
    outcomes = OutcomeKey(["Low", "Medium", "High"], True, darkest_first)
    chart = charts.shares_chart([SharesBar("a", [0.2, 0.3, 0.5], ["20", "30", "50"])], outcomes)
    boxes = [list(strokes(chart.svg, fill=colour))[-1] for colour in outcomes.colours()]
    widths = np.array([box[1][0] - box[0][0] for box in boxes])
    assert widths / widths.sum() == pytest.approx([0.2, 0.3, 0.5], abs=1e-4)
    greys = [Image.new("RGB", (1, 1), c).convert("L").getpixel((0, 0)) for c in outcomes.colours()]
    assert all(np.diff(greys) * (1 if darkest_first else -1) > 50)


def test_calibration_and_roc_are_square_and_plot_each_point_the_right_way_round():
    group = {"n": 19, "predicted": 0.2, "observed": 0.6, "ci_low": 0.4, "ci_high": 0.8}
    calibration = charts.calibration_chart([group], "x", "y", "d", "Sizes").svg
    roc = charts.roc_chart([0, 0.2, 1], [0, 0.8, 1], "x", "y", "d", "a").svg
    for svg, width in ((calibration, "0.9"), (roc, "1.6")):
        (left, bottom), (right, top) = next(strokes(svg, stroke_dasharray="3 2"))
        x, y = next(strokes(svg, stroke_width=width))[1]
        assert right - left == pytest.approx(bottom - top)
        assert ((x - left) / (right - left), (bottom - y) / (bottom - top)) == pytest.approx(
            (0.2, 0.8)
        )


def test_a_log_axis_that_reaches_zero_is_drawn_straight():
    svg = charts.curve_chart([line("", [0, 1, 4], lambda _: 0)], Axis("x", log=True), "y").svg
    ((a, _), (b, _), (c, _)), *_ = strokes(svg, stroke_width="1.8")
    assert (b - a) / (c - a) == pytest.approx(1 / 4, abs=1e-3)


def test_a_forest_is_split_between_panels_rather_than_within_one():
    ratio = interval(2, 1, 4)
    rows = [ForestRow("a", "2", ratio, panel=str(n // 7)) for n in range(35)]
    starts = [chart.rows[0] for chart in charts.forest_charts(rows, "x", "n")]
    assert starts in ([0, 14], [0, 21])
