"""Plotly figures as plain dicts, and curves with a point for each step of a scene's slider."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any, Literal

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.schema import Schema
from dtlab.figures.axes import with_margin
from dtlab.stage import ChartPanel, Cursor, Dot, PerStep, Steps, Swatch, Tile, TilesPanel, Words
from dtlab.stage.panels.partition import Axis
from dtlab.stage.theme import MUTED
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

Json = dict[str, Any]

Curves = Sequence[tuple[Swatch, Floats]]

Dash = Literal["solid", "dash", "dot", "dashdot"]

_MOST_TICKS = 12


def figure(traces: Sequence[Json], x: Json, y: Json) -> Json:
    layout = {"showlegend": False, "margin": {"t": 8}, "xaxis": x, "yaxis": y}
    return {"data": list(traces) or [{"type": "scatter", "x": [], "y": []}], "layout": layout}


def line_trace(x: object, y: object, color: str, dash: str = "solid", **line: object) -> Json:
    """A line that says nothing on hover. `line` takes more of Plotly's settings, such as `width`."""
    look = {"color": color, "dash": dash, **line}
    return {"x": x, "y": y, "mode": "lines", "line": look, "hoverinfo": "skip"}


def swatch_trace(x: object, y: object, swatch: Swatch) -> Json:
    """A line that looks like its entry in the legend."""
    return line_trace(x, y, swatch.color, "dot" if swatch.shape == "dash" else "solid", width=2.5)


def axis(title: str, values: Sequence[float] | Floats | Ints, **more: object) -> Json:
    """An axis that holds `values`, with a margin."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    ends = with_margin(low, high, 0.04) if low < high else (low - 0.05, high + 0.05)
    return {"title": {"text": escape_plotly(title)}, "range": list(ends)} | more


def feature_axis(laid_out: Axis) -> Json:
    """The range and ticks that a partition would give the feature."""
    return {
        "range": [laid_out.low, laid_out.high],
        "tickvals": [place for place, _label in laid_out.ticks],
        "ticktext": [escape_plotly(label) for _place, label in laid_out.ticks],
    }


def score_axis(schema: Schema, *curves: Floats) -> Json:
    """R² has no floor, and one wild value must not flatten every curve."""
    return axis("", np.maximum(np.concatenate(curves), -1), tickformat=".0%" if schema.classes else "")


def curves_chart(at: Ints, curves: Curves, axes: tuple[Json, Json], title: str, alt: str) -> ChartPanel:
    """Curves with one point for each step, at the places `at`, and a cursor that drags the slider."""
    traces: list[Json] = [swatch_trace(at, values, key) for key, values in curves]
    low, high = axes[1]["range"]
    in_view = [(key, np.where((low <= values) & (values <= high), values, np.nan)) for key, values in curves]
    dots = [Dot(PerStep(at), PerStep(values), color=key.color) for key, values in in_view]
    overlays = [Cursor(PerStep(at), color=MUTED), *dots]
    return ChartPanel(title=title, alt=alt, figure=figure(traces, *axes), overlays=overlays)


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
        line_trace(places, heights, line.color, line.dash, width=2.5) | {"name": escape_plotly(line.label)}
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
