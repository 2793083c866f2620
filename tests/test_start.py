"""start.py's decisions, with uv, pip and venv replaced by recorders. CI runs it for real."""

import errno
import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
REAL_RUN = subprocess.run


@pytest.fixture
def start(tmp_path, monkeypatch):
    for name in ("start.py", "pyproject.toml", "versions.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "lecture6" / "__pycache__").mkdir(parents=True)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.done, start.failing, start.pip_list, start.index = [], [], b"", None

    def create(folder, clear, symlinks):
        start.done.append("remake" if clear else "make")
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()

    def call(command, env, **_):
        tool, last = command[3], command[-1]
        if tool == "hatchling":
            Path(last, "lecture6.whl").touch()
        project = re.fullmatch(r"(?:\.|.*\.whl)(\[.*\])?", last)
        if not project or "--no-deps" in command:
            return 0
        assert "versions.txt" in command and "--editable" not in command
        assert "--no-build-isolation" not in command  # which would break others' source builds
        start.done.append(f"{tool} .{project[1] or ''}")
        start.index = env.get("UV_DEFAULT_INDEX")
        if "interrupt" in start.failing:
            raise KeyboardInterrupt
        return tool in start.failing

    def run(command, **_):
        return subprocess.CompletedProcess(command, 0, start.pip_list)

    monkeypatch.delenv("UV_DEFAULT_INDEX", raising=False)
    monkeypatch.setattr(start.venv, "create", create)
    monkeypatch.setattr(start.subprocess, "call", call)
    monkeypatch.setattr(start.subprocess, "run", run)
    return start


def test_only_what_is_missing_is_installed(start):
    for extras in ("", "", "test", "test", "site", ""):
        start.install(*extras.split())
        (start.ROOT / "lecture6" / "__pycache__" / "a.pyc").write_text(extras, encoding="utf-8")
    assert start.done == ["make", "uv .", "uv .[test]"]


@pytest.mark.parametrize("name", ["pyproject.toml", "versions.txt", "lecture6/new.py"])
def test_a_pull_is_noticed(start, name):
    start.install()
    (start.ROOT / name).write_text("changed", encoding="utf-8")
    start.install()
    assert start.done == ["make", "uv .", "uv ."]


def test_pip_takes_over_when_uv_fails(start):
    start.failing = ["uv"]
    start.install()
    start.install()
    assert start.done == ["make", "uv .", "pip ."]


def test_pips_own_settings_are_respected(start):
    start.pip_list = b"global.extra-index-url='x'\nglobal.index-url='https://example.edu/simple'"
    start.install()
    assert start.index == "https://example.edu/simple"
    start.pip_list = b"global.proxy='http://example.edu:3128'"
    start.install("test")
    assert start.done == ["make", "uv .", "pip .[test]"]


def test_an_install_that_did_not_finish_starts_afresh(start):
    start.failing = ["uv", "pip"]
    with pytest.raises(SystemExit, match="run this again"):
        start.install()
    start.failing = []
    start.install()
    assert start.done == ["make", "uv .", "pip .", "remake", "uv ."]


@pytest.mark.parametrize("first_ends", ["well", "killed"])
def test_a_second_start_leaves_the_environment_alone_until_the_first_ends(
    start, monkeypatch, first_ends
):
    start.install()
    finished = start.read_stamp()
    start.write_stamp("unfinished", "install")
    script = "import start, sys; start.take(f := start.LOCK.open('ab')); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": start.ROOT}
    with subprocess.Popen([sys.executable, "-E", "-c", script], **pipes) as first:
        first.stdout.readline()

        def meanwhile(_):
            assert start.done == ["make", "uv ."]
            if first_ends == "well":
                start.write_stamp(*finished)
            first.kill()
            first.wait()
            waited.append(True)

        waited = []
        monkeypatch.setattr(start, "time", SimpleNamespace(sleep=meanwhile))
        start.install()
    assert waited
    assert start.done[2:] == ([] if first_ends == "well" else ["remake", "uv ."])


def test_the_lock_is_held_while_installing(start, monkeypatch):
    def fill_environment(*_):
        with start.LOCK.open("ab") as other:
            start.done.append(start.take(other))

    monkeypatch.setattr(start, "fill_environment", fill_environment)
    start.install()
    fill_environment()
    assert start.done == [False, True]


def test_a_drive_with_no_locks_does_not_stop_the_install(start, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("msvcrt.locking" if sys.platform == "win32" else "fcntl.flock", refuse)
    start.install()
    assert start.done == ["make", "uv ."]


def test_the_link_that_an_editable_install_left_is_removed(start):
    link = start.ENVIRONMENT / "lib" / "python3.11" / "site-packages" / "_editable_lecture6.pth"
    link.parent.mkdir(parents=True)
    link.touch()
    start.install()
    assert not link.exists()


def test_a_path_too_long_for_windows_is_refused_before_anything_is_made(start, monkeypatch):
    monkeypatch.setattr(start, "has_long_paths", lambda: False)
    monkeypatch.setattr(start, "LONGEST_ROOT", len(str(start.ROOT)) - 1)
    with pytest.raises(SystemExit, match="Move the folder somewhere shorter"):
        start.install()
    assert not start.done


def test_arm_windows_is_told_of_the_python_that_it_needs(start, monkeypatch):
    monkeypatch.setattr(start.sysconfig, "get_platform", lambda: "win-arm64")
    monkeypatch.setattr(start, "sys", SimpleNamespace(version_info=(3, 11, 9), exit=sys.exit))
    with pytest.raises(SystemExit, match=r"Python 3\.12 or later"):
        start.install()


def test_pips_variable_beats_its_files(start, monkeypatch):
    """With the real pip, whose list puts the variables first."""
    file = start.ROOT / "pip.conf"
    sections = ("global", "install", "wheel")
    file.write_text("".join(f"[{s}]\nindex-url = https://{s}.test\n" for s in sections), "utf-8")
    monkeypatch.setattr(start.subprocess, "run", REAL_RUN)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(file))
    monkeypatch.delenv("PIP_INDEX_URL", raising=False)
    assert start.pip_settings()["index-url"] == "https://install.test"
    monkeypatch.setenv("PIP_INDEX_URL", "https://variable.test")
    assert start.pip_settings()["index-url"] == "https://variable.test"


def test_extras_add_up_and_outlast_a_pull_and_an_interruption(start):
    for extra in ("homework", "site", "homework", "site"):
        start.install(extra)
    assert start.done == ["make", "uv .[homework]", "uv .[homework,site]"]
    (start.ROOT / "versions.txt").write_text("changed", encoding="utf-8")
    start.failing = ["interrupt"]
    with pytest.raises(KeyboardInterrupt):
        start.install()
    start.failing = []
    start.install()
    assert start.done[3:] == ["uv .[homework,site]", "remake", "uv .[homework,site]"]


def test_an_extra_that_cannot_be_had_leaves_the_course_working(start):
    start.install()
    start.failing = ["uv", "pip"]
    with pytest.raises(SystemExit, match="install failed"):
        start.install("site")
    start.install()
    assert start.done == ["make", "uv .", "uv .[site]", "pip .[site]"]


def test_the_stamp_of_an_earlier_release_is_understood(start):
    start.install()
    start.STAMP.write_text(start.STAMP.read_text("utf-8") + " [test]", "utf-8")
    start.install("homework")
    assert start.done == ["make", "uv ."]


@pytest.mark.parametrize(
    ("typed", "extra", "runs"),
    [
        ("", "", "lecture6 lab MINE"),
        ("--from ../course.zip", "", "lecture6 lab MINE --from ../course.zip"),
        ("doctor", "", "lecture6 doctor MINE"),
        ("doctor here", "", "lecture6 doctor here"),
        ("new ours", "", "lecture6 new ours"),
        ("publish site", "[site]", "lecture6 publish site"),
        ("homework grading", "[homework]", "lecture6 homework grading"),
        ("collect hw1 a.zip", "[homework]", "lecture6 collect hw1 a.zip"),
        ("grades --canvas a.csv", "[homework]", "lecture6 grades --canvas a.csv"),
        ("gradescope hw1", "[homework]", "lecture6 gradescope hw1"),
        ("nbgrader autograde hw1", "[homework]", "nbgrader autograde hw1"),
        ("test -x", "[test]", "pytest --nbval --nbval-current-env -n 2 -x"),
    ],
)
def test_a_command_gets_its_extra_and_runs_where_it_was_typed(
    start, monkeypatch, typed, extra, runs
):
    def popen(command, cwd, env):
        start.done.append(" ".join(command[3:]).replace(str(start.ROOT / "my-course"), "MINE"))
        assert cwd == (start.ROOT if extra == "[test]" else None)
        return SimpleNamespace(wait=lambda: 7)

    monkeypatch.setattr(start.subprocess, "Popen", popen)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    assert start.main(typed.split()) == 7
    assert start.done == ["make", f"uv .{extra}", runs]
