"""Set the lab up in its own environment, then open it or test it. It needs only Python and pip.

python run.py [dtlab's options]
python run.py test [pytest's options]
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(requirements: Path) -> None:
    """Install a list of requirements, unless this very list was installed before."""
    installed = ENVIRONMENT / requirements.name
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print(f"Installing {requirements.name} into {ENVIRONMENT}. This happens once.", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=sys.platform != "win32")
    # The pip that is already here does the work: Debian's Python cannot give a new environment its own.
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "--disable-pip-version-check"]
    if subprocess.call([*pip, "install", "--quiet", "--requirement", str(requirements)]):
        sys.exit("The installation failed; pip's reason is above.")
    installed.write_bytes(requirements.read_bytes())


def main(words: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Decision Tree Lab needs Python 3.11 or later.")
    install(ROOT / "requirements.txt")
    if words[:1] == ["test"]:
        install(ROOT / "requirements-test.txt")
        return subprocess.call([PYTHON, "-m", "pytest", *words[1:]], cwd=ROOT)
    # Stay in the user's folder, where the files that they name are.
    search = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen([PYTHON, "-m", "dtlab", *words], env=os.environ | {"PYTHONPATH": search}) as lab:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the lab itself.
        signal.signal(signal.SIGTERM, lambda *_details: lab.terminate())
        return lab.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
