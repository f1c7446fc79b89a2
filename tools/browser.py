"""Chromium as a visitor of the lab, noting everything that goes wrong."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, Route, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
_OUTSIDE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost)[:/])")
PATIENCE_MS = 60_000

# Streamlit's page shows no sign of a run until the server has begun it, which a busy one may be slow to do.
_NOTE_UNANSWERED = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    window.dtUnansweredSince = performance.now();
    this.addEventListener("message", () => delete window.dtUnansweredSince, { once: true });
    send.call(this, message);
  };
}"""

# Resolves once the script has been finished, with nothing stale or loading, for a quarter of a second.
SETTLED = """patience => new Promise((resolve, reject) => {
  const start = performance.now();
  let calmSince = start;
  const timer = setInterval(() => {
    const now = performance.now();
    const done = document.querySelector('[data-test-script-state="notRunning"] .st-key-dt-toolbar');
    const busy = document.querySelector(`[data-stale="true"], [data-testid="stSkeleton"],
      [class*="st-key-stage-"]:has(.stBidiComponent):not(:has(.dt-stage[data-signature]))`);
    // A few kinds of message are never answered.
    if (!done || busy || now - window.dtUnansweredSince < 5000) calmSince = now;
    if (now - calmSince > 250) {
      clearInterval(timer);
      const hosts = [...document.querySelectorAll(".dt-stage")].map((stage) => stage.parentElement);
      // A stage under a held pointer takes its next scene only when that lifts.
      const drawn = Promise.allSettled(hosts.map((host) => host.updating));
      Promise.race([drawn, new Promise((late) => setTimeout(late, 5000))]).then(() => resolve());
    }
    if (now - start > patience) { clearInterval(timer); reject(new Error("the page never settled")); }
  }, 20);
})"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def running_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


def new_visitor(browser: Browser, problems: list[str], **context: Any) -> Page:
    """A tab that shares nothing with any other. Script errors and outside requests land in `problems`."""
    options: dict[str, Any] = {"viewport": {"width": 1366, "height": 768}, "locale": "en-US"} | context
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(PATIENCE_MS)

    def refuse(route: Route) -> None:
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    page.context.add_init_script(_NOTE_UNANSWERED)
    page.context.route(_OUTSIDE, refuse)
    page.on("pageerror", lambda error: problems.append(f"page error: {error.stack or error}"))
    return page


def messages_sent(page: Page) -> list[object]:
    """A list that gains each message that the page sends to the server from now on."""
    sent: list[object] = []
    session = page.context.new_cdp_session(page)
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame["response"]))
    session.send("Network.enable")
    return sent


def settle(page: Page) -> None:
    """Wait for the run that the last action started."""
    page.evaluate(SETTLED, PATIENCE_MS)
