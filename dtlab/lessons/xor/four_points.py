"""Four points: no first split gains anything."""

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.growth.best_first import growth_order, keep_best_leaves
from dtcore.growth.candidates import measure_split
from dtcore.growth.criteria import default_criterion
from dtcore.pruning.weakest_link import pruning_path
from dtlab import arithmetic
from dtlab.figures.axes import FeatureAxis
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel, with_points
from dtlab.figures.tree import growing, tree_panel
from dtlab.lessons.xor.experiment import FourPoints, Model, four_points, look_ahead, score_text
from dtlab.shell.cache import cached
from dtlab.stage import Column, PerStep, Row, Scene, Steps, Text, TextPanel, Tile, TilesPanel
from dtlab.stage.live import Words
from dtlab.stage.theme import GOOD, WARNING
from dtlab.text import wording
from dtlab.text.translate import _

_POINT_SIZE = 1.7


@cached
def four_points_scene(*, working: bool = False) -> Scene:
    """Without the `working`, the first step only asks, and no formula is shown."""
    example = four_points()
    data, tree = example.data, example.accepting
    nesting = growing(tree, growth_order(tree))
    across, up = (FeatureAxis(feature, -0.5, 1.5) for feature in data.schema.features)
    plane = Plane(across, up)
    partition = partition_panel(data, tree, nesting=nesting, plane=plane)
    partition = with_points(partition, size=np.full(len(data), _POINT_SIZE))
    scores = _scores(example)
    return Scene(
        title=_("XOR on four points"),
        layout=Row(
            partition,
            tree_panel(tree, nesting=nesting, show_impurity=True),
            Column(_tiles(example, scores), *_first_splits(data, tree.n_leaves, working=working)),
            shares=[10, 11, 9],
        ),
        steps=Steps(_("Splits made"), [str(step) for step in range(tree.n_leaves)], play=True, seconds=2),
        caption=PerStep(_captions(scores, working=working)),
        legend=legend_of(data),
        height=420,
    )


def four_points_facts() -> dict[str, object]:
    example = four_points()
    scores, path = _scores(example), pruning_path(example.accepting)
    return {
        "outcome": round(100 * Model(example.accepting).accuracy(example.data)),
        "stopped": scores[0],
        "finished": scores[-1],
        "leaves": example.accepting.n_leaves,
        "alpha": wording.number(path.ccp_alphas[-1]),
    }


def _scores(example: FourPoints) -> list[str]:
    """Step 0 is where the demanding learner stops; the others are the accepting one's."""
    later = [keep_best_leaves(example.accepting, n) for n in range(2, example.accepting.n_leaves + 1)]
    return [score_text(Model(tree).accuracy(example.data)) for tree in (example.demanding, *later)]


def _tiles(example: FourPoints, scores: list[str]) -> TilesPanel:
    tree = example.accepting
    gains = [tree.risk_decrease[node] * tree.weight[0] / tree.weight[node] for node in growth_order(tree)]
    last_gain = PerStep(["–", *(arithmetic.short(gain) for gain in gains)])
    colors = PerStep([GOOD if text == score_text(1) else WARNING for text in scores])
    return TilesPanel(
        tiles=[
            Tile(_("Points right"), PerStep(scores), color=colors),
            Tile(_("Gain of the last split"), last_gain),
        ]
    )


def _first_splits(data: Dataset, n_steps: int, *, working: bool) -> list[TextPanel]:
    """Each feature has one candidate."""
    panels = []
    for cuts in filter(None, (look_ahead(data, feature) for feature in range(data.X.shape[1]))):
        measured = measure_split(data, cuts.first[0], default_criterion(data.schema))
        lines = arithmetic.split_lines("gini", measured.node, measured.children)[-2:]
        title = _("If it asks {question} first").format(question=wording.question(cuts.first[0], data.schema))
        mixes = [wording.class_counts(counts, data.schema) for counts in measured.children.value]
        sides = Text(_("Left: {left}. Right: {right}."), left=mixes[0], right=mixes[1])
        gain = Text(_("It gains <b>{gain}</b>."), gain=arithmetic.short(measured.gain))
        told: list[Words] = [sides, *(Text(line.html) for line in lines)]
        if not working:
            told = [
                PerStep([Text(_("How mixed would each side be?")), *[sides] * (n_steps - 1)]),
                PerStep([Text(""), *[gain] * (n_steps - 1)]),
            ]
        panels.append(TextPanel(title=title, lines=told))
    return panels


def _captions(scores: list[str], *, working: bool) -> list[Text]:
    sentences = [
        _("Both questions gain <b>exactly 0</b>. A learner that demands a gain stops here, at {score}."),
        _("Split anyway. Each side is as mixed as the whole was, and the score is still {score}."),
        _("But now the other feature separates the left side perfectly: {score}."),
        _("And the right side too: <b>{score}</b>. The split that gained nothing made both possible."),
    ]
    if not working:
        sentences[:2] = [
            _("One leaf gets {score} right. <b>Which first cut would you make?</b> Press play to see."),
            _("Either cut gains <b>exactly 0</b>: each side is as mixed as the whole was. Still {score}."),
        ]
    return [Text(sentence, score=shown) for sentence, shown in zip(sentences, scores, strict=True)]
