"""From an upload to the painted tree and its scores, and how time and memory grow up to the limits.

python -m benchmarks.upload
"""

import io
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Page

from benchmarks.stopwatch import rested_server
from benchmarks.timing import milliseconds, print_table
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.tables import choose_columns, read_table
from tools.browser import new_visitor, running_chromium, settle

TARGET_SECONDS = {(1_000, 12): 1, (10_000, 20): 3}
UP_TO_THE_LIMITS = [(12_500, 25), (50_000, 25), (200_000, 25), (10_000, 500)]
UPLOADS = 5
SECONDS_TO_SCORES = 0.5


def made_up_table(n_rows: int, n_columns: int, seed: int = 0) -> bytes:
    """A CSV of numbers with blanks, a fifth of categories, and a noisy class."""
    rng = np.random.default_rng(seed)
    numbers = rng.normal(50, 15, (n_rows, n_columns - 1)).round(1)
    signal = numbers[:, 1] - numbers[:, 2] + 20 * (numbers[:, 0] > 50) + rng.normal(0, 12, n_rows)
    frame = pd.DataFrame(numbers).add_prefix("x").mask(rng.random(numbers.shape) < 0.02)
    for name in frame.columns[::5]:
        frame[name] = pd.cut(frame[name], [-np.inf, 35, 50, 65, np.inf], labels=["low", "mid", "high", "top"])
    return frame.assign(y=np.where(signal > 10, "yes", "no")).to_csv(index=False).encode()


def seconds_to_tree(page: Page, path: Path) -> float:
    start = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files(path)
    # The file's name is in the title of its tree, which is drawn in the same step as the nodes.
    page.wait_for_function(
        "name => document.querySelector(`[role=tree][aria-label*='${name}'] [role=treeitem]`)", arg=path.name
    )
    page.evaluate("new Promise(requestAnimationFrame)")
    seconds = time.perf_counter() - start
    settle(page)
    return seconds


def seconds_to_scores(page: Page) -> tuple[float, float]:
    """From a click on Scores until its charts are painted, and until the forest's score has followed."""
    start = time.perf_counter()
    page.get_by_role("tab", name="Scores").click()
    page.locator(".dt-stage .heatmaplayer image").wait_for()
    page.evaluate("new Promise(requestAnimationFrame)")
    painted = time.perf_counter() - start
    page.get_by_text("a random forest").wait_for(timeout=120_000)
    followed = time.perf_counter() - start
    settle(page)
    page.get_by_role("tab", name="Tree").click()
    settle(page)
    return painted, followed


def upload_rows() -> Iterator[list[str]]:
    with rested_server() as server, running_chromium() as browser, tempfile.TemporaryDirectory() as folder:
        page = new_visitor(browser, [])
        page.goto(f"{server.url}/your-data")
        settle(page)
        for (n_rows, n_columns), target in TARGET_SECONDS.items():
            paths = [Path(folder, f"{n_rows}-{seed}.csv") for seed in range(UPLOADS)]
            for seed, path in enumerate(paths):
                path.write_bytes(made_up_table(n_rows, n_columns, seed))
            times = [(seconds_to_tree(page, path), *seconds_to_scores(page)) for path in paths]
            targets = {
                "upload to tree": f"{target} s",
                "Scores tab": f"{SECONDS_TO_SCORES} s",
                "its forest": "",
            }
            for (wait, limit), own in zip(targets.items(), zip(*times, strict=True), strict=True):
                yield [
                    f"{n_rows:,} × {n_columns}, {wait}",
                    milliseconds(median(own)),
                    milliseconds(max(own)),
                    limit,
                ]


def scaling_row(n_rows: int, n_columns: int) -> list[str]:
    """Measured in a process of its own, so that its peak memory is its own."""
    raw = made_up_table(n_rows, n_columns)
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        plain, reading, growing, megabytes = fresh.submit(measure, raw).result()
    millions = n_rows * n_columns / 1e6
    return [
        f"{n_rows:,} × {n_columns}",
        f"{len(raw) / 2**20:.1f} MB",
        f"{reading:.2f} s ({reading / plain:.0f}× read_csv)",
        f"{growing:.2f} s",
        f"{(reading + growing) / millions:.2f} s",
        f"{megabytes:.0f} MB",
        f"{megabytes / millions:.0f} MB",
    ]


def measure(raw: bytes) -> tuple[float, float, float, float]:
    """CPU seconds for pandas to read, for us to read and to grow the tested tree, and the peak megabytes."""
    fit_and_evaluate(choose_columns(read_table(made_up_table(100, 5)).frame).data)
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.01):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start = time.thread_time()
    data = choose_columns(read_table(raw).frame).data
    read = time.thread_time()
    fit_and_evaluate(data)
    grown = time.thread_time()
    done.set()
    pd.read_csv(io.BytesIO(raw))
    return time.thread_time() - grown, read - start, grown - read, (max(sizes) - sizes[0]) / 2**20


def main() -> None:
    print_table(["until painted", "median", "slowest", "target"], upload_rows())
    print_table(
        [
            "table",
            "file",
            "read",
            "fit_and_evaluate",
            "time per million cells",
            "added memory",
            "per million cells",
        ],
        (scaling_row(*shape) for shape in UP_TO_THE_LIMITS),
    )


if __name__ == "__main__":
    main()
