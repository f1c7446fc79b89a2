"""Users' text stays text: one function for each medium that would otherwise read it as markup."""

import html
import re

_ASCII_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_LINE_BREAKS = re.compile(r"\s*[\r\n]\s*")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")
# Streamlit finds links, :icons: and arrows in the text that is left after backslashes are removed.
_FOUND_AFTER_PARSING = re.compile(
    r"(?<=:)(?=[\w/+-])|(?<=www)(?=\.)|(?=@)|(?<=[<>-])(?=[-=>])|(?<=~)(?==)", re.IGNORECASE
)
_WORD_JOINER = "\u2060"


def escape_markdown(text: object) -> str:
    """For `st.write`, messages, captions, and the labels and options of buttons, radios and tabs."""
    line = _LINE_BREAKS.sub(" ", str(text)).strip()
    return _ASCII_PUNCTUATION.sub(r"\\\g<0>", _FOUND_AFTER_PARSING.sub(_WORD_JOINER, line))


def escape_html(text: object) -> str:
    """For HTML and SVG, in content or in a quoted attribute."""
    return html.escape(printable_text(text))


def escape_plotly(text: object) -> str:
    """For Plotly's titles, names and hover text, which read tags and `%{field}` but not `&quot;`."""
    return html.escape(printable_text(text), quote=False).replace("%{", "%&#123;")


def escape_dot(text: object) -> str:
    """For an HTML-like label of Graphviz, which reads \\N and its kin even there, and needs some text."""
    escaped = escape_html(text).replace("\\", "\\\\").replace("]", "&#93;").replace("\n", "<BR/>")
    return escaped if escaped.strip() else "&#160;"


def escape_dot_tooltip(text: object) -> str:
    """For a tooltip of Graphviz, which reads entities, and backslashes twice over."""
    return escape_html(text).replace("\\", "\\" * 4)


def printable_text(text: object) -> str:
    """XML cannot hold control characters, even escaped."""
    return _CONTROL_CHARACTERS.sub("\ufffd", str(text))
