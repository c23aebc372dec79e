"""The chart and table of a report's earlier builds, which end "What changed"."""

from logitreport.render import cells, numbers
from logitreport.render.blocks import Part, ReportTable, TableRow
from logitreport.render.charts.runs import Series, runs_chart
from logitreport.render.figures import figure
from logitreport.render.wording import Wording
from logitreport.results.alignment import comparisons
from logitreport.results.changes import Run

_MOST_PLOTS = 6


def _rates(words: Wording, runs: list[Run]) -> list[Series]:
    by_run = [{rate["outcome"]: rate for rate in run["rates"]} for run in runs]
    return [
        Series(
            words.say("history.rate", outcome=words.chance_of(outcome)),
            [rates.get(outcome) for rates in by_run],
            is_ratio=False,
        )
        for outcome in words.response["levels"]
        if any(outcome in rates for rates in by_run)
    ]


def _ratios(words: Wording, runs: list[Run]) -> list[Series]:
    """Those in focus, in the order of the findings."""
    ranks = {finding["variable"]: finding["rank"] for finding in words.results["findings"]}
    by_run = [comparisons(words.results, run) for run in runs]
    series = []
    now = [(key, one) for key, one in comparisons(words.results).items() if one.focus]
    for key, one in sorted(now, key=lambda pair: ranks.get(pair[1].entry["variable"], 0)):
        outcome = one.entry["outcome"]
        title = words.say(
            "history.ratio",
            comparison=words.contrast_label(one.entry),
            odds_of=outcome and words.odds_of(outcome),
        )
        points = [past[key].as_for(one) if key in past else None for past in by_run]
        if sum(map(bool, points)) > 1:
            series.append(Series(title, points, is_ratio=True))
    return series


def _column(words: Wording, series: Series) -> list[str]:
    points = series.points
    if series.is_ratio:
        shown = cells.ratios(words, points)
    else:
        shown = [numbers.percent(point["estimate"] if point else None) for point in points]
    return [text if point else numbers.ABSENT for text, point in zip(shown, points, strict=True)]


def history(words: Wording) -> list[Part]:
    runs = words.results.get("history", [])
    rates, ratios = (_rates(words, runs), _ratios(words, runs)) if len(runs) > 1 else ([], [])
    if not rates and not ratios:
        return []
    shown = [*rates[: max(_MOST_PLOTS // 2, _MOST_PLOTS - len(ratios))], *ratios][:_MOST_PLOTS]
    labels = [run["label"] for run in runs]
    slots = {"count": numbers.count(len(runs)), "first": labels[0], "last": labels[-1]}
    ends = [words.say("history.ends", title=one.title, values=_column(words, one)) for one in shown]
    chart = runs_chart(labels, shown)
    caption = words.say(
        "history.caption",
        has_ratios=bool(ratios),
        left_out=len(rates) + len(ratios) - len(shown),
        **slots,
    )
    drawn = figure(chart, words.say("history.alt", ends=ends, **slots), caption)
    return [Part(words.say("history.heading"), [], [drawn], [_table(words, runs, shown[:3])])]


def _table(words: Wording, runs: list[Run], series: list[Series]) -> ReportTable:
    columns = [_column(words, one) for one in series]
    rows = [
        TableRow(run["label"], [numbers.count(run["n"]), *figures])
        for run, figures in zip(runs, zip(*columns, strict=True), strict=True)
    ]
    head = [words.say("history.run"), words.say("history.n"), *(one.title for one in series)]
    return ReportTable("history", words.say("history.table"), head, rows)
