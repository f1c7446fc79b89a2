"""A browser that has never seen the lab opens it over a classroom's Wi-Fi: python -m benchmarks.first_visit

The network is Chromium's own throttling. The server has shown each page before, as it has for all of a
class but the first to arrive.
"""

import sys
from collections.abc import Iterator
from statistics import median

import playwright.sync_api
from playwright.sync_api import Browser

from benchmarks.stopwatch import rested_server
from benchmarks.timing import print_table
from tools.browser import running_chromium
from tools.first_visit import Network, Visit, first_visit
from tools.server import Server

WIFI = Network(megabits_per_second=10, round_trip_ms=40)
LINKS = ("/", "/splits", "/pruning")
VISITS = 5


def throttled_visit(browser: Browser, url: str) -> Visit:
    """Now and then Chromium's throttling stops for good, with the answers unread in its sockets."""
    for _attempt in range(2):
        try:
            return first_visit(browser, url, WIFI)
        except playwright.sync_api.TimeoutError:
            print(f"{url} stalled, and is opened again", file=sys.stderr)
    return first_visit(browser, url, WIFI)


def rows(browser: Browser, server: Server) -> Iterator[list[str]]:
    for link in LINKS:
        first_visit(browser, server.url + link)
        visits = [throttled_visit(browser, server.url + link) for _visit in range(VISITS)]
        yield [
            f"`{link}`",
            f"{median(visit.n_bytes for visit in visits) / 1e6:.2f} MB",
            f"{median(len(visit.files) for visit in visits):.0f}",
            f"{median(visit.seconds for visit in visits):.1f} s",
            f"{median(visit.seconds_to_charts for visit in visits):.1f} s",
        ]


def main() -> None:
    print(f"At {WIFI.megabits_per_second} Mbit/s and {WIFI.round_trip_ms} ms; medians of {VISITS} visits.\n")
    with rested_server() as server, running_chromium() as browser:
        print_table(
            ["page", "received", "requests", "first picture", "with its charts"], rows(browser, server)
        )


if __name__ == "__main__":
    main()
