"""The address bar is the lesson: the one codec between settings and links (docs/links.md)."""

from collections.abc import Mapping

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dtlab.shell.pages import Page, find_page
from dtlab.shell.store import APP_SETTINGS, DATA_SETTINGS, TAB, Entry, Store, store
from dtlab.text.translate import _

VERSION = "1"
LONGEST_LINK = 16_000
OWN_DATA = ("upload", "drawing")


def encode(visitor: Store) -> dict[str, str]:
    """The query of a link to the visitor's page. Beside their own data, a setting could quote it."""
    entries = visitor.shared | visitor.page.entries
    if is_private(visitor):
        entries = {name: entry for name, entry in entries.items() if name in {*APP_SETTINGS, TAB}}
    return versioned({name: entry.text for name, entry in sorted(entries.items()) if entry.text})


def versioned(texts: Mapping[str, str]) -> dict[str, str]:
    return {"v": VERSION, **texts} if texts else {}


def decode(query: Mapping[str, str]) -> dict[str, Entry] | None:
    """A link's entries, or None if it is unreadable. Each is checked later, by the setting that reads it."""
    if query.get("v", VERSION) != VERSION or sum(map(len, [*query, *query.values()])) > LONGEST_LINK:
        return None
    return {name: Entry(text, None) for name, text in query.items() if name != "v"}


def is_private(visitor: Store) -> bool:
    return visitor.page.private or find_page(visitor.address).private


def arrive(page: Page) -> None:
    """Note which page is open, and take the settings from the address if the visitor came by a link."""
    # Any call into Streamlit can end a run, so all is read before the store changes: no link is half taken.
    visitor, query, context = store(), st.query_params.to_dict(), get_script_run_ctx()
    is_new, moved = visitor.is_new, visitor.address != page.address
    visitor.address, visitor.is_new = page.address, False
    if context and context.is_history_navigation:
        # Back and Forward undo and redo within a page, except what the address could not hold.
        is_link = not moved and not is_private(visitor)
    else:
        is_link = moved and bool(query)
    if is_new or is_link:
        entries, visitor.told_of_damage = decode(query), False
        (_start_visit if is_new else _follow_link)(visitor, entries or {})
        if entries is None:
            report_damage()


def _start_visit(visitor: Store, entries: dict[str, Entry]) -> None:
    visitor.shared = {name: entries.pop(name) for name in APP_SETTINGS if name in entries}
    visitor.page.entries = entries


def _follow_link(visitor: Store, entries: dict[str, Entry]) -> None:
    """Set the link's scene on its page, and leave the language and the other pages as they are."""
    app_wide = set(APP_SETTINGS) - set(DATA_SETTINGS)
    visitor.start_scene({name: entry for name, entry in entries.items() if name not in app_wide})


def update_address() -> None:
    query = encode(store())
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def report_damage() -> None:
    if not store().told_of_damage:
        store().told_of_damage = True
        st.toast(
            _("Part of this link could not be read, so the defaults stand in for it."),
            icon=":material/link_off:",
            duration="infinite",
        )
