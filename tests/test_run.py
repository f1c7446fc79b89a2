"""run.py, in a scratch copy whose lab is one line and whose one requirement is a wheel made here."""

import ast
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tools.server import REPOSITORY

WHEEL = {
    "leaf.py": "",
    "leaf-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: leaf\nVersion: 1\n",
    "leaf-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "leaf-1.dist-info/RECORD": "",
}


@pytest.fixture
def copy(tmp_path):
    shutil.copy(REPOSITORY / "run.py", tmp_path)
    (tmp_path / "dtlab.py").write_text("import leaf, sys; print('the lab got', sys.argv[1:])")
    (tmp_path / "requirements.txt").write_text("--no-index\n./leaf-1-py3-none-any.whl\n")
    with zipfile.ZipFile(tmp_path / "leaf-1-py3-none-any.whl", "w") as wheel:
        for name, text in WHEEL.items():
            wheel.writestr(name, text)
    return tmp_path


def run(copy, *words):
    done = subprocess.run([sys.executable, *words], cwd=copy, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


def test_it_installs_once_with_pips_progress_in_view(copy):
    first = run(copy, "run.py", "--port", "1")
    assert "Installing collected packages: leaf" in first
    assert first.endswith("the lab got ['--port', '1']\n")
    assert run(copy, "run.py") == "the lab got []\n"


def python_has_gone(environment):
    for python in environment.glob("*/python*"):
        if python.is_file():
            python.unlink()
    if os.name == "posix":
        (environment / "bin/python").symlink_to(environment / "uninstalled")


def python_is_another_version(environment):
    shutil.rmtree(next(environment.rglob("site-packages")))


@pytest.mark.parametrize("damage", [python_has_gone, python_is_another_version])
def test_an_environment_that_no_longer_works_is_made_again(damage, copy):
    run(copy, "-m", "venv", "--without-pip", ".venv")
    shutil.copy(copy / "requirements.txt", copy / ".venv")
    damage(copy / ".venv")
    shown = run(copy, "run.py")
    assert "being made again" in shown
    assert shown.endswith("the lab got []\n")


def test_an_old_python_is_told_so(copy):
    pretend = "import sys; sys.version_info = (3, 8, 0); exec(open('run.py').read())"
    assert run(copy, "-c", pretend).startswith("Decision Tree Lab needs Python 3.11 or later.")
    assert not (copy / ".venv").exists()


def test_an_old_python_can_read_the_file():
    tree = ast.parse((REPOSITORY / "run.py").read_bytes(), feature_version=(3, 4))
    assert not [
        node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.Starred | ast.AnnAssign)
    ]
