import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dtlab.shell.cache import FEWEST_RESULTS, Shelf


def put(shelf, keys, n_bytes):
    for key in keys:
        shelf.get(str(key), lambda: bytes(n_bytes))


def holds(shelf, key):
    return shelf.get(str(key), lambda: None) is not None


def test_the_result_unused_for_longest_leaves_when_the_bytes_run_out():
    shelf = Shelf(megabytes=2.1)
    put(shelf, [*range(20), 0, 20], 100_000)
    assert [key for key in [0, *range(2, 21), 1] if not holds(shelf, key)] == [1]


def test_the_latest_results_stay_whatever_their_size():
    shelf = Shelf(megabytes=0.01)
    put(shelf, range(FEWEST_RESULTS + 1), 100_000)
    assert all(holds(shelf, key) for key in range(1, FEWEST_RESULTS + 1))
    assert not holds(shelf, 0)


def test_visitors_who_ask_together_compute_once():
    shelf, runs = Shelf(megabytes=1), []

    def slow():
        runs.append(time.sleep(0.05))
        return len(runs)

    with ThreadPoolExecutor(4) as visitors:
        assert list(visitors.map(lambda _visitor: shelf.get("key", slow), range(4))) == [1] * 4


def test_a_result_may_hold_a_closure():
    assert Shelf(megabytes=1).get("key", lambda: [lambda: 7])[0]() == 7


def test_a_failure_is_not_remembered():
    shelf = Shelf(megabytes=1)
    with pytest.raises(ZeroDivisionError):
        shelf.get("key", lambda: 1 / 0)
    assert shelf.get("key", lambda: 1) == 1
