"""The static site, from disk and under a prefix of a plain file server."""

import gzip
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dtlab.course.format import short_course
from tools.firefox import find_firefox, running_firefox
from tools.server import REPOSITORY
from tools.stage import download_picture, drag, on_slider

PREFIX = "courses/ml 101/决策树"
PHONE = {"width": 390, "height": 844}
FONTS_ARE_LOADED = "[...document.fonts].filter((font) => font.status === 'loaded').length >= 2"
TITLES = [step.title for step in short_course().steps]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def folder(root):
    command = [sys.executable, "-m", "dtlab", "site", root / PREFIX]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, encoding="utf-8", check=True)
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return root / PREFIX


@pytest.fixture(scope="module")
def disk(folder):
    return folder.as_uri()


@pytest.fixture(scope="module")
def host(root, folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{PREFIX}"
        server.shutdown()


def ready(page):
    page.wait_for_selector("body[data-ready]")
    assert page.locator(".failed").count() == 0
    return page


def slider_of(page):
    return page.locator("main > .picture input[type=range]").first


@pytest.mark.parametrize(("where", "locale"), [("disk", "en-GB"), ("host", "zh-CN")])
def test_next_leads_through_the_whole_course_and_every_slider_is_live(where, locale, request, browse):
    page = browse("about:blank", locale=locale, reduced_motion="reduce")
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("requestfailed", lambda failed: faults.append(failed.url))
    page.goto(f"{request.getfixturevalue(where)}/index.html")
    for number in range(1, len(TITLES)):
        expect(page.locator(".count")).to_have_text(f"{number}/{len(TITLES)}")
        expect(ready(page).locator("html")).to_have_attribute("lang", locale[:2])
        expect(page.locator(".progress .reached")).to_have_count(number)
        if number > 1:
            stage, slider = page.locator(".dt-stage").first, slider_of(page)
            before, share = stage.inner_text(), 0.9 if slider.input_value() == "0" else 0
            drag(page, [on_slider(slider, 0.5), on_slider(slider, share)])
            expect(stage).not_to_have_text(before, use_inner_text=True)
            expect(page.locator(".dt-chart:not(:has(.main-svg))")).to_have_count(0)
        page.click("a[rel=next]")
    expect(page.locator(".get-lab")).to_contain_text("python run.py")
    page.wait_for_function(FONTS_ARE_LOADED)
    assert faults == []


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_the_first_picture_costs_at_most_400_kb(locale, host, browse):
    page, fetched = browse("about:blank", locale=locale), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{host}/")
    expect(ready(page).locator(".story .dt-stage").first).to_be_in_viewport()
    page.wait_for_load_state("networkidle")
    bodies = {url: page.request.get(url).body() for url in fetched if url.startswith("http")}
    assert sum(url.endswith(".woff2") for url in bodies) >= 2
    assert sum(len(gzip.compress(body, 6)) for body in bodies.values()) <= 400_000


@pytest.mark.browser
def test_firefox_plays_it_from_disk(disk):
    if not (program := find_firefox()):
        pytest.skip("needs Firefox on PATH")
    slider = ".dt-stage input[type=range]"
    with running_firefox(program) as firefox:
        for name, drawn in [("1-start", ".dt-dot"), ("5-pruning", ".main-svg")]:
            firefox.go_to(f"{disk}/en/{name}.html")
            firefox.wait_for(f"document.querySelector('[data-ready] {drawn}') && {FONTS_ARE_LOADED}")
            firefox.wait_for("'ready' in document.body.dataset")
            firefox.drag(firefox.at_share(slider, 0.1), firefox.at_share(slider, 0.6))
            firefox.release()
            firefox.wait_for("location.hash.includes('.step=')")
        assert not firefox.problems


def test_a_browser_in_another_language_gets_english(disk, browse):
    expect(browse(f"{disk}/index.html", locale="fr-FR").locator(".here")).to_have_text(TITLES[0])


def test_a_reload_and_a_change_of_language_keep_the_place(disk, browse):
    page = ready(browse(f"{disk}/en/5-pruning.html"))
    slider_of(page).fill("2")
    page.wait_for_url("**/*#alpha.step=2")
    page.reload()
    expect(slider_of(ready(page))).to_have_value("2")
    slider_of(page).fill("3")
    page.locator(".takeaway").scroll_into_view_if_needed()
    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/5-pruning.html#*")
    expect(slider_of(ready(page))).to_have_value("3")
    expect(page.locator(".takeaway")).to_be_in_viewport()


def test_a_change_of_language_keeps_the_story_s_chapter(disk, browse):
    page = ready(browse(f"{disk}/en/1-start.html", reduced_motion="reduce"))
    story, cards = page.locator(".dt-story"), page.locator(".dt-story-card")
    cards.first.locator(".dt-story-next").click()
    expect(story).to_have_attribute("data-step", "1")
    slider_of(page).fill("5")
    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/1-start.html#*")
    expect(slider_of(ready(page))).to_have_value("5")
    expect(story).to_have_attribute("data-step", "1")
    expect(cards.nth(1).locator("h2")).to_be_in_viewport()


def test_a_damaged_place_is_ignored(disk, browse):
    start = slider_of(ready(browse(f"{disk}/en/5-pruning.html"))).input_value()
    page = ready(browse(f"{disk}/en/5-pruning.html#alpha.step=x&alpha.folds=%3C&scrolled=no"))
    expect(slider_of(page)).to_have_value(start)


def test_a_guess_brings_its_answer_and_its_picture(disk, browse):
    prompt = ready(browse(f"{disk}/en/6-xor.html")).locator(".prompt").first
    expect(prompt.locator(".answer:visible, .dt-stage")).to_have_count(0)
    prompt.locator(".choices button").last.click()
    # Three splits part the four points of XOR.
    expect(prompt.locator(".answer:visible")).to_contain_text("with 4 leaves")
    expect(prompt.locator(".dt-stage")).to_have_attribute("data-step", "3")
    expect(prompt.locator(".proof .prose")).to_contain_text("XOR")
    expect(prompt.locator(".dt-stage")).to_be_in_viewport()


@pytest.mark.parametrize("where", ["disk", "host"])
def test_a_picture_saves_with_no_server(where, request, browse):
    page = ready(browse(f"{request.getfixturevalue(where)}/en/5-pruning.html"))
    for kind, opening in [("PNG", b"\x89PNG"), ("SVG", b"<svg")]:
        assert opening in download_picture(page, kind).path().read_bytes()[:100]
    page.get_by_role("button", name="Download this picture").click()
    expect(page.locator(".dt-save-menu b")).to_have_text(["PNG", "SVG"])


def test_the_list_of_steps_leads_to_any_of_them(disk, browse):
    page = ready(browse(f"{disk}/en/7-your-data.html", viewport=PHONE))
    page.click("summary")
    expect(page.locator(".contents a")).to_have_text(TITLES)
    page.keyboard.press("Escape")
    expect(page.locator(".contents ol")).to_be_hidden()
    page.click("summary")
    page.locator(".contents a").nth(3).click()
    expect(page.locator("h1")).to_have_text(TITLES[3])


def test_a_scene_that_is_missing_says_so(host, browse):
    page = browse("about:blank")
    page.route("**/scene-*", lambda route: route.fulfill(status=404))
    page.goto(f"{host}/en/6-xor.html")
    expect(page.locator("main > .picture")).to_contain_text("could not start", use_inner_text=True)


@pytest.mark.parametrize(
    ("language", "look"),
    [("en", {"color_scheme": "light"}), ("zh", {"color_scheme": "dark", "viewport": PHONE})],
)
def test_every_page_fits_its_screen_and_is_accessible(language, look, folder, browse):
    page = browse("about:blank", reduced_motion="reduce", **look)
    for path in sorted((folder / language).iterdir()):
        page.goto(path.as_uri())
        assert ready(page).evaluate("document.documentElement.scrollWidth <= innerWidth"), path.name
        for stage in page.locator(".dt-stage").all():
            expect(stage).to_have_attribute("data-theme", look["color_scheme"])
        found = Axe().run(page).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in grave] == [], path.name
