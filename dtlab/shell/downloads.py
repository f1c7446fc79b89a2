"""A download button whose file agrees with the screen.

Streamlit's own button hands over what the run before the click registered, and so misses a field that the
click itself commits. Here the click starts a run, that run makes the file, and the browser then saves it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dtcore.notes import InputError
from dtlab.paths import ASSETS
from dtlab.shell.errors import show_error
from dtlab.text.translate import _


@dataclass
class _Download:
    """One click. It lasts until the browser has saved the file, since any run can be cut short."""

    id: str = field(default_factory=lambda: uuid4().hex)
    message: bytes | None = None


def download_button(
    label: str, make: Callable[[], str | bytes], file_name: str, mime: str, *, key: str, **options: Any
) -> None:
    """`make` is called only after a click, within the page's run, and may raise InputError.

    `key` must not depend on what the visitor can type. `options` are those of `st.button`.
    """
    downloads: dict[str, _Download] = st.session_state.setdefault("dt-downloads", {})

    def begin() -> None:
        downloads[key] = _Download()

    def end() -> None:
        downloads.pop(key, None)

    def saved(download: _Download) -> None:
        # The browser's word that it has one file can arrive together with a click for the next.
        if downloads.get(key) is download:
            end()

    # Streamlit drops the key of a button that has left the page. Its file must not arrive on a later visit.
    if key not in st.session_state or options.get("disabled"):
        end()
    # What follows the button comes and goes. Inside a container, it moves nothing else on the page.
    with st.container(key=f"dt-download-{key}", width="content", gap=None):
        st.button(label, key=key, on_click=begin, icon=options.pop("icon", ":material/download:"), **options)
        if download := downloads.get(key):
            try:
                download.message = download.message or _message(download.id, file_name, mime, make)
            except Exception as error:
                end()
                if not isinstance(error, InputError):
                    raise
                show_error(error)
            else:
                with st.container(key=f"dt-script-download-{key}"):
                    _component()(
                        key=f"download-{download.id}",
                        data=download.message,
                        on_saved_change=partial(saved, download),
                    )


def _message(download_id: str, file_name: str, mime: str, make: Callable[[], str | bytes]) -> bytes:
    """A line of JSON, then the file."""
    with st.spinner(_("Making the file…"), width="content"):
        content = make()
    header = json.dumps({"id": download_id, "name": file_name, "type": mime})
    return f"{header}\n".encode() + (content.encode() if isinstance(content, str) else content)


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("download", js=(ASSETS / "shell/download.js").read_text("utf-8"))
