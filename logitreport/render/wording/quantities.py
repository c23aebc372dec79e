"""Chances, ratios and intervals, where a number alone would not do."""

from logitreport.render import numbers
from logitreport.render.wording.voice import Voice
from logitreport.results.values import Interval


class Quantities(Voice):
    def chance(self, share: float, places: int = 0, out_of: int = 0) -> str:
        """The number before "in 100", which is never 0 or 100."""
        out_of = out_of or self.out_of
        count = numbers.rounded(share * out_of, places)
        least = 10.0**-places
        if count <= 0:
            return self.say("number.fewer_than", limit=numbers.fixed(least, places))
        if count >= out_of:
            return self.say("number.more_than", limit=numbers.fixed(out_of - least, places))
        return numbers.fixed(count, places)

    def on_chart(self, share: float | None, places: int = 0) -> str:
        """A chance with the digits and the denominator that the sentences give it."""
        if share is None:
            return numbers.ABSENT
        is_exact = share in (0, 1)
        chance = numbers.count(share * self.out_of) if is_exact else self.chance(share, places)
        return self.say("number.on_chart", chance=chance)

    def span(self, low: str | None, high: str | None) -> str:
        if low is None and high is None:
            return self.say("number.no_span")
        if low is None or high is None:
            return self.say("number.open_span", low=low, high=high)
        if low == high:
            return self.say("number.narrow_span", limit=low)
        return self.say("number.span", low=low, high=high)

    def cell(self, estimate: str, span: str) -> str:
        is_absent = span == self.span(None, None)
        return f"{estimate} ({self.say('number.no_interval') if is_absent else span})"

    def chance_span(self, chance: Interval) -> str:
        low, high = chance["ci_low"], chance["ci_high"]
        if low is None or high is None:
            return self.span(None, None)
        places = next((p for p in (0, 1, 2) if self.chance(low, p) != self.chance(high, p)), 0)
        shown = numbers.rounded((chance["estimate"] or 0) * self.out_of, 0) / self.out_of
        if places and not low <= shown <= high:
            places = 0
        return self.span(self.chance(low, places), self.chance(high, places))

    def ratio(self, ratio: Interval) -> dict[str, str]:
        """The slots `ratio` and `interval`."""
        if ratio["estimate"] is None:
            return dict.fromkeys(("ratio", "interval"), self.say("number.unknown"))
        shown, low, high = numbers.ratio_with_limits(
            ratio["estimate"], ratio["ci_low"] or None, ratio["ci_high"], 2 * self.is_journal
        )
        return {"ratio": shown, "interval": self.span(low, high)}

    def ratio_cell(self, ratio: Interval | None) -> str:
        if ratio is None or ratio["estimate"] is None:
            return self.say("number.unknown")
        return self.cell(*self.ratio(ratio).values())
