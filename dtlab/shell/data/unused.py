"""For a tab whose rows are part of its story, and so cannot be the visitor's."""

import streamlit as st

from dtlab.shell.data.own import own_data
from dtlab.shell.data.picker import DATA
from dtlab.shell.data.sources import BUILT_IN, title_of
from dtlab.text.escape import escape_markdown
from dtlab.text.translate import _


def say_data_is_unused() -> None:
    """Say so, if the visitor has chosen data that they would expect to see here."""
    if DATA.value in (*BUILT_IN, *own_data()):
        sentence = _("This tab has rows of its own, made to show its point. It does not use “{data}”.")
        st.caption(escape_markdown(sentence.format(data=title_of(DATA.value))))
