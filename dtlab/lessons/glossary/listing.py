"""The terms, group by group."""

import streamlit as st

from dtlab.lessons.glossary.search import sections_with
from dtlab.lessons.glossary.terms import GROUPS, Term
from dtlab.shell.lesson import Lesson, scene_link
from dtlab.shell.settings import open_tab
from dtlab.text.translate import _

_PER_ROW = 3


def show_terms(lesson: Lesson, wanted: str) -> None:
    """Those that have the words `wanted`."""
    sections = sections_with(wanted)
    found = {group: [term for term in terms if term.section in sections] for group, terms in GROUPS.items()}
    if not any(found.values()):
        st.info(_("No entry has those words."))
    for group, terms in found.items():
        if terms:
            st.subheader(lesson.text(f"group-{group}"), anchor=False)
        for first in range(0, len(terms), _PER_ROW):
            for term, column in zip(terms[first:], st.columns(_PER_ROW), strict=False):
                with column.container(border=True, height="stretch", gap="xxsmall"):
                    _show_term(lesson, term)


def _show_term(lesson: Lesson, term: Term) -> None:
    name, meaning, *other_names = lesson.text(term.section).splitlines()
    scene_link(term.address, f":violet[**{name}**]", open_tab(term.tab), *term.settings)
    st.markdown(meaning)
    for line in other_names:
        st.caption(line)
