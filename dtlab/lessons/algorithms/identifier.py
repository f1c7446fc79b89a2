"""A column of meaningless labels: the more there are, the more it seems to tell."""

from math import isclose

from dtcore.data.dataset import Dataset
from dtcore.learners.scoreboard import FeatureScore
from dtlab import arithmetic
from dtlab.figures.cuts.candidates import tick_labels
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel
from dtlab.lessons.algorithms.experiment import LabelTrial, Measure, label_counts, label_trials
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import report_progress, run_heavy
from dtlab.stage import (
    ChartPanel,
    Column,
    Cursor,
    Dot,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    Tile,
    TilesPanel,
    TreePanel,
)
from dtlab.stage.theme import ACCENT, GOOD, WARNING
from dtlab.text.translate import _, word


@cached
def trials_of(data: Dataset, seed: int) -> list[LabelTrial]:
    cost = estimate_cost(data, len(label_counts(len(data))))
    return run_heavy(cost, label_trials, data, seed, _column_name(data), report_progress)


@cached
def identifier_scene(data: Dataset, seed: int) -> Scene:
    counts, trials = label_counts(len(data)), trials_of(data, seed)
    values = [*map(str, counts[:-1]), _("{count}: one for each row").format(count=counts[-1])]
    charts = Row(
        _chart(_("Information gain"), "information_gain", trials, counts),
        _chart(_("Gain ratio"), "gain_ratio", trials, counts),
    )
    return Scene(
        title=_("A column of meaningless IDs"),
        layout=Column(charts, Row(_stump(trials), _choices(trials), shares=[4, 1])),
        steps=Steps(_("Different IDs"), values, start=len(counts) - 1, play=True),
        caption=PerStep([caption(trial) for trial in trials]),
        legend=[
            Swatch(_("random IDs"), WARNING, "line"),
            Swatch(_("best real feature"), ACCENT, "dash"),
            *legend_of(data),
        ],
        height=410,
    )


def _column_name(data: Dataset) -> str:
    name = "ID"
    while name in data.schema.names:
        name += "′"
    return name


def _chart(title: str, measure: Measure, trials: list[LabelTrial], counts: list[int]) -> ChartPanel:
    steps, real = list(range(len(counts))), trials[0].best_real(measure)
    heights, to_beat = [getattr(trial.labels, measure) for trial in trials], getattr(real, measure)
    real_label = f"{tick_labels(trials[0].stump.schema.names)[real.feature]} {arithmetic.figure(to_beat)}"
    traces = [
        {"x": steps, "y": heights, "mode": "lines+markers", "line": {"color": WARNING}},
        {
            "x": [0, steps[-1]],
            "y": [to_beat] * 2,
            "mode": "lines+text",
            "text": [f"{real_label}<br> ", ""],
            "textposition": "top right",
            "textfont": {"color": ACCENT},
            "line": {"color": ACCENT, "dash": "dash"},
        },
    ]
    layout = {
        "xaxis": {"tickvals": steps, "ticktext": counts, "showgrid": False, "range": [-0.3, steps[-1] + 0.6]},
        "yaxis": {"range": [0, 1.5 * max(*heights, to_beat, 0.01)]},
        "showlegend": False,
        "hovermode": False,
        "margin": {"t": 6},
    }
    return ChartPanel(
        figure={"data": traces, "layout": layout},
        overlays=[
            Cursor(PerStep(steps), color=WARNING, dashed=True),
            Dot(
                PerStep(steps),
                PerStep(heights),
                PerStep(list(map(arithmetic.figure, heights))),
                color=WARNING,
            ),
        ],
        title=title,
        alt=_("The score of the random IDs by their number, against that of the best real feature."),
    )


def _stump(trials: list[LabelTrial]) -> TreePanel:
    return tree_panel(
        PerStep([trial.stump for trial in trials]), title=_("The split with the most information gain")
    )


def _choices(trials: list[LabelTrial]) -> Column:
    names = trials[0].stump.schema.names

    def tile(label: str, chosen: list[FeatureScore | None]) -> Tile:
        fooled = [score is not None and score.feature == len(names) - 1 for score in chosen]
        return Tile(
            label,
            PerStep([names[score.feature] if score else _("no question") for score in chosen]),
            color=PerStep([WARNING if is_fooled else GOOD for is_fooled in fooled]),
        )

    tiles = [
        tile(_("Information gain takes"), [trial.choice("information_gain") for trial in trials]),
        tile(_("Gain ratio takes"), [trial.choice("gain_ratio") for trial in trials]),
        tile(_("C4.5, with its corrections, takes"), [trial.c45_choice for trial in trials]),
    ]
    return Column(*(TilesPanel(tiles=[each]) for each in tiles))


def caption(trial: LabelTrial) -> Text:
    labels, judged = trial.labels, trial.c45_scores[-1]
    if trial.c45_choice is judged:
        sentence = _(
            "Even C4.5 takes the IDs: this shuffle happens to fit, with a gain ratio of <b>{ratio}</b>."
        )
    elif trial.choice("gain_ratio") is labels:
        sentence = _(
            "The IDs gain {gain}. Divided by their split information, {split}, that is <b>{ratio}</b>: "
            "the best gain ratio. C4.5 declines. {why}"
        )
    elif trial.choice("information_gain") is labels:
        sentence = _(
            "The IDs gain <b>{gain}</b>, the most. Divided by their split information, {split}, that is "
            "{ratio}, and they lose."
        )
    elif labels.information_gain == 0:
        sentence = _("The IDs mean nothing, and in this shuffle they gain <b>nothing</b>.")
    elif isclose(labels.information_gain, trial.best_real("information_gain").information_gain):
        sentence = _(
            "The IDs mean nothing, so their gain of <b>{gain}</b> is luck. A real feature gains as much, "
            "and wins only by coming first."
        )
    else:
        sentence = _(
            "The IDs mean nothing, so their gain of <b>{gain}</b> is luck. A real feature gains more."
        )
    return Text(
        sentence,
        gain=arithmetic.figure(labels.information_gain),
        split=arithmetic.figure(labels.split_information),
        ratio=arithmetic.figure(labels.gain_ratio),
        why=word(judged.objection) if judged.objection else "",
    )
