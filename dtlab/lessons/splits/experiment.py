"""The numbers behind the lesson on splits: a node's candidates, and where Gini and entropy disagree."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.arrays import TOLERANCE, Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import Candidates, Choice, Explanation, gains_under
from dtcore.growth.criteria import Criterion
from dtcore.growth.levelwise.grower import Cart
from dtcore.growth.limits import Limits
from dtcore.growth.nodewise import Address
from dtcore.tree.routing import visits
from dtcore.tree.tree import ROOT, Tree
from dtlab import arithmetic
from dtlab.figures.cuts import candidate_name, sides_of
from dtlab.text import wording
from dtlab.text.translate import LANGUAGES, _, use_language


@dataclass(frozen=True)
class ChosenNode:
    """All that a picture of this lesson depends on, and so the key under which it is cached.

    The lab's own tables are small enough to list whole, and links to them count on that.
    """

    data: Dataset
    criterion: str
    address: Address = ()
    is_built_in: bool = False


@dataclass(frozen=True)
class Extras:
    """What the visitor has asked to see, beyond the one idea on which a picture opens."""

    best: bool = False  # the answer: the best cut, and the best of every feature
    compare: bool = False  # the other measures of impurity
    working: bool = False  # the arithmetic
    nodes: bool = False  # the tree, in which to choose another node


@dataclass(frozen=True, eq=False)
class NodeView:
    """A node of the full tree. `explained` holds its candidates under each criterion that is compared."""

    tree: Tree
    node: int
    explained: dict[str, Explanation]

    @property
    def criterion(self) -> str:
        return self.tree.criterion

    @property
    def other_criterion(self) -> str | None:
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


def disputed_nodes(tree: Tree, data: Dataset, other: Criterion, nodes: Ints) -> Ints:
    """Those of these split nodes at which `other` scores some other split strictly higher than the tree's."""
    if not len(nodes):
        return nodes
    passed = visits(tree, data.X)
    weight = data.weight[passed.row] * passed.weight
    as_grown = other.summarise(data.y[passed.row], weight, passed.node, len(tree))
    impurity_sum = as_grown.weight * as_grown.impurity
    left_by_tree = tree.child_sums(impurity_sum)[nodes]
    rows = np.array([np.bincount(passed.row, weight * (passed.node == node), len(data)) for node in nodes])
    stumps = Cart(other, Limits(max_depth=1)).grow_many(data, rows.astype(np.float64))
    left_by_other = np.array([stump.risk[stump.leaves].sum() * stump.weight[ROOT] for stump in stumps])
    return nodes[left_by_other < left_by_tree - TOLERANCE * impurity_sum[nodes]]


# Every candidate of a node, for a table and a chart of bounded size

# More points than a chart has pixels across.
_MOST_DRAWN = 3000
# The table takes the best candidates until their entries would fill this much of the page's message.
_MOST_BYTES = 1_600_000
_BYTES_OF_FIGURES = 100
# A subset is measured on its own, category by category. That time is charged as bytes too.
_BYTES_PER_SUBSET, _BYTES_PER_CATEGORY = 200, 4


@dataclass(frozen=True, eq=False)
class Listing:
    """A node's candidates in one list: feature after feature, each in the order that settles ties.

    Entry i is a candidate of `by_feature[owner[i]]`. The table holds the entries `listed`. A step of the
    slider counts those, so they must be the same in every language.
    """

    view: NodeView
    by_feature: list[Candidates]
    is_bounded: bool

    @cached_property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.by_feature)), [len(found) for found in self.by_feature])

    @cached_property
    def index(self) -> Ints:
        return np.concatenate([np.arange(len(found)) for found in self.by_feature])

    @cached_property
    def listed(self) -> Ints:
        if not self.is_bounded:
            return np.arange(len(self.owner))
        ranked = best_first(np.concatenate([found.gain for found in self.by_feature]), self.view)
        costs = np.array([self._cost(found) for found in self.by_feature])[self.owner[ranked]]
        return np.sort(ranked[: max(1, int(np.searchsorted(costs.cumsum(), _MOST_BYTES)))])

    @cached_property
    def drawn(self) -> Ints:
        """The entries on the chart. Of neighbours that would share a pixel it has the best, so peaks stay."""
        if len(self.listed) == len(self.owner) <= _MOST_DRAWN:
            return self.listed
        drawn, first = [], 0
        for found in self.by_feature:
            room = min(_MOST_DRAWN, _MOST_BYTES // self._cost(found)) // len(self.by_feature)
            stretches = np.array_split(np.arange(len(found)), min(len(found), max(room, 1)))
            drawn += [first + stretch[found.gain[stretch].argmax()] for stretch in stretches]
            first += len(found)
        return np.array(drawn)

    def choice(self, step: int) -> Choice:
        entry = self.listed[step]
        return Choice(self.by_feature[self.owner[entry]].feature, int(self.index[entry]))

    def gains(self, entries: Ints) -> dict[str, Floats]:
        """What these entries, in rising order, gain under each criterion."""
        view, parts = self.view, self._entries_by_feature(entries)
        return {
            name: np.concatenate(
                [
                    found.gain[at] if name == view.criterion else gains_under(name, view.rows, found, at)
                    for found, at in parts
                ]
            )
            for name in view.explained
        }

    def sizes(self) -> Floats:
        """Sides × listed candidates: how many rows each sends left, and how many right."""
        view, parts = self.view, self._entries_by_feature(self.listed)
        sides = (sides_of(view.rows, found, at, view.criterion) for found, at in parts)
        return np.hstack([[left.weight, right.weight] for left, right in sides])

    def _entries_by_feature(self, entries: Ints) -> list[tuple[Candidates, Ints]]:
        owners, places = self.owner[entries], self.index[entries]
        return [(self.by_feature[owner], places[owners == owner]) for owner in np.unique(owners).tolist()]

    def _cost(self, found: Candidates) -> int:
        """About the bytes of one entry. Its question is sent twice, for the table and for the slider."""
        schema = self.view.tree.schema
        best, lengths = found.split(int(found.gain.argmax())), []
        for language in LANGUAGES:
            with use_language(language):
                lengths.append(len(json.dumps(candidate_name(best, schema))))
        cost = _BYTES_OF_FIGURES + 2 * max(lengths)
        if found.method == "thresholds":
            return cost
        return cost + _BYTES_PER_SUBSET + _BYTES_PER_CATEGORY * len(schema.features[found.feature].categories)


def best_first(gains: Floats, view: NodeView) -> Ints:
    """Positions by falling gain. Rounding keeps equals in the order that settles ties."""
    return np.argsort(-(gains / view.own.node.impurity[0]).round(10), kind="stable")
