"""One row's way from the root to a leaf. Step k is where it stands after k questions."""

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.learners.cart import cart_for
from dtcore.tree.routing import rows_at
from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.figures.tree import tree_panel
from dtlab.shell.cache import cached
from dtlab.stage import AtProbe, Column, Mark, PerStep, Row, Scene, Steps, Text, Tile, TilesPanel, Words
from dtlab.stage.theme import ACCENT
from dtlab.text import wording
from dtlab.text.translate import _

LEAVES = 4


@cached
def walk_scene(data: Dataset) -> Scene:
    tree, plane = cart_for(data.schema, max_leaf_nodes=LEAVES).fit_dataset(data).tree_, Plane.of(data)
    nodes, depths = range(len(tree)), range(tree.max_depth + 1)
    drawn_tree = tree_panel(
        tree,
        data,
        title=_("A tree that learned “{target}” from {rows}").format(
            target=data.schema.target, rows=wording.rows(len(data))
        ),
        marks=[Mark(ROOT, "path", _("root"))],
        probe_label=AtProbe([_("leaf") if node and tree.is_leaf[node] else "" for node in nodes]),
    )
    drawn_rows = partition_panel(
        data,
        tree,
        title=_("The purple dot is a new row. Drag it."),
        probe=plane.probe_at(starting_row(tree, data), PerStep(depths)),
    )
    levels = [_("depth {depth}").format(depth=depth) for depth in depths]
    return Scene(
        _("One row goes down a decision tree"),
        Column(Row(drawn_tree, drawn_rows), _term_tiles(tree)),
        Steps(_("Send the row down"), levels, depths[-1], play=True, seconds=2.2),
        caption=AtProbe([caption_at(tree, node) for node in nodes]),
        legend=legend_of(data),
        height=445,
    )


def starting_row(tree: Tree, data: Dataset) -> Floats:
    """The middle of the fullest of the deepest leaves, so that the walk is as long as it can be."""
    deepest = np.flatnonzero(tree.depth == tree.max_depth)
    leaf = int(deepest[tree.n_rows[deepest].argmax()])
    rows = data.X[rows_at(tree, data.X, leaf).row]
    return np.asarray((rows / len(rows)).sum(axis=0))  # A mean sums first, which can overflow.


def _term_tiles(tree: Tree) -> TilesPanel:
    """Root, branch and leaf, each with what it is for this row."""
    nodes = range(len(tree))
    replies = [
        " → ".join(wording.edge_to(tree, step) for step in tree.path(node)[1:]) or "…" for node in nodes
    ]
    answers = [wording.answer(tree, node) if tree.is_leaf[node] else "…" for node in nodes]
    tiles: list[tuple[str, Words]] = [
        (_("The <b>root</b> asks the first question"), _question(tree, ROOT) or "…"),
        (_("Each reply picks a <b>branch</b>"), AtProbe(replies)),
        (_("A <b>leaf</b> gives the answer"), AtProbe(answers)),
    ]
    return TilesPanel(tiles=[Tile(Text(label), value, color=ACCENT) for label, value in tiles])


def caption_at(tree: Tree, node: int) -> Text | str:
    if not tree.is_leaf[node]:
        sentence = (
            _("The branch <b>{reply}</b> leads to the next question: <b>{question}</b>")
            if node
            else _("Every row starts at the root, which asks: <b>{question}</b>")
        )
        return Text(sentence, reply=wording.edge_to(tree, node), question=_question(tree, node))
    return Text("{path} {evidence}", path=wording.path_sentence(tree, node), evidence=_evidence(tree, node))


def _evidence(tree: Tree, leaf: int) -> str:
    rows = int(tree.n_rows[leaf])
    if not tree.schema.classes:
        return _("That is the mean of the training rows in this leaf ({total}).").format(total=rows)
    agreeing = wording.number(tree.value[leaf].max())
    return _("Training rows in this leaf that agree: {count} of {total}.").format(count=agreeing, total=rows)


def _question(tree: Tree, node: int) -> str:
    question = wording.question_at(tree, node)
    return _("{question}?").format(question=question) if question else ""
