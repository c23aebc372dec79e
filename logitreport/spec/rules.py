"""Keys that have no meaning together, as far as can be told without the data."""

import codecs
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from logitreport.spec import NEED_ROBUST_ERRORS, DataSpec, Key, Spec, VariableSpec

Problems = Iterator[tuple[Key, str]]

MOST_CHARACTERS = 20_000  # in a formula or a filter
MOST_OUTCOMES = 100
_MOST_REPORTS = 1_000
_MOST_THRESHOLDS = 20
# The keys that a study cannot serve if it chose people by their outcome.
NEED_CHANCES = ("inverse", "profiles", "validate", "thresholds")
NO_CHANCES = (
    "a case-control or matched study cannot show how common the outcome is, so it has no "
    "probabilities to give and no chances to test. Remove this."
)


def problems(spec: Spec) -> Problems:
    for rules in (_family, _inference, _response, _validation, _other_models, _pipeline):
        yield from rules(spec)
    if len(spec.formula) > MOST_CHARACTERS:
        yield ("formula",), f"this is longer than the limit of {MOST_CHARACTERS:,} characters."
    if spec.accent is not None and not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", spec.accent):
        yield ("accent",), f'"{spec.accent}" is not a colour. Write one in quotes, as "#1f5f8b".'
    if spec.data:
        yield from _under(("data",), data_problems(spec.data))
    for name, variable in spec.variables.items():
        yield from _under(("variables", name), _variable_problems(variable))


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
        yield ("impute",), "`imputations` says that the gaps are already filled. Keep one."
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
        yield from (((key,), NO_CHANCES) for key in NEED_CHANCES if getattr(spec, key))
    if spec.inverse and not spec.inverse.probabilities:
        yield ("inverse", "probabilities"), "give at least one, such as [0.5]."
    if spec.frequency is not None and spec.frequency == spec.sampling_weights:
        yield ("sampling_weights",), "this column is also the `frequency`. Keep one of the two."


def _other_models(spec: Spec) -> Problems:
    yield from _repeats("subgroups", spec.subgroups)
    for key in ("models", "subgroups"):
        if spec.min_cell and getattr(spec, key):
            problem = "their rows overlap, so a subtraction could show what `min_cell` hides."
            yield (key,), f"{problem} Keep one of the two."
    inherited = {*_family(spec), *_inference(spec)}
    for name, keys in spec.models.items():
        if not keys.differences:
            yield ("models", name), "give the keys that differ, such as `formula` or `filter`."
        variant = spec.variant(name)
        for place, problem in (*_family(variant), *_inference(variant)):
            if (place, problem) not in inherited:
                yield ("models", name, *place), problem


def _response(spec: Spec) -> Problems:
    if spec.levels is None:
        return
    yield from _repeats("levels", spec.levels)
    if len(spec.levels) < 2:
        yield ("levels",), "list at least two, in brackets: [Low, Medium, High]."
    if len(spec.levels) > MOST_OUTCOMES:
        yield ("levels",), f"a response can have at most {MOST_OUTCOMES} levels."


def _validation(spec: Spec) -> Problems:
    if validate := spec.validate:
        if len(validate.model_fields_set) != 1 or validate.filter == "":
            yield ("validate",), "give one of `filter`, `data` and `share`, as in {share: 0.3}."
        elif validate.data and not validate.data.path:
            yield ("validate", "data"), "give a file's path. For rows of a database, use `filter`."
        elif validate.data:
            yield from _under(("validate", "data"), data_problems(validate.data))
    asked = "validate" if validate else "thresholds" if spec.thresholds else None
    if asked and spec.min_cell:
        problem = "its tenths, thresholds and scores would give away the counts that `min_cell`"
        yield (asked,), f"{problem} hides. Test the model in a report that is not shared."
    if asked and spec.imputations and not (validate and validate.data):
        problem = "copies imputed elsewhere have learned from every row, so none is unseen."
        fix = "Use `impute`, or a second file: `validate: {data: later.csv}`."
        yield (asked,), f"{problem} {fix}"
    if spec.thresholds and spec.family == "nominal":
        problem = "a threshold is for the chance of one event, and a nominal outcome has no target."
        yield ("thresholds",), f'{problem} Use `family: binary`, as in `I(y == "a") ~ x`.'
    yield from _repeats("thresholds", list(map(str, spec.thresholds)))
    if len(spec.thresholds) > _MOST_THRESHOLDS:
        yield ("thresholds",), f"give at most {_MOST_THRESHOLDS}. The decision curve shows others."


def _pipeline(spec: Spec) -> Problems:
    for name in spec.params:
        if not re.fullmatch(r"[^\W\d][\w-]*", name):
            yield ("params", name), "name a parameter with letters, digits and underscores."
    if spec.require.no_change and not (spec.compare_with or spec.history):
        yield ("require", "no_change"), "this needs `compare_with` or `history`. Add one."
    if spec.each and spec.by:
        yield ("each",), "this cannot go with `by`. Use a parameter in `filter` for the groups."
    for name, values in spec.each.items():
        if not values or len(set(values)) < len(values):
            yield ("each", name), "list one or more values, each of them once."
    if math.prod(map(len, spec.each.values())) > _MOST_REPORTS:
        yield ("each",), f"this makes more reports than the limit of {_MOST_REPORTS:,}."


def _under(holder: Key, problems: Problems) -> Problems:
    return (((*holder, *key), problem) for key, problem in problems)


def _repeats(key: str, values: Sequence[str]) -> Problems:
    for value, count in Counter(value.strip() for value in values).items():
        if count > 1:
            yield (key,), f'"{value}" is given {count} times. Give it once.'


def data_problems(data: DataSpec) -> Problems:
    places = [key for key in ("path", "database", "database_env") if getattr(data, key) is not None]
    in_database = data.database is not None or data.database_env is not None
    if len(places) > 1:
        yield (places[1],), f"`{places[0]}` already says where the data are. Keep one of the two."
    elif in_database and not data.query:
        yield (), "a database needs a `query`, such as SELECT * FROM trial."
    elif data.query and not in_database:
        yield ("query",), "a query needs `database` or `database_env`."
    for key in ("sheet", "encoding", "separator", "header", "first_row", "last_row", "unweighted"):
        if in_database and getattr(data, key) is not None:
            yield (key,), "this is for files, not for a database. Remove it."
    header = data.header if isinstance(data.header, int) else 0
    if data.first_row is not None and data.first_row <= header:
        yield ("first_row",), f"the data must start below the header, which is on line {header}."
    if data.last_row is not None and data.last_row < (first := data.first_row or header + 1):
        yield ("last_row",), f"this is above line {first}, where the data start."
    if data.path is not None and "://" in data.path:
        yield ("path",), "this is a URL. Give a file's path, or use `database` and `query`."
    if data.database_env is not None and not re.fullmatch(r"\w+", data.database_env):
        yield ("database_env",), "give only the name of an environment variable, such as TRIAL_DB."
    sign = data.separator_sign
    if sign is not None and not re.fullmatch(r"[\t\x1f !#-/:-@\[-`{-~]", sign):
        yield ("separator",), f'"{sign}" is not one punctuation mark, `tab` or `space`.'
    if data.encoding is not None:
        try:
            codecs.decode(b"", data.encoding, "surrogateescape")
            "a".encode(data.encoding)
        except (LookupError, ValueError, TypeError, AssertionError):
            yield ("encoding",), f'"{data.encoding}" is not known. Try cp1252, utf-16 or utf-8.'


def _variable_problems(variable: VariableSpec) -> Problems:
    """Each key that is given implies some types, and there must be one that suits them all."""
    implied = {
        **dict.fromkeys(("levels", "reference", "labels"), ("category",)),
        **dict.fromkeys(("step", "compare"), ("number", "date")),
        "format": ("date",),
    }
    cause = f"type: {variable.type}"
    types: Sequence[str] | None = [variable.type] if variable.type else None
    for key, suited in implied.items():
        if getattr(variable, key) in (None, {}):
            continue
        if types is None:
            cause, types = key, suited
        elif set(types).isdisjoint(suited):
            yield (key,), f"this is for a {suited[0]}, but `{cause}` makes it a {types[0]}."
    for key in ("levels", "at", "compare"):
        values = getattr(variable, key)
        yield from _repeats(key, values or ())
        if values == []:
            yield (key,), "this list is empty. Fill it or remove it."
    if variable.format is not None and not _is_date_format(variable.format):
        yield ("format",), f'"{variable.format}" is not a date format such as "%d/%m/%Y".'


def _is_date_format(pattern: str) -> bool:
    example = datetime.fromisoformat("2001-02-03T04:05:06+00:00")
    try:
        return datetime.strptime(example.strftime(pattern), pattern).year == example.year
    except (ValueError, re.error):
        return False
