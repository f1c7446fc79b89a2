"""Sliders that redraw the page while they are dragged.

Streamlit's slider speaks only on release. assets/shell/slider.js reports the values on the way, each once
the page has answered the one before, and the slider's setting takes them as it would a release.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dtlab.paths import ASSETS

_KEY = "dt-drag"
_DRAWN = "dt-sliders"


def follow_slider(key: str, options: dict[str, Any], keep: Callable[[Any], None]) -> None:
    """Call `keep` with each value that the slider `key`, drawn with `options`, is dragged past."""
    listed: Sequence[object] | None = options.get("options")

    def moved(number: float) -> None:
        # The browser knows a list's options only by their places.
        keep(listed[int(number)] if listed else type(options["value"])(number))

    st.session_state.setdefault(_DRAWN, {})[_class_of(key)] = moved


def is_dragged(key: str | None = None) -> bool:
    """Whether a hand is on the slider `key`, or on any. Its widget is then behind its setting."""
    drag = _last_report()
    return bool(drag.get("held")) and (key is None or drag["slider"] == _class_of(key))


def hear_drags() -> None:
    """Call it last in every run: its arrival tells the browser that the page has been drawn."""
    sliders: dict[str, Callable[[float], None]] = st.session_state.pop(_DRAWN, {})

    def hear() -> None:
        drag = _last_report()
        if moved := sliders.get(drag.get("slider", "")):
            moved(drag["value"])

    if sliders:
        data = {"sliders": list(sliders), "answered": _last_report().get("number")}
        with st.container(key="dt-script-drag"):
            _component()(key=_KEY, data=data, on_drag_change=hear)


def _last_report() -> dict[str, Any]:
    return st.session_state.get(_KEY, {}).get("drag") or {}


def _class_of(key: str) -> str:
    """The CSS class that Streamlit gives a widget."""
    return "st-key-" + re.sub(r"[^\w-]", "-", key, flags=re.ASCII)


@cache
def _component() -> ComponentRenderer:
    js, css = ((ASSETS / f"shell/slider.{suffix}").read_text("utf-8") for suffix in ("js", "css"))
    return st.components.v2.component("drag", js=js, css=css, isolate_styles=False)
