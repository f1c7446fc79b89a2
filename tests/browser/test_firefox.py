"""The main lessons' drags in Firefox."""

import numpy as np
import pytest

from dtcore.learners.cart import cart_for
from dtcore.tree.routing import leaf_of
from dtlab.lessons.partitions.controls import DEFAULT_DATA
from tools.firefox import find_firefox, running_firefox

pytestmark = pytest.mark.browser

SLIDER = ".dt-stage input[type=range]"
STEP = "+document.querySelector('.dt-stage').dataset.step"
WORDS = "document.querySelector('.dt-stage').innerText"


@pytest.fixture(scope="module")
def running():
    if not (program := find_firefox()):
        pytest.skip("needs Firefox on PATH")
    with running_firefox(program) as firefox:
        yield firefox


@pytest.fixture
def firefox(running):
    yield running
    assert not running.problems


@pytest.mark.parametrize(
    ("link", "has_cursor"),
    [("/splits", True), ("/partitions", False), ("/xor?tab=ahead", True), ("/pruning", True)],
)
def test_the_slider_and_the_cursor_move_the_picture_while_held(firefox, server, link, has_cursor):
    firefox.open(server.url + link)
    last = firefox.evaluate(f"+document.querySelector('{SLIDER}').max")
    firefox.drag(firefox.at_share(SLIDER, 0.5), firefox.at_share(SLIDER, 1))
    firefox.wait_for(f"{STEP} === {last}")
    at_end = firefox.evaluate(WORDS)
    firefox.release()
    firefox.drag(firefox.at_share(SLIDER, 0.99), firefox.at_share(SLIDER, 0))
    firefox.wait_for(f"{STEP} === 0")
    assert firefox.evaluate(WORDS) != at_end
    firefox.release()
    firefox.wait_for("location.search.includes('.step=0')")
    if has_cursor:
        plot = ".dt-drags-x, .dt-drags-y"
        firefox.drag(firefox.at_share(plot, 0.4, 0.4), firefox.at_share(plot, 0.6, 0.6))
        firefox.wait_for(f"{STEP} > 0")
        firefox.release()
        firefox.wait_for(f"location.search.includes('.step=' + {STEP})")
    assert firefox.evaluate("String(getSelection())") == ""


def test_a_setting_and_the_probe_move_the_picture_while_held(firefox, server):
    firefox.open(f"{server.url}/partitions")
    track = ".st-key-depth [data-orientation] [data-orientation]"
    firefox.drag(firefox.at_share(track, 0.2), firefox.at_share(track, 0.1))
    firefox.wait_for("document.querySelectorAll('.dt-regions path').length === 4")
    firefox.release()
    firefox.wait_for("location.search.includes('depth=2')")
    firefox.settle()

    firefox.drag(firefox.at_share(".dt-probe", 0.5), firefox.at_share(".dt-partition .dt-body", 0.15, 0.8))
    place = firefox.evaluate("document.querySelector('.dt-readout').innerText").split(", ")
    data = DEFAULT_DATA["grow"].load()
    tree = cart_for(data.schema, max_depth=2).fit_dataset(data).tree_
    (leaf,) = leaf_of(tree, np.array([place], dtype=float))
    firefox.wait_for(f"document.querySelector('.dt-node[data-marks~=path]').dataset.node == {leaf}")
    firefox.release()
    firefox.wait_for(f"location.search.includes('growth.probe={'_'.join(place)}')")
