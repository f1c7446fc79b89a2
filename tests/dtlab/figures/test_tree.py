import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, TreeClassifier
from dtcore.data.generators import generate
from dtcore.growth.best_first import growth_order
from dtcore.pruning.weakest_link import pruning_path
from dtlab.figures.tree import deepening, draw_tree, growing, shrinking

DATA = generate("moons", 200, 0.3)
TREE = TreeClassifier().fit_dataset(DATA).grown_tree_


def questions(tree):
    return sorted(filter(None, draw_tree(tree).question))


def questions_at(nesting, step):
    split = (nesting.start <= step) & (step < nesting.stop)
    return sorted(filter(None, np.array(draw_tree(TREE).question)[split]))


@pytest.mark.parametrize("step", [0, 1, 4, 7])
def test_nested_steps_are_the_trees_that_the_core_would_fit(step):
    def refit(**settings):
        return questions(TreeClassifier(**settings).fit_dataset(DATA).grown_tree_)

    path = pruning_path(TREE)
    assert questions_at(growing(TREE, growth_order(TREE)), step) == refit(max_leaf_nodes=step + 1)
    assert questions_at(deepening(TREE), step) == refit(max_depth=step)
    assert questions_at(shrinking(path.collapse_step), step) == questions(path.subtree(step))


def test_a_shared_row_counts_by_its_share():
    frame = pd.DataFrame({"sky": ["rain"] * 6 + ["sun"] * 2 + [None]})
    tree = C45Classifier(prune=False).fit(frame, list("aaaaaabba")).tree_
    assert draw_tree(tree).rows == ["9 rows", "6.75 rows", "2.25 rows"]


def test_the_tooltip_has_the_list_that_a_card_cuts_short():
    villages = [f"Village {number:02}" for number in range(12)]
    drawing = draw_tree(TreeClassifier().fit(pd.DataFrame({"home": villages}), list("ab") * 6).tree_)
    assert drawing.question[0].endswith("more}")
    assert drawing.exact[0] == f"home in {{{', '.join(villages[::2])}}}"
