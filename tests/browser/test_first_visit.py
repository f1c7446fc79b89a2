"""What an empty cache costs. The times are in benchmarks/first_visit.py."""

import pytest

from tools.first_visit import first_visit


@pytest.mark.parametrize(("link", "budget"), [("/", 1.3e6), ("/?lang=zh", 1.3e6), ("/pruning", 2.6e6)])
def test_the_first_picture_is_within_its_budget(link, budget, chromium, server):
    visit = first_visit(chromium, server.url + link)
    urls = [url for url, _size in visit.files]
    assert 500_000 < visit.n_bytes <= budget, sorted(visit.files, key=lambda file: -file[1])[:8]
    assert len(urls) == len(set(urls)), "a file was preloaded in one way and then fetched in another"
    assert [url for url in urls if "/static/media/Source" in url] == []
