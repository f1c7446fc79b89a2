"""The system's Firefox as a visitor of the lab, driven over WebDriver BiDi on loopback.

Playwright drives only its own patched Firefox, which is not the one that students have.
"""

import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tools.browser import PATIENCE_MS, SETTLED
from tools.stage import Point

_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.prefetch-next": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.safebrowsing.update.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
# Without the first, a released Firefox ignores "services.settings.server".
_ENVIRONMENT = {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
_MOVES_PER_STRETCH = 4


class Firefox:
    """One tab. Its script errors land in `problems`."""

    def __init__(self, socket: ClientConnection) -> None:
        self.problems: list[str] = []
        self._socket, self._numbers = socket, itertools.count()
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        self._ask("browsingContext.setViewport", context=self._tab, viewport={"width": 1366, "height": 768})

    def open(self, url: str) -> None:
        """A page of the running lab."""
        self.go_to(url)
        self.settle()

    def go_to(self, url: str) -> None:
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def settle(self) -> None:
        self.evaluate(f"({SETTLED})({PATIENCE_MS})")

    def evaluate(self, expression: str) -> Any:
        """Its value, awaited, if JSON can hold it."""
        code = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        answer = self._ask(
            "script.evaluate", expression=code, target={"context": self._tab}, awaitPromise=True
        )
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self.evaluate(f"Boolean({condition})"):
            if time.monotonic() > deadline:
                raise TimeoutError(condition)
            time.sleep(0.05)

    def at_share(self, selector: str, across: float, down: float = 0.5) -> Point:
        box = self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start: Point, end: Point) -> None:
        """Press at `start` and move to `end`, with the button still down."""
        shares = [move / _MOVES_PER_STRETCH for move in range(_MOVES_PER_STRETCH + 1)]
        places = [[round(a + share * (b - a)) for a, b in zip(start, end, strict=True)] for share in shares]
        first, *others = ({"type": "pointerMove", "x": x, "y": y} for x, y in places)
        self._use_mouse([first, {"type": "pointerDown", "button": 0}, *others])

    def release(self) -> None:
        self._use_mouse([{"type": "pointerUp", "button": 0}])

    def _use_mouse(self, actions: Sequence[object]) -> None:
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[mouse])

    def _ask(self, method: str, **params: object) -> Any:
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(2 * PATIENCE_MS / 1000))).get("id") != number:
            if (
                message.get("params", {}).get("type") == "javascript"
                and message["params"]["level"] == "error"
            ):
                self.problems.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def running_firefox(program: str) -> Iterator[Firefox]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        prefs = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _OFFLINE.items())
        Path(profile, "user.js").write_text("".join(prefs), "utf-8")
        options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        environment = os.environ | _ENVIRONMENT | {"HOME": profile}
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(
            [program, *options, "about:blank"], env=environment, stdout=quiet, stderr=quiet
        )
        try:
            address = f"ws://127.0.0.1:{_port_of(process, Path(profile))}/session"
            with connect(address, proxy=None, max_size=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
            process.wait()


def _port_of(process: subprocess.Popen[bytes], profile: Path) -> int:
    """Firefox writes down the port that it took."""
    note, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + 2 * PATIENCE_MS / 1000
    while not (note.exists() and note.stat().st_size):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError("Firefox did not start.")
        time.sleep(0.05)
    return int(json.loads(note.read_text("utf-8"))["ws_port"])
