from urllib.parse import parse_qsl

import pytest

from dtlab.lessons.glossary.terms import GROUPS
from dtlab.text.prose import read_sections
from tests.harness import checked, open_page

TERMS = [term for terms in GROUPS.values() for term in terms]


def links_of(app):
    return [link.proto for link in app.main.get("page_link")]


@pytest.fixture(scope="module")
def links():
    return links_of(open_page("/glossary"))


def test_every_entry_of_the_text_is_listed_once(links):
    sections = [name for name in read_sections("glossary") if name not in {"title", "intro"}]
    assert sorted(sections) == sorted(
        [*(term.section for term in TERMS), *(f"group-{name}" for name in GROUPS)]
    )
    assert len({link.label for link in links}) == len(TERMS)


@pytest.mark.parametrize("place", range(len(TERMS)), ids=[term.section for term in TERMS])
def test_every_link_opens_a_picture_with_its_settings(links, place):
    link = links[place]
    app = open_page(f"/{link.page}?{link.query_string}")
    assert not app.toast, "the link is damaged"
    assert not app.error
    assert app.get("bidi_component")
    # A setting is given its scope when the page reads it, so a stale id would have none.
    entries = app.session_state["dt-store"].page.entries
    for name, text in parse_qsl(link.query_string):
        if name != "v":
            assert entries[name].text == text
            assert entries[name].scope is not None


def test_finding_looks_in_terms_and_meanings():
    app = open_page("/glossary")
    found = [
        link.label for link in links_of(checked(app.text_input(key="find").set_value(" BOOTSTRAP").run()))
    ]
    assert found == [":violet[**Bootstrap sample**]", ":violet[**Bagging**]"]
    assert checked(app.text_input(key="find").set_value("zebra").run()).info
