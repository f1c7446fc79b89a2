"""The start page and /partitions, and the stage's talk with the server."""

import re

import pytest
from playwright.sync_api import expect

from tools.browser import messages_sent, settle
from tools.server import running_server
from tools.stage import at_rest, at_share, download_picture, drag, on_slider


def test_the_start_page_sends_a_row_down_the_tree(visit):
    page = visit("/?v=2&tab=walk")
    caption, slider = page.locator(".dt-caption"), page.get_by_role("slider", name="Send the row down")
    expect(caption).to_contain_text("the tree answers versicolor")
    assert caption.bounding_box()["y"] < 740
    assert not page.evaluate(
        "performance.getEntriesByType('resource').some((r) => /plotly.min/.test(r.name))"
    )

    setosa = page.locator(".dt-regions [data-node='1']")
    drag(page, [at_share(page.locator(".dt-probe"), 0.5), at_share(setosa, 0.5)], release=False)
    expect(caption).to_contain_text("Because petal length ≤ 2.45, the tree answers setosa.")
    page.mouse.up()
    slider.press("Home")
    expect(caption).to_contain_text("starts at the root")
    expect(page.locator(".dt-node.dt-lit")).to_have_count(1)

    page.locator(".st-key-dt-contents").get_by_role("button", name="Carving up space").click()
    expect(page.get_by_role("slider", name="Growth")).to_be_visible()


def test_a_drag_is_silent_until_released_and_then_rebuilds_nothing(visit):
    page = visit("/partitions?growth.step=6")
    slider = page.get_by_role("slider", name="Growth")
    slider.evaluate("(slider) => (slider.untouched = true)")
    sent = messages_sent(page)

    drag(page, [on_slider(slider, 1), on_slider(slider, 2 / 6)], release=False)
    expect(page.locator(".dt-leaf")).to_have_count(3)
    expect(page.locator(".dt-flag")).to_have_text("newest split")
    page.wait_for_timeout(400)
    assert not sent
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"growth\.step=2"))
    settle(page)
    assert slider.evaluate("(slider) => slider.untouched")
    expect(slider).to_have_value("2")

    page.get_by_role("slider", name="Max depth").press("ArrowLeft")
    expect(page.locator(".dt-leaf")).to_have_count(4)
    expect(page.locator(".dt-leaf").first).to_contain_text("max depth")


def test_a_new_scene_waits_for_the_hand_on_the_slider(visit):
    page = visit("/partitions?v=2&growth.step=6")
    slider = page.get_by_role("slider", name="Growth")
    drag(page, [on_slider(slider, 1), on_slider(slider, 2 / 6)], release=False)
    page.get_by_role("slider", name="Max depth").press("ArrowLeft")
    expect(page).to_have_url(re.compile("depth=2"))
    settle(page)
    expect(slider).to_have_attribute("max", "6")
    page.mouse.up()
    expect(slider).to_have_attribute("max", "3")
    settle(page)
    expect(slider).to_have_value("2")


def test_python_sets_the_step_and_the_chart_drags_it(visit):
    page = visit("/partitions?tab=rotate", color_scheme="dark")
    expect(page.locator(".dt-stage")).to_have_attribute("data-theme", "dark")
    slider, chart = page.get_by_role("slider", name="Angle"), page.locator(".nsewdrag")
    drag(page, [at_share(chart, 0.1), at_share(chart, 0.98)])
    expect(slider).to_have_attribute("aria-valuetext", "90°")
    settle(page)
    page.locator(".st-key-try-turn button").click()
    expect(slider).to_have_attribute("aria-valuetext", "0°")
    expect(page.locator(".dt-regions path")).to_have_count(16)


def test_a_clicker_steps_the_picture_while_presenting(visit):
    page = visit("/partitions?present=1&growth.step=1")
    page.keyboard.press("PageDown")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".dt-leaf")).to_have_count(4)
    assert page.locator(".dt-stage").bounding_box()["height"] > 0.7 * 768
    expect(page.get_by_test_id("stSlider").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("role", "name"), [("radio", "Entropy"), ("radio", "sepal width"), ("treeitem", "100 rows")]
)
def test_the_arrows_still_step_after_a_click_while_presenting(visit, role, name):
    page = visit("/splits?present=1")
    first = page.locator(".dt-stage").first.get_attribute("data-signature")
    page.get_by_role(role, name=name).first.click()
    page.locator(f".dt-stage[data-signature='{first}']").wait_for(state="detached")
    settle(page)
    slider = page.locator(".dt-stage input[type=range]").first
    before = int(slider.input_value())
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value(str(before + 1))
    assert ("entropy" in page.url) == (name == "Entropy")


def test_the_longest_working_leaves_the_caption_on_a_small_projector(visit):
    page = visit("/splits?present=1&criterion=entropy&data=penguins")
    slider = page.locator(".dt-stage input[type=range]").first
    for share in (0.01, 0.5, 0.99):
        page.mouse.click(*on_slider(slider, share))
        at_rest(page)
        expect(page.locator(".dt-foot").first).to_be_in_viewport(ratio=1)


def downloaded(page, browse, path):
    download_picture(page, "HTML").save_as(path)
    page = browse(path.as_uri(), offline=True)
    at_rest(page)
    return page


def what_it_says(page):
    at_rest(page)
    parts = ".dt-readout, .dt-caption, .dt-steps-value, .dt-node[data-node='0'], .dt-folded"
    return sorted(page.locator(parts).all_text_contents())


@pytest.mark.parametrize("link", ["/?v=2&tab=walk", "/partitions?v=2&growth.step=6"])
def test_the_link_and_the_download_show_what_was_set_in_the_picture(visit, browse, tmp_path, link):
    page = visit(link)
    at_first = what_it_says(page)
    plot = page.locator(".dt-partition .dt-body")
    drag(page, [at_share(page.locator(".dt-probe"), 0.5), at_share(plot, 0.85, 0.2)])
    page.locator(".dt-stage").get_by_role("button", name="Impurity").click()
    page.locator(".dt-node[data-node='2']").press("Space")
    page.get_by_role("button", name="Previous step").click()
    file = downloaded(page, browse, tmp_path / "picture.html")
    said = what_it_says(page)
    assert not set(said) & set(at_first)
    assert what_it_says(file) == said
    assert what_it_says(visit(page.url)) == said


def test_back_returns_the_probe(visit):
    page = visit("/?v=2&tab=walk")
    probe = page.locator(".dt-probe")
    before = probe.inner_text()
    probe.press("Shift+ArrowUp")
    expect(page).to_have_url(re.compile("walk.probe"))
    settle(page)
    page.go_back()
    expect(probe).to_have_text(before)


def test_switching_language_while_playing_keeps_the_step(visit):
    page = visit("/partitions?depth=0&growth.step=3")
    slider = page.locator(".dt-stage input[type=range]")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("radio", name="中文").click()
    reached = slider.input_value()
    expect(page.get_by_role("button", name="播放")).to_be_visible()
    expect(slider).to_have_value(reached)
    assert reached != "3"
    assert f"growth.step={reached}" in page.url


def test_under_a_path_prefix_the_download_outlives_the_server(browse, tmp_path):
    with running_server("--public-url", "http://127.0.0.1/course/trees") as server:
        page = browse(f"{server.url}/course/trees/partitions?tab=rotate&rotation.step=9")
        settle(page)
        expect(page.locator(".js-plotly-plot")).to_be_visible()
        download_picture(page, "HTML").save_as(tmp_path / "picture.html")
        page.goto("about:blank")

    page = browse((tmp_path / "picture.html").as_uri(), offline=True)
    at_rest(page)
    expect(page.locator(".dt-leaf")).to_have_count(2)
    drag(page, [at_share(page.locator(".nsewdrag"), share) for share in (0.5, 0.02)])
    expect(page.locator(".dt-regions path")).to_have_count(16)


def test_plotly_is_fetched_for_the_other_tabs_while_the_visitor_reads(visit):
    page = visit("/partitions")
    assert page.locator(".js-plotly-plot").count() == 0
    page.wait_for_function("window.Plotly")
    page.get_by_role("tab", name="Rotate the data").click()
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    assert page.locator("script[src*='plotly.min']").count() == 1
