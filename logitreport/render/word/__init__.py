"""The report as a Word document."""

from importlib.util import find_spec

from logitreport.errors import missing_extra


def require_extra() -> None:
    if not (find_spec("docx") and find_spec("resvg_py")):
        raise missing_extra("A Word report", "docx")
