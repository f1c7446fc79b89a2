"""Put a document on a page, or into one file that prints well and needs nothing else."""

from functools import cache

import streamlit as st

from dtlab.paper.markup import Markup, block, tag
from dtlab.paths import ASSETS
from dtlab.text.translate import current_language


def show_paper(*parts: Markup) -> None:
    st.html(f"<style>{_stylesheet('paper')}</style>{block('dt-paper', *parts)}")


def printable(title: str, *parts: Markup) -> str:
    """A whole HTML file. A browser prints it, or saves it as PDF."""
    return (
        f'<!doctype html><html lang="{current_language()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{_stylesheet('paper')}{_stylesheet('print')}</style></head>"
        f"<body>{block('dt-paper', *parts)}</body></html>"
    )


@cache
def _stylesheet(name: str) -> str:
    return (ASSETS / "paper" / f"{name}.css").read_text("utf-8")
