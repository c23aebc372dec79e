"""Naming the predictors that leave a likelihood with no finite maximum."""

from collections.abc import Callable

import numpy as np

from logitreport.core.basis import Basis
from logitreport.design.sample import Sample
from logitreport.errors import FitError
from logitreport.names import listing
from logitreport.spec import Spec
from logitreport.sums.passes import Passes

_MOST_SEPARATING_SETS = 10


def separating_sets(
    is_separated: Callable[[Basis, np.ndarray | None], Passes[bool]], basis: Basis, sample: Sample
) -> Passes[list[list[str]]]:
    """Sets of predictors that separate the outcomes, each as small as it can be."""

    def separate(names: list[str]) -> Passes[bool]:
        others = (one for name, one in sample.predictors.items() if name not in names)
        columns = sorted(
            {column for one in others for column in one.design_columns(sample.encoder)}
        )
        held = basis.dropping(columns) if columns else None
        return (yield from is_separated(basis, held))

    sets: list[list[str]] = []
    left = [name for name, predictor in sample.predictors.items() if predictor.terms]
    while left and len(sets) < _MOST_SEPARATING_SETS and (not sets or (yield from separate(left))):
        needed, stride = left, len(left)
        while stride > 1:
            stride = (stride + 1) // 2
            for chunk in [needed[at : at + stride] for at in range(0, len(needed), stride)][::-1]:
                rest = [name for name in needed if name not in chunk]
                if rest and (yield from separate(rest)):
                    needed = rest
        sets.append(needed)
        left = [name for name in left if name not in needed]
    return sets


def no_finite_answer(spec: Spec, sets: list[list[str]]) -> FitError:
    names = listing(name for one in sets for name in one)
    advice = "Use `method: firth` (or `auto`, the default), which gives finite estimates."
    if spec.family == "ordinal":
        advice = "Merge thin levels with `labels`, remove the variable, or use `method: firth`."
    if spec.nonparallel:
        advice = (
            "Merge thin levels with `labels`, or remove the variable. A term under `nonparallel` "
            "needs every outcome in each of its groups."
        )
    return FitError(
        f"The model has no finite answer: some values of {names} separate the outcomes, so that "
        f"an outcome never or always occurs with them. {advice}"
    )
