"""What `validate` and `thresholds` cannot go with."""

from logitreport.spec import Spec
from logitreport.spec.source_rules import Problems, data_problems, repeats
from logitreport.spec.validation_keys import ValidateSpec

_MOST_THRESHOLDS = 20
NO_CHANCES = (
    "a case-control or matched study cannot show how common the outcome is, so it has no chances "
    "to test. Remove this."
)


def _ways(validate: ValidateSpec) -> Problems:
    if len(validate.model_fields_set) != 1 or validate.filter == "":
        yield ("validate",), "give one of `filter`, `data` and `share`, as in {share: 0.3}."
    elif validate.data and not validate.data.path:
        yield ("validate", "data"), "give a file's path. For rows of a database, use `filter`."
    elif validate.data:
        yield from ((("validate", "data", *key), why) for key, why in data_problems(validate.data))


def validation_problems(spec: Spec) -> Problems:
    if spec.validate:
        yield from _ways(spec.validate)
    asked = [key for key in ("validate", "thresholds") if getattr(spec, key)]
    if spec.study == "case-control":
        yield from (((key,), NO_CHANCES) for key in asked)
    if asked and spec.min_cell:
        problem = (
            "its tenths, thresholds and scores would give away the counts that `min_cell` hides."
        )
        yield (asked[0],), f"{problem} Test the model in a report that is not shared."
    if asked and spec.imputations and not (spec.validate and spec.validate.data):
        problem = (
            "copies imputed elsewhere have learned from every row, so none is unseen. Use "
            "`impute`, or a second file: `validate: {data: later.csv}`."
        )
        yield (asked[0],), problem
    if spec.thresholds and spec.family == "nominal":
        problem = "a threshold is for the chance of one event, and a nominal outcome has no target."
        yield ("thresholds",), f'{problem} Use `family: binary`, as in `I(y == "a") ~ x`.'
    yield from repeats("thresholds", list(map(str, spec.thresholds)))
    if len(spec.thresholds) > _MOST_THRESHOLDS:
        yield ("thresholds",), f"give at most {_MOST_THRESHOLDS}. The decision curve shows others."
