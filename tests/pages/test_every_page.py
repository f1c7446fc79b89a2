"""Every page in the menu, on every kind of data that the picker offers."""

import json

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtlab.shell.data.samples import SAMPLES
from dtlab.shell.data.sources import BUILT_IN
from dtlab.shell.pages import all_pages
from dtlab.text.translate import LANGUAGES
from tests.harness import click_tab, open_page, press, tab_labels, text_of

ADDRESSES = [page.address for page in all_pages()]
MARKUP = "![](secret)"


def every_tab(app):
    """The app in each of its tabs in turn."""
    yield app
    for label in tab_labels(app)[1:]:
        yield click_tab(app, label)


def buttons(app, prefix):
    return [button.key for button in app.button if (button.key or "").startswith(prefix)]


def assert_sound(app):
    assert app.title, "the page has no title"
    assert not app.error, f"{app.query_params}: {app.error[0].value}"
    assert not app.toast, f"{app.query_params}: {app.toast[0].value}"
    assert "{{" not in text_of(app).replace(r"\frac{{", "")


def awkward_upload(task):
    """Blanks, text, dates, a constant column, a class of one row, and markup in every name."""
    rng = np.random.default_rng(0)
    size, shade = rng.normal(size=90), rng.choice([f"{MARKUP}\\", "<b>", None], 90)
    frame = pd.DataFrame(
        {
            f"{MARKUP} size": np.where(rng.random(90) < 0.1, np.nan, size),
            f"{MARKUP} shade": shade,
            f"{MARKUP} day": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 400, 90), "D"),
            f"{MARKUP} same": 1.0,
        }
    )
    noisy = size + rng.normal(0, 0.5, 90)
    classes = ["alone", *np.where(noisy[1:] > 0, f"{MARKUP} up", "{down}")]
    return Dataset.from_frame(frame, pd.Series(noisy if task == "regression" else classes, name=MARKUP), task)


def answers_to_every_prompt(address, language):
    app, tried = open_page(f"/{address}", locale=language), set()
    for label in tab_labels(app) or [None]:
        assert_sound(click_tab(app, label) if label else app)
        for prompt in buttons(app, "try-"):
            if prompt not in tried and prompt in buttons(app, "try-"):
                tried.add(prompt)
                assert_sound(press(app, prompt))
    return json.loads(app.session_state["dt-store"].kept.get(f"answers.{address}", "{}"))


@pytest.mark.parametrize("address", ADDRESSES)
def test_every_tab_and_prompt_works_and_an_answer_reads_the_same_after_a_change_of_language(address):
    english, *others = (answers_to_every_prompt(address, language) for language in LANGUAGES)
    assert all(answers == english for answers in others)


@pytest.mark.parametrize("address", ADDRESSES)
def test_every_source_of_data_works(address):
    """Generators differ only in where their points lie, so two of them stand for all in the later tabs."""
    if not any(buttons(app, "dt-source-") for app in every_tab(open_page(f"/{address}"))):
        assert_sound(open_page(f"/{address}?data=weather"))
        return
    for source in BUILT_IN:
        app = open_page(f"/{address}?data={source}")
        for shown in every_tab(app) if source in {*SAMPLES, "blobs", "sine"} else [app]:
            assert_sound(shown)


@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("address", ADDRESSES)
def test_an_awkward_upload_stays_text_and_stays_out_of_the_link(address, task):
    for app in every_tab(open_page(f"/{address}", upload=awkward_upload(task))):
        assert app.title
        assert MARKUP not in text_of(app)
        assert "secret" not in str(app.query_params)
