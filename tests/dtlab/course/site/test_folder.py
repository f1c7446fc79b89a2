"""A site is written without harm to anyone else's files."""

import json
from pathlib import Path

import pytest

from dtcore.notes import InputError
from dtlab.cli.main import main
from dtlab.course.site.folder import LIST, write_folder

OLD = {"index.html": b"old\n", "en/1.html": b"one", "files/a.js": b"a"}
NEW = {"index.html": b"new\n", "en/1.html": b"one", "files/b.js": b"b"}


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_new_site_replaces_the_old_and_leaves_other_files(tmp_path):
    (tmp_path / ".nojekyll").write_bytes(b"")
    write_folder(tmp_path, OLD)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "files/notes.txt").write_bytes(b"mine too")
    (tmp_path / "index.html").write_bytes(b"old\r\n")  # as Git on Windows leaves it
    write_folder(tmp_path, NEW)
    assert held(tmp_path) == NEW | {".nojekyll": b"", "CNAME": b"mine", "files/notes.txt": b"mine too"}


@pytest.mark.parametrize("name", ["thesis.tex", LIST])
def test_the_command_refuses_a_folder_with_other_files(name, tmp_path, capsys):
    (tmp_path / name).write_text("[]")
    assert main(["site", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "[]")]


def test_the_command_refuses_a_file(tmp_path, capsys):
    (tmp_path / "out").write_text("mine")
    assert main(["site", str(tmp_path / "out")]) == 1
    assert "Cannot write" in capsys.readouterr().err
    assert held(tmp_path) == {"out": b"mine"}


@pytest.mark.parametrize("name", ["index.html", "files/b.js"], ids=["edited", "in the way"])
def test_nothing_is_written_if_a_file_of_the_user_would_be_replaced(name, tmp_path):
    write_folder(tmp_path, OLD)
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(InputError, match="nothing was written"):
        write_folder(tmp_path, NEW)
    assert held(tmp_path) == OLD | {name: b"mine"}


def test_an_edited_file_that_the_site_no_longer_has_stays(tmp_path):
    write_folder(tmp_path, OLD)
    (tmp_path / "files/a.js").write_bytes(b"mine")
    write_folder(tmp_path, NEW)
    assert held(tmp_path) == NEW | {"files/a.js": b"mine"}


def test_a_damaged_list_deletes_nothing_outside_the_folder(tmp_path):
    out = tmp_path / "out"
    write_folder(out, OLD)
    (tmp_path / "a.js").write_bytes(b"a")
    listed = json.loads((out / LIST).read_text())["files"]
    listed["../a.js"] = listed[str(tmp_path / "a.js")] = listed["files/a.js"]
    (out / LIST).write_text(json.dumps({"files": listed}))
    write_folder(out, NEW)
    assert (tmp_path / "a.js").exists()


def test_writing_that_was_cut_short_can_be_done_again(tmp_path, monkeypatch):
    write_folder(tmp_path, OLD)
    write = Path.write_bytes

    def fill_disk(path, content):
        if content == b"b":
            write(path, b"")
            raise OSError(28, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_disk)
        with pytest.raises(InputError, match="No space left"):
            write_folder(tmp_path, NEW)
    write_folder(tmp_path, NEW)
    assert held(tmp_path) == NEW
