"""One of each kind of chart, with plain labels and with awkward ones."""

from math import exp, log

from logitreport.render import charts
from logitreport.render.charts import (
    Axis,
    DrawnLine,
    ForestRow,
    IconGroup,
    Marks,
    OutcomeKey,
    SharesBar,
)

LONG = "Self-reported satisfaction with the housing association's repairs service, wave"


def interval(estimate, low, high):
    return {"estimate": estimate, "ci_low": low, "ci_high": high}


def line(label, x, log_odds, spread=0.6):
    def chances(shift):
        return [1 / (1 + exp(-log_odds(value) - shift)) for value in x]

    return DrawnLine(label, x, chances(0), chances(-spread), chances(spread))


def shares(count, tilt):
    weights = [exp(tilt * n / count) * (1 + n % 3) for n in range(count)]
    return [weight / sum(weights) for weight in weights]


def bars(labels, outcomes):
    parts = [shares(outcomes, 2 - 4 * n / len(labels)) for n in range(len(labels))]
    return [
        SharesBar(label, part, [f"{100 * share:.0f}" for share in part])
        for label, part in zip(labels, parts, strict=True)
    ]


def gallery(name=lambda short: short):
    """`name` turns each short label into the one to draw."""
    doses = [0.125 * 2 ** (n / 8) for n in range(41)]
    ages = list(range(20, 61))
    days = [19000 + 20 * n for n in range(41)]
    rabbits = Marks(
        [0.125, 0.25, 0.5, 1, 4], [0, 3, 8, 11, 7], [11, 9, 4, 1, 0], name("Cured"), name("Died")
    )
    crowd = Marks(
        days,
        [n * 3 for n in range(41)],
        [900 - (n - 15) ** 2 for n in range(41)],
        name("Yes"),
        name("No"),
    )
    ties = Marks(
        ages,
        [n % 4 for n in ages],
        [n * 7 % 6 + 9 * (n == 30) for n in ages],
        name("Yes"),
        name("No"),
    )
    groups = [
        line(name(f"Group {n}"), ages, lambda x, n=n: (x - 40) * (n - 1) / 20) for n in range(7)
    ]
    ratios = [exp((x - 30) / 15) for x in ages]
    rows = [
        ForestRow(
            name("Yes against No"),
            "2.8 (1.3 to 6.2)",
            interval(2.8, 1.3, 6.2),
            interval(2, 1.1, 3.8),
            name("Smoking"),
            name("Low"),
        ),
        ForestRow(
            name("black"),
            "22 (2.2 to 3,100)",
            interval(22, 2.2, 3100),
            None,
            name("Race"),
            name("Low"),
        ),
        ForestRow(
            name("other"),
            "0.4 (no lower limit to 2)",
            interval(0.4, None, 2),
            interval(0.5, 0.1, None),
            name("Race"),
            name("Low"),
        ),
        ForestRow(
            name("Age"), "not estimable", interval(None, None, None), None, "", name("Medium")
        ),
    ]
    icons = [
        IconGroup(name(f"Group {n}"), count, f"{count} in 100")
        for n, count in enumerate([24, 43, 7, 90, 0])
    ]
    three = [name(level) for level in ("Low", "Medium", "High")]
    nine = [name(f"Party {n}") for n in range(9)]
    calibration = [
        {"n": 19, "predicted": p, "observed": p * 0.9, "ci_low": p * 0.6, "ci_high": p * 1.3}
        for p in (0.05, 0.1, 0.2, 0.3, 0.45, 0.7)
    ]
    steps = [n / 20 for n in range(21)]
    age, chance = Axis(name("Age (years)")), name("Estimated chance")
    return {
        "dose": charts.curve_chart(
            [line("", doses, lambda x: 2.7 + 2.9 * log(x))],
            Axis(name("Dose"), log=True),
            chance,
            rabbits,
        ),
        "rare-dates": charts.curve_chart(
            [line("", days, lambda x: (x - 19000) / 400 - 6)],
            Axis(name("Date"), dates=True),
            chance,
            crowd,
        ),
        "lines": charts.curve_chart(groups[:4], age, chance, ties),
        "panels": charts.curve_chart(groups, age, chance),
        "ratio": charts.curve_chart(
            [
                DrawnLine(
                    "", ages, ratios, [r**0.5 / 1.1 for r in ratios], [r**1.2 * 1.5 for r in ratios]
                )
            ],
            age,
            name("Odds ratio"),
            ratio=True,
        ),
        "forest": charts.forest_charts(
            rows,
            name("Odds ratio"),
            name("Ratio (95% interval)"),
            name("Adjusted"),
            name("Unadjusted"),
        )[0],
        "icons": charts.icon_chart(icons[:2], name("Low weight"), name("Other")),
        "levels": charts.levels_chart(
            [
                charts.LevelRow(
                    name(f"level {n}"),
                    [charts.Bar(0.1, "10%"), charts.Bar(n / 7, "over 99%")],
                    name(str(n // 3)),
                )
                for n in range(6)
            ],
            name("Chance"),
            ["Raw figures", "Like for like"],
        ),
        "counts": charts.levels_chart(
            [charts.LevelRow(name("level"), [charts.Bar(1, "100%", "(12,345 of 12,345)")])],
            "Chance",
        ),
        "pinned": charts.curve_chart(
            groups[:1],
            age,
            chance,
            pins=[charts.Pin(20, 0.73, "73% at 20 years"), charts.Pin(60, 0.27, "27% at 60 years")],
        ),
        "ranked": charts.ranked_chart(
            [
                charts.Span(
                    name(f"variable {n}"),
                    charts.SpanEnd(name("low"), n / 20, "0.12%"),
                    charts.SpanEnd(name("high"), 1 - n / 20, "99.9%"),
                    "No clear link" * (n > 3),
                )
                for n in range(10)
            ],
            name("Chance"),
        ),
        "ordinal": charts.shares_chart(bars(three, 3), OutcomeKey(three, ordered=True)),
        "nominal": charts.shares_chart(bars(three, 9), OutcomeKey(nine)),
        "calibration": charts.calibration_chart(
            calibration,
            name("Predicted"),
            name("Observed"),
            name("Perfect"),
            "Group sizes",
            name("Cured"),
        ),
        "roc": charts.roc_chart(
            steps,
            [s**0.4 for s in steps],
            name("False alarms"),
            name("Events caught"),
            name("Guessing"),
            "Area 0.71",
            name("Cured"),
        ),
    }
