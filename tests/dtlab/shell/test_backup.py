import json
from pathlib import Path

import numpy as np
import pytest

from dtlab.shell import backup
from dtlab.shell.store import File, Store
from tests.actions import act
from tests.downloads import download
from tests.harness import go_to, open_page, press, reload, text_of

RELEASED = json.loads(Path(__file__).with_name("backup_v1.json").read_text("utf-8"))


def test_a_copy_of_version_1_opens_whole():
    state, lost = backup.from_text("visit", json.dumps(RELEASED["state"]), RELEASED["contents"])
    assert not lost
    app = open_page("/your-data", state=state)
    analysis = app.session_state["dt-your-data"].analysis
    assert (analysis.request.source.name, analysis.selection.target) == ("club.csv", "renewed")
    assert (analysis.selection.features, analysis.request.is_pruned) == (["age"], False)
    assert go_to(app, "pruning").query_params == {"v": "2", "data": "circles", "alpha.step": "2"}
    assert go_to(app, "splits").query_params == {"v": "2", "data": "upload"}


def with_kept(link, name, kept):
    return open_page(link, state=Store("visit", kept={name: json.dumps(kept)}))


def kept_by(app, name):
    return json.loads(app.session_state["dt-store"].kept[name])


def csv_of(app):
    return download(app, "csv")[1].decode("utf-8-sig").split()


def test_a_stored_hand_built_tree_keeps_its_undo_redo_and_attempts():
    one, two, three = "0t-0.259_o_o", "0t-0.259_0t-0.862_o_o_o", "0t-0.259_0t-0.862_0t-1.1555_o_o_o_o"
    kept = {"251bfc30ead46657": {"current": two, "done": ["", one], "undone": [three], "attempts": [one]}}
    app = with_kept(f"/build?tree={two}", "build.notebooks", kept)
    assert press(app, "redo").query_params["tree"] == three
    assert press(press(app, "undo"), "undo").query_params["tree"] == one
    assert kept_by(press(app, "redo"), "build.notebooks") == kept
    assert act(app, "restore-0").query_params["tree"] == one


def test_a_stored_drawing_keeps_its_strokes():
    kept = {"start": [[1, 1, 0]], "strokes": [[1, [[2, 2], [3, 3]]], [None, [[1, 1]]]], "received": 2}
    app = with_kept("/draw", "draw.sketch", kept)
    assert [row[-1] for row in csv_of(app)[1:]] == ["B", "B"]
    assert [row[-1] for row in csv_of(press(app, "undo"))[1:]] == ["A", "B", "B"]
    assert kept_by(app, "draw.sketch") == kept | {"strokes": kept["strokes"][:1]}


def test_a_stored_table_keeps_its_earlier_cells():
    first, second, third = ([["x", "y"], [[x, "no"], ["9", "yes"]]] for x in "123")
    kept = {"cells": third, "language": "en", "earlier": [first, second]}
    app = with_kept("/draw?tab=table", "draw.table", kept)
    assert csv_of(app) == ["x,y", "3,no", "9,yes"]
    assert kept_by(press(app, "undo-cells"), "draw.table") == kept | {"cells": second, "earlier": [first]}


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
