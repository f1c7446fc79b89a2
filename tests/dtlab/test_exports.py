import json
import sys
import tracemalloc
from contextlib import contextmanager
from functools import partial
from os import O_CREAT, O_RDWR, O_WRONLY

import pytest

from dtcore import InputError
from dtcore.data.generators import generate
from dtcore.evaluation.workflow import fit_and_evaluate
from dtcore.export.saved import load_model
from dtlab.exports import DEEPEST, FORMATS, check_depth, export
from dtlab.shell import workers
from tests.awkward import saved_chain


@pytest.mark.parametrize("name", ["text", "rules", "sql", "python", "json"])
def test_an_export_grows_in_step_with_a_chain(name):
    def peak_bytes(depth):
        model = load_model(saved_chain(depth))
        tracemalloc.start()
        export(name, model)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_bytes(1200) < 8 * peak_bytes(300)  # In step is 4 times, and as the square 16.


def test_a_deep_outline_counts_its_bars():
    lines = export("text", load_model(saved_chain(40))).decode().splitlines()
    assert [line.count("|   ") for line in lines[56:66:2]] == [28, 29, 30, 30, 30]
    assert lines[64].endswith("|   [| × 32] x <= 32.5: y = 0 (100%, 1 of 1)")


def test_the_page_takes_a_model_up_to_a_stated_depth():
    check_depth(load_model(saved_chain(DEEPEST)).tree)
    with pytest.raises(InputError, match=r"2,001 levels deep.*at most 2,000"):
        check_depth(load_model(saved_chain(DEEPEST + 1)).tree)


@contextmanager
def files_written():
    """What Python opens to write, or makes, in the block. An audit hook cannot be removed, only stilled."""
    written, is_listening = [], True

    def listen(event, details):
        opens = event == "open" and details[2] & (O_WRONLY | O_RDWR | O_CREAT) and isinstance(details[0], str)
        if is_listening and (opens or event.startswith("tempfile.")) and "__pycache__" not in str(details[0]):
            written.append(details[0])

    sys.addaudithook(listen)
    try:
        yield written
    finally:
        is_listening = False


def test_no_export_and_no_job_touches_the_disk(tmp_path):
    result = fit_and_evaluate(generate("blobs"))
    with files_written() as written:
        assert all(export(name, result) for name in FORMATS)
        assert json.loads(workers.submit(partial(export, "json", result)).future.result(timeout=60))
        (tmp_path / "seen").touch()
    assert written == [str(tmp_path / "seen")]
