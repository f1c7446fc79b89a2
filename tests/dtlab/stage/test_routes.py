import gzip

from starlette.requests import Request

from dtlab.stage import bundle
from dtlab.stage.routes import stage_routes


def fetch(name, accepted):
    scope = {"type": "http", "path_params": {"name": name}, "headers": [(b"accept-encoding", accepted)]}
    return stage_routes()[0].endpoint(Request(scope))


def test_plotly_is_compressed_once_and_only_for_a_browser_that_asks():
    first, second = (fetch("plotly.min.js", b"gzip, br") for _visitor in range(2))
    assert first.headers["Content-Encoding"] == "gzip"
    assert first.body is second.body
    assert gzip.decompress(first.body) == bundle.PLOTLY.read_bytes()
    assert fetch("plotly.min.js", b"identity").path == bundle.PLOTLY
