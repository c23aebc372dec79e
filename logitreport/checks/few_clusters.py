"""Too few clusters in all, or in one group."""

from logitreport.checks import remedies
from logitreport.checks.context import MOST_LISTED, Checked, Conclusion, Evidence
from logitreport.results.checks import FewClusters, ThinGroup

_FEWEST = 30


def few_clusters(evidence: Evidence) -> Conclusion:
    model, sample, shown = evidence.model, evidence.model.sample, evidence.agenda.shown
    if sample.cluster_keys is None:
        return "no-clusters"
    clusters = len(sample.cluster_keys)
    lone = list(map(shown, evidence.model.estimates.lone_groups))
    thin = [ThinGroup(values=shown(one), clusters=n) for one, n in sample.cells.thin if n > 1]
    facts = FewClusters(
        code="few-clusters", clusters=clusters, limit=_FEWEST, lone=lone, thin=thin[:MOST_LISTED]
    )
    are_few, is_adjusted = clusters < _FEWEST, model.designs.get("bias_reduced")
    if lone:
        about = {name for group in lone for name in evidence.comparing(group)}
        return Checked(facts, True, None if are_few and not is_adjusted else about)
    if model.errors == "batches":  # they are clusters only so that their scatter is allowed for
        return "allowed-for"
    if is_adjusted:
        return Checked(facts, are_few or bool(thin), untested="allowed-for")
    about = {name for one in thin for name in evidence.comparing(one["values"])}
    remedy = None if sample.rules.weights or sample.survey else remedies.with_default_errors
    return Checked(facts, are_few or bool(thin), None if are_few else about, remedy)
