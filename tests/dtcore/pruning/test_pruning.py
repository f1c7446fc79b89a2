from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import KFold, cross_val_score

from dtcore import InputError, TreeClassifier, pruning_study
from dtcore.data.holdout import assign_folds, hold_out
from dtcore.evaluation.study import study_dataset
from dtcore.growth.nodewise import plan_of
from dtcore.learners.cart import cart_for
from dtcore.pruning.validation import depth_scores, limit_depth, reduced_error_prune, stop_early
from dtcore.pruning.weakest_link import pruning_path
from dtcore.tree.routing import predict
from dtcore.tree.scores import score_answers
from tests import oracle

many_tables = pytest.mark.parametrize(("name", "seed"), list(product(oracle.CRITERIA, range(3))))


def grown(name, seed, n_rows=60, **settings):
    data = oracle.awkward_data(seed, name, n_rows)
    model = cart_for(data.schema, criterion=name, **settings)
    return data, model, model.grow_unpruned(data)[0]


def every_subtree(tree, node=0):
    """Each one as its list of leaves."""
    yield [node]
    if not tree.is_leaf[node]:
        yield from (
            left + right
            for left, right in product(*(every_subtree(tree, child) for child in tree.children(node)))
        )


def as_tree(tree, leaves):
    return tree.collapse(np.isin(np.arange(len(tree)), leaves), None)


def score(tree, data):
    return score_answers(data, predict(tree, data.X))


@many_tables
def test_each_step_is_the_smallest_cheapest_of_all_subtrees(name, seed):
    *_, tree = grown(name, seed, max_depth=4)
    path = pruning_path(tree)
    risks, sizes = np.array([(tree.risk[leaves].sum(), len(leaves)) for leaves in every_subtree(tree)]).T
    for alpha in [*path.ccp_alphas, *path.ccp_alphas * 0.999, 99]:
        costs, step = risks + alpha * sizes, path.step_at(alpha)
        assert path.impurities[step] + alpha * path.n_leaves[step] == pytest.approx(costs.min())
        assert path.subtree(step).n_leaves == path.n_leaves[step] == sizes[costs <= costs.min() + 1e-12].min()


@many_tables
def test_pruned_trees_nest_and_the_weakest_link_sets_the_next_alpha(name, seed):
    *_, tree = grown(name, seed)
    path = pruning_path(tree)
    assert path.ccp_alphas[0] == 0
    assert (np.diff(path.ccp_alphas) > 0).all()
    for larger, smaller in pairwise(plan_of(path.subtree(step)) for step in range(len(path))):
        assert smaller.items() < larger.items()
    for step in range(len(path) - 1):
        links = {link.node: link for link in path.links(step)}
        assert path.links(step)[0].strength == pytest.approx(path.ccp_alphas[step + 1])
        for link in map(links.get, path.weakest_links(step)):
            worked_out = (link.risk_as_leaf - link.risk_of_branch) / (link.n_leaves - 1)
            assert worked_out == pytest.approx(path.ccp_alphas[step + 1])


@many_tables
def test_typing_a_shown_alpha_gives_its_tree(name, seed):
    data, model, tree = grown(name, seed)
    path = pruning_path(tree)
    for step, alpha in enumerate(path.short_alphas.tolist()):
        assert float(f"{alpha:.6g}") == alpha
        assert model.set_params(ccp_alpha=alpha).fit_dataset(data).tree_.splits == path.subtree(step).splits


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("gini", {}),
        ("entropy", {"class_weight": "balanced", "min_samples_leaf": 0.05}),
        ("squared_error", {}),
    ],
)
def test_a_study_equals_refitting_at_every_alpha(name, settings):
    data, model, _ = grown(name, 1, max_depth=4, **settings)
    frame, other = data.to_frame(), oracle.awkward_data(5, name).to_frame()
    X, y, folds = frame.drop(columns="y"), frame["y"], KFold(3, shuffle=True, random_state=0)
    study = pruning_study(model, X, y, cv=folds, validation=(other, other["y"]))
    for step, alpha in enumerate(study.path.typical_alphas):
        refit = clone(model).set_params(ccp_alpha=alpha)
        assert study.fold_scores[:, step] == pytest.approx(cross_val_score(refit, X, y, cv=folds))
        assert study.train_scores[step] == pytest.approx(refit.fit(X, y).score(X, y))
        assert study.validation_scores[step] == pytest.approx(refit.score(other, other["y"]))
        assert study.n_leaves[step] == refit.get_n_leaves()


@many_tables
def test_best_and_one_standard_error_alphas(name, seed):
    data, model, _ = grown(name, seed)
    study = study_dataset(model, data, cv=4)
    means = study.fold_scores.mean(axis=0).round(10)
    best = max(range(len(means)), key=lambda step: (means[step], step))
    floor = means[best] - study.fold_scores[:, best].std(ddof=1) / 2
    assert study.path.step_at(study.best_alpha) == best
    assert study.path.step_at(study.one_se_alpha) == np.flatnonzero(means >= floor - 1e-9).max()


def test_row_order_changes_no_study():
    data, model, _ = grown("gini", 1)
    backwards = data.take(np.arange(len(data))[::-1])
    assert (
        study_dataset(model, backwards).fold_scores.tolist()
        == study_dataset(model, data).fold_scores.tolist()
    )


def test_folds_and_holdouts_share_out_each_class():
    data = oracle.awkward_data(0, "gini", n_rows=103)
    per_fold = np.array([np.bincount(data.y[assign_folds(data, 5) == fold]) for fold in range(5)])
    assert np.ptp(per_fold, axis=0).max() <= 1
    split = hold_out(data, 0.3)
    assert sorted([*split.train, *split.held_out]) == list(range(103))
    assert np.bincount(data.y[split.held_out]) == pytest.approx(0.3 * np.bincount(data.y), abs=1)
    with pytest.raises(InputError, match="folds"):
        pruning_study(TreeClassifier(), [[1], [2], [3], [4]], [0, 0, 1, 1], cv=5)


@many_tables
def test_rival_ways_to_choose_the_size(name, seed):
    data, model, tree = grown(name, seed, max_depth=3)
    validation = oracle.awkward_data(seed + 12, name)
    for depth, expected in enumerate(depth_scores(tree, validation)):
        (shallow,) = model.set_params(max_depth=depth).grow_unpruned(data)
        assert limit_depth(tree, depth).splits == shallow.splits
        assert score(shallow, validation) == pytest.approx(expected)

    scored = {
        tuple(leaves): round(score(as_tree(tree, leaves), validation), 10) for leaves in every_subtree(tree)
    }
    best = max(scored, key=lambda leaves: (scored[leaves], -len(leaves)))
    assert reduced_error_prune(tree, validation).splits == as_tree(tree, best).splits

    leaves = [0]
    for node in np.flatnonzero(~tree.is_leaf):
        split_too = [leaf for leaf in leaves if leaf != node] + list(tree.children(node))
        if (
            node in leaves
            and score(as_tree(tree, split_too), validation) > score(as_tree(tree, leaves), validation) + 1e-10
        ):
            leaves = split_too
    assert stop_early(tree, validation).splits == as_tree(tree, leaves).splits
