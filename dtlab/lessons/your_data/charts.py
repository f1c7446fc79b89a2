"""Charts of how well a tree answers, and of what it relies on."""

from collections.abc import Sequence

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.evaluation.metrics import Curve
from dtcore.tables.text import shorten
from dtlab.figures.charts import Json, line_trace
from dtlab.stage import ChartPanel
from dtlab.stage.theme import ACCENT, INK, MUTED
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

_MOST_POINTS = 2_000
_MOST_WRITTEN_CLASSES = 12


def category_axis(names: Sequence[object]) -> Json:
    """Names at 0, 1, 2, …, so that Plotly never reads one as a number or a date."""
    return {
        "ticklabelstandoff": 4,
        "tickvals": list(range(len(names))),
        "ticktext": [escape_plotly(shorten(name, 24)) for name in names],
    }


def confusion_chart(confusion: Ints, classes: Sequence[object]) -> ChartPanel:
    cells = {
        "type": "heatmap",
        "z": confusion.tolist(),
        "colorscale": [[0, "rgba(116,102,240,0.04)"], [1, "rgba(116,102,240,0.6)"]],
        "zmin": 0,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "x+y+z",
        "texttemplate": "%{z}" if len(classes) <= _MOST_WRITTEN_CLASSES else "",
        "textfont": {"color": INK, "size": 15},
    }
    axis = category_axis(classes) | {"showgrid": False, "showline": False}
    layout = {
        "xaxis": axis | _titled(_("Predicted")),
        "yaxis": axis | _titled(_("Actual")) | {"autorange": "reversed"},
    }
    alt = _("A confusion matrix: {right} of {total} rows lie on its diagonal.").format(
        right=confusion.trace(), total=confusion.sum()
    )
    return ChartPanel(figure={"data": [cells], "layout": layout}, title=_("Confusion matrix"), alt=alt)


def roc_chart(curve: Curve, color: str) -> ChartPanel:
    title = _("ROC curve: area {area}").format(area=_area(curve))
    traces = [_guide([0, 1], [0, 1]), _curve_trace(curve, color, "linear")]
    return _unit_square(traces, title, _("False positive rate"), _("True positive rate"))


def pr_chart(curve: Curve, color: str) -> ChartPanel:
    title = _("Precision against recall: average {area}").format(area=_area(curve))
    traces = [_guide([0, 1], [float(curve.y[-1])] * 2), _curve_trace(curve, color, "vh")]
    return _unit_square(traces, title, _("Recall"), _("Precision"))


def predicted_against_actual(data: Dataset, answers: Floats) -> ChartPanel:
    shown = np.random.default_rng(0).permutation(len(data))[:_MOST_POINTS]
    ends = [float(data.y.min()), float(data.y.max())]
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": data.y[shown],
        "y": answers[shown],
        "hoverinfo": "x+y",
    }
    traces = [
        _guide(ends, ends),
        points | {"marker": {"color": ACCENT, "size": 7, "opacity": 0.55}},
    ]
    layout = {"xaxis": _titled(_("Actual")), "yaxis": _titled(_("Predicted")), "showlegend": False}
    title = _("Predicted against actual {target}, for {rows}").format(
        target=data.schema.target, rows=wording.rows(len(shown))
    )
    return ChartPanel(figure={"data": traces, "layout": layout}, title=title, alt=title)


def importance_chart(
    title: str, names: Sequence[str], values: Floats, spread: Floats | None = None
) -> ChartPanel:
    bars: Json = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": list(range(len(names))),
        "marker": {"color": ACCENT, "opacity": 0.65},
    }
    bars |= {"hovertemplate": "%{x:.3f}<extra></extra>", "width": 0.6}
    if spread is not None:
        bars["error_x"] = {"array": spread, "color": INK, "thickness": 1.5}
    layout = {"yaxis": category_axis(names) | {"autorange": "reversed", "showgrid": False}}
    listed = _(", ").join(
        f"{name} {wording.fixed(value, 3)}" for name, value in zip(names, values, strict=True)
    )
    return ChartPanel(figure={"data": [bars], "layout": layout}, title=title, alt=f"{title}: {listed}")


def _guide(x: list[float], y: list[float]) -> Json:
    return line_trace(x, y, MUTED, "dot", width=1.5)


def _titled(text: str) -> Json:
    return {"title": {"text": text}}


def _area(curve: Curve) -> str:
    return _("undefined") if np.isnan(curve.area) else wording.fixed(curve.area, 3)


def _curve_trace(curve: Curve, color: str, shape: str) -> Json:
    line = {"color": color, "width": 2.5, "shape": shape}
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": curve.x,
        "y": curve.y,
        "line": line,
        "hoverinfo": "x+y",
    }


def _unit_square(traces: list[Json], title: str, across: str, up: str) -> ChartPanel:
    span = {"range": [-0.03, 1.03], "hoverformat": ".3f"}
    layout = {"xaxis": span | _titled(across), "yaxis": span | _titled(up), "showlegend": False}
    return ChartPanel(figure={"data": traces, "layout": layout}, title=title, alt=title)
