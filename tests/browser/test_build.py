from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tools.browser import settle
from tools.stage import drag


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def in_link(page, name):
    return parse_qs(urlsplit(page.url).query).get(name, [""])[0]


def scores(page, name):
    return page.get_by_role("row").filter(has_text=name).get_by_role("cell")


def place_on_plane(page, x1, x2):
    """The pixel of a point in a puzzle's square, whose axes run from about -0.5 to 10.5."""
    box = page.locator(".dt-partition .dt-axes path").bounding_box()
    return box["x"] + 4 + (box["width"] - 4) * (x1 + 0.5) / 11, box["y"] + (box["height"] - 4) * (
        10.5 - x2
    ) / 11


def drag_cut(page, start, end):
    drag(page, [place_on_plane(page, *start), place_on_plane(page, *end)], release=False)


def test_a_person_beats_greedy_by_dragging_cuts_and_the_link_restores_the_tree(visit):
    page = visit("/build?tab=puzzles")
    gain = page.locator(".dt-tiles").filter(has_text="Gini gain")
    for leaves, threshold in enumerate((6.7, 5, 8.4), 2):
        drag_cut(page, (0.5, 3), (0.6, 3))
        before = gain.inner_text()
        page.mouse.move(*place_on_plane(page, threshold, 3), steps=6)
        expect(gain).not_to_have_text(before, use_inner_text=True)
        page.mouse.up()
        press(page, "Split here")
        expect(scores(page, "Your tree").last).to_have_text(str(leaves))
    expect(page.locator(".dt-stage")).to_contain_text("You beat greedy")
    mine = scores(page, "Your tree").all_inner_texts()
    assert scores(visit(page.url), "Your tree").all_inner_texts() == mine


def test_ticking_categories_and_taking_hints_solves_the_switch(visit):
    page = visit("/build?tab=puzzles&puzzle=switch")
    choose(page, "x3")
    expect(page.get_by_role("button", name="Split here")).to_be_disabled()
    for category in "ps":
        page.get_by_role("button", name=category, exact=True).click()
        settle(page)
    expect(page.locator(".dt-caption")).to_contain_text("x3 in {p, s} sends 97 rows left")
    press(page, "Split here")
    for _child in range(2):
        press(page, "Hint")
        press(page, "Greedy would ask")
        press(page, "Split here")
    expect(scores(page, "Your tree").nth(1)).to_have_text("100.0%")
    expect(page.locator(".dt-stage")).to_contain_text("No tree of this depth makes fewer errors")


def test_finish_prune_undo_redo_and_restore(visit):
    page = visit("/build?depth=2")
    leaves = scores(page, "Your tree").last
    press(page, "Let greedy finish")
    expect(leaves).to_have_text("4")
    finished = in_link(page, "tree")
    assert scores(page, "Your tree").all_inner_texts()[1:] == scores(page, "Greedy").all_inner_texts()[1:]
    page.get_by_role("treeitem").nth(1).click()
    settle(page)
    for button, count in [
        ("Prune here", "3"),
        ("Undo", "4"),
        ("Redo", "3"),
        ("Undo", "4"),
        ("Start over", "1"),
    ]:
        press(page, button)
        expect(leaves).to_have_text(count)
    press(page, "Restore")
    assert in_link(page, "tree") == finished


def test_a_click_on_a_region_picks_its_leaf_and_a_drag_across_it_does_not(visit):
    page = visit("/build?tab=puzzles&puzzle.tree=0t6.7_o_o")
    drag_cut(page, (2, 3), (9, 3))
    page.mouse.up()
    settle(page)
    assert in_link(page, "puzzle.node") == ""
    page.mouse.click(*place_on_plane(page, 9, 3))
    settle(page)
    assert in_link(page, "puzzle.node") == "r1"


def test_a_numeric_target_by_keyboard(visit):
    page = visit("/build?data=sine")
    slider = page.get_by_role("slider", name="Threshold")
    slider.press("ArrowRight")
    slider.press("ArrowRight")
    page.wait_for_function("() => new Promise(requestAnimationFrame)")
    question = slider.get_attribute("aria-valuetext")
    page.get_by_role("button", name="Split here").press("Enter")
    expect(page.get_by_role("treeitem").first).to_contain_text(question)
    expect(page.locator(".dt-stage")).to_contain_text("R² at depth 1")
    expect(page.get_by_role("button", name="Split here")).to_be_focused()


@pytest.mark.parametrize("is_server_quick", [False, True])
def test_a_double_click_splits_once(visit, is_server_quick):
    page = visit("/build")
    page.get_by_role("button", name="Split here").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        if is_server_quick:
            expect(scores(page, "Your tree").last).to_have_text("2")
            settle(page)
    expect(scores(page, "Your tree").last).to_have_text("2")
    settle(page)
    assert in_link(page, "tree").count("t") == 1
    press(page, "Split here")
    expect(scores(page, "Your tree").last).to_have_text("3")


def test_clicking_a_node_takes_up_its_own_cut(visit):
    page = visit("/build?tab=puzzles&puzzle=stripes&puzzle.tree=1t2.5_o_0t5_o_o")
    page.get_by_role("treeitem").first.click()
    expect(page.get_by_role("radio", name="x2", exact=True)).to_be_checked()
    slider = page.get_by_role("slider", name="Threshold")
    settle(page)
    expect(page.get_by_role("treeitem").first).to_contain_text(slider.get_attribute("aria-valuetext"))
    press(page, "Replace this split")
    expect(page.get_by_text("This node already asks that")).to_be_visible()
    expect(scores(page, "Your tree").last).to_have_text("3")
    slider.press("ArrowRight")
    page.wait_for_function("() => new Promise(requestAnimationFrame)")
    question = slider.get_attribute("aria-valuetext")
    press(page, "Replace this split")
    expect(page.get_by_role("treeitem").first).to_contain_text(question)
