"""One visitor's settings, kept as the text that a link holds."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dtlab.shell.pages import START

# How long a value lasts: on every page, on its own page, or on its own page until the data changes.
Scope = Literal["app", "page", "data"]

TAB = "tab"
DATA_SETTINGS = ("data", "data.rows", "data.noise", "data.seed")
APP_SETTINGS = ("lang", "present", *DATA_SETTINGS)


@dataclass
class Entry:
    """A value as text; empty for the default. Its scope is None from a link until a setting has read it."""

    text: str
    scope: Scope | None


@dataclass
class PageState:
    entries: dict[str, Entry] = field(default_factory=dict)
    data_key: str | None = None
    private: bool = False

    def forget_data_settings(self, keep: Collection[str] = ()) -> None:
        self.entries = {
            name: entry
            for name, entry in self.entries.items()
            if entry.scope in {"app", "page"} or name in keep or name == TAB
        }

    def use_data(self, key: str, *, private: bool) -> None:
        """Settings made for other data lapse. Those of a fresh link or scene are meant for this data."""
        if self.data_key not in {None, key}:
            self.forget_data_settings()
        self.data_key, self.private = key, private


@dataclass
class Store:
    """A page's own entry hides the app-wide one, so a scene can change the data on its page alone."""

    address: str = START
    is_new: bool = True
    told_of_damage: bool = False
    shared: dict[str, Entry] = field(default_factory=dict)
    pages: dict[str, PageState] = field(default_factory=dict)
    kept: dict[str, str] = field(default_factory=dict)

    @property
    def page(self) -> PageState:
        return self.pages.setdefault(self.address, PageState())

    def get(self, name: str) -> Entry | None:
        return self.page.entries.get(name) or self.shared.get(name)

    def put(self, name: str, text: str, scope: Scope) -> None:
        if scope == "app":
            for page in self.pages.values():
                page.entries.pop(name, None)
        (self.shared if scope == "app" else self.page.entries)[name] = Entry(text, scope)

    def start_scene(self, entries: dict[str, Entry]) -> None:
        """Put the page back to its defaults, the lesson's own data included, apart from `entries`."""
        defaults = {name: Entry("", "app") for name in DATA_SETTINGS}
        self.pages[self.address] = PageState(defaults | entries)


def has_visitor() -> bool:
    """False in the command, in a worker process and while a lazy download is being made."""
    return get_script_run_ctx(suppress_warning=True) is not None


def store() -> Store:
    if "dt-store" not in st.session_state:
        st.session_state["dt-store"] = Store()
    visitor: Store = st.session_state["dt-store"]
    return visitor
