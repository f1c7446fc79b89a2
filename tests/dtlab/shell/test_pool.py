import os
import threading
import time

import pytest

from dtlab.shell import pool, workers
from dtlab.shell.pool import HEAVY_COST
from tests.harness import open_page


@pytest.fixture
def run(script_on_every_page):
    def run_in_page(imports, call, link="/splits"):
        script_on_every_page(
            f"import streamlit as st\nfrom dtlab.shell.pool import *\n{imports}\n"
            f"with showing_progress('Working'):\n    st.session_state['result'] = run_heavy({call})"
        )
        return open_page(link)

    return run_in_page


def test_only_big_work_leaves_the_process(run):
    assert run("import os", f"{HEAVY_COST - 1}, os.getpid").session_state["result"] == os.getpid()
    assert run("import os", f"{HEAVY_COST}, os.getpid").session_state["result"] != os.getpid()


def test_a_worker_speaks_the_visitors_language(run):
    app = run("from dtlab.text.translate import _", f"{HEAVY_COST}, _, 'Iris'", "/splits?lang=zh")
    assert app.session_state["result"] == "鸢尾花"


def test_an_input_error_comes_back_as_a_message(run):
    app = run("from dtcore.data.generators import generate", f"{HEAVY_COST}, generate, 'cube'")
    assert "no generator called “cube”" in app.error[0].value


def test_a_lost_worker_is_reported_and_replaced(run):
    assert "cut short" in run("import os", f"{HEAVY_COST}, os._exit, 1").error[0].value
    assert run("", f"{HEAVY_COST}, abs, -2").session_state["result"] == 2


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def gate(tmp_path):
    """A file, for which the jobs that fill the queue are waiting."""
    gate = tmp_path / "open"

    def stop_at_gate():
        workers.report_progress(0.75, "a note")
        for _ in range(6000):
            if gate.exists():
                return
            time.sleep(0.01)

    jobs = [workers.submit(stop_at_gate) for _ in range(workers.JOBS_AT_ONCE)]
    yield gate, jobs
    gate.touch()
    wait_until(lambda: not workers._unfinished)


def test_a_job_shows_its_progress_and_a_full_queue_takes_no_more(gate):
    gate, jobs = gate
    wait_until(lambda: jobs[0].share_done == 0.75)
    assert [job.is_queued for job in jobs] == [place >= workers.WORKERS for place in range(len(jobs))]
    assert workers.submit(int) is None
    gate.touch()
    wait_until(lambda: all(job.future.done() for job in jobs))
    assert workers.submit(int).future.result(timeout=60) == 0


def test_a_visitor_who_finds_the_queue_full_is_told_and_served_in_turn(gate, run, monkeypatch):
    said, info = [], pool.st.info
    monkeypatch.setattr(pool.st, "info", lambda text, **options: said.append(text) or info(text, **options))
    opener = threading.Thread(target=lambda: (wait_until(lambda: said), gate[0].touch()))
    opener.start()
    app = run("", f"{HEAVY_COST}, abs, -2")
    opener.join()
    assert [text.split(":")[0] for text in said] == ["Waiting"]
    assert app.session_state["result"] == 2
    assert not app.info
    assert not app.error
    assert not pool._waiting
