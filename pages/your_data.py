"""Your data: a table in; an honest tree, its rules and its exports out."""

import streamlit as st

from dtlab.lessons.your_data.desk import desk
from dtlab.lessons.your_data.growing import show_tree_menus
from dtlab.lessons.your_data.intake import (
    ask_for_target,
    is_guess,
    show_forget,
    show_refusal,
    show_sources,
    show_target,
)
from dtlab.lessons.your_data.tabs import show_model_tabs, show_table_tabs
from dtlab.shell.lesson import Lesson
from dtlab.text.translate import _

lesson = Lesson("your_data")
mine = desk()

with st.container(gap=None):
    intake = st.container(horizontal=True, vertical_alignment="bottom")
    with intake:
        show_sources(mine)
    work = mine.catch_up()
    with intake:
        show_target(mine, work)
    if mine.refusal:
        show_refusal(mine, mine.refusal)

if mine.holds_files:
    with lesson.options(_("Forget my files"), ":material/delete:"):
        show_forget(mine)

if mine.opened:
    show_model_tabs(lesson, mine, mine.opened)
else:
    if work.request.source.is_sample:
        lesson.remark(
            _("**You are looking at a sample**, the Palmer penguins, until you add a table of your own.")
        )
    elif is_guess(work):
        ask_for_target(mine, work)
    with lesson.options():
        show_tree_menus(mine, work)
    show_table_tabs(lesson, mine, work)

lesson.finish()
