import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.tree.routing import predict_output, predict_outputs


@pytest.mark.parametrize("n_rows", [0, 1, 200, 9000])
def test_routing_trees_together_gives_what_each_gives_alone(n_rows):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"size": rng.normal(size=200), "kind": rng.choice(list("abcd"), 200)})
    y = np.digitize(X["size"] + X["kind"].isin(["a", "c"]) + rng.normal(0, 0.3, 200), [0, 1])
    data = Dataset.from_frame(X.mask(rng.random(X.shape) < 0.15), y)
    # C4.5 shares rows with blanks between branches, and a depth of 0 is a lone leaf.
    models = [TreeClassifier(), C45Classifier(), TreeClassifier(max_depth=0), C45Classifier(prune=False)]
    trees = [model.fit_dataset(data).tree_ for model in models]
    rows = data.X[rng.integers(0, 200, n_rows)]
    for tree, output in zip(trees, predict_outputs(trees, rows), strict=True):
        np.testing.assert_array_equal(output, predict_output(tree, rows))
