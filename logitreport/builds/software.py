"""Which software makes a report: the versions of the packages, and a hash of our own files."""

import functools
import hashlib
import sys
from collections.abc import Iterator
from glob import glob
from pathlib import Path

from logitreport.render.location import TEMPLATES

PACKAGE = Path(__file__).resolve().parents[1]

# Those that can change a number or a byte of a report.
_PACKAGES = {
    *("logitreport", "formulaic", "numpy", "pandas", "scipy", "pydantic", "pyyaml", "dask"),
    *("pyarrow", "python_calamine", "pyreadstat", "psycopg", "pymysql"),
    *("jinja2", "markdown_it_py", "tinyhtml5", "weasyprint", "pydyf", "fonttools", "pillow"),
    *("python_docx", "resvg_py", "xlsxwriter"),
}


def own_files() -> Iterator[tuple[str, Path]]:
    """The package as a wheel lays it out."""
    for path in sorted(PACKAGE.rglob("*.py")):
        yield path.relative_to(PACKAGE).as_posix(), path
    for path in sorted(TEMPLATES.rglob("[!.]*")):
        if path.is_file() and path.suffix not in (".py", ".pyc"):
            yield f"templates/{path.relative_to(TEMPLATES).as_posix()}", path


def _versions() -> dict[str, str]:
    """From the names of the .dist-info folders: importlib.metadata takes 40 ms to import."""
    found: dict[str, str] = {}
    for folder in filter(None, sys.path):
        for entry in glob("*.*-info", root_dir=folder):  # noqa: PTH207 (names alone are quicker)
            name, _, version = entry.rpartition(".")[0].lower().partition("-")
            if name in _PACKAGES and version:
                found.setdefault(name.replace("_", "-"), version)
    return dict(sorted(found.items()))


@functools.cache
def software() -> dict[str, str]:
    source, templates = hashlib.sha256(), hashlib.sha256()
    for name, path in own_files():
        digest = templates if name.startswith("templates/") else source
        digest.update(name.encode() + b"\0" + path.read_bytes())
    return {
        "python": "{}.{}.{}".format(*sys.version_info),
        **_versions(),
        "logitreport source": source.hexdigest(),
        "logitreport templates": templates.hexdigest(),
    }
