"""The way into the lessons: the short course with the visitor's progress, and the reference shelf."""

import streamlit as st

from dtlab.course.format import short_course
from dtlab.shell.pages import REFERENCE, all_pages
from dtlab.shell.progress import has_seen, step_button
from dtlab.text.escape import escape_markdown
from dtlab.text.prose import for_reader
from dtlab.text.translate import _


def show_contents() -> None:
    course, shelf = st.container(key="dt-contents").columns(2, gap="large")
    with course.container(gap=None):
        _show_course()
    with shelf.container(gap=None):
        _show_shelf()


def _show_course() -> None:
    course = short_course()
    seen = [has_seen(step) for step in course.steps]
    count = _("Seen so far: {seen} of {steps}.").format(seen=sum(seen), steps=len(seen))
    st.subheader(escape_markdown(course.title), anchor=False)
    st.caption(f"{for_reader(course.words)}  \n**{count}**")
    for number, (step, is_seen) in enumerate(zip(course.steps, seen, strict=True), 1):
        with st.container(key=f"dt-entry-step-{'seen' if is_seen else 'new'}-{number}", gap=None):
            mark = f" :small[:material/check: {_('seen')}]" if is_seen else ""
            step_button(step, escape_markdown(step.title) + mark, f"listed-{number}", type="tertiary")
            st.caption(for_reader(step.words))


def _show_shelf() -> None:
    st.subheader(_(REFERENCE), anchor=False)
    st.caption(_("Each of these stands by itself. Open one when you have its question."))
    for page in all_pages():
        if page.group == REFERENCE:
            with st.container(key=f"dt-entry-page-{page.address}", gap=None):
                st.page_link(page.script, label=_(page.title))
                st.caption(_(page.about))
