"""The script that translates Streamlit's own words, such as "Press Enter to apply", with its tables."""

import hashlib
import json
import tomllib
from functools import cache

from dtlab.paths import ASSETS


def tables() -> dict[str, dict[str, str]]:
    """For each language that has one, Streamlit's phrases and their translations."""
    paths = sorted(ASSETS.glob("locale/*/streamlit.toml"))
    return {path.parent.name: tomllib.loads(path.read_text("utf-8")) for path in paths}


@cache
def text() -> str:
    script = (ASSETS / "web/streamlit-words.js").read_text("utf-8")
    return f"const WORDS = {json.dumps(tables(), ensure_ascii=False)};\n{script}"


def address() -> str:
    return f"page-files/{hashlib.sha256(text().encode()).hexdigest()[:12]}/streamlit-words.js"
