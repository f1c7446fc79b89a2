"""What impurity is: change the melons in one basket, and watch a measure of how mixed it is."""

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

_CLASSES = (N_("ripe"), N_("unripe"), N_("overripe"))
_START = 9
_MEASURES = {
    "gini": (N_("Gini"), gini, ACCENT, "solid"),
    "entropy": (N_("entropy"), entropy, MUTED, "dash"),
    "error": (N_("error rate"), error_rate, WARNING, "dot"),
}


@cached
def mix_scene(n_third: int, compare: bool = False, working: bool = False) -> Scene:
    counts, names = _mixes(np.arange(N_ROWS + 1.0), n_third), list(_MEASURES) if compare else ["gini"]
    lines = [arithmetic.live([arithmetic.impurity_line(name, mix) for mix in counts]) for name in names]
    basket = Column(_basket(counts), TextPanel(lines=lines)) if working else _basket(counts)
    values = [_("{ripe} ripe, {unripe} unripe").format(ripe=int(a), unripe=int(b)) for a, b, _c in counts]
    return Scene(
        title=_("How mixed is the basket?"),
        layout=Row(basket, _curves(counts, n_third, names), shares=[5, 6]),
        steps=Steps(_("Class mix"), values, start=_START),
        caption=PerStep([_caption(mix, is_most=gini(mix) == gini(counts).max()) for mix in counts]),
        legend=[Swatch(_(_CLASSES[k]), class_color(k), class_shape(k)) for k in range(3 if n_third else 2)],
        height=350,
    )


def _mixes(n_first: Floats, n_third: int) -> Floats:
    return np.column_stack([n_first, N_ROWS - n_first, np.full(len(n_first), n_third)])


def _caption(mix: Floats, *, is_most: bool) -> Text:
    if np.count_nonzero(mix) == 1:
        return Text(_("The basket is <b>pure</b>: its melons are all alike, so its impurity is <b>0</b>."))
    draws = Text(
        _(
            "Pick a melon blind, put it back and pick again. The chance that the two are of different kinds "
            "is <b>{gini}</b>: that is the basket's <b>Gini impurity</b>."
        ),
        gini=arithmetic.short(float(gini(mix))),
    )
    search = _("No mix on the slider is more impure.") if is_most else _("Can you make it more impure?")
    return Text("{draws}<br>{search}", draws=draws, search=search)


def _basket(counts: Floats) -> ChartPanel:
    """The melons themselves, five to a line."""
    line, seat = np.divmod(np.arange(int(counts[0].sum())), 5)
    markers = [[class_marker(k) for k in np.repeat(range(3), mix.astype(int))] for mix in counts]
    looks = {look: [[each[look] for each in mix] for mix in markers] for look in ("color", "symbol")}
    marker = {look: by_step[_START] for look, by_step in looks.items()} | {
        "size": 34 if len(line) <= N_ROWS else 28
    }
    trace = {"x": seat, "y": line, "mode": "markers", "marker": marker, "hoverinfo": "skip"}
    layout = {
        "xaxis": {"visible": False, "range": [-0.9, 4.9]},
        "yaxis": {"visible": False, "range": [line.max() + 0.8, -0.8]},
    }
    return ChartPanel(
        title=_("A basket of melons"),
        height=len(line) // 5 * 35 + 100,  # On a phone, that leaves room for the curve.
        alt=_("One marker for each melon in the basket, shaped and coloured by its kind."),
        figure={"data": [trace], "layout": layout},
        updates=[TraceUpdate(0, {f"marker.{look}": PerStep(by_step) for look, by_step in looks.items()})],
    )


def _curves(counts: Floats, n_third: int, names: list[str]) -> ChartPanel:
    x = np.linspace(0, N_ROWS, 201)
    at: PerStep[float] = PerStep(counts[:, 0])
    traces, dots = [], []
    highest = float((entropy if "entropy" in names else gini)(counts).max())
    for title, measure, color, dash in map(_MEASURES.__getitem__, names):
        y = measure(_mixes(x, n_third)).round(4)
        traces.append(line_trace(x, y, color, dash, width=2.5) | {"name": _(title)})
        values = measure(counts)
        # The error rate runs too close to Gini for both to carry a figure.
        label = "" if measure is error_rate else PerStep([arithmetic.short(value) for value in values])
        dots.append(Dot(at, PerStep(values), label, color=color))
    layout = {
        "xaxis": {"title": {"text": _("ripe melons")}, "dtick": 1, "range": [-0.3, N_ROWS + 0.3]},
        "yaxis": {"title": {"text": _("impurity")}, "range": [-0.03, 1.15 * highest]},
    }
    return ChartPanel(
        title=_("How mixed it is"),
        alt=_("Impurity against the number of ripe melons. It is highest where the mix is even."),
        figure={"data": traces, "layout": layout},
        overlays=[Cursor(at, color=INK), *dots],
    )
