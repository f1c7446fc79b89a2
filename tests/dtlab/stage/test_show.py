import json

from streamlit.testing.v1 import AppTest

PAGE = """
import streamlit as st
from dtlab.stage import Scene, Steps, TextPanel
from dtlab.stage.show import show_stage

state = st.session_state
steps = Steps("Step", ["x"] * state.get("count", 10), start=4)
scene = Scene("Scene", TextPanel(lines=[state.get("line", "")]), steps)
state["shown"] = show_stage(scene, "demo", step=state.get("asked"), uploaded=state.get("uploaded", False))
"""


def run(app, **state):
    for name, value in state.items():
        app.session_state[name] = value
    app.run(timeout=60)
    assert not app.exception
    header = json.loads(app.get("bidi_component")[0].proto.bytes.partition(b"\n")[0])
    assert header["order"]["step"] == app.session_state["shown"]
    return header["order"]


def test_the_browser_gets_an_order_only_when_it_must_move():
    app = AppTest.from_string(PAGE)
    first = run(app)
    assert first["step"] == 4
    assert run(app) == first
    assert run(app, asked=7)["step"] == 7
    assert run(app, line="another scene")["step"] == 7
    assert run(app, count=6)["step"] == 5
    assert run(app, asked=None)["step"] == 4


def test_the_download_says_when_it_holds_uploaded_rows():
    app = AppTest.from_string(PAGE)
    for uploaded in (False, True):
        run(app, uploaded=uploaded)
        assert ("rows of yours" in app.get("download_button")[0].proto.label) == uploaded
