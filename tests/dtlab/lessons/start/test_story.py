"""Every figure of the story, recounted from the rows and from what the picture itself draws."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from dtcore import InputError
from dtcore.data.dataset import Dataset
from dtlab.lessons.start.experiment import dividing_value, grow_story_tree
from dtlab.lessons.start.story import tell_story
from dtlab.paths import ASSETS
from dtlab.shell.data.samples import load_sample
from dtlab.stage import PerStep, Text
from dtlab.text.translate import use_language
from tests.harness import components, open_page, text_of
from tools.melons import melons


def read(words, step=0):
    words = words.at(step) if isinstance(words, PerStep) else words
    if not isinstance(words, Text):
        return str(words)
    template = re.sub("<.*?>", "", read(words.template, step))
    return template.format(**{name: read(field, step) for name, field in words.fields.items()})


def told(data, of_melons=False):
    grown = grow_story_tree(data)
    return grown, {chapter.name: chapter for chapter in tell_story(grown, of_melons=of_melons).chapters}


def pets(seed=0, n_rows=160):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"age": rng.integers(1, 15, n_rows), "<b>kind": rng.choice(list("abcdef"), n_rows)})
    chance = np.where(X["<b>kind"].isin(["b", "e"]), 0.85, 0.1) * np.where(X["age"] < 11, 1, 0.3)
    return Dataset.from_frame(
        X, pd.Series(np.where(rng.random(n_rows) < chance, "yes", "no"), name="adopted")
    )


TABLES = {
    "melons": lambda: load_sample("melons"),
    "three classes": lambda: load_sample("wine").select([0, 1]),
    "categories": pets,
}


def mistakes_in(text):
    return [0 if count == "no" else int(count) for count in re.findall(r"(\d+|no) mistake", text)]


def wrong_in_drawn_boxes(panel, step, classes):
    """The dots whose colour differs from that of the box in which they are drawn."""
    regions, points = panel.regions.at(step), panel.points
    leaves = set(range(len(regions.parent))) - set(regions.parent)
    wrong = []
    for dot in panel.present:
        x, y = points.x[dot], points.y[dot]
        (leaf,) = (
            n for n in leaves for box in regions.shapes[n] if box[0] < x <= box[1] and box[2] < y <= box[3]
        )
        wrong += [dot] * (regions.color[leaf] != points.swatches[classes[dot]].color)
    return wrong


def test_the_shipped_melons_are_the_made_up_ones():
    assert pd.read_csv(ASSETS / "samples/melons.csv").equals(melons())


def test_the_overfitting_is_real_on_16_of_20_splits():
    """The smaller tree is chosen by scikit-learn, without a look at the new rows."""
    real = 0
    for seed in range(20):
        grown = grow_story_tree(load_sample("melons"), seed)
        search = GridSearchCV(
            DecisionTreeClassifier(random_state=0), {"max_leaf_nodes": [2, 3, 4, 6, 9, 14, 30]}
        )
        leaves = search.fit(grown.train.X, grown.train.y).best_params_["max_leaf_nodes"]
        chosen = grown.new_mistakes[min(leaves, grown.tree.n_leaves) - 1]
        real += len(grown.train_mistakes[-1]) + 10 < len(grown.new_mistakes[-1]) > len(chosen)
    assert real >= 16


def test_the_melons_do_what_their_own_words_say():
    grown, chapters = told(load_sample("melons"), of_melons=True)
    assert " ".join(chapters) == "rows guess search second tree grow perfect new prune own"
    assert grown.train.schema.names == ["pitch (Hz)", "weight (kg)"]
    second = grown.by_size[2]
    assert second.splits[1].feature == 1, "some that ring low are simply too small"
    assert [second.schema.classes[second.answer[leaf]] for leaf in second.children(1)] == ["unripe", "ripe"]
    assert chapters["perfect"].scene.title == "A perfect score"
    assert chapters["prune"].scene.title == "That is overfitting"


def test_the_trees_and_their_mistakes_are_scikit_learns():
    grown = grow_story_tree(load_sample("melons"))
    for leaves in (2, 3, grown.tree.n_leaves):
        theirs = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0).fit(
            grown.train.X, grown.train.y
        )
        wrong = np.flatnonzero(theirs.predict(grown.train.X) != grown.train.y)
        assert grown.train_mistakes[leaves - 1].tolist() == wrong.tolist()


@pytest.mark.parametrize("name", ["guess", "second"])
@pytest.mark.parametrize("table", TABLES)
def test_each_cut_rings_and_counts_the_dots_that_lie_in_the_wrong_colour(table, name):
    grown, chapters = told(TABLES[table]())
    scene = chapters[name].scene
    wrong = [wrong_in_drawn_boxes(scene.layout, step, grown.train.y) for step in range(scene.n_steps)]
    for step, dots in enumerate(wrong):
        caption = read(scene.caption, step)
        assert scene.layout.points.ringed.at(step).tolist() == dots
        assert mistakes_in(caption) == mistakes_in(scene.steps.values[step]) == [len(dots)]
        assert ("fewer" in caption) == (len(dots) == min(map(len, wrong)))


@pytest.mark.parametrize("table", TABLES)
def test_the_machine_stops_at_the_lowest_point_of_the_curve_which_is_the_gini_impurity(table):
    grown, chapters = told(TABLES[table]())
    curves, (values, y) = chapters["search"].scene.layout.curves, (grown.train.X[:, 0], grown.train.y)

    def gini(side):
        return len(side) / len(y) * (1 - ((np.bincount(side) / len(side)) ** 2).sum())

    expected = [gini(y[values <= place]) + gini(y[values > place]) for place in curves.places]
    assert len(expected) == len(set(values)) - 1
    assert curves.heights[0] == pytest.approx(expected, abs=1e-5)
    assert expected[curves.at.at(-1)] == pytest.approx(min(expected))


@pytest.mark.parametrize("table", TABLES)
def test_new_rows_are_counted_by_the_leaves_in_which_they_are_drawn(table):
    grown, chapters = told(TABLES[table]())
    new, prune = chapters["new"].scene, chapters["prune"].scene
    drawing, dots = prune.layout.drawing, prune.layout.present

    def wrong_at(step):
        def leaf(node):
            path = grown.tree.path(node)
            return next(n for n in path if n == node or drawing.nesting.start[n] > step)

        return [
            drawing.swatch[leaf(prune.layout.point_leaf[dot])] != prune.layout.points.swatch[dot]
            for dot in dots
        ]

    counts = [sum(wrong_at(step)) for step in range(prune.n_steps)]
    assert [mistakes_in(read(prune.caption, step))[1] for step in range(prune.n_steps)] == counts
    assert prune.layout.curves.heights[1] == counts
    so_far = [mistakes_in(read(new.caption, step))[0] for step in range(1, new.n_steps)]
    assert so_far == np.cumsum(wrong_at(prune.n_steps - 1)).tolist()
    assert ("That is overfitting" in read(chapters["prune"].words)) == (min(counts) < counts[-1])
    assert f"new rows: {counts.index(min(counts)) + 1} lea" in read(chapters["own"].words)


def test_a_table_that_one_cut_answers_claims_no_overfitting():
    X = np.c_[np.r_[0:20, 50:70], np.arange(40) % 7]
    _grown, chapters = told(Dataset.from_frame(X, ["a"] * 20 + ["b"] * 20))
    assert "second" not in chapters
    assert "no smaller tree does better" in read(chapters["prune"].words)


def test_rows_that_no_question_parts_get_no_perfect_score():
    grown, chapters = told(pets())
    assert mistakes_in(read(chapters["perfect"].words)) == [len(grown.train_mistakes[-1])] != [0]


def test_constant_features_are_refused():
    with pytest.raises(InputError, match="nothing to ask"):
        grow_story_tree(Dataset.from_frame(np.ones((30, 2)), np.arange(30) % 2))


@pytest.mark.parametrize(("targets", "value"), [([1, 2, 3, 4], 2), ([1, 5, 5, 5], 1), ([0, 0, 0, 9], 0)])
def test_a_numeric_target_always_gives_two_classes(targets, value):
    assert dividing_value(np.array(targets, dtype=float)) == value


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("table", TABLES)
def test_every_field_of_every_chapter_is_filled_and_no_melon_strays(table, language):
    with use_language(language):
        _grown, chapters = told(TABLES[table](), of_melons=table == "melons")
    text = " ".join(read(chapter.words) for chapter in chapters.values())
    assert not re.search(r"[{}*]", text)
    assert bool(re.search("melon|瓜", text)) == (table == "melons")


def story_on(app):
    (stage,) = components(app, "stage")
    return json.loads(stage.bytes.split(b"\n", 1)[1])


def test_the_page_retells_the_story_in_an_uploads_own_words():
    words = story_on(open_page("/?v=2", upload=pets()))["chapters"][0]["words"]
    assert (words["fields"]["x"], words["fields"]["target"], words["fields"]["total"]) == (
        "<b>kind",
        "adopted",
        "80",
    )
    assert "kind" not in words["$html"]


def test_the_page_says_how_it_made_classes_of_a_number():
    app = open_page("/?v=2&data=diabetes")
    assert "asks only whether" in text_of(app)
    assert len(story_on(app)["chapters"]) == 10
