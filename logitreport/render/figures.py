"""Which chart shows a comparison, and the words in and around it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from logitreport.render import charts, numbers
from logitreport.render.blocks import Figure, paragraph
from logitreport.render.numbers import listing
from logitreport.render.wording import Wording
from logitreport.results import Curve, CurveLine, OddsRatio
from logitreport.results.values import Interval, Value

MOST_FOREST_ROWS = 60
_MOST_LINES = 12
_MOST_POINTS, _LEAST_IN_POINT = 14, 10
_MOST_IN_ALT = 6

Groups = Sequence[tuple[str, Sequence[float]]]


def figure(chart: charts.Chart, alt: str, caption: str) -> Figure:
    return Figure(chart.picture(alt), caption, chart.height)


def _averaged(words: Wording) -> str | None:
    return words.say("figure.averaged") if len(words.predictors) > 1 else None


def group_label(words: Wording, values: Mapping[str, Value]) -> str:
    return ", ".join(words.group(*pair) for pair in values.items())


def icon_figure(
    words: Wording, outcome: str, groups: Sequence[tuple[str, float]], places: int = 0
) -> Figure:
    icons = [
        charts.IconGroup(
            label,
            int(numbers.rounded(share * words.out_of)),
            words.say("figure.icons.count", chance=words.chance(share, places)),
        )
        for label, share in groups
    ]
    legend = words.outcome_head(outcome), words.outcome_head(words.response["reference"] or "")
    shown = "; ".join(f"{icon.label}: {icon.text}" for icon in icons)
    caption = words.say("figure.icons.caption", is_grid=words.out_of <= 1000)
    return figure(
        charts.icon_chart(icons, words.out_of, *legend),
        words.say("figure.icons.alt", groups=shown),
        paragraph(caption, _averaged(words)),
    )


def _outcomes(words: Wording) -> charts.OutcomeKey:
    levels = words.response["levels"]
    return charts.OutcomeKey(
        [words.outcome_head(level) for level in levels],
        ordered=words.family == "ordinal",
        darkest_first=words.response["target"] == levels[0],
    )


def _split(words: Wording, shares: Sequence[float]) -> str:
    pairs = zip(words.response["levels"], shares, strict=True)
    return ", ".join(
        words.say(
            "figure.shares.part", chance=words.chance(part), outcome=words.outcome_head(level)
        )
        for level, part in pairs
    )


def shares_figures(words: Wording, groups: Groups) -> list[Figure]:
    bars = [
        charts.SharesBar(
            label,
            [max(share, 0) for share in shares],
            [words.chance(share) for share in shares],
        )
        for label, shares in groups
    ]
    caption = paragraph(words.say("figure.shares.caption"), _averaged(words))
    figures = []
    for chart in charts.shares_charts(bars, _outcomes(words)):
        shown = [f"{groups[at][0]}: {_split(words, groups[at][1])}" for at in chart.rows]
        alt = words.say("figure.shares.alt", groups="; ".join(shown[:_MOST_IN_ALT]))
        figures.append(figure(chart, alt, caption))
    return figures


def _axis(words: Wording, curve: Curve) -> charts.Axis:
    name = curve["variable"]
    return charts.Axis(words.titled(name), curve["log_axis"], words.variables[name]["is_date"])


def _known(line: CurveLine) -> list[tuple[float, float]]:
    return [(x, y) for x, y in zip(line["x"], line["estimate"], strict=True) if y is not None]


def _bands_figure(words: Wording, curve: Curve, given: Mapping[str, Value]) -> Figure | None:
    lines = [line for line in curve["lines"] if line["given"] == given]
    if not lines or any(None in line["estimate"] for line in lines):
        return None
    x, name = lines[0]["x"], curve["variable"]
    shares = [[max(y or 0, 0) for y in line["estimate"]] for line in lines]
    title = words.say("figure.bands.axis")
    ends = [
        f"{words.setting(name, x[at])}: {_split(words, [share[at] for share in shares])}"
        for at in (0, -1)
    ]
    caption = words.say("figure.bands.caption", name=words.name(name), given=words.places(given))
    return figure(
        charts.bands_chart(x, shares, _outcomes(words), _axis(words, curve), title),
        words.say("figure.shares.alt", groups="; ".join(ends)),
        paragraph(caption, _averaged(words)),
    )


def _line_label(words: Wording, line: CurveLine, is_ratio: bool) -> str:
    has_outcome = is_ratio and (words.family == "nominal" or line["outcome"] in words.cuts)
    parts = [group_label(words, line["given"]), has_outcome and words.odds_of(line["outcome"])]
    return ", ".join(part for part in parts if part)


def _marks(words: Wording, curve: Curve) -> charts.Marks:
    sides = [words.response["target"] or "", words.response["reference"] or ""]
    at = [words.response["levels"].index(side) for side in sides]
    events, others = ([counts[side] for counts in curve["bin_counts"]] for side in at)
    return charts.Marks(curve["bin_x"], events, others, *map(words.outcome_head, sides))


def _curve_alt(words: Wording, variable: str, line: CurveLine, kind: str) -> str:
    """Its two ends, and the peak or trough that they would hide."""
    show = words.chance if kind == "curve" else numbers.ratio
    points = _known(line)
    (x0, y0), (x1, y1) = points[0], points[-1]
    x, y = max(points, key=lambda point: max(point[1] - max(y0, y1), min(y0, y1) - point[1]))
    return words.say(
        f"figure.{kind}.alt",
        line=_line_label(words, line, kind != "curve"),
        outcome=words.chance_of(line["outcome"]),
        y0=show(y0),
        y1=show(y1),
        start=words.place(variable, x0),
        end=words.place(variable, x1),
        turn=show(y) not in (show(y0), show(y1)) and show(y),
        at_turn=words.place(variable, numbers.round_within(x, x0, x1)),
    )


def _counted(words: Wording, curve: Curve, outcome: str) -> charts.Counted:
    """Neighbouring bins are joined, so that no point rests on a handful."""
    at = words.response["levels"].index(outcome)
    sizes = [sum(counts) for counts in curve["bin_counts"]]
    shares = [shares[at] for shares in curve["bin_shares"]]
    wanted = min(max(sum(sizes) / _MOST_POINTS, _LEAST_IN_POINT), sum(sizes) / 3) * 0.8
    far = (curve["bin_x"][-1] - curve["bin_x"][0]) / 2  # a point must not stand in such a gap
    runs: list[list[tuple[float, float, float]]] = [[]]
    for x, share, size in zip(curve["bin_x"], shares, sizes, strict=True):
        if size:
            if runs[-1] and (
                sum(one[2] for one in runs[-1]) >= wanted or x - runs[-1][-1][0] > far
            ):
                runs.append([])
            runs[-1].append((x, share or 0, size))
    is_near = len(runs) > 1 and runs[-1][0][0] - runs[-2][-1][0] <= far
    if is_near and sum(one[2] for one in runs[-1]) < wanted / 2:
        runs[-2:] = [runs[-2] + runs[-1]]
    points = []
    for run in runs:
        xs, parts, weights = zip(*run, strict=True)
        points.append((fmean(xs, weights), fmean(parts, weights)))
    return charts.Counted(words.say("figure.counted"), points)


def curve_figure(
    words: Wording, variable: str, given: Mapping[str, Value], outcome: str | None = None
) -> Figure | None:
    """`given` is the group to show where the chart cannot hold them all.

    Of several outcomes, it shows the one asked for, or else all as bands.
    """
    curve = next((one for one in words.results["curves"] if one["variable"] == variable), None)
    if curve is None:
        return None
    is_ratio, is_binary = curve["scale"] == "odds-ratio", words.family == "binary"
    if not (is_binary or is_ratio or outcome):
        return _bands_figure(words, curve, given)
    outcome = outcome or words.response["target"] or ""
    known = [
        line
        for line in curve["lines"]
        if len(_known(line)) > 1 and (is_ratio or line["outcome"] == outcome)
    ]
    known = [line for line in known if line["given"]] or known
    lines = known
    if len(known) > _MOST_LINES:
        lines = sorted(known, key=lambda line: line["given"] != given)[:_MOST_LINES]
    if not lines:
        return None
    kind = "ratio_curve" if is_ratio else "curve"
    is_one_plot = len(lines) <= 4 and bool(curve["bin_x"])
    marks = _marks(words, curve) if is_binary and is_one_plot else None
    # Shares over all groups together would follow none of their lines.
    has_points = is_one_plot and len(lines) == 1 and not is_ratio
    counted = _counted(words, curve, outcome) if has_points else None
    slots = {"name": words.name(variable), "outcome": words.chance_of(outcome)}
    drawn = [
        charts.DrawnLine(
            _line_label(words, one, is_ratio),
            one["x"],
            one["estimate"],
            one["ci_low"],
            one["ci_high"],
        )
        for one in lines
    ]
    title = words.say(f"figure.{kind}.axis", **slots)
    chart = charts.curve_chart(drawn, _axis(words, curve), title, marks, is_ratio, counted)
    alts = [_curve_alt(words, variable, line, kind) for line in lines]
    base = words.setting(variable, words.variables[variable]["values"][0])
    caption = paragraph(
        words.say(f"figure.{kind}.caption", base=base, **slots),
        None if is_ratio else _averaged(words),
        counted and words.say("figure.points"),
        marks and marks.one_each and words.say("figure.marks.each"),
        None if lines is known else words.say("figure.some", shown=len(lines), count=len(known)),
    )
    return figure(chart, paragraph(*alts), caption)


def _drawn(ratio: Interval | None) -> Interval | None:
    if ratio is None or ratio["estimate"] is None:
        return None
    # Without an interval it is a point alone, since arrows would mean a wide one.
    if ratio["ci_low"] is None and ratio["ci_high"] is None:
        point = ratio["estimate"]
        return {"estimate": point, "ci_low": point, "ci_high": point}
    return ratio


def forest_row(
    words: Wording,
    ratio: Interval,
    label: str,
    name: str,
    odds_of: str,
    unadjusted: Interval | None = None,
) -> charts.ForestRow:
    text = words.ratio_cell(ratio)
    return charts.ForestRow(label, text, _drawn(ratio), _drawn(unadjusted), name, odds_of)


def forest_figures(
    words: Wording, ratios: Sequence[OddsRatio], most: int = MOST_FOREST_ROWS
) -> list[Figure]:
    rows = []
    for one in ratios:
        names = words.change(one), words.name(one["variable"]), words.odds_of(one["outcome"])
        rows.append(forest_row(words, one, *names, one["unadjusted"]))
    return forest_of_rows(words, rows, most)


def forest_of_rows(words: Wording, every: Sequence[charts.ForestRow], most: int) -> list[Figure]:
    """Of too many rows, the first are shown. Odds of different things get a panel each."""
    panels = list(dict.fromkeys(row.panel for row in every))
    is_one = len(panels) == 1
    rows = [
        replace(row, panel="" if is_one else words.say("figure.forest.panel", odds_of=row.panel))
        for row in sorted(every[:most], key=lambda row: panels.index(row.panel))
    ]
    caption = paragraph(
        words.say("figure.forest.caption", odds_of=is_one and panels[0]),
        len(every) > most and words.say("figure.some", shown=most, count=len(every)),
    )
    titles = [words.say(f"figure.forest.{key}") for key in ("axis", "numbers")]
    legend = [words.say("column.adjusted"), words.say("column.unadjusted")]
    figures = []
    for chart in charts.forest_charts(rows, *titles, *legend):
        own = [rows[at] for at in chart.rows]
        items = [words.say("figure.forest.row", **vars(row)) for row in own[:_MOST_IN_ALT]]
        alt = words.say("figure.forest.alt", rows=listing(items), is_cut=len(own) > len(items))
        figures.append(figure(chart, alt, caption))
    return figures
