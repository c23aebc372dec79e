import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logitreport.sums.memory import held
from logitreport.sums.passes import together
from logitreport.sums.tally import Tally, keys_of, quantiles, values_of

SHARES = [0, 0.1, 0.25, 0.5, 0.9, 1]


def parts_of(*columns, pieces):
    split = zip(*(np.array_split(column, pieces) for column in columns), strict=True)
    return held(split)


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_keys_sort_as_their_floats_do(values):
    assert values_of(np.sort(keys_of(np.array(values)))).tolist() == sorted(values)


@pytest.mark.parametrize("kind", ["normal", "heavy tails", "far from zero", "many ties"])
def test_quantiles_are_exact_past_the_number_of_bins(kind):
    normal = np.random.default_rng(0).normal(size=50_001)
    values = {
        "normal": normal,
        "heavy tails": np.sinh(20 * normal),
        "far from zero": 1e9 + normal,
        "many ties": np.where(normal < 0.5, 0, normal),
    }[kind]
    found = parts_of(values, pieces=7).run(quantiles(lambda part: (part[0], None), SHARES))
    assert found == pytest.approx(np.quantile(values, SHARES), rel=1e-14)


def test_counts_give_the_quantiles_of_the_expanded_values():
    random = np.random.default_rng(1)
    values, counts = random.normal(size=9000), random.integers(1, 5, 9000)
    found = parts_of(values, counts * 1.0, pieces=3).run(quantiles(lambda part: part, SHARES))
    assert found == pytest.approx(np.quantile(values.repeat(counts), SHARES), rel=1e-14)


def test_bins_do_not_depend_on_how_the_rows_were_split():
    keys = keys_of(np.random.default_rng(2).normal(size=5000))
    one, many = (
        parts_of(keys, pieces=pieces).total(lambda part: Tally.of(part[0], None, 100)).bins()
        for pieces in (1, 13)
    )
    assert 25 < len(one.keys) <= 100
    assert (one.keys.tolist(), one.sums.tolist()) == (many.keys.tolist(), many.sums.tolist())


@pytest.mark.parametrize(("at_once", "passes"), [(64, 3), (1, 6)])
def test_calculations_share_passes(at_once, passes):
    def repeated_sum(times):
        total = 0
        for _ in range(times):
            total += yield lambda part: part[0].sum()
        return total

    seen = []
    parts = parts_of(np.arange(5), pieces=1).map(lambda part: seen.append(1) or part)
    assert parts.run(together(map(repeated_sum, [3, 0, 1, 2]), at_once)) == [30, 0, 10, 20]
    assert len(seen) == passes
