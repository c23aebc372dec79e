"""The solver's failures, as errors that a user can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from logitreport.core.fit import NotConverged
from logitreport.errors import DataError, FitError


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
