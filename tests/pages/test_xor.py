import numpy as np
import pytest

from dtcore.data.generators import generate
from dtlab.lessons.xor.cloud import cloud_scene
from dtlab.lessons.xor.controls import CLOUD
from dtlab.lessons.xor.experiment import fit_model, xor_cloud
from dtlab.lessons.xor.four_points import four_points_scene
from dtlab.lessons.xor.lookahead import lookahead_scene, lookahead_verdict, lookaheads
from dtlab.lessons.xor.noise import noise_scene, trials_by_count
from dtlab.lessons.xor.spread import spread_facts
from dtlab.stage.parts import panels_of
from tests.captions import captions_of, figures_in
from tests.harness import open_page, press, text_of


def test_the_four_points_are_told_with_the_worked_numbers():
    text = text_of(open_page("/xor?v=2&working=1")).replace("\\", "")
    assert "stays at 50%" in text
    assert "reaches 100% with 4 leaves" in text
    assert "about 0.1667" in text


def test_the_four_points_open_on_the_question_and_answer_it_at_the_first_cut():
    asking, answering = captions_of(four_points_scene())[:2]
    assert "Which first cut" in asking
    assert "exactly 0" in answering
    assert "reaches 100" not in text_of(open_page("/xor"))
    assert "reaches 100" in text_of(open_page("/xor?v=2&four.step=1"))


def test_the_opening_cloud_is_neither_lucky_nor_unlucky_for_greedy():
    scores = [fit_model("greedy", data := xor_cloud(0, seed), 2).accuracy(data) for seed in range(100)]
    assert np.quantile(scores, 0.4) <= scores[CLOUD.seed] <= np.quantile(scores, 0.6)


def test_a_prompt_opens_its_tab_and_answers_from_the_experiment():
    app = press(open_page("/xor"), "try-deeper")
    assert (app.query_params["tab"], app.query_params["columns"]) == ("spread", "8")
    assert "Only in training. It gets 100%" in text_of(app).replace("\\", "")


def test_data_without_two_numeric_columns_is_refused_with_a_reason():
    assert "needs 2 numeric columns" in text_of(open_page("/xor?tab=cloud&data=buyers"))


def test_each_step_on_four_points_has_the_score_that_its_sentence_implies():
    assert [figures_in(caption)[-1] for caption in captions_of(four_points_scene())] == [50, 50, 75, 100]


def test_the_opening_cloud_hides_the_middle_from_greedy():
    text = text_of(press(open_page("/xor"), "try-middle"))
    assert "chance favours another cut" in text
    assert "greedy misses something" in text
    cuts = lookaheads(CLOUD.load()).values()
    assert all(abs(each.first[each.best_in_two_steps].threshold) < 0.05 for each in cuts)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("recipe", [("xor", 60, 0.0), ("xor", 20, 0.4), ("blobs", 40, 0.0)])
def test_greedy_is_said_to_fall_short_only_where_it_does(recipe, seed):
    data = generate(*recipe, seed)
    for caption in captions_of(cloud_scene(data)):
        figures = figures_in(caption)
        assert figures[1] > figures[-1] if "starts with" in caption else figures[1] >= figures[-1]
    for feature, cuts in lookaheads(data).items():
        scene = lookahead_scene(data, feature)
        two_steps = [figures_in(caption)[-1] for caption in captions_of(scene)]
        assert ("misses something" in lookahead_verdict(cuts)) == (two_steps[scene.start] < max(two_steps))


@pytest.mark.parametrize("seed", range(3))
def test_noise_is_said_to_win_only_if_its_bar_is_the_tallest(seed):
    scene = noise_scene(seed)
    gains = panels_of(scene.layout)[3].figure["data"][0]["y"]
    for count, (caption, trial) in enumerate(zip(captions_of(scene), trials_by_count(seed), strict=True)):
        assert ("pure noise" in caption) == (max(gains[2 : 2 + count], default=0) > max(gains[:2]))
        assert trial.models["unlimited"].accuracy(trial.data) == 1


def test_the_lucky_samples_are_counted_and_began_near_the_middle():
    fitted = [(fit_model("greedy", data := xor_cloud(0, seed), 2), data) for seed in range(20)]
    lucky = [model.tree.splits[0] for model, data in fitted if len(model.wrong_rows(data)) <= 20]
    assert spread_facts(0, 20)["lucky"] == len(lucky) > 0
    assert all(abs(split.threshold) < 0.25 for split in lucky)
