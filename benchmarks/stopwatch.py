"""From a visitor's input to the painted page, by the browser's own clock."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from dtlab.precompute import SECONDS_BEFORE
from tools.browser import new_visitor
from tools.server import Server, running_server

_IDLE_PERCENT = 5
_WATCH = Path(__file__).with_suffix(".js").read_text("utf-8")


@contextmanager
def rested_server() -> Iterator[Server]:
    """The lab, once it has finished the work that it does on starting."""
    with running_server() as server:
        time.sleep(SECONDS_BEFORE)
        while psutil.Process(server.pid).cpu_percent(interval=1) > _IDLE_PERCENT:
            pass
        yield server


@dataclass(frozen=True)
class Repaint:
    """Seconds on the clock, and of CPU in the server and in the page's main thread."""

    seconds: float
    server_cpu: float
    browser_cpu: float


class Stopwatch:
    """A new visitor's tab."""

    def __init__(self, browser: Browser, server: Server) -> None:
        self._problems: list[str] = []
        self.page: Page = new_visitor(browser, self._problems)
        self.page.context.unroute_all()  # A route would turn the browser's cache off.
        self.page.add_init_script(_WATCH)
        self._server, self._process = server, psutil.Process(server.pid)
        self._session = self.page.context.new_cdp_session(self.page)
        self._session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def open(self, link: str) -> None:
        self.page.goto(self._server.url + link)
        self.page.evaluate("stopwatch.stop()")

    def close(self) -> None:
        """A page that failed may well have been quick, so its times count for nothing."""
        self.page.context.close()
        if self._problems or "Traceback" in self._server.log():
            raise RuntimeError("\n".join([*self._problems, self._server.log()]))

    def time(self, action: Callable[[], object]) -> Repaint | None:
        """None if the action sends nothing to the server."""
        server_before, browser_before = self.server_cpu(), self.browser_cpu()
        self.page.evaluate("stopwatch.start()")
        action()
        if (elapsed := self.page.evaluate("stopwatch.stop()")) is None:
            return None
        return Repaint(elapsed / 1000, self.server_cpu() - server_before, self.browser_cpu() - browser_before)

    def server_cpu(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system

    def browser_cpu(self) -> float:
        metrics = self._session.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))
