"""The headline."""

from logitreport.render.sections import summary
from logitreport.render.wording import Wording


def finding(words: Wording, _found: object) -> list[str]:
    return [summary.headline(words)]
