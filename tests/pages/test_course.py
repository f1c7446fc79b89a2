"""The way through the short course."""

import json

import pytest

from dtlab.course.format import short_course
from dtlab.shell.pages import COURSE, REFERENCE, all_pages
from tests.harness import change, click_tab, go_to, open_page, press, reload, tab_labels, text_of

ROUTE = [
    ("start", None),
    ("splits", None),
    ("splits", "cut"),
    ("partitions", None),
    ("pruning", None),
    ("xor", None),
    ("your-data", None),
]
MARKS = {"primary": "@", "secondary": "+", "tertiary": "."}


def place_of(app):
    return app.session_state["dt-store"].address, app.query_params.get("tab")


def step_buttons(app, kind=""):
    return [button for button in app.button if (button.key or "").startswith(f"dt-step-{kind}")]


def progress_of(app):
    """A character a step: @ is open, + seen and . not seen."""
    return "".join(MARKS[button.proto.type] for button in step_buttons(app, "dot"))


def follow(app, button):
    """A browser would ask for the page that the button led to from then on."""
    return go_to(press(app, f"dt-step-{button}"), app.session_state["dt-store"].address, keep_query=True)


def test_next_goes_through_the_steps_in_order_and_back_returns():
    app = open_page("/")
    assert not step_buttons(app, "back")
    for done, place in enumerate(ROUTE[1:], 1):
        assert place_of(follow(app, "next" if done % 2 else "ahead")) == place
        assert progress_of(app) == f"{'+' * done}@".ljust(7, ".")
    assert not step_buttons(app, "next") + step_buttons(app, "ahead")
    assert [place_of(follow(app, "back")) for _step in range(6)] == ROUTE[-2::-1]


def test_a_step_keeps_what_was_set_on_its_page_and_on_the_others():
    app = change(change(open_page("/partitions?v=2&data=iris"), "depth", 5), "lang", "zh")
    click_tab(app, tab_labels(app)[1])
    assert follow(app, "next").query_params == {"v": "2", "data": "iris", "lang": "zh"}
    assert follow(app, "back").query_params == {"v": "2", "data": "iris", "depth": "5", "lang": "zh"}


def test_progress_survives_a_reload_and_a_change_of_language_and_stays_out_of_the_link():
    app = reload(change(follow(open_page("/xor"), "dot-4"), "lang", "zh"))
    assert progress_of(app) == "...@.+."
    assert app.query_params == {"v": "2", "lang": "zh"}
    assert "共 7 步，已看过 3 步" in text_of(follow(app, "dot-1"))


def test_another_tab_goes_with_its_pages_last_step_but_does_not_count_as_seeing_it():
    app = open_page("/splits?v=2&tab=candidates")
    assert progress_of(app) == "..@...."
    assert progress_of(follow(app, "next")) == "...@..."


@pytest.mark.parametrize("damage", ["7", "[[1]]", "{"])
def test_damaged_progress_starts_afresh(damage):
    app = open_page("/xor")
    app.session_state["dt-store"].kept["course.seen"] = damage
    assert json.loads(reload(app.run()).session_state["dt-store"].kept["course.seen"]) == ["xor/four"]


@pytest.mark.parametrize("link", ["/regression", "/glossary", "/xor?v=2&present=1"])
def test_reference_pages_and_presentations_show_no_sequence(link):
    assert not step_buttons(open_page(link))


def test_the_contents_open_every_step_and_give_each_other_page_a_line():
    app, shelf = open_page("/"), [page for page in all_pages() if page.group == REFERENCE]
    assert {page.title for page in shelf} <= {link.proto.label for link in app.get("page_link")}
    assert all(page.about and page.about in text_of(app) for page in shelf)
    assert len(step_buttons(app, "listed")) == len(ROUTE)
    assert place_of(follow(app, "listed-3")) == ("splits", "cut")


def test_the_menu_lists_the_pages_of_the_course_in_its_order():
    addresses = dict.fromkeys(step.address for step in short_course().steps)
    assert [page.address for page in all_pages() if page.group == COURSE] == list(addresses)


@pytest.mark.parametrize("step", short_course().steps[1:-1], ids=lambda step: step.link)
def test_a_steps_button_opens_what_its_link_does(step):
    """A button sets only the tab, and takes a page's first step to be its first tab."""
    assert step.query.keys() == {"v", "tab"}
    number = short_course().steps.index(step) + 1
    by_link, by_button = open_page(step.link), follow(open_page("/xor"), f"dot-{number}")
    assert not by_link.toast
    assert by_link.session_state["tab"] == by_button.session_state["tab"]
