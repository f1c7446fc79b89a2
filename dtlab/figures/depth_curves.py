"""Rival learners' accuracy by depth, where step k of the scene is depth k."""

from collections.abc import Sequence

from dtcore.arrays import Floats
from dtlab.stage import ChartPanel, Cursor, Dot, PerStep, Swatch
from dtlab.stage.theme import MUTED
from dtlab.text.translate import _


def depth_chart(title: str, curves: Sequence[tuple[Swatch, Floats]]) -> ChartPanel:
    depths = list(range(len(curves[0][1])))
    traces = [
        {"x": depths, "y": scores, "mode": "lines", "line": {"color": key.color, "dash": _dash(key)}}
        for key, scores in curves
    ]
    layout = {
        "xaxis": {
            "title": {"text": _("Depth")},
            "dtick": 1,
            "showgrid": False,
            "range": [-0.3, depths[-1] + 0.3],
        },
        "yaxis": {"tickformat": ".0%"},
        "showlegend": False,
        "hovermode": False,
        "margin": {"t": 6},
    }
    dots = [Dot(PerStep(depths), PerStep(scores), color=key.color) for key, scores in curves]
    return ChartPanel(
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(PerStep(depths), color=MUTED, dashed=True), *dots],
        title=title,
        alt=_("Each learner's accuracy by the depth of its tree."),
    )


def _dash(key: Swatch) -> str:
    return "dash" if key.shape == "dash" else "solid"
