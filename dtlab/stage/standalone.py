"""A scene and its player as one HTML file that needs no server and no network."""

import base64
import json
import posixpath
import re
from string import Template

from dtlab.stage import bundle
from dtlab.stage.panels.chart import ChartPanel
from dtlab.stage.parts import panels_of
from dtlab.stage.scene import Scene, View
from dtlab.text.escape import escape_html
from dtlab.text.translate import current_language

_RELATIVE_IMPORT = re.compile(r'(?<=from ")\.[^"]+(?=")')


def standalone_html(scene: Scene, view: View | None = None) -> str:
    """The page opens at `view`, or as the scene starts."""
    view = view or View(scene.start)
    has_chart = any(isinstance(panel, ChartPanel) for panel in panels_of(scene.layout))
    return Template((bundle.FOLDER / "standalone.html").read_text("utf-8")).substitute(
        language=current_language(),
        title=escape_html(scene.title),
        stylesheet=bundle.stylesheet(),
        imports=json.dumps({"imports": _inlined_modules()}),
        plotly=f"<script>{bundle.PLOTLY.read_text('utf-8')}</script>" if has_chart else "",
        scene=_for_script(scene.json),
        view=_for_script(json.dumps({"step": scene.clip(view.step), **view.choices})),
    )


def _for_script(json_text: str) -> str:
    """Only "<" could end the script element that holds it."""
    return json_text.replace("<", r"\u003c")


def _inlined_modules() -> dict[str, str]:
    """An import map from "stage/NAME.js" to the module's text."""
    return {
        f"stage/{name}": _data_url(name, path.read_text("utf-8")) for name, path in bundle.modules().items()
    }


def _data_url(name: str, source: str) -> str:
    # A data URL has no folder, so its relative imports must become names from the map.
    folder = posixpath.dirname(f"stage/{name}")
    source = _RELATIVE_IMPORT.sub(lambda found: posixpath.normpath(f"{folder}/{found[0]}"), source)
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(source.encode()).decode()
