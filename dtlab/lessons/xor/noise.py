"""Noise columns: the more there are, the likelier that one of them looks best."""

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain
from dtcore.growth.criteria import default_criterion
from dtcore.tree.inspection import nodes_asking
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel, warn_at
from dtlab.lessons.xor.experiment import SAME_DEPTH, Learner, Trial, new_points, run_trial
from dtlab.lessons.xor.learners import name_of, score
from dtlab.shell.cache import cached
from dtlab.stage import (
    ChartPanel,
    Column,
    PerStep,
    Row,
    Scene,
    Steps,
    Swatch,
    Text,
    Tile,
    TilesPanel,
    TraceUpdate,
    TreePanel,
)
from dtlab.stage.theme import ACCENT, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

COUNTS = range(9)
_N_REAL = 2


@cached
def trials_by_count(seed: int) -> list[Trial]:
    return [run_trial(count, seed) for count in COUNTS]


@cached
def noise_scene(seed: int) -> Scene:
    trials = trials_by_count(seed)
    return Scene(
        title=_("XOR among noise columns"),
        layout=Column(
            Row(*(_tree(learner, trials) for learner in SAME_DEPTH)),
            Row(_best_gains(trials[-1].data), _unlimited(trials), shares=[2, 1]),
            shares=[5, 4],
        ),
        steps=Steps(_("Noise columns"), [str(count) for count in COUNTS], start=COUNTS[-1], play=True),
        caption=PerStep([_caption(trial) for trial in trials]),
        legend=[
            *legend_of(trials[0].data),
            Swatch(_("decides the class"), ACCENT, "square"),
            Swatch(_("pure noise"), WARNING, "square"),
        ],
        height=440,
    )


def noise_questions(tree: Tree, n_noise: int) -> list[int]:
    """The nodes that ask about a noise column."""
    return nodes_asking(tree, _noise_columns(n_noise))


def _noise_columns(n_noise: int) -> range:
    return range(_N_REAL, _N_REAL + n_noise)


def _tree(learner: Learner, trials: list[Trial]) -> TreePanel:
    entries = [trial.entries[learner] for trial in trials]
    trees = [entry.tree for entry in entries]
    marks = warn_at(trees, [_noise_columns(count) for count in COUNTS])
    scores = [score(entry.accuracy(trial.data)) for entry, trial in zip(entries, trials, strict=True)]
    title = Text(_("{learner}: {score} right"), learner=name_of(learner), score=PerStep(scores))
    return tree_panel(PerStep(trees), title=title, marks=marks, link=learner)


def _best_gains(data: Dataset) -> ChartPanel:
    """A column's best gain at the root does not depend on the others, so the steps only reveal bars."""
    features = explain(data, default_criterion(data.schema)).features
    gains = [float(found.gain.max()) if found else 0.0 for found in features]
    shown = [[gain if at < _N_REAL + count else None for at, gain in enumerate(gains)] for count in COUNTS]
    bars = {
        "type": "bar",
        "x": data.schema.names,
        "y": gains,
        "text": [arithmetic.figure(gain, 3) for gain in gains],
        "textposition": "outside",
        "marker": {"color": [ACCENT if at < _N_REAL else WARNING for at in range(len(gains))]},
        "opacity": 0.8,
        "width": 0.6,
        "hoverinfo": "skip",
    }
    layout = {
        "xaxis": {"range": [-0.5, len(gains) - 0.5]},
        "yaxis": {"range": [0, 1.3 * max(gains)], "visible": False},
        "margin": {"t": 4},
    }
    return ChartPanel(
        figure={"data": [bars], "layout": layout},
        updates=[TraceUpdate(0, {"y": PerStep(shown)})],
        title=_("Each column's best Gini gain at the root: greedy takes the tallest"),
        alt=_("Bars of the best gain of x1, x2 and each noise column."),
    )


def _unlimited(trials: list[Trial]) -> Column:
    grown = [(trial.entries["unlimited"], count) for trial, count in zip(trials, COUNTS, strict=True)]
    size = [
        Tile(_("Leaves"), PerStep([str(entry.tree.n_leaves) for entry, _count in grown])),
        Tile(_("Questions on noise"), PerStep([str(len(noise_questions(e.tree, n))) for e, n in grown])),
    ]
    scores = [
        Tile(_("Right in training"), PerStep([score(e.accuracy(trials[n].data)) for e, n in grown])),
        Tile(_("Right on new points"), PerStep([score(e.accuracy(new_points(n))) for e, n in grown])),
    ]
    return Column(TilesPanel(title=name_of("unlimited"), tiles=size), TilesPanel(tiles=scores))


def _caption(trial: Trial) -> str | Text:
    first = trial.entries["unlimited"].tree.splits[ROOT]
    if first is None:
        return ""
    sentence = (
        _("Greedy starts with <b>{question}</b>: a column that matters, cut where chance suggests.")
        if first.features[0] < _N_REAL
        else _("Greedy starts with <b>{question}</b>: pure noise, which by luck gains more than x1 or x2.")
    )
    return Text(sentence, question=wording.question(first, trial.data.schema))
