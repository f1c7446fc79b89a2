"""On a phone the slider stays in view with what it changes, and nothing opens cut off."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import every_tab
from tools.stage import at_rest, download_picture

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}
LESSONS = ["/?tab=walk", "/splits", "/partitions", "/pruning", "/xor", "/regression", "/your-data"]

# Whatever of a tree or a table lies partly outside its panel.
SLICED = """() => {
  const cut = (part, frame, whole) => {
    const [a, b] = [part.getBoundingClientRect(), frame];
    if (!whole && (a.bottom <= b.top + 1 || a.top >= b.bottom - 1)) return false;
    return a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
  };
  const cards = [...document.querySelectorAll(".dt-card, .dt-miniature, .dt-edge-label rect, .dt-flag")]
    .filter((part) => cut(part, part.closest(".dt-body").getBoundingClientRect(), true));
  const cells = [...document.querySelectorAll(".dt-table td")].filter((cell) => {
    const scroller = cell.closest(".dt-scroller");
    const top = scroller.querySelector("thead").getBoundingClientRect().bottom;
    const frame = { ...scroller.getBoundingClientRect().toJSON(), top };
    return cut(cell, frame) || cell.scrollWidth > cell.clientWidth + 1;
  });
  return [...cards, ...cells].map((part) => part.parentElement.textContent);
}"""

# Scrolls each picture to just under the slider. Returns those that are not then in view together with it.
APART = """(stage) => {
  const slider = stage.querySelector("input[type=range]");
  const isSeen = (part, y) => {
    const box = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(box.left + box.width / 2, y(box)));
  };
  return [...stage.querySelectorAll(".dt-picture, .dt-caption")].filter((part) => {
    part.scrollIntoView({ block: "end" });
    const seen = isSeen(part, (box) => box.top + 4) && isSeen(part, (box) => box.bottom - 4);
    return !(seen && isSeen(slider, (box) => box.top + box.height / 2));
  }).map((part) => part.textContent.slice(0, 60));
}"""


def faults_of(page):
    at_rest(page)
    faults = [f"sliced: {text}" for text in page.evaluate(SLICED)]
    for stage in page.locator(".dt-stage:has(input[type=range])").all():
        faults += [f"apart from the slider: {text}" for text in stage.evaluate(APART)]
    return faults


@pytest.mark.parametrize("link", LESSONS)
def test_every_picture_is_whole_and_can_be_seen_with_its_slider(visit, link):
    page = visit(link, **PHONE)
    faults = [
        f"{tab}: {fault}"
        for tab in every_tab(page)
        if page.locator(".dt-stage:not(.dt-story, .dt-story *)").count()
        for fault in faults_of(page)
    ]
    assert not faults, "\n".join(faults)


def assert_curves_are_with_the_slider(page):
    page.wait_for_selector(".dt-chart .main-svg")
    page.get_by_role("button", name="Next step").first.tap()
    expect(page.locator(".dt-chart").first).to_be_in_viewport(ratio=0.9, timeout=5000)
    expect(page.locator(".dt-stage input[type=range]").first).to_be_in_viewport(ratio=1)


def test_pruning_shows_its_curves_with_the_slider_in_a_downloaded_file_too(visit, browse, tmp_path):
    page = visit("/pruning", **PHONE)
    assert_curves_are_with_the_slider(page)
    download_picture(page, "HTML").save_as(file := tmp_path / "pruning.html")
    saved = browse(file.as_uri(), offline=True, **PHONE)
    assert_curves_are_with_the_slider(saved)
    assert not faults_of(saved)


def test_a_slider_at_the_foot_of_the_screen_comes_up_when_it_is_used(visit):
    page = visit("/pruning", **PHONE)
    page.add_style_tag(content=".dt-stage { margin-top: 100vh }")
    page.locator(".dt-slider").first.evaluate("slider => slider.scrollIntoView({ block: 'end' })")
    expect(page.locator(".dt-chart").first).not_to_be_in_viewport()
    assert_curves_are_with_the_slider(page)


def test_the_dot_to_drag_is_on_the_first_screen(visit):
    expect(visit("/?tab=walk", **PHONE).locator(".dt-probe")).to_be_in_viewport(ratio=1, timeout=5000)
