"""CHAID's tests against SciPy, its multipliers against counting, and its merges against a slow version."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from dtcore import CHAIDClassifier, InputError
from dtcore.learners.chaid import count_groupings, merge_categories
from tests.reference_keys import find_table


def scipy_test(table, groups):
    merged = np.array([table[list(group)].sum(axis=0) for group in groups])
    return stats.chi2_contingency(merged[:, merged.any(axis=0)], correction=False)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_each_merge_is_the_most_alike_pair_by_scipy(seed, ordered):
    rng = np.random.default_rng(seed)
    table = np.array([rng.multinomial(30, rng.dirichlet([1.5] * 3)) for _ in range(7)], dtype=float)
    (grouping,) = merge_categories(table[None], ordered, alpha=0.05, least=1)

    groups = [(row,) for row in range(7)]
    for merge in [*grouping.merges, None]:
        p = {
            (groups[i], groups[j]): scipy_test(table, (groups[i], groups[j])).pvalue
            for i, j in combinations(range(len(groups)), 2)
            if not ordered or j == i + 1 or groups[j] == (6,)
        }
        if merge is None:
            assert len(groups) == 2 or max(p.values()) <= 0.05
            break
        assert merge.p == pytest.approx(p[merge.first, merge.second]) == max(p.values())
        assert merge.p > 0.05
        groups.remove(merge.second)
        groups[groups.index(merge.first)] = tuple(sorted(merge.first + merge.second))
    assert grouping.groups == groups


@pytest.mark.parametrize("name", ["titanic", "penguins", "vote"])
def test_the_statistics_at_every_split_match_scipy(request, name):
    data = find_table(request, name).dataset()
    model = CHAIDClassifier(max_depth=3).fit_dataset(data)
    tree = model.tree_
    assert tree.n_leaves > 3
    assert tree.weight.min() >= model.min_samples_leaf
    for node in np.flatnonzero(~tree.is_leaf):
        groupings = model.groupings(data, node)
        chosen = groupings[tree.splits[node].feature]
        children = tree.value[tree.children(node)]
        expected = scipy_test(children, [(child,) for child in range(len(children))])
        assert (chosen.statistic, chosen.freedom) == (pytest.approx(expected.statistic), expected.dof)
        assert chosen.p_adjusted == pytest.approx(expected.pvalue * chosen.multiplier, rel=1e-8, abs=0)
        assert chosen.p_adjusted == pytest.approx(min(each.p_adjusted for each in groupings))
        assert chosen.p_adjusted <= 0.05


@pytest.mark.parametrize(("categories", "groups"), [(2, 2), (4, 2), (5, 3), (6, 4), (5, 5)])
def test_the_multipliers_count_the_possible_groupings(categories, groups):
    labellings = [each for each in product(range(groups), repeat=categories) if len(set(each)) == groups]
    distinct = [each for each in labellings if list(dict.fromkeys(each)) == list(range(groups))]
    assert count_groupings(categories, groups, False) == len(distinct)
    assert count_groupings(categories, groups, True) == sum(list(each) == sorted(each) for each in distinct)
    floating = sum(list(each[:-1]) == sorted(each[:-1]) for each in distinct)
    assert count_groupings(categories, groups, True, floating=True) == floating


def test_telling_blanks_get_a_branch_of_their_own():
    x = np.append(np.arange(60.0), [np.nan] * 30)
    y = np.repeat(["low", "high", "blank"], 30)
    model = CHAIDClassifier().fit(x[:, None], y)
    assert model.tree_.splits[0].edges == (29.5, np.inf)
    assert model.predict([[-5], [1e9], [np.nan]]).tolist() == ["low", "high", "blank"]


def test_too_many_categories_are_refused_by_name():
    with pytest.raises(InputError, match="at most 200 categories, and “id”"):
        CHAIDClassifier().fit(pd.DataFrame({"id": [f"r{row}" for row in range(300)]}), np.arange(300) % 2)
