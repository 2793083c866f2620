"""The student versions and the two commands, none of which needs nbgrader."""

import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from lecture6.cli.main import main
from lecture6.grading.class_report import class_report
from lecture6.grading.folder import set_up
from lecture6.grading.tally import Row, report, tally
from lecture6.homework.marking import Marker
from lecture6.homework.student import sources, student_version
from tests.homework.notebooks import execute

each_source = pytest.mark.parametrize("path", sources(), ids=lambda path: path.stem)


@each_source
def test_a_student_version_holds_no_solution_hidden_test_or_output(path):
    source = nbformat.read(path, 4)
    student = nbformat.reads(student_version(path.read_bytes()).decode(), 4)
    nbformat.validate(student)
    for before, after in zip(source.cells, student.cells, strict=True):
        assert not after.get("outputs")
        assert not re.search(r"BEGIN|END |seed=|Five points", after.source)
        for secret in re.findall(r"BEGIN SOLUTION(.*?)###", before.source, re.S):
            assert not [
                line for line in secret.splitlines() if line.strip() and line in after.source
            ]


@each_source
def test_the_headings_give_the_points_that_the_cells_carry(path):
    promised, carried = [], []
    for cell in nbformat.read(path, 4).cells:
        if heading := re.match(r"## .*\((.*) points\)", cell.source):
            promised += map(int, heading[1].split("+"))
        if cell.metadata.get("nbgrader", {}).get("grade"):
            carried.append(cell.metadata.nbgrader.points)
    assert promised == carried
    assert sum(carried) == 100


def test_an_unclosed_solution_is_refused_and_not_handed_out():
    cell = nbformat.v4.new_code_cell("### BEGIN SOLUTION\nx = 1")
    with pytest.raises(ValueError, match="BEGIN SOLUTION without its partner"):
        student_version(json.dumps({"cells": [cell]}).encode())


def test_students_need_no_nbgrader():
    script = (
        "import sys; sys.modules['nbgrader'] = None\n"
        "from lecture6.homework import marking, student; import lecture6.cli.main\n"
        "sys.stdout.buffer.write(student.student_version(student.sources()[0].read_bytes()))"
    )
    made = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert made == student_version(sources()[0].read_bytes())
    assert len(sources()) == 4


def test_setting_up_again_restores_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    set_up(tmp_path)
    config, (edited, lost, *_) = (
        tmp_path / "nbgrader_config.py",
        sorted(tmp_path.glob("source/*/*")),
    )
    config.write_bytes(b"mine")
    edited.write_bytes(b"mine too")
    lost.unlink()
    main(["homework", str(tmp_path)])
    assert (config.read_bytes(), edited.read_bytes()) == (b"mine", b"mine too")
    assert lost.read_bytes() == sources()[1].read_bytes()
    assert capsys.readouterr().out.count("kept ") == 4


def test_a_full_disk_leaves_no_half_file_and_the_next_run_mends_an_older_one(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(os, "fsync", full)
        main(["homework", str(tmp_path)])
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    half = tmp_path / "source/hw1" / sources()[0].name
    half.parent.mkdir(parents=True)
    half.write_bytes(sources()[0].read_bytes()[:4096])
    (tmp_path / "nbgrader_config.py").touch()
    set_up(tmp_path)
    assert half.read_bytes() == sources()[0].read_bytes()
    assert "configure(c)" in (tmp_path / "nbgrader_config.py").read_text("utf-8")


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """The homework of an instructor's course, in which hw1 reads a file and hw2 was cut."""
    main(["new", str(tmp_path / "nlp")])
    first, second, *_ = sorted((tmp_path / "nlp/homework").glob("*.ipynb"))
    first.write_bytes(first.read_bytes().replace(b"import math", b"import math; open('ours.txt')"))
    second.unlink()
    for name in ("ours.txt", "unused.txt"):
        first.with_name(name).write_text("data", "utf-8")
    monkeypatch.chdir(tmp_path)
    return first


@pytest.mark.parametrize(
    ("here", "there"), [("nlp", "grading"), (".", "nlp/grading"), ("nlp", "../g"), ("nlp", ".")]
)
def test_in_a_course_the_homework_is_the_courses_own(edited, monkeypatch, here, there):
    monkeypatch.chdir(here)
    for _ in range(2):  # the second time, the grading folder's copies are there to be found too
        assert "your course" in set_up(Path(there))[0]
    source = Path(there, "source")
    assert sorted(path.name for path in source.iterdir()) == ["hw1", "hw3", "hw4"]
    assert sorted(path.name for path in (source / "hw1").iterdir()) == [edited.name, "ours.txt"]
    assert (source / "hw1" / edited.name).read_bytes() == edited.read_bytes()


def test_the_built_in_homework_gives_way_to_the_courses_but_an_edited_one_is_kept(edited):
    assert "built-in" in set_up(Path("grading"))[0]
    folder = Path("grading").rename("nlp/grading")
    copy = folder / "source/hw1" / edited.name
    assert "--force" in "".join(set_up(folder))
    before = edited.read_bytes()
    assert copy.read_bytes() == before
    edited.write_bytes(before.replace(b"ours.txt", b"later.txt"))
    assert "DIFFERS" in "".join(set_up(folder))
    assert copy.read_bytes() == before


def test_a_damaged_homework_is_named(edited):
    edited.write_bytes(edited.read_bytes()[:-100])
    with pytest.raises(ValueError, match=f"{edited.name} is damaged"):
        set_up(Path("nlp/grading"))


def test_a_spare_copy_of_a_homework_is_not_made_a_second_part_of_it(edited):
    edited.with_stem("hw1_sentiment-Copy1").write_bytes(edited.read_bytes())
    with pytest.raises(ValueError, match=r"Copy1.* could both be hw1"):
        set_up(Path("nlp/grading"))


def test_the_wrong_folder_is_explained(tmp_path):
    with pytest.raises(ValueError, match="run nbgrader autograde"):
        class_report(tmp_path, None, None, False, [])
    (tmp_path / "file").touch()
    with pytest.raises(ValueError, match="which is a file"):
        set_up(tmp_path / "file")


def test_the_tally_reads_stored_failures(tmp_path):
    def error(name, value):
        return [{"output_type": "error", "ename": name, "evalue": value}]

    named = error("NotYet", "[ties_lost] A tie counts a half.\nFor scores = [1, 1]")
    warned = [{"output_type": "stream", "name": "stderr"}]
    for i, outputs in enumerate([[], warned, named, named, error("NameError", "\x1b[2Jno f")]):
        role = {"nbgrader": {"grade": True, "grade_id": "auc"}}
        cells = [{"cell_type": "code", "metadata": role, "outputs": outputs}]
        cells[0] |= {"source": "test()", "execution_count": 1}
        (tmp_path / f"autograded/{i}/hw1").mkdir(parents=True)
        (tmp_path / f"autograded/{i}/hw1/a.ipynb").write_bytes(
            json.dumps({"cells": cells}).encode()
        )
    rows = tally(tmp_path)
    assert rows[0] == Row("hw1", "auc", "ties_lost", 2, 5, "A tie counts a half.")
    assert [row.mistake for row in rows[1:]] == ["stderr", "NameError"]
    assert report(rows).startswith("hw1 auc: 4 of 5 lost the marks\n")
    assert "\x1b" not in report(rows)


def test_the_manuals_new_exercise_works(capsys):
    manual = (Path(__file__).parents[2] / "docs/homework.md").read_text(encoding="utf-8")
    answer, test, *_ = re.findall(r"```python\n(.*?)```", manual, re.S)
    names = {"marker": (marker := Marker())}
    execute(f"import numpy as np\n{answer}\n{test}", names, sys.stdout)
    assert "✓ recall" in capsys.readouterr().out
    with pytest.raises(AssertionError, match=r"\[precision\]"):
        marker.check(lambda y, said: y[said == 1].mean(), marker.recorded[0]["visible"])
