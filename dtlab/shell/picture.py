"""A stage whose step and other choices are settings, and so part of the link and of its download."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dtlab.shell.downloads import download_button
from dtlab.shell.link import is_private
from dtlab.shell.settings import Custom
from dtlab.shell.store import Scope, store
from dtlab.stage.parts import PanelChoice
from dtlab.stage.scene import Playable, View
from dtlab.stage.show import show_stage
from dtlab.stage.standalone import standalone_html


def step_of(key: str, scope: Scope = "data") -> Custom[int | None]:
    """Where the slider of the picture `key` stands; None for the scene's own start."""
    return Custom(f"{key}.step", default=None, read=_read_step, scope=scope)


def show_picture(
    scene: Playable,
    key: str,
    *,
    scope: Scope = "data",
    on_select: Callable[[int], object] | None = None,
    on_event: Callable[[str, Any], object] | None = None,
) -> int:
    """Show `scene` with its downloads, and return the step at which it stands.

    `scope="page"` is for a picture that does not show the page's data.
    """
    step = step_of(key, scope)
    choices = {name: _setting_of(f"{key}.{name}", choice, scope) for name, choice in scene.choices.items()}
    settings: dict[str, Custom[Any]] = {"step": step, **choices}

    def keep(changes: Mapping[str, Any]) -> None:
        for name in changes.keys() & settings.keys():
            settings[name].set(changes[name])

    view = View(
        scene.start if step.value is None else scene.clip(step.value),
        {name: text for name, setting in choices.items() if (text := setting.value)},
    )
    with st.container(key=f"dt-staged-{key}", gap=None):
        show_stage(scene, key, view, on_change=keep, on_select=on_select, on_event=on_event)
        _offer_download(scene, key, view)
    return view.step


def _read_step(text: str) -> int:
    if not text.isdecimal():
        raise ValueError("a step is a whole number")
    return int(text)


def _setting_of(name: str, choice: PanelChoice, scope: Scope) -> Custom[str]:
    def read(text: str) -> str:
        if not re.fullmatch(choice.pattern, text, re.ASCII):
            raise ValueError(f"{name} is damaged")
        return text

    return Custom(name, default="", read=read, scope=scope if choice.of_data else "page")


def _offer_download(scene: Playable, key: str, view: View) -> None:
    """A hidden button, which the stage's menu presses. Its key tells that menu to warn of uploaded rows."""
    rows = "uploaded" if is_private(store()) else "public"
    with st.container(key=f"stage-download-{rows}-{key}"):
        download_button(
            "HTML", lambda: standalone_html(scene, view), f"{key}.html", "text/html", key=f"stage-file-{key}"
        )
