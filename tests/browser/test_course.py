"""The way through the short course, as a visitor meets it."""

import pytest
from playwright.sync_api import expect

from tools.browser import settle


def go(page, button):
    page.locator(f".st-key-dt-step-{button} button:visible").click()
    settle(page)


def test_next_opens_each_step_at_its_top_and_the_browsers_back_returns(visit):
    page = visit("/splits")
    for title, tab in (("The best question", "tab=cut"), ("Carving up space", "/partitions")):
        go(page, "next")
        expect(page.get_by_role("button", name=f"{title} (you are here)")).to_be_in_viewport()
        expect(page.locator("h1")).to_be_in_viewport()
        assert tab in page.url
    page.reload()
    expect(page.get_by_role("button", name="Impurity (seen)")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("button", name="The best question (you are here)")).to_be_visible()


@pytest.mark.parametrize("width", [1100, 1366, 1920])
def test_progress_sits_in_the_header_and_covers_nothing(visit, width):
    page = visit("/partitions", viewport={"width": width, "height": 768 if width < 1700 else 1080})
    menu = page.get_by_test_id("stTopNavSection").filter(has_text="Reference").last.bounding_box()
    progress, toolbar = (
        page.locator(f".st-key-dt-{name}").bounding_box() for name in ("progress", "toolbar")
    )
    assert menu["x"] + menu["width"] <= progress["x"] < progress["x"] + progress["width"] <= toolbar["x"]
    assert progress["y"] + progress["height"] <= page.get_by_test_id("stHeader").bounding_box()["height"]
    expect(page.locator(".dt-caption")).to_be_in_viewport(ratio=1)


def test_a_guess_survives_a_reload(visit):
    page = visit("/partitions")
    page.get_by_role("button", name="10 or more").click()
    expect(page.locator(".st-key-dt-floating")).to_contain_text("You were right.")
    settle(page)
    page.reload()
    expect(page.locator(".st-key-dt-answer-turn")).to_contain_text("You guessed “10 or more”")
