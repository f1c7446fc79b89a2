"""A stage saved as SVG or PNG shows what the screen shows."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from dtlab.stage import Scene, TextPanel
from dtlab.stage.standalone import standalone_html
from tools.browser import settle
from tools.server import REPOSITORY
from tools.stage import at_rest, download_picture

MARGIN_PX = 16
GAP_PX = 8


def saved_png(page):
    return Image.open(download_picture(page, "PNG").path()).convert("RGBA")


def saved_words(page):
    root = ElementTree.parse(download_picture(page, "SVG").path()).getroot()
    return ["".join(text.itertext()) for text in root.iter("{http://www.w3.org/2000/svg}text")]


def assert_png_is_the_screen(page):
    """The browser's own screenshot of the panels is the independent answer."""
    saved = saved_png(page)
    assert saved.getextrema()[3] == (255, 255)
    page.mouse.move(0, 0)
    at_rest(page)
    panels = page.locator(".dt-panels").first
    screen = Image.open(io.BytesIO(panels.screenshot(style=".dt-tools { visibility: hidden }")))
    assert saved.width == pytest.approx(2 * (screen.width + 2 * MARGIN_PX), abs=4)

    def blurred(image):
        return np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(1.5)), dtype=int)

    found, wanted = blurred(saved.reduce(2))[:, MARGIN_PX : MARGIN_PX + screen.width], blurred(screen)
    # The heading above the panels takes one line or several.
    unlike = [
        (np.abs(found[top : top + screen.height] - wanted).max(axis=2) > 40).mean()
        for top in range(MARGIN_PX + GAP_PX, min(110, len(found) - screen.height))
    ]
    assert min(unlike) < 0.001


@pytest.mark.parametrize(
    ("link", "scheme"),
    [("/", "light"), ("/pruning", "dark"), ("/partitions?present=1", "light"), ("/regression", "light")],
)
def test_the_png_is_what_the_screen_shows(visit, link, scheme):
    page = visit(link, color_scheme=scheme, reduced_motion="reduce")
    for slider in page.locator(".dt-stage input[type=range]").all()[:1]:
        slider.press("ArrowRight")
    settle(page)
    assert_png_is_the_screen(page)


def test_the_svg_holds_the_words_and_needs_nothing_of_the_page(visit):
    page = visit("/partitions?growth.step=2", reduced_motion="reduce")
    download = download_picture(page, "SVG")
    assert download.suggested_filename == "growth.svg"
    source = download.path().read_text("utf-8")
    assert not re.search(r"foreignObject|var\(|color-mix|color\(|rgba\(|class=|<script", source)
    assert not re.search(r'href="(?!data:|#)|url\((?!#)', source)
    assert set(re.findall(r'font-family="([^"]*)"', source)) == {"Arial, Helvetica, sans-serif"}
    words = "".join(saved_words(page)).replace(" ", "")
    stage = page.locator(".dt-stage").first
    shown = stage.locator(".dt-title, .dt-caption, .dt-legend li, .dt-steps-value, .dt-main, .dt-axis-title")
    for text in [stage.get_attribute("aria-label"), *shown.all_text_contents()]:
        assert re.sub(r"[ \n]", "", text) in words


def test_a_downloaded_file_saves_pictures_with_no_server(visit, browse, tmp_path):
    download_picture(visit("/pruning"), "HTML").save_as(file := tmp_path / "pruning.html")
    page = browse(file.as_uri(), offline=True, reduced_motion="reduce")
    page.wait_for_selector(".dt-chart .main-svg")
    at_rest(page)
    assert_png_is_the_screen(page)
    page.get_by_role("button", name="Download this picture").click()
    expect(page.locator(".dt-save-menu b")).to_have_text(["PNG", "SVG"])


def test_any_text_stays_text(browse, tmp_path):
    name = "</text><script>&amp; 好瓜"
    scene = Scene(name, TextPanel(lines=[name, "a\x01b"]))
    (file := tmp_path / "scene.html").write_text(standalone_html(scene), "utf-8")
    page = browse(file.as_uri())
    assert saved_words(page) == [name, name, "a\ufffdb"]


def test_the_menu_works_by_keyboard(visit):
    page = visit("/partitions")
    button, menu = page.get_by_role("button", name="Download this picture"), page.locator(".dt-save-menu")
    button.first.press("Enter")
    expect(menu.locator("b")).to_have_text(["PNG", "SVG", "HTML"])
    expect(menu).not_to_contain_text("rows of yours")
    page.keyboard.press("Tab")
    expect(menu.get_by_role("button", name="PNG")).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_have_count(0)
    expect(button.first).to_be_focused()


def test_the_menu_warns_of_uploaded_rows(visit):
    page = visit("/your-data")
    page.locator("input[type=file]").first.set_input_files(REPOSITORY / "assets/samples/wine.csv")
    page.wait_for_url("**data=upload")
    settle(page)
    page.get_by_text("The short course").first.click()
    page.get_by_role("menuitem", name="Overfitting and pruning").click()
    expect(page.get_by_role("button", name="Data: wine.csv")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Download this picture").first.click()
    expect(page.locator(".dt-save-menu")).to_contain_text("any rows of yours")
