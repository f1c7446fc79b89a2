"""Fixtures for the reference data, a real server and a real browser."""

import os

import pytest

from tools.server import REPOSITORY, running_server


def pytest_configure():
    from streamlit import config

    # A failing page shows its traceback to the test, though never to a visitor.
    config.set_option("client.showErrorDetails", "full")


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def _fail_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skips_in_ci((yield))


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data and edge cases that lies beside the repository."""
    folder = REPOSITORY.parent / "shared"
    if not (folder / "reference").is_dir():
        pytest.skip("needs the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def server():
    with running_server() as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import expect

    from tools.browser import PATIENCE_MS, find_chromium, running_chromium

    expect.set_options(timeout=PATIENCE_MS)
    if not find_chromium():
        pytest.skip("needs Chromium or Chrome on PATH")
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def browse(chromium):
    """`browse(url, **context)` opens any address, file:// too, as a new visitor, and returns the Page.

    The test fails on a script error or a request that leaves this machine.
    """
    from tools.browser import new_visitor

    problems, pages = [], []

    def open_url(url, **context):
        pages.append(new_visitor(chromium, problems, **context))
        pages[-1].goto(url)
        return pages[-1]

    yield open_url
    for page in pages:
        page.context.close()
    assert not problems, "\n".join(problems)


@pytest.fixture
def visit(browse, server):
    """`visit("/splits?data=iris", color_scheme="dark")` is a new visitor's Page once it has settled.

    The test also fails on a traceback in the server's log.
    """
    from tools.browser import settle

    def open_link(link, **context):
        page = browse(link if "://" in link else server.url + link, **context)
        settle(page)
        return page

    logged_before = len(server.log())
    yield open_link
    log = server.log()[logged_before:]
    assert "Traceback" not in log, log
