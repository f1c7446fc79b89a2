"""Write a site into a folder, and never change or delete a file that is someone else's.

A list in the folder holds the digest of each file that we wrote. A file is ours only while it matches.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from dtcore.notes import InputError, Note

LIST = "dtlab-site.json"

# For each file, the digests that it may have. It has two while a new site replaces an old one.
_Digests = dict[str, list[str]]


def check_folder(folder: Path) -> None:
    """Refuse, before any work is done, a folder that is neither new, nor empty, nor an earlier site."""
    try:
        _read_list(folder)
    except OSError as error:
        raise _cannot_write(folder, error) from None


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """`files` are by their path within the folder. Those of an earlier site that are not among them go."""
    try:
        _write(folder, files)
    except OSError as error:
        raise _cannot_write(folder, error) from None


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    listed = _read_list(folder)
    old = {name: digests for name, digests in listed.items() if _is_ours(folder, name, digests)}
    for name in files.keys() - old.keys():
        if not _is_free(folder, name):
            raise InputError(
                Note(
                    "site_file_taken",
                    "“{path}” is not as dtlab left it, so nothing was written. "
                    "Move it away, or name another folder.",
                    path=folder / name,
                )
            )
    new = {name: [_digest(content)] for name, content in files.items()}
    # Should the writing be cut short, the next run still knows every file, old or new.
    _write_list(folder, {name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name, content in files.items():
        _replace(folder / name, content)
    for name in old.keys() - new.keys():
        (folder / name).unlink()
    _write_list(folder, new)


def _read_list(folder: Path) -> _Digests:
    # Hidden entries, such as .git, do not make a folder full.
    if not folder.exists() or all(entry.name.startswith(".") for entry in folder.iterdir()):
        return {}
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        listed = json.loads((folder / LIST).read_bytes())["files"]
        return {name: list(digests) for name, digests in listed.items()}
    raise InputError(
        Note("site_folder_taken", "“{path}” holds other files. Name a new or empty folder.", path=folder)
    )


def _write_list(folder: Path, digests: _Digests) -> None:
    _replace(folder / LIST, json.dumps({"files": digests}, indent=1, sort_keys=True).encode())


def _is_ours(folder: Path, name: str, digests: list[str]) -> bool:
    path = folder / name
    return _is_within(folder, name) and path.is_file() and _digest(path.read_bytes()) in digests


def _is_free(folder: Path, name: str) -> bool:
    path = folder / name
    return _is_within(folder, name) and not path.exists() and not path.parent.is_file()


def _is_within(folder: Path, name: str) -> bool:
    """Neither ".." nor a symbolic link leads elsewhere."""
    home = folder.resolve()
    return (home / name).resolve() == home / name and (home / name).is_relative_to(home)


def _digest(content: bytes) -> str:
    # Git on Windows changes the ends of lines, which is no edit.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _replace(path: Path, content: bytes) -> None:
    """All at once, so that a full disk leaves no half of a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _cannot_write(folder: Path, error: OSError) -> InputError:
    return InputError(
        Note("cannot_write", "Cannot write “{path}”: {cause}.", path=folder, cause=error.strerror)
    )
