"""What a link opens, in a form that can be frozen. To freeze a page's links of the present version again:

python -m tests.stored_links / /splits
"""

import json
import sys
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode

from dtlab.shell.link import VERSION
from dtlab.shell.settings import Setting
from tests.harness import click_tab, components, open_page, tab_labels

FOLDER = Path(__file__).with_name("pages")


def frozen(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def settings_behind(link):
    """The data that a link opens on, and the value of each setting that its page reads."""
    values, read = {}, Setting.value.fget

    def note_value(setting):
        value = read(setting)
        values[setting.id] = None if value is None else setting.spell(value)
        return value

    with patch.object(Setting, "value", property(note_value)):
        app = open_page(link)
    assert not app.toast, "the link is damaged"
    key = app.session_state["dt-store"].page.data_key or ""
    values["data"] = key.partition("source='")[2].partition("'")[0] or key
    return {name: text for name, text in sorted(values.items()) if text and name not in {"lang", "present"}}


def pictures_of(app):
    """Each picture in outline: its step, its kinds of panel, its curves, and its lines of arithmetic."""
    outlines = []
    for message in components(app, "stage"):
        header, scene = map(json.loads, message.bytes.splitlines())
        panels, steps = _panels(scene["layout"]), scene["steps"] or {"values": [], "label": ""}
        outlines.append(
            {
                "slider": [steps["label"], header["order"]["step"], len(steps["values"])],
                "panels": sorted(panel["kind"] for panel in panels),
                "traces": sum(len(panel["figure"]["data"]) for panel in panels if panel["kind"] == "chart"),
                "lines": sum(len(panel["lines"]) for panel in panels if panel["kind"] == "text"),
            }
        )
    return outlines


def _panels(layout):
    return [panel for part in layout["parts"] for panel in _panels(part)] if "parts" in layout else [layout]


def _links_to_every_tab(path):
    app = open_page(path)
    tabs = [{}, *({"tab": click_tab(app, label).query_params["tab"]} for label in tab_labels(app)[1:])]
    return [f"{path}?{urlencode({'v': VERSION} | tab)}" for tab in tabs]


def freeze(paths):
    name = f"links_v{VERSION}"
    links = {link: each for link, each in frozen(name).items() if link.partition("?")[0] not in paths}
    links |= {link: settings_behind(link) for path in paths for link in _links_to_every_tab(path)}
    lines = [f" {json.dumps(link)}: {json.dumps(settings)}" for link, settings in sorted(links.items())]
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    freeze(sys.argv[1:])
