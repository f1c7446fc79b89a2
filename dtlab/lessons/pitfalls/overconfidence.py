"""Tiny leaves are too sure of themselves: a calibration curve, the Brier score, and smoothing."""

from dtlab.figures.charts import Series, line_trace, sweep_chart, sweep_tiles
from dtlab.lessons.pitfalls.experiments.overconfidence import ConfidenceRun, run_overconfidence
from dtlab.shell.cache import cached
from dtlab.stage import ChartPanel, Column, Curve, Jump, PerStep, Row, Scene, Steps, Text
from dtlab.stage.theme import GOOD, MUTED, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_LEAF_SIZES = [1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200]


@cached
def overconfidence_scene(seed: int) -> Scene:
    runs = [run_overconfidence(size, seed) for size in _LEAF_SIZES]
    raw = [run.raw.brier for run in runs]
    best = Jump(_("Lowest Brier score"), raw.index(min(raw)))
    steps = Steps(_("Fewest rows in a leaf"), list(map(str, _LEAF_SIZES)), play=True, jumps=[best])
    lines = [
        Series(_("Leaf shares"), raw, WARNING, note=_("Brier score when a leaf says rainy days / days")),
        Series(
            _("Smoothed"),
            [run.smoothed.brier for run in runs],
            GOOD,
            "dash",
            _("when it says (rainy days + 1) / (days + 2)"),
        ),
        Series(_("True chances"), [run.best_brier for run in runs], MUTED, "dot", _("the best to hope for")),
    ]
    chart = sweep_chart(_("Brier score on new days: lower is better"), steps, lines, ".2f")
    return Scene(
        title=_("Overconfident leaves"),
        layout=Column(Row(_calibration(runs), chart), sweep_tiles(lines, _brier)),
        steps=steps,
        caption=PerStep(list(map(_caption, runs))),
        height=430,
    )


def _brier(score: float) -> str:
    return wording.fixed(score, 3)


def _calibration(runs: list[ConfidenceRun]) -> ChartPanel:
    diagonal = line_trace([0, 1], [0, 1], MUTED, "dot")
    axis = {"range": [-0.04, 1.04], "tickformat": ".0%"}
    layout = {
        "xaxis": axis | {"title": {"text": _("The tree's chance of rain")}},
        "yaxis": axis | {"title": {"text": _("How often it rained")}},
        "margin": {"t": 6},
    }
    overlays = []
    for color, curves in (
        (WARNING, [r.raw.calibration for r in runs]),
        (GOOD, [r.smoothed.calibration for r in runs]),
    ):
        x, y = PerStep([curve.claimed for curve in curves]), PerStep([curve.observed for curve in curves])
        line = Curve(x, y, "dashed" if color == GOOD else "line", color=color)
        overlays += [line, Curve(x, y, "points", width=6, color=color)]
    return ChartPanel(
        figure={"data": [diagonal], "layout": layout},
        overlays=overlays,
        title=_("Calibration: honest chances lie on the diagonal"),
        alt=_("How often it rained against the chance that the tree gave, with and without smoothing."),
    )


def _caption(run: ConfidenceRun) -> Text:
    if run.raw.certain:
        sentence = _(
            "With {leaves} the tree says 0% or 100% on <b>{certain}</b> new days, and is wrong on "
            "<b>{wrong}</b> of them. Smoothing takes its Brier score from {raw} to <b>{smoothed}</b>."
        )
    else:
        sentence = _(
            "With {leaves} the tree never says 0% or 100%. Its Brier score is <b>{raw}</b>, and {smoothed} "
            "when smoothed."
        )
    return Text(
        sentence,
        leaves=wording.leaves(run.n_leaves),
        certain=f"{run.raw.certain:,}",
        wrong=f"{run.raw.certain_and_wrong:,}",
        raw=_brier(run.raw.brier),
        smoothed=_brier(run.smoothed.brier),
    )
