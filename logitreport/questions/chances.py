"""The entries of `probabilities`, `differences` and `risk_ratios`."""

from dataclasses import dataclass, field

from logitreport.design.predictors import Setting
from logitreport.estimators.estimates import Outcomes
from logitreport.estimators.inference import Inference, number
from logitreport.estimators.model import Model
from logitreport.questions.agenda import Agenda
from logitreport.questions.averages import Averages, average
from logitreport.questions.extremes import compared_values
from logitreport.questions.odds_ratios import Pair
from logitreport.questions.variables import Choice
from logitreport.results import Chance, Difference, Probability
from logitreport.results.values import Interval, narrowed
from logitreport.sums.passes import Passes, together

# Past this, chances within the groups of an interaction are left to its odds ratios.
_MOST_SETTINGS = 400


@dataclass
class Chances:
    probabilities: list[Probability] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    risk_ratios: list[Difference] = field(default_factory=list)
    overall: dict[str, Averages] = field(default_factory=dict)  # at its `compared_values`


def chance_entries(outcomes: Outcomes, found: Inference, place: int) -> list[Chance]:
    errors = found.std_error[:, place]
    return [
        {"outcome": level, **found.interval((k, place)), "std_error": number(errors[k])}
        for k, level in outcomes.reported
    ]


def _add(into: Chances, agenda: Agenda, choice: Choice, given: Setting, found: Averages) -> None:
    name, outcomes, own = choice.name, found.estimates.outcomes, found.chances
    values, others = list(map(choice.domain.show, choice.values)), range(1, len(choice.values))
    for place, value in enumerate([] if given else values):
        entries = chance_entries(outcomes, own, place)
        into.probabilities += [{"variable": name, "value": value, **entry} for entry in entries]
    differences, ratios = found.differences(0, others), found.ratios(0, others)
    for place in others:
        entries = chance_entries(outcomes, differences, place - 1)
        for entry, (k, _) in zip(entries, outcomes.reported, strict=True):
            difference: Difference = {
                **choice.contrast(choice.values[place]),
                "given": agenda.shown(given),
                **entry,
                "chance_from": number(own.estimate[k, 0]),
                "chance_to": number(own.estimate[k, place]),
            }
            ratio = narrowed(Interval, ratios.ratio((k, place - 1)))
            error = number(ratios.std_error[k, place - 1])
            into.differences.append(difference)
            into.risk_ratios.append({**difference, **ratio, "std_error": error})


def chances(model: Model, agenda: Agenda, pairs: list[Pair]) -> Passes[Chances]:
    asked: list[tuple[Choice, Setting]] = []
    for choice in agenda.compared if model.estimates.has_chances else ():
        if not agenda.overlaps.of[choice.name].tied_to:
            own = {
                tuple(p.given.values()): p.given for p in pairs if p.choice is choice and p.given
            }
            givens = own.values() if len(own) * len(choice.values) <= _MOST_SETTINGS else ()
            asked += [(choice, {}), *((choice, given) for given in givens)]

    found = Chances()

    def calculation(choice: Choice, given: Setting) -> Passes[Averages | None]:
        name, is_ranked = choice.name, agenda.in_focus(choice) and not given
        compared = compared_values(agenda, choice) if is_ranked else []
        places = {value: at for at, value in enumerate(dict.fromkeys([*choice.values, *compared]))}
        settings = [given | {name: value} for value in places]
        both = yield from average(model, agenda, settings, agenda.among(name, given))
        if both and is_ranked:
            found.overall[name] = both.at([places[value] for value in compared])
        return both and both.at([places[value] for value in choice.values])

    answers = yield from together(calculation(*one) for one in asked)
    for (choice, given), averages in zip(asked, answers, strict=True):
        if averages:
            _add(found, agenda, choice, given, averages)
    return found
