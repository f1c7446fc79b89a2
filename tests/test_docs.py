"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.harness import open_page
from tools.server import REPOSITORY

PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")])
WITH_EXAMPLES = [page for page in PAGES if ">>> " in page.read_text("utf-8")]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(page, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_links_between_files_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_links_into_the_app_open_their_scenes():
    guide = (REPOSITORY / "docs/teaching.md").read_text("utf-8")
    links = set(re.findall(r"\(http://127\.0\.0\.1:8501([^)]+)\)", guide))
    assert links
    for link in links:
        app = open_page(link)
        assert not app.toast, f"{link} is damaged"
        settings = {name: text for name, text in parse_qsl(urlsplit(link).query) if name != "v"}
        assert settings.items() <= app.query_params.items()
