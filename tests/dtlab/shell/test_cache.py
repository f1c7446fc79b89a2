import uuid

import pytest

from dtlab.shell.cache import cached, cached_for_all, digest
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
