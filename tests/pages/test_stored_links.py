"""A link leaves defaults out, so a stored link means the same only while they stay as they were.

A frozen default may change only together with a new link version, and a row in dtlab/shell/migrations.py.
scenes_v1.json holds the pictures that the last release of version 1 showed.
"""

from urllib.parse import parse_qsl, urlsplit

import pytest

from dtlab.derivations.tree import derivation
from dtlab.shell.data.upload import Request, Source
from tests.harness import go_to, link_of, open_page, reload
from tests.stored_links import frozen, pictures_of, settings_behind

RELEASED, SCENES = frozen("links_v1") | frozen("links_v2"), frozen("scenes_v1")


@pytest.mark.parametrize("link", RELEASED)
def test_a_stored_link_has_the_settings_that_it_had(link):
    named = {name: text for name, text in parse_qsl(urlsplit(link).query) if name != "v"}
    assert settings_behind(link).items() >= (RELEASED[link] | named).items()


@pytest.mark.parametrize("link", SCENES)
def test_a_version_1_link_shows_the_pictures_that_it_did_and_so_does_the_link_that_replaces_it(link):
    app = open_page(link)
    assert app.query_params["v"] == "2"
    assert pictures_of(app) == pictures_of(open_page(link_of(app))) == SCENES[link]
    assert pictures_of(reload(app)) == SCENES[link]


@pytest.mark.parametrize(
    ("query", "is_old"),
    [
        *(
            (query, False)
            for query in ("", "lang=zh", "utm_source=mail&fbclid=1", "v=2", "v=2&present=1", "v=3")
        ),
        *((query, True) for query in ("v=1", "v=1&lang=zh", "present=1", "data=wine")),
    ],
)
def test_only_a_version_1_link_takes_the_old_defaults(query, is_old):
    assert (open_page(f"/?{query}").query_params.get("tab") == "walk") == is_old


def test_an_old_default_table_stays_on_its_page_and_a_named_one_follows():
    assert go_to(open_page("/splits?v=1"), "partitions").query_params == {}
    assert go_to(open_page("/splits?v=1&data=iris"), "partitions").query_params["data"] == "iris"


def test_the_work_that_left_the_lesson_on_splits_opens_in_practice():
    app = open_page("/splits?v=1&tab=work&algorithm=id3&lang=zh")
    assert link_of(app).startswith("/practice?")
    assert app.query_params == {"v": "2", "tab": "work", "data": "iris", "algorithm": "id3", "lang": "zh"}


def test_the_work_that_left_your_data_is_still_that_of_its_tree():
    rows = "".join(f"{size},{'big' if size > 12 else 'small'}\n" for size in range(1, 61))
    app = open_page("/your-data")
    app.session_state["dt-your-data"].submit(Request(Source("sizes.csv", f"size,kind\n{rows}".encode())))
    result = app.run().session_state["dt-your-data"].analysis.result
    assert any("own-tree=1" in link.proto.query_string for link in app.main.get("page_link"))
    moved = reload(app, "/your-data?v=1&tab=work&data=upload")
    for shown in (moved, reload(moved)):
        (paper,) = (each.proto.body for each in shown.get("html") if 'class="dt-paper"' in each.proto.body)
        assert str(derivation(result.model, result.train_data, folded=True)) in paper
        assert link_of(shown).startswith("/practice?")
    assert len(result.train_data) < 60
