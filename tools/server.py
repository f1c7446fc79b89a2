"""A real server on a free loopback port, for tests, screenshots and benchmarks."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
DTLAB = (sys.executable, "-m", "dtlab")
SECONDS_TO_START = 90


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    pid: int
    log_file: Path

    def log(self) -> str:
        return self.log_file.read_text("utf-8", errors="replace")


def unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running_server(*options: str, command: Sequence[str] = DTLAB, cwd: Path = REPOSITORY) -> Iterator[Server]:
    """Run `dtlab` with `options` for the length of the block."""
    port = unused_port()
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder, "server.log")
        with log_file.open("wb") as log:
            words = [*command, "--no-browser", "--port", str(port), *options]
            process = subprocess.Popen(words, cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        try:
            server = Server(f"http://127.0.0.1:{port}", port, process.pid, log_file)
            _wait_until_up(server, process)
            yield server
        finally:
            stop(process)


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _wait_until_up(server: Server, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while "Decision Tree Lab is at" not in server.log():
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"The server did not start:\n{server.log()}")
        time.sleep(0.05)
