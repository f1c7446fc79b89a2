import numpy as np
import pandas as pd
import pytest

from dtcore import C45Classifier, ID3Classifier, TreeClassifier
from dtcore.data.dataset import Dataset
from dtlab.arithmetic import Line
from dtlab.derivations.node_scores import scores_at, verdict
from dtlab.derivations.scoreboard import feature_lines
from dtlab.lessons.algorithms.controls import RAISING
from dtlab.lessons.algorithms.node import node_scene
from dtlab.lessons.algorithms.pruning import pessimism_scene, pruning_of
from dtlab.shell.data.samples import load_sample
from dtlab.stage import TablePanel
from dtlab.stage.parts import panels_of
from tests.calculator import check_line
from tests.harness import change, open_page, press, text_of
from tests.reference_keys import load_table


def c45_verdicts(data):
    model = C45Classifier().fit_dataset(data)
    nodes = (scores_at(model, data, node) for node in range(len(model.tree_)))
    return [" ".join(verdict(scored)) for scored in nodes if scored]


def test_the_table_at_the_buyers_root_is_the_worked_example():
    panels = panels_of(node_scene(load_sample("buyers"), "id3", 0).layout)
    table = next(panel for panel in panels if isinstance(panel, TablePanel))
    cells = {column.title: column.cells for column in table.columns}
    assert cells["Feature"] == ["age", "income", "student", "credit"]
    assert cells["Gini gain"] == ["★ 0.1800", "0.0633", "0.0800", "0.0133"]
    assert cells["Information gain"] == ["★ 0.3219", "0.0955", "0.1245", "0.0200"]
    assert cells["Gain ratio"] == ["★ 0.2115", "0.0608", "0.1245", "0.0206"]


@pytest.mark.parametrize("learner", [ID3Classifier, C45Classifier, TreeClassifier])
@pytest.mark.parametrize("sample", ["buyers", "penguins"])
def test_every_line_adds_up_and_ends_in_the_tables_figure(learner, sample):
    data = load_sample(sample)
    model = learner(max_depth=2).fit_dataset(data)
    for scored in filter(None, (scores_at(model, data, node) for node in range(len(model.tree_)))):
        for score in scored.scores:
            lines = [line for part in feature_lines(scored, score) for line in part if isinstance(line, Line)]
            for line in lines:
                check_line(str(line))
            if not score.objection:
                two_way = scored.two_way_gains[score.feature]
                for figure in (score.information_gain, score.gain_ratio, score.gini_gain, two_way):
                    assert any(line.value == pytest.approx(figure) for line in lines)


def test_the_verdict_names_the_threshold_charge_and_the_lowered_midpoint(shared):
    root, *below = c45_verdicts(load_table(shared, "weather-numeric"))
    assert "would take “temperature” (0.3055), but the threshold charge (MDL) rules it out" in root
    assert "C4.5 takes “outlook”, with a gain ratio of 0.1564" in root
    assert any("The midpoint 77.5 is lowered to 75" in each for each in below)


def test_the_verdict_names_the_average_gain_filter():
    X = pd.DataFrame({"rare": list("bb" + "a" * 18), "even": list("ppppqqqqqrrrrrpssssq")})
    y = np.array(list("yyyynyyyynnnnnnnynnn"))
    assert "average-gain filter" in c45_verdicts(Dataset.from_frame(X, y))[0]


def test_the_verdict_says_when_the_charge_took_a_gain_below_the_average(shared):
    root = c45_verdicts(load_table(shared, "watermelon-3.0"))[0]
    assert "would take “含糖率” (0.3997), but the average-gain filter" in root
    assert "After the threshold charge (MDL) its gain is 0.1" in root


def test_the_verdict_names_the_minimum_branch_size():
    buyers = load_sample("buyers").to_frame()
    data = Dataset.from_frame(buyers.iloc[:, :-1].assign(ID=list("abcdefghij")), buyers.iloc[:, -1])
    assert "“ID” (0.2923), but the minimum branch size rules it out" in c45_verdicts(data)[0]


def test_the_verdict_owns_up_to_a_raised_subtree():
    assert "before a subtree was raised" in c45_verdicts(RAISING.load())[0]


def test_the_verdict_mentions_a_tie():
    data = load_sample("iris")
    sentences = verdict(scores_at(TreeClassifier().fit_dataset(data), data, 0))
    assert sentences[1] == "It ties with “petal width”, and the earlier column wins."


def test_the_rare_case_of_pruning_meets_every_decision():
    assert {step.decision for step in pruning_of(RAISING.load(), 0.25).steps} == {"keep", "leaf", "raise"}


def test_a_single_leaf_has_a_pruning_picture_too():
    scene = pessimism_scene(Dataset.from_frame(np.ones((6, 1)), [0, 1] * 3), 0.25)
    assert "nothing to remove" in scene.json


def test_the_page_says_that_id3_bins_numbers():
    assert "3 ranges" in text_of(open_page("/algorithms?data=iris"))
    assert "3 ranges" not in text_of(open_page("/algorithms"))


def test_another_algorithm_starts_from_its_root():
    app = change(open_page("/algorithms?tab=node&node=9"), "algorithm", "c45")
    assert "node" not in app.query_params
    assert not app.toast


def test_the_id_prompt_answers_with_the_computed_figures():
    text = text_of(press(open_page("/algorithms"), "try-id")).replace("\\", "")
    assert "gains 0.9710, and its ratio of 0.2923 still beats the 0.2115" in text


@pytest.mark.parametrize("source", ["buyers", "weather", "penguins", "iris"])
def test_one_hot_runs_on_chosen_data(source):
    app = open_page(f"/algorithms?tab=one-hot&table=chosen&data={source}")
    assert not app.error
    assert ("needs columns of categories" in text_of(app)) == (source == "iris")


def test_an_answer_reads_right_after_a_switch_of_language():
    app = change(press(open_page("/algorithms"), "try-stop"), "lang", "zh")
    assert "C4.5 有 3 个叶节点" in text_of(app).replace("\\", "")
