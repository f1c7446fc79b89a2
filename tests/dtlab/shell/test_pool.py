import os
import time

import pytest

from dtcore.notes import InputError
from dtlab.shell import workers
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


def test_a_waiting_job_shows_its_progress_and_a_full_queue_refuses_more(tmp_path):
    gate = tmp_path / "open"

    def stop_at_gate():
        workers.report_progress(0.75, "a note")
        for _ in range(6000):
            if gate.exists():
                return
            time.sleep(0.01)

    jobs = [workers.submit(stop_at_gate) for _ in range(workers.JOBS_AT_ONCE)]
    wait_until(lambda: jobs[0].share_done == 0.75)
    with pytest.raises(InputError, match="busy"):
        workers.submit(int)
    gate.touch()
    wait_until(lambda: not any(job.gauge.exists() for job in jobs))
    assert workers.submit(int).future.result(timeout=60) == 0
