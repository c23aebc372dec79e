import json
import math
import re
from pathlib import Path

import pytest
import tinyhtml5

import logitreport
from logitreport.render import render

CASES = sorted(path.parent for path in Path(__file__).parent.rglob("expected.json"))


def matches(wanted, found, within=None, key=""):
    if isinstance(wanted, dict):
        if "_not" in wanted:
            return found != wanted["_not"]
        if found is None:
            return False
        if wanted.keys() & {"_above", "_below"}:
            return wanted.get("_above", -math.inf) < found < wanted.get("_below", math.inf)
        return all(
            matches(wanted[k], found.get(k, "absent"), within, k) for k in wanted if k[0] != "_"
        )
    if isinstance(wanted, list):
        left = list(found)
        for entry in wanted:
            twin = next((one for one in left if matches(entry, one, within)), None)
            if twin is None:
                return False
            left.remove(twin)
        return not left or (bool(wanted) and key != "coefficients")
    if isinstance(wanted, int | float) and found is not None:
        floor = within or (0 if key == "p_value" else 1e-7)
        is_number = not isinstance(found, str) or found.lstrip("-").isdigit()
        return is_number and float(found) == pytest.approx(wanted, rel=1e-5, abs=floor)
    return wanted == found


def words_in(element):
    if not isinstance(element.tag, str) or element.tag in ("style", "script"):
        return ""
    inner = [element.get("alt") or element.get("aria-label") or "", element.text or ""]
    inner += [f"{words_in(child)} {child.tail or ''}" for child in element]
    return " ".join(" ".join(inner).lower().split())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_known_answer(case):
    wanted = json.loads((case / "expected.json").read_text(encoding="utf-8"))
    try:
        results = dict(logitreport.analyze(case / "spec.yaml"))
    except logitreport.LogitReportError as error:
        words = wanted.get("_error") or wanted.get("_or_error")
        assert words, error
        assert error.exit_code == wanted.get("_exit", 2)
        assert not [word for word in words if word.lower() not in str(error).lower()]
        return
    assert "_exit" not in wanted
    for key in (key for key in wanted if not key.startswith("_")):
        assert matches(wanted[key], results[key], wanted.get("_within"), key), (key, results[key])
    for key, entries in wanted.get("_without", {}).items():
        assert not [entry for entry in entries if matches([entry], results[key])]
    html = render(results, ["html"])["report.html"].decode()
    page = tinyhtml5.parse(html, namespace_html_elements=False)
    text, first = words_in(page), words_in(page.find(".//*[@id='summary']"))
    assert not [word for word in wanted.get("_report", []) if word.lower() not in text]
    assert not [one for one in wanted.get("_page_one", []) if not re.search(one, first, re.I)]
    assert not [one for one in wanted.get("_not_page_one", []) if re.search(one, first, re.I)]
