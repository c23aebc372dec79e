"""The one chart of page one. It shows the figures that the text quotes, and no others."""

from collections.abc import Sequence

from logitreport.render import cells, charts, figures, numbers
from logitreport.render.blocks import Figure, paragraph
from logitreport.render.page_one import reading
from logitreport.render.page_one.claims import room_left
from logitreport.render.page_one.counting import (
    counts_suffice,
    decimals,
    in_order,
    is_near,
    shares_by_outcome,
)
from logitreport.render.page_one.facing import as_told, end_of_range
from logitreport.render.wording import Wording
from logitreport.results.findings import Finding, FindingPoint

_MOST_BARS = 16
_MOST_SPANS = 10
_LEAST_LABELLED = 0.05  # a thinner part of a stacked bar has no room for its number


def _doubt(words: Wording, finding: Finding | None) -> str:
    """A picture convinces more than its words, so it carries the verdict too."""
    is_unclear = finding and finding["verdict"] in ("open", "suggestive")
    is_small = finding and room_left(words, finding) == "small"
    return words.say("figure.doubt") if is_unclear and not is_small else ""


def _bars_figure(
    words: Wording, finding: Finding, rows: Sequence[charts.LevelRow], names: Sequence[str]
) -> Figure:
    shown, outcome = rows[:_MOST_BARS], words.chance_of(finding["outcome"])
    is_counted = len(names) == 1 and counts_suffice(words, finding)
    is_adjusted = len(words.predictors) > len(names)
    heads = [words.say("figure.counted"), words.say("figure.estimated", is_adjusted=is_adjusted)]
    heads = heads if len(rows[0].bars) == 2 else [""]
    slots = {"outcome": outcome, "is_counted": is_counted, "is_adjusted": is_adjusted}
    caption = paragraph(
        words.say("figure.levels.caption", **slots, heads=heads),
        _doubt(words, finding),
        len(shown) < len(rows) and words.say("figure.some", shown=len(shown), count=len(rows)),
    )
    told = [words.say("figure.levels.row", **vars(row), heads=heads) for row in shown]
    chart = charts.levels_chart(shown, words.say("figure.levels.axis", **slots), heads)
    return figures.figure(chart, words.say("figure.levels.alt", **slots, rows=told), caption)


def _level_row(words: Wording, finding: Finding, point: FindingPoint) -> charts.LevelRow:
    places, share, chance = decimals(words, finding), point["observed"], point["chance"]
    if counts_suffice(words, finding):
        has_counts = point["events"] is not None and not words.about["sampling_weights"]
        counts = words.say("figure.levels.counts", **point) if has_counts else ""
        bars = [charts.Bar(share, words.on_chart(share, places), counts)]
    else:
        bars = [charts.Bar(share, words.on_chart(share))] * (share is not None)
        bars.append(charts.Bar(chance, words.on_chart(chance, places)))
    return charts.LevelRow(words.group(finding["variable"], point["value"]), bars)


def _levels_figure(words: Wording, finding: Finding, pair: reading.Ends) -> Figure:
    """Of too many levels, it shows the two that are compared, and then the largest."""
    points = in_order(words, finding)
    largest = sorted(points, key=lambda point: (point not in pair, -(point["total"] or 0)))
    kept = {point["value"] for point in largest[:_MOST_BARS]}
    points.sort(key=lambda point: point["value"] not in kept)
    rows = [_level_row(words, finding, point) for point in points]
    return _bars_figure(words, finding, rows, [finding["variable"]])


def _grid_figure(words: Wording, finding: Finding, groups: Sequence[reading.GridGroup]) -> Figure:
    name, at = finding["variable"], words.response["levels"].index(finding["outcome"])
    counts = {frozenset(cell["values"].items()): cell for cell in words.results["cells"]}
    rows = []
    for group in groups:
        for value in (point["value"] for point in in_order(words, finding)):
            cell = counts.get(frozenset({name: value, **group.given}.items()))
            counted = cell["shares"][at] if cell and sum(cell["counts"]) else None
            bars = [
                charts.Bar(one, words.on_chart(one)) for one in (counted, group.chances.get(value))
            ]
            heading = figures.group_label(words, group.given)
            rows.append(charts.LevelRow(words.group(name, value), bars, heading))
    pairs = [[bar.share for bar in row.bars] for row in rows]
    if all(None in pair or is_near(words, *pair) for pair in pairs):
        rows = [charts.LevelRow(row.label, row.bars[1:], row.group) for row in rows]
    return _bars_figure(words, finding, rows, [name, *groups[0].given])


def _icons_figure(
    words: Wording, outcome: str, groups: dict[str, float], finding: Finding | None = None
) -> Figure:
    icons = [
        charts.IconGroup(
            label,
            int(numbers.rounded(share * words.out_of)),
            words.say("figure.icons.count", chance=words.chance(share)),
        )
        for label, share in groups.items()
    ]
    sides = (outcome, words.response["reference"] or "")
    key = [words.say("figure.heading", text=words.outcome_head(side)) for side in sides]
    shown = "; ".join(f"{icon.label}: {icon.text}" for icon in icons)
    return figures.figure(
        charts.icon_chart(icons, *key),
        words.say("figure.icons.alt", groups=shown),
        paragraph(words.say("figure.icons.caption"), _doubt(words, finding)),
    )


def _split_figure(
    words: Wording, groups: dict[str, list[float]], is_counted: bool, finding: Finding | None = None
) -> Figure:
    """How all the outcomes divide in each group. If they have no order, the finding's is first."""
    order = list(range(len(words.response["levels"])))
    if finding and words.family == "nominal":
        order.sort(key=lambda at: words.response["levels"][at] != finding["outcome"])
    levels = [words.response["levels"][at] for at in order]
    groups = {label: [shares[at] for at in order] for label, shares in groups.items()}
    heads = [words.say("figure.heading", text=words.outcome_head(level)) for level in levels]
    key = charts.OutcomeKey(heads, words.family == "ordinal", words.response["target"] == levels[0])
    bars = [
        charts.SharesBar(label, shares, [cells.percent(words, share) for share in shares])
        for label, shares in groups.items()
    ]
    sums = {sum(numbers.rounded(words.out_of * one) for one in own) for own in groups.values()}
    is_uneven = sums != {words.out_of}
    caption = words.say("figure.shares.caption", is_counted=is_counted, is_uneven=is_uneven)
    parts = [(bar.label, list(zip(heads, bar.texts, strict=True))) for bar in bars]
    return figures.figure(
        charts.shares_chart(bars, key, words.say("figure.heading", text=words.outcome_name)),
        words.say("figure.shares.alt", groups=parts),
        paragraph(caption, _doubt(words, finding)),
    )


def _split_by_level(words: Wording, finding: Finding) -> Figure | None:
    name, is_counted = finding["variable"], counts_suffice(words, finding)
    shares = {one["value"]: list(one["shares"]) for one in words.variables[name]["counts"]}
    if not is_counted:
        shares = {value: [] for value in shares}
        for one in words.results["probabilities"]:
            if one["variable"] == name:
                shares.setdefault(one["value"], []).append(one["estimate"])
    groups = {}
    for point in in_order(words, finding):
        own = shares.get(point["value"])
        if not own or None in own or (point["chance"] or 0) < _LEAST_LABELLED:
            return None
        groups[words.group(name, point["value"])] = [max(share or 0, 0) for share in own]
    is_few = len(groups) <= _MOST_BARS // 2
    return _split_figure(words, groups, is_counted, finding) if is_few else None


def _levels_forest(words: Wording, name: str) -> Figure | None:
    ratios = [one for one in words.results["odds_ratios"] if one["variable"] == name]
    return figures.forest_figures(words, ratios, _MOST_BARS)[0] if ratios else None


def _ends_forest(words: Wording, findings: Sequence[Finding]) -> Figure | None:
    """Each finding's own odds ratio, the way round that its sentence has it."""
    rows = []
    for finding in (as_told(words, one) for one in findings):
        name, pair, ratio = finding["variable"], reading.ends(finding), finding["odds_ratio"]
        if pair and ratio:
            second, first = (words.tag(name, end["value"]) for end in pair)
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
        "who": words.who(finding["variable"], value),
    }
    rows = []
    for key, (count, total) in zip(("cases", "others"), sides, strict=True):
        counts = words.say("figure.levels.counts", events=count, total=total)
        bar = charts.Bar(count / total, numbers.percent(count / total), counts)
        rows.append(charts.LevelRow(words.say(f"figure.cases.{key}", **slots), [bar]))
    caption = words.say("figure.cases.caption", **slots)
    alt = words.say("figure.cases.alt", caption=caption, shares=[row.bars[0].text for row in rows])
    chart = charts.levels_chart(rows, words.say("figure.cases.axis", **slots))
    return figures.figure(chart, alt, paragraph(caption, _doubt(words, finding)))


def curve(words: Wording, finding: Finding) -> Figure | None:
    return figures.curve_figure(words, finding, decimals(words, finding))


def one_figure(words: Wording, finding: Finding) -> Figure | None:
    """Every level, the whole grid, or the whole curve."""
    name, pair = finding["variable"], reading.ends(finding)
    if pair is None:
        return None
    if words.variables[name]["summary"] and (drawn := curve(words, finding)):
        return drawn
    is_pair = len(finding["points"]) == 2
    if not words.has_chances:
        is_plain = is_pair and finding["varies"] is None
        cases = is_plain and _cases_figure(words, as_told(words, finding))
        return cases or _levels_forest(words, name)
    if groups := reading.grid(words.results, finding):
        return _grid_figure(words, finding, groups)
    if words.family != "binary":
        return _split_by_level(words, finding) or _levels_figure(words, finding, pair)
    has_icons = is_pair and words.out_of == 100 and not decimals(words, finding)
    if has_icons and counts_suffice(words, finding) and not any(map(reading.is_one_sided, pair)):
        points = in_order(words, finding)
        shares = {words.group(name, one["value"]): one["observed"] or 0 for one in points}
        return _icons_figure(words, finding["outcome"], shares, finding)
    return _levels_figure(words, finding, pair)


def _span(words: Wording, finding: Finding, names_outcome: bool) -> charts.Span | None:
    pair, name = reading.ends(finding), finding["variable"]
    if pair is None or pair.high["chance"] is None or pair.low["chance"] is None:
        return None
    tags = [words.tag(name, end["value"]) for end in pair]
    is_number = bool(words.variables[name]["summary"])
    is_terse = not is_number and any(len(one) == 1 or one.isdigit() for one in tags)
    high, low = (
        charts.SpanEnd(
            words.phrase(
                "figure.ranked.end",
                name,
                tag=tag,
                is_terse=is_terse,
                is_number=is_number,
                group=words.group(name, end["value"]),
                where=words.place(name, end["value"]),
                end=end_of_range(words, finding, end),
            ),
            end["chance"] or 0,
            words.on_chart(end["chance"]),
        )
        for end, tag in zip(pair, tags, strict=True)
    )
    outcome = names_outcome and words.outcome_head(finding["outcome"])
    label = words.say("figure.ranked.label", name=words.name(name), outcome=outcome)
    doubt = finding["verdict"] != "clear" and words.say(f"figure.ranked.{finding['verdict']}")
    return charts.Span(label, low, high, doubt or "")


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
    outcome = not is_mixed and words.chance_of(findings[0]["outcome"])
    chart = charts.ranked_chart(
        shown, words.say("figure.ranked.axis", outcome=outcome), words.out_of
    )
    caption = paragraph(
        words.say(
            "figure.ranked.caption",
            has_firm=not all(span.doubt for span in shown),
            has_loose=any(span.doubt for span in shown),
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
    if words.family != "binary":
        return _split_figure(words, {label: shares}, is_counted=False)
    outcome = baseline["chances"][0]["outcome"]
    return _icons_figure(words, outcome, {label: shares[0]}) if words.out_of == 100 else None
