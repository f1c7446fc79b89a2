"""99% accuracy on a 1% class, and what a class weight buys."""

from math import nan

import numpy as np

from dtcore.evaluation.metrics import ClassMetrics
from dtlab.figures.charts import Series, sweep_chart, sweep_tiles
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import partition_panel, with_points
from dtlab.lessons.pitfalls.experiments.rare_class import FRAUD, HONEST, ONE_IN, RareRun, run_rare_class
from dtlab.shell.cache import cached
from dtlab.stage import Column, Jump, PartitionPanel, PerStep, Row, Scene, Steps, Text
from dtlab.stage.theme import ACCENT, GOOD, WARNING
from dtlab.text import wording
from dtlab.text.translate import _, word

WEIGHTS = [1, 2, 3, 5, 10, 20, 50, ONE_IN - 1]


@cached
def rare_class_scene(seed: int) -> Scene:
    runs = [run_rare_class(weight, seed, word) for weight in WEIGHTS]
    tests = [run.tested for run in runs]
    steps = Steps(
        _("Weight of a fraud"),
        [f"×{weight}" for weight in WEIGHTS],
        play=True,
        jumps=[Jump(_("Balanced"), len(WEIGHTS) - 1)],
    )
    precision = [test.precision[FRAUD] if test.answered[FRAUD] else nan for test in tests]
    lines = [
        Series(
            _("Accuracy"),
            [test.accuracy for test in tests],
            ACCENT,
            note=_("of all payments, judged rightly"),
        ),
        Series(_("Recall"), [test.recall[FRAUD] for test in tests], GOOD, "dot", _("of the frauds, caught")),
        Series(_("Precision"), precision, WARNING, "dash", _("of the alarms, real")),
    ]
    return Scene(
        title=_("A rare class"),
        layout=Column(
            Row(_payments(runs), sweep_chart(_("On new payments"), steps, lines)), sweep_tiles(lines)
        ),
        steps=steps,
        caption=PerStep(list(map(_caption, tests))),
        legend=legend_of(runs[0].train),
        height=430,
    )


def rare_class_facts(test: ClassMetrics) -> dict[str, str]:
    return {
        "accuracy": wording.share(test.accuracy),
        "caught": str(test.confusion[FRAUD, FRAUD]),
        "frauds": str(test.support[FRAUD]),
        "false_alarms": f"{test.confusion[HONEST, FRAUD]:,}",
    }


def _payments(runs: list[RareRun]) -> PartitionPanel:
    """A fraud's marker grows with its weight."""
    train = runs[0].train
    panel = partition_panel(
        train, PerStep([run.tree for run in runs]), title=_("Where the tree raises the alarm")
    )
    sizes = [np.where(train.y == FRAUD, round(1.2 * weight**0.12, 2), 0.5) for weight in WEIGHTS]
    return with_points(panel, size=PerStep(sizes))


def _caption(test: ClassMetrics) -> Text:
    if not test.answered[FRAUD]:
        sentence = _(
            "<b>{accuracy}</b> right, and useless: it never raises the alarm, and misses all {frauds} frauds."
        )
    else:
        sentence = _(
            "It catches <b>{caught} of {frauds}</b> frauds at the price of <b>{false_alarms}</b> false "
            "alarms. Accuracy is {accuracy}."
        )
    return Text(sentence, **rare_class_facts(test))
