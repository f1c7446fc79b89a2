"""Trees that test before they split, beside CART pruned by cross-validation on the same training rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dtcore.data.dataset import Dataset
from dtcore.evaluation.honest import HonestTree, fit_honestly
from dtcore.learners.chaid import CHAIDClassifier
from dtcore.learners.conditional import (
    ConditionalTree,
    ConditionalTreeClassifier,
    ConditionalTreeRegressor,
    IndependenceTest,
)
from dtcore.notes import InputError, Note
from dtcore.tree.tree import Tree

Progress = Callable[[float], object]


@dataclass(frozen=True, eq=False)
class ConditionalRivals:
    """A tree for each level of significance, with the adjusted p-value that let each of its splits in."""

    cart: HonestTree
    trees: list[Tree]
    p_values: list[dict[int, float]]
    root_tests: list[IndependenceTest]


def conditional_rivals(
    data: Dataset, alphas: Sequence[float], progress: Progress = lambda share: None
) -> ConditionalRivals:
    cart = _pruned_cart(data)
    learner = ConditionalTreeClassifier if data.schema.classes else ConditionalTreeRegressor
    models: list[ConditionalTree] = []
    for alpha in alphas:
        models.append(learner(alpha=alpha).fit_dataset(cart.train_data))
        progress(len(models) / (len(alphas) + 1))
    p_values = _p_values(models, cart.train_data)
    return ConditionalRivals(
        cart, [model.tree_ for model in models], p_values, models[0].tests(cart.train_data)
    )


def chaid_rivals(
    data: Dataset, progress: Progress = lambda share: None
) -> tuple[HonestTree, CHAIDClassifier]:
    cart = _pruned_cart(data)
    progress(0.5)
    return cart, CHAIDClassifier().fit_dataset(cart.train_data)


def _pruned_cart(data: Dataset) -> HonestTree:
    cart = fit_honestly(data)
    if cart.held_out_data is None:
        raise InputError(Note("none_held_out", "The table has too few different rows to hold some out."))
    return cart


def _p_values(models: Sequence[ConditionalTree], train: Dataset) -> list[dict[int, float]]:
    """The trees share their upper nodes, so each is tested once. A node is known by the way to it."""
    known: dict[object, dict[int, float]] = {}

    def p_value(model: ConditionalTree, node: int, feature: int) -> float:
        tree = model.tree_
        way = tuple((tree.splits[tree.parent[step]], tree.branch(step)) for step in tree.path(node)[1:])
        if way not in known:
            known[way] = {test.feature: test.p_adjusted for test in model.tests(train, node)}
        return known[way][feature]

    return [
        {
            node: p_value(model, node, split.features[0])
            for node, split in enumerate(model.tree_.splits)
            if split
        }
        for model in models
    ]
