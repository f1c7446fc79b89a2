"""One table under ID3, C4.5 and CART, a level at a time."""

from dtcore.data.dataset import Dataset
from dtcore.evaluation.recipe import ALGORITHMS, Algorithm, Recipe
from dtcore.learners.base import TreeEstimator
from dtcore.pruning.validation import scores_by_depth
from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.palette import legend_of
from dtlab.figures.tree import deepening, tree_panel
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy
from dtlab.stage import PerStep, Row, Scene, Steps, Text, TreePanel, Words
from dtlab.text import wording
from dtlab.text.translate import _

OLDEST_FIRST: tuple[Algorithm, ...] = ("id3", "c45", "cart")
# Beyond this many leaves a tree is folded, and more room would not show it whole.
_WIDEST = 8
# ID3 and C4.5 grow node by node, which takes about as long as this many CART trees.
NODEWISE_TREES = 10


@cached
def fitted(data: Dataset, algorithm: Algorithm) -> TreeEstimator:
    cost = estimate_cost(data, 1 if algorithm == "cart" else NODEWISE_TREES)
    return run_heavy(cost, Recipe(algorithm).learner(data.schema).fit_dataset, data)


@cached
def three_trees_scene(data: Dataset) -> Scene:
    trees = {algorithm: fitted(data, algorithm).tree_ for algorithm in OLDEST_FIRST}
    deepest = max(tree.max_depth for tree in trees.values())
    return Scene(
        title=_("One table, three trees"),
        layout=Row(
            *(_tree(tree, algorithm, data, deepest) for algorithm, tree in trees.items()),
            shares=[max(min(tree.n_leaves, _WIDEST), 6.2) for tree in trees.values()],
        ),
        steps=Steps(_("Depth"), [str(depth) for depth in range(deepest + 1)], start=deepest, play=True),
        caption=_caption(trees),
        legend=legend_of(data),
        height=410,
    )


def _first_question(tree: Tree) -> str:
    return wording.question_at(tree, ROOT) or _("no question")


def _tree(tree: Tree, algorithm: Algorithm, data: Dataset, deepest: int) -> TreePanel:
    title = Text(
        _("{algorithm}: {leaves}, {score} right"),
        algorithm=ALGORITHMS[algorithm],
        leaves=PerStep(
            [wording.leaves(int(tree.is_leaf_within(depth).sum())) for depth in range(deepest + 1)]
        ),
        score=PerStep([wording.percent(score) for score in scores_by_depth(tree, data, deepest)]),
    )
    return tree_panel(tree, nesting=deepening(tree), title=title, link=algorithm)


def _caption(trees: dict[Algorithm, Tree]) -> Words:
    return Text(
        _(
            "ID3 starts with <b>{id3}</b>, C4.5 with <b>{c45}</b>, and CART with "
            "<b>{cart}</b>. Scores are on the training rows."
        ),
        **{algorithm: _first_question(tree) for algorithm, tree in trees.items()},
    )
