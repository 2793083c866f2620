"""start.py's decisions, with pip and venv replaced by recorders. CI runs it for real."""

import importlib.util
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.done, start.pip_exit = [], 0

    def create(folder, clear, symlinks):
        start.done.append("remake" if clear else "make")
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()

    def call(command, **_):
        if "install" not in command:
            return 0
        start.done.append(command[-1])
        return start.pip_exit

    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(start.subprocess, "call", call)
    return start


def test_only_what_is_missing_is_installed(start):
    for extras in ("", "", "[test]", "[test]", ""):
        start.install(extras)
    assert start.done == ["make", ".", ".[test]"]
    (start.ROOT / "pyproject.toml").write_text("changed", encoding="utf-8")
    start.install("")
    assert start.done[3:] == ["."]


def test_an_install_that_did_not_finish_starts_afresh(start):
    start.pip_exit = 1
    with pytest.raises(SystemExit, match="run this again"):
        start.install("")
    start.pip_exit = 0
    start.install("")
    assert start.done == ["make", ".", "remake", "."]
