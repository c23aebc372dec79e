"""Which chart shows a comparison, and the words in and around it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from logitreport.render import charts, numbers
from logitreport.render.blocks import Figure, paragraph
from logitreport.render.numbers import listing
from logitreport.render.wording import Wording
from logitreport.results import CalibrationGroup, Curve, CurveLine, OddsRatio
from logitreport.results.findings import Finding
from logitreport.results.values import Interval, Value

MOST_FOREST_ROWS = 60
_MOST_LINES, _MOST_OUTCOMES = 12, 6
_MOST_POINTS, _LEAST_IN_POINT = 10, 10
_MOST_IN_ALT = 6


def figure(chart: charts.Chart, alt: str, caption: str) -> Figure:
    return Figure(chart.picture(alt), caption)


def group_label(words: Wording, values: Mapping[str, Value]) -> str:
    return ", ".join(words.group(*pair) for pair in values.items())


def _known(line: CurveLine) -> list[tuple[float, float]]:
    return [(x, y) for x, y in zip(line["x"], line["estimate"], strict=True) if y is not None]


def _axis(words: Wording, curve: Curve) -> charts.Axis:
    name = curve["variable"]
    title = words.say("figure.heading", text=words.titled(name))
    return charts.Axis(title, curve["log_axis"], words.variables[name]["is_date"])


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


def _counted(words: Wording, curve: Curve, outcome: str, most: int) -> list[tuple[float, float]]:
    """Neighbouring bins are joined, so that no point rests on a handful."""
    at = words.response["levels"].index(outcome)
    sizes = [sum(counts) for counts in curve["bin_counts"]]
    shares = [shares[at] for shares in curve["bin_shares"]]
    wanted = min(max(sum(sizes) / most, _LEAST_IN_POINT), sum(sizes) / 3) * 0.8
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
    return points


def _lines(words: Wording, curve: Curve, finding: Finding) -> list[CurveLine]:
    """Each group's line, if there are groups. Otherwise a few unordered outcomes get one each."""
    known = [line for line in curve["lines"] if len(_known(line)) > 1]
    known = [line for line in known if line["given"]] or known
    is_each = words.family == "nominal" and len(known) <= _MOST_OUTCOMES
    if curve["scale"] == "odds-ratio" or (is_each and not any(one["given"] for one in known)):
        return known
    return [line for line in known if line["outcome"] == finding["outcome"]]


def _pins(words: Wording, finding: Finding, places: int) -> list[charts.Pin]:
    pins = []
    for end in filter(None, (finding["low"], finding["high"])):
        if end["chance"] is not None and not isinstance(end["value"], str):
            chance = words.on_chart(end["chance"], places)
            text = words.phrase("figure.pin", finding["variable"], end["value"], chance=chance)
            pins.append(charts.Pin(end["value"], end["chance"], text))
    return pins


def curve_figure(words: Wording, finding: Finding, places: int = 0) -> Figure | None:
    """`places` are the decimals of the two chances that the text quotes."""
    name = finding["variable"]
    curve = next((one for one in words.results["curves"] if one["variable"] == name), None)
    if curve is None or not (every := _lines(words, curve, finding)):
        return None
    lines, is_ratio = every[:_MOST_LINES], curve["scale"] == "odds-ratio"
    is_each = not is_ratio and len({line["outcome"] for line in lines}) > 1
    is_alone = len(lines) == 1 and not is_ratio
    has_bins = bool(curve["bin_x"])
    marks = (
        _marks(words, curve) if words.family == "binary" and has_bins and len(lines) <= 4 else None
    )
    # Shares over all groups together would follow none of their lines.
    has_points = has_bins and (is_alone or is_each)
    drawn = [
        charts.DrawnLine(
            words.say("figure.heading", text=words.outcome_head(one["outcome"]))
            if is_each
            else _line_label(words, one, is_ratio)
            or words.say("figure.estimated", is_adjusted=False) * is_alone,
            one["x"],
            one["estimate"],
            one["ci_low"],
            one["ci_high"],
            _counted(words, curve, one["outcome"], _MOST_POINTS // (1 + is_each))
            if has_points
            else (),
        )
        for one in lines
    ]
    kind = "ratio_curve" if is_ratio else "curve"
    outcome = words.say("figure.each") if is_each else words.chance_of(finding["outcome"])
    chart = charts.curve_chart(
        drawn,
        _axis(words, curve),
        words.say(f"figure.{kind}.axis", name=words.name(name), outcome=outcome),
        marks,
        is_ratio,
        words.say("figure.counted") * has_points,
        _pins(words, finding, places) if is_alone and not lines[0]["given"] else (),
        is_each,
        words.out_of,
    )
    base = words.setting(name, words.variables[name]["values"][0])
    caption = paragraph(
        words.say(f"figure.{kind}.caption", name=words.name(name), outcome=outcome, base=base),
        has_points and words.say("figure.points"),
        curve["log_axis"] and words.say("figure.log_axis"),
        marks and marks.one_each and words.say("figure.marks.each"),
        len(lines) < len(every) and words.say("figure.some", shown=len(lines), count=len(every)),
    )
    return figure(chart, paragraph(*(_curve_alt(words, name, one, kind) for one in lines)), caption)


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


def calibration_figure(
    words: Wording,
    outcome: str,
    groups: Sequence[CalibrationGroup],
    caption: str,
    write_chance: Callable[[float], str] = numbers.percent,
) -> Figure:
    """Estimated chances against what happened. `groups` run from the lowest up."""
    x, y, diagonal, counts = (
        words.say(f"figure.calibration.{key}") for key in ("x", "y", "diagonal", "counts")
    )
    alt = words.say(
        "figure.calibration.alt",
        outcome=words.chance_of(outcome),
        predicted=[write_chance(groups[at]["predicted"]) for at in (0, -1)],
        observed=[numbers.percent(groups[at]["observed"]) for at in (0, -1)],
    )
    title = "" if words.family == "binary" else words.chance_of(outcome)
    return figure(charts.calibration_chart(groups, x, y, diagonal, counts, title), alt, caption)
