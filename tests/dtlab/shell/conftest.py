"""A made-up lesson on every page, so that the shell is tested apart from what the real lessons do."""

import numpy as np
import pandas as pd
import pytest

from dtcore.data.dataset import Dataset
from dtlab.shell.pages import find_page

TEXT = """# A question?
An introduction.
## try-iris
How many rows?

- ..99: Under 100
- 100..: More
## answer-iris
{{rows}} rows of {{name}}.
## takeaway
The end.
"""

LESSON = """
import streamlit as st
from dtlab.shell.data.needs import Needs
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.sources import DataRecipe
from dtlab.shell.lesson import Lesson
from dtlab.shell.prompts import Prompt
from dtlab.shell.settings import Choice, Custom, Flag, Number, Pick

DEPTH = Number("depth", "Depth", default=3, low=1, high=8)
SHARE = Number("share", "Share", default=0.5, low=0.0, high=1.0)
RULE = Choice("rule", "Rule", default="a", options={"a": "Iris", "b": "Wine"})
PLAN = Custom("plan", default=(), read=lambda text: tuple(map(int, text.split("."))),
              write=lambda plan: ".".join(map(str, plan)))

lesson = Lesson("made-up")
whole = lesson.data(DataRecipe("moons", rows=120), Needs(numeric_columns=2, max_rows=600))
data = lesson.two_columns(whole)
st.button("plan", key="plan-button", on_click=PLAN.set, args=((4, 2),))
seen = {"data": data, "depth": DEPTH.slider(), "rule": RULE.select(), "plan": PLAN.value}
seen["flag"] = Flag("flag", "Flag").toggle()
seen["column"] = Pick("column", "Column", default=0, options=dict(enumerate(data.schema.names))).radio()
with lesson.tabs({"one": "One", "two": "Two"}) as tab:
    seen["tab"] = tab
    if tab == "two":
        seen["share"] = SHARE.slider()
st.session_state["seen"] = seen
facts = {"rows": len(data), "name": "*x*", "outcome": len(data)}
lesson.try_this(Prompt("iris", [DATA.to("iris"), PLAN.to((7,))], lambda: facts))
lesson.finish()
"""


@pytest.fixture
def script_on_every_page(tmp_path, monkeypatch):
    pages = tuple(map(find_page, ("start", "splits", "pruning", "your-data")))

    def install(script):
        for page in pages:
            page.script.write_text(script)

    (tmp_path / "text/en").mkdir(parents=True)
    (tmp_path / "text/en/made-up.md").write_text(TEXT)
    monkeypatch.setattr("dtlab.shell.pages.PAGES", tmp_path)
    monkeypatch.setattr("dtlab.shell.pages._PAGES", pages)
    monkeypatch.setattr("dtlab.shell.migrations._OLD_DEFAULTS", {})
    monkeypatch.setattr("dtlab.text.prose.ASSETS", tmp_path)
    return install


@pytest.fixture
def lesson(script_on_every_page):
    script_on_every_page(LESSON)


@pytest.fixture
def secret():
    """An upload of 3,000 rows, a tenth of them in one class."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(3000, 3)), columns=["salary", "![](debt)", "age"])
    return Dataset.from_frame(frame, np.where(np.arange(3000) % 10, "kept", "fired"))
