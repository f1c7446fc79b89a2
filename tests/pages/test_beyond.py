from dataclasses import replace

import pytest

from dtcore import CHAIDClassifier, ObliqueTreeClassifier
from dtcore.data.generators import generate
from dtcore.learners.chaid import groups_by_step
from dtcore.tree import phrases
from dtlab.lessons.beyond import soft
from dtlab.lessons.beyond.chaid import chaid_scene
from dtlab.lessons.beyond.controls import MOONS
from dtlab.lessons.beyond.experiment import train_and_held_out
from dtlab.shell.data.samples import load_sample
from tests.captions import captions_of
from tests.harness import change, open_page, press, text_of
from tests.pages.test_every_page import awkward_upload


@pytest.mark.parametrize("feature", range(6))
def test_the_bands_end_in_chaids_groups_and_are_never_broken(feature):
    data = load_sample("penguins")
    grouping = CHAIDClassifier().fit_dataset(data).root_groupings_[feature]
    steps = groups_by_step(grouping)
    assert sorted(tuple(sorted(group)) for group in steps[-1]) == grouping.groups
    order = [row for group in steps[-1] for row in group]
    for group in (group for step in steps for group in step):
        start = order.index(group[0])
        assert tuple(order[start : start + len(group)]) == group
    assert "Together they give χ²" in captions_of(chaid_scene(data, feature))[-1]


def test_a_printed_slanted_question_is_the_one_that_is_asked():
    data = generate("spiral", 200, 0.1, 0)
    tree = ObliqueTreeClassifier(max_depth=4).fit_dataset(data).tree_
    for node in range(1, len(tree)):
        printed = phrases.condition(tree.condition(node), data.schema).replace("×", "*")
        assert (data.to_frame().eval(printed) == tree.condition(node).holds(data.X)).all()


def test_every_feature_of_an_awkward_upload_can_be_merged():
    app = open_page("/beyond?tab=chaid&table=chosen", upload=awkward_upload("classification"))
    for feature in range(4):
        assert not change(app, "feature", feature).error


@pytest.mark.parametrize("tab", ["oblique", "soft"])
def test_a_date_can_be_slanted(tab):
    assert not open_page(f"/beyond?tab={tab}", upload=awkward_upload("classification")).error


def test_the_xor_prompt_shows_what_testing_costs():
    assert "It ends with 1 leaf" in text_of(press(open_page("/beyond?tab=oblique"), "try-xor"))


def test_the_opening_moons_do_not_flatter_the_soft_tree():
    data, fresh = MOONS.load(), replace(MOONS, rows=5000, seed=99).load()
    model = soft.models_of(data, 3)[1]
    assert model.score_dataset(train_and_held_out(data)[1]) == pytest.approx(
        model.score_dataset(fresh), abs=0.01
    )
