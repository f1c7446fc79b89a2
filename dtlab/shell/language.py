"""Each visitor's language: their choice, else their browser's."""

import streamlit as st

from dtlab.shell.settings import Pick
from dtlab.shell.store import has_visitor, store
from dtlab.text.translate import LANGUAGES, N_, SOURCE_LANGUAGE


def visitor_language() -> str | None:
    if not has_visitor():
        return None
    if (choice := store().read("lang", "app")) in LANGUAGES:
        return choice
    browser = (st.context.locale or "").partition("-")[0].lower()
    return browser if browser in LANGUAGES else SOURCE_LANGUAGE


def language_switch() -> None:
    default = visitor_language() or SOURCE_LANGUAGE
    setting = Pick("lang", N_("Language"), default=default, options=LANGUAGES, scope="app")
    setting.segments(label_visibility="collapsed", size="small")
