"""The node under study: which one the visitor has chosen, and what the core says about it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.arrays import Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import Explanation, explain, node_data
from dtcore.growth.criteria import criterion_named
from dtcore.growth.nodewise import Address, address_of, node_at
from dtcore.learners.cart import cart_for
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.figures.cuts import criteria_beside
from dtlab.lessons.splits.experiment import disputed_nodes
from dtlab.shell.cache import cached
from dtlab.shell.cost import estimate_cost
from dtlab.shell.pool import run_heavy, showing_progress
from dtlab.shell.settings import Custom
from dtlab.text import wording
from dtlab.text.translate import _

# The splits times features that are searched, from the root down, for a dispute between Gini and entropy.
_MOST_COMPARED = 40_000
# A tree of medians takes at least as long as this many of means.
_MEDIAN_TREES = 10

NODE: Custom[Address] = Custom(
    "node",
    default=(),
    read=lambda text: tuple(map("LR".index, text)),
    write=lambda address: "".join("LR"[branch] for branch in address),
)


@dataclass(frozen=True)
class Focus:
    """All that a picture of this lesson depends on, and so the key under which it is cached.

    The lab's own tables are small enough to list whole, and links to them count on that.
    """

    data: Dataset
    criterion: str
    address: Address = ()
    is_built_in: bool = False


@dataclass(frozen=True, eq=False)
class NodeView:
    """A node of the full tree. `explained` holds its candidates under the criterion and under its rival."""

    tree: Tree
    node: int
    explained: dict[str, Explanation]

    @property
    def criterion(self) -> str:
        return self.tree.criterion

    @property
    def rival(self) -> str | None:
        return next((name for name in self.explained if name != self.criterion), None)

    @property
    def own(self) -> Explanation:
        return self.explained[self.criterion]

    @property
    def rows(self) -> Dataset:
        return self.own.data

    @property
    def decimals(self) -> int:
        return arithmetic.decimals_of(self.criterion, float(self.tree.impurity[self.node]))

    @cached_property
    def columns(self) -> list[int]:
        """The features that have a candidate here."""
        return [found.feature for found in self.own.features if found]

    @property
    def best_gains(self) -> dict[str, float]:
        return {name: explained.best_gain for name, explained in self.explained.items()}

    @property
    def place(self) -> str:
        """Where the node is, in words."""
        rows = wording.rows(len(self.rows))
        if self.node == ROOT:
            return _("The root: all {rows}").format(rows=rows)
        region = wording.conditions(self.tree.region(self.node), self.tree.schema)
        return _("The {rows} where {conditions}").format(rows=rows, conditions=region)


@cached
def full_tree(data: Dataset, criterion: str) -> Tree:
    """With its splits of no gain, so that every node shows the split that wins there."""
    learner = cart_for(data.schema, criterion=criterion)
    trees = _MEDIAN_TREES if criterion == "absolute_error" else 1
    return run_heavy(estimate_cost(data, trees), learner.grow_unpruned, data)[0]


@cached
def view_of(focus: Focus) -> NodeView:
    tree = full_tree(focus.data, focus.criterion)
    node = node_at(tree, focus.address)
    rows = node_data(tree, focus.data, node)
    names = criteria_beside(focus.criterion)
    return NodeView(tree, node, {name: explain(rows, criterion_named(name, tree.schema)) for name in names})


def view_with_progress(focus: Focus) -> NodeView:
    """For the start of a tab, where a costly table's tree may have to be grown."""
    with showing_progress(_("Growing the tree")):
        full_tree(focus.data, focus.criterion)  # Keeps it among the newest results while nodes come and go.
        return view_of(focus)


def most_compared(data: Dataset) -> int:
    """How many splits are searched for disputes: all of them, unless the table is very wide."""
    return _MOST_COMPARED // len(data.schema.features)


@cached
def disputes(data: Dataset, criterion: str) -> Ints:
    """The nodes at which the other of Gini and entropy would choose another question."""
    tree = full_tree(data, criterion)
    nodes = np.flatnonzero(~tree.is_leaf)[: most_compared(data)]
    rivals = [criterion_named(name, data.schema) for name in criteria_beside(criterion) if name != criterion]
    return (
        run_heavy(estimate_cost(data), disputed_nodes, tree, data, rivals[0], nodes) if rivals else nodes[:0]
    )


def address_in(focus: Focus, node: int) -> Address:
    return address_of(full_tree(focus.data, focus.criterion), node)
