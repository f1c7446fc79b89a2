"""The two parts of the start page: a row going down a tree, and the way into the lessons."""

import streamlit as st

from dtlab.lessons.start.scenes import walk_scene
from dtlab.shell.data.needs import Needs
from dtlab.shell.lesson import Lesson
from dtlab.shell.pages import Page, all_pages
from dtlab.shell.picture import show_picture
from dtlab.text.prose import read_sections
from dtlab.text.translate import _

NEEDS = Needs(task=None, numeric_columns=2)


def show_walk(lesson: Lesson) -> None:
    data = lesson.two_columns(lesson.data("iris", NEEDS))
    show_picture(walk_scene(data), "walk")


def show_contents() -> None:
    """Each page under the question that it answers."""
    groups: dict[str, list[Page]] = {}
    for page in all_pages():
        if page.group:
            groups.setdefault(page.group, []).append(page)
    for (group, pages), column in zip(groups.items(), st.columns(len(groups), border=True), strict=True):
        with column.container(gap="xxsmall"):
            st.markdown(f"**{_(group)}**")
            for page in pages:
                st.page_link(
                    page.script,
                    label=read_sections(page.script.stem)["title"],
                    icon=":material/arrow_forward:",
                )
