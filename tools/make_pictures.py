"""Draw page one of the examples into docs/pictures, for the README and the gallery.

python tools/make_pictures.py
"""

import tempfile
from pathlib import Path

import pdfplumber
from PIL import Image

import logitreport

ROOT = Path(__file__).parents[1]
SHOWN = (
    "titanic",
    "vote",
    "penicillin",
    "party",
    "income",
    "clinics",
    "cholesterol",
    "infertility",
    "wilms",
    "light-chains",
    "budworms",
)
SPECS = {name: ROOT / "specs" / f"{name}.yaml" for name in SHOWN}
SPECS["house-style"] = ROOT / "examples/house-style/report.yaml"
MARGIN, FOOT = 24, 60  # in points; the foot holds only the page number


def first_page(pdf: Path) -> Image.Image:
    """Without the empty paper around its words."""
    with pdfplumber.open(pdf) as document:
        page = document.pages[0]
        words = [letter for letter in page.chars if letter["bottom"] < page.height - FOOT]
        left = min(letter["x0"] for letter in words) - MARGIN
        bottom = max(letter["bottom"] for letter in words) + MARGIN
        shown = page.crop((left, MARGIN, page.width - left, bottom))
        return shown.to_image(resolution=130, antialias=True).original


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, spec in SPECS.items():
            built = logitreport.build(spec, out=scratch, formats=["pdf"])
            picture = first_page(built.folder / "report.pdf")
            picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE)
            picture.save(ROOT / "docs/pictures" / f"{name}.png", optimize=True)
