"""What the sections on variants and on subgroups share."""

from collections.abc import Sequence
from dataclasses import replace

from logitreport.render import charts, figures, numbers
from logitreport.render.blocks import Figure, paragraph
from logitreport.render.wording import Wording
from logitreport.results import Comparison
from logitreport.results.other_models import Fitted


def with_other_variables(words: Wording) -> Wording:
    """It can also name the variables that the main model lacks."""
    results = words.results
    if not (others := results.get("other_variables")):
        return words
    wider = Wording({**results, "variables": [*results["variables"], *others]})
    wider.predictors = words.predictors
    return wider


def key_of_comparison(one: Comparison) -> object:
    return one["variable"], one["from"], one["to"], frozenset(one["given"].items()), one["outcome"]


def comparison_label(words: Wording, one: Comparison) -> str:
    odds_of = one["outcome"] and words.odds_of(one["outcome"])
    return words.say("models.label", contrast=words.contrast_label(one), odds_of=odds_of)


def main_events(words: Wording) -> float | None:
    response = words.response
    if words.family != "binary":
        return None
    return response["counts"][response["levels"].index(response["target"] or "")]


def tally(words: Wording, events: float | None, total: float | None) -> str:
    shown = None if events is None else numbers.count(events)
    return words.say("models.tally", events=shown, total=numbers.count(total or 0))


def how_it_was_fitted(words: Wording, fit: Fitted) -> list[str]:
    """Where that is not as for the main model."""
    results = words.results
    return [
        words.say(f"models.fitted.{key}.{own}")
        for key, own, main in (
            ("method", fit["method"], results["method"]),
            ("errors", fit["errors"], results["errors"]),
            ("intervals", fit["intervals"], results["intervals"]),
        )
        if own and own != main
    ]


def captioned_forest(
    words: Wording, rows: Sequence[charts.ForestRow], caption: str
) -> list[Figure]:
    """A forest plot, with more to its caption."""
    drawn = figures.forest_of_rows(words, rows, 2 * figures.MOST_FOREST_ROWS) if rows else []
    return [replace(one, caption=paragraph(one.caption, caption)) for one in drawn]
