"""Noise columns: the more there are, the likelier that one of them looks best."""

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import explain
from dtcore.growth.criteria import default_criterion
from dtcore.tree.inspection import nodes_asking
from dtcore.tree.tree import ROOT
from dtlab import arithmetic
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import tree_panel, warn_at
from dtlab.lessons.xor.experiment import (
    SAME_DEPTH,
    Learner,
    Trial,
    learner_name,
    new_points,
    run_trial,
    score_text,
)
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

_COUNTS = range(9)
_N_REAL = 2


@cached
def trials_by_count(seed: int) -> list[Trial]:
    return [run_trial(count, seed) for count in _COUNTS]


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
        steps=Steps(_("Noise columns"), [str(count) for count in _COUNTS], start=_COUNTS[-1], play=True),
        caption=PerStep([_caption(trial) for trial in trials]),
        legend=[
            *legend_of(trials[0].data),
            Swatch(_("decides the class"), ACCENT, "square"),
            Swatch(_("pure noise"), WARNING, "square"),
        ],
        height=440,
    )


def _noise_columns(n_noise: int) -> range:
    return range(_N_REAL, _N_REAL + n_noise)


def _tree(learner: Learner, trials: list[Trial]) -> TreePanel:
    models = [trial.models[learner] for trial in trials]
    trees = [model.tree for model in models]
    marks = warn_at(trees, [_noise_columns(count) for count in _COUNTS])
    scores = [score_text(model.accuracy(trial.data)) for model, trial in zip(models, trials, strict=True)]
    title = Text(_("{learner}: {score} right"), learner=learner_name(learner), score=PerStep(scores))
    return tree_panel(PerStep(trees), title=title, marks=marks, link=learner)


def _best_gains(data: Dataset) -> ChartPanel:
    """A column's best gain at the root does not depend on the others, so the steps only reveal bars."""
    features = explain(data, default_criterion(data.schema)).features
    gains = [float(found.gain.max()) if found else 0.0 for found in features]
    shown = [[gain if at < _N_REAL + count else None for at, gain in enumerate(gains)] for count in _COUNTS]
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
    models = [trial.models["unlimited"] for trial in trials]
    leaves = [str(model.tree.n_leaves) for model in models]
    on_noise = [str(len(nodes_asking(models[count].tree, _noise_columns(count)))) for count in _COUNTS]
    training = [score_text(models[count].accuracy(trials[count].data)) for count in _COUNTS]
    new = [score_text(models[count].accuracy(new_points(count))) for count in _COUNTS]
    size = [Tile(_("Leaves"), PerStep(leaves)), Tile(_("Questions on noise"), PerStep(on_noise))]
    scores = [Tile(_("Right in training"), PerStep(training)), Tile(_("Right on new points"), PerStep(new))]
    return Column(TilesPanel(title=learner_name("unlimited"), tiles=size), TilesPanel(tiles=scores))


def _caption(trial: Trial) -> str | Text:
    first = trial.models["unlimited"].tree.splits[ROOT]
    if first is None:
        return ""
    sentence = (
        _("Greedy starts with <b>{question}</b>: a column that matters, cut where chance suggests.")
        if first.features[0] < _N_REAL
        else _("Greedy starts with <b>{question}</b>: pure noise, which by luck gains more than x1 or x2.")
    )
    return Text(sentence, question=wording.question(first, trial.data.schema))
