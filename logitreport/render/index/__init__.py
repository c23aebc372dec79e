"""The pages that list several reports, and the `by` groups side by side."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from logitreport.render.charts import ForestRow, forest_charts
from logitreport.render.environment import blaming_templates, environment, source
from logitreport.render.wording import Wording
from logitreport.results import Results
from logitreport.results.alignment import Compared, comparisons

_MOST_PANELS, _MOST_ROWS = 24, 2000


@dataclass
class _Panel:
    """One comparison, in the terms of the first group that makes it."""

    first: Compared
    words: Wording
    rows: list[ForestRow] = field(default_factory=list)
    restated: bool = False


class Panels:
    """It keeps only the odds ratios, so that a thousand groups take little memory."""

    def __init__(self) -> None:
        self._panels: dict[Hashable, _Panel] = {}
        self._fitted = 0

    def add(self, name: str, results: Results) -> None:
        words, self._fitted = Wording(results), self._fitted + 1
        for key, compared in comparisons(results).items():
            if compared.focus:
                panel = self._panels.setdefault(key, _Panel(compared, words))
                ratio = compared.as_for(panel.first)
                label = words.say("index.row", name=name)
                panel.rows.append(ForestRow(label, words.ratio_cell(ratio), ratio))
                panel.restated |= compared.span != panel.first.span

    def context(self) -> dict[str, object]:
        shared = [one for one in self._panels.values() if len(one.rows) >= min(self._fitted, 2)]
        shown = shared[: min(_MOST_PANELS, _MOST_ROWS // self._fitted)]
        rest = (panel for panel in self._panels.values() if panel not in shown)
        left_out = {panel.words.name(panel.first.entry["variable"]): None for panel in rest}
        return {"panels": shown, "left_out": left_out, "fitted": self._fitted}


def index_page(name: str, overrides: Mapping[str, str], /, **context: object) -> bytes:
    sheets = "".join(source(sheet, overrides) or "" for sheet in ("style.css", "extra.css"))
    style = Markup(sheets.replace("</", r"<\/"))
    with blaming_templates():
        page = environment(overrides).get_template(name)
        return page.render(context, style=style, forest=forest_charts).encode(errors="replace")
