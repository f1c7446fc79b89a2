"""The story, as a reader moves through it."""

import re

import pytest
from playwright.sync_api import expect

from tools.browser import settle

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
DOTS = ".dt-dot:not(.dt-away)"


def in_chapter(page, name):
    expect(page.locator(".dt-story")).to_have_attribute("data-chapter", name)


def at_rest(page):
    page.wait_for_timeout(100)
    expect(page.locator("[data-moving]")).to_have_count(0)


def caption(page):
    return page.locator(".dt-story .dt-caption")


def press_next(page, chapter):
    page.locator(f".dt-story-card[data-chapter={chapter}]").get_by_role("button", name="Next").click()


def test_buttons_scrolling_and_keys_all_turn_the_chapters(visit):
    page = visit("/")
    press_next(page, "rows")
    in_chapter(page, "guess")
    page.keyboard.press("PageDown")
    in_chapter(page, "search")
    expect(caption(page)).to_contain_text("The least mixed is pitch (Hz) ≤ 177: 22 mistakes.")
    page.locator(".dt-story-card[data-chapter=prune]").evaluate("card => card.scrollIntoView()")
    in_chapter(page, "prune")
    expect(page.locator(".dt-story-figure")).to_be_in_viewport(ratio=1)


def test_the_same_dots_travel_from_the_plane_down_the_branches(visit):
    page = visit("/?v=2&story.step=3")
    at_rest(page)
    dot = page.locator(DOTS).first.element_handle()
    page.evaluate(
        """dot => { window.way = [];
          const note = () => way.push(dot.getBoundingClientRect().y);
          new MutationObserver(note).observe(dot, { attributes: true }) }""",
        dot,
    )
    press_next(page, "second")
    in_chapter(page, "tree")
    at_rest(page)
    way, root = page.evaluate("way"), page.locator(".dt-dots-question").first.bounding_box()
    assert dot.evaluate("dot => dot.isConnected")
    assert len(set(way)) > 5
    assert min(way) < root["y"] + 60 < way[-1] - 200
    expect(page.locator(".dt-wrong")).to_have_count(9)


def test_a_dragged_cut_counts_its_mistakes_and_is_compared_with_the_machines(visit):
    page = visit("/?v=2&story.step=1", reduced_motion="reduce")
    box = page.locator(".dt-story .dt-body").bounding_box()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.55 * box["width"], box["y"] + 200, steps=5)
    page.mouse.up()
    at_rest(page)
    threshold, count = re.search(r"≤ ([\d.]+) leaves (\d+) mistakes", caption(page).inner_text()).groups()
    assert 160 < float(threshold) < 177
    expect(page.locator(".dt-wrong")).to_have_count(int(count))
    press_next(page, "guess")
    expect(page.locator(".dt-story").get_by_text(f"your cut: {count} mistakes")).to_be_visible()


def test_the_chapter_and_its_slider_outlast_a_reload_a_new_language_and_back(visit):
    page = visit("/?v=2&story.step=8", reduced_motion="reduce")
    page.locator(".dt-story input[type=range]").fill("2")
    expect(page).to_have_url(re.compile(r"story\.prune\.step=2"))
    page.reload()
    expect(caption(page)).to_contain_text("With 3 leaves: 9 mistakes on the known melons, and 17 mistakes")
    expect(page.get_by_role("heading", name="That is overfitting")).to_be_in_viewport()
    page.locator(".dt-story input[type=range]").fill("3")
    page.get_by_text("中文").click()
    expect(caption(page)).to_contain_text("有 4 个叶节点时")
    press = page.locator(".dt-story-card[data-chapter=prune] .dt-story-next")
    press.click()
    expect(page).to_have_url(re.compile(r"story\.step=9"))
    page.go_back()
    in_chapter(page, "prune")
    settle(page)
    expect(page.get_by_role("heading", name="这就是过拟合")).to_be_in_viewport()


def test_a_clicker_does_each_chapters_action_and_then_moves_on(visit):
    page = visit("/?v=2&present=1&story.step=7", reduced_motion="reduce")
    page.keyboard.press("PageDown")
    expect(caption(page)).to_contain_text("26 mistakes on 100 new melons")
    page.keyboard.press("PageDown")
    in_chapter(page, "prune")
    expect(caption(page)).to_contain_text("With 14 leaves")
    page.keyboard.press("PageDown")
    expect(caption(page)).to_contain_text("With 3 leaves")


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_on_a_phone_each_chapters_words_slider_and_picture_are_in_view_together(visit, locale):
    page = visit("/", reduced_motion="reduce", locale=locale, **PHONE)
    cards = page.locator(".dt-story-card")
    for place in range(1, cards.count()):
        cards.nth(place - 1).locator(".dt-story-next").tap()
        expect(page.locator(".dt-story")).to_have_attribute("data-step", str(place))
        figure, words = page.locator(".dt-story-figure"), cards.nth(place).locator("> div").first
        for part in (figure, words, cards.nth(place).locator(".dt-story-buttons")):
            expect(part).to_be_in_viewport(ratio=0.99)
        frame = figure.bounding_box()
        assert words.bounding_box()["y"] >= frame["y"] + frame["height"]
    expect(page.locator(".dt-probe")).to_be_in_viewport(ratio=1)
