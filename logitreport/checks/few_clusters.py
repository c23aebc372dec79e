"""Too few clusters in all, or in one group."""

from logitreport.checks.context import Evidence
from logitreport.checks.verdicts import MOST_LISTED, Checked, Conclusion, Unchecked
from logitreport.results.checks import FewClusters, ThinGroup

_FEWEST = 30


def few_clusters(evidence: Evidence) -> Conclusion:
    sample, shown = evidence.model.sample, evidence.agenda.shown
    clusters = sample.census.clusters
    if clusters is None:
        return Unchecked("few-clusters", "no-clusters")
    lone = list(map(shown, evidence.model.estimates.lone_groups))
    thin = [ThinGroup(values=shown(one), clusters=n) for one, n in sample.cells.thin if n > 1]
    facts = FewClusters(
        code="few-clusters", clusters=clusters, limit=_FEWEST, lone=lone, thin=thin[:MOST_LISTED]
    )
    return Checked(facts, clusters < _FEWEST or bool(lone or thin))
