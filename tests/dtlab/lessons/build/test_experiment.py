import numpy as np
import pytest

from dtcore.data.dataset import Dataset
from dtcore.data.generators import generate
from dtcore.growth.candidates import measure_split
from dtcore.growth.criteria import default_criterion
from dtcore.growth.nodewise import plan_of
from dtcore.tree.routing import predict
from dtlab.lessons.build.experiment import (
    MAX_DEPTH,
    PUZZLES,
    HandBuiltTree,
    TrainValidation,
    greedy_tree,
    optimal_tree,
    read_plan,
    spell_plan,
)
from tests import oracle

# What a person would do by eye, in round numbers.
SOLUTIONS = {
    "bands": "0t6.7_0t5_o_o_0t8.4_o_o",
    "stripes": "1t5_1t2.5_o_o_1t7.5_o_o",
    "switch": "2c0.3_0t5_o_o_1t5_o_o",
    "terraces": "0t5_0t2.5_o_o_0t7.5_o_o",
    "board": "1t5_0t5_0t2.5_o_o_0t7.5_o_o_0t5_0t2.5_o_o_0t7.5_o_o",
}


def built_from(text, data):
    return HandBuiltTree(data, default_criterion(data.schema).name, read_plan(text, data))


def margins(name, seed):
    """By how much the solution beats greedy, in training and in validation."""
    rows = PUZZLES[name].rows(seed)
    mine = built_from(SOLUTIONS[name], rows.training)
    assert mine.tree.max_depth == PUZZLES[name].depth
    theirs = greedy_tree(rows.training, mine.criterion, PUZZLES[name].depth)
    return np.subtract(rows.scores_of(mine.tree)[:2], rows.scores_of(theirs)[:2])


@pytest.mark.parametrize("name", PUZZLES)
def test_a_person_beats_greedy_at_each_puzzle_and_not_by_a_lucky_seed(name):
    assert margins(name, 0).min() > 0.08
    assert sum(margins(name, seed).min() > 0 for seed in range(1, 21)) >= 18


def first_gain(built):
    return measure_split(built.data, built.plan[()], default_criterion(built.data.schema)).gain


@pytest.mark.parametrize("name", ["bands", "stripes", "switch", "board"])
def test_every_row_of_a_puzzle_can_be_got_right_as_its_text_asks(name):
    rows = PUZZLES[name].rows()
    assert rows.scores_of(optimal_tree(rows.training, PUZZLES[name].depth)).training == 1


@pytest.mark.parametrize("name", ["stripes", "switch"])
def test_the_first_cut_gains_next_to_nothing_where_the_hint_says_so(name):
    assert first_gain(built_from(SOLUTIONS[name], PUZZLES[name].rows().training)) < 0.02


def test_the_tallest_terrace_tempts_greedy_as_the_hint_says():
    greedy = greedy_tree(PUZZLES["terraces"].rows().training, "squared_error", 1)
    assert greedy.splits[0].threshold == pytest.approx(7.5, abs=0.1)


@pytest.mark.parametrize("criterion", oracle.CRITERIA)
@pytest.mark.parametrize("seed", range(4))
def test_a_spelled_tree_reads_back_as_the_same_splits(seed, criterion):
    data = oracle.awkward_data(seed, criterion)
    plan = plan_of(greedy_tree(data, criterion, MAX_DEPTH))
    assert read_plan(spell_plan(plan), data) == plan


def test_the_spelling_of_links_already_shared_stays_readable():
    data = Dataset.from_frame(
        np.array([[1, "p"], [2, "q"], [np.nan, "r"], [4, None]], dtype=object), list("abcd")
    )
    tree = built_from("0t1.5b_1c2_o_o_1cb_o_o", data).tree
    assert predict(tree, data.X).tolist() == [0, 1, 2, 3]
    assert spell_plan(plan_of(tree)) == "0t1.5b_1c2_o_o_1cb_o_o"


@pytest.mark.parametrize(
    "text",
    ["x", "_", "o_o", "0t5", "0t5_o", "0t5_o_o_o", "9t5_o_o", "0t99_o_o", "0t-1_o_o", "0tnan_o_o", "0t_o_o",
     "0c1_o_o", "2t1_o_o", "2c9_o_o", "2c0.1.2.3_o_o", "0t5_0t7_o_o_o",
     "".join(f"0t{9 - depth}_" for depth in range(9)) + "_".join("o" * 10)],
)  # fmt: skip
def test_a_damaged_spelling_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        read_plan(text, PUZZLES["switch"].rows().training)


@pytest.mark.parametrize("source", ["moons", "sine"])
def test_greedy_finishing_from_nothing_or_from_its_own_start_gives_greedy(source):
    empty = built_from("", generate(source))
    plan = plan_of(greedy_tree(empty.data, empty.criterion, 4))
    assert empty.finished(4).plan == empty.finished(2).finished(4).plan == plan


def test_greedy_finishing_keeps_the_split_made_by_hand():
    rows = PUZZLES["stripes"].rows()
    started = built_from("1t5_o_o", rows.training)
    finished = started.finished(2)
    assert finished.plan[()] == started.plan[()]
    assert (
        rows.scores_of(finished.tree).training == rows.scores_of(optimal_tree(rows.training, 2)).training == 1
    )


def test_pruning_or_replacing_a_split_drops_what_was_below_it_and_nothing_else():
    whole = built_from(SOLUTIONS["board"], PUZZLES["board"].rows().training)
    assert set(whole.pruned((0,)).plan) == {(), (1,), (1, 0), (1, 1)}
    assert set(whole.with_split((0,), whole.plan[0, 0]).plan) == {(), (0,), (1,), (1, 0), (1, 1)}


def test_only_a_table_that_can_spare_rows_gets_validation_rows():
    assert TrainValidation.of(generate("moons", 20)).validation is None
    rows = TrainValidation.of(generate("moons", 200))
    assert (len(rows.training), len(rows.validation)) == (150, 50)
