"""Step a slider in each app by turns, on 500 points. No value comes twice, so no cache has its picture."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.stopwatch import Repaint, Stopwatch, rested_server
from benchmarks.timing import milliseconds, print_table
from tools.browser import running_chromium
from tools.server import running_streamlit

CHANGES = 12
USUAL = Path(__file__).with_name("app.py")


def _press(watch: Stopwatch, name: str, key: str) -> Repaint:
    control = watch.page.locator(f"input[aria-label^='{name}']")
    repaint = watch.time(partial(control.press, key))
    if repaint is None:
        raise RuntimeError(f"“{name}” did not change the page.")
    return repaint


def rows() -> Iterator[list[str]]:
    with rested_server() as lab, running_streamlit(USUAL) as usual, running_chromium() as browser:
        theirs, growing, pruning = (Stopwatch(browser, server) for server in (usual, lab, lab))
        theirs.open("/")
        growing.open("/partitions?data.rows=500")
        pruning.open("/pruning?data.rows=500")
        pruning.page.get_by_role("button", name="Settings").click()
        leaf = ("Min rows in a leaf", "ArrowRight")
        moves = {
            "the usual app: tree, partition and curves": partial(_press, theirs, *leaf),
            "Carving up space: tree and partition at every split": partial(_press, growing, *leaf),
            "Pruning: tree, partition and curves at every alpha": partial(
                _press, pruning, "Seed for dividing", "ArrowUp"
            ),
        }
        turns = [[move() for move in moves.values()] for _change in range(CHANGES)]
        for watch in (theirs, growing, pruning):
            watch.close()
    baseline = median(turn[0].seconds for turn in turns)
    for name, repaints in zip(moves, zip(*turns, strict=True), strict=True):
        seconds, cpu = (
            median(getattr(each, part) for each in repaints) for part in ("seconds", "server_cpu")
        )
        yield [name, milliseconds(seconds), f"{baseline / seconds:.1f}×", milliseconds(cpu)]


def main() -> None:
    print_table(["a changed setting, 500 points", "to the painted page", "ratio", "server CPU"], rows())


if __name__ == "__main__":
    main()
