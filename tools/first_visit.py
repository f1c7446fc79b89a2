"""What a browser with an empty cache receives, and how long it waits, until a page's first picture."""

import base64
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from playwright.sync_api import Browser

from tools.browser import new_visitor

# The end of the frame that draws the picture, with its fonts.
_PAINTED = """async () => {
  await document.fonts.ready;
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() / 1000;
}"""


@dataclass(frozen=True)
class Network:
    megabits_per_second: int
    round_trip_ms: int


@dataclass
class Visit:
    """Bytes are as sent: compressed, and with their headers. A chart can come after the first picture."""

    files: list[tuple[str, int]] = field(default_factory=list)
    message_bytes: int = 0
    seconds: float = 0
    seconds_to_charts: float = 0

    @property
    def n_bytes(self) -> int:
        return sum(size for _url, size in self.files) + self.message_bytes


def first_visit(browser: Browser, url: str, network: Network | None = None) -> Visit:
    problems: list[str] = []
    page = new_visitor(browser, problems)
    page.context.unroute_all()  # A route would turn the browser's cache off, and slow each request.
    visit, urls = Visit(), dict[str, str]()

    def asked(event: dict[str, Any]) -> None:
        urls[event["requestId"]] = event["request"]["url"]

    def loaded(event: dict[str, Any]) -> None:
        if event["encodedDataLength"]:
            visit.files.append((urls[event["requestId"]], event["encodedDataLength"]))

    def heard(event: dict[str, Any]) -> None:
        visit.message_bytes += len(base64.b64decode(event["response"]["payloadData"]))

    session = page.context.new_cdp_session(page)
    session.on("Network.requestWillBeSent", asked)
    session.on("Network.loadingFinished", loaded)
    session.on("Network.webSocketFrameReceived", heard)
    session.send("Network.enable")
    if network:
        speeds = dict.fromkeys(
            ["downloadThroughput", "uploadThroughput"], network.megabits_per_second * 1e6 / 8
        )
        conditions = {"offline": False, "latency": network.round_trip_ms, **speeds}
        session.send("Network.emulateNetworkConditions", conditions)
    with closing(page.context):
        page.goto(url, wait_until="commit")
        page.wait_for_function("() => document.querySelector('.dt-stage[data-step]') !== null")
        visit.seconds = page.evaluate(_PAINTED)
        page.wait_for_function("() => document.querySelector('.dt-stage[data-signature]') !== null")
        visit.seconds_to_charts = page.evaluate(_PAINTED)
    if problems:
        raise RuntimeError("\n".join(problems))
    return visit
