"""Links, language and presenter mode, as a visitor meets them."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from dtlab.shell.pages import START, all_pages
from tools.browser import settle


def query_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def stage(page):
    return page.locator(".dt-stage[data-signature]").first


def slider(page):
    return stage(page).locator("input[type=range]").first


def click(page, role, name):
    page.get_by_role(role, name=name).first.click()
    settle(page)


@pytest.mark.parametrize("address", [page.address for page in all_pages()])
def test_a_deep_link_opens_its_page_with_nothing_wider_than_a_phone(visit, address):
    path = "" if address == START else address
    page = visit(f"/{path}", viewport={"width": 390, "height": 844})
    expect(page.locator("h1").first).to_be_visible()
    assert urlsplit(page.url).path == f"/{path}"
    assert page.locator("[role=dialog], [data-testid=stAlertContentError]").count() == 0
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_link_restores_data_seed_and_step_in_a_new_browser(visit):
    page = visit("/pruning")
    click(page, "button", "Data: ")
    click(page, "button", "Circles")
    page.get_by_role("spinbutton", name="Seed", exact=True).fill("7")
    page.keyboard.press("Enter")
    settle(page)
    page.locator("h1").click()
    before = slider(page).input_value()
    slider(page).press("ArrowRight")
    page.wait_for_url("**step=*")
    settle(page)
    click(page, "button", "Share")
    assert page.get_by_test_id("stPopoverBody").locator("code").inner_text() == page.url

    other = visit(page.url)

    assert query_of(other).items() >= {"data": "circles", "data.seed": "7"}.items()
    assert slider(page).input_value() != before
    expect(slider(other)).to_have_value(slider(page).input_value())
    expect(stage(other)).to_have_attribute("data-signature", stage(page).get_attribute("data-signature"))


def test_a_damaged_link_opens_with_a_note(visit):
    page = visit("/pruning?v=2&data=mo%00&data.rows=many")
    expect(page.get_by_text("Part of this link could not be read")).to_be_visible()
    expect(stage(page)).to_be_visible()


def test_back_undoes_a_change_and_a_closed_pop_up_does_not_redo_it(visit):
    page = visit("/pruning?v=2&data=circles")
    click(page, "button", "Data: ")
    page.get_by_role("slider", name="Noise").press("ArrowLeft")
    page.wait_for_url("**noise=*")
    page.keyboard.press("Escape")
    settle(page)
    page.go_back()
    settle(page)
    page.get_by_role("tab").nth(1).click()
    page.wait_for_url("**tab=*")
    settle(page)
    assert query_of(page).keys() == {"v", "data", "tab"}


def test_language_follows_each_browser_and_switching_keeps_the_scene(visit):
    link = "/pruning?v=2&data=iris&alpha.step=1"
    english, chinese = visit(link), visit(link, locale="zh-CN")
    expect(chinese.get_by_role("button", name="数据：鸢尾花")).to_be_visible()
    expect(chinese.locator("html")).to_have_attribute("lang", "zh")
    expect(english.get_by_role("button", name="Data: Iris")).to_be_visible()

    english.get_by_text("中文").click()

    expect(english.get_by_text("入门课").first).to_be_visible()
    settle(english)
    assert query_of(english) == query_of(chinese) | {"lang": "zh"}
    expect(slider(english)).to_have_value("1")


def test_the_menu_keeps_the_chosen_data(visit):
    page = visit("/pruning?v=2&data=wine&alpha.step=1")
    page.get_by_text("The short course").first.click()
    click(page, "menuitem", "Impurity and the best question")
    expect(page.get_by_role("button", name="Data: Wine")).to_be_visible()
    assert query_of(page) == {"v": "2", "data": "wine"}
    page.go_back()
    page.wait_for_url("**/pruning?*alpha.step=1*")
    page.go_forward()
    expect(page.get_by_role("button", name="Data: Wine")).to_be_visible()
    page.wait_for_url("**/splits?*data=wine*")


def test_presenting_fills_the_screen_and_a_clicker_steps(visit):
    page = visit("/pruning?v=2&alpha.step=1", viewport={"width": 1920, "height": 1080})
    click(page, "button", "Present")
    expect(page.locator(".st-key-dt-prose-intro")).to_have_count(0)
    box = stage(page).bounding_box()
    assert box["height"] > 0.75 * 1080
    assert box["y"] + box["height"] <= 1080
    for key, step in [("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)]:
        page.keyboard.press(key)
        expect(slider(page)).to_have_value(str(step))
    click(page, "button", "Stop presenting")
    expect(page.locator(".st-key-dt-prose-intro")).to_be_visible()


def test_a_prompt_brings_the_picture_and_its_answer_into_view_together(visit):
    page = visit("/pruning")
    for _again in range(2):
        page.locator("[class*=st-key-try-] button").first.click()
        settle(page)
        expect(stage(page)).to_be_in_viewport(ratio=0.95)
        expect(page.locator(".st-key-dt-floating")).to_be_in_viewport(ratio=1)
    click(page, "button", "Got it")
    expect(page.locator(".st-key-dt-floating")).to_have_count(0)
    expect(page.locator("[class*=st-key-dt-answer-]")).to_have_count(1)


def test_a_prompt_that_opens_another_tab_stops_at_the_tabs(visit):
    page = visit("/xor")
    page.locator(".st-key-try-middle button").click()
    settle(page)
    expect(page.locator("h1")).not_to_be_in_viewport()
    expect(page.get_by_role("tab", selected=True)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("link", ["/splits", "/partitions", "/build?tab=puzzles"])
def test_presenting_keeps_the_caption_on_a_small_screen(visit, link):
    page = visit(link)
    click(page, "button", "Present")
    expect(page.locator(".dt-caption").first).to_be_in_viewport(ratio=1)
