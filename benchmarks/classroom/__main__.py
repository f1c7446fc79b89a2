"""Start a server on loopback and have a class use it, while one more visitor uploads the largest table."""

import argparse
import asyncio
import random
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import psutil

from benchmarks.classroom.visitor import Visitor
from benchmarks.timing import milliseconds, print_table
from dtlab.shell.pages import START, find_page
from dtlab.text.translate import LANGUAGES, _, use_language
from tools.server import Server, running_server

SECRET = "column_of_one_visitor"
SHARE_OF_PAGE_CHANGES = 0.3
P95_TARGET_SECONDS = 1.0
MEMORY_TARGET_MB = 1500


@dataclass
class Record:
    replies: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    server_mb: list[float] = field(default_factory=list)
    total_mb: list[float] = field(default_factory=list)
    server_cpu: float = 0.0
    upload_seconds: float | None = None
    idle_mb: float | None = None


async def student(number: int, url: str, plan: argparse.Namespace, record: Record) -> None:
    rng = random.Random(number)
    await asyncio.sleep(plan.every * number / plan.visitors)
    visitor = await Visitor.arrive(url, list(LANGUAGES)[number % len(LANGUAGES)], SECRET.encode())
    start = time.monotonic()
    for turn in range(max(1, round(plan.seconds / plan.every))):
        await asyncio.sleep(start + turn * plan.every - time.monotonic())
        if turn == 0 or rng.random() < SHARE_OF_PAGE_CHANGES:
            seconds = await visitor.open(rng.choice(list(visitor.menu) or [""]))
        else:
            seconds = await visitor.change_something(rng)
        record.replies[visitor.page or START].append(seconds)
        with use_language(visitor.language):
            if visitor.menu[""] != _(find_page(START).title):
                record.errors.append(f"/{visitor.page}: saw another visitor's language")
    record.errors += visitor.errors
    record.refusals += visitor.refusals
    await visitor.leave()


async def uploader(url: str, table: bytes, after: float, record: Record) -> None:
    await asyncio.sleep(after)
    visitor = await Visitor.arrive(url, "en", secret=None)
    await visitor.open("your-data")
    record.upload_seconds = await visitor.upload("large.csv", table)
    record.errors += visitor.errors + visitor.refusals
    await visitor.leave()


def large_table(n_rows: int) -> bytes:
    """25 columns: at 200,000 rows, the most cells that the lab takes."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 1000, (n_rows, 24)), columns=[f"{SECRET}_{j}" for j in range(24)])
    signal = frame.iloc[:, :3].sum(axis=1) + rng.normal(0, 200, n_rows)
    return frame.assign(answer=np.where(signal > 1500, "yes", "no")).to_csv(index=False).encode()


def megabytes(server: Server) -> list[float]:
    """The server's memory, then that of each process that it started."""
    process = psutil.Process(server.pid)
    return [each.memory_info().rss / 1e6 for each in (process, *process.children())]


async def watch_memory(server: Server, record: Record) -> None:
    while True:
        with suppress(psutil.NoSuchProcess):  # An idle worker has just ended.
            own, *workers = megabytes(server)
            record.server_mb.append(own)
            record.total_mb.append(own + sum(workers))
        await asyncio.sleep(0.5)


async def hold_class(server: Server, plan: argparse.Namespace) -> Record:
    record = Record()
    people = [student(number, server.url, plan, record) for number in range(plan.visitors)]
    if plan.upload_rows:
        people.append(uploader(server.url, large_table(plan.upload_rows), plan.seconds / 6, record))
    watcher = asyncio.create_task(watch_memory(server, record))
    await asyncio.gather(*people)
    watcher.cancel()
    record.server_cpu = sum(psutil.Process(server.pid).cpu_times()[:2])
    return record


def report(record: Record) -> bool:
    """Print the figures, and say whether they meet the targets."""
    everything = [seconds for replies in record.replies.values() for seconds in replies]
    print_table(
        ["page", "replies", "median", "p95", "worst"],
        (
            [page, len(replies), *map(milliseconds, np.percentile(replies, [50, 95, 100]))]
            for page, replies in [*sorted(record.replies.items()), ("all", everything)]
        ),
    )
    sixths = [f"{part.max():.0f}" for part in np.array_split(record.server_mb, 6) if len(part)]
    figures = {
        "server CPU for each reply": milliseconds(record.server_cpu / len(everything)),
        "server memory, by sixths of the run": f"{', '.join(sixths)} MB",
        "peak memory, with workers": f"{max(record.total_mb):.0f} MB (target {MEMORY_TARGET_MB:,})",
        "memory once idle, with workers": f"{record.idle_mb:.0f} MB" if record.idle_mb else "not tried",
        "large upload to its page": f"{record.upload_seconds:.1f} s"
        if record.upload_seconds
        else "not tried",
        "settings refused": len(record.refusals),
        "errors": len(record.errors),
    }
    print_table(["the whole run", ""], figures.items())
    print(*dict.fromkeys([*record.refusals, *record.errors]), sep="\n", file=sys.stderr)
    quick = np.percentile(everything, 95) <= P95_TARGET_SECONDS
    return bool(quick and max(record.total_mb) <= MEMORY_TARGET_MB and not record.errors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=60)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--every", type=float, default=10, help="seconds between one visitor's actions")
    parser.add_argument("--upload-rows", type=int, default=200_000, help="0 for no upload")
    parser.add_argument("--idle", type=float, default=200, help="seconds to wait after everyone has left")
    plan = parser.parse_args()
    with running_server() as server:
        record = asyncio.run(hold_class(server, plan))
        if plan.idle:
            time.sleep(plan.idle)
            record.idle_mb = sum(megabytes(server))
        if "Traceback" in server.log():
            record.errors.append(server.log())
    return 0 if report(record) else 1


if __name__ == "__main__":
    sys.exit(main())
