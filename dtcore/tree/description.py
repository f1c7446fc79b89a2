"""What a node and a branch say. The stage, Graphviz, notebooks and paper all draw these words."""

from dataclasses import dataclass
from math import inf, nan

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.schema import Feature, Schema
from dtcore.notes import Note, Say
from dtcore.tree import phrases
from dtcore.tree.conditions import Condition, Interval, Membership, Missing
from dtcore.tree.splits import LEFT, CategorySplit, RangeSplit, Split, ThresholdSplit
from dtcore.tree.tree import ROOT, Tree

_YES, _NO = Note("yes", "yes"), Note("no", "no")


@dataclass(frozen=True)
class Description:
    """Plain text, in the names of `schema` and the language of `say`.

    A list of categories is cut short after about `room` characters.
    """

    schema: Schema
    say: Say = str
    at_most: str = "<="
    room: float = inf

    def condition(self, held: Condition) -> str:
        return phrases.condition(held, self.schema, self.say, self.at_most, self.room)

    def question(self, split: Split) -> str:
        """Without a question mark. Of two branches, the left one is "yes"; of more, it is only a name."""
        if isinstance(split, CategorySplit | RangeSplit) and split.n_branches != 2:
            return self.schema.features[split.feature].name
        match split:
            case ThresholdSplit(feature, threshold):
                return self.condition(Interval(feature, high=threshold))
            case RangeSplit(feature, edges):
                return self.condition(Interval(feature, high=edges[0]))
            case CategorySplit(feature, groups) if split.asks_if_missing and groups[LEFT]:
                return self.condition(Interval(feature))
            case CategorySplit(feature, groups):
                return self.condition(Membership(feature, frozenset(groups[LEFT]), frozenset(groups[LEFT])))
        return self.condition(split.condition(LEFT, self.schema))

    def branch(self, split: Split, branch: int) -> str:
        """The reply to `question` that leads down a branch."""
        held = split.condition(branch, self.schema)
        feature = self.schema.features[split.features[0]]
        if split.n_branches == 2:
            label = self.say(_YES if branch == LEFT else _NO)
        else:
            label = self._values(held, feature)
        if getattr(held, "missing", None) != Missing.LEARNED or getattr(split, "asks_if_missing", False):
            return label
        if not label:
            return phrases.cell(nan, feature, self.say)
        return self.say(Note("or_missing_too", "{answer} or missing", answer=label))

    def question_at(self, tree: Tree, node: int) -> str:
        """Empty at a leaf."""
        split = tree.splits[node]
        return self.question(split) if split else ""

    def branch_to(self, tree: Tree, node: int) -> str:
        """Empty at the root."""
        split = None if node == ROOT else tree.splits[tree.parent[node]]
        return self.branch(split, tree.branch(node)) if split else ""

    def condition_at(self, tree: Tree, node: int) -> str:
        """The parent's question and the reply to it, as one statement. Empty at the root."""
        return "" if node == ROOT else self.condition(tree.condition(node))

    def answer(self, tree: Tree, node: int) -> str:
        """What a node predicts, as a leaf."""
        classes = self.schema.classes
        return str(classes[tree.answer[node]]) if classes else phrases.answer(tree, node)

    def _values(self, held: Condition, feature: Feature) -> str:
        if isinstance(held, Membership) and held.takes_unseen and not held.seen:
            return self.say(Note("any_other", "any other"))
        if isinstance(held, Membership):
            names = [phrases.cell(code, feature, self.say) for code in sorted(held.seen)]
            return phrases.listing(names, self.say, self.room)
        if isinstance(held, Interval) and not held.only_missing:
            return phrases.bounds(held, Feature("·", feature.kind), self.at_most).removeprefix("· ")
        return ""


def rows_in(tree: Tree) -> Floats:
    """Each node's rows. Where a tree shares rows between branches, a row counts by its share."""
    in_children = tree.child_sums(tree.n_rows)
    return tree.weight.round(2) if (in_children > tree.n_rows).any() else tree.n_rows.astype(np.float64)
