import numpy as np

from dtcore.experiments.greedy.contest import enter
from dtcore.experiments.greedy.trials import xor_cloud
from dtlab.lessons.xor.sections import CLOUD
from tests.harness import open_page, press, text_of


def test_the_four_points_are_told_with_the_worked_numbers():
    text = text_of(open_page("/xor")).replace("\\", "")
    assert "stays at 50%" in text
    assert "reaches 100% with 4 leaves" in text
    assert "about 0.1667" in text


def test_the_opening_cloud_is_neither_lucky_nor_unlucky_for_greedy():
    scores = [enter("greedy", data := xor_cloud(0, seed), 2).accuracy(data) for seed in range(100)]
    assert np.quantile(scores, 0.4) <= scores[CLOUD.seed] <= np.quantile(scores, 0.6)


def test_a_prompt_opens_its_tab_and_answers_from_the_experiment():
    app = press(open_page("/xor"), "try-deeper")
    assert (app.query_params["tab"], app.query_params["columns"]) == ("spread", "8")
    assert "Only in training, where it gets 100%" in text_of(app).replace("\\", "")


def test_data_without_two_numeric_columns_is_refused_with_a_reason():
    assert "needs 2 numeric columns" in text_of(open_page("/xor?tab=cloud&data=buyers"))
