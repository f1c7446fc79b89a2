import numpy as np

from dtcore.data.dataset import Dataset
from dtcore.growth.candidates import node_data
from dtcore.growth.criteria import criterion_named
from dtcore.learners.cart import TreeClassifier
from dtlab.lessons.splits.experiment import disputed_nodes
from tests.calculator import gain


def entropy_prefers_another(rows, split):
    def gain_at(column, threshold):
        return gain("entropy", rows.y.tolist(), rows.X[:, column] <= threshold)

    best = max(gain_at(j, value) for j, column in enumerate(rows.X.T) for value in np.unique(column)[:-1])
    return best > gain_at(split.feature, split.threshold) + 1e-9


def test_disputes_are_where_brute_force_finds_a_better_split_by_entropy():
    n_disputed = 0
    for seed in range(6):
        rng = np.random.default_rng(seed)
        data = Dataset.from_frame(rng.integers(0, 8, (60, 3)), rng.integers(0, 3, 60))
        tree = TreeClassifier().grow_unpruned(data)[0]
        nodes = np.flatnonzero(~tree.is_leaf)
        expected = [
            node for node in nodes if entropy_prefers_another(node_data(tree, data, node), tree.splits[node])
        ]
        assert disputed_nodes(tree, data, criterion_named("entropy", data.schema), nodes).tolist() == expected
        n_disputed += len(expected)
    assert n_disputed
