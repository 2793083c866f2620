"""A program that follows a release's README, docs and notebooks still works, and so do its files.

The expected values were written by describe.py, run in each release's own checkout.
"""

import hashlib
import json
import pkgutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import lecture6
from tests.released import describe

ROOT = Path(__file__).parents[2]


def pinned(part):
    files = sorted(ROOT.glob(f"tests/samples/released/*/{part}.json"))
    assert files
    return [item for file in files for item in json.loads(file.read_bytes()).items()]


def broken_calls(old, new):
    """The ways in which a call that suited the old arguments could fail on the new."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            yield f"{name} is gone"
        elif kind == "POSITIONAL_OR_KEYWORD" and now[name][:2] != (place, kind):
            yield f"{name} has moved"
        elif default is not None and now[name][2] != default:
            yield f"{name} has another default"
    for name, kind, default in new:
        if default is None and "VAR" not in kind and name not in [row[0] for row in old]:
            yield f"{name} is new and required"


def test_public_names_take_the_same_arguments():
    faults = [
        f"{name}: {fault}"
        for name, old in pinned("names")
        for fault in broken_calls(old, describe.arguments(pkgutil.resolve_name(name)))
    ]
    assert not faults
    assert (Path(lecture6.__file__).parent / "lab_settings" / "overrides.json").is_file()


def test_explorers_take_the_same_arguments_and_values():
    for name, old in pinned("explorers"):
        new = describe.explorer_arguments(name)
        for argument, was in old.items():
            now = new[argument]
            assert all(option in now["options"] for option in was.get("options", [])), name
            if "low" in was:
                assert now["low"] <= was["low"] and was["high"] <= now["high"], (name, argument)


def test_exercises_keep_their_names_letters_and_numbers():
    for name, key in pinned("exercises"):
        if isinstance(key, dict):
            for letter, mistake in key.items():
                card = lecture6.check(name, letter)
                assert (card.passed, card.mistake) == (mistake is None, mistake), name
        else:
            assert lecture6.check(name, key).verdict == ("blank" if key is None else "right"), name


def test_practice_problems_keep_the_names_that_are_in_students_records():
    assert {name for name, _ in pinned("problems")} <= set(lecture6.problems())


def test_the_corpora_are_the_same_token_for_token():
    now = describe.corpora()
    assert not [name for name, checksum in pinned("corpora") if now[name] != checksum]


def test_every_student_keeps_their_homework_numbers():
    assert not [name for name, old in pinned("homework") if describe.homework_numbers(name) != old]


def test_the_stored_samples_are_as_they_were_written():
    """Other tests open these samples, which proves nothing if the samples are changed."""
    for path, checksum in pinned("samples"):
        assert hashlib.sha256((ROOT / path).read_bytes()).hexdigest()[:16] == checksum, path


@pytest.mark.slow
@pytest.mark.parametrize("code", [pytest.param(c, id=name) for name, c in pinned("notebooks")])
def test_a_students_copy_of_a_lesson_still_runs(code, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in code])
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert outputs
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
