from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV

from dtcore import InputError, OptimalTreeClassifier, TreeClassifier
from dtcore.data.dataset import Dataset
from dtcore.data.generators import SHAPES, generate
from dtcore.data.schema import Feature
from dtcore.learners.optimal import search
from dtcore.learners.optimal.cost import QUICK_WORK, refusal
from dtcore.learners.optimal.problem import count_orderings, orderings_of
from dtcore.tree.routing import predict
from tests import oracle
from tests.reference_keys import find_key


def brute_force(data, depth):
    """(errors, leaves) of the best tree, found by trying every division at every node."""

    @cache
    def best(rows, depth):
        rows = np.array(rows)
        weights = np.bincount(data.y[rows], data.weight[rows])
        found = [(round(weights.sum() - weights.max(), 6), 1)]
        for column, feature in enumerate(data.schema.features if depth and found[0][0] else ()):
            for left in oracle.divisions(data.X[rows, column], feature.is_categorical):
                a, b = (best(tuple(rows[side].tolist()), depth - 1) for side in (left, ~left))
                found.append((round(a[0] + b[0], 6), a[1] + b[1]))
        return min(found)

    return best(tuple(range(len(data))), depth)


def solve(data, depth):
    return OptimalTreeClassifier(depth).fit_dataset(data).tree_


def errors_and_leaves(tree, data):
    return round(data.weight[predict(tree, data.X) != data.y].sum(), 6), tree.n_leaves


def random_table(n_rows, n_features, n_classes=2):
    rng = np.random.default_rng(0)
    return Dataset.from_frame(rng.random((n_rows, n_features)), rng.integers(0, n_classes, n_rows))


@pytest.mark.parametrize(("depth", "n_rows"), [(1, 40), (2, 26), (3, 13)])
@pytest.mark.parametrize("seed", range(12))
def test_matches_brute_force_with_ties_categories_blanks_and_weights(seed, depth, n_rows):
    data = oracle.awkward_data(seed, "gini", n_rows)
    tree = solve(data, depth)
    assert errors_and_leaves(tree, data) == brute_force(data, depth)
    assert tree.max_depth <= depth


@pytest.mark.parametrize("seed", range(8))
def test_depth_three_matches_brute_force_when_errors_remain(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 8, (70, 2)), rng.integers(0, 2 + seed % 3, 70)
    data = Dataset.from_frame(
        X, y, weight=[None, rng.integers(1, 900, 70), rng.random(70).round(3) + 0.1][seed % 3]
    )
    assert errors_and_leaves(solve(data, 3), data) == brute_force(data, 3)


def test_small_blocks_give_the_same_tree(monkeypatch):
    data = oracle.awkward_data(3, "gini", 60)
    whole = solve(data, 2).splits
    monkeypatch.setattr(search, "_BLOCK", 100)
    assert solve(data, 2).splits == whole


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("name", ["iris", "watermelon-3.0", "wine"])
def test_matches_pystreed(request, name, depth):
    key, (X, y, _) = find_key(request, f"{name}.pystreed-d{depth}")
    model = OptimalTreeClassifier(max_depth=depth).fit(X, y)
    assert (model.predict(X) != y).sum() == key["extra"]["min_errors"]
    assert model.get_n_leaves() <= key["n_leaves"]


@pytest.mark.parametrize("shape", SHAPES)
def test_never_loses_to_greedy(shape):
    data = generate(shape, 120, 0.15)
    for depth in (1, 2, 3):
        greedy = TreeClassifier(max_depth=depth).fit_dataset(data).tree_
        assert errors_and_leaves(solve(data, depth), data) <= errors_and_leaves(greedy, data)


@pytest.mark.parametrize("seed", range(4))
def test_row_order_changes_nothing(seed):
    data = oracle.awkward_data(seed, "gini")
    shuffled = data.take(np.random.default_rng(seed).permutation(len(data)))
    assert solve(shuffled, 3).splits == solve(data, 3).splits


def test_ties_go_to_the_leftmost_column_and_spare_depth_goes_unused():
    model = OptimalTreeClassifier(3).fit([[0, 0], [1, 1], [2, 2], [3, 3]], list("aabb"))
    assert (model.tree_.splits[0].feature, model.tree_.splits[0].threshold, model.get_n_leaves()) == (
        0,
        1.5,
        2,
    )


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize(("X", "y"), [([[1]], [0]), ([[1], [1]], [0, 1]), ([[np.nan], [np.nan]], [0, 1])])
def test_rows_that_cannot_be_parted_give_one_leaf(X, y, depth):
    assert OptimalTreeClassifier(depth).fit(X, y).get_n_leaves() == 1


def test_a_stump_takes_any_number_of_categories():
    towns = np.arange(300) % 100
    X = pd.DataFrame({"town": [f"t{town}" for town in towns]})
    assert OptimalTreeClassifier(1).fit(X, towns % 3 == 0).score(X, towns % 3 == 0) == 1


@pytest.mark.parametrize("n_cells", range(1, 9))
def test_the_lines_of_a_category_cover_every_subset(n_cells):
    column = np.arange(n_cells, dtype=float), Feature("c", "category")
    orderings = orderings_of(*column)
    starts = {tuple(np.flatnonzero(ordering < size)) for ordering in orderings for size in range(n_cells)}
    assert starts >= {subset for size in range(n_cells) for subset in combinations(range(n_cells - 1), size)}
    assert len(orderings) == count_orderings(*column)


@pytest.mark.parametrize(
    ("data", "depth", "code"),
    [
        (random_table(2000, 20), 3, "optimal_size"),
        (random_table(30, 2), 4, "optimal_depth"),
        (random_table(300, 2, 20), 2, "optimal_classes"),
        (
            Dataset.from_frame(pd.DataFrame({"id": list(map(str, range(2000)))}), np.arange(2000) % 2),
            2,
            "optimal_categories",
        ),
    ],
)
def test_refuses_what_it_cannot_prove_and_says_so_beforehand(data, depth, code):
    with pytest.raises(InputError) as refused:
        solve(data, depth)
    assert refused.value.note == refusal(data, depth)
    assert refused.value.note.code == code


@pytest.mark.parametrize(
    ("depth", "n_rows", "n_features"),
    [(2, 500, 100), (2, 10_000, 20), (2, 100_000, 6), (3, 200, 12), (3, 500, 6), (3, 2500, 2)],
)
def test_accepts_the_sizes_that_it_states(depth, n_rows, n_features):
    assert refusal(random_table(n_rows, n_features), depth) is None


def test_a_page_can_ask_for_less_work():
    assert refusal(random_table(500, 8), 3, QUICK_WORK).code == "optimal_size"
    assert refusal(random_table(500, 10), 2, QUICK_WORK) is None
    assert refusal(generate("sine"), 2).code == "optimal_numbers"


def test_works_inside_a_grid_search():
    data = generate("xor", 120, 0)
    search = GridSearchCV(OptimalTreeClassifier(), {"max_depth": [1, 2]}, cv=3).fit(data.X, data.y)
    assert search.best_params_ == {"max_depth": 2}
