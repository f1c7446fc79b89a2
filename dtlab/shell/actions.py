"""A button that acts on what was on screen when it was clicked, once."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dtlab.paths import ASSETS
from dtlab.shell.cache import digest
from dtlab.shell.scripts import run_script


def action_button(
    label: str, action: Callable[[], object] | None, *, key: str, about: object, **options: Any
) -> None:
    """`about` is whatever decides what `action` does. A click made while it was otherwise is ignored.

    The action runs here and not in a callback, so after every change that arrived with the click. The page
    then starts again. Without an action, the button is disabled. A page with such buttons calls
    `ignore_double_clicks` once.
    """
    clicks: dict[str, str] = st.session_state.setdefault("dt-clicks", {})
    widget = f"dt-action-{key}-{digest(about)[:12]}"
    st.button(
        label, key=widget, on_click=clicks.update, args=({key: widget},), disabled=not action, **options
    )
    if clicks.get(key) == widget and action:
        try:
            action()
        except Exception:  # A run that is only cut short raises none, and so leaves the click to the next.
            del clicks[key]
            raise
        del clicks[key]
        st.rerun()
    clicks.pop(key, None)


def ignore_double_clicks() -> None:
    """Only the browser can tell a double click from two, once a quick server has redrawn between them."""
    run_script("actions", (ASSETS / "shell/actions.js").read_text("utf-8"))
