"""Five ways to grow a tree on rows with blanks. Whatever one learns, it learns from training rows only."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from dtcore.arrays import Floats, Ints
from dtcore.data.dataset import Dataset
from dtcore.data.schema import Feature, Schema
from dtcore.learners.c45 import C45Classifier
from dtcore.learners.cart import TreeClassifier
from dtcore.notes import Note, Say
from dtcore.tree.routing import predict
from dtcore.tree.tree import Tree

Strategy = Literal["drop", "fill", "indicator", "side", "share"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)

# C4.5's default, which the other four then share.
_MIN_LEAF = 2


@dataclass(frozen=True, eq=False)
class Filling:
    """Each column's median or commonest category, and the columns whose blanks get an indicator."""

    values: Floats
    flagged: Ints

    @classmethod
    def learn(cls, train: Dataset, *, indicators: bool) -> "Filling":
        values = np.array(list(map(_typical, train.X.T, train.schema.features)))
        return cls(values, np.flatnonzero(np.isnan(train.X).any(axis=0) & indicators))

    def apply(self, X: Floats) -> Floats:
        blank = np.isnan(X)
        return np.hstack([np.where(blank, self.values, X), blank[:, self.flagged]])

    def widen(self, schema: Schema, say: Say) -> Schema:
        answers = (say(Note("no", "no")), say(Note("yes", "yes")))
        names = (
            Note("was_filled", "{column} was filled", column=schema.names[each]) for each in self.flagged
        )
        return replace(
            schema, features=(*schema.features, *(Feature(say(n), "category", answers) for n in names))
        )


@dataclass(frozen=True, eq=False)
class Fitted:
    """A tree, with what must be done to a row before it goes down."""

    tree: Tree
    filling: Filling | None = None

    def prepared(self, X: Floats) -> Floats:
        return self.filling.apply(X) if self.filling else X

    def predict(self, X: Floats) -> Ints:
        return predict(self.tree, self.prepared(X))


def fit_strategy(strategy: Strategy, train: Dataset, max_depth: int, say: Say = str) -> Fitted:
    """A new row cannot be dropped, so the tree of complete rows sends its blanks to the larger child."""
    if strategy == "share":
        return Fitted(C45Classifier(max_depth=max_depth, min_samples_leaf=_MIN_LEAF).fit_dataset(train).tree_)
    filling = None
    if strategy == "drop":
        complete = np.flatnonzero(~np.isnan(train.X).any(axis=1))
        # With no complete row there is nothing to ask, and only the commonest class to answer.
        train, max_depth = (train.take(complete), max_depth) if len(complete) else (train, 0)
    elif strategy != "side":
        filling = Filling.learn(train, indicators=strategy == "indicator")
        train = replace(train, schema=filling.widen(train.schema, say), X=filling.apply(train.X))
    # Entropy, as in C4.5, so that the trees differ in little but their treatment of blanks.
    cart = TreeClassifier("entropy", max_depth=max_depth, min_samples_leaf=_MIN_LEAF)
    return Fitted(cart.fit_dataset(train).tree_, filling)


def _typical(values: Floats, feature: Feature) -> float:
    """A column with no value at all stays blank."""
    filled = values[~np.isnan(values)]
    if not len(filled):
        return np.nan
    if feature.is_categorical:
        return float(np.bincount(filled.astype(np.intp)).argmax())
    # Fifteen digits leave out the float noise of averaging the two middle values.
    return float(f"{np.median(filled):.15g}")
