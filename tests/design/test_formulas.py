import formulaic
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import logitreport
from logitreport import LogitReportError
from logitreport.analysis import study
from logitreport.core.blocks import dense
from logitreport.design import encoder as encoder_module
from logitreport.design.formula import parse_formula, term_text
from logitreport.design.functions import FUNCTIONS
from logitreport.render import render
from logitreport.spec.loading import load_spec
from tests.made_up import analyze, spec, table

FRAME = table(rows=120)


@pytest.mark.parametrize(
    ("right", "terms"),  # as attr(terms(y ~ …), "term.labels") gives them in R
    [
        ("(a + b + c)^2 - a:b", "1 a b c a:c b:c"),
        ("(a + b) %in% c", "1 a:c b:c"),
        ("(a + b) / c", "1 a b a:b:c"),
        ("b:a + a:b + a - 1", "a b:a"),
        ("0 + a + 1", "1 a"),
        (". - b", "1 a c"),
    ],
)
def test_operators_expand_as_in_r(right, terms):
    formula = parse_formula(f"y ~ {right}", ["", "y", "a", "b", "c", "n"], set_aside=["n"])
    assert " ".join(term_text(term) or "1" for term in formula.terms) == terms


@pytest.mark.parametrize("is_sparse", [False, True])
@pytest.mark.parametrize("right", ["x * g * h", "g:h", "0 + g + h:x", "g / x", "x:dose + h:g:x"])
def test_rows_are_those_that_formulaic_builds_from_the_whole_table(right, is_sparse, monkeypatch):
    if is_sparse:
        monkeypatch.setattr(encoder_module, "_SPARSE_FROM_COLUMNS", 0)
        monkeypatch.setattr(encoder_module, "_SPARSE_BELOW_SHARE", 2)
    frame = FRAME.assign(g=pd.Categorical(FRAME["g"]), h=pd.Categorical(FRAME["site"] % 4))
    with study.load(load_spec(spec(f"y ~ {right}")), frame) as opened:
        encoder = opened.fit().sample.encoder
        (rows,) = opened.table.frames.total(lambda part: [part])
    assert encoder.is_sparse == is_sparse
    wanted = formulaic.model_matrix(right, frame).to_numpy()
    assert dense(encoder.encode(rows.cells, len(rows))) == pytest.approx(wanted)


def test_each_coefficient_is_named_for_its_column():
    frame = table(rows=900).assign(h=lambda rows: np.where(rows["t"], "u", "v"))
    found = logitreport.fit(spec("y ~ g * h * poly(x, 2, raw = TRUE)"), data=frame).coefficients
    parts = {"(Intercept)": 1.0, "g = b": frame["g"] == "b", "g = c": frame["g"] == "c"}
    parts |= {"h = v": frame["h"] == "v"}
    parts |= {f"poly(x, 2, raw = TRUE) [{k}]": frame["x"] ** k for k in (1, 2)}
    x = [np.ones(900) * np.prod([parts[p] for p in t.split(" × ")], axis=0) for t in found["term"]]
    residuals = frame["y"] - 1 / (1 + np.exp(-found["estimate"].to_numpy() @ x))
    assert np.array(x) @ residuals == pytest.approx(np.zeros(18), abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ __import__('os').system('true')", "`__import__()` is not a function"),
        ("y ~ I(x.real)", 'no column "x.real"'),
        ("y ~ I([c for c in x])", "`[c`"),
        ("y ~ {x + 1}", "`{x`"),
        ("y ~ I(lambda: x)", "`"),
        ("y ~ x + x**2", "I(x^2)"),
        ("y ~ Doze", 'Did you mean "dose"'),
        ("y ~ I(g == 'd')", '"d" is not a level'),
        ("y ~ I(g > 'a')", "no order"),
        ("y ~ log(g)", '"a" is used as a number'),
        ("y ~ I(sqrt(x) > 1)", "has no finite result"),
        ("y ~ cut(x, c(-1, 0, 1))", "outside its breaks"),
        ("y ~ ns(x, dg = 3)", 'Did you mean "df"'),
        ("y ~ poly(t, 2)", "number of different values"),
        ("y ~ C(g, contr.sum)", "`reference`"),
        ("y ~ x + y", "is the outcome"),
        ("y ~ x +", "ends where"),
        ("x + g", "`~`"),
        ("y ~ " + "(" * 500 + "x" + ")" * 500, "limit of 60"),
        ("y ~ x" + " + x" * 6000, "20,000"),
        ("y ~ factor(site) * factor(x) * g", "5,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_formula_is_refused_with_its_cause(formula, message):
    with pytest.raises(LogitReportError) as raised:
        analyze(table(rows=600), formula)
    assert message in str(raised.value)


def test_a_huge_crossing_is_refused_before_it_is_expanded():
    frame = pd.DataFrame(np.eye(400)).add_prefix("v").assign(y=np.arange(400) % 2)
    with pytest.raises(LogitReportError, match="5,000"):
        analyze(frame, "y ~ .^200")


def test_whole_numbers_do_not_overflow():
    big = FRAME.assign(k=(FRAME["site"] + 1) * 10**6)
    wanted = analyze(big, "y ~ I((site + 1)^4)")["log_likelihood"]
    assert analyze(big, "y ~ I(k^4)")["log_likelihood"] == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("term", "kind"),
    [
        ("scale(x)", "linear"),
        ("I(x / 10 - 3)", "linear"),
        ("scale(log(dose / 2, base = 3))", "log"),
        ("log(dose + 1)", "curve"),
        ("dose + log(dose)", "curve"),
        ("I(x * x)", "curve"),
        ("x + I(x > 0)", "curve"),
        ("sqrt(t)", "indicator"),
        ("I(x > 0)", "condition"),
        ("cut(x, 3)", "category"),
        ("factor(dose)", "category"),
    ],
)
def test_one_ratio_is_claimed_only_where_one_holds(term, kind):
    assert analyze(FRAME, f"y ~ {term}")["variables"][0]["kind"] == kind


@pytest.mark.parametrize(
    ("term", "name", "expression"),
    [
        ("cut(dose, 2)", "dose", None),
        ("cut(log(dose), 2)", "log(dose)", None),
        ("factor(site %/% 20)", "site %/% 20", None),
        ("factor(dose > 2)", "dose", "dose > 2"),
    ],
)
def test_levels_take_a_columns_name_only_if_they_are_its_values(term, name, expression):
    (variable,) = analyze(FRAME, f"y ~ {term}")["variables"]
    assert (variable["name"], variable["expression"]) == (name, expression)


ATOMS = st.sampled_from(
    ["x", "dose", "g", "t", "site", "y", ".", "0", "1", "2", "0.5", "'a'", "TRUE", "Inf", "c(1, 4)"]
)
CALLS = [*FUNCTIONS, "offset", "cbind"]
OPERATORS = [*"+-*/:^&|<", "==", "%in%", "%%", ",", ", df =", ", ref ="]
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({})".format, st.sampled_from([*CALLS, "", "-", "!"]), inner),
        st.builds("{}({}, {})".format, st.sampled_from(CALLS), inner, ATOMS),
    ),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(EXPRESSIONS | st.text(max_size=8), st.sampled_from(["right", "right", "left", "filter"]))
def test_any_expression_gives_a_report_or_our_own_error(text, place):
    keys = {
        "right": {"formula": f"y ~ {text}"},
        "left": {"formula": f"{text} ~ x"},
        "filter": {"formula": "y ~ x", "filter": text},
    }[place]
    try:
        results = analyze(FRAME, intervals="wald", **keys)
    except LogitReportError as error:
        assert error.exit_code in (2, 3)
    else:
        assert render(results, ["html"])["report.html"]
