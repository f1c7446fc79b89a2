"""The lower half of a cut's chart: the gain of every candidate."""

from dtcore.arrays import Floats
from dtlab import arithmetic
from dtlab.figures.charts import Json
from dtlab.figures.cuts.candidates import Cuts, criteria_beside
from dtlab.stage import Dot, Overlay, PerStep, Swatch
from dtlab.stage.theme import ACCENT, MUTED
from dtlab.text.translate import _

AXES = ("x", "y2")
_MOST_MARKERS = 70
_MOST_RINGS = 8
_HEADROOM = 1.28
_LABEL_SHARE = 0.09


def curve_style(criterion: str, leading: str) -> Json:
    """A Plotly `line`: the criterion that grows the tree is in the accent, its rival in grey."""
    if criterion == leading:
        return {"color": ACCENT, "width": 2.5}
    return {"color": MUTED, "width": 1.5, "dash": "4px,3px"}


def gain_legend(criterion: str) -> list[Swatch]:
    rivals = [name for name in criteria_beside(criterion) if name != criterion]
    leading = Swatch(arithmetic.gain_name(criterion), ACCENT, "line")
    return [leading, *(Swatch(arithmetic.gain_name(name), MUTED, "dash") for name in rivals)]


def gain_traces(cuts: Cuts, x: Floats) -> list[Json]:
    """Each criterion's curve, with a ring on its highest point."""
    traces = []
    for name, gains in cuts.gains.items():
        line, peaks = curve_style(name, cuts.criterion), cuts.peaks(name)[:_MOST_RINGS]
        ring = {"symbol": "circle-open", "size": 17, "color": line["color"], "line": {"width": 2}}
        shared = {"yaxis": "y2", "hoverinfo": "skip", "cliponaxis": False}
        traces += [
            {"x": x, "y": gains, "line": line, "name": name} | _marks(cuts, line["color"]) | shared,
            {"x": x[peaks], "y": gains[peaks], "mode": "markers", "marker": ring} | shared,
        ]
    return traces


def _marks(cuts: Cuts, color: str) -> Json:
    """Subsets have no order, so no line joins them."""
    if cuts.feature.is_categorical:
        return {"mode": "markers", "marker": {"size": 9 if len(cuts) <= _MOST_MARKERS else 4, "color": color}}
    return {"mode": "lines+markers" if len(cuts) <= _MOST_MARKERS else "lines", "marker": {"size": 5}}


def gain_layout(cuts: Cuts, top: float, to_beat: dict[str, float]) -> Json:
    """`to_beat` holds the best gains of all the features, so that every feature is drawn to one scale."""
    title = _("gain") if len(cuts.gains) > 1 else arithmetic.gain_name(cuts.criterion)
    reach = _reach(cuts, to_beat)
    layout: Json = {
        "yaxis2": {"domain": [0, top], "range": [0, reach], "title": {"text": title}, "nticks": 5}
    }
    if best := to_beat.get(cuts.criterion):
        across = {"xref": "x domain", "yref": "y2"}
        rule = {"color": ACCENT, "width": 1, "dash": "dot"}
        layout["shapes"] = [{"type": "line", "x0": 0, "x1": 1, "y0": best, "y1": best, "line": rule} | across]
        words = {"text": _("best of all features"), "font": {"size": 12, "color": ACCENT}, "showarrow": False}
        layout["annotations"] = [
            {"x": 1, "y": best, "xanchor": "right", "yanchor": "bottom"} | words | across
        ]
    return layout


def gain_dots(cuts: Cuts, x: Floats, to_beat: dict[str, float]) -> list[Overlay]:
    """Each curve's point under the cursor. The rival's figure gives way where the two would overlap."""
    dots: list[Overlay] = []
    for name, gains in cuts.gains.items():
        has_room = (abs(gains - cuts.gain) > _LABEL_SHARE * _reach(cuts, to_beat)) | (name == cuts.criterion)
        figures = zip(gains.tolist(), has_room.tolist(), strict=True)
        labels = [arithmetic.figure(gain, cuts.decimals) if shown else "" for gain, shown in figures]
        color = curve_style(name, cuts.criterion)["color"]
        dots.append(Dot(PerStep(x), PerStep(gains), PerStep(labels), color=color, axes=AXES))
    return dots


def _reach(cuts: Cuts, to_beat: dict[str, float]) -> float:
    """The top of the gain axis."""
    highest = max(*(float(gains.max()) for gains in cuts.gains.values()), *to_beat.values(), 0.0)
    return _HEADROOM * highest or float(cuts.node.impurity[0])
