"""A number or a date: the node's rows above, the gain of each threshold below, one cursor through both."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from dtcore.arrays import Floats
from dtcore.tree.splits import LEFT, RIGHT, ThresholdSplit
from dtlab.figures.axes import FeatureAxis, shares_along, with_margin
from dtlab.figures.charts import Json
from dtlab.figures.cuts.candidates import Cuts
from dtlab.figures.cuts.curves import gain_dots, gain_layout, gain_traces
from dtlab.figures.cuts.labels import tick_labels
from dtlab.figures.palette import class_marker
from dtlab.stage import Band, ChartPanel, Cursor, Curve, Overlay, PerStep
from dtlab.stage.theme import INK, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

_GAIN_TOP, _DATA_BOTTOM = 0.45, 0.51
_BLANK_SHARE = 0.12
_STACKS = 60
_LANE, _STACK_GAP = 0.8, 0.13


@dataclass(frozen=True)
class _Ruler:
    """The shared axis. Blanks lie in a band beyond the values, on the side that they go to."""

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


def threshold_chart(cuts: Cuts, to_beat: dict[str, float], *, gains: bool) -> ChartPanel:
    ruler, values = _Ruler.of(cuts), cuts.data.X[:, cuts.column]
    places = np.where(np.isnan(values), ruler.blank_place, values)
    thresholds = [split.threshold for split in cuts.splits if isinstance(split, ThresholdSplit)]
    at = np.minimum(thresholds, ruler.known.high)
    traces, rows_axis = _lanes(cuts, places, ruler) if cuts.data.schema.classes else _scatter(cuts, places)
    layout: Json = {"xaxis": ruler.layout(), "yaxis": rows_axis, "showlegend": False}
    overlays: list[Overlay] = [Band(None, PerStep(at), opacity=0.08)]
    if cuts.blanks is not None:
        overlays.append(Band(*ruler.band, color=MUTED))
    if not cuts.data.schema.classes:
        overlays.append(_answers(cuts, at, ruler))
    labels = [_cursor_label(threshold, cuts) for threshold in thresholds]
    overlays.append(Cursor(PerStep(at), PerStep(labels), color=INK))
    if gains:
        traces += gain_traces(cuts, at)
        overlays += gain_dots(cuts, at, to_beat)
        layout |= gain_layout(cuts, _GAIN_TOP, to_beat)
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


def _lanes(cuts: Cuts, places: Floats, ruler: _Ruler) -> tuple[list[Json], Json]:
    """A lane for each class present. Rows that would hide each other stack outwards from its middle."""
    present, lane = np.unique(cuts.data.y, return_inverse=True)
    stack = (shares_along(places, *ruler.ends) * _STACKS).astype(np.intp)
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


def _answers(cuts: Cuts, at: Floats, ruler: _Ruler) -> Curve:
    """What each side would predict."""
    start, end = ruler.ends
    sides = zip(cuts.left.value[:, 0], cuts.right.value[:, 0], strict=True)
    return Curve(
        PerStep([[start, cut, np.nan, cut, end] for cut in at.tolist()]),
        PerStep([[left, left, np.nan, right, right] for left, right in sides]),
        color=WARNING,
        width=3,
    )
