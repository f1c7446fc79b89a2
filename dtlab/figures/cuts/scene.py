"""The panels of a cut, put together."""

from collections.abc import Mapping

from dtlab.figures.cuts.candidates import Cuts
from dtlab.figures.cuts.curves import gain_legend
from dtlab.figures.cuts.readouts import cut_arithmetic, cut_bars, cut_caption, cut_steps
from dtlab.figures.cuts.subsets import subset_chart
from dtlab.figures.cuts.thresholds import threshold_chart
from dtlab.figures.palette import class_swatches
from dtlab.stage import ChartPanel, Column, Row, Scene, Swatch
from dtlab.stage.theme import ACCENT, WARNING
from dtlab.text.translate import _


def cut_chart(cuts: Cuts, to_beat: Mapping[str, float] | None = None, *, gains: bool = True) -> ChartPanel:
    """The rows with the cut through them, over the gain curves.

    `to_beat` gives each criterion's best gain over all features. `gains=False` hides the curves.
    """
    draw = subset_chart if cuts.feature.is_categorical else threshold_chart
    return draw(cuts, dict(to_beat or {}), gains=gains)


def cut_legend(cuts: Cuts) -> list[Swatch]:
    legend = gain_legend(cuts.criterion)
    if cuts.feature.is_categorical:
        legend.append(Swatch(_("goes left"), ACCENT, "area"))
    elif not cuts.data.schema.classes:
        legend.append(Swatch(_("each side's prediction"), WARNING, "line"))
    return legend + class_swatches(cuts.data.schema)


def cut_scene(cuts: Cuts, to_beat: Mapping[str, float] | None = None) -> Scene:
    """The chart beside the children and the arithmetic. Use `dataclasses.replace` to vary it."""
    return Scene(
        title=_("Every way to split on {feature}").format(feature=cuts.feature.name),
        layout=Row(cut_chart(cuts, to_beat), Column(cut_bars(cuts), cut_arithmetic(cuts)), shares=[3, 2]),
        steps=cut_steps(cuts),
        caption=cut_caption(cuts),
        legend=cut_legend(cuts),
    )
