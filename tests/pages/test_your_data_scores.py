import re
import threading

from dtlab.lessons.your_data import scores
from dtlab.lessons.your_data.experiment import EnsembleScores
from dtlab.shell.lesson import Lesson
from tests.harness import open_page, text_of


def test_the_forest_and_boosting_are_scored_in_the_visitor_s_language():
    line = re.search(r":material/forest:.*", text_of(open_page("/your-data?tab=scores&lang=zh")))[0]
    assert "随机森林" in line
    assert [float(score) > 90 for score in re.findall(r"([\d.]+)%", line)] == [True] * 3


def test_the_rest_of_the_page_does_not_wait_for_the_forest(monkeypatch):
    page_is_drawn = threading.Event()

    def score_once_the_page_is_drawn(train, held_out):
        assert page_is_drawn.wait(60)
        return EnsembleScores(0.125, 0.25, 100, 100, len(train), sampled=False)

    monkeypatch.setattr(scores, "_score_on_sample", score_once_the_page_is_drawn)
    monkeypatch.setattr(Lesson, "finish", lambda lesson: page_is_drawn.set())
    assert "a random forest 12.5%" in text_of(open_page("/your-data?tab=scores"))
