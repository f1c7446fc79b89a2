import re

from tests.harness import open_page, press, text_of


def figures(prompt, opening):
    text = text_of(press(open_page("/regression"), f"try-{prompt}"))
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", re.search(f"{opening}.*", text)[0])]


def test_the_deepest_tree_is_worse_as_the_answer_says():
    train, held_out, depth, best = figures("deep", "Worse")
    assert train < best < held_out
    assert depth < 10


def test_the_outlier_moves_the_mean_far_and_the_median_little():
    assert figures("outlier", "The mean goes") == [11, 27.3333, 11, 12]


def test_the_training_rows_end_where_the_wave_climbs():
    edge, _answer, inside, outside = figures("beyond", "No. Past")
    assert -0.3 < edge < 0.3
    assert outside > 2 * inside
