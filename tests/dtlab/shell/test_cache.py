import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from dtcore import TreeClassifier
from dtlab.figures.tree import tree_panel
from dtlab.shell.cache import FEWEST_RESULTS, ResultCache, cached, cached_for_all, digest
from dtlab.shell.data.samples import load_sample
from dtlab.text.translate import use_language
from tests.harness import open_page

SCRIPT = """
import uuid
import streamlit as st
from dtlab.shell.cache import cached

@cached
def token(argument):
    return uuid.uuid4()

st.session_state["tokens"] = [token({mark!r}), token({mark!r}), token("other")]
"""


@pytest.fixture
def tokens(script_on_every_page):
    script_on_every_page(SCRIPT.format(mark=uuid.uuid4().hex))
    return lambda link, **visitor: open_page(link, **visitor).session_state["tokens"]


def test_visitors_share_results_on_samples(tokens):
    first, again, other = tokens("/splits")
    assert first == again == tokens("/splits")[0] != other


def test_each_language_has_its_own_results(tokens):
    assert tokens("/splits")[0] != tokens("/splits?lang=zh")[0]


def test_what_is_computed_beside_an_upload_never_reaches_the_shared_cache(tokens, secret):
    first, again, _other = tokens("/splits", upload=secret)
    assert first == again != tokens("/splits")[0]


@cached_for_all
def experiment(argument):
    return uuid.uuid4()


def test_an_experiment_is_run_once_for_every_language_even_with_no_visitor():
    first = experiment(1)
    with use_language("zh"):
        assert first == experiment(1) != experiment(2)


def test_a_closure_is_refused():
    with pytest.raises(TypeError, match="closure"):
        cached(lambda: None)


def test_keys_follow_content_to_the_last_cell():
    iris = load_sample("iris")
    copy, changed = iris.take(iris.y >= 0), iris.take(iris.y >= 0)
    assert digest(copy) == digest(changed)
    changed.X[-1, -1] += 1e-12
    assert digest(copy) != digest(changed)


def put(cache, keys, n_bytes):
    for key in keys:
        cache.get(str(key), lambda: bytes(n_bytes))


def holds(cache, key):
    return cache.get(str(key), lambda: None) is not None


def test_the_result_unused_for_longest_leaves_when_the_bytes_run_out():
    cache = ResultCache(megabytes=2.1)
    put(cache, [*range(20), 0, 20], 100_000)
    assert [key for key in [0, *range(2, 21), 1] if not holds(cache, key)] == [1]


def test_the_latest_results_stay_whatever_their_size():
    cache = ResultCache(megabytes=0.01)
    put(cache, range(FEWEST_RESULTS + 1), 100_000)
    assert all(holds(cache, key) for key in range(1, FEWEST_RESULTS + 1))
    assert not holds(cache, 0)


def test_visitors_who_ask_together_compute_once():
    cache, runs = ResultCache(megabytes=1), []

    def slow():
        runs.append(time.sleep(0.05))
        return len(runs)

    with ThreadPoolExecutor(4) as visitors:
        assert list(visitors.map(lambda _visitor: cache.get("key", slow), range(4))) == [1] * 4


def test_a_result_may_hold_a_closure():
    assert ResultCache(megabytes=1).get("key", lambda: [lambda: 7])[0]() == 7


def test_a_failure_is_not_remembered():
    cache = ResultCache(megabytes=1)
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0)
    assert cache.get("key", lambda: 1) == 1


def test_a_key_is_the_same_after_a_model_has_predicted():
    data = load_sample("penguins")
    model = TreeClassifier().fit_dataset(data)
    before = digest((model, model.tree_, data))
    model.score_dataset(data)
    tree_panel(model.tree_, data)
    assert digest((model, model.tree_, data)) == before
