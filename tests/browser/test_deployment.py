"""The lab as it is really started: installed elsewhere, by plain Streamlit, and behind nginx."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tools.browser import PATIENCE_MS, settle
from tools.server import REPOSITORY, running, running_server, running_streamlit, unused_port

NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
events {{}}
http {{
    log_format replica '$upstream_addr $status $request';
    access_log {folder}/access.log replica;
    client_body_temp_path {folder}; proxy_temp_path {folder};
    fastcgi_temp_path {folder}; uwsgi_temp_path {folder}; scgi_temp_path {folder};
    {site}
}}
"""


def expect_a_picture(page):
    expect(page.locator(".dt-stage[data-signature] svg").first).to_be_visible(timeout=PATIENCE_MS)


def pip_install(source, folder):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", folder, source], check=True)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(route, browse, tmp_path, monkeypatch):
    if route == "wheel":
        build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, REPOSITORY]
        subprocess.run(build, check=True)
    elif not (REPOSITORY / ".git").exists():
        pytest.skip("needs a git checkout")
    pip_install(next(tmp_path.glob("*.whl"), f"git+{REPOSITORY.as_uri()}"), tmp_path / "lib")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))

    with running_server(command=[shutil.which("dtlab", path=tmp_path / "lib/bin")], cwd=tmp_path) as server:
        page = browse(f"{server.url}/pruning?data=iris&lang=zh")
        expect_a_picture(page)
        expect(page.get_by_role("button", name="数据：鸢尾花")).to_be_visible()
        assert "Serif" in page.locator("h1").evaluate("title => getComputedStyle(title).fontFamily")
        assert "Traceback" not in server.log()


def test_a_deep_link_works_on_a_cold_plain_streamlit(browse):
    with running_streamlit(REPOSITORY / "app.py") as server:
        page = browse(f"{server.url}/pruning?v=1&data=wine")
        expect_a_picture(page)
        expect(page.get_by_role("button", name="Data: Wine")).to_be_visible()
        expect(page.get_by_role("link", name="Start", exact=True)).to_be_visible()
        assert "Traceback" not in server.log()


@pytest.fixture
def course(tmp_path):
    """The documented nginx recipe before two replicas, with only its addresses changed."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        pytest.skip("needs nginx")
    port = unused_port()
    url = f"http://127.0.0.1:{port}/trees/"
    site = (
        (REPOSITORY / "docs/nginx.conf").read_text("utf-8").replace("listen 80", f"listen 127.0.0.1:{port}")
    )
    with ExitStack() as servers:
        replicas = [servers.enter_context(running_server("--public-url", url)) for _ in range(2)]
        site = re.sub(r":850([12]);", lambda match: f":{replicas[int(match[1]) - 1].port};", site)
        (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, site=site))
        servers.enter_context(running([nginx, "-e", "stderr", "-c", str(tmp_path / "nginx.conf")], port))
        yield url
        assert not any("Traceback" in replica.log() for replica in replicas)


def test_behind_nginx_a_visitor_keeps_one_replica_and_can_upload_and_see_pictures(course, browse, tmp_path):
    def replicas_used():
        return set(re.findall(r"^127\S+", (tmp_path / "access.log").read_text(), re.MULTILINE))

    page = browse(f"{course}your-data")
    page.locator("input[type=file]").first.set_input_files(REPOSITORY / "assets/samples/wine.csv")
    page.wait_for_url("**data=upload")
    settle(page)
    expect_a_picture(page)
    page.get_by_text("How trees learn").first.click()
    page.get_by_role("menuitem", name="Pruning", exact=True).click()
    expect(page.get_by_role("button", name="Data: wine.csv")).to_be_visible(timeout=PATIENCE_MS)
    settle(page)
    expect_a_picture(page)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text(f"{course}pruning?v=1&data=upload")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.get_by_alt_text("QR code of this link")).to_be_visible()
    assert len(replicas_used()) == 1

    for _ in range(40):
        page.context.clear_cookies()
        assert page.request.get(f"{course}_stcore/health").ok
    assert len(replicas_used()) == 2
