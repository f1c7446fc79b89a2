"""Scores along a scene's slider: a line for each, a cursor to drag, and a tile with its present value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Literal

import numpy as np

from dtcore.arrays import Floats
from dtlab.stage import ChartPanel, Cursor, Dot, PerStep, Steps, Tile, TilesPanel, Words
from dtlab.stage.theme import MUTED
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

Dash = Literal["solid", "dash", "dot", "dashdot"]

_MOST_TICKS = 12


@dataclass(frozen=True, eq=False)
class Series:
    """One value for each step. `dash` tells lines apart for those who cannot see their colours."""

    label: str
    values: Sequence[float] | Floats
    color: str
    dash: Dash = "solid"
    note: Words = ""


def sweep_chart(title: str, steps: Steps, lines: Sequence[Series], tickformat: str = ".0%") -> ChartPanel:
    """The steps are evenly spaced, whatever their labels say."""
    places = list(range(len(steps.values)))
    values = [[None if isnan(value) else float(value) for value in line.values] for line in lines]
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": escape_plotly(line.label),
            "x": places,
            "y": heights,
            "line": {"color": line.color, "width": 2.5, "dash": line.dash},
            "hoverinfo": "skip",
        }
        for line, heights in zip(lines, values, strict=True)
    ]
    ticks = places[:: -(-len(places) // _MOST_TICKS)]
    low, high = (float(end([line.values for line in lines])) for end in (np.nanmin, np.nanmax))
    margin = max(0.07 * (high - low), 0.005)
    layout = {
        "xaxis": {
            "title": {"text": escape_plotly(steps.label)},
            "tickvals": ticks,
            "ticktext": [escape_plotly(steps.values[place]) for place in ticks],
            "range": [-0.2, places[-1] + 0.2],
            "showgrid": False,
        },
        "yaxis": {"tickformat": tickformat, "range": [low - margin, high + margin]},
        "legend": {"x": 0, "xanchor": "left", "y": 1, "itemclick": False, "itemdoubleclick": False},
        "showlegend": True,
    }
    dots = [Dot(PerStep(places), PerStep(y), color=line.color) for line, y in zip(lines, values, strict=True)]
    return ChartPanel(
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(PerStep(places), color=MUTED), *dots],
        title=title,
        alt=_("{title}. Lines against “{slider}” for: {lines}.").format(
            title=title, slider=steps.label, lines=_(", ").join(line.label for line in lines)
        ),
    )


def sweep_tiles(lines: Sequence[Series], write: Callable[[float], str] = wording.share) -> TilesPanel:
    return TilesPanel(
        tiles=[
            Tile(line.label, PerStep(list(map(write, line.values))), line.note, line.color) for line in lines
        ]
    )
