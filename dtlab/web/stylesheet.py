"""Streamlit's stylesheet, with the small fonts of tools/fonts.py in place of its large ones."""

import hashlib
import re
from functools import cache

from dtlab.paths import ASSETS
from dtlab.web import frontend

FONTS = ASSETS / "fonts"
_REPLACED_FONT = re.compile(
    r"@font-face\{[^}]*/(SourceSansVF|SourceSerifVariable-Roman|MaterialSymbols)[^}]*\}"
)


@cache
def text() -> str:
    theirs = (frontend.STREAMLIT / frontend.stylesheet()).read_text("utf-8")
    theirs = _REPLACED_FONT.sub("", theirs).replace("url(../media/", "url(../../static/media/")
    return theirs + (FONTS / "fonts.css").read_text("utf-8")


@cache
def folder() -> str:
    """The address of the stylesheet's and the fonts' folder. It changes with their contents."""
    digest = hashlib.sha256(text().encode())
    for path in sorted(FONTS.glob("*.woff2")):
        digest.update(path.read_bytes())
    return f"page-files/{digest.hexdigest()[:12]}/"
