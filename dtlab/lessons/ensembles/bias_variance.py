"""Many fits to one sine wave, by depth: a tree trades bias for variance, and a forest cuts the variance."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.generators import sine
from dtlab.figures import charts
from dtlab.figures.charts import Curves
from dtlab.lessons.ensembles.experiments.bias_variance import DEPTHS, N_TREES, POINTS, Fits
from dtlab.stage import ChartPanel, Curve, PerStep, Row, Scene, Steps, Swatch, Text
from dtlab.stage.theme import ACCENT, GOOD, INK, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _
from dtlab.text.wording import is_above

_FITS_DRAWN = 12
_START = 4


def bias_variance_scene(tree: Fits, forest: Fits) -> Scene:
    curves = [
        (Swatch(_("Bias²"), ACCENT, "line"), tree.squared_bias),
        (Swatch(_("Variance"), WARNING, "line"), tree.variance),
        (Swatch(_("Their sum"), MUTED, "line"), tree.error),
        (Swatch(_("Sum for the forest"), GOOD, "line"), forest.error),
    ]
    reach = float(np.abs(tree.answers[:, :_FITS_DRAWN]).max())
    panels = (
        _fits_panel(tree, _("One tree"), reach),
        _fits_panel(forest, _("A forest of {count} such trees").format(count=N_TREES), reach),
        _errors_panel(curves),
    )
    caption = Text(
        _(
            "One tree has bias² <b>{bias}</b> and variance <b>{variance}</b>. "
            "The forest has bias² <b>{forest_bias}</b> and variance <b>{forest_variance}</b>."
        ),
        bias=_live(tree.squared_bias),
        variance=_live(tree.variance),
        forest_bias=_live(forest.squared_bias),
        forest_variance=_live(forest.variance),
    )
    return Scene(
        _("Bias and variance by depth"),
        Row(*panels),
        Steps(_("Depth"), [str(depth) for depth in DEPTHS], start=_START, play=True),
        caption,
        [Swatch(_("Truth"), INK, "dash"), *(swatch for swatch, _values in curves)],
        height=420,
    )


def bias_variance_facts(tree: Fits, forest: Fits) -> dict[str, str]:
    """What depth does to one tree's variance, and what averaging does to the deepest's."""
    shallow, deep, averaged = tree.variance[0], tree.variance[-1], forest.variance[-1]
    if is_above(deep, shallow, _figure):
        depth = _("Depth makes one tree jumpier: its variance rises from {shallow} to {deep}.")
    else:
        depth = _(
            "With so little noise to memorise, the deep tree is no jumpier: variance {deep}, "
            "against {shallow}."
        )
    if is_above(deep, averaged, _figure):
        averaging = _("Averaging cuts the deepest tree's variance to {averaged}.")
    else:
        averaging = _("Here averaging does not cut the deepest tree's variance.")
    return {
        "shallow_bias": _figure(tree.squared_bias[0]),
        "deep_bias": _figure(tree.squared_bias[-1]),
        "deepest": str(DEPTHS[-1]),
        "depth": depth.format(shallow=_figure(shallow), deep=_figure(deep)),
        "averaging": averaging.format(averaged=_figure(averaged)),
    }


def _figure(value: float) -> str:
    return wording.fixed(value, 4)


def _live(values: Floats) -> PerStep[str]:
    return PerStep([_figure(value) for value in values.tolist()])


def _fits_panel(fits: Fits, title: str, reach: float) -> ChartPanel:
    x = POINTS[:, 0]
    # One curve holds all the fits, with a gap after each.
    gaps = ((0, 0), (0, 0), (0, 1))
    drawn = np.pad(fits.answers[:, :_FITS_DRAWN], gaps, constant_values=np.nan).reshape(len(DEPTHS), -1)
    return ChartPanel(
        title=title,
        alt=_("Fits to fresh training sets, their mean, and the true sine wave."),
        figure=charts.figure([], charts.axis("x", x), charts.axis("", [-reach, reach])),
        overlays=[
            Curve(
                np.tile(np.append(x, np.nan), _FITS_DRAWN),
                PerStep(list(drawn)),
                "line",
                1,
                0.45,
                color=WARNING,
            ),
            Curve(x, PerStep(list(fits.mean)), width=3),
            Curve(x, sine(POINTS), "dashed", 2, color=INK),
        ],
    )


def _errors_panel(curves: Curves) -> ChartPanel:
    depths, highest = np.array(DEPTHS), max(values.max() for _swatch, values in curves)
    return charts.curves_chart(
        depths,
        curves,
        (charts.axis(_("Depth"), depths, dtick=1), charts.axis("", [0, highest])),
        title=_("Squared error against the truth"),
        alt=_("Bias², variance and their sum at each depth, and the sum for the forest."),
    )
