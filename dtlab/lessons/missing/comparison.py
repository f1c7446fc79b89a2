"""Remove more and more values, and score the five strategies."""

from dataclasses import replace

import numpy as np

from dtcore.data.dataset import Dataset
from dtlab.figures.charts import sweep_chart, sweep_tiles
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel, with_points
from dtlab.lessons.missing.experiment import Removal, Trial, compare
from dtlab.lessons.missing.words import strategy_lines, strategy_names, who_loses
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import report_progress, run_heavy
from dtlab.stage import Column, PartitionPanel, PerStep, Row, Scene, Steps, Text
from dtlab.text import wording
from dtlab.text.translate import _

SHARES = [tenths / 10 for tenths in range(7)]
START = 4
# Five shallow trees in each of three folds take about as long as this many full CART trees.
TREES_PER_TRIAL = 22


@cached
def compared(data: Dataset, removal: Removal) -> list[Trial]:
    cost = estimate_cost(data, TREES_PER_TRIAL * len(SHARES))
    return run_heavy(cost, compare, data, removal, SHARES, report_progress)


@cached
def comparison_scene(data: Dataset, removal: Removal) -> Scene:
    trials = compared(data, removal)
    steps = Steps(_("Values removed"), list(map(wording.percent, SHARES)), start=START, play=True)
    lines = strategy_lines([trial.accuracy for trial in trials])
    chart = sweep_chart(_("Accuracy on rows held out of training"), steps, lines)
    return Scene(
        title=_("Five ways to treat a blank"),
        layout=Column(Row(_falling_rows(trials, removal), chart, shares=[4, 5]), sweep_tiles(lines)),
        steps=steps,
        caption=PerStep(list(map(caption, trials))),
        legend=legend_of(data),
        height=405,
    )


def _falling_rows(trials: list[Trial], removal: Removal) -> PartitionPanel:
    """A row that loses its value falls into the band at the bottom."""
    whole = trials[0].data
    every_place = replace(whole, X=np.vstack([whole.X, trials[-1].data.X]))
    plane = Plane.of(every_place, (removal.driver, removal.column))
    panel = partition_panel(whole, plane=plane, title=who_loses(removal, whole.schema))
    heights = PerStep([np.asarray(plane.points(trial.data).y) for trial in trials])
    return with_points(panel, y=heights, size=[0.8] * len(whole))


def caption(trial: Trial) -> Text:
    """The highest score is a fact about these rows. A lead is called clear only if a test bears it out."""
    accuracy, names = trial.accuracy, strategy_names()
    best, others = (
        np.flatnonzero(side).tolist() for side in (accuracy == accuracy.max(), accuracy < accuracy.max())
    )
    behind = [other for other in others if all(trial.clearly_beats(each, other) for each in best)]
    if not others:
        sentences = [_("All five score {high}.")]
    elif not behind:
        sentences = [
            _("The five score from {low} to {high}. On {rows}, chance could explain a gap of that size.")
        ]
    else:
        sentences = [
            _("Highest, with {high}: <b>{best}</b>."),
            _("Clearly behind, and in every fold: <b>{behind}</b>."),
            *([_("Chance could explain any other gap from the top.")] if behind != others else []),
        ]
    return Text(
        " ".join(sentences),
        best=_(", ").join(names[place] for place in best),
        behind=_(", ").join(names[place] for place in behind),
        high=wording.share(accuracy.max()),
        low=wording.share(accuracy.min()),
        rows=wording.rows(len(trial.data)),
    )
