"""How long a printed report is, and that no heading in it stands above a gap."""

import io

import numpy as np
import pandas as pd
import pdfplumber
import pytest

from logitreport.render.formats.pdf import write_pdf
from tests.render.text.models import analyze, coin, page, people


def customers():
    """Like a churn table: 20 predictors, of which 17 are categories with up to four levels."""
    rng, n = np.random.default_rng(3), 3000
    levels = [["No", "Yes"]] * 7 + [["basic", "standard", "premium"]] * 9 + [[*"ABCD"]]
    frame = pd.DataFrame({f"service_{at}": rng.choice(own, n) for at, own in enumerate(levels)})
    score = sum(0.8 / (at + 1) * (frame.iloc[:, at] == own[1]) for at, own in enumerate(levels))
    for name in ("tenure_months", "monthly_charges", "support_calls"):
        frame[name] = rng.integers(1, 72, n)
    return frame.assign(churned=coin(rng, (score - 0.02 * frame.tenure_months - 1).to_numpy()))


LENGTHS = {
    "one-in-focus": ({"formula": "y ~ arm + age + smoker", "focus": "arm"}, people, 4),
    "no-focus": ({"formula": "y ~ arm + age + smoker"}, people, 4),
    "twenty": ({"formula": "churned ~ ."}, customers, 8),
    "one-of-twenty": ({"formula": "churned ~ .", "focus": "service_0"}, customers, 8),
}


@pytest.mark.parametrize("name", LENGTHS)
def test_a_report_is_short_and_its_headings_have_their_text(name):
    spec, frame, most = LENGTHS[name]
    content = write_pdf(page(analyze({"family": "binary", **spec}, frame())))
    pages = pdfplumber.open(io.BytesIO(content)).pages
    assert len(pages) <= most
    for sheet in pages[1:]:
        letters = sheet.crop((0, 50, sheet.width, sheet.height - 50)).chars
        headings = [one["bottom"] for one in letters if one["size"] > 10.5]
        assert max(headings, default=0) < max(one["bottom"] for one in letters) - 20
