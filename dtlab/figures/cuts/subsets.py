"""A category: its rows, which side each candidate sends each category to, and the gain of each candidate."""

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.tree.splits import LEFT
from dtlab.figures.axes import spread_out
from dtlab.figures.charts import Json
from dtlab.figures.cuts.candidates import MOST_SUBSETS, Cuts
from dtlab.figures.cuts.curves import gain_dots, gain_layout, gain_traces
from dtlab.figures.cuts.labels import tick_labels
from dtlab.stage import ChartPanel, Cursor, Overlay, PerStep
from dtlab.stage.theme import ACCENT, GRID, INK, MUTED, class_color
from dtlab.text import wording
from dtlab.text.translate import _

_GAIN_TOP, _DATA_BOTTOM = 0.45, 0.53
_ROWS_END, _GRID_START = 0.26, 0.3
_MOST_WORDS, _MOST_NAMES = 7, 16


def subset_chart(cuts: Cuts, to_beat: dict[str, float], *, gains: bool) -> ChartPanel:
    # Blanks come last, as one more category.
    values, first, lane = np.unique(cuts.data.X[:, cuts.column], return_index=True, return_inverse=True)
    at = np.arange(1.0, len(cuts) + 1)
    names = tick_labels(wording.cell(value, cuts.feature) for value in values.tolist())
    shown = range(0, len(names), -(-len(names) // _MOST_NAMES))
    lanes = {"range": [len(names) - 0.5, -0.5], "showgrid": False, "domain": [_DATA_BOTTOM * gains, 1]}
    rows_title = _("rows") if cuts.data.schema.classes else tick_labels([cuts.data.schema.target])[0]
    layout: Json = {
        "xaxis": _candidate_axis(cuts, anchor="y2" if gains else "y"),
        "yaxis": lanes | {"anchor": "x2", "tickvals": list(shown), "ticktext": [names[i] for i in shown]},
        "xaxis2": {"domain": [0, _ROWS_END], "anchor": "y", "nticks": 3, "title": {"text": rows_title}},
        "barmode": "stack",
        "showlegend": False,
    }
    traces = [_sides(cuts, first, at), *_rows(cuts, lane)]
    overlays: list[Overlay] = [Cursor(PerStep(at), color=INK)]
    if gains:
        traces += gain_traces(cuts, at)
        overlays += gain_dots(cuts, at, to_beat)
        layout |= gain_layout(cuts, _GAIN_TOP, to_beat)
    alt = _("The categories of {feature}, and the side to which each candidate sends them.")
    return ChartPanel(
        figure={"data": traces, "layout": layout},
        overlays=overlays,
        alt=alt.format(feature=cuts.feature.name),
    )


def _candidate_axis(cuts: Cuts, anchor: str) -> Json:
    title = _("ways to divide the categories")
    if len(cuts) < cuts.n_candidates:
        title = (
            _("the best {shown} of {count} ways")
            if len(cuts) == MOST_SUBSETS
            else _("the best {shown} of {count} ways, and yours")
        ).format(shown=MOST_SUBSETS, count=cuts.n_candidates)
    axis = {"domain": [_GRID_START, 1], "range": [0.5, len(cuts) + 0.5], "anchor": anchor, "showgrid": False}
    return axis | {"title": {"text": title}} | ({"dtick": 1} if len(cuts) <= _MOST_NAMES else {})


def _sides(cuts: Cuts, examples: Ints, at: Floats) -> Json:
    """A column for each candidate, coloured where the category goes left. `examples` has a row of each."""
    goes_left = np.array([split.branches(cuts.data.X, examples) == LEFT for split in cuts.splits]).T
    gap = 3 if max(goes_left.shape) <= 32 else 0
    grid = {"type": "heatmap", "x": at, "z": goes_left.astype(np.intp), "zmin": 0, "zmax": 1, "opacity": 0.9}
    grid |= {"colorscale": [[0, GRID], [1, ACCENT]], "showscale": False, "hoverinfo": "skip"}
    if len(cuts) <= _MOST_WORDS:
        # Padding puts each word on its own side of the cursor.
        left, right = (_("left"), _("right")) if len(cuts) <= 3 else ("←", "→")
        pad = "\u00a0" * (13 if len(cuts) <= 3 else 6)
        words = np.where(goes_left, left + pad, pad + right).tolist()
        grid |= {"text": words, "texttemplate": "%{text}", "textfont": {"size": 12}}
    return grid | {"xgap": gap, "ygap": gap}


def _rows(cuts: Cuts, lane: Ints) -> list[Json]:
    """Each category's class counts, or its targets."""
    beside = {"xaxis": "x2", "hoverinfo": "skip"}
    if not cuts.data.schema.classes:
        marker = {"color": MUTED, "size": 5, "opacity": 0.5}
        spread = lane + 0.6 * spread_out(len(lane))
        return [{"x": cuts.data.y, "y": spread.round(2), "mode": "markers", "marker": marker} | beside]
    return [
        {
            "type": "bar",
            "orientation": "h",
            "x": np.bincount(lane, cuts.data.weight * (cuts.data.y == place)),
            "marker": {"color": class_color(place)},
        }
        | beside
        for place in np.unique(cuts.data.y).tolist()
    ]
