"""The glossary's search box, and the terms that it finds."""

import re
import unicodedata

import streamlit as st

from dtlab.lessons.glossary.terms import GROUPS, Term
from dtlab.shell.lesson import Lesson, scene_link
from dtlab.shell.settings import Words, open_tab
from dtlab.text.prose import read_sections
from dtlab.text.translate import LANGUAGES, N_, _, use_language

FIND = Words("find", N_("Find a term"), default="", scope="page")

_PER_ROW = 3


def choose_words() -> str:
    return FIND.input(placeholder=_(FIND.label), label_visibility="collapsed", width=320)


def show_terms(lesson: Lesson, wanted: str) -> None:
    """The terms that have the words `wanted`, group by group."""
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


# Finding entries, however their words are spaced, hyphenated or capitalised


# Chinese has no spaces, so a run of it is one word here, which may stand anywhere in an entry.
_WORD = re.compile(r"[a-z0-9]+|[^\W_a-z0-9]+")
# After three letters or more, these may differ between what is typed and what is written.
_ENDING = re.compile(r"(?<=[a-z]{3})(?:s|e|ed|ily)$")


def sections_with(wanted: str) -> set[str]:
    """The entries that have all the words, in any language: students meet many terms in English first."""
    words, found = _words(wanted), set()
    for language in LANGUAGES:
        with use_language(language):
            entries = read_sections("glossary")
        found |= {name for name, text in entries.items() if _has(" ".join(_words(text)), words)}
    return found


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _has(entry: str, words: list[str]) -> bool:
    """So "look ahead" finds "lookahead", and "validated" finds "validation"."""
    stems = (_ENDING.sub("", word) for word in words)
    return _starts_a_word("".join(words), entry) or all(_starts_a_word(stem, entry) for stem in stems)


def _starts_a_word(start: str, entry: str) -> bool:
    """So "crossvalidation" finds "cross validation", but "mse" does not find "themselves"."""
    boundary = "(?<![a-z0-9])" if start.isascii() else ""
    return re.search(boundary + " ?".join(start), entry) is not None
