"""Streamlit's own page and scripts, as they lie in its package."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

STREAMLIT = Path(str(files("streamlit") / "static"))
_IMPORT = re.compile(r'(?:from|import)"\./([^"/]+\.js)"')


@cache
def html() -> str:
    return (STREAMLIT / "index.html").read_text("utf-8")


def main_script() -> str:
    return _named_in_html("js")


def stylesheet() -> str:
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
