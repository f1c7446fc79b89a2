"""Streamlit's own page, scripts and stylesheet, and what the lab changes in them."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from dtlab.paths import ASSETS

STREAMLIT = Path(str(files("streamlit") / "static"))
_IMPORT = re.compile(r'(?:from|import)"\./([^"/]+\.js)"')


@cache
def html() -> str:
    return (STREAMLIT / "index.html").read_text("utf-8")


def main_script() -> str:
    return _named_in_html("js")


def main_stylesheet() -> str:
    return _named_in_html("css")


def _named_in_html(kind: str) -> str:
    return str(re.findall(rf"static/{kind}/index\.[\w-]+\.{kind}", html())[0])


def scripts_for(widgets: Iterable[str]) -> list[str]:
    """The addresses of the scripts that Streamlit fetches on first meeting these widgets."""
    folder = STREAMLIT / "static/js"
    names = [path.name for widget in widgets for path in folder.glob(f"{widget}.*.js")]
    for name in names:  # The list grows as it is read.
        imported = dict.fromkeys(_IMPORT.findall((folder / name).read_text("utf-8")))
        names += [other for other in imported if other not in names and other not in html()]
    return [f"static/js/{name}" for name in names]


# The stylesheet, with the small fonts of tools/fonts.py in place of Streamlit's large ones

FONTS = ASSETS / "fonts"
_REPLACED_FONT = re.compile(
    r"@font-face\{[^}]*/(SourceSansVF|SourceSerifVariable-Roman|MaterialSymbols)[^}]*\}"
)


@cache
def lab_stylesheet() -> str:
    theirs = (STREAMLIT / main_stylesheet()).read_text("utf-8")
    theirs = _REPLACED_FONT.sub("", theirs).replace("url(../media/", "url(../../static/media/")
    return theirs + (FONTS / "fonts.css").read_text("utf-8")


@cache
def stylesheet_folder() -> str:
    """The address of the stylesheet's and the fonts' folder. It changes with their contents."""
    digest = hashlib.sha256(lab_stylesheet().encode())
    for path in sorted(FONTS.glob("*.woff2")):
        digest.update(path.read_bytes())
    return f"page-files/{digest.hexdigest()[:12]}/"


# The script that translates Streamlit's own words, such as "Press Enter to apply", with its tables.


def word_tables() -> dict[str, dict[str, str]]:
    """For each language that has one, Streamlit's phrases and their translations."""
    paths = sorted(ASSETS.glob("locale/*/streamlit.toml"))
    return {path.parent.name: tomllib.loads(path.read_text("utf-8")) for path in paths}


@cache
def words_script() -> str:
    script = (ASSETS / "web/streamlit-words.js").read_text("utf-8")
    return f"const WORDS = {json.dumps(word_tables(), ensure_ascii=False)};\n{script}"


def words_address() -> str:
    return f"page-files/{hashlib.sha256(words_script().encode()).hexdigest()[:12]}/streamlit-words.js"
