"""A random split against a split by time, on data that drifts."""

from dtlab.figures.charts import Series, sweep_chart, sweep_tiles
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import partition_panel, with_points
from dtlab.lessons.pitfalls.experiments.drift import TODAY, DriftRun, run_drift
from dtlab.shell.cache import cached
from dtlab.stage import Column, Cursor, PartitionPanel, PerStep, Row, Scene, Steps, Text
from dtlab.stage.theme import ACCENT, GOOD, INK, WARNING
from dtlab.text import wording
from dtlab.text.translate import _, word

RISES = [tenths / 10 for tenths in range(0, 20, 2)]
# Below this gap in accuracy, chance is explanation enough.
_CLOSE = 0.03


@cached
def drift_scene(seed: int) -> Scene:
    runs = [run_drift(rise, seed, word) for rise in RISES]
    steps = Steps(
        _("Weekly rise in what people will pay"),
        list(map(wording.exact, RISES)),
        start=len(RISES) - 1,
        play=True,
    )
    lines = [
        Series(
            _("Random split"), [run.random_split for run in runs], ACCENT, note=_("tests on any past weeks")
        ),
        Series(
            _("Split by time"), [run.time_split for run in runs], GOOD, "dot", _("tests on the latest weeks")
        ),
        Series(_("The future"), [run.future for run in runs], WARNING, "dash", _("what really happens next")),
    ]
    return Scene(
        title=_("Drifting data"),
        layout=Column(Row(_offers(runs), sweep_chart(_("Accuracy"), steps, lines)), sweep_tiles(lines)),
        steps=steps,
        caption=PerStep(list(map(_caption, runs, RISES))),
        legend=legend_of(runs[0].data),
        height=430,
    )


def _offers(runs: list[DriftRun]) -> PartitionPanel:
    """The offers are the same at every step. Only the answers to them drift."""
    panel = partition_panel(
        runs[0].data,
        PerStep([run.tree for run in runs]),
        title=_("The tree of the past, and the weeks to come"),
        overlays=[Cursor(TODAY, _("today"), drag=False, dashed=True, color=INK)],
    )
    answers, sizes = PerStep([run.data.y for run in runs]), [0.7] * len(runs[0].data)
    return with_points(panel, swatch=answers, size=sizes)


def _caption(run: DriftRun, rise: float) -> Text:
    if abs(run.random_split - run.future) < _CLOSE:
        sentence = _(
            "Here the random split does not mislead: it says <b>{random}</b>, the split by time says "
            "<b>{time}</b>, and the future brings <b>{future}</b>."
        )
    elif not rise or run.random_split < run.future:
        sentence = _(
            "The random split says <b>{random}</b>, the split by time says <b>{time}</b>, and the future "
            "brings <b>{future}</b>. That gap is chance: drift does not explain it."
        )
    else:
        sentence = _(
            "The random split promises <b>{random}</b>, but the future brings only <b>{future}</b>: after "
            "today the tree's boundary stays flat. The split by time says <b>{time}</b>."
        )
    return Text(
        sentence,
        random=wording.share(run.random_split),
        time=wording.share(run.time_split),
        future=wording.share(run.future),
    )
