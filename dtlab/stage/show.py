"""Put a scene on a Streamlit page, and hear back from it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dtlab.stage import bundle
from dtlab.stage.routes import FOLDER_NAME
from dtlab.stage.scene import Scene
from dtlab.stage.standalone import standalone_html
from dtlab.text.translate import _, in_current_language


@dataclass
class _Position:
    """Where one visitor's stage stands.

    The browser moves only when `order` changes. A released slider leaves the order as it is, so the message
    to the browser stays the same, is not sent again, and cannot pull back a hand that has moved on.
    """

    step: int = 0
    order: dict[str, object] = field(default_factory=dict)
    asked: int | None = None
    signature: str = ""
    slider: tuple[int, int] = (0, 0)

    def follow(self, scene: Scene, asked: int | None, mounted: bool) -> None:
        slider = (scene.n_steps, scene.start)
        rebuilt = scene.signature != self.signature or not mounted
        step = self.step
        if asked is not None and (rebuilt or asked != self.asked):
            step = scene.clip(asked)
        elif asked != self.asked or slider != self.slider:
            step = scene.start
        if rebuilt or step != self.step:
            self.order = {"id": uuid4().hex, "step": step}
        self.step, self.asked, self.signature, self.slider = step, asked, scene.signature, slider


def show_stage(
    scene: Scene,
    key: str,
    *,
    step: int | None = None,
    on_step: Callable[[int], object] | None = None,
    on_select: Callable[[int], object] | None = None,
    on_event: Callable[[str, Any], object] | None = None,
    uploaded: bool = False,
) -> int:
    """Show the scene with its download button, and return the step at which it stands.

    Changing `step` moves the slider; None leaves it to the scene and the visitor. The callbacks run before
    the page does: `on_step` when the slider is released, `on_select` with a chosen node, and `on_event` with
    the name and value of whatever else a panel sends. `uploaded` says that the scene holds a visitor's rows.
    """
    widget = f"stage-{key}"
    position: _Position = st.session_state.setdefault(f"{widget}-position", _Position())
    position.follow(scene, step, mounted=widget in st.session_state)

    def released(step: int) -> None:
        position.step = scene.clip(step)
        if on_step:
            on_step(position.step)

    header = {
        "key": key,
        "files": _files_url(),
        "signature": scene.signature,
        "height": scene.height,
        "order": position.order,
    }
    with st.container(key=f"dt-staged-{key}", gap=None):
        _component()(
            key=widget,
            data=f"{json.dumps(header)}\n{scene.json}".encode(),
            on_step_change=_hearing(widget, "step", released),
            on_select_change=_hearing(widget, "select", on_select),
            on_event_change=_hearing(widget, "event", on_event),
        )
        _offer_download(scene, key, position.step, uploaded)
    return position.step


def _hearing(widget: str, name: str, callback: Callable[..., object] | None) -> Callable[[], None]:
    """A widget callback that passes on the arguments of the browser's message `name`."""

    def hear() -> None:
        # A message that arrives together with a change of page finds its widget gone.
        arguments = st.session_state.get(widget, {}).get(name)
        if callback and arguments:
            callback(*arguments)

    return hear


def _offer_download(scene: Scene, key: str, step: int, uploaded: bool) -> None:
    """An icon in the stage's corner; but a file that will hold uploaded rows says so in full."""
    look = "told" if uploaded else "icon"
    with st.container(key=f"stage-download-{look}-{key}", horizontal=True, horizontal_alignment="right"):
        st.download_button(
            _("Download this picture, with any rows of yours in it")
            if uploaded
            else _("Download this picture"),
            data=in_current_language(lambda: standalone_html(scene, step)),
            file_name=f"{key}.html",
            mime="text/html",
            key=f"stage-file-{key}",
            help=_("Download one HTML file that stays live with no server and no network."),
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )


@cache
def _component() -> ComponentRenderer:
    js, css = ((bundle.FOLDER / f"streamlit.{suffix}").read_text("utf-8") for suffix in ("js", "css"))
    return st.components.v2.component("stage", js=js, css=css, isolate_styles=False)


@cache
def _files_url() -> str:
    """Relative, as Streamlit's own files are: a proxy may add a prefix that the server never sees."""
    return f"./{FOLDER_NAME}/{bundle.version()}/"
