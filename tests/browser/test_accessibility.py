"""Every page, for those who use a screen reader or a keyboard, or ask for less motion."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dtlab.shell.pages import START, all_pages
from tools.browser import PATIENCE_MS, settle

LINKS = ["/" if page.address == START else f"/{page.address}" for page in all_pages()]

# A tree is told node by node and a table cell by cell; any other picture needs words of its own.
_UNTOLD_PICTURES = """() => [
  ...document.querySelectorAll(`.dt-picture:not(.dt-tree, .dt-table) > .dt-body, .dt-tree [role=treeitem],
    [data-testid=stMain] :is(img, [role=img]):not([aria-hidden=true], [aria-hidden=true] *)`),
].filter((picture) => !(picture.getAttribute("aria-label") ?? picture.alt)?.trim())
 .map((picture) => picture.outerHTML.slice(0, 200))"""


def faults_of(page):
    """What axe-core rates serious or critical."""
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in {"serious", "critical"}
        for node in violation["nodes"]
    ]


def every_tab(page):
    yield "the first tab"
    for tab in page.locator(".st-key-tab [role=tablist]").first.get_by_role("tab").all()[1:]:
        tab.click()
        expect(page.get_by_role("tabpanel").first).to_contain_text(re.compile(r"\w"), timeout=PATIENCE_MS)
        settle(page)
        yield tab.inner_text()


@pytest.mark.parametrize("link", LINKS)
def test_no_tab_has_a_serious_fault_or_a_picture_without_words(visit, link):
    page = visit(link, reduced_motion="reduce")
    faults = [
        f"{tab}: {fault}"
        for tab in every_tab(page)
        for fault in faults_of(page) + page.evaluate(_UNTOLD_PICTURES)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("link", LINKS)
def test_no_page_has_a_serious_fault_in_the_dark(visit, link):
    faults = faults_of(visit(link, color_scheme="dark", locale="zh-CN", reduced_motion="reduce"))
    assert not faults, "\n".join(faults)


def test_the_checks_notice_faint_text_and_a_picture_without_words(visit):
    page = visit("/?tab=walk")
    page.add_style_tag(content=".dt-caption { color: #ddd }")
    page.locator(".dt-partition > .dt-body").evaluate("picture => picture.removeAttribute('aria-label')")
    assert len(page.evaluate(_UNTOLD_PICTURES)) == 1
    assert any(fault.startswith("color-contrast") for fault in faults_of(page))


def tab_to(page, target):
    for _press in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("target => target === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


def test_the_keyboard_alone_moves_the_cut_and_opens_a_node(visit):
    page = visit("/splits?v=1&cut.step=3")
    stage = page.locator(".dt-stage").first
    tab_to(page, stage.get_by_role("slider", name="Threshold"))
    page.keyboard.press("ArrowRight")
    expect(stage).to_have_attribute("data-step", "4")
    tab_to(page, stage.get_by_role("treeitem").first)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(stage).to_contain_text("The 100 rows where petal length > 2.45", timeout=PATIENCE_MS)
