"""A prompt takes a guess, and the figures judge it."""

import json

import numpy as np
import pytest

from dtlab.lessons.ensembles.controls import long_steps, more_trees
from dtlab.shell.pages import all_pages
from dtlab.text.choices import is_right, read_question, trend
from dtlab.text.prose import read_sections
from dtlab.text.translate import LANGUAGES, use_language
from tests.harness import change, click_tab, open_page, press, reload, tab_labels, text_of

# The right choice of each prompt, as its answer's words have it.
RIGHT = {
    "partitions": {"unlimited": "10..49", "turn": "10..", "log": "..0"},
    "xor": {"anyway": "100..", "middle": "no", "deeper": "no"},
    "regression": {"deep": "worse", "outlier": "mean", "beyond": "no"},
    "build": {"stripes": "no", "deep": "no"},
    "algorithms": {"stop": "no", "id": "yes", "one-hot": "no"},
    "missing": {"dropping": "no", "telling": "slight", "broken": "one"},
    "pitfalls": {"perfect": "falls", "balanced": "falls", "top": "noise"},
    "ensembles": {"more": "no", "fewer": "falls", "rate": "sooner"},
    "beyond": {"xor": "no", "stairs": "no", "hard": "no"},
}


def choices_on(page):
    sections = read_sections(page.script.stem)
    return {
        name.removeprefix("try-"): list(read_question(text).choices)
        for name, text in sections.items()
        if name.startswith("try-")
    }


def kept(app, name):
    return json.loads(app.session_state["dt-store"].kept[name])


def offered(app, name):
    return [button.label for button in app.button if (button.key or "").startswith(f"try-{name}")]


@pytest.mark.parametrize(
    "page", [page for page in all_pages() if choices_on(page)], ids=lambda page: page.address
)
def test_the_figures_bear_out_exactly_one_choice_of_each_prompt(page):
    prompts, app = choices_on(page), open_page(f"/{page.address}")
    for language in LANGUAGES:
        with use_language(language):
            assert choices_on(page) == prompts
    for name, choices in prompts.items():
        for label in tab_labels(app):
            if not offered(app, name):
                click_tab(app, label)
        assert len(offered(app, name)) == len(choices) >= 2
        outcome = kept(press(app, f"try-{name}"), f"answers.{page.address}")[name]["en"]["outcome"]
        (right,) = [choice for choice in choices if is_right(choice, outcome)]
        assert right == RIGHT.get(page.address, {}).get(name, right), name


@pytest.mark.parametrize(
    ("button", "verdict"),
    [
        ("try-turn", "**Not this time.** You guessed “2”."),
        ("try-turn-2", "**Not this time.** You guessed “3 to 9”."),
        ("try-turn-3", "**You were right.** You guessed “10 or more”."),
    ],
)
def test_the_first_guess_is_judged_and_stays(button, verdict):
    app = open_page("/partitions?v=2&data=iris")
    assert "**16** leaves" not in text_of(app)
    assert verdict in text_of(press(app, button))
    assert app.query_params["tab"] == "rotate"
    assert offered(app, "turn") == ["Set the scene again"]
    assert verdict in text_of(reload(press(app, "try-turn")))


def test_a_guess_is_told_in_the_new_language():
    app = reload(change(press(open_page("/partitions"), "try-turn-3"), "lang", "zh"))
    assert "**猜对了**，你选的是“10 个或更多”。" in text_of(app)


@pytest.mark.parametrize("guesses", ["{}", '{"turn": "gone"}'])
def test_an_answer_whose_guess_is_not_among_the_choices_is_asked_again(guesses):
    app = press(open_page("/partitions"), "try-turn")
    app.session_state["dt-store"].kept["guesses.partitions"] = guesses
    app = reload(app.run())
    assert offered(app, "turn") == ["2", "3 to 9", "10 or more"]
    assert "**16** leaves" not in text_of(app)


def test_an_answer_leaves_the_picture_when_other_data_is_shown():
    app = press(open_page("/partitions"), "try-unlimited")
    assert "Got it" in [button.label for button in app.button]
    assert "Got it" not in [button.label for button in press(app, "dt-source-iris").button]


def test_other_figures_make_another_guess_right():
    assert more_trees(np.linspace(0.9, 0.8, 200))["outcome"] == "yes"
    assert more_trees(np.linspace(0.8, 0.9, 200))["outcome"] == "no"
    short = np.array([0.9, 0.5, 0.6])
    longs = ([0.9, 0.4, 0.6], [0.6, 0.7, 0.8], [0.9, 0.8, 0.7])
    assert [long_steps(np.array(long), short)["outcome"] for long in longs] == ["better", "sooner", "neither"]


def test_a_range_includes_both_its_ends():
    keys = ["..9", "10..49", "50.."]
    rights = [[key for key in keys if is_right(key, str(count))] for count in (0, 9, 10, 49, 50, 900)]
    assert rights == [[key] for key in keys for _end in range(2)]


def test_a_change_too_small_to_be_written_is_no_trend():
    assert [trend(0.5, after, "{:.1f}".format) for after in (0.4, 0.51, 0.6)] == ["falls", "same", "rises"]
