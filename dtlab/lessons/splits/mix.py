"""What impurity is: change the classes in one node, and watch three measures of how mixed it is."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.growth.impurity import entropy, error_rate, gini
from dtlab import arithmetic
from dtlab.figures.charts import line_trace
from dtlab.figures.palette import class_marker, class_shape
from dtlab.shell.cache import cached
from dtlab.stage import (
    ChartPanel,
    Column,
    Cursor,
    Dot,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    TextPanel,
    TraceUpdate,
)
from dtlab.stage.theme import ACCENT, INK, MUTED, WARNING, class_color
from dtlab.text.translate import N_, _

N_ROWS = 10

_CLASSES = "ABC"
_START = 6
_MEASURES = {
    "gini": (N_("Gini"), gini, ACCENT, "solid"),
    "entropy": (N_("entropy"), entropy, MUTED, "dash"),
    "error": (N_("error rate"), error_rate, WARNING, "dot"),
}


@cached
def mix_scene(n_third: int) -> Scene:
    counts = _mixes(np.arange(N_ROWS + 1.0), n_third)
    lines = [arithmetic.live([arithmetic.impurity_line(name, mix) for mix in counts]) for name in _MEASURES]
    values = [_("{a} of A, {b} of B").format(a=int(a), b=int(b)) for a, b, _c in counts]
    return Scene(
        title=_("How mixed is a node?"),
        layout=Row(Column(_node(counts), TextPanel(lines=lines)), _curves(counts, n_third), shares=[5, 6]),
        steps=Steps(_("Class mix"), values, start=_START),
        caption=PerStep([_caption(mix) for mix in counts]),
        legend=[Swatch(_CLASSES[k], class_color(k), class_shape(k)) for k in range(3 if n_third else 2)],
    )


def _mixes(n_first: Floats, n_third: int) -> Floats:
    return np.column_stack([n_first, N_ROWS - n_first, np.full(len(n_first), n_third)])


def _caption(mix: Floats) -> Text:
    if np.count_nonzero(mix) == 1:
        return Text(_("The node is <b>pure</b>: every row has the same class, so all three measures are 0."))
    return Text(
        _(
            "Draw a row at random, put it back and draw again: the chance that the two differ in class is "
            "<b>{gini}</b>. That is the Gini impurity. Answering with the commonest class gets {wrong} of "
            "the {rows} rows wrong."
        ),
        gini=arithmetic.short(float(gini(mix))),
        wrong=arithmetic.short(float(error_rate(mix) * mix.sum())),
        rows=arithmetic.short(float(mix.sum())),
    )


def _node(counts: Floats) -> ChartPanel:
    """The rows themselves, five to a line."""
    line, seat = np.divmod(np.arange(int(counts[0].sum())), 5)
    markers = [[class_marker(k) for k in np.repeat(range(3), mix.astype(int))] for mix in counts]
    looks = {look: [[each[look] for each in mix] for mix in markers] for look in ("color", "symbol")}
    marker = {look: by_step[_START] for look, by_step in looks.items()} | {"size": 34}
    trace = {"x": seat, "y": line, "mode": "markers", "marker": marker, "hoverinfo": "skip"}
    layout = {
        "xaxis": {"visible": False, "range": [-1.2, 5.2]},
        "yaxis": {"visible": False, "range": [line.max() + 0.8, -0.8]},
    }
    return ChartPanel(
        title=_("The rows in one node"),
        alt=_("One marker for each row of the node, shaped and coloured by its class."),
        figure={"data": [trace], "layout": layout},
        updates=[TraceUpdate(0, {f"marker.{look}": PerStep(by_step) for look, by_step in looks.items()})],
    )


def _curves(counts: Floats, n_third: int) -> ChartPanel:
    x = np.linspace(0, N_ROWS, 201)
    at: PerStep[float] = PerStep(counts[:, 0])
    traces, dots = [], []
    for title, measure, color, dash in _MEASURES.values():
        y = measure(_mixes(x, n_third)).round(4)
        traces.append(line_trace(x, y, color, dash, width=2.5) | {"name": _(title)})
        values = measure(counts)
        # The error rate runs too close to Gini for both to carry a figure.
        label = "" if measure is error_rate else PerStep([arithmetic.short(value) for value in values])
        dots.append(Dot(at, PerStep(values), label, color=color))
    layout = {
        "xaxis": {"title": {"text": _("rows of class A")}, "dtick": 1, "range": [-0.3, N_ROWS + 0.3]},
        "yaxis": {"title": {"text": _("impurity")}, "range": [-0.03, 1.15 * float(entropy(counts).max())]},
    }
    return ChartPanel(
        alt=_("Gini, entropy and error rate against the class mix. Each is highest where the mix is even."),
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(at, color=INK), *dots],
    )
