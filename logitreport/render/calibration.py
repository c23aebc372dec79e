"""The chart of estimated chances against what happened, on the fitted rows or on new ones."""

from collections.abc import Callable, Sequence

from logitreport.render import charts, numbers
from logitreport.render.blocks import Figure
from logitreport.render.figures import figure
from logitreport.render.wording import Wording
from logitreport.results import CalibrationGroup


def calibration_figure(
    words: Wording,
    outcome: str,
    groups: Sequence[CalibrationGroup],
    caption: str,
    write_chance: Callable[[float], str] = numbers.percent,
) -> Figure:
    """`groups` run from the lowest chances to the highest."""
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
