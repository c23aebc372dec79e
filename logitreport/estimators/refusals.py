"""The solver's failures, as errors that a user can act on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain

import numpy as np

from logitreport.core.basis import Basis
from logitreport.core.fit import NotConverged
from logitreport.design.sample import Sample
from logitreport.errors import DataError, FitError
from logitreport.names import listing
from logitreport.sums.passes import Passes

_MOST_SEPARATING_SETS = 10
MERGE_OR_REMOVE = "Merge thin levels with `labels`, or remove the variable."


def separating_sets(
    is_separated: Callable[[Basis, np.ndarray | None], Passes[bool]], basis: Basis, sample: Sample
) -> Passes[list[list[str]]]:
    """Sets of predictors that separate the outcomes, each as small as it can be."""

    def separate(names: list[str]) -> Passes[bool]:
        others = (one for name, one in sample.predictors.items() if name not in names)
        columns = {column for one in others for column in one.design_columns(sample.encoder)}
        held = basis.dropping(sorted(columns)) if columns else None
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


def no_finite_answer(sets: list[list[str]], advice: str) -> FitError:
    return FitError(
        f"The model has no finite answer: some values of {listing(chain(*sets))} separate the "
        f"outcomes, so that an outcome never or always occurs with them. {advice}"
    )


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except OverflowError:
        raise DataError(
            "The predictors are all 0, or too large to compute with. Give them in other units."
        ) from None
    except (NotConverged, np.linalg.LinAlgError):
        raise FitError(
            "The fit did not converge, so there is no report. Look for extreme values among the "
            "predictors and any offset, and try a model with fewer terms."
        ) from None
