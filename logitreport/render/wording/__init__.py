"""The names of one report: how its variables, values, outcomes and intervals are written."""

from logitreport.render.wording.grouping import GroupNames
from logitreport.render.wording.outcomes import OutcomeNames
from logitreport.render.wording.phrases import Phrases
from logitreport.render.wording.predictors import key_of
from logitreport.render.wording.quantities import Quantities

__all__ = ["Wording", "key_of"]


class Wording(Phrases, GroupNames, OutcomeNames, Quantities):
    """Made from the results, and handed to everything that writes."""
