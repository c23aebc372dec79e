"""Charts as SVG, from plain numbers and ready-made labels. No chart has words of its own.

Chances and shares run from 0 to 1. Each function gives a `Chart`, or a list of them where the
rows may need more than one page. A template embeds one with `{{ chart.picture(alt) }}`.
"""

from logitreport.render.charts.canvas import Chart
from logitreport.render.charts.curve import DrawnLine, Marks, Pin, curve_chart
from logitreport.render.charts.forest import ForestRow, forest_charts
from logitreport.render.charts.frame import Axis
from logitreport.render.charts.icons import IconGroup, icon_chart
from logitreport.render.charts.levels import Bar, LevelRow, levels_chart
from logitreport.render.charts.quality import calibration_chart, roc_chart
from logitreport.render.charts.ranked import Span, SpanEnd, ranked_chart
from logitreport.render.charts.shares import OutcomeKey, SharesBar, shares_chart

__all__ = [
    "Axis",
    "Bar",
    "Chart",
    "DrawnLine",
    "ForestRow",
    "IconGroup",
    "LevelRow",
    "Marks",
    "OutcomeKey",
    "Pin",
    "SharesBar",
    "Span",
    "SpanEnd",
    "calibration_chart",
    "curve_chart",
    "forest_charts",
    "icon_chart",
    "levels_chart",
    "ranked_chart",
    "roc_chart",
    "shares_chart",
]
