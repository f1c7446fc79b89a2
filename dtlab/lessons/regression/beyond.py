"""Hide the rows past an edge from the tree, and see what it predicts for them."""

from dtcore.data.dataset import Dataset
from dtcore.tree.routing import predict
from dtlab import arithmetic
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.charts import feature_axis
from dtlab.figures.staircase import staircases
from dtlab.lessons.regression.experiment import Horizon, horizons, mean_squared_error
from dtlab.shell.cache import cached
from dtlab.stage import Band, ChartPanel, Cursor, Curve, PerStep, Scene, Steps, Swatch, Text
from dtlab.stage.theme import ACCENT, INK, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _

_EDGES, _DEPTH = 41, 4
# On the sine wave, the training rows then end in the middle of the climb.
START = 18


@cached
def study(data: Dataset) -> list[Horizon]:
    return horizons(data, _EDGES, _DEPTH)


def answer_beyond(horizon: Horizon) -> float:
    return float(predict(horizon.tree, horizon.beyond.X[:1])[0])


def figures_of(horizon: Horizon) -> dict[str, str]:
    decimals = arithmetic.decimals_for(mean_squared_error(horizon.tree, horizon.beyond))
    return {
        "edge": wording.cell(horizon.edge, horizon.seen.schema.features[0]),
        "rows": wording.rows(len(horizon.beyond)),
        "answer": wording.number(answer_beyond(horizon), wording.answer_digits(horizon.tree)),
        "inside": arithmetic.short(mean_squared_error(horizon.tree, horizon.seen), decimals),
        "outside": arithmetic.short(mean_squared_error(horizon.tree, horizon.beyond), decimals),
    }


@cached
def beyond_scene(data: Dataset) -> Scene:
    steps = study(data)
    figures = [figures_of(horizon) for horizon in steps]
    sentence = _(
        "The tree saw only the rows up to {edge}. Past that its answer is always <b>{answer}</b>, "
        "however far you go. Its mean squared error is {inside} on the rows that it saw, and "
        "<b>{outside}</b> on the {rows} beyond."
    )
    return Scene(
        title=_("Beyond the data"),
        layout=_chart(data, steps),
        steps=Steps(
            _("Train on the rows up to"), [each["edge"] for each in figures], len(steps) * START // _EDGES
        ),
        caption=Text(sentence, **{name: PerStep([each[name] for each in figures]) for name in figures[0]}),
        legend=[
            Swatch(_("prediction"), ACCENT, "line"),
            Swatch(_("prediction beyond the data"), WARNING, "line"),
        ],
        height=420,
    )


def _chart(data: Dataset, steps: list[Horizon]) -> ChartPanel:
    across = FeatureAxis.of(data.schema.features[0], data.X[:, 0])

    rows = {"x": data.X[:, 0], "y": data.y, "mode": "markers", "marker": {"color": MUTED, "opacity": 0.6}}
    x_axis = feature_axis(across.axis) | {"showgrid": False}
    layout = {
        "xaxis": x_axis | {"title": {"text": escape_plotly(across.feature.name)}},
        "yaxis": {"title": {"text": escape_plotly(data.schema.target)}},
        "hovermode": False,
    }
    edges = PerStep([horizon.edge for horizon in steps])
    flat_x = PerStep([[horizon.edge, across.high] for horizon in steps])
    return ChartPanel(
        alt=_("The tree's staircase follows the rows that it saw, and then runs flat past the others."),
        figure={"data": [rows], "layout": layout},
        overlays=[
            Band(edges, None, color=WARNING, opacity=0.08),
            staircases([horizon.tree for horizon in steps], (across.low, across.high), color=ACCENT),
            Curve(
                flat_x, PerStep([[answer_beyond(horizon)] * 2 for horizon in steps]), color=WARNING, width=4
            ),
            Cursor(edges, _("end of the training data"), color=INK),
        ],
    )
