"""Time rival ways of doing the same work, and print the figures as a Markdown table."""

import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median

_LONG_SECONDS = 4.0


def median_seconds(*rivals: Callable[[], object], budget: float = 1.0) -> list[float]:
    """Each rival's median time. They take turns, so a busy moment slows them alike.

    There are three turns or more, unless the work is so long that one measurement is steady.
    """
    times: list[list[float]] = [[] for _rival in rivals]
    began = time.perf_counter()
    while not times[0] or time.perf_counter() - began < (_LONG_SECONDS if len(times[0]) < 3 else budget):
        for rival, own in zip(rivals, times, strict=True):
            start = time.perf_counter()
            rival()
            own.append(time.perf_counter() - start)
    return [median(own) for own in times]


def least_cpu_seconds(*rivals: Callable[[], object], budget: float = 2.0) -> list[float]:
    """Each rival's least CPU time over three turns or more. Other programs change it little."""
    turns: list[list[float]] = []
    while len(turns) < 3 or sum(map(sum, turns)) < budget:
        turns.append([])
        for rival in rivals:
            start = time.process_time()
            rival()
            turns[-1].append(time.process_time() - start)
    return [min(own) for own in zip(*turns, strict=True)]


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Rows appear as they are measured."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
