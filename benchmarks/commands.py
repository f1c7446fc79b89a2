"""The commands, each from the start of its process: python -m benchmarks.commands"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.timing import median_seconds, milliseconds, print_table
from benchmarks.upload import made_up_table
from dtlab.paths import ASSETS
from tools.browser import new_visitor, running_chromium
from tools.server import DTLAB, REPOSITORY, running_server

STARTS = 3


def start_to_picture(browser: Browser) -> tuple[float, float]:
    """Seconds until the port is open and until the picture, in a browser that has never seen the lab."""
    page = new_visitor(browser, [])
    start = time.perf_counter()
    with running_server() as server:
        listening = time.perf_counter()
        page.goto(server.url, wait_until="commit")
        page.wait_for_function("document.querySelector('.dt-stage[data-signature]')")
        page.evaluate("new Promise(requestAnimationFrame)")
        painted = time.perf_counter()
        page.context.close()
    return listening - start, painted - start


def serving_rows() -> Iterator[list[str]]:
    with running_chromium() as browser:
        listening, painted = zip(*(start_to_picture(browser) for _start in range(STARTS)), strict=True)
    yield ["listening", milliseconds(median(listening)), ""]
    yield ["the first picture", milliseconds(median(painted)), "3 s"]


def _run(*words: str | Path) -> None:
    subprocess.run(words, cwd=REPOSITORY, check=True, capture_output=True)


def table_rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        tables = {"penguins": ASSETS / "samples" / "penguins.csv"}
        for shape in ((1_000, 12), (10_000, 20)):
            tables["{:,}×{}".format(*shape)] = path = Path(folder, f"{shape[0]}.csv")
            path.write_bytes(made_up_table(*shape))
        model = Path(folder, "model.json")
        for name, path in tables.items():
            times = median_seconds(
                partial(_run, *DTLAB, "tree", path, "-o", model),
                partial(_run, *DTLAB, "predict", model, path),
                partial(_run, sys.executable, "-c", "import pandas, sys; pandas.read_csv(sys.argv[1])", path),
                budget=0,
            )
            yield [name, *map(milliseconds, times)]


def main() -> None:
    print_table(["from typing `dtlab` to", "median", "target"], serving_rows())
    print_table(["table", "`dtlab tree`", "`dtlab predict`", "only reading it with pandas"], table_rows())


if __name__ == "__main__":
    main()
