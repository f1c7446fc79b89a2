"""Set the lab up in its own environment, then open it or test it. It needs only Python and pip.

python run.py [dtlab's options]
python run.py test [pytest's options]
"""

# Every Python 3 must get as far as this message, so the file has no newer syntax, such as f-strings.
import sys

if sys.version_info < (3, 11):
    sys.exit("Decision Tree Lab needs Python 3.11 or later. This is Python " + sys.version.split()[0] + ".")

import os
import signal
import subprocess
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SECONDS_BETWEEN_SIGNS = 15
# A process for each core. Each starts its own server and browser, so more than four gain little.
IN_PARALLEL = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]

# After an upgrade the same link may lead to a newer Python, which finds no folder of packages.
_CHECK = """import os, sys, sysconfig
sys.exit(sys.version_info < (3, 11) or not os.path.isdir(sysconfig.get_path("purelib")))"""


def environment_works() -> bool:
    try:
        return subprocess.call([PYTHON, "-I", "-c", _CHECK], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_environment() -> None:
    if ENVIRONMENT.exists():
        print("The Python that made .venv has gone or changed, so .venv is being made again.", flush=True)
    venv.create(ENVIRONMENT, clear=True, symlinks=sys.platform != "win32")


def call_patiently(command: list[str]) -> int:
    """pip shows its downloads, but an older one is silent while it unpacks them, which takes longest."""
    with subprocess.Popen(command) as process:
        while True:
            try:
                return process.wait(SECONDS_BETWEEN_SIGNS)
            except subprocess.TimeoutExpired:
                print("Still installing...", flush=True)


def install(requirements: Path) -> None:
    """Install a list of requirements, unless this very list was installed before."""
    installed = ENVIRONMENT / requirements.name
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print(
        "Installing", requirements.name, "into .venv. This happens once, and takes a few minutes.", flush=True
    )
    # The pip that is already here does the work: Debian's Python cannot give a new environment its own.
    # If an editor has activated .venv, that pip is with the Python that made it.
    python = sys.executable if find_spec("pip") else getattr(sys, "_base_executable", sys.executable)
    pip = [python, "-m", "pip", "--python", str(PYTHON), "--disable-pip-version-check"]
    if call_patiently(pip + ["install", "--requirement", str(requirements)]):
        sys.exit("The installation failed; pip's reason is above. docs/classroom.md lists what it runs on.")
    installed.write_bytes(requirements.read_bytes())


def main(words: list[str]) -> int:
    if not environment_works():
        make_environment()
    install(ROOT / "requirements.txt")
    if words[:1] == ["test"]:
        install(ROOT / "requirements-test.txt")
        return subprocess.call([str(PYTHON), "-m", "pytest"] + IN_PARALLEL + words[1:], cwd=ROOT)
    # Stay in the user's folder, where the files that they name are.
    search = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [str(PYTHON), "-m", "dtlab"] + words, env=os.environ | {"PYTHONPATH": search}
    ) as lab:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the lab itself.
        signal.signal(signal.SIGTERM, lambda *_details: lab.terminate())
        return lab.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")
