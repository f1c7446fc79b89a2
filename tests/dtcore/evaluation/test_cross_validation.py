import numpy as np
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from dtcore import TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.evaluation.cross_validation import FoldMasks, grow_on_folds, predict_out_of_fold

MOONS = generate("moons", 90, 0.3)


def test_out_of_fold_predictions_are_scikit_learns():
    X, y, splitter = MOONS.X, MOONS.y, KFold(4, shuffle=True, random_state=0)
    found = predict_out_of_fold(
        FoldMasks.from_row_numbers(splitter.split(X), len(X)),
        lambda train, held_out: KNeighborsClassifier().fit(X[train], y[train]).predict(X[held_out]),
    )
    assert found.tolist() == cross_val_predict(KNeighborsClassifier(), X, y, cv=splitter).tolist()


def test_the_only_row_of_a_class_always_trains_and_is_never_predicted():
    folds = FoldMasks.stratified(Dataset.from_frame(np.arange(7)[:, None], list("aaabccc")), 3)
    assert folds.train[:, 3].all()
    rows = predict_out_of_fold(folds, lambda _train, held_out: np.flatnonzero(held_out))
    assert rows.tolist() == [0, 1, 2, 4, 5, 6]


def test_trees_grown_together_are_those_grown_alone():
    learner, folds = TreeClassifier(), FoldMasks.stratified(MOONS, 3)
    tree, grown = grow_on_folds(learner, MOONS, folds)
    assert tree.splits == learner.grow_unpruned(MOONS)[0].splits
    for (fold_tree, held_out), train in zip(grown, folds.train, strict=True):
        assert fold_tree.splits == learner.grow_unpruned(MOONS.take(train))[0].splits
        assert np.array_equal(held_out.X, MOONS.X[~train])
