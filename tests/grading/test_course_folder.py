"""The student versions and the two commands, none of which needs nbgrader."""

import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from lecture6.cli.main import main
from lecture6.grading.folder import set_up
from lecture6.grading.tally import Row, report, tally
from lecture6.homework.marking import Marker
from lecture6.homework.student import sources, student_version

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
    config, edited, lost, *_ = (tmp_path / name for name in set_up(tmp_path))
    config.write_bytes(b"mine")
    edited.write_bytes(b"mine too")
    lost.unlink()
    main(["homework", str(tmp_path)])
    assert (config.read_bytes(), edited.read_bytes()) == (b"mine", b"mine too")
    assert lost.read_bytes() == sources()[1].read_bytes()
    assert capsys.readouterr().out.count("kept ") == 4


def test_the_wrong_folder_is_explained(tmp_path):
    with pytest.raises(ValueError, match="run nbgrader autograde"):
        tally(tmp_path)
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
    answer, test = re.findall(r"```python\n(.*?)```", manual, re.S)
    names = {"marker": Marker()}
    exec(f"import numpy as np\n{answer}\n{test}", names)
    assert "✓ precision" in capsys.readouterr().out
    with pytest.raises(AssertionError, match=r"\[recall\]"):
        exec(test, names | {"precision": lambda y, said: said[y == 1].mean()})
