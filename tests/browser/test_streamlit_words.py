"""Streamlit's own English is translated on a Chinese page, and a visitor's words are not."""

import re

from playwright.sync_api import expect

from dtlab.web import frontend
from tools.browser import PATIENCE_MS, settle
from tools.server import running_streamlit

WIDGETS = """
import streamlit as st
from starlette.middleware import Middleware
from dtlab.shell.scripts import run_script
from dtlab.web.server import PagesAndFiles

def main():
    language = st.radio("语言", ["zh", "en"], horizontal=True)
    run_script("language", f"document.documentElement.lang = '{language}'")
    st.number_input("数", 1, 30, 5)
    st.selectbox("选", ["Search", "No results"])
    st.selectbox("加", ["a"], accept_new_options=True)
    st.dataframe({"Format": [1.5, 2.5], "b": ["Search", "x"]})

app = st.App(main, middleware=[Middleware(PagesAndFiles)])
"""

expect.set_options(timeout=PATIENCE_MS)


def test_every_word_that_we_translate_is_still_one_of_streamlits():
    scripts = "".join(path.read_text("utf-8") for path in frontend.STREAMLIT.glob("static/js/*.js"))
    # Streamlit puts these together from parts.
    phrases = [
        phrase for phrase in frontend.word_tables()["zh"] if not re.match(r"Press |.*results?$", phrase)
    ]
    parts = {part.strip(" .") for phrase in phrases for part in re.split(r"\{\w+\}| of ", phrase)}
    assert [part for part in parts if part not in scripts] == []


def test_fields_lists_tables_and_a_lost_connection(browse, tmp_path):
    (tmp_path / "widgets.py").write_text(WIDGETS, "utf-8")
    with running_streamlit(tmp_path / "widgets.py") as server:
        page = browse(server.url)
        page.get_by_test_id("stNumberInputField").fill("99")
        expect(page.get_by_test_id("InputInstructions")).to_have_text("按 Enter 键生效")
        page.keyboard.press("Enter")
        page.get_by_test_id("stNumberInputContainer").get_by_test_id("stTooltipErrorHoverTarget").hover()
        error = page.get_by_test_id("stTooltipErrorContent")
        expect(error).to_have_text("错误: 数值超出允许的范围。 请输入 1 到 30 之间的值。")

        page.get_by_role("combobox", name="选").click()
        expect(page.get_by_role("option")).to_have_text(["Search", "No results"])
        page.get_by_role("combobox", name="选").fill("zzz")
        expect(page.get_by_role("listbox")).to_have_text("没有匹配项")
        page.keyboard.press("Escape")
        page.get_by_role("combobox", name="加").press_sequentially("Stop")
        expect(page.get_by_role("option")).to_have_text(["添加：Stop"])
        page.keyboard.press("Escape")

        page.get_by_test_id("stDataFrame").hover()
        page.get_by_role("button", name="搜索").hover()
        expect(page.get_by_test_id("stTooltipContent")).to_have_text("搜索")
        page.get_by_role("button", name="搜索").click()
        page.get_by_test_id("search-input").fill("Search")
        expect(page.get_by_test_id("search-result-area")).to_have_text("1 个结果")

        page.get_by_text("en", exact=True).click()
        expect(page.get_by_test_id("search-result-area")).to_have_text("1 result")
        page.get_by_text("zh", exact=True).click()
        expect(page.get_by_test_id("search-result-area")).to_have_text("1 个结果")
    expect(page.get_by_test_id("stConnectionStatus")).to_have_text("正在连接")
    expect(page.get_by_role("dialog")).to_contain_text("连接中断")
    expect(page.get_by_role("dialog")).not_to_contain_text("Streamlit")


def test_the_labs_own_header(visit):
    page = visit("/glossary", locale="zh-CN", viewport={"width": 820, "height": 700})
    page.add_style_tag(content=".rc-overflow { max-width: 8rem !important }")  # Too narrow for both menus.
    more = page.locator(".rc-overflow-item-rest button")
    expect(more).to_have_text(re.compile(r"^另外 \d+ 项$"))
    page.get_by_test_id("stMainMenuButton").click()
    expect(page.get_by_test_id("stMainMenuItemLabel")).to_have_text(["打印", "录制屏幕"])
    page.keyboard.press("Escape")
    page.get_by_text("English", exact=True).click()
    settle(page)
    expect(more).to_have_text(re.compile(r"^\d+ more$"))


def test_streamlits_status_is_clear_of_the_toolbar(browse, server):
    page, sockets = browse("about:blank", locale="zh-CN"), []
    page.route_web_socket(re.compile("stream"), lambda socket: sockets.append(socket.connect_to_server()))
    page.goto(f"{server.url}/glossary")
    settle(page)
    page.route("**/_stcore/health", lambda route: route.abort())
    sockets[0].close()
    status = page.get_by_test_id("stStatusWidget")
    expect(status).to_have_text("正在连接")
    toolbar = page.locator(".st-key-dt-toolbar").bounding_box()
    assert status.bounding_box()["y"] >= toolbar["y"] + toolbar["height"]
