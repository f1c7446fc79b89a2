import pytest

from tests.downloads import download, files_sent
from tests.harness import change, checked, open_page, press, text_of, widget

PAGE = """
import streamlit as st
from dtcore.notes import InputError, Note
from dtlab.shell.downloads import download_button
from dtlab.shell.settings import Number
from dtlab.text.translate import _

count = Number("count", "Count", default=1, low=0, high=9).input()

def make():
    st.session_state["made"] = st.session_state.get("made", 0) + 1
    if count == 9:
        raise InputError(Note("many", "Nine is too many."))
    return _("Undo") * count

if count != 8:
    download_button("Save", make, f"{count}.txt", "text/plain", key="save", disabled=not count)
"""


@pytest.fixture
def app(script_on_every_page):
    script_on_every_page(PAGE)
    return open_page("/?lang=zh")


def test_the_file_and_its_name_follow_a_field_that_the_click_commits(app):
    assert "made" not in app.session_state
    widget(app, "count").set_value(2)
    assert download(app, "save") == ("2.txt", "撤销撤销".encode())


def test_a_file_is_made_once_and_outlasts_a_run_that_overtakes_it(app):
    sent = files_sent(press(app, "save"))
    assert files_sent(change(app, "count", 3)) == sent == {"1.txt": "撤销".encode()}
    assert app.session_state["made"] == 1


@pytest.mark.parametrize("away", [0, 8], ids=["disabled", "gone"])
def test_a_file_does_not_arrive_when_its_button_comes_back(app, away):
    change(press(app, "save"), "count", away)
    assert not files_sent(change(app, "count", 1))


def test_a_refusal_is_shown_once(app):
    press(change(app, "count", 9), "save")
    assert "Nine is too many" in text_of(app)
    assert not checked(app.run()).error
