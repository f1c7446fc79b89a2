"""Any Plotly figure, in the house style."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dtlab.stage.live import PerStep
from dtlab.stage.panels.overlays import Overlay
from dtlab.stage.panels.raster import Raster
from dtlab.stage.parts import Panel
from dtlab.stage.theme import CARD, GRID, INK, LINE, MUTED, N_CLASS_COLORS, class_color

_CLEAR = "rgba(0,0,0,0)"
_AXIS = {
    "automargin": True,
    "fixedrange": True,
    "gridcolor": GRID,
    "linecolor": LINE,
    "zeroline": False,
    "tickfont": {"color": MUTED},
    "title": {"standoff": 6},
}
HOUSE_STYLE = {
    "layout": {
        "font": {"color": INK},
        "colorway": [class_color(place) for place in range(N_CLASS_COLORS)],
        "paper_bgcolor": _CLEAR,
        "plot_bgcolor": _CLEAR,
        "margin": {"l": 8, "r": 12, "t": 22, "b": 8},
        "xaxis": _AXIS | {"showline": True},
        "yaxis": _AXIS,
        "legend": {"orientation": "h", "x": 1, "xanchor": "right", "y": 1.06, "yanchor": "bottom"},
        "hoverlabel": {"bgcolor": CARD, "bordercolor": LINE, "font": {"color": INK}},
        "hovermode": "closest",
        "dragmode": False,
    }
}


@dataclass(frozen=True, eq=False)
class TraceUpdate:
    """Attributes of one trace that change by step: `TraceUpdate(0, {"y": PerStep(heights)})`.

    Plotly redraws for these, so fix the axes' ranges, and prefer an overlay where one will do.
    """

    trace: int
    values: Mapping[str, PerStep[Any]]


@dataclass(frozen=True, eq=False, kw_only=True)
class ChartPanel(Panel):
    """`figure` is a Plotly Figure or, much quicker to build, the dict {"data": [...], "layout": {...}}.

    Pass users' text through `escape_plotly`. Colours may be those of `dtlab.stage.theme`.
    """

    kind = "chart"

    figure: Any
    overlays: Sequence[Overlay] = ()
    updates: Sequence[TraceUpdate] = ()
    raster: Raster | None = None

    def spec(self) -> dict[str, object]:
        figure = self.figure if isinstance(self.figure, Mapping) else self.figure.to_dict()
        layout = {**figure.get("layout", {}), "template": HOUSE_STYLE}
        return super().spec() | {"figure": {"data": figure["data"], "layout": layout}}
