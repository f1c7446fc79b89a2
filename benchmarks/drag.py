"""Frame times while dragging, on any page: python -m benchmarks.drag ["/pruning?data=spiral" ...]

Every slider, probe and chart cursor of the page's first stage is dragged to and fro by real mouse events, a
move to each frame. The target is a median frame of 20 ms, a p95 of 33 ms, and no message to the server.
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np
from playwright.sync_api import CDPSession, Page

from benchmarks.stopwatch import rested_server
from benchmarks.timing import print_table
from tools.browser import new_visitor, running_chromium, settle
from tools.stage import Point, at_rest, at_share, drag, on_slider

LINKS = (
    "/?v=2&story.step=1",
    "/?v=2&story.step=8",
    "/?v=2&tab=walk&data=moons&data.rows=500",
    "/splits?data=moons&data.rows=500",
    "/partitions?data.rows=500&depth=0",
    "/partitions?data.rows=500&tab=rotate",
    "/xor",
    "/pruning",
    "/regression",
    "/build",
    "/ensembles",
    "/beyond",
)
MOVES_PER_SWEEP = 25

_RECORD = """() => {
  const times = (window.frameTimes = []);
  const note = (time) => times === window.frameTimes && (times.push(time), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""
_STOP = "() => { const times = window.frameTimes; window.frameTimes = null; return times; }"


def routes(page: Page) -> Iterator[tuple[str, list[Point]]]:
    """Each thing that can be dragged, with a way to drag it."""
    stage = page.locator(".dt-stage").first
    for slider in stage.locator("input[type=range]:enabled").all():
        yield "slider", [on_slider(slider, share) for share in (1, 0, 1, 0, 1)]
    for plot in stage.locator(".dt-body:has(.dt-probe)").all():
        corners = [at_share(plot, *place) for place in ((0.2, 0.1), (0.9, 0.8), (0.9, 0.1), (0.2, 0.8))]
        yield "probe", [at_share(plot.locator(".dt-probe"), 0.5), *corners]
    for plot in stage.locator(".dt-drags-x").all()[:1]:
        yield "cursor", [at_share(plot, share) for share in (0.5, 0.9, 0.2, 0.9, 0.2)]


def time_drag(page: Page, route: Sequence[Point], sent: list[object]) -> list[object]:
    """Frame times, the page's own work in a frame, and messages to the server, while the button is down."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    drag(page, route[:1], release=False)
    sent.clear()
    page.evaluate(_RECORD)
    before = _cpu_ms(session)
    for point in route[1:]:
        page.mouse.move(*point, steps=MOVES_PER_SWEEP)
    work, frames, messages = _cpu_ms(session) - before, np.diff(page.evaluate(_STOP)), len(sent)
    session.detach()
    page.mouse.up()
    settle(page)
    return [*(f"{ms:.1f} ms" for ms in (*np.percentile(frames, [50, 95]), work / len(frames))), messages]


def _cpu_ms(session: CDPSession) -> float:
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    return 1000 * float(metrics["TaskDuration"])


def measure(links: Sequence[str]) -> Iterator[list[object]]:
    problems: list[str] = []
    sent: list[object] = []
    with rested_server() as server, running_chromium() as browser:
        page = new_visitor(browser, problems)
        page.on("websocket", lambda socket: socket.on("framesent", lambda _frame: sent.append(socket)))
        for link in links:
            page.goto(server.url + link)
            settle(page)
            at_rest(page)
            for name, route in routes(page):
                yield [f"`{link}`", name, *time_drag(page, route, sent)]
    if problems:
        raise RuntimeError("\n".join(problems))


def main(links: Sequence[str] = LINKS) -> None:
    print_table(
        ["page", "drag", "median frame", "p95", "main-thread CPU a frame", "messages to the server"],
        measure(links),
    )


if __name__ == "__main__":
    main(sys.argv[1:] or LINKS)
