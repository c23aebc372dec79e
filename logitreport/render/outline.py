"""Which sections follow page one."""

from typing import get_args

from logitreport.results import Results
from logitreport.results.about import SectionName

_MOST_IN_FULL = 6


def _is_about_predicting(results: Results) -> bool:
    """Asking what matters most is near to asking how well it all predicts."""
    about = results["about"]
    is_open_question = len(results["findings"]) > 1 and about.get("style") != "journal"
    return is_open_question and about["study"] == "observational"


def chosen(results: Results) -> list[SectionName]:
    """The analyst's list, or else all that the question needs. Some may have nothing to say."""
    if (asked := results["about"].get("sections")) is not None:
        return asked
    # A plain report has its methods in the appendix.
    unneeded = {"teaching"} if results["about"].get("style") == "journal" else {"methods"}
    if "validation" in results or not _is_about_predicting(results):
        unneeded.add("prediction")
    return [name for name in get_args(SectionName) if name not in unneeded]


def is_crowded(results: Results) -> bool:
    """With so many findings, no figure can be printed twice."""
    return len(results["findings"]) > _MOST_IN_FULL
