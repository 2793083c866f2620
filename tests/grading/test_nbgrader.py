"""One small class, taken through real nbgrader: release, grade, export, and then the tally."""

import copy
import csv
import json
import os
import re
import subprocess
import sys

import nbformat
import pytest

from lecture6.cli.main import main
from lecture6.exercises.outcomes import same
from lecture6.homework.recording import unpacked
from lecture6.homework.release import for_students
from lecture6.homework.student import TEXT_STUB, sources, student_version
from tests.homework.notebooks import format_1

pytest.importorskip("nbgrader")
pytestmark = pytest.mark.slow

SOURCES = {path.name[:3]: path for path in sources()}
RECORDING = re.compile(r'"1:.*"')
PARTLY = "=1+1, x"  # an id that a spreadsheet would run, and a careless CSV would split
# What the partly wrong submission changes: (exercise, right, wrong, its diagnosis, its points).
MISTAKES = {
    "hw1": [
        ("idf_weights", "set(document)", "document", "counts_tokens", 10),
        ("mark_negation", "[], False", "[], False\n    assert tokens", "other", 10),
    ],
    "hw2": [
        ("deep_backward", "dZ.sum(", "dZ.mean(", "bias_averaged", 15),
        ("soft_cross_entropy", "= shifted -", "= alias(Z)  #", "borrowed", 10),
    ],
    "hw3": [("bilinear_gradient", "np.add.at(", "(", "output_use_only", 15)],
    "hw4": [("hidden_gradients", "1 - h**2", "1", "no_derivative", 15)],
}
FINAL = {"hw1": 20, "hw2": 20, "hw3": 15, "hw4": 15}  # the points for the result on real text
# So that the loop ends soon, and a busy machine costs nobody else a mark.
TIMEOUTS = """
c.Execute.timeout_func = lambda cell: 10 if 'check(idf_weights' in cell.source else 900
"""


def nbgrader(folder, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    env = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def role(cell):
    return cell.metadata.get("nbgrader", {})


def find(notebook, name):
    return next(cell for cell in notebook.cells if role(cell).get("grade_id") == name)


def read(folder, where, hw):
    return nbformat.read(folder / where / hw / SOURCES[hw].name, 4)


def answered(folder, hw, final=False):
    """The released notebook, with the source's answers typed in. `final` includes the last."""
    notebook, source = read(folder, "release", hw), read(folder, "source", hw)
    for cell, solved in zip(notebook.cells, source.cells, strict=True):
        if role(cell).get("solution") and (final or not cell.source.startswith("def train_")):
            cell.source = solved.source
    return notebook


def submissions(folder):
    for hw, path in SOURCES.items():
        yield "example", hw, answered(folder, hw, final=True)
        yield "blank", hw, nbformat.reads(student_version(path.read_bytes()).decode(), 4)
        partly = answered(folder, hw)
        if hw != "hw4":  # format 1's numbers were typed in, and are those of "example"
            for cell, old in zip(partly.cells, format_1(hw).cells, strict=True):
                if role(cell).get("grade_id", "").endswith("by_hand_answer"):
                    cell.source = old.source
        for name, right, wrong, *_ in MISTAKES[hw]:
            cell = find(partly, f"{name}_answer")
            assert right in cell.source
            cell.source = cell.source.replace(right, wrong)
        own_import = nbformat.v4.new_code_cell("from lecture6 import log_softmax as alias")
        partly.cells.insert(0, own_import)
        yield PARTLY, hw, partly

    looping = answered(folder, "hw1")
    find(
        looping, "idf_weights_answer"
    ).source = "import time\ndef idf_weights(*_):\n    while True:\n        time.sleep(0.1)"
    yield "a_loop", "hw1", looping

    copied = answered(folder, "hw1")
    for name in "tf_idf_answer", "tf_idf":
        cell = find(copied, name)
        twin = copy.deepcopy(cell)
        twin.id = name
        copied.cells.insert(copied.cells.index(cell), twin)
    copied.cells.append(find(read(folder, "release", "hw2"), "macro_f1_answer"))
    yield "a_copy", "hw1", copied

    astray = answered(folder, "hw1")
    for name in "setup1", "mark_negation", "area_under_curve":
        astray.cells.remove(find(astray, name))
    find(astray, "written1").source = TEXT_STUB
    astray.cells.append(nbformat.v4.new_markdown_cell("Negation helps a little."))
    yield "astray", "hw1", astray


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a course")
    main(["homework", str(folder)])
    with (folder / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write(TIMEOUTS)
    nbgrader(folder, "generate_assignment", "hw*")
    for student, hw, notebook in submissions(folder):
        (folder / "submitted" / student / hw).mkdir(parents=True)
        nbformat.write(notebook, folder / "submitted" / student / hw / SOURCES[hw].name)
    nbgrader(folder, "autograde", "hw*")
    nbgrader(folder, "export")
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def grades(course):
    return {(row["student_id"], row["assignment"]): row for row in rows(course / "grades.csv")}


@pytest.mark.parametrize("hw", SOURCES)
def test_marks_are_full_zero_and_partial(grades, hw):
    lost = FINAL[hw] + sum(made[-1] for made in MISTAKES[hw])
    lost += 10 * (hw != "hw4")  # for another's numbers
    found = [grades[student, hw] for student in ("example", "blank", f"'{PARTLY}")]
    assert [float(row["score"]) for row in found] == [85, 0, 85 - lost]
    assert [row["needs_manual_grade"] for row in found] == ["True", "False", "True"]
    assert {float(row["max_score"]) for row in found} == {100}


def test_a_loop_costs_one_exercise_and_a_copied_cell_nothing(grades):
    assert float(grades["a_copy", "hw1"]["score"]) == 85 - 20
    assert float(grades["a_loop", "hw1"]["score"]) == 85 - 20 - 10


def test_deleted_tests_cost_nothing_and_a_written_answer_is_found_in_an_added_cell(course, grades):
    row = grades["astray", "hw1"]
    assert (float(row["score"]), row["needs_manual_grade"]) == (85 - 20, "True")
    assert "helps a little" in find(read(course, "autograded/astray", "hw1"), "written1").source


@pytest.mark.parametrize("hw", SOURCES)
def test_our_student_version_is_what_nbgrader_releases(course, hw):
    ours = nbformat.reads(for_students(SOURCES[hw].read_bytes(), None).decode(), 4)
    theirs = read(course, "release", hw)
    assert [RECORDING.sub("", c.source) for c in ours.cells] == [
        RECORDING.sub("", c.source) for c in theirs.cells
    ]
    assert "HIDDEN" not in json.dumps(theirs) and "for_students" not in json.dumps(theirs)
    for cell, stored in zip(ours.cells, theirs.cells, strict=True):
        for a, b in zip(
            *(re.findall(r'check.*"(.*)"', c.source) for c in (cell, stored)), strict=True
        ):
            assert same(json.loads(unpacked(a)), json.loads(unpacked(b)))


@pytest.mark.parametrize("hw", SOURCES)
def test_a_blank_notebook_raises_in_its_test_cells_and_only_there(course, hw):
    for cell in read(course, "autograded/blank", hw).cells:
        raised = [out.ename for out in cell.get("outputs", []) if out.output_type == "error"]
        is_test = cell.cell_type == "code" and role(cell)["grade"]
        assert raised == ["NotYet"] * is_test, cell.source


def test_the_tally_names_each_mistake_under_its_exercise(course):
    main(["tally", str(course), "--csv", str(course / "tally.csv")])
    found = {tuple(row.values())[:4] for row in rows(course / "tally.csv")}
    expected = {(hw, made[0], made[3], "1") for hw in MISTAKES for made in MISTAKES[hw]}
    assert expected | {("hw1", "idf_weights", "timeout", "1")} <= found
    assert ("hw1", "train_sentiment", "blank", "5") in found
