"""Iris on all its rows has a published path: 9, 7, 5, 4, 3, 2 and 1 leaves."""

from playwright.sync_api import expect

from tools.browser import messages_sent, settle

IRIS = "/pruning?data=iris&all_rows=1"
PATH = {"0": 9, "0.0066": 7, "0.0089": 5, "0.014": 4, "0.03": 3, "0.26": 2, "0.34": 1}


def leaves_shown(page, count):
    expect(page.locator(".dt-stage").get_by_text(f"{count} lea").first).to_be_visible()


def test_tree_partition_and_marker_follow_the_slider_before_it_is_released(visit):
    page = visit("/pruning?v=1")
    slider = page.get_by_role("slider", name="ccp_alpha")
    panels = page.locator(".dt-stage .dt-panel")
    sent = messages_sent(page)
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    leaves_shown(page, 1)
    before = [panels.nth(place).screenshot() for place in range(3)]
    page.mouse.move(box["x"] + 2, box["y"] + box["height"] / 2, steps=12)
    expect(slider).to_have_attribute("aria-valuetext", "0")
    expect(page.locator(".dt-caption")).to_contain_text("Training 100.0%")
    assert all(panels.nth(place).screenshot() != before[place] for place in range(3))
    assert sent == []
    page.mouse.up()
    page.wait_for_url(lambda url: "alpha.step=0" in url)


def test_typing_each_alpha_that_is_shown_gives_its_tree(visit):
    page = visit(IRIS)
    slider = page.get_by_role("slider", name="ccp_alpha")
    for alpha, leaves in PATH.items():
        page.get_by_label("Type a ccp_alpha").fill(alpha)
        page.keyboard.press("Enter")
        expect(slider).to_have_attribute("aria-valuetext", alpha)
        leaves_shown(page, leaves)
        settle(page)


def test_the_buttons_and_the_weakest_link(visit):
    page = visit(IRIS)
    page.get_by_role("button", name="Full tree", exact=True).click()
    expect(page.locator(".dt-stage")).to_contain_text("0.006522")
    expect(page.locator(".dt-stage").get_by_text("weakest link", exact=True).first).to_be_visible()
    page.get_by_role("button", name="One SE").click()
    leaves_shown(page, 3)
    page.get_by_role("button", name="Best", exact=True).click()
    expect(page.locator(".dt-caption")).to_contain_text("No size does better")


def test_the_test_score_is_hidden_until_asked_for(visit):
    page = visit("/pruning?tab=rivals")
    expect(page.get_by_role("cell", name="hidden")).to_have_count(4)
    page.get_by_text("Reveal the test score").click()
    expect(page.get_by_role("cell", name="hidden")).to_have_count(0)
    page.get_by_role("tab", name="Prune it").click()
    expect(page.locator(".dt-caption")).to_contain_text("test")


def test_the_tree_is_drawn_and_live_while_plotly_is_still_on_its_way(browse, server):
    page, held = browse("about:blank"), []
    page.route("**/plotly.min.js", lambda route, _request: held.append(route))
    page.goto(f"{server.url}/pruning", wait_until="commit")
    expect(page.get_by_role("treeitem").first).to_be_visible()
    page.locator(".dt-stage input[type=range]").press("End")
    expect(page.get_by_role("treeitem")).to_have_count(1)
    assert page.locator(".js-plotly-plot").count() == 0
    for route in held:
        route.continue_()
    expect(page.locator(".js-plotly-plot .scatterlayer .trace").first).to_be_attached()
