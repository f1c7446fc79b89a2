"""A drawing, a typed table, a hand-built tree and practice progress are never lost, and share whole."""

import re

from playwright.sync_api import expect

from dtcore.practice import make_problem
from tests.browser.test_build import choose, scores
from tests.browser.test_draw import downloaded, pixel, press
from tools.browser import settle
from tools.server import DTLAB, running, unused_port


def add_point(page):
    press(page, "Point")
    page.mouse.click(*pixel(page, 9, 9))
    expect(page.locator(".dt-caption")).to_contain_text("of your 31 points")
    settle(page)


def add_row(page):
    grid = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.click(grid["x"] + 100, grid["y"] + 35 * 11.5)
    page.locator("#portal textarea").fill("newborn")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    link = page.get_by_test_id("stPopoverBody").locator("code").inner_text()
    page.keyboard.press("Escape")
    return link


def test_the_table_and_the_drawing_outlast_a_restart_with_their_undo(browse):
    port = unused_port()
    command = [*DTLAB, "--no-browser", "--port", str(port)]
    with running(command, port) as first:
        page = browse(f"{first.url}/draw")
        settle(page)
        add_point(page)
        open_tab(page, "Edit a table")
        add_row(page)
        typed = downloaded(page)
        settle(page)
        page.evaluate("document.querySelector('.dt-stage').dataset.signature = 'before'")
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
    with running(command, port) as second:
        expect(page.locator(".dt-stage[data-signature=before]")).to_have_count(0)
        assert downloaded(page).equals(typed)
        assert (len(typed), typed["age"][10]) == (11, "newborn")
        open_tab(page, "Draw points")
        expect(page.locator(".dt-caption")).to_contain_text("of your 31 points")
        page.reload()
        press(page, "Undo")
        expect(page.locator(".dt-caption")).to_contain_text("of your 30 points")
        add_point(page)
        assert "Traceback" not in second.log()


def test_after_a_stroke_trees_outlast_a_reload_and_a_puzzle_is_shared_whole(visit):
    page = visit("/draw")
    add_point(page)
    press(page, "Build a tree")
    leaves = scores(page, "Your tree").last
    press(page, "Split here")
    expect(leaves).to_have_text("2")
    settle(page)
    page.reload()
    expect(page.get_by_role("button", name="Data: My drawing")).to_be_visible()
    expect(leaves).to_have_text("2")
    assert "tree" not in shared_link(page)
    press(page, "Undo")
    expect(leaves).to_have_text("1")
    open_tab(page, "Puzzles")
    choose(page, "Stripes")
    press(page, "Let greedy finish")
    expect(leaves).to_have_text(re.compile("[34]"))
    mine = scores(page, "Your tree").all_inner_texts()
    teacher = visit(shared_link(page))
    expect(teacher.get_by_role("radio", name="Stripes")).to_be_checked()
    assert scores(teacher, "Your tree").all_inner_texts() == mine


def test_after_a_stroke_answers_outlast_a_reload_and_a_problem_is_shared_whole(visit, server):
    page = visit("/draw")
    add_point(page)
    page.goto(f"{server.url}/practice?tab=work&data=drawing")
    expect(page.get_by_role("button", name="Data: My drawing")).to_be_visible()
    open_tab(page, "Solve a problem")
    page.get_by_role("button", name="Next problem").dblclick()
    page.wait_for_url("**problem=2*")
    settle(page)
    answer, field = (
        f"{make_problem('gain', 2).parts[0].answer:.3f}",
        page.get_by_placeholder("three decimals"),
    )
    field.fill(answer)
    press(page, "Check")
    expect(page.get_by_text("Solved: 1")).to_be_visible()
    settle(page)
    page.reload()
    expect(page.get_by_text("Solved: 1")).to_be_visible()
    expect(field).to_have_value(answer)
    classmate = visit(shared_link(page))
    assert (
        classmate.locator(".st-key-statement").inner_text() == page.locator(".st-key-statement").inner_text()
    )
    expect(classmate.get_by_placeholder("three decimals")).to_have_value("")
