"""The way into the lessons."""

import streamlit as st

from dtlab.shell.pages import Page, all_pages
from dtlab.text.prose import read_sections
from dtlab.text.translate import _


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
