"""The short cuts for many levels and for Firth on many rows, against the plain ways."""

import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit

import logitreport
from logitreport.analysis.new_rows import Predicting
from logitreport.core import blocks, fit, inverse, objectives, separation
from logitreport.core.compact import Compact
from logitreport.core.shifted import nodes_for
from logitreport.design import encoder
from logitreport.questions import setting_sums
from logitreport.results import file


def compact_from(monkeypatch, size):
    for name, module in list(sys.modules.items()):
        if name.startswith("logitreport.") and "COMPACT_FROM" in vars(module):
            monkeypatch.setattr(module, "COMPACT_FROM", size)


def assert_alike(one, other, within, path=""):
    if isinstance(one, dict):
        assert one.keys() == other.keys(), path
        for key in one.keys() - {"covariance_root"}:
            assert_alike(one[key], other[key], within, f"{path}.{key}")
    elif isinstance(one, list):
        for place, pair in enumerate(zip(one, other, strict=True)):
            assert_alike(*pair, within, f"{path}[{place}]")
    elif isinstance(one, float):
        assert one == pytest.approx(other, rel=within, abs=within), path
    else:
        assert one == other, path


def sites(levels, each, outcomes):
    random = np.random.default_rng(3)
    g = np.arange(levels * each) % levels
    x = random.normal(size=len(g)) + 4 * random.normal(size=levels)[g]
    eta = 0.1 * x + random.normal(0, 0.3, levels)[g] + random.logistic(size=len(g))
    y = np.searchsorted(np.linspace(-0.5, 0.5, outcomes - 1) + (outcomes == 2) / 2, eta)
    arm = random.choice(["a", "b", "c"], len(g))
    return pd.DataFrame(
        {"y": y, "x": x, "year": 20_000 + x, "arm": arm, "g": [f"g{k:03}" for k in g]}
    )


@pytest.mark.parametrize(
    ("outcomes", "keys"),
    [
        (2, {"formula": "y ~ x + arm + g"}),
        (2, {"formula": "y ~ 0 + g + x"}),
        (2, {"formula": "y ~ x * g"}),
        (2, {"formula": "y ~ year + arm + g"}),
        (3, {"formula": "y ~ g + year", "family": "ordinal", "target": 2}),
        (2, {"formula": "y ~ x + g", "errors": "robust"}),
        (2, {"formula": "y ~ x + g", "method": "firth"}),
        (3, {"formula": "y ~ x + g", "family": "ordinal", "target": 2}),
        (3, {"formula": "y ~ x + g", "family": "nominal"}),
    ],
)
def test_compact_matrices_give_the_results_of_plain_ones(monkeypatch, tmp_path, outcomes, keys):
    spec, frame = {"family": "binary", "intervals": "wald"} | keys, sites(24, 80, outcomes)
    plain = logitreport.analyze(spec, frame)
    compact_from(monkeypatch, 12)
    monkeypatch.setattr(encoder, "_SPARSE_FROM_COLUMNS", 12)
    monkeypatch.setattr(encoder, "_SPARSE_BELOW_SHARE", 1 / 2)
    compact = logitreport.analyze(spec, frame)
    assert_alike(dict(plain), dict(compact), 1e-6)

    (path := tmp_path / "results.json").write_text(file.dumps(dict(compact)))
    saved = Predicting.of(file.load(path))
    assert isinstance(saved.estimates.covariance_root, Compact) == ("errors" not in keys)
    pd.testing.assert_frame_equal(saved(saved.open(frame)), plain.predict(frame, True), atol=1e-7)


def test_separation_among_many_levels_takes_few_rounds(monkeypatch):
    frame, rounds, margins = sites(120, 30, 2), [], separation.margins
    frame.loc[frame["g"] == "g007", "y"] = 0
    monkeypatch.setattr(separation, "margins", lambda *given: rounds.append(1) or margins(*given))
    assert logitreport.fit({"family": "binary", "formula": "y ~ x + g"}, frame).method == "firth"
    assert len(rounds) < 20


def test_elimination_inverts_blocks_of_several_sizes():
    random, rows = np.random.default_rng(0), 6000
    levels = sparse.csr_array(np.eye(300)[random.integers(300, size=rows)])
    slopes = blocks.scale_rows(levels[:, :150], random.normal(size=rows))
    x, weight = blocks.beside(levels, random.normal(size=(rows, 3)), slopes), random.random(rows)
    whole = (x.toarray().T * weight) @ x.toarray()
    found, log_determinant = inverse.invert(blocks.gram(x, weight))
    assert found.left.shape[1] == 3
    assert log_determinant == pytest.approx(np.linalg.slogdet(whole)[1])
    root = np.asarray(inverse.root_of(found))
    for one in (np.asarray(found), root @ root.T):
        np.testing.assert_allclose(one @ whole, np.eye(453), atol=1e-10)
    np.testing.assert_allclose(
        blocks.quadratic_forms(x, found), (x @ np.linalg.inv(whole) * x.toarray()).sum(axis=1)
    )


def test_interpolated_chances_keep_their_digits_in_the_tail():
    points = np.random.default_rng(0).uniform(-25, 10, 500)
    nodes, weights = nodes_for(points)
    np.testing.assert_allclose(weights @ expit(nodes), expit(points), rtol=1e-9)


def test_firths_short_cut_gives_the_exact_limits_even_for_a_separated_level(monkeypatch):
    random, rows = np.random.default_rng(1), 70_000
    x, is_rare = random.normal(size=rows), np.arange(rows) < 9
    y = (random.logistic(size=rows) < 0.4 * x) & ~is_rare
    frame = pd.DataFrame({"y": y, "x": x, "kind": np.where(is_rare, "rare", "common")})
    spec, kept, near = {"family": "binary", "formula": "y ~ x + kind"}, [], fit.penalty_near

    def watched(*given):
        found = yield from near(*given)
        kept.append(len(found.unsettled.y))
        return found

    monkeypatch.setattr(fit, "penalty_near", watched)
    quick = logitreport.analyze(spec, frame)
    monkeypatch.setattr(fit, "penalty_near", lambda *_: iter(()))
    exact = logitreport.analyze(spec, frame)
    assert 9 <= kept[0] < 100
    for key in ("odds_ratios", "term_tests"):
        assert_alike(quick[key], exact[key], 1e-6)


def test_refits_and_chances_in_batches_are_those_made_singly(monkeypatch):
    frame = sites(4, 1500, 2).assign(z=np.cos(np.arange(6000)), start=np.sin(np.arange(6000)))
    spec = {"family": "binary", "formula": "y ~ x + z + arm + g + offset(start)"}
    with monkeypatch.context() as patched:
        patched.setattr(objectives, "_MOST_BATCHED", 0)
        singly = logitreport.analyze(spec, frame)
    monkeypatch.setattr(setting_sums, "BATCHED_FROM", 1)
    assert_alike(dict(singly), dict(logitreport.analyze(spec, frame)), 1e-9)


def test_no_rows_have_no_information():
    np.testing.assert_array_equal(blocks.gram(np.zeros((0, 9)), np.zeros(0)), np.zeros((9, 9)))
