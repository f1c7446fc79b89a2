"""Impurity importance beside permutation importance: on noise, and on twins."""

from collections.abc import Callable, Sequence

import numpy as np

from dtcore.arrays import Floats
from dtlab.lessons.pitfalls.experiments.importance import (
    MOST_SENSORS,
    N_REAL,
    Importances,
    TwinsRun,
    run_noise,
    run_twins,
)
from dtlab.shell.cache import cached
from dtlab.stage import ChartPanel, PerStep, Row, Scene, Steps, Swatch, Text, TraceUpdate
from dtlab.stage.theme import ACCENT, GOOD, INK, WARNING
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _, word

_DEPTHS = [2, 3, 4, 5, 6, 8, 10, 12, 15, None]
_SENSORS = range(1, MOST_SENSORS + 1)
# Losses of accuracy that differ by less are alike.
_ALIKE = 0.02


@cached
def noise_scene(seed: int) -> Scene:
    runs = [run_noise(depth, seed, word) for depth in _DEPTHS]
    names = runs[0].tree.schema.names
    colors = [ACCENT if column < N_REAL else WARNING for column in range(len(names))]
    depths = [_("no limit") if depth is None else str(depth) for depth in _DEPTHS]
    return Scene(
        title=_("Flattered noise"),
        layout=_importance_bars(
            names, colors, [run.impurity for run in runs], [run.permutation for run in runs]
        ),
        steps=Steps(_("Maximum depth"), depths, start=len(_DEPTHS) - 1, play=True),
        caption=PerStep(list(map(_noise_caption, runs))),
        legend=[Swatch(_("decides the class"), ACCENT, "square"), Swatch(_("pure noise"), WARNING, "square")],
        height=400,
    )


@cached
def twins_scene(seed: int) -> Scene:
    runs = [run_twins(count, seed, word) for count in _SENSORS]
    names = [*runs[-1].each.tree.schema.names, _("all thermometers")]
    impurity = [_with_total(run.each.impurity, run.each.impurity[1:].sum()) for run in runs]
    permutation = [_with_total(run.each.permutation, run.together) for run in runs]
    return Scene(
        title=_("Twin columns"),
        layout=_importance_bars(names, [ACCENT, *[WARNING] * MOST_SENSORS, GOOD], impurity, permutation),
        steps=Steps(_("Thermometers"), list(map(str, _SENSORS)), start=len(_SENSORS) - 1, play=True),
        caption=PerStep(list(map(_twins_caption, runs))),
        legend=[
            Swatch(_("measured once"), ACCENT, "square"),
            Swatch(_("twins"), WARNING, "square"),
            Swatch(_("the twins together"), GOOD, "square"),
        ],
        height=400,
    )


def noise_facts(run: Importances) -> dict[str, str]:
    return {
        "leaves": wording.leaves(run.tree.n_leaves),
        "credit": wording.percent(run.impurity[N_REAL:].sum()),
        "top": run.tree.schema.names[run.impurity.argmax()],
        "noise_cost": _points(max(run.permutation[N_REAL:].max(), 0)),
        "real_cost": _points(run.permutation[:N_REAL].max()),
    }


def _with_total(values: Floats, total: float) -> Floats:
    """Thermometers that are not yet fitted have no bar."""
    return np.array([*values, *[np.nan] * (1 + MOST_SENSORS - len(values)), total])


def _points(drop: float) -> str:
    return wording.fixed(100 * drop, 1)


def _importance_bars(
    names: list[str], colors: list[str], impurity: list[Floats], permutation: list[Floats]
) -> Row:
    return Row(
        _bars(
            _("Impurity importance: share of the gain in training"), names, colors, impurity, wording.share
        ),
        _bars(
            _("Permutation importance: accuracy points lost on new rows"), names, colors, permutation, _points
        ),
    )


def _bars(
    title: str, names: list[str], colors: list[str], steps: Sequence[Floats], write: Callable[[float], str]
) -> ChartPanel:
    lengths = [np.nan_to_num(values).tolist() for values in steps]
    labels = [["" if np.isnan(value) else write(value) for value in values] for values in steps]
    low, high = float(np.min(lengths)), float(np.max(lengths))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": lengths[-1],
        "y": list(map(escape_plotly, names)),
        "text": labels[-1],
        "textposition": "outside",
        "textfont": {"color": INK},
        "marker": {"color": colors, "opacity": 0.8},
        "width": 0.6,
        "hoverinfo": "skip",
    }
    layout = {
        "xaxis": {"range": [low - 0.14 * high if low < 0 else 0, 1.2 * high], "visible": False},
        "yaxis": {
            "range": [len(names) - 0.5, -0.5],
            "showgrid": False,
            "ticklabelstandoff": 6,
            "tickfont": {"color": INK},
        },
        "margin": {"t": 4},
    }
    alts = [
        _(", ").join(f"{name} {label}" for name, label in zip(names, each, strict=True) if label)
        for each in labels
    ]
    return ChartPanel(
        figure={"data": [bars], "layout": layout},
        updates=[TraceUpdate(0, {"x": PerStep(lengths), "text": PerStep(labels)})],
        title=title,
        alt=PerStep(alts),
    )


def _noise_caption(run: Importances) -> Text:
    if not run.impurity[N_REAL:].any():
        sentence = _(
            "With {leaves} the tree asks nothing about the noise, and neither measure gives it any credit."
        )
    else:
        sentence = _(
            "With {leaves}, impurity gives <b>{credit}</b> of the credit to pure noise. Shuffling a noise "
            "column costs at most <b>{noise_cost}</b> points of accuracy; shuffling a real one, up to "
            "<b>{real_cost}</b>."
        )
    return Text(sentence, **noise_facts(run))


def _twins_caption(run: TwinsRun) -> Text:
    vibration, *sensors = run.each.permutation
    if len(sensors) == 1:
        sentence = _(
            "Shuffling the only thermometer costs <b>{together}</b> points, and shuffling the vibration "
            "<b>{vibration}</b>. Now add more thermometers."
        )
    elif max(sensors) - min(sensors) < _ALIKE:
        sentence = _(
            "Here the thermometers share the credit evenly: shuffling one costs from <b>{least}</b> to "
            "<b>{most}</b> points, beside {vibration} for the vibration. Shuffled together they cost "
            "<b>{together}</b>."
        )
    else:
        sentence = _(
            "The thermometers are equally good, yet shuffling one costs anything from <b>{least}</b> to "
            "<b>{most}</b> points, beside {vibration} for the vibration. Shuffled together they cost "
            "<b>{together}</b>."
        )
    drops = {"least": min(sensors), "most": max(sensors), "vibration": vibration, "together": run.together}
    return Text(sentence, **{name: _points(drop) for name, drop in drops.items()})
