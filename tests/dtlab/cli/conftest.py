from typing import NamedTuple

import pytest

from dtlab.cli.main import main


class Run(NamedTuple):
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()


@pytest.fixture
def dtlab(capsysbinary):
    """Run the command in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        captured = capsysbinary.readouterr()
        return Run(status, captured.out, captured.err.decode())

    return run
