"""A command's result goes to standard output or a file, and its remarks to standard error."""

import codecs
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dtcore.export.plain import one_line
from dtcore.notes import InputError, Note
from dtlab.text.translate import word


def check_destination(path: Path | None, inputs: Iterable[Path]) -> None:
    """Refuse, before any work is done, to write over a file that the command reads."""
    with suppress(OSError):
        if path and any(path.samefile(each) for each in inputs):
            raise InputError(
                Note("overwrites_input", "“{path}” is an input: name another file to write.", path=path)
            )


def deliver(content: bytes, path: Path | None) -> None:
    if path is None:
        _to_standard_output(content.removeprefix(codecs.BOM_UTF8))
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(
            Note("cannot_write", "Cannot write “{path}”: {cause}.", path=path, cause=error.strerror)
        ) from None


def tell(remarks: Iterable[Note | str]) -> None:
    for remark in remarks:
        print(one_line(word(remark) if isinstance(remark, Note) else remark), file=sys.stderr)


def show_progress(share: float, doing: Note) -> None:
    """One line that rewrites itself and then vanishes, on a terminal only."""
    if sys.stderr.isatty():
        line = f"{word(doing)}… {share:.0%}" if share < 1 else ""
        print(f"\r{line:<70}\r", end="", file=sys.stderr, flush=True)


def _to_standard_output(content: bytes) -> None:
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python would fail again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
