"""What the scenes of this lesson share: heat maps, bootstrap samples, curves and scores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Schema
from dtlab.figures.heatmap import class_raster, number_raster
from dtlab.figures.palette import NumberScale
from dtlab.figures.partition import Plane
from dtlab.stage import ChartPanel, Cursor, Dot, PartitionPanel, PerStep, Raster, Swatch
from dtlab.stage.theme import MUTED
from dtlab.text.escape import escape_plotly

Json = dict[str, Any]
Curves = Sequence[tuple[Swatch, Floats]]


def output_raster(plane: Plane, data: Dataset, output: Floats) -> Raster:
    """`output` is [steps ×] grid rows × classes, or × 1 for a number."""
    if data.schema.classes:
        return class_raster(plane, output)
    return number_raster(plane, output[..., 0], NumberScale.of(data.y))


def sizes_of(counts: Floats | Ints) -> Floats:
    """A point's area shows how often its row was drawn."""
    return np.asarray((0.8 * np.sqrt(counts)).round(1))


def with_points(panel: PartitionPanel, **changes: Any) -> PartitionPanel:
    return replace(panel, points=replace(panel.points, **changes))


def curves_chart(at: Ints, curves: Curves, axes: tuple[Json, Json], title: str, alt: str) -> ChartPanel:
    """Curves with one point for each step, at the places `at`, and a cursor that drags the slider."""
    traces: list[Json] = [
        {
            "mode": "lines",
            "x": at,
            "y": values,
            "line": {"color": key.color, "width": 2.5, "dash": "dot" if key.shape == "dash" else "solid"},
            "hoverinfo": "skip",
        }
        for key, values in curves
    ]
    low, high = axes[1]["range"]
    in_view = [(key, np.where((low <= values) & (values <= high), values, np.nan)) for key, values in curves]
    dots = [Dot(PerStep(at), PerStep(values), color=key.color) for key, values in in_view]
    overlays = [Cursor(PerStep(at), color=MUTED), *dots]
    return ChartPanel(title=title, alt=alt, figure=figure(traces, *axes), overlays=overlays)


def figure(traces: Sequence[Json], x: Json, y: Json) -> Json:
    layout = {"showlegend": False, "margin": {"t": 8}, "xaxis": x, "yaxis": y}
    return {"data": list(traces) or [{"type": "scatter", "x": [], "y": []}], "layout": layout}


def axis(title: str, values: Sequence[float] | Floats | Ints, **more: object) -> Json:
    """An axis that holds `values`, with a margin."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = 0.04 * (high - low) or 0.05
    return {"title": {"text": escape_plotly(title)}, "range": [low - margin, high + margin]} | more


def score_axis(schema: Schema, *curves: Floats) -> Json:
    """R² has no floor, and one wild value must not flatten every curve."""
    return axis("", np.maximum(np.concatenate(curves), -1), tickformat=".0%" if schema.classes else "")
