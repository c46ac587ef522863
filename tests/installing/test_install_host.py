import ast
import importlib.util
import re
import shutil
import subprocess
import sys

import pytest

import install_host


@pytest.fixture
def checkout(tmp_path, machine, monkeypatch):
    """A checkout whose environment has a stand-in for Python, which notes its calls and installs nothing."""
    for name in ("install_host.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(install_host.ROOT / name, tmp_path)
    machine.program("../.venv/bin/python")

    def run(*arguments):
        machine.log.write_text("")
        command = [sys.executable, "-S", tmp_path / "install_host.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd="/"), machine.calls("python")

    return run


def installs(calls):
    return [call for call in calls if " pip " in call and " install " in call]


def test_installs_with_the_constraints_once_and_again_when_they_change(checkout, tmp_path):
    [first] = installs(checkout()[1])
    assert first.endswith("-c constraints.txt -e .[search]")
    assert installs(checkout()[1]) == []
    (tmp_path / "constraints.txt").write_text("rich==14.0.0\n")
    assert installs(checkout()[1]) == [first]


def test_a_failed_install_stops_and_is_tried_again(checkout, machine):
    machine.program("../.venv/bin/python", "sys.exit('install' in sys.argv)")
    for _ in range(2):
        result, calls = checkout()
        assert (result.returncode, installs(calls)) == (2, calls[-1:])
        assert "pip could not install" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "commands"),
    [
        ([], ["install"]),
        (["--open"], ["install", "open"]),
        (["--open", "shop.html", "--headless"], ["install", "open --headless shop.html"]),
        (["--uninstall", "--user-data-dir", "p"], ["install --user-data-dir=p --uninstall"]),
    ],
)
def test_hands_over_to_the_surefoot_command(checkout, arguments, commands):
    result, calls = checkout(*arguments)
    assert result.returncode == 0
    assert [call.partition("-m surefoot ")[2] for call in calls if "-m surefoot " in call] == commands


def test_an_old_python_can_read_the_script_and_is_told_what_is_needed(monkeypatch, capsys):
    ast.parse((install_host.ROOT / "install_host.py").read_text(), feature_version=(3, 7))
    with monkeypatch.context() as old, pytest.raises(SystemExit, match="2"):
        old.setattr(sys, "version_info", (3, 10, 4))
        install_host.make_environment("search")
    assert "needs Python 3.11" in capsys.readouterr().err


def test_a_python_without_venv_is_told_which_package_has_it(monkeypatch, capsys):
    with monkeypatch.context() as debian, pytest.raises(SystemExit, match="2"):
        debian.setattr(importlib.util, "find_spec", lambda name: name != "ensurepip")
        install_host.create_virtual_environment()
    assert re.search(r"apt-get install python3\.\d+-venv", capsys.readouterr().err)
