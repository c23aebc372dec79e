"""Matched sets, by the conditional likelihood."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag

from logitreport.core.basis import Basis, find_basis
from logitreport.core.conditional import (
    MatchedBlock,
    conditional_likelihood,
    conditional_summit,
    matched_blocks,
    sets_are_separated,
)
from logitreport.core.distributions import Fixed
from logitreport.core.fit import FAILURES, PRECISION, SIDE_PRECISION, Separated
from logitreport.core.layout import Layout
from logitreport.design.cases import Cases
from logitreport.design.encoder import CodedTerm
from logitreport.design.sample import Sample
from logitreport.errors import DataError, FitError
from logitreport.estimators.model import AddedColumns, Model, default_intervals
from logitreport.estimators.refits import estimates_at
from logitreport.estimators.refusals import MERGE_OR_REMOVE, explaining_failure, separating_sets
from logitreport.estimators.whole_groups import WholeGroups, encoded, whole_groups
from logitreport.names import listing
from logitreport.results.grouping import Matching
from logitreport.sums.parts import Parts
from logitreport.sums.passes import Passes, without_passes


def _case_code(sample: Sample) -> int:
    return sample.outcome.levels.index(sample.outcome.target)


def _blocks(sample: Sample, terms: list[CodedTerm], cases: Cases) -> Iterator[MatchedBlock]:
    return matched_blocks(encoded(sample.encoder, terms, cases), _case_code(sample))


def _with_idle_intercept(basis: Basis) -> Basis:
    """The encoder's first column, which the matching takes up."""
    width = basis.design.size
    transform = sparse.eye_array(width) if basis.transform is None else basis.transform
    loadings = np.eye(width) if basis.loadings is None else basis.loadings
    return replace(
        basis,
        design=Layout(1, width + 1),
        transform=sparse.eye_array(width + 1, width, k=-1, format="csr") @ transform,
        loadings=np.pad(loadings, ((0, 0), (1, 0))),
        aliases=block_diag(1, np.zeros((width, width)) if basis.aliases is None else basis.aliases),
    )


def _pose(groups: WholeGroups, terms: list[CodedTerm]) -> tuple[Basis, Parts[MatchedBlock]]:
    """Raises OverflowError if no term differs within any set."""
    blocks = groups.parts.flat_map(partial(_blocks, groups.sample, terms)).keep()
    basis = blocks.run(find_basis(Layout(1, sum(len(term.columns) for term in terms))))
    if basis.transform is not None:
        blocks = blocks.map(lambda block: block.transformed(basis.transform)).keep()
    return _with_idle_intercept(basis), blocks


def _model(
    groups: WholeGroups, basis: Basis, blocks: Parts[MatchedBlock], precision: float
) -> Model:
    summit = blocks.run(conditional_summit(basis, precision))
    root, df = Fixed().by_column(np.linalg.cholesky(summit.inverse))
    estimates = estimates_at(groups.sample, basis, summit.theta, root, df, Fixed())
    model = groups.model(basis, blocks, summit, estimates)
    return replace(model, intervals=default_intervals(groups.sample, len(summit.theta), False))


@without_passes
def _alone(groups: WholeGroups, main: Model, columns: list[int], _: set[str]) -> Model | None:
    try:
        posed = _pose(groups, groups.terms_with(columns))
        return replace(_model(groups, *posed, SIDE_PRECISION), intervals=main.intervals)
    except (OverflowError, *FAILURES):
        return None


def _null_log_likelihood(main: Model) -> Passes[float]:
    assert main.summit is not None
    return float((yield from main.summit.objective(main.summit.fallback, False)).value)


def _widened(
    groups: WholeGroups, main: Model, layout: Layout, added: AddedColumns | None
) -> tuple[np.ndarray, np.ndarray]:
    assert main.summit is not None
    theta = np.pad(main.summit.theta, (0, layout.size - len(main.summit.theta)))
    of_sets = partial(matched_blocks, case=_case_code(groups.sample))
    blocks = groups.widened(main.basis, added).flat_map(of_sets)
    found = blocks.run(conditional_likelihood(theta, True))
    return found.score, np.asarray(found.information)


def _counted(groups: WholeGroups) -> tuple[np.ndarray, np.ndarray]:
    """The cases and the controls of each set that has both."""
    cases = groups.runs.sum(groups.cases.count * (groups.cases.y == _case_code(groups.sample)))
    controls = groups.sizes - cases
    has_both = (cases > 0) & (controls > 0)
    if not has_both.any():
        raise DataError(
            f"No set of `{groups.grouping.text}` has both a case and a control among the rows "
            "used, so there is nothing to compare. Name the column that a case shares with its "
            "controls."
        )
    return cases[has_both], controls[has_both]


@explaining_failure()
def fit(sample: Sample) -> Model:
    groups = whole_groups(sample)
    cases, controls = _counted(groups)
    try:
        basis, blocks = _pose(groups, sample.encoder.terms[1:])
    except OverflowError:
        predictors = [name for name, one in sample.predictors.items() if one.terms]
        if groups.described()["same_within"] != predictors:
            raise
        raise DataError(
            f"No predictor differs between the members of any set of `{groups.grouping.text}`. "
            "What the sets were matched on has no odds ratio: add a predictor that was not."
        ) from None
    try:
        model = _model(groups, basis, blocks, PRECISION)
    except Separated:
        sets = blocks.run(separating_sets(sets_are_separated, basis, sample))
        raise FitError(
            f"The model has no finite answer: wherever a set's members differ in "
            f"{listing(name for one in sets for name in one)}, the case is always on the same "
            f"side. {MERGE_OR_REMOVE}"
        ) from None
    matching: Matching = {
        **groups.described(),
        "sets": len(groups.runs),
        "one_sided_sets": len(groups.runs) - len(cases),
        "informative_sets": blocks.total(lambda block: block.informative_sets),
        "cases": [round(cases.min()), round(cases.max())],
        "controls": [round(controls.min()), round(controls.max())],
    }
    return replace(
        model,
        designs={"matching": matching},
        alone=partial(_alone, groups, model),
        widened=partial(_widened, groups, model),
        null_log_likelihood=partial(_null_log_likelihood, model),
    )
