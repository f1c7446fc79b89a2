"""Check that every requirement, and all that it needs, has a wheel for every supported computer.

python -m tools.wheels [--platform NAME ...] [--python 3.15 ...]

Students have no compiler. `pip download` can choose wheels for another computer, but it reads conditions
such as `sys_platform == "win32"` as its own. So the dependencies are followed here, and pip is asked for
one layer of them at a time.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import PathDistribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

REQUIREMENTS = Path(__file__).resolve().parent.parent / "requirements.txt"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


@dataclass(frozen=True)
class Platform:
    """The wheel tags that a computer accepts, and its `platform.system()` and `platform.machine()`."""

    tags: Sequence[str]
    system: str
    machine: str

    def markers(self, python: str) -> dict[str, str]:
        windows = self.system == "Windows"
        return {
            "os_name": "nt" if windows else "posix",
            "sys_platform": "win32" if windows else self.system.lower(),
            "platform_system": self.system,
            "platform_machine": self.machine,
            "python_version": python,
            "python_full_version": f"{python}.0",
            "implementation_version": f"{python}.0",
        }


def _linux(machine: str) -> Platform:
    """Any with glibc 2.28 or later. Given a Mac's tag pip adds the older ones itself, but not here."""
    tags = [f"manylinux_2_{glibc}_{machine}" for glibc in range(28, 4, -1)] + [f"manylinux2014_{machine}"]
    return Platform(tags, "Linux", machine)


SUPPORTED = {
    "windows-x64": Platform(["win_amd64"], "Windows", "AMD64"),
    "mac-arm": Platform(["macosx_12_0_arm64"], "Darwin", "arm64"),
    "mac-intel": Platform(["macosx_12_0_x86_64"], "Darwin", "x86_64"),
    "linux-x64": _linux("x86_64"),
    "linux-arm": _linux("aarch64"),
}
PLATFORMS = SUPPORTED | {
    "alpine": Platform(["musllinux_1_2_x86_64", "musllinux_1_1_x86_64"], "Linux", "x86_64"),
    "windows-arm": Platform(["win_arm64"], "Windows", "ARM64"),
    "windows-32": Platform(["win32"], "Windows", "x86"),
}


def read_requirements(path: Path) -> list[Requirement]:
    lines = (line.partition("#")[0].strip() for line in path.read_text("utf-8").splitlines())
    return [Requirement(line) for line in lines if line and not line.startswith("-")]


def missing_wheels(needs: Iterable[Requirement], platform: Platform, python: str, folder: Path) -> list[str]:
    """Those of `needs`, and of their dependencies, that have no wheel. The others are saved in `folder`."""
    markers = platform.markers(python)
    wanted: dict[str, Requirement] = {}
    missing: dict[str, Requirement] = {}
    wheels: dict[str, Path] = {}
    layer = [need for need in needs if _applies(need, markers, set())]
    while layer:
        # A later layer may narrow the versions of a package that an earlier one chose.
        names = {_merge(need, wanted) for need in layer if not _is_met(need, wanted, wheels)} - set(missing)
        found = _download([wanted[name] for name in sorted(names)], platform, python, folder)
        wheels |= found
        missing |= {name: wanted[name] for name in names - set(found)}
        layer = [
            need
            for name, wheel in found.items()
            for need in _dependencies(wheel)
            if _applies(need, markers, wanted[name].extras)
        ]
    return sorted(map(str, missing.values()))


def _applies(need: Requirement, markers: dict[str, str], extras: set[str]) -> bool:
    return not need.marker or any(need.marker.evaluate(markers | {"extra": extra}) for extra in {"", *extras})


def _is_met(need: Requirement, wanted: dict[str, Requirement], wheels: dict[str, Path]) -> bool:
    name = canonicalize_name(need.name)
    if name not in wheels:
        return False
    return parse_wheel_filename(wheels[name].name)[1] in need.specifier and need.extras <= wanted[name].extras


def _merge(need: Requirement, wanted: dict[str, Requirement]) -> str:
    name = canonicalize_name(need.name)
    merged = wanted.setdefault(name, Requirement(name))
    merged.specifier &= need.specifier
    merged.extras |= need.extras
    return name


def _download(needs: list[Requirement], platform: Platform, python: str, folder: Path) -> dict[str, Path]:
    if not needs:
        return {}
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--only-binary=:all:",
        "--no-deps",
        f"--dest={folder}",
    ]
    target = [f"--python-version={python}", *(f"--platform={tag}" for tag in platform.tags)]
    pip = subprocess.run([*command, *target, *map(str, needs)], capture_output=True, text=True, check=False)
    if pip.returncode == 0:
        saved = re.findall(r"(?:Saved|already downloaded) .*?([^\s/\\]+\.whl)$", pip.stdout, re.MULTILINE)
        return {parse_wheel_filename(name)[0]: folder / name for name in saved}
    # pip stops at the first that it cannot find.
    absent = re.search(r"No matching distribution found for ([\w.-]+)", pip.stderr)
    if not absent or "Retrying" in pip.stderr:
        raise RuntimeError(f"pip failed for a reason other than a missing wheel:\n{pip.stderr}")
    others = [need for need in needs if need.name != canonicalize_name(absent[1])]
    return _download(others, platform, python, folder)


def _dependencies(wheel: Path) -> list[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        info = next(entry for entry in zipfile.Path(archive).iterdir() if entry.name.endswith(".dist-info"))
        return [Requirement(line) for line in PathDistribution(info).requires or []]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--platform", nargs="+", default=list(SUPPORTED), choices=list(PLATFORMS))
    parser.add_argument("--python", nargs="+", default=PYTHONS)
    arguments = parser.parse_args()
    needs, failed = read_requirements(REQUIREMENTS), False
    for name in arguments.platform:
        with tempfile.TemporaryDirectory() as folder:
            for python in arguments.python:
                missing = missing_wheels(needs, PLATFORMS[name], python, Path(folder))
                verdict = f"no wheel for {'; '.join(missing)}" if missing else "all have wheels"
                print(f"{name}, Python {python}: {verdict}", flush=True)
                failed |= bool(missing)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
