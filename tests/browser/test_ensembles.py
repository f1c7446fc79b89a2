import re

import pytest
from playwright.sync_api import expect

from tools.browser import messages_sent, settle
from tools.stage import at_share, drag, on_slider


@pytest.mark.parametrize(
    ("tab", "label", "first", "last", "still"),
    [
        ("instability", "Tree", "1", "8", {2}),
        ("forest", "Trees", "1", "200", set()),
        ("correlation", "max_features", "1", "5 (bagging)", set()),
        ("bias", "Depth", "1", "8", set()),
        ("boosting", "Round", "1", "100", set()),
        ("born-again", "Leaves", "2", "12", {0}),
    ],
)
def test_every_panel_follows_the_slider_with_no_round_trip(visit, tab, label, first, last, still):
    page = visit(f"/ensembles?tab={tab}")
    slider, panels = page.get_by_role("slider", name=label, exact=True), page.locator(".dt-stage .dt-picture")
    sent = messages_sent(page)
    drag(page, [on_slider(slider, 0)], release=False)
    expect(slider).to_have_attribute("aria-valuetext", first)
    before = [panel.screenshot() for panel in panels.all()]
    page.mouse.move(*on_slider(slider, 1), steps=4)
    expect(slider).to_have_attribute("aria-valuetext", last)
    assert len(before) >= 2
    assert all(
        panels.nth(place).screenshot() != old for place, old in enumerate(before) if place not in still
    )
    assert sent == []
    page.mouse.up()


def test_a_click_on_a_small_partition_shows_its_tree(visit):
    page = visit("/ensembles")
    page.mouse.click(*at_share(page.locator(".dt-stage .dt-picture").last, 5.5 / 8))
    expect(page.locator(".dt-title").first).to_have_text("Tree 6")


def test_the_opened_tree_follows_the_forests_slider(visit):
    page = visit("/ensembles?tab=forest")
    page.get_by_text("Open the tree at the slider").click()
    settle(page)
    opened = page.locator(".dt-stage").nth(1)
    expect(opened.locator(".dt-title").first).to_have_text("Tree 25")
    page.get_by_role("button", name="200", exact=True).click()
    page.wait_for_url(lambda url: "forest.step=199" in url)
    settle(page)
    expect(opened.locator(".dt-title").first).to_have_text("Tree 200")
    found, missed = map(int, opened.locator(".dt-caption b").all_inner_texts())
    assert found + missed == 300


def test_the_best_round_is_the_one_that_the_prompt_names(visit):
    page = visit("/ensembles")
    page.locator(".st-key-try-rate button").click()
    settle(page)
    caption = page.locator(".dt-caption")
    expect(caption).to_contain_text("did better")
    best = re.search(r"Round (\d+)", caption.inner_text())[1]
    expect(page.get_by_text(f"Validation loss is lowest in round {best},").first).to_be_attached()
    page.get_by_role("button", name="Best", exact=True).click()
    expect(page.get_by_role("slider", name="Round")).to_have_attribute("aria-valuetext", best)
    expect(caption).to_contain_text("at its lowest")
