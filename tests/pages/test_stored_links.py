"""A link leaves defaults out, so a stored link means the same only while they stay as they were.

A default in links_v1.json may change only together with a new link version that migrates the old one.
"""

import json
from pathlib import Path

import pytest

from dtlab.shell.settings import Setting
from tests.harness import open_page

RELEASED = json.loads(Path(__file__).with_name("links_v1.json").read_text("utf-8"))


def defaults_behind(link, monkeypatch):
    """The data that a link opens on, and the default of each setting that its page reads."""
    defaults, read = {}, Setting.value.fget

    def note_default(setting):
        defaults[setting.id] = None if setting.default is None else setting.spell(setting.default)
        return read(setting)

    monkeypatch.setattr(Setting, "value", property(note_default))
    app = open_page(link)
    assert not app.toast, "the link is damaged"
    key = app.session_state["dt-store"].page.data_key or ""
    defaults["data"] = key.partition("source='")[2].partition("'")[0] or key
    return {name: text for name, text in sorted(defaults.items()) if text and name not in {"lang", "present"}}


@pytest.mark.parametrize("link", RELEASED)
def test_a_version_1_link_opens_the_scene_that_it_did(link, monkeypatch):
    assert defaults_behind(link, monkeypatch).items() >= RELEASED[link].items()
