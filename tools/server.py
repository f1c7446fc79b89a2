"""A real server on a free loopback port, for tests, screenshots and benchmarks."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from dtlab.cli.addresses import is_listening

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


def running_server(
    *options: str, command: Sequence[str] = DTLAB, cwd: Path = REPOSITORY
) -> AbstractContextManager[Server]:
    """Run `dtlab` with `options` for the length of a `with` block."""
    port = unused_port()
    return running([*command, "--no-browser", "--port", str(port), *options], port, cwd)


def running_streamlit(script: Path) -> AbstractContextManager[Server]:
    """The same for `streamlit run`, with the checkout's configuration."""
    port = unused_port()
    options = [f"--server.port={port}", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    return running([sys.executable, "-m", "streamlit", "run", str(script), *options], port)


@contextmanager
def running(command: Sequence[str], port: int, cwd: Path = REPOSITORY) -> Iterator[Server]:
    """Run any command that comes to listen on `port`."""
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder, "server.log")
        with log_file.open("wb") as log:
            process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        try:
            server = Server(f"http://127.0.0.1:{port}", port, process.pid, log_file)
            _wait_until_up(server, process)
            yield server
        finally:
            _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _wait_until_up(server: Server, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while not is_listening("127.0.0.1", server.port):
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"The server did not start:\n{server.log()}")
        time.sleep(0.05)
