from urllib.parse import urlencode

import numpy as np
import pytest

from tests.harness import change, go_back, go_to, link_of, open_page, press, reload, text_of, widget

pytestmark = pytest.mark.usefixtures("lesson")


def seen(app):
    return {name: value for name, value in app.session_state["seen"].items() if name != "data"}


def test_an_untouched_page_has_a_bare_address():
    assert open_page("/splits").query_params == {}


def test_a_link_restores_data_and_settings_in_a_new_session():
    app = press(open_page("/splits?tab=two"), "dt-source-spiral")
    for name, value in {"data.seed": 7, "data.noise": 0.25, "depth": 5, "share": 0.1, "rule": "b"}.items():
        change(app, name, value)
    press(change(change(app, "flag", True), "column", 1), "plan-button")

    other = open_page(f"/splits?{urlencode(app.query_params)}")

    expected = {
        "depth": 5,
        "rule": "b",
        "plan": (4, 2),
        "flag": True,
        "column": 1,
        "tab": "two",
        "share": 0.1,
    }
    assert seen(app) == seen(other) == expected
    assert np.array_equal(app.session_state["seen"]["data"].X, other.session_state["seen"]["data"].X)
    assert not other.toast


def test_a_version_1_link_keeps_its_meaning():
    app = open_page("/splits?v=1&data=iris&col.x=3&col.y=0&depth=2&flag=1&plan=1.2&lang=zh")
    assert app.session_state["seen"]["data"].schema.names == ["花瓣宽度", "花萼长度"]
    assert seen(app) == {"depth": 2, "rule": "a", "plan": (1, 2), "flag": True, "column": 0, "tab": "one"}


@pytest.mark.parametrize(
    "damage",
    [
        *("depth=99", "depth=2.5", "depth=", "rule=z", "flag=yes", "plan=1..2", "tab=three", "column=5"),
        *("data=../x", "data.rows=1000000000", "data.noise=nan", "data.seed=-1", "lang=xx", "present=2"),
        *("v=3&depth=4", "depth=4&x=" + "0" * 20_000),
    ],
    ids=lambda damage: damage[:24],
)
def test_a_damaged_link_gives_the_defaults_and_a_note(damage):
    app = open_page(f"/splits?{damage}")
    assert seen(app) == {"depth": 3, "rule": "a", "plan": (), "flag": False, "column": 0, "tab": "one"}
    assert len(app.session_state["seen"]["data"]) == 120
    assert app.query_params == {}
    assert ("could not be read" in text_of(app)) == (damage != "depth=")


def test_damage_to_one_setting_spares_the_rest():
    app = open_page("/splits?depth=99&rule=b")
    assert (seen(app)["rule"], app.query_params) == ("b", {"v": "2", "rule": "b"})


def test_a_setting_in_a_closed_tab_stays_in_the_link():
    assert change(open_page("/splits?share=0.2"), "depth", 4).query_params["share"] == "0.2"


def test_settings_belong_to_their_page_and_wait_there():
    app = go_to(change(open_page("/splits"), "depth", 6), "pruning")
    assert (seen(app)["depth"], app.query_params) == (3, {})
    assert widget(go_to(app, "splits"), "depth").value == 6


def test_settings_about_the_data_lapse_with_it():
    app = press(open_page("/splits?depth=5&plan=1.2&column=1"), "dt-source-circles")
    assert app.query_params == {"v": "2", "data": "circles", "depth": "5"}


def test_settings_about_the_data_return_with_it():
    app = press(press(open_page("/splits?data=iris&plan=1.2"), "dt-source-circles"), "dt-source-iris")
    assert seen(app)["plan"] == (1, 2)


def test_the_size_of_a_lessons_own_data_stays_on_its_page_with_a_way_back():
    app = change(open_page("/splits"), "data.rows", 20)
    assert len(go_to(app, "pruning").session_state["seen"]["data"]) == 120
    assert len(go_to(app, "splits").session_state["seen"]["data"]) == 20
    assert len(press(app, "dt-lessons-data").session_state["seen"]["data"]) == 120


def test_back_undoes_a_choice_of_data_on_every_page():
    app = press(open_page("/splits"), "dt-source-iris")
    link = link_of(app)
    go_back(press(app, "dt-source-wine"), link)
    assert go_to(app, "pruning").query_params == {"v": "2", "data": "iris"}


def test_back_costs_nothing_that_was_set_on_an_upload(secret):
    app = open_page("/splits", upload=secret)
    link = link_of(press(change(app, "depth", 5), "plan-button"))
    go_back(press(app, "dt-source-iris"), link)
    assert (seen(app)["depth"], seen(app)["plan"]) == (5, (4, 2))


def test_a_link_opened_in_a_used_tab_sets_its_whole_scene_and_spares_the_other_pages():
    app = change(go_to(change(open_page("/pruning?data=wine"), "depth", 6), "splits"), "rule", "b")
    app = reload(press(app, "plan-button"), "/splits?v=1&depth=2")
    assert app.query_params == {"v": "2", "depth": "2"}
    assert go_to(app, "pruning").query_params == {"v": "2", "data": "wine", "depth": "6"}


def test_other_columns_are_other_data():
    assert seen(change(open_page("/splits?data=iris&plan=1.2"), "col.x", 0))["plan"] == ()


def test_nothing_set_on_an_upload_enters_the_link_then_or_later(secret):
    app = press(change(change(open_page("/splits", upload=secret), "depth", 5), "column", 1), "plan-button")
    assert app.query_params == {"v": "2", "data": "upload"}
    assert "never enters a link" in text_of(app)
    assert press(app, "dt-source-iris").query_params == {"v": "2", "data": "iris", "depth": "5"}


def test_a_private_page_keeps_its_settings_out_of_the_link():
    assert change(open_page("/your-data"), "depth", 5).query_params == {}


def test_a_link_made_on_an_upload_says_so():
    app = open_page("/splits?v=1&data=upload")
    assert "which links never hold" in text_of(app)
    assert len(app.session_state["seen"]["data"]) == 120


def test_switching_language_loses_nothing():
    app = open_page("/splits?data=iris&depth=5&rule=b&plan=1.2&column=1&tab=two&share=0.2")
    before = seen(app)
    change(app, "lang", "zh")
    assert widget(app, "rule").options == ["鸢尾花", "葡萄酒"]
    assert seen(app.run()) == before
    assert seen(change(app, "lang", "en")) == before


@pytest.mark.parametrize(
    ("locale", "query", "heading"),
    [
        ("zh-CN", "", "试一试"),
        ("de-DE", "", "Try this"),
        ("zh-CN", "lang=en", "Try this"),
        ("en", "lang=zh", "试一试"),
    ],
)
def test_language_follows_the_link_and_then_the_browser(locale, query, heading):
    assert open_page(f"/splits?{query}", locale=locale).subheader[0].value == heading


def test_a_link_from_another_page_sets_its_scene_there_alone():
    app = change(go_to(change(open_page("/splits?lang=zh"), "rule", "b"), "pruning"), "depth", 6)
    app.query_params = {"v": "2", "data": "iris", "depth": "2"}
    go_to(app, "splits", keep_query=True)
    assert app.query_params == {"v": "2", "data": "iris", "depth": "2", "lang": "zh"}
    assert go_to(app, "pruning").query_params == {"v": "2", "depth": "6", "lang": "zh"}
