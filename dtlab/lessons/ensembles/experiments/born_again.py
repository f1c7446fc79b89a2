"""Back to one tree: fit a small tree to an ensemble's answers (Breiman and Shang's born-again tree).

The ensemble can answer any number of made-up rows, and its answers have less noise than the real ones.
"""

from dataclasses import dataclass, replace

import numpy as np

from dtcore.arrays import Floats
from dtcore.data.dataset import Dataset
from dtcore.data.holdout import content_order
from dtcore.growth.best_first import keep_best_leaves
from dtcore.learners.base import Estimator
from dtcore.learners.cart import cart_for
from dtcore.tree.routing import predict
from dtcore.tree.scores import score_answers
from dtcore.tree.tree import Tree, decide
from dtlab.lessons.ensembles.experiments.rows import TrainValidation, jittered

LEAVES = range(2, 13)
N_SAMPLED = 3000
# How far a made-up row lies from a real one, in standard deviations of each feature.
SAMPLING_SPREAD = 0.2


@dataclass(frozen=True, eq=False)
class SmallTrees:
    """One tree for each limit in LEAVES, judged on the validation rows by accuracy or R².

    `scores` are against the true answers, and `fidelity` is against the ensemble's.
    """

    trees: list[Tree]
    scores: Floats
    fidelity: Floats


@dataclass(frozen=True, eq=False)
class Rebirth:
    """`lessons` are the real and the made-up rows with the ensemble's answers."""

    lessons: Dataset
    ensemble_score: float
    born_again: SmallTrees
    direct: SmallTrees


def be_born_again(ensemble: Estimator, rows: TrainValidation, seed: int = 0) -> Rebirth:
    """`ensemble` has been fitted on `rows.train`."""
    rng, train = np.random.default_rng(seed), rows.train
    made_up = jittered(train.X[rng.choice(content_order(train), N_SAMPLED)], train, SAMPLING_SPREAD, rng)
    lessons = _answered(ensemble, np.vstack([train.X, made_up]))
    judges = (rows.validation, replace(_answered(ensemble, rows.validation.X), weight=rows.validation.weight))
    return Rebirth(
        lessons,
        score_answers(rows.validation, judges[1].y),
        born_again=_small_trees(lessons, *judges),
        direct=_small_trees(train, *judges),
    )


def _answered(ensemble: Estimator, X: Floats) -> Dataset:
    return Dataset(ensemble.schema_, X, decide(ensemble.output(X), ensemble.schema_), np.ones(len(X)))


def _small_trees(data: Dataset, truth: Dataset, as_ensemble: Dataset) -> SmallTrees:
    largest = cart_for(data.schema, max_leaf_nodes=LEAVES[-1]).fit_dataset(data).tree_
    trees = [keep_best_leaves(largest, n_leaves) for n_leaves in LEAVES]
    answers = [predict(tree, truth.X) for tree in trees]
    scores, fidelity = (
        np.array([score_answers(judge, own) for own in answers]) for judge in (truth, as_ensemble)
    )
    return SmallTrees(trees, scores, fidelity)
