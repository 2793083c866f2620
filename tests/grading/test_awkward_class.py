"""Awkward submissions to one small homework, in a grading folder set up by an older release."""

import copy
import csv
import json
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lecture6.grading import gradescope
from lecture6.grading.folder import set_up
from lecture6.grading.scores import marks_in
from lecture6.grading.tally import tally

pytest.importorskip("nbgrader")
pytestmark = pytest.mark.slow

SETTINGS = """\
from lecture6.homework.grading import configure

c = get_config()
configure(c)
c.CourseDirectory.course_id = "lecture6"
c.Execute.timeout = 60
"""
FULL = 10 + 10 + 5 + 2 + 1  # without the written answer
PICTURE = {"image.png": {"image/png": "c2VjcmV0"}}
SHADOWS = """\
for marker in ["o", "x"]:
    pass
np = Function = Question = Mistake = loss_numbers = range = print = sum = None
sizes.reverse()
import os, warnings; os.chdir(".."); warnings.simplefilter("always")
"""
# It relies on names that the hidden test also sets, and on its own `sum`.
PRECISION = """\
from numpy import sum
def mistakes(y, predicted): return sum(y[predicted == 1]) / sum(predicted, axis=0)
def precision(y, predicted): return mistakes(y, predicted) * cases
cases = 1
"""
# nbgrader's manual tests that one answer calls another in this way.
SWAP = """\
kept, double = double, lambda x: 0
assert doubled(sizes) == [0, 0, 0]
double = kept
"""


def named(name, source, points=None, solution=False):
    role = {"schema_version": 3, "grade_id": name, "grade": bool(points), "solution": solution}
    role |= {"locked": not solution} | ({"points": points} if points else {})
    return new_code_cell(source, metadata={"nbgrader": role})


def find(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def add(notebook, name, *cells, after=0):
    at = notebook.cells.index(find(notebook, name)) + after
    notebook.cells[at:at] = cells


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def exported(folder):
    assert nbgrader(folder, "export").returncode == 0
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row["score"] for row in csv.DictReader(file)}


def graded(folder, student):
    return nbformat.read(folder / "autograded" / student / "hw5/hw5.ipynb", 4)


def write_source(path):
    source = nbformat.read(path, 4)
    at = source.cells.index(find(source, "train_answer"))
    answer = "def double(x): return 2 * x\ndef doubled(xs): return [double(x) for x in xs]"
    source.cells[at - 1 : at + 2] = [
        named("given", "sizes = [1, 2, 3]"),
        named("double_answer", f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION", solution=True),
        named("double", "assert doubled(sizes) == [2, 4, 6] and sum(sizes) == 6", 2),
        named("swap", SWAP, 1),
    ]
    find(source, "written").attachments = PICTURE
    source.metadata.kernelspec.name = "only-on-the-instructors-laptop"
    nbformat.write(source, path)
    return source


def submissions(source, released):
    def answered(signed):
        notebook = copy.deepcopy(released)
        for cell, solved in zip(notebook.cells, source.cells, strict=True):
            if cell.cell_type == "code" and cell.metadata.nbgrader.solution:
                cell.source = solved.source.replace("example", signed)
        return notebook

    blank = copy.deepcopy(released)
    blank.metadata.kernelspec.name = "another"
    for cell in blank.cells:
        cell.metadata.tags = ["skip-execution", "raises-exception"]
        if cell.cell_type == "code":
            cell.update(execution_count=1, outputs=[new_output("stream", text="✓")])
    find(blank, "precision").metadata.nbgrader.update(solution=True, points=99, schema_version=9)
    find(blank, "remedy").update(cell_type="raw", source="")
    find(blank, "written").metadata.nbgrader.update(checksum="0", grade=False)
    add(blank, "id_answer", new_code_cell("marker.test = marker.require = marker.check = print"))
    yield "blank", blank

    dies = answered("dies")
    add(dies, "remedy_answer", new_code_cell("import os; os._exit(1)"))
    find(dies, "precision_answer").source = "def precision(*_):\n import os; os._exit(1)"
    yield "dies", dies

    moved = answered("s1234")  # their own number, for which collect leaves a note
    for name in ("precision", "hw5_setup"):
        moved.cells.remove(cell := find(moved, name))
        moved.cells.insert(0 if name == "precision" else len(moved.cells), cell)
    for name in ("remedy_answer", "double"):
        find(moved, name).cell_type = "markdown"
    find(moved, "mean_loss").metadata.nbgrader.update(grade=False, locked=False)
    find(moved, "mean_loss_answer").metadata.tags = ["skip-execution"]
    find(moved, "written").source = "First half."
    second = copy.deepcopy(find(moved, "written")) | {"source": "Second half.", "id": "second"}
    third = new_markdown_cell("![](attachment:image.png)", attachments=PICTURE)
    add(moved, "written", nbformat.from_dict(second), third, new_code_cell("1 + 1"), after=1)
    yield "moved", moved

    names = answered("o'brien")
    for name in ("precision_answer", "loss_question", "mean_loss", "remedy", "double"):
        add(names, name, new_code_cell(SHADOWS.replace("sizes.reverse()", "")))
    add(names, "double", new_code_cell(SHADOWS))
    add(names, "mean_loss_answer", new_code_cell("import numpy as np"))
    find(names, "precision_answer").source = PRECISION
    yield "o'brien", names

    stopped = answered("stopped")
    wait = "import os, time\nif os.path.exists('../../../wait'):\n open('waiting', 'w').close()"
    add(
        stopped,
        "remedy",
        new_code_cell(f"{wait}\n while os.path.exists('../../../wait'): time.sleep(0.1)"),
    )
    yield "stopped", stopped


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Grading is killed at the last student, looked at, and started again."""
    folder = tmp_path_factory.mktemp("grading")
    (folder / "nbgrader_config.py").write_text(SETTINGS, "utf-8")
    set_up(folder, "hw5")
    source = write_source(folder / "source/hw5/hw5.ipynb")
    assert (done := nbgrader(folder, "generate_assignment", "hw5")).returncode == 0, done.stderr
    for student, notebook in submissions(
        source, nbformat.read(folder / "release/hw5/hw5.ipynb", 4)
    ):
        (folder / "submitted" / student / "hw5").mkdir(parents=True)
        (folder / "submitted" / student / "hw5/hw5.ipynb").write_text(json.dumps(notebook), "utf-8")
    (folder / "submitted/moved/hw5/signed_as.txt").write_text("S1234", "utf-8")
    (folder / "wait").touch()
    command = [sys.executable, "-m", "nbgrader", "autograde", "hw5"]
    with subprocess.Popen(command, cwd=folder) as first:
        try:
            while not (folder / "autograded/stopped/hw5/waiting").exists():
                assert first.poll() is None
                time.sleep(0.1)
            beside = nbgrader(folder, "autograde", "hw5", "--student", "stopped").stderr
        finally:
            first.kill()
            (folder / "wait").unlink()
    lines = []
    half = SimpleNamespace(marks=marks_in(folder)["hw5"], rows=tally(folder, lines))
    half.lines, half.scores = lines, exported(folder)
    nbgrader(folder, "generate_feedback", "hw5")
    again = nbgrader(folder, "autograde", "hw5")
    marks = marks_in(folder)["hw5"]
    return SimpleNamespace(folder=folder, beside=beside, half=half, again=again, marks=marks)


def test_no_tag_output_or_role_earns_a_blank_notebook_anything(run):
    assert run.marks["blank"] == (0, FULL + 10, False)


def test_moved_and_retyped_cells_and_an_id_of_ones_own_cost_nothing(run):
    assert run.marks["moved"] == (FULL, FULL + 10, True)


def test_the_students_names_and_the_tests_do_not_disturb_each_other(run):
    assert run.marks["o'brien"].points == FULL


def test_a_written_answer_in_several_cells_is_marked_whole(run):
    written = find(graded(run.folder, "moved"), "written")
    assert written.source == "First half.\n\nSecond half.\n\n![](attachment:image.png)"
    assert written.attachments == PICTURE


def test_half_graded_work_counts_nowhere(run):
    assert set(run.half.marks) == {"blank", "moved", "o'brien"}
    assert {path.parts[-3] for path in run.folder.glob("feedback/*/*/*")} == set(run.half.marks)
    assert {row.out_of for row in run.half.rows} == {3}
    assert sum("stopped" in line for line in run.half.lines) == 1
    assert (run.half.scores["stopped"], run.half.scores["blank"]) == ("", "0.0")


def test_a_second_run_grades_the_rest_and_leaves_a_running_one_alone(run):
    assert "another run is grading" in run.beside
    assert run.marks["stopped"].points == FULL
    assert run.again.stderr.count("Skipping existing") == 3


def test_a_notebook_that_nbgrader_fails_on_has_no_score_and_is_named_last(run):
    assert "dies" not in run.marks and run.half.scores["dies"] == ""
    assert run.again.returncode and "No score for dies" in run.again.stderr.splitlines()[-1]


def test_a_kernel_that_hangs_as_it_starts_gives_no_score_until_the_next_run(run, tmp_path):
    folder = shutil.copytree(run.folder, tmp_path / "grading")
    shutil.copytree(folder / "submitted/stopped", folder / "submitted/unlucky")
    hangs = tmp_path / "kernels/hangs"
    hangs.mkdir(parents=True)
    kernel = {"argv": [sys.executable, "-c", "import time; time.sleep(60)"], "language": "python"}
    (hangs / "kernel.json").write_text(json.dumps(kernel), "utf-8")
    command = ["autograde", "hw5", "--student", "unlucky"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(tmp_path))
        first = nbgrader(
            folder, *command, "--Execute.kernel_name=hangs", "--Execute.startup_timeout=2"
        )
    assert "didn't respond" in first.stderr
    assert "No score for unlucky" in first.stderr.splitlines()[-1]
    assert "unlucky" not in marks_in(folder)["hw5"]
    assert nbgrader(folder, *command).returncode == 0
    assert marks_in(folder)["hw5"]["unlucky"] == run.marks["stopped"]


def test_neither_the_release_nor_the_feedback_gives_a_solution_away(run):
    assert "c2VjcmV0" not in (run.folder / "release/hw5/hw5.ipynb").read_text("utf-8")
    page = (run.folder / "feedback/blank/hw5/hw5.html").read_text("utf-8")
    assert "Not yet" in page and "smallest first" not in page


def test_a_mistyped_mark_stops_the_release(tmp_path):
    set_up(tmp_path, "hw5")
    path = tmp_path / "source/hw5/hw5.ipynb"
    path.write_bytes(path.read_bytes().replace(b"HIDDEN TESTS", b"HIDDEN TEST"))
    done = nbgrader(tmp_path, "generate_assignment", "hw5")
    assert done.returncode and "HIDDEN TEST" in done.stderr
    assert not list(tmp_path.glob("release/*/*"))


def on_gradescope(run, root, settings=""):
    shutil.copytree(run.folder / "source", root / "source/grading/source")
    (root / "source/grading/nbgrader_config.py").write_text(SETTINGS + settings, "utf-8")
    shutil.copytree(run.folder / "submitted/dies/hw5", root / "submission")
    subprocess.run([sys.executable, "-m", gradescope.__name__, "hw5"], cwd=root, check=True)
    return json.loads((root / "results/results.json").read_bytes())


def test_on_gradescope_a_dead_kernel_costs_only_its_cell(run, tmp_path):
    results = on_gradescope(run, tmp_path)
    marks = {test["name"]: test["score"] for test in results["tests"]}
    assert marks == {"precision": 0, "mean_loss": 10, "remedy": 5, "double": 2, "swap": 1}
    assert "kernel died" in results["output"] and "kernel died" in results["tests"][0]["output"]


def test_on_gradescope_any_other_failure_still_leaves_a_message(run, tmp_path):
    results = on_gradescope(run, tmp_path, "c.Execute.kernel_name = 'missing'")
    assert "not your mark" in results["output"] and "tests" not in results
