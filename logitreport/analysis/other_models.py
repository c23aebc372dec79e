"""`models`, `subgroups`, `trend` and the test of parallel lines, each fitted in turn."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from logitreport.analysis.refitter import Refitter, fitted
from logitreport.design.formula import Formula
from logitreport.design.plan import Plan
from logitreport.design.refitting import lies_within, lost_to_peers
from logitreport.errors import LogitReportError
from logitreport.estimators.inference import number
from logitreport.estimators.model import Model
from logitreport.estimators.parallel import chance_model
from logitreport.questions import doses, subgroups, trends, variants
from logitreport.questions.agenda import Agenda, settle_agenda
from logitreport.questions.linked import confirmed
from logitreport.questions.odds_ratios import odds_ratios
from logitreport.results import Results, Variable
from logitreport.results.doses import DoseResponse, OwnSlopes
from logitreport.results.other_models import Subgroups, Unfitted, Variant
from logitreport.results.ranking import give_verdicts
from logitreport.spec import ImputeSpec


def check_other_models(refitter: Refitter, agenda: Agenda) -> None:
    """Raises what a build would only call unsuitable."""
    plan = agenda.sample.plan
    doses.grouped_by(agenda)
    trends.scorings(agenda)
    crossed = [subgroups.subgroup_plan(agenda, name) for name in plan.subgroups]
    for own in (*plan.variants.values(), *crossed):
        if not isinstance(sample := refitter.sample(own), str):
            settle_agenda(sample)


def _shown(value: object) -> str | None:
    if isinstance(value, ImputeSpec):
        return str(value.times)
    if isinstance(value, list):
        return ", ".join(value) or None
    return None if value is None else str(value)


def _is_plain(own: Formula, main: Formula) -> bool:
    """Whether a list of its predictors says all that differs."""
    terms, main_terms = (set(map(frozenset, one.terms)) for one in (own, main))
    added = (list(term) for term in terms - main_terms)
    lost = ({name for factor in term for name in factor.columns} for term in main_terms - terms)
    return (
        (own.response, own.offsets, own.grouping) == (main.response, main.offsets, main.grouping)
        and all(len(term) == 1 and term[0].kind == "column" for term in added)
        and not any(names <= set(own.columns) for names in lost)
    )


def _variant_entry(name: str, plan: Plan, main: Plan, model: Model | Unfitted) -> Variant:
    keys = main.spec.models[name].differences
    return {
        "name": name,
        **fitted(model),
        "formula": plan.spec.formula,
        "filter": plan.filter.text if plan.filter else None,
        "differs": {k: _shown(v) for k, v in keys.items() if k not in ("formula", "filter")},
        "shares_rows": bool(plan.peers),
        "is_plain": _is_plain(plan.formula, main.formula),
        "is_nested": set(keys) == {"formula"} and lies_within(plan.formula, main.formula),
        "has_own_outcome": plan.formula.response != main.formula.response,
        "within": list(plan.formula.grouping.columns) if plan.formula.grouping else [],
        "predictors": [],
        "odds_ratios": [],
        "agreement": {},
    }


def _subgroups_entry(name: str, focus: str, model: Model | Unfitted) -> Subgroups:
    return {
        "variable": name,
        "focus": focus,
        **fitted(model),
        "p_value": None,
        "adjusted_p_value": None,
        "verdict": "unknown",
        "odds_ratios": [],
        "counts": [],
    }


@dataclass(frozen=True)
class OtherModels:
    refitter: Refitter
    model: Model
    agenda: Agenda
    results: Results
    _variables: dict[str, Variable] = field(default_factory=dict)  # that the main model lacks

    def _agenda_of(self, model: Model, focus: list[str]) -> Agenda:
        agenda = variants.agenda_like(self.agenda, model, focus)
        for variable in agenda.variables:
            if variable["name"] not in self.agenda.choices:
                self._variables.setdefault(variable["name"], {**variable, "focus": False})
        return agenda

    def _variant(self, name: str, plan: Plan) -> Variant:
        main, model = self.results["findings"], self.refitter.fit(plan, self.model)
        entry = _variant_entry(name, plan, self.agenda.sample.plan, model)
        if isinstance(model, str):
            return entry
        with suppress(LogitReportError):  # its formula may have no value where the main one has
            agenda = self._agenda_of(model, [finding["variable"] for finding in main])
            entry["predictors"] = [choice.name for choice in agenda.compared]
            if pairs := variants.pairs_in_focus(agenda):
                entry["odds_ratios"] = model.rows.run(odds_ratios(model, agenda, pairs))
                entry["agreement"] = variants.agreements(model, agenda, main)
            return entry
        return _variant_entry(name, plan, self.agenda.sample.plan, "unsuitable")

    def _subgroups(self, name: str, plan: Plan) -> Subgroups:
        focus = subgroups.exposure(self.agenda).name
        model = self.refitter.fit(plan, self.model)
        if not isinstance(model, str) and not {name, focus} <= model.sample.predictors.keys():
            model = "one-level"
        entry = _subgroups_entry(name, focus, model)
        if isinstance(model, str):
            return entry
        with suppress(LogitReportError):
            agenda = subgroups.in_every_level(self._agenda_of(model, [focus]), name)
            if len(agenda.choices[name].at) < 2:
                return _subgroups_entry(name, focus, "one-level")
            pairs, run = variants.pairs_in_focus(agenda), model.rows.run
            entry["odds_ratios"] = run(odds_ratios(model, agenda, pairs)) if pairs else []
            test = run(subgroups.interaction_test(model, focus, name))
            entry["p_value"] = number(run(confirmed(model, name, test)))
            entry["counts"] = subgroups.subgroup_counts(agenda, focus, name)
            return entry
        return _subgroups_entry(name, focus, "unsuitable")

    def _own_slopes(self, found: DoseResponse) -> OwnSlopes:
        """Lines that were made parallel give wrong doses if the data say that they are not."""
        own: OwnSlopes = {"p_value": None, "inverse_predictions": [], "curves": []}
        plan = doses.with_own_slopes(self.agenda)
        if plan and self.model.errors == "model":  # the test is no warier than the doses' limits
            plan = replace(plan, spec=plan.spec.model_copy(update={"errors": "model"}))
        if plan is None or isinstance(model := self.refitter.fit(plan, self.model), str):
            return own
        with suppress(LogitReportError):
            test = subgroups.interaction_test(model, found["variable"], found["by"])
            own["p_value"] = p_value = number(model.rows.run(test).p_value)
            if p_value is not None and p_value < 1 - self.results["confidence"]:
                agenda = self._agenda_of(model, [found["variable"]])
                asked = model.estimates, chance_model(model)[0].estimates, agenda
                own["curves"] = (doses.dose_response(*asked) or found)["curves"]
                own["inverse_predictions"] = doses.inverse_predictions(*asked)
        return own

    def add(self) -> None:
        """To the main model's results."""
        results, plan = self.results, self.agenda.sample.plan
        if (found := results.get("dose_response")) and found["are_parallel"]:
            found["own_slopes"] = self._own_slopes(found)
        if scorings := trends.scorings(self.agenda):
            results["trends"] = []
            for one in scorings:
                model = self.refitter.fit(one.plan, self.model, keeps_copies=True)
                results["trends"] += trends.trends(model, one)
        if crossed := {name: subgroups.subgroup_plan(self.agenda, name) for name in plan.subgroups}:
            results["subgroups"] = [self._subgroups(*one) for one in crossed.items()]
            give_verdicts(results["subgroups"], results["confidence"])
        if plan.variants:
            results["models"] = [self._variant(*one) for one in plan.variants.items()]
            results["model_comparison"] = {
                "survives": variants.survives([one["agreement"] for one in results["models"]]),
                "individuals_lost": round(lost_to_peers(self.agenda.sample)),
            }
        if self._variables:
            results["other_variables"] = list(self._variables.values())
