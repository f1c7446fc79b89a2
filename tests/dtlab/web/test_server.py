"""Requests are made of the middleware itself, with a stand-in for Streamlit behind it."""

import asyncio
import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from streamlit import config

from dtlab.shell.pages import all_pages
from dtlab.stage import bundle
from dtlab.web import frontend, page
from dtlab.web.server import File, PagesAndFiles


async def streamlit(scope, receive, send):
    await PlainTextResponse(f"Streamlit got {scope['path']}")(scope, receive, send)


def get(path, host="localhost:8501", accept="gzip, deflate"):
    headers = [(b"host", host.encode()), (b"accept-encoding", accept.encode())]
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "headers": headers}
    # Once a browser test has run, Playwright's event loop holds this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, PagesAndFiles(streamlit)(scope, None, send)).result()
    start, body = sent
    return SimpleNamespace(status=start["status"], headers=Headers(raw=start["headers"]), body=body["body"])


@pytest.fixture(autouse=True)
def options(monkeypatch):
    given, usual = {"server.allowedHosts": ["localhost"]}, config.get_option
    for name in ("streamlit.config.get_option", "streamlit.get_option"):
        monkeypatch.setattr(name, lambda option: given.get(option) or usual(option))
    return given


def test_streamlits_script_is_compressed_once_and_only_for_a_browser_that_asks():
    address, original = (
        f"/{frontend.main_script()}",
        (frontend.STREAMLIT / frontend.main_script()).read_bytes(),
    )
    first, second, plain = get(address), get(address), get(address, accept="identity")
    assert first.headers["Content-Encoding"] == "gzip"
    assert "immutable" in first.headers["Cache-Control"]
    assert first.body is second.body
    assert gzip.decompress(first.body) == plain.body == original
    assert "Content-Encoding" not in plain.headers


def test_a_class_that_arrives_at_once_shares_one_compression():
    reads = []
    file = File("big.js", lambda: reads.append(1) or bundle.PLOTLY.read_bytes()[:500_000])
    with ThreadPoolExecutor(8) as visitors:
        assert len(set(visitors.map(lambda _visitor: file.gzipped(), range(8)))) == 1
    assert len(reads) == 1


def test_every_file_that_a_page_names_is_served_here():
    html = get("/pruning").body.decode()
    addresses = set(re.findall(r'(?:href|src)="(?:\./)?([^"]+\.(?:js|css|woff2))"', html))
    assert {
        page.plotly(),
        f"{bundle.address()}player.js",
        f"{frontend.stylesheet_folder()}page.css",
    } <= addresses
    for widget in page.USUAL_WIDGETS:
        assert any(address.startswith(f"static/js/{widget}.") for address in addresses)
    assert [each for each in addresses if get(f"/{each}", accept="").body.startswith(b"Streamlit got")] == []


def test_only_pages_that_open_on_a_chart_ask_for_plotly():
    asking = {each.address for each in all_pages() if b"plotly" in get(f"/{each.address}").body}
    assert asking == page.OPENING_ON_A_CHART


@pytest.mark.parametrize("path", ["/_stcore/health", "/static/js/../../../config.py", "/no-such-page"])
def test_anything_else_is_streamlits(path):
    assert get(path).body.decode() == f"Streamlit got {path}"


@pytest.mark.parametrize("kept", ["/hub/lab", ""])
def test_a_proxy_may_keep_or_strip_the_prefix(kept, options):
    options["server.baseUrlPath"] = "hub/lab"
    assert get(f"{kept}/_stcore/health").body == b"Streamlit got /hub/lab/_stcore/health"
    assert b"modulepreload" in get(f"{kept}/").body
    assert get(f"{kept}/{bundle.address()}player.js").headers["Content-Type"].startswith("text/javascript")


def test_an_unknown_name_is_told_why_in_each_language_and_as_text():
    answer = get("/splits", host="<i>trees.example")
    assert answer.status == 403
    assert answer.body.decode().count("&lt;i&gt;trees.example") == 2
    assert b"--public-url" in answer.body
    assert b"<i>" not in answer.body
