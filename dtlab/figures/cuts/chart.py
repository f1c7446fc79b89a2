"""A cut's chart: the node's rows above, and the gain of every candidate below."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from dtcore.arrays import Floats, Ints
from dtcore.tree.splits import LEFT, RIGHT, ThresholdSplit
from dtlab import arithmetic
from dtlab.figures.axes import FeatureAxis, shares_along, spread_out, with_margin
from dtlab.figures.charts import Json
from dtlab.figures.cuts.candidates import MOST_SUBSETS, Cuts, criteria_beside, tick_labels
from dtlab.figures.palette import class_marker
from dtlab.stage import (
    Band,
    ChartPanel,
    Cursor,
    Curve,
    Dot,
    Overlay,
    PerStep,
    Swatch,
)
from dtlab.stage.theme import ACCENT, GRID, INK, MUTED, WARNING, class_color
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _


def cut_chart(
    cuts: Cuts, to_beat: Mapping[str, float] | None = None, *, gains: bool = True, marks: bool = True
) -> ChartPanel:
    """The rows with the cut through them, over the gain curves.

    `to_beat` gives each criterion's best gain over all features. `gains=False` hides the curves, and
    `marks=False` what points out the best of them.
    """
    draw = _subset_chart if cuts.feature.is_categorical else _threshold_chart
    return draw(cuts, dict(to_beat or {}), gains=gains, marks=marks)


# A number or a date: the rows along its axis, with one cursor through them and the gains


_DATA_BOTTOM = 0.51
_BLANK_SHARE = 0.12
_STACKS = 60
_LANE, _STACK_GAP = 0.8, 0.13


@dataclass(frozen=True)
class _SharedAxis:
    """The feature's axis. Blanks lie in a band beyond the values, on the side that they go to."""

    known: FeatureAxis
    blanks: int | None

    @classmethod
    def of(cls, cuts: Cuts) -> Self:
        values = cuts.data.X[:, cuts.column]
        return cls(FeatureAxis.of(cuts.feature, values[~np.isnan(values)]), cuts.blanks)

    @property
    def ends(self) -> tuple[float, float]:
        low, high = self.known.low, self.known.high
        below, above = with_margin(low, high, _BLANK_SHARE)
        return below if self.blanks == LEFT else low, above if self.blanks == RIGHT else high

    @property
    def band(self) -> tuple[float, float]:
        return (self.ends[0], self.known.low) if self.blanks == LEFT else (self.known.high, self.ends[1])

    @property
    def blank_place(self) -> float:
        return self.band[0] / 2 + self.band[1] / 2

    def layout(self) -> Json:
        ticks = list(self.known.axis.ticks)
        if self.blanks is not None:
            # A number beside the band would crowd out its name, or be read as its value.
            low, high = with_margin(*self.band, 0.7)
            ticks = [tick for tick in ticks if not low <= tick[0] <= high]
            ticks = sorted([*ticks, (self.blank_place, wording.cell(np.nan, self.known.feature))])
        return {
            "range": self.ends,
            "anchor": "y2",
            "showgrid": False,
            "ticks": "outside",
            "tickvals": [place for place, _text in ticks],
            "ticktext": [text for _place, text in ticks],
            "title": {"text": escape_plotly(self.known.feature.name)},
        }


def _threshold_chart(cuts: Cuts, to_beat: dict[str, float], *, gains: bool, marks: bool) -> ChartPanel:
    x_axis, values = _SharedAxis.of(cuts), cuts.data.X[:, cuts.column]
    places = np.where(np.isnan(values), x_axis.blank_place, values)
    thresholds = [split.threshold for split in cuts.splits if isinstance(split, ThresholdSplit)]
    at = np.minimum(thresholds, x_axis.known.high)
    traces, rows_axis = _lanes(cuts, places, x_axis) if cuts.data.schema.classes else _scatter(cuts, places)
    layout: Json = {"xaxis": x_axis.layout(), "yaxis": rows_axis, "showlegend": False}
    overlays: list[Overlay] = [Band(None, PerStep(at), opacity=0.08)]
    if cuts.blanks is not None:
        overlays.append(Band(*x_axis.band, color=MUTED))
    if not cuts.data.schema.classes:
        overlays.append(_answers(cuts, at, x_axis))
    labels = [_cursor_label(threshold, cuts) for threshold in thresholds]
    overlays.append(Cursor(PerStep(at), PerStep(labels), color=INK))
    if gains:
        traces += _gain_traces(cuts, at, marks)
        overlays += _line_to_beat(cuts, to_beat) if marks else []
        overlays += _gain_dots(cuts, at, to_beat)
        layout |= _gain_layout(cuts, _GAIN_TOP, to_beat)
        rows_axis["domain"] = [_DATA_BOTTOM, 1]
    else:
        layout["xaxis"]["anchor"] = "y"
    alt = _("The node's rows along {feature}, and a cut through them that the slider moves.")
    return ChartPanel(
        figure={"data": traces, "layout": layout},
        overlays=overlays,
        alt=alt.format(feature=cuts.feature.name),
    )


def _cursor_label(threshold: float, cuts: Cuts) -> str:
    return _("not missing") if threshold == np.inf else f"≤ {wording.cell(threshold, cuts.feature)}"


def _lanes(cuts: Cuts, places: Floats, x_axis: _SharedAxis) -> tuple[list[Json], Json]:
    """A lane for each class present. Rows that would hide each other stack outwards from its middle."""
    present, lane = np.unique(cuts.data.y, return_inverse=True)
    stack = (shares_along(places, *x_axis.ends) * _STACKS).astype(np.intp)
    stacks = pd.Series(places).groupby([lane, stack])
    height = stacks.transform("size").to_numpy()
    gap = min(_STACK_GAP, _LANE / max(height.max() - 1, 1))
    y = lane + gap * (stacks.cumcount().to_numpy() - (height - 1) / 2)
    size = 11 if len(places) <= 30 else 7 if len(places) <= 400 else 5
    traces = [
        {
            "x": places[lane == row],
            "y": y[lane == row].round(3),
            "mode": "markers",
            "marker": class_marker(place) | {"size": size},
            "hoverinfo": "skip",
        }
        for row, place in enumerate(present.tolist())
    ]
    names = tick_labels(cuts.data.schema.classes[place] for place in present)
    axis = {"range": [len(present) - 0.5, -0.5], "tickvals": list(range(len(present))), "ticktext": names}
    return traces, axis


def _scatter(cuts: Cuts, places: Floats) -> tuple[list[Json], Json]:
    marker = {"color": MUTED, "size": 10 if len(places) <= 30 else 5, "opacity": 0.6}
    trace = {"x": places, "y": cuts.data.y, "mode": "markers", "marker": marker, "hoverinfo": "skip"}
    return [trace], {"title": {"text": escape_plotly(cuts.data.schema.target)}, "nticks": 6}


def _answers(cuts: Cuts, at: Floats, x_axis: _SharedAxis) -> Curve:
    """What each side would predict."""
    start, end = x_axis.ends
    sides = zip(cuts.left.value[:, 0], cuts.right.value[:, 0], strict=True)
    return Curve(
        PerStep([[start, cut, np.nan, cut, end] for cut in at.tolist()]),
        PerStep([[left, left, np.nan, right, right] for left, right in sides]),
        color=WARNING,
        width=3,
    )


# A category: its rows, and the side to which each candidate sends each category


_GRID_BOTTOM = 0.53
_ROWS_END, _GRID_START = 0.26, 0.3
_MOST_WORDS, _MOST_NAMES = 7, 16


def _subset_chart(cuts: Cuts, to_beat: dict[str, float], *, gains: bool, marks: bool) -> ChartPanel:
    # Blanks come last, as one more category.
    values, first, lane = np.unique(cuts.data.X[:, cuts.column], return_index=True, return_inverse=True)
    at = np.arange(1.0, len(cuts) + 1)
    names = tick_labels(wording.cell(value, cuts.feature) for value in values.tolist())
    shown = range(0, len(names), -(-len(names) // _MOST_NAMES))
    lanes = {"range": [len(names) - 0.5, -0.5], "showgrid": False, "domain": [_GRID_BOTTOM * gains, 1]}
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
        traces += _gain_traces(cuts, at, marks)
        overlays += _line_to_beat(cuts, to_beat) if marks else []
        overlays += _gain_dots(cuts, at, to_beat)
        layout |= _gain_layout(cuts, _GAIN_TOP, to_beat)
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


# The lower half of both: the gain of every candidate


_GAIN_TOP = 0.45
_GAIN_AXES = ("x", "y2")
_MOST_MARKERS = 70
_MOST_RINGS = 8
_HEADROOM = 1.28
_LABEL_SHARE = 0.09


def curve_style(criterion: str, leading: str) -> Json:
    """A Plotly `line`: the criterion that grows the tree is in the accent, the other in grey."""
    if criterion == leading:
        return {"color": ACCENT, "width": 2.5}
    return {"color": MUTED, "width": 1.5, "dash": "4px,3px"}


def gain_legend(criterion: str) -> list[Swatch]:
    others = [name for name in criteria_beside(criterion) if name != criterion]
    leading = Swatch(arithmetic.gain_name(criterion), ACCENT, "line")
    return [leading, *(Swatch(arithmetic.gain_name(name), MUTED, "dash") for name in others)]


def _gain_traces(cuts: Cuts, x: Floats, marks: bool) -> list[Json]:
    """Each criterion's curve, and a ring on its highest point."""
    traces = []
    for name, gains in cuts.gains.items():
        line, peaks = curve_style(name, cuts.criterion), cuts.peaks(name)[: _MOST_RINGS if marks else 0]
        ring = {"symbol": "circle-open", "size": 17, "color": line["color"], "line": {"width": 2}}
        shared = {"yaxis": "y2", "hoverinfo": "skip", "cliponaxis": False}
        traces += [
            {"x": x, "y": gains, "line": line, "name": name} | _curve_markers(cuts, line["color"]) | shared,
            {"x": x[peaks], "y": gains[peaks], "mode": "markers", "marker": ring} | shared,
        ]
    return traces


def _curve_markers(cuts: Cuts, color: str) -> Json:
    """Subsets have no order, so no line joins them."""
    if cuts.feature.is_categorical:
        return {"mode": "markers", "marker": {"size": 9 if len(cuts) <= _MOST_MARKERS else 4, "color": color}}
    return {"mode": "lines+markers" if len(cuts) <= _MOST_MARKERS else "lines", "marker": {"size": 5}}


def _gain_layout(cuts: Cuts, top: float, to_beat: dict[str, float]) -> Json:
    """`to_beat` holds the best gains of all the features, so that every feature is drawn to one scale."""
    title = _("gain") if len(cuts.gains) > 1 else arithmetic.gain_name(cuts.criterion)
    reach = _gain_axis_top(cuts, to_beat)
    return {"yaxis2": {"domain": [0, top], "range": [0, reach], "title": {"text": title}, "nticks": 5}}


def _line_to_beat(cuts: Cuts, to_beat: dict[str, float]) -> list[Overlay]:
    if not (best := to_beat.get(cuts.criterion)):
        return []
    return [Cursor(best, _("best of all features"), along="y", drag=False, dashed=True, axes=_GAIN_AXES)]


def _gain_dots(cuts: Cuts, x: Floats, to_beat: dict[str, float]) -> list[Overlay]:
    """Each curve's point under the cursor. Where two figures would overlap, the tree's own stays."""
    dots: list[Overlay] = []
    for name, gains in cuts.gains.items():
        has_room = (abs(gains - cuts.gain) > _LABEL_SHARE * _gain_axis_top(cuts, to_beat)) | (
            name == cuts.criterion
        )
        figures = zip(gains.tolist(), has_room.tolist(), strict=True)
        labels = [arithmetic.figure(gain, cuts.decimals) if shown else "" for gain, shown in figures]
        color = curve_style(name, cuts.criterion)["color"]
        dots.append(Dot(PerStep(x), PerStep(gains), PerStep(labels), color=color, axes=_GAIN_AXES))
    return dots


def _gain_axis_top(cuts: Cuts, to_beat: dict[str, float]) -> float:
    highest = max(*(float(gains.max()) for gains in cuts.gains.values()), *to_beat.values(), 0.0)
    return _HEADROOM * highest or float(cuts.node.impurity[0])
