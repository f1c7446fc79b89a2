"""Find entries by the words that people type, however they space, hyphenate or capitalise them."""

import re
import unicodedata

from dtlab.text.prose import read_sections
from dtlab.text.translate import LANGUAGES, use_language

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
