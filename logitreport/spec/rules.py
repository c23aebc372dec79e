"""Keys that have no meaning together, as far as can be told without the data."""

import re

from logitreport.spec import Spec
from logitreport.spec.source_rules import Problems, data_problems, repeats, variable_problems
from logitreport.spec.validation_rules import validation_problems
from logitreport.spec.variants import NEED_ROBUST_ERRORS, variant_of

MOST_FORMULA_CHARACTERS = 20_000
MOST_OUTCOMES = 100


def problems(spec: Spec) -> Problems:
    yield from _family(spec)
    yield from _inference(spec)
    yield from _response(spec)
    yield from validation_problems(spec)
    yield from _other_models(spec)
    if len(spec.formula) > MOST_FORMULA_CHARACTERS:
        yield (
            ("formula",),
            f"this is longer than the limit of {MOST_FORMULA_CHARACTERS:,} characters.",
        )
    if spec.accent is not None and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", spec.accent):
        yield ("accent",), f'"{spec.accent}" is not a colour. Write one in quotes, as "#1f5f8b".'
    for name in spec.params:
        if not re.fullmatch(r"[^\W\d][\w-]*", name):
            yield ("params", name), "name a parameter with letters, digits and underscores."
    if spec.data:
        yield from ((("data", *key), problem) for key, problem in data_problems(spec.data))
    for name, variable in spec.variables.items():
        yield from (
            (("variables", name, *key), problem) for key, problem in variable_problems(variable)
        )


def _family(spec: Spec) -> Problems:
    family = spec.family
    if spec.nonparallel and family != "ordinal":
        yield ("nonparallel",), f"only an ordinal model has cuts, and this is {family}. Remove it."
    if spec.reference is not None and family != "nominal":
        problem = "this names the base outcome of a nominal model. Use `target` for the response"
        yield ("reference",), f"{problem}, or `reference` under `variables` for a predictor."
    if spec.target is not None and family == "nominal":
        yield ("target",), "a nominal model has no target. Name its base outcome in `reference`."
    if spec.method == "firth" and spec.nonparallel:
        yield ("method",), "`firth` does not go with `nonparallel`. Remove one of them."
    if spec.inverse and family == "nominal":
        yield ("inverse",), "this is for binary and ordinal models. Remove it."
    for place, code in enumerate(spec.require.no_warnings):
        if code in ("proportional-odds", "crossing-curves") and family != "ordinal":
            yield ("require", "no_warnings", place), f'only an ordinal model can warn "{code}".'


def _inference(spec: Spec) -> Problems:
    robust = [key for key in NEED_ROBUST_ERRORS if getattr(spec, key) is not None]
    if spec.impute and spec.imputations:
        yield (
            ("impute",),
            "`imputations` says that the gaps are already filled. Keep one of the two.",
        )
    if spec.cluster == []:
        yield ("cluster",), "this list is empty. Fill it or remove it."
    if robust and spec.errors == "model":
        yield ("errors",), f"`{robust[0]}` needs robust errors, not `model`. Remove `errors`."
    if spec.intervals == "profile" and (robust or spec.errors == "robust"):
        cause = robust[0] if robust else "errors: robust"
        yield ("intervals",), f"with `{cause}` intervals are Wald, not `profile`. Remove this."
    if spec.study == "case-control":
        if spec.family == "ordinal":
            problem = "choosing people by their outcome changes an ordinal model's odds ratios."
            yield ("study",), f"{problem} Use `family: nominal`, whose ratios it leaves alone."
        for key in ("inverse", "profiles"):
            if getattr(spec, key):
                yield (key,), "a case-control study gives no probabilities. Remove this."
    if spec.inverse and not spec.inverse.probabilities:
        yield ("inverse", "probabilities"), "give at least one, such as [0.5]."
    if spec.frequency is not None and spec.frequency == spec.sampling_weights:
        yield ("sampling_weights",), "this column is also the `frequency`. Keep one of the two."


def _other_models(spec: Spec) -> Problems:
    yield from repeats("subgroups", spec.subgroups)
    for key in ("models", "subgroups"):
        if spec.min_cell and getattr(spec, key):
            problem = "their rows overlap, so a subtraction could show what `min_cell` hides."
            yield (key,), f"{problem} Keep one of the two."
    inherited = {*_family(spec), *_inference(spec)}
    for name, keys in spec.models.items():
        if not keys.differences:
            yield ("models", name), "give the keys that differ, such as `formula` or `filter`."
        variant = variant_of(spec, name)
        for place, problem in (*_family(variant), *_inference(variant)):
            if (place, problem) not in inherited:
                yield ("models", name, *place), problem


def _response(spec: Spec) -> Problems:
    if spec.levels is None:
        return
    yield from repeats("levels", spec.levels)
    if len(spec.levels) < 2:
        yield ("levels",), "list at least two, in brackets: [Low, Medium, High]."
    if len(spec.levels) > MOST_OUTCOMES:
        yield ("levels",), f"a response can have at most {MOST_OUTCOMES} levels."
