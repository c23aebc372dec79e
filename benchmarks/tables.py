"""Seeded tables for the benchmarks: 10 numbers, and categories of 12, 5 and 4 levels."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

NUMBERS = [f"x{k}" for k in range(10)]
CATEGORIES = {"a": 12, "b": 5, "c": 4}
PREDICTORS = " + ".join([*NUMBERS, *CATEGORIES])  # 29 columns with the intercept
OUTCOMES = {"binary": 2, "nominal": 4, "ordinal": 5}


def categories(random: np.random.Generator, rows: int, name: str, levels: int) -> pd.Categorical:
    names = [f"{name}{level:04}" for level in range(levels)]
    return pd.Categorical.from_codes(random.integers(levels, size=rows), names)


def table(family: str, rows: int, seed: int = 0, outcomes: int | None = None) -> pd.DataFrame:
    """The seed changes the rows but not the true model, so that files can be stacked."""
    random, truth = np.random.default_rng([1, seed]), np.random.default_rng(0)
    outcomes = outcomes or OUTCOMES[family]
    frame = pd.DataFrame({name: random.normal(size=rows) for name in NUMBERS})
    for name, levels in CATEGORIES.items():
        frame[name] = categories(random, rows, name, levels)
    equations = outcomes if family == "nominal" else 1
    eta = frame[NUMBERS].to_numpy() @ truth.normal(0, 0.3, (len(NUMBERS), equations))
    for name, levels in CATEGORIES.items():
        eta += truth.normal(0, 0.3, (levels, equations))[frame[name].cat.codes]
    if family == "nominal":
        frame["y"] = (eta + random.gumbel(size=eta.shape)).argmax(axis=1)
    else:
        cuts = np.linspace(-1.5, 1.5, outcomes - 1) if outcomes > 2 else [0.3]
        frame["y"] = np.searchsorted(cuts, eta[:, 0] + random.logistic(size=rows))
    return frame


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    """Numbers get six decimals, as an export would give them."""
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
    with pa.output_stream(str(path)) as file:
        file.write(",".join(frame.columns).encode() + b"\n")
        pyarrow.csv.write_csv(pa.table(frame.round(6)), file, options)


def spec(family: str, predictors: str = PREDICTORS, **keys: object) -> dict:
    target = {"target": OUTCOMES[family] - 1} if family == "ordinal" else {}
    return {"formula": f"y ~ {predictors}", "family": family, **target, **keys}


def shapes(rows: int) -> dict[str, Callable[[], tuple[pd.DataFrame, dict]]]:
    """Models of many shapes, each made only when it is called for."""
    random = np.random.default_rng(2)

    def plain(family: str, predictors: str = PREDICTORS, **keys: object) -> Callable:
        return lambda: (table(family, rows), spec(family, predictors, **keys))

    def with_category(levels: int, predictors: str, **keys: object) -> Callable:
        return lambda: (
            table("binary", rows).assign(g=categories(random, rows, "g", levels)),
            spec("binary", predictors, **keys),
        )

    def wide() -> tuple[pd.DataFrame, dict]:
        noise = pd.DataFrame(random.normal(size=(rows, 471)), copy=False).add_prefix("z")
        return pd.concat([table("binary", rows), noise], axis=1), spec("binary", ".")

    return {
        **{family: plain(family) for family in OUTCOMES},
        "500 coefficients": wide,
        "only categories": plain("binary", "a + b + c"),
        "20 outcomes": lambda: (table("nominal", rows, outcomes=20), spec("nominal")),
        "splines with interactions": plain(
            "binary", "ns(x0, df = 4) * b + ns(x1, df = 4) * c + x2"
        ),
        "10,000 clusters": with_category(min(10_000, rows // 2), PREDICTORS, cluster="g"),
        "Firth": plain("binary", method="firth"),
    }
