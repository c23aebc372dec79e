import pytest
import yaml

from logitreport.errors import SpecError
from logitreport.spec.loading import load_spec

START = "formula: y ~ x\nfamily: binary\n"


def refusal(more):
    with pytest.raises(SpecError) as caught:
        load_spec(yaml.safe_load(START) | more)
    return str(caught.value)


@pytest.mark.parametrize("key", ["cutoff", "alpha", "seed", "link", "output", "response", "color"])
def test_a_key_like_none_of_ours_gets_no_suggestion(key):
    assert "Did you mean" not in refusal({key: 1})


@pytest.mark.parametrize(
    ("typed", "meant"), [("fromula", "formula"), ("Title", "title"), ("clusters", "cluster")]
)
def test_a_slip_gets_one(typed, meant):
    assert f'Did you mean "{meant}"?' in refusal({typed: 1})


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_spec_is_read_as_powershell_saves_it(tmp_path, encoding):
    text = f"\ufeff{START}title: Køge\n".replace("\n", "\r\n")
    (tmp_path / "spec.yaml").write_bytes(text.encode(encoding))
    assert load_spec(tmp_path / "spec.yaml").text == f"{START}title: Køge\n"
