"""What a download button of dtlab/shell/downloads.py hands to the browser, on a page run without one."""

import json

from tests.harness import press


def files_sent(app):
    """The name and bytes of each file that the page is sending."""
    components = [element.proto for element in app.get("bidi_component")]
    messages = [each.bytes.split(b"\n", 1) for each in components if each.component_name == "download"]
    return {json.loads(header)["name"]: content for header, content in messages}


def download(app, key):
    """Press the button, and return the name and bytes of its file."""
    (file,) = files_sent(press(app, key)).items()
    app.session_state["dt-downloads"].clear()  # As the browser's answer would.
    return file
