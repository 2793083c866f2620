"""The launcher, and the doctor."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.commands import get_app_dir
from jupyterlab_server.config import get_page_config
from jupyterlab_server.settings_utils import _get_overrides

from lecture6.cli import course_commands
from lecture6.cli import main as cli
from lecture6.server import doctor, lab
from lecture6.server.lab import app_folder

SHORTCUTS = "@jupyterlab/shortcuts-extension:shortcuts"
TRACKER = "@jupyterlab/notebook-extension:tracker"


@pytest.fixture
def launch(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(course_commands, "run_server", commands.append)
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: cli.main(["lab", *arguments]) or commands[-1]


def test_lab_passes_flags_on_and_leaves_jupyters_safety_alone(tmp_path, launch):
    command = launch("--port", "9000")
    assert command[1] == "-P" and command[-2:] == ["--port", "9000"]
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'my-course'}" in command
    assert "--LabApp.default_url=/lab/tree/00_start_here.ipynb" in command
    assert not re.search(r"token=|\bip=|password=", " ".join(command))


@pytest.mark.parametrize("flags", [["--notebook-dir=X"], ["--notebook-dir", "X"]])
def test_no_setting_is_given_twice(launch, flags):
    assert "root_dir" not in " ".join(launch(*flags))


def test_lab_opens_the_students_copy_when_its_source_has_gone(tmp_path, launch, capsys):
    cli.main(["new", "theirs"])
    assert launch("mine", "--port", "1", "--from", "theirs")[-2:] == ["--port", "1"]
    (tmp_path / "theirs").rename(tmp_path / "moved")
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'mine'}" in launch("mine")
    assert "not updated: There is no course at" in capsys.readouterr().err


def test_our_settings_add_to_a_sites_own(tmp_path, monkeypatch):
    site = tmp_path / "settings"
    (site / "overrides.d").mkdir(parents=True)
    shortcut = {"command": "site:own", "keys": ["F2"], "selector": "body"}
    for name, content in {
        "page_config.json": {"disabledExtensions": {"terminal": True}},
        "overrides.d/a.json": {TRACKER: {"maxNumberOutputs": 7}},
        "overrides.json": {SHORTCUTS: {"shortcuts": [shortcut]}},
    }.items():
        (site / name).write_text(json.dumps(content), encoding="utf-8")
    monkeypatch.setenv("JUPYTERLAB_DIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    folder = str(lab.settings_folder())
    (merged, error), (ours, _) = _get_overrides(folder), _get_overrides(str(lab.SETTINGS))
    assert not error
    assert merged[TRACKER] == ours[TRACKER] | {"maxNumberOutputs": 7}
    assert merged[SHORTCUTS]["shortcuts"] == [*ours[SHORTCUTS]["shortcuts"], shortcut]
    assert "terminal" in get_page_config([], folder)["disabledExtensions"]


def test_version(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert re.fullmatch(r"lecture6 \d+\.\d+\.\d+\n", capsys.readouterr().out)


@pytest.mark.slow
def test_the_doctor_passes_a_good_set_up(tmp_path):
    command = [sys.executable, "-m", "lecture6", "doctor"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0 and run.stdout.endswith("All is well.\n"), run.stdout


def test_the_doctor_names_a_file_that_hides_a_module_and_not_the_student(
    tmp_path, monkeypatch, capsys
):
    for slow in ("_kernel", "_corpora"):
        monkeypatch.setattr(doctor, slow, str)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    (tmp_path / "random.py").touch()
    assert not doctor.examine(tmp_path)
    said = capsys.readouterr().out
    assert re.search(r"FAILED  Course: ~.random.py hides", said) and str(tmp_path) not in said


@pytest.mark.parametrize(
    ("theirs", "expected"), [({}, "18"), ({"OPENBLAS_THREAD_TIMEOUT": "9"}, "9")]
)
def test_the_server_gets_our_variables_unless_the_user_has_set_them(theirs, expected):
    show = [sys.executable, "-c", "import os; print(os.environ['OPENBLAS_THREAD_TIMEOUT'])"]
    start = [sys.executable, "-c", f"from lecture6.server import lab; lab.run_server({show!a})"]
    env = {name: value for name, value in os.environ.items() if name not in lab.VARIABLES}
    assert subprocess.check_output(start, env=env | theirs, text=True).strip() == expected


def test_the_app_folder_is_the_one_that_jupyterlab_uses(tmp_path, monkeypatch):
    assert app_folder() == Path(get_app_dir())
    monkeypatch.setenv("JUPYTERLAB_DIR", str(tmp_path))
    assert app_folder() == tmp_path.resolve()
