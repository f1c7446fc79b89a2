"""Gettext in the language of whoever is asking.

One process serves many visitors, so the language is looked up at each call, never stored in a global.
"""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import ParamSpec, TypeVar

from dtcore.notes import Note
from dtlab.paths import ASSETS

P = ParamSpec("P")
R = TypeVar("R")

SOURCE_LANGUAGE = "en"
LANGUAGES = {"en": "English", "zh": "中文"}

_forced_language: ContextVar[str | None] = ContextVar("forced_language", default=None)
_language_sources: list[Callable[[], str | None]] = []


def _(message: str) -> str:
    """`message` in the current language."""
    return _translations(current_language()).gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of a message that suits `count`, in the current language."""
    return _translations(current_language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a module-level string for translation; `_` translates it when it is shown."""
    return message


def word(note: Note) -> str:
    """A note from the core as plain text in the current language. Notes among its parameters are too."""
    params = {name: word(value) if isinstance(value, Note) else value for name, value in note.params.items()}
    return _(note.template).format(**params)


def current_language() -> str:
    """The language forced by `use_language`, else the visitor's, else English."""
    visitors = (source() for source in _language_sources)
    return _forced_language.get() or next(filter(None, visitors), SOURCE_LANGUAGE)


def follow_language(source: Callable[[], str | None]) -> None:
    """Ask `source` for the visitor's language from now on. It answers None where there is no visitor."""
    _language_sources[:] = [source]


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """Speak `language` inside the block, in this thread only."""
    token = _forced_language.set(language)
    try:
        yield
    finally:
        _forced_language.reset(token)


def in_current_language(function: Callable[P, R]) -> Callable[P, R]:
    """Tie `function` to the current language, for a call made later on another thread, such as a download."""
    language = current_language()

    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        with use_language(language):
            return function(*args, **kwargs)

    return call


@cache
def _translations(language: str) -> gettext.NullTranslations:
    """All of a language's .po files as one catalogue, compiled in memory."""
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=language, fuzzy=False)
    for path in sorted((ASSETS / "locale" / language).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file, locale=language):
                if message.id and message.string:
                    merged[message.id] = message
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
