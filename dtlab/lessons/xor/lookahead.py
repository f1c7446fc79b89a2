"""One-step gain against two-step gain, threshold by threshold."""

from math import nan

import numpy as np

from dtcore.arrays import Floats, first_best
from dtcore.data.dataset import Dataset
from dtcore.growth.impurity import gini
from dtcore.tree.splits import Split, ThresholdSplit
from dtlab import arithmetic
from dtlab.figures.charts import feature_axis, line_trace
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.lessons.xor.experiment import Lookahead, look_ahead
from dtlab.shell.cache import cached
from dtlab.stage import ChartPanel, Cursor, Curve, Dot, Jump, PerStep, Row, Scene, Steps, Swatch, Text
from dtlab.stage.theme import ACCENT, INK, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.escape import escape_plotly
from dtlab.text.translate import _
from dtlab.text.wording import is_above


@cached
def lookaheads(data: Dataset) -> dict[int, Lookahead]:
    """For each of the two features that can be cut."""
    return {feature: cuts for feature in (0, 1) if (cuts := look_ahead(data, feature))}


def greedy_feature(data: Dataset) -> int:
    found = lookaheads(data)
    return list(found)[first_best(np.array([cuts.one_step.max() for cuts in found.values()]))]


@cached
def lookahead_scene(data: Dataset, feature: int) -> Scene:
    cuts, plane = lookaheads(data)[feature], Plane.of(data, (feature, 1 - feature))
    at = np.array([_threshold(split) for split in cuts.first])
    questions = [wording.question(split, data.schema) for split in cuts.first]
    cursor = Cursor(PerStep(at), color=WARNING)
    return Scene(
        title=_("Looking one split ahead"),
        layout=Row(
            partition_panel(
                data,
                plane=plane,
                overlays=[_second_cuts(cuts, plane), cursor],
                title=_("Drag the first cut: each side takes its best next cut"),
            ),
            _gain_chart(data, cuts, plane, at),
        ),
        steps=Steps(
            _("First cut"),
            questions,
            start=cuts.greedy,
            jumps=[
                Jump(_("Best in one step"), cuts.greedy),
                Jump(_("Best in two steps"), cuts.best_in_two_steps),
            ],
        ),
        caption=Text(
            _("<b>{question}</b> gains {one} by itself, and <b>{two}</b> together with the best next cuts."),
            question=PerStep(questions),
            one=_figures(cuts.one_step),
            two=_figures(cuts.two_step),
        ),
        legend=[
            *legend_of(data),
            Swatch(_("one step: what greedy sees"), WARNING, "line"),
            Swatch(_("two steps"), ACCENT, "line"),
        ],
        height=420,
    )


def gain_text(gain: float) -> str:
    return arithmetic.figure(gain, 3)


def lookahead_verdict(cuts: Lookahead) -> str:
    greedy, best = cuts.two_step[cuts.greedy], cuts.two_step[cuts.best_in_two_steps]
    if is_above(best, greedy, gain_text):
        sentence = _(
            "Here greedy misses something: in two steps its cut gains {greedy}, and the best {best}."
        )
    else:
        sentence = _("Here greedy misses nothing: in two steps its cut gains {greedy}, and none gains more.")
    return sentence.format(greedy=gain_text(greedy), best=gain_text(best))


def _threshold(split: Split) -> float:
    return split.threshold if isinstance(split, ThresholdSplit) else nan


def _second_cuts(cuts: Lookahead, plane: Plane) -> Curve:
    left, right, bottom, top = plane.box

    def stroke(split: Split | None, low: float, high: float) -> list[tuple[float, float]]:
        if split is None:
            return []
        at, upright = _threshold(split), split.features == plane.columns[:1]
        return [*([(at, bottom), (at, top)] if upright else [(low, at), (high, at)]), (nan, nan)]

    strokes = [
        np.reshape(stroke(low, left, _threshold(first)) + stroke(high, _threshold(first), right), (-1, 2))
        for first, (low, high) in zip(cuts.first, cuts.second, strict=True)
    ]
    return Curve(PerStep([each[:, 0] for each in strokes]), PerStep([each[:, 1] for each in strokes]))


def _figures(gains: Floats) -> PerStep[str]:
    return PerStep([gain_text(gain) for gain in gains])


def _gain_chart(data: Dataset, cuts: Lookahead, plane: Plane, at: Floats) -> ChartPanel:
    dots = [
        Dot(PerStep(at), PerStep(cuts.one_step), _figures(cuts.one_step), color=WARNING),
        Dot(PerStep(at), PerStep(cuts.two_step), _figures(cuts.two_step)),
    ]
    alt = _("One-step and two-step Gini gain for each threshold on {feature}.").format(
        feature=plane.x.feature.name
    )
    impurity = float(gini(np.bincount(data.y, data.weight)[None])[0])
    ceiling = Cursor(impurity, _("all the impurity there is"), along="y", dashed=True, color=MUTED)
    return ChartPanel(
        figure=_gain_figure(impurity, cuts, plane, at),
        overlays=[Cursor(PerStep(at), color=INK), ceiling, *dots],
        title=_("What each first cut gains"),
        alt=alt,
    )


def _gain_figure(impurity: float, cuts: Lookahead, plane: Plane, at: Floats) -> dict[str, object]:
    axis = plane.x.axis
    traces = [
        line_trace(at, gains, color, width=2.5)
        for gains, color in ((cuts.one_step, WARNING), (cuts.two_step, ACCENT))
    ]
    layout = {
        "xaxis": feature_axis(axis) | {"title": {"text": escape_plotly(axis.title)}},
        "yaxis": {
            "range": [-0.02 * impurity, 1.12 * impurity or 1],
            "title": {"text": arithmetic.gain_name("gini")},
        },
        "showlegend": False,
    }
    return {"data": traces, "layout": layout}
