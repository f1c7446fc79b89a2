import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

from dtlab.shell.privacy import keep_uploads_in_memory


def test_a_large_upload_never_reaches_the_disk(monkeypatch):
    async def body():
        yield b'--edge\r\nContent-Disposition: form-data; name="f"; filename="f.csv"\r\n\r\n'
        yield b"1" * 2_000_000 + b"\r\n--edge--\r\n"

    def lands_on_disk():
        parser = MultiPartParser(Headers({"content-type": "multipart/form-data; boundary=edge"}), body())
        with ThreadPoolExecutor(1) as thread:  # Playwright may be using this thread's event loop.
            upload = thread.submit(asyncio.run, parser.parse()).result()["f"]
        with upload.file as file:
            return file.name is not None

    monkeypatch.setattr(MultiPartParser, "spool_max_size", 1_000_000)
    assert lands_on_disk()
    keep_uploads_in_memory()
    assert not lands_on_disk()
