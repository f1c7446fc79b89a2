"""The document: the table, one step for each node, the pruning, and the finished tree."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.learners.base import TreeEstimator
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.cart import CartEstimator, TreeClassifier
from dtcore.learners.class_weights import weighted_by_class
from dtcore.learners.id3 import ID3Classifier
from dtcore.notes import InputError, Note
from dtcore.tree.routing import Visits, visits
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.paper import Markup, block, fold, join, paragraph, rows_table, tag, tree_outline
from dtlab.text import wording
from dtlab.text.translate import _, word
from dtlab.work import cart, multiway, pruning

MOST_ROWS, MOST_CELLS = 150, 1000
_OPEN_ROWS, _OPEN_SPLITS = 30, 4
_MOST_CHARACTERS_ON_SCREEN = 1_000_000


def too_large(data: Dataset) -> str | None:
    """Why the work would be too long to read, or None."""
    if len(data) <= MOST_ROWS and data.X.size <= MOST_CELLS:
        return None
    sentence = _(
        "The work is written out for up to {most_rows} rows and {most_cells} cells. "
        "This table has {rows} rows and {cells} cells."
    )
    return sentence.format(most_rows=MOST_ROWS, most_cells=MOST_CELLS, rows=len(data), cells=data.X.size)


def derivation(model: TreeEstimator, data: Dataset, *, folded: bool = False) -> Markup:
    """For a CART, ID3 or C4.5 model and the rows that it was fitted on.

    `folded` is for the screen: the result comes first, and the later steps are closed, and a very long
    document breaks off.
    """
    if isinstance(model, TreeClassifier):
        data = replace(data, weight=weighted_by_class(data, data.weight[None], model.class_weight)[0])
    method, grown, work_at = _method_of(model, data)
    count = _("The table: {rows}").format(rows=wording.rows(len(data)))
    rows = fold(
        count,
        rows_table(replace(data, schema=wording.shortened(data.schema))),
        is_open=not folded or len(data) <= _OPEN_ROWS,
    )
    steps = _steps(grown, data, work_at, _OPEN_SPLITS if folded else len(grown))
    outline = tree_outline(model.tree_)
    return join(
        paragraph(method, " ", _("“≈” marks a rounded figure.")),
        block("dt-beside", rows, fold(_("The finished tree"), outline, is_open=True) if folded else ""),
        tag("h2", _("Growing the tree")),
        *(_as_many_as_fit(steps, len(grown)) if folded else steps),
        pruning.work(model, data),
        "" if folded else join(tag("h2", _("The finished tree")), outline),
    )


def _method_of(model: TreeEstimator, data: Dataset) -> tuple[str, Tree, Callable[[int], Markup]]:
    """The learner's rule in words, its tree before pruning, and the work at any split of that tree."""
    match model:
        case CartEstimator():
            rule = _("CART tries every split in two, and takes the highest {measure}. Ties go to the first.")
            rule = rule.format(measure=arithmetic.gain_name(model.tree_.criterion))
            return rule, model.grown_tree_, partial(cart.work, model, data)
        case ID3Classifier():
            rule = _(
                "ID3 gives each value a branch, and takes the feature with the highest information gain."
            )
            return (
                " ".join([rule, *map(word, model.notes_)]),
                model.tree_,
                partial(multiway.work, model, data),
            )
        case C45Classifier():
            rule = _(
                "C4.5 takes the highest gain ratio among the features whose gain is at least average. "
                "As in Weka’s J48, a number is charged for its choice of threshold, and a row with a blank "
                "is shared among the branches."
            )
            unpruned = replace(model, prune=False).fit_dataset(data)
            return rule, unpruned.tree_, partial(multiway.work, unpruned, data)
    raise InputError(Note("no_work", "The work can be shown for CART, ID3 and C4.5 only."))


def _steps(tree: Tree, data: Dataset, work_at: Callable[[int], Markup], n_open: int) -> Iterator[Markup]:
    passed, n_splits = visits(tree, data.X), 0
    for number, node in enumerate(tree.depth_first(), start=1):
        heading = _("Step {number}: {place}").format(number=number, place=pruning.place_of(tree, node))
        rows = _rows_here(tree, node, passed.where(passed.node == node))
        if tree.is_leaf[node]:
            yield block("dt-step", tag("h3", heading), paragraph(rows, " ", _leaf(tree, node)))
        else:
            n_splits += 1
            yield block("dt-step", fold(heading, paragraph(rows), work_at(node), is_open=n_splits <= n_open))


def _as_many_as_fit(steps: Iterator[Markup], n_steps: int) -> Iterator[Markup]:
    length = 0
    for number, step in enumerate(steps, start=1):
        yield step
        length += len(step)
        if length > _MOST_CHARACTERS_ON_SCREEN and number < n_steps:
            sentence = _("The work is too long for one page. The download has all {count} steps.")
            yield paragraph(sentence.format(count=n_steps))
            return


def _rows_here(tree: Tree, node: int, here: Visits) -> str:
    if not len(here.row):
        return ""
    parts = sorted(zip(here.row.tolist(), here.weight.tolist(), strict=True))
    numbers = [f"{row + 1}" if part == 1 else f"{row + 1} (×{arithmetic.short(part)})" for row, part in parts]
    rows = _("All rows.") if node == ROOT else _("Rows: {numbers}.").format(numbers=", ".join(numbers))
    if not tree.schema.classes:
        return rows
    counts = wording.class_counts(tree.value[node].tolist(), tree.schema)
    return f"{rows} {_('Classes: {counts}.').format(counts=counts)}"


def _leaf(tree: Tree, node: int) -> Markup:
    verdict = _("Leaf: {answer}.").format(answer=wording.answer(tree, node))
    is_tie = tree.schema.classes and np.isclose(tree.output[node], tree.output[node].max()).sum() > 1
    tie = _("The commonest classes tie, and the first is taken.") if is_tie else ""
    return join(" ".join(filter(None, [wording.stop_reason(tree, node), tie])), " ", tag("b", verdict))
