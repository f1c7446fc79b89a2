"""Serve the player's files beside the app."""

import gzip
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

from dtlab.stage import bundle

FOLDER_NAME = "stage-files"
_KEEP = {"Cache-Control": "public, max-age=31536000, immutable"}


def stage_routes() -> list[BaseRoute]:
    """They answer under any path prefix."""
    return [Route(f"/{{prefix:path}}{FOLDER_NAME}/{{version}}/{{name:path}}", _serve)]


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "stage.css":
        return Response(bundle.stylesheet(), media_type="text/css", headers=_KEEP)
    if name == bundle.PLOTLY.name and "gzip" in request.headers.get("Accept-Encoding", ""):
        packed = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(_packed_plotly(), media_type="text/javascript", headers=_KEEP | packed)
    path = _scripts().get(name)
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers=_KEEP)


@cache
def _scripts() -> dict[str, Path]:
    return bundle.modules() | {bundle.PLOTLY.name: bundle.PLOTLY}


@cache
def _packed_plotly() -> bytes:
    """The server would otherwise compress these megabytes afresh for every visitor."""
    return gzip.compress(bundle.PLOTLY.read_bytes(), compresslevel=3)
