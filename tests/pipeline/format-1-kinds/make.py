"""Writes folders.zip and groups-bundle.zip from made-up data, with the release of format 1.

Run it with commit f484bb3 on the path: `PYTHONPATH=CHECKOUT python -P make.py`.
"""

import contextlib
import math
import random
import tempfile
import zipfile
from pathlib import Path

from logitreport.publish.archive import write_zip

from logitreport import cli

HERE = Path(__file__).absolute().parent
SPECS = {
    "ordinal": "formula: grade ~ x + arm\nfamily: ordinal\n"
    "levels: [low, middle, high]\ntarget: high\n",
    "nominal": "formula: grade ~ x + band\nfamily: nominal\n",
    "clustered": "formula: y ~ x * arm + band + dose\nfamily: binary\ncluster: clinic\n",
    "groups": "formula: y ~ x + arm\nfamily: binary\nby: site\n",
    "compared": "formula: y ~ x + arm\nfamily: binary\n"
    "compare_with: previous  # a private remark\n",
}


def rows(count, seed, level=0.0):
    chance = random.Random(seed)
    lines = ["y,grade,x,arm,band,dose,site,clinic"]
    for row in range(count):
        x, arm = round(chance.gauss(0, 1), 1), chance.choice("AB")
        y = int(chance.random() < 1 / (1 + math.exp(-level - x - 0.5 * (arm == "B"))))
        # Arm B goes to both ends of the scale, so proportional odds fails.
        weights = (4, 1, 4 * math.exp(x / 2)) if arm == "B" else (1, 4, math.exp(x / 2))
        (grade,) = chance.choices(("low", "middle", "high"), weights)
        band, dose = chance.choice(("5-39", "40-79", "120+")), chance.choice((10, 40))
        site = ("north", "south")[row % 2]
        lines.append(f"{y},{grade},{x},{arm},{band},{dose},{site},c{row % 12}")
    return "\n".join(lines) + "\n"


def pack(name, members):
    with (HERE / name).open("wb") as file:
        write_zip(file, members)


with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    for name, text in SPECS.items():
        Path(f"{name}.yaml").write_text(f"data: rows.csv\n{text}")
    Path("rows.csv").write_text(rows(200, seed=1, level=-1.5))
    assert not cli.run(["build", "compared.yaml", "--format", "html"])
    Path("rows.csv").write_text(rows(240, seed=2))
    for name in SPECS:
        assert not cli.run(["build", f"{name}.yaml", "--format", "html", "--jobs", "1"])
    files = (path for path in sorted(Path().rglob("*.*")) if path.is_file())
    pack("folders.zip", {path.as_posix(): path for path in files if path.suffix != ".lock"})
    assert not cli.run(
        ["bundle", "groups.yaml", "--out", "whole.zip", "--with-data", "--format", "html"]
    )
    with zipfile.ZipFile("whole.zip") as archive:
        # The wheel is most of a bundle's size, and no command opens it.
        kept = {name: archive.read(name) for name in archive.namelist() if name[-4:] != ".whl"}
    pack("groups-bundle.zip", kept)
