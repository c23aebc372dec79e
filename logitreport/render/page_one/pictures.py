"""The one chart of page one."""

from collections.abc import Sequence
from dataclasses import replace

from logitreport.render import charts, figures, numbers
from logitreport.render.blocks import Figure, paragraph
from logitreport.render.page_one import reading
from logitreport.render.page_one.counting import (
    decimals,
    is_as_counted,
    is_near_counted,
    shares_by_outcome,
)
from logitreport.render.page_one.facing import as_told, has_a_way, is_downward
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding, FindingPoint

_MOST_BARS = 16
_MOST_UNSORTED = 2
_MOST_SPANS = 10


def _bars_figure(
    words: Wording, finding: Finding, bars: Sequence[charts.LevelBar], names: Sequence[str]
) -> Figure:
    shown = bars[:_MOST_BARS]
    is_adjusted = len(words.predictors) > len(names)
    heads = [words.say(f"figure.levels.{'adjusted' if is_adjusted else 'estimated'}")]
    has_both = len(bars[0].texts) == 2
    if has_both:
        heads.insert(0, words.say("figure.levels.counted"))
    elif is_as_counted(finding):
        heads = [words.say("figure.levels.counted")]
    outcome = words.chance_of(finding["outcome"])
    title = words.say("figure.levels.axis", outcome=outcome)
    rows = [
        words.say(
            "figure.levels.row", **vars(bar), numbers=list(zip(heads, bar.texts, strict=True))
        )
        for bar in shown
    ]
    caption = paragraph(
        words.say(
            "figure.levels.caption",
            outcome=outcome,
            names=words.names(names),
            has_limits=any(bar.limits for bar in shown),
        ),
        len(shown) < len(bars) and words.say("figure.some", shown=len(shown), count=len(bars)),
    )
    chart = charts.levels_chart(shown, title, heads, heads[::-1] if has_both else ())
    return figures.figure(
        chart, words.say("figure.levels.alt", outcome=outcome, rows=rows), caption
    )


def _level_bar(words: Wording, finding: Finding, point: FindingPoint) -> charts.LevelBar:
    low, high, chance = point["ci_low"], point["ci_high"], point["chance"]
    places = decimals(words, finding)
    texts = [words.percent(chance, places)]
    if low is not None and high is not None:
        texts = [
            words.cell(texts[0], words.span(*(words.percent(end, places) for end in (low, high))))
        ]
    is_same = all(
        words.percent(one["observed"]) == words.percent(one["chance"]) for one in finding["points"]
    )
    counted = None if is_same or is_near_counted(words, finding) else point["observed"]
    return charts.LevelBar(
        words.group(finding["variable"], point["value"]),
        chance,
        texts if counted is None else [words.percent(counted), *texts],
        None if low is None or high is None else (low, high),
        counted,
    )


def _levels_figure(words: Wording, finding: Finding, pair: reading.Ends) -> Figure:
    points = finding["points"]
    bars = [_level_bar(words, finding, point) for point in points]
    if len(points) > _MOST_BARS:
        # The two that are compared, and then the largest.
        order = sorted(
            range(len(bars)), key=lambda at: (points[at] not in pair, -(points[at]["total"] or 0))
        )
        kept = sorted(order[:_MOST_BARS], key=lambda at: -(points[at]["chance"] or 0))
        bars = [bars[at] for at in (*kept, *order[_MOST_BARS:])]
    elif (
        len(points) > _MOST_UNSORTED
        and (names := [str(one["value"]) for one in points]) == sorted(names)
        and not any(letter.isdigit() for name in names for letter in name)
    ):
        bars.sort(key=lambda bar: -(bar.chance or 0))  # the alphabet's order means nothing
    return _bars_figure(words, finding, bars, [finding["variable"]])


def _grid_figure(words: Wording, finding: Finding, groups: Sequence[reading.GridGroup]) -> Figure:
    name, at = finding["variable"], words.response["levels"].index(finding["outcome"])
    names = [name, *groups[0].given]
    cells = {frozenset(cell["values"].items()): cell for cell in words.results["cells"]}
    has_cells = any(set(cell["values"]) == set(names) for cell in cells.values())
    bars = []
    for group in groups:
        for value in (point["value"] for point in finding["points"]):
            cell = cells.get(frozenset({name: value, **group.given}.items()))
            counted = cell["shares"][at] if cell and sum(cell["counts"]) else None
            chance = group.chances.get(value)
            texts = [words.percent(counted)] * has_cells + [words.percent(chance)]
            label = words.say("figure.heading", text=figures.group_label(words, group.given))
            bars.append(
                charts.LevelBar(words.group(name, value), chance, texts, None, counted, label)
            )
    if all(bar.texts[0] == bar.texts[-1] for bar in bars):
        bars = [replace(bar, texts=bar.texts[-1:], counted=None) for bar in bars]
    return _bars_figure(words, finding, bars, names)


def _split_figure(words: Wording, name: str) -> Figure | None:
    """How all the outcomes divide at each level."""
    shares: dict[str, list[float]] = {}
    for one in words.results["probabilities"]:
        if one["variable"] == name:
            if one["estimate"] is None:
                return None
            shares.setdefault(words.group(name, one["value"]), []).append(one["estimate"])
    is_few = 0 < len(shares) <= _MOST_BARS // 2
    return figures.shares_figures(words, list(shares.items()))[0] if is_few else None


def _levels_forest(words: Wording, name: str) -> Figure | None:
    ratios = [one for one in words.results["odds_ratios"] if one["variable"] == name]
    return figures.forest_figures(words, ratios, _MOST_BARS)[0] if ratios else None


def _ends_forest(words: Wording, findings: Sequence[Finding]) -> Figure | None:
    """Each finding's own odds ratio, the way round that its sentence has it."""
    rows = []
    for finding in (as_told(words, one) for one in findings):
        name, pair, ratio = finding["variable"], reading.ends(finding), finding["odds_ratio"]
        if pair and ratio:
            write = words.value if words.variables[name]["summary"] else words.tag
            second, first = (write(name, end["value"]) for end in pair)
            label = words.say("change.pair", second=second, first=first, given="")
            panel = words.odds_of(ratio["outcome"], ratio["against"])
            rows.append(figures.forest_row(words, ratio, label, words.name(name), panel))
    return figures.forest_of_rows(words, rows, _MOST_SPANS)[0] if rows else None


def _cases_figure(words: Wording, finding: Finding) -> Figure | None:
    """How common the first of two levels is among those with the outcome, and among the others."""
    value = finding["high"]["value"] if finding["high"] else ""
    if not (sides := shares_by_outcome(words, finding, value)):
        return None
    slots = {
        "outcome": words.chance_of(finding["outcome"]),
        "group": words.group(finding["variable"], value),
    }
    bars = [
        charts.LevelBar(
            words.say(f"figure.cases.{key}", **slots),
            count / total,
            [numbers.percent(count / total)],
        )
        for key, (count, total) in zip(("cases", "others"), sides, strict=True)
    ]
    title, head = words.say("figure.cases.axis", **slots), words.say("figure.levels.counted")
    caption = words.say("figure.cases.caption", **slots)
    alt = words.say("figure.cases.alt", caption=caption, shares=[bar.texts[0] for bar in bars])
    return figures.figure(charts.levels_chart(bars, title, [head]), alt, caption)


def one_figure(words: Wording, finding: Finding) -> Figure | None:
    """Every level, the whole grid, or the whole curve."""
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None:
        return None
    if words.variables[name]["summary"] and (
        curve := figures.curve_figure(words, name, {}, finding["outcome"])
    ):
        return curve
    if not words.has_chances:
        is_pair = len(finding["points"]) == 2 and finding["varies"] is None
        return (is_pair and _cases_figure(words, as_told(words, finding))) or _levels_forest(
            words, name
        )
    if groups := reading.grid(words.results, finding):
        return _grid_figure(words, finding, groups)
    if words.family != "binary" and (split := _split_figure(words, name)):
        return split
    is_plain = words.family == "binary" and len(finding["points"]) == 2 and is_as_counted(finding)
    if is_plain and not any(map(reading.is_one_sided, pair)):
        chances = [(words.group(name, end["value"]), end["chance"] or 0) for end in pair]
        return figures.icon_figure(words, finding["outcome"], chances, decimals(words, finding))
    return _levels_figure(words, finding, pair)


def _span_end(words: Wording, finding: Finding, point: FindingPoint) -> charts.SpanEnd:
    label = words.tag(finding["variable"], point["value"])
    for truth in ("true", "false"):
        if label == words.say(f"tag.{truth}"):
            label = words.people(finding["variable"], point["value"]) or words.say(f"end.{truth}")
    if len(label) == 1:  # F and M
        label = words.people(finding["variable"], point["value"]) or label
    chance = point["chance"] or 0
    return charts.SpanEnd(label, chance, words.percent(chance))


def _span(words: Wording, finding: Finding, names_outcome: bool) -> charts.Span | None:
    pair, name = reading.ends(finding), finding["variable"]
    if pair is None or pair.high["chance"] is None or pair.low["chance"] is None:
        return None
    high, low = (_span_end(words, finding, end) for end in pair)
    way = (-1 if is_downward(words, finding) else 1) * has_a_way(words, finding)
    outcome = names_outcome and words.outcome_head(finding["outcome"])
    label = words.say("figure.ranked.label", name=words.name(name), outcome=outcome)
    return charts.Span(label, low, high, finding["verdict"] == "clear", way)


def ranked_figure(words: Wording, findings: Sequence[Finding]) -> Figure | None:
    if not words.has_chances:
        return _ends_forest(words, findings)
    is_mixed = len({one["outcome"] for one in findings}) > 1
    # The model's figures for what a check left unsettled would contradict the caution.
    unsettled = words.names(one["variable"] for one in findings if one["verdict"] == "unknown")
    findings = [one for one in findings if one["verdict"] != "unknown"]
    spans = [span for one in findings if (span := _span(words, one, is_mixed))]
    if not spans:
        return None
    shown = spans[:_MOST_SPANS]
    key = words.say("figure.ranked.firm"), words.say("figure.ranked.loose")
    outcome = not is_mixed and words.chance_of(findings[0]["outcome"])
    chart = charts.ranked_chart(shown, words.say("figure.ranked.axis", outcome=outcome), key)
    caption = paragraph(
        words.say(
            "figure.ranked.caption",
            has_arrows=any(span.way for span in shown),
            has_firm=any(span.is_firm for span in shown),
            has_loose=not all(span.is_firm for span in shown),
            unsettled=unsettled,
        ),
        len(shown) < len(findings)
        and words.say("figure.some", shown=len(shown), count=len(findings)),
    )
    rows = [words.say("figure.ranked.row", **vars(span)) for span in shown]
    return figures.figure(chart, words.say("figure.ranked.alt", rows=rows), caption)


def overall_figure(words: Wording) -> Figure | None:
    """For a model that compares nothing."""
    baseline = words.results["baseline"]
    if words.predictors or baseline is None:
        return None
    shares = [chance["estimate"] or 0 for chance in baseline["chances"]]
    label = figures.group_label(words, baseline["values"]) or words.say("summary.everyone")
    if words.family == "binary":
        return figures.icon_figure(words, baseline["chances"][0]["outcome"], [(label, shares[0])])
    return figures.shares_figures(words, [(label, shares)])[0]
