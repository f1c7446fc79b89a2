"""Growth, one split at a time: the tree beside its rectangles."""

from collections import Counter

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.growth.limits import Limits
from dtcore.tree.tree import ROOT, Tree
from dtlab.figures.palette import legend_of
from dtlab.figures.partition import Plane, partition_panel
from dtlab.figures.tree import growing, tree_panel
from dtlab.lessons.partitions.experiment import Growth, grow_best_first
from dtlab.shell.cache import cached
from dtlab.stage import AtProbe, Mark, PerStep, Row, Scene, Steps, Text, repeating
from dtlab.text import wording
from dtlab.text.translate import _, ngettext

grow = cached(grow_best_first)


@cached
def growth_scene(data: Dataset, criterion: str, limits: Limits) -> Scene:
    growth = grow(data, criterion, limits)
    tree, nesting = growth.tree, growing(growth.tree, growth.order)
    steps = range(len(growth.scores))
    # The finished tree needs no pointer to its last split.
    newest = [Mark(PerStep([None, *growth.order[:-1], None][: len(steps)]), label=_("newest split"))]
    drawn_tree = tree_panel(
        tree,
        data,
        nesting=nesting,
        reasons=True,
        marks=newest,
        title=PerStep([_summary(data, step + 1, growth.scores[step]) for step in steps]),
    )
    drawn_regions = partition_panel(
        data,
        tree,
        nesting=nesting,
        marks=newest,
        probe=Plane.of(data).probe_at(2 * np.median(data.X / 2, axis=0)),
        title=_("Each leaf is one rectangle. Hover over one, or drag the purple dot."),
    )
    splits = [ngettext("{count} split", "{count} splits", step).format(count=step) for step in steps]
    return Scene(
        _("A tree grows, and carves up the plane"),
        Row(drawn_tree, drawn_regions, shares=(6, 5)),
        Steps(_("Growth"), splits, start=steps[-1], play=True, seconds=1.1),
        caption=Text(
            '{story}<br><span class="dt-accent">●</span> {path}',
            story=_story(growth),
            path=AtProbe(wording.path_sentences(tree)),
        ),
        legend=legend_of(data),
        height=370,
    )


def _summary(data: Dataset, leaves: int, score: float) -> str:
    return _("{leaves}, training {score}").format(
        leaves=wording.leaves(leaves), score=wording.named_score(score, data.schema)
    )


def _story(growth: Growth) -> Text:
    """What happened at each step. The last step also says why growth ended."""
    tree, order = growth.tree, growth.order
    sentences = [_("No question yet: one leaf covers the plane, and gives every row the same answer.")]
    sentences += [_cut_sentence(tree, node) for node in order]
    sentences[-1] = (
        _("<b>{question}</b> is the last cut. Why the leaves stopped: {reasons}.")
        if order
        else _("The tree makes no cut at all. Why it stopped: {reasons}.")
    )
    nodes = [ROOT, *order]

    return Text(
        repeating(sentences),
        question=PerStep([wording.question_at(tree, node) for node in nodes]),
        rows=PerStep([wording.rows(tree.n_rows[node]) for node in nodes]),
        reasons=_stop_counts(tree),
    )


def _cut_sentence(tree: Tree, node: int) -> str:
    left, right = tree.answer[tree.children(node)]
    if not tree.risk_decrease[node]:
        return _("<b>{question}</b> cuts a rectangle of {rows}. It gains nothing, but later cuts may.")
    if tree.schema.classes and left == right:
        return _("<b>{question}</b> cuts a rectangle of {rows}. Both sides answer alike, but impurity falls.")
    return _("<b>{question}</b> cuts a rectangle of {rows} in two.")


def _stop_counts(tree: Tree) -> str:
    counts = Counter(wording.stop_tag(tree, leaf) for leaf in tree.leaves)
    return _(", ").join(
        _("{reason} ({count})").format(reason=tag, count=n) for tag, n in counts.most_common()
    )
