"""What the start page and /partitions say is true at every position of their sliders."""

import re

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.growth.limits import Limits
from dtcore.tree.routing import rows_at
from dtlab.lessons.partitions.controls import DEFAULT_DATA
from dtlab.lessons.partitions.experiment import LOG, grow_to
from dtlab.lessons.partitions.scenes import (
    growth_of,
    growth_scene,
    rotation_scene,
    rotations_of,
    unit_comparison_of,
    units_scene,
)
from dtlab.lessons.start.walk import LEAVES, walk_scene
from tests.captions import captions_of, figures_in, words_at

SEEDS = range(4)


def rows_in(tree, data, node):
    return rows_at(tree, data.X, node).row


def gini_risk(labels):
    return len(labels) - (np.bincount(labels) ** 2).sum() / len(labels)


def holds(condition, row, names):
    """Evaluate printed text such as "0.1 < x1 ≤ 0.5"."""
    return eval(condition.replace("≤", "<="), dict(zip(names, row, strict=True)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["moons", "blobs"])
def test_the_walk_counts_the_rows_that_meet_its_printed_conditions(name, seed):
    data = generate(name, 90, 0.4, seed)
    stories = walk_scene(data).caption.by_node
    for leaf in grow_to(data, LEAVES).leaves:
        pattern = r"Because (.+), the tree answers (\w+)\. .+ agree: (\d+) of (\d+)\."
        conditions, answer, agreeing, total = re.fullmatch(pattern, words_at(stories[leaf], 0)).groups()
        inside = [holds(conditions, row, data.schema.names) for row in data.X]
        counts = pd.Series(np.array(data.schema.classes)[data.y[inside]]).value_counts()
        assert (counts[answer], counts.max(), counts.sum()) == (int(agreeing), int(agreeing), int(total))


def four_corners():
    return Dataset.from_frame(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [*"abba"])


@pytest.mark.parametrize(
    "data", [four_corners(), *(generate(name, 80, 0.4, seed) for name in ("xor", "blobs") for seed in SEEDS)]
)
def test_each_step_of_growth_tells_what_its_cut_did(data):
    grown, scene = growth_of(data, "gini", Limits()), growth_scene(data, "gini", Limits())
    tree, story, waiting = grown.tree, scene.caption.fields["story"], {0}

    def sides(node):
        return [data.y[rows_in(tree, data, child)] for child in tree.children(node)]

    def gain(node):
        return gini_risk(np.concatenate(sides(node))) - sum(map(gini_risk, sides(node)))

    for step, node in enumerate(grown.order[:-1], 1):
        said, answers = words_at(story, step), {np.bincount(side).argmax() for side in sides(node)}
        assert f"of {sum(map(len, sides(node)))} rows" in said
        assert ("gains nothing" in said) == (gain(node) < 1e-9)
        assert ("answer alike" in said) == (gain(node) > 1e-9 and len(answers) == 1)
        assert gain(node) == pytest.approx(max(map(gain, waiting)))
        waiting = waiting - {node} | {child for child in tree.children(node) if not tree.is_leaf[child]}
    assert words_at(story, scene.n_steps - 1).endswith(f"pure ({tree.n_leaves}).")


@pytest.mark.parametrize(
    "data",
    [
        *(generate("diagonal", 120, 0.0, seed) for seed in SEEDS),
        *(generate("blobs", 40, 0.1, seed) for seed in SEEDS),
        generate("diagonal", 2000, 0.0),
        generate("surface", 100, 0.2),
    ],
)
def test_an_angle_is_called_easiest_only_if_no_other_is_easier(data):
    rotations, captions = rotations_of(data), captions_of(rotation_scene(data))
    merits = [
        (round(score, 9), -leaves) for score, leaves in zip(rotations.scores, rotations.leaves, strict=True)
    ]
    for merit, said in zip(merits, captions, strict=True):
        is_best, is_alone = merit == max(merits), merits.count(merit) == 1
        assert ("is the easiest" in said) == (is_best and is_alone)
        assert ("No angle is easier" in said) == (is_best and not is_alone)
        assert {-merit[1], -max(merits)[1]} <= set(figures_in(said))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", ["blobs", "moons", "surface"])
def test_new_units_move_no_row_and_a_log_moves_only_points_beside_a_threshold(name, seed):
    data = generate(name, DEFAULT_DATA["units"].rows, 0.3, seed)
    comparison, captions = unit_comparison_of(data), captions_of(units_scene(data))
    tree, logged = comparison.tree, comparison.rescaled[LOG]
    assert [each.moved_rows for each in comparison.rescaled] == [0, 0, 0]
    assert ["midpoints move" in said for said in captions] == [False, False, len(logged.changed_points) > 0]
    in_a_gap = np.zeros(len(logged.changed_points), dtype=bool)
    for node, split in enumerate(tree.splits):
        if split and split.feature == 0:
            left, right = (data.X[rows_in(tree, data, child), 0] for child in tree.children(node))
            in_a_gap |= (left.max() < logged.changed_points[:, 0]) & (
                logged.changed_points[:, 0] < right.min()
            )
    assert in_a_gap.all()


def test_thresholds_are_not_called_new_if_the_tree_never_asks_about_the_feature():
    data = Dataset.from_frame(np.array([[1, 0], [2, 0], [1, 1], [2, 1]]), [*"aabb"])
    assert all("never asks" in said for said in captions_of(units_scene(data)))
