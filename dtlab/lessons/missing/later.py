"""The trees stay as they were trained, while new rows lose more and more values."""

import numpy as np

from dtcore.data.dataset import Dataset
from dtlab.figures.charts import sweep_chart, sweep_tiles
from dtlab.figures.palette import class_swatches
from dtlab.lessons.missing.comparison import TREES_PER_TRIAL
from dtlab.lessons.missing.experiment import Removal, Trial, after_training
from dtlab.lessons.missing.words import strategy_lines, strategy_names
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import Bar, BarsPanel, Column, PerStep, Row, Scene, Steps, Text
from dtlab.text import wording
from dtlab.text.translate import _

FURTHER = [tenths / 10 for tenths in range(11)]


@cached
def drifted(data: Dataset, removal: Removal, percent: int) -> list[Trial]:
    return run_heavy(
        estimate_cost(data, TREES_PER_TRIAL), after_training, data, removal, percent / 100, FURTHER
    )


@cached
def later_scene(data: Dataset, removal: Removal, percent: int) -> Scene:
    trials = drifted(data, removal, percent)
    blanks = [wording.percent(np.isnan(trial.data.X[:, removal.column]).mean()) for trial in trials]
    steps = Steps(_("Missing in new rows"), blanks, start=6, play=True)
    lines = strategy_lines([trial.changed_since(trials[0]) for trial in trials], _("of its answers changed"))
    chart = sweep_chart(_("Answers that have changed"), steps, lines)
    return Scene(
        title=_("More blanks after training"),
        layout=Column(Row(_answers(trials), chart, shares=[4, 5]), sweep_tiles(lines)),
        steps=steps,
        caption=PerStep([caption(trial, trials[0], blanks[0]) for trial in trials]),
        legend=class_swatches(data.schema),
        height=405,
    )


def later_facts(trial: Trial, start: Trial, place: int) -> dict[str, str]:
    """How one strategy's answers have moved."""
    gainer = int((trial.class_counts[place] - start.class_counts[place]).argmax())
    return {
        "strategy": strategy_names()[place],
        "changed": wording.share(trial.changed_since(start)[place]),
        "label": str(trial.data.schema.classes[gainer]),
        "before": wording.share(start.class_counts[place, gainer] / len(start.data)),
        "after": wording.share(trial.class_counts[place, gainer] / len(trial.data)),
        "was": wording.share(start.accuracy[place]),
        "now": wording.share(trial.accuracy[place]),
    }


def _answers(trials: list[Trial]) -> BarsPanel:
    data = trials[0].data
    truth = Bar(_("True classes"), np.bincount(data.y, minlength=len(data.schema.classes)))
    bars = [
        Bar(name, PerStep([trial.class_counts[place] for trial in trials]))
        for place, name in enumerate(strategy_names())
    ]
    return BarsPanel(
        title=_("What each tree answers"), bars=[truth, *bars], swatches=class_swatches(data.schema)
    )


def caption(trial: Trial, start: Trial, trained: str) -> Text:
    """About the strategy whose answers have changed most. Changes that cancel out are not called a shift."""
    changed = trial.changed_since(start)
    if not changed.any():
        return Text(
            _("The trees were trained with {trained} missing. So far no answer has changed."), trained=trained
        )
    facts = later_facts(trial, start, int(changed.argmax()))
    sentences = [
        _("Trained with {trained} missing, <b>{strategy}</b> has changed {changed} of its answers."),
        _("It gives each answer as often as before.")
        if facts["after"] == facts["before"]
        else _("It now says “{label}” for <b>{after}</b> of the rows, up from {before}."),
        _("Its accuracy is still <b>{now}</b>.")
        if facts["now"] == facts["was"]
        else _("Its accuracy has gone from {was} to <b>{now}</b>."),
    ]
    return Text(" ".join(sentences), trained=trained, **facts)
