"""Time every page's first paint and every control, on the lessons' own data and on fresh uploads.

Pages come from the menu's list and controls from the page itself. Each is met once, on a server that no
visitor has used, so only the experiments that it runs on starting were computed before.
"""

import argparse
import io
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean, median

import pandas as pd

from benchmarks.pages.tour import UPLOAD_NAME, UPLOAD_PAGE, Timed, Tour
from benchmarks.stopwatch import Repaint, Stopwatch, rested_server
from benchmarks.timing import milliseconds, print_table
from benchmarks.upload import made_up_table, seconds_to_tree
from dtlab.shell.pages import Page, all_pages, find_page
from tools.browser import running_chromium

UPLOAD_COLUMNS = {1_000: 12, 10_000: 20}
_HEADER = ["first paint", "controls", "median", "worst", "the worst", "mean server CPU"]


def summary(stop: Page, first: Repaint | None, timed: Iterable[Timed], *, verbose: bool) -> list[object]:
    if verbose:
        print(f"/{stop.address} first paint: {_in_full(first)}", file=sys.stderr)
    repaints, missed = {}, []
    for name, repaint in timed:
        if verbose or not repaint:
            print(f"/{stop.address} {name}: {_in_full(repaint)}", file=sys.stderr)
        if repaint:
            repaints[name] = repaint
        else:
            missed.append(name)
    row = [stop.title, milliseconds(first.seconds) if first else ""]
    if not repaints:
        return [*row, 0, "", "", "", ""]
    worst = max(repaints, key=lambda name: repaints[name].seconds)
    return [
        *row,
        f"{len(repaints)} of {len(repaints) + len(missed)}" if missed else len(repaints),
        milliseconds(median(each.seconds for each in repaints.values())),
        milliseconds(repaints[worst].seconds),
        worst,
        milliseconds(mean(each.server_cpu for each in repaints.values())),
    ]


def _in_full(repaint: Repaint | None) -> str:
    if not repaint:
        return "no repaint to time"
    times = map(milliseconds, (repaint.seconds, repaint.server_cpu, repaint.browser_cpu))
    return "{}, server CPU {}, browser CPU {}".format(*times)


def on_own_data(watch: Stopwatch, stops: Sequence[Page], *, verbose: bool) -> Iterator[list[object]]:
    for stop in stops:
        tour = Tour(watch, stop)
        yield summary(stop, tour.arrive(), tour.every_control(on_upload=False), verbose=verbose)


def on_upload(
    watch: Stopwatch, stops: Sequence[Page], n_rows: int, *, verbose: bool
) -> Iterator[list[object]]:
    """A page that refuses the table of classes gets one whose target is a number."""
    classes = made_up_table(n_rows, UPLOAD_COLUMNS[n_rows], seed=n_rows)
    frame = pd.read_csv(io.BytesIO(classes))
    numbers = frame.assign(y=(frame["x1"].fillna(50) ** 2 / 50 - frame["x2"].fillna(50)).round(1))
    for table in (classes, numbers.to_csv(index=False).encode()):
        if stops:
            _upload(watch, table)
        refusing = []
        for stop in stops:
            tour = Tour(watch, stop)
            first = tour.arrive()
            if tour.refuses_data:
                refusing.append(stop)
            elif timed := list(tour.every_control(on_upload=True)):
                yield summary(stop, first, timed, verbose=verbose)
        stops = refusing


def _upload(watch: Stopwatch, table: bytes) -> None:
    Tour(watch, find_page(UPLOAD_PAGE)).arrive()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{UPLOAD_NAME}{len(table)}.csv")
        path.write_bytes(table)
        seconds_to_tree(watch.page, path)


def main(words: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pages", description=__doc__)
    parser.add_argument("addresses", nargs="*", help="default: every page")
    sizes = [0, *UPLOAD_COLUMNS]
    parser.add_argument("--rows", type=int, choices=sizes, action="append", help="0: the lessons' own data")
    parser.add_argument("--verbose", action="store_true", help="list every control, with its CPU times")
    plan = parser.parse_args(words)
    stops = list(map(find_page, plan.addresses)) or all_pages()
    with rested_server() as server, running_chromium() as browser:
        for n_rows in plan.rows or sizes:
            watch = Stopwatch(browser, server)
            watch.open("/glossary")
            if n_rows:
                title = f"page, on an upload of {n_rows:,}×{UPLOAD_COLUMNS[n_rows]}"
                print_table([title, *_HEADER], on_upload(watch, stops, n_rows, verbose=plan.verbose))
            else:
                rows = on_own_data(watch, stops, verbose=plan.verbose)
                print_table(["page, on its own data", *_HEADER], rows)
            watch.close()


if __name__ == "__main__":
    main(sys.argv[1:])
