"""How the groups that rows come in are named."""

from logitreport.render.numbers import listing
from logitreport.render.wording.columns import ColumnNames
from logitreport.results import Results
from logitreport.results.grouping import GroupsOfRows


class GroupNames(ColumnNames):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        within = self.say("matched.within") if results["matching"] else ""
        for effect in results["random_effects"]:
            within = self.say("random.within", group=self.grouping(effect))
        # Sets can also come from a trial or a panel, which chose nobody by their outcome.
        is_chosen = results["about"]["study"] == "case-control"
        self.slots["is_only_matched"] = bool(results["matching"]) and not is_chosen
        self.slots["within"] = within  # where an odds ratio holds, if not everywhere

    def grouping(self, groups: GroupsOfRows) -> str:
        """One group: "site"."""
        columns = [self.column(name) for name in groups["group"].split(":")]
        return self.say("name.group", name=groups["label"] or listing(columns))

    def plural(self, noun: str) -> str:
        """Empty unless the noun is a known one: a name is never inflected by guesswork."""
        return self.say("name.plural", noun=noun)
