"""A leaked column looks perfect until it is gone."""

from dtcore.tree.inspection import used_features
from dtlab.figures.charts import Series, sweep_chart, sweep_tiles
from dtlab.figures.palette import class_swatches
from dtlab.figures.tree import tree_panel, warn_at
from dtlab.lessons.pitfalls.experiments.leak import SURVEY, LeakRun, run_leak
from dtlab.shell.cache import cached
from dtlab.stage import Column, PerStep, Row, Scene, Steps, Text
from dtlab.stage.theme import ACCENT, GOOD, WARNING
from dtlab.text import wording
from dtlab.text.translate import _, word

SURVEYED = [tenth / 10 for tenth in range(11)]


@cached
def leak_scene(seed: int) -> Scene:
    runs = [run_leak(surveyed, seed, word) for surveyed in SURVEYED]
    steps = Steps(_("Leavers with an exit survey"), list(map(wording.percent, SURVEYED)), start=9, play=True)
    lines = [
        Series(
            _("In the test"), [run.tested for run in runs], ACCENT, note=_("held-out rows, survey included")
        ),
        Series(
            _("In real use"), [run.in_use for run in runs], WARNING, "dash", _("before anyone is surveyed")
        ),
        Series(
            _("Without the column"), [run.clean for run in runs], GOOD, "dot", _("the same in test and use")
        ),
    ]
    trees = [run.tree for run in runs]
    tree = tree_panel(
        PerStep(trees), title=_("Who will cancel?"), marks=warn_at(trees, [[SURVEY]] * len(trees))
    )
    return Scene(
        title=_("A leaked column"),
        layout=Column(Row(tree, sweep_chart(_("Accuracy"), steps, lines)), sweep_tiles(lines)),
        steps=steps,
        caption=PerStep(list(map(_caption, runs))),
        legend=class_swatches(trees[0].schema),
        height=430,
    )


def leak_facts(run: LeakRun) -> dict[str, str]:
    return {
        "tested": wording.share(run.tested),
        "in_use": wording.share(run.in_use),
        "clean": wording.share(run.clean),
    }


def _caption(run: LeakRun) -> Text:
    if SURVEY not in used_features(run.tree):
        sentence = _(
            "The tree does not ask about the survey, so the test's <b>{tested}</b> holds in real use."
        )
    else:
        sentence = _(
            "The test promises <b>{tested}</b>. In real use no survey exists yet, and the same tree gets "
            "<b>{in_use}</b>. A tree that never saw the column gets <b>{clean}</b>."
        )
    return Text(sentence, **leak_facts(run))
