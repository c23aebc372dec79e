"""Seeded models that mix the features, each with its data."""

import math
import random

import pandas as pd

FORMULAS = {
    "additive": "age + arm + smoker",
    "logarithm": "log(dose) + arm",
    "category by category": "arm * sex + age",
    "category by number": "age * arm + smoker",
    "number by number": "age * log(dose) + sex",
    "spline": "ns(age, df = 3) + arm",
    "polynomial by category": "age + I(age^2) + sex + age:sex + arm",
    "offset": "age + arm + offset(log(dose))",
}
FEATURES = {
    "family": ("binary", "nominal", "ordinal"),
    "counts": ("rows", "frequency", "cbind"),
    "weights": (False, False, True),
    "errors": ("model", "model", "robust", "cluster", "strata", "units in strata"),
    "gaps": (False, True),
    "terms": tuple(FORMULAS),
    "separated": (False, False, False, True),
    "reversed": (False, True),  # the target, or the base outcome, is at the other end
    "reference": ("high", "low", "none"),
    "intervals": ("profile", "wald"),
    "finite": (False, True),  # of a survey's population
    "subset": (False, False, True),
}
ARMS = FEATURES["reference"]


class Draws:
    """Python keeps only `random()` the same between versions, so all else is made from it."""

    def __init__(self, seed):
        self.uniform = random.Random(f"model {seed}").random

    def one_of(self, options):
        return options[int(self.uniform() * len(options))]

    def logistic(self):
        return math.log(1 / self.uniform() - 1)


def _features(draws):
    chosen = {name: draws.one_of(options) for name, options in FEATURES.items()}
    if chosen["family"] == "nominal" and chosen["terms"] == "offset":
        chosen["terms"] = "additive"  # the pair is refused
    return chosen


def _row(draws, features, levels, site_effects):
    row = {
        "age": draws.one_of(range(20, 80)),
        "dose": round(math.exp(3 * draws.uniform() - 0.5), 1),
        "arm": draws.one_of(ARMS),
        "sex": draws.one_of(("female", "male")),
        "smoker": draws.one_of((0, 0, 1)),
        "site": draws.one_of(range(len(site_effects))),
        "weight": draws.one_of(range(5, 40)),
        "times": draws.one_of((0, 1, 1, 1, 2, 3)),
    }
    # The units' numbers restart in each stratum, and site 0 is a stratum of its own.
    row["stratum"], row["unit"] = divmod(row["site"] + 3, 4)
    row["population"] = (2000 if features["errors"] == "strata" else 6) + row["stratum"]
    risk = (row["age"] - 50) / 25 + math.log(row["dose"]) / 2 + ARMS.index(row["arm"]) / 2 - 1
    risk += site_effects[row["site"]]

    def outcome():
        if features["separated"] and row["arm"] == "low":
            return levels[0]
        place = math.floor(risk + draws.logistic() + len(levels) / 2)
        return levels[min(max(place, 0), len(levels) - 1)]

    outcomes = [outcome() for _ in range(draws.one_of((1, 2, 4)))]
    row |= {"result": outcomes[0]} | {level: outcomes.count(level) for level in levels}
    for name in (
        ("age", "arm", "result", "weight", *(["site"] * (not features["subset"])))
        if features["gaps"]
        else ()
    ):
        if draws.uniform() < 0.04:
            row[name] = None
    return row


def _spec(features, levels):
    family, terms = features["family"], features["terms"]
    response = f"cbind({', '.join(levels)})" if features["counts"] == "cbind" else "result"
    spec = {"family": family, "formula": f"{response} ~ {FORMULAS[terms]}"}
    spec["reference" if family == "nominal" else "target"] = levels[-features["reversed"]]
    if family == "ordinal" and response == "result":
        spec["levels"] = list(levels)
    spec["variables"] = {"arm": {"reference": features["reference"]}, "dose": {"compare": [2, 4]}}
    if terms != "spline":  # which is left to compare its quartiles
        spec["variables"]["age"] = {"compare": [40, 55]}
    errors, is_survey = features["errors"], "strata" in features["errors"]
    is_textbook = errors == "robust" or (errors == "model" and not features["weights"])
    options = {
        "frequency": features["counts"] == "frequency" and "times",
        "sampling_weights": features["weights"] and "weight",
        "cluster": {"cluster": "site", "units in strata": "unit"}.get(errors),
        "strata": is_survey and "stratum",
        "population_size": is_survey and features["finite"] and "population",
        "filter": features["subset"] and "site %% 5 != 2",
        "errors": is_textbook and errors,
        "intervals": features["intervals"] == "wald" and "wald",
    }
    return spec | {key: value for key, value in options.items() if value}


def generate(seed):
    """The features chosen, the spec, and the data."""
    draws = Draws(seed)
    features = _features(draws)
    number = 2 if features["family"] == "binary" else draws.one_of((3, 4))
    levels = ("worse", "same", "better", "well")[:number]
    site_effects = [draws.logistic() / 4 for _ in range(draws.one_of((25, 40)))]
    size = draws.one_of((60, 120, 200))
    rows = [_row(draws, features, levels, site_effects) for _ in range(size)]
    return features, _spec(features, levels), pd.DataFrame(rows)
