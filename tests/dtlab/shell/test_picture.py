"""A picture's step and choices, between the browser, the link and the download."""

import json

import pytest

from dtcore.data.generators import generate
from tests.downloads import download
from tests.harness import change, checked, open_page


def stage_of(app):
    return next(each.proto for each in app.get("bidi_component") if each.proto.component_name == "stage")


def order_of(app):
    return json.loads(stage_of(app).bytes.partition(b"\n")[0])["order"]


def report(app, order, **changes):
    """Send what the player would."""
    states = app._tree.get_widget_states()
    message = {"view": [{"order": order["id"], "changes": changes}]}
    states.widgets.add(id=stage_of(app).id, json_value=json.dumps(message))
    return checked(app._run(states))


def test_what_the_visitor_changes_enters_the_link_and_is_not_ordered_back():
    app = open_page("/partitions")
    order = order_of(app)
    report(app, order, step=2, probe="0.5_-0.25", impurity="1")
    assert order_of(app) == order
    made = {"growth.step": "2", "growth.probe": "0.5_-0.25", "growth.impurity": "1"}
    assert made.items() <= app.query_params.items()

    report(app, order, step=2, probe="0.5_-0.25", impurity="")
    assert order_of(app) == order
    assert "growth.impurity" not in app.query_params


def test_a_report_that_crosses_a_new_scene_is_ordered_again_without_its_old_parts():
    app = open_page("/partitions")
    old = order_of(app)
    change(report(app, old, step=1), "depth", 2)
    assert order_of(app)["step"] == 3
    report(app, old, step=1, impurity="1")
    assert (order_of(app)["step"], order_of(app)["impurity"]) == (3, "1")


def test_a_link_and_its_download_hold_the_view():
    app = open_page("/partitions?growth.step=99&growth.probe=1e-7_-2")
    assert (order_of(app)["step"], order_of(app)["probe"]) == (6, "1e-7_-2")
    name, page = download(app, "stage-file-growth")
    assert name == "growth.html"
    assert b'{"step": 6, "probe": "1e-7_-2"}' in page


@pytest.mark.parametrize("damaged", ["probe=1", "probe=nan_1", "impurity=2", "folds=</script>"])
def test_a_damaged_choice_is_dropped_with_a_note(damaged):
    app = open_page(f"/partitions?growth.{damaged}")
    assert order_of(app).keys() == {"id", "step"}
    assert app.toast


def test_on_own_data_the_probe_stays_out_of_the_link():
    app = open_page("/?tab=walk", upload=generate("moons"))
    report(app, order_of(app), probe="0.123_0.5")
    assert "0.123" not in str(app.query_params)
