import json
from pathlib import Path

import numpy as np
import pytest

from dtlab.shell import backup
from dtlab.shell.store import File, Store
from tests.harness import go_to, open_page, press, reload, text_of

RELEASED = json.loads(Path(__file__).with_name("backup_v1.json").read_text("utf-8"))


def test_a_copy_of_version_1_opens_whole():
    state, lost = backup.from_text("visit", json.dumps(RELEASED["state"]), RELEASED["contents"])
    assert not lost
    app = open_page("/your-data", state=state)
    work = app.session_state["dt-your-data"].work
    assert (work.request.source.name, work.selection.target) == ("club.csv", "renewed")
    assert (work.selection.features, work.request.is_pruned) == (["age"], False)
    assert go_to(app, "pruning").query_params == {"v": "1", "data": "circles", "alpha.step": "2"}
    assert go_to(app, "splits").query_params == {"v": "1", "data": "upload"}


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 2}', '{"version": 1, "pages": {"splits": {"x": 1}}}']
)
def test_a_copy_that_cannot_be_read_is_reported(text):
    assert backup.from_text("visit", text, {}) == (Store("visit"), [""])


@pytest.mark.parametrize("content", ["", "not packed", backup.pack(b"another file")])
def test_a_lost_file_is_named_and_no_page_waits_for_it(content):
    file = File("club.csv", b"x,y\n1,a\n")
    before = Store(view={"lang": "zh"}, data={"data": "upload"}, files={"upload": file})
    after, lost = backup.from_text("visit", backup.to_text(before), {file.digest: content})
    assert (lost, after.files, after.data, after.view) == (["club.csv"], {}, {}, {"lang": "zh"})


def test_a_drawing_comes_back_to_the_last_digit_on_any_page(script_on_every_page):
    script_on_every_page(
        "import streamlit as st\n"
        "from dtlab.shell.data.own import set_my_data\n"
        "from dtlab.shell.data.samples import load_sample\n"
        "from dtlab.shell.lesson import Lesson\n"
        "drawing = (load_sample('penguins'), 'mine', 'drawing')\n"
        "st.button('draw', key='draw', on_click=set_my_data, args=drawing)\n"
        "st.session_state['seen'] = Lesson('made-up').data('moons')"
    )
    app = press(open_page("/splits"), "draw")
    before, after = app.session_state["seen"], reload(app, "/pruning").session_state["seen"]
    assert len(after) == 344
    assert after.schema == before.schema
    assert np.array_equal(after.X, before.X, equal_nan=True)
    assert np.array_equal(after.y, before.y)


@pytest.mark.usefixtures("lesson")
def test_an_answered_prompt_stays_answered():
    assert "150 rows of" in text_of(reload(press(open_page("/splits"), "try-iris")))
