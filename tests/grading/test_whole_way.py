"""An instructor's term, with the documented commands alone. The students are invented."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

pytest.importorskip("nbgrader")
pytestmark = pytest.mark.slow

STUDENTS = {"ana": 11, "bo": 12, "cy": 13}
ADDED = """\
import numpy as np
from lecture6.authoring import Caption, Explorer, Mistake, Number, Slider

odds = Number(
    name="our_odds", title="The odds of a review", task="p is 0.8. What are the odds?", value=4,
    mistakes=[Mistake("upside_down", "The odds are p over 1 - p.", 0.25)], explorer="odds_curve",
)


class OddsCurve(Explorer):
    p = Slider("p", 0.5, 0.1, 0.9, 0.1)

    def setup(self, figure):
        self.axes = figure.subplots()

    def draw(self):
        self.axes.plot(self.p, self.p / (1 - self.p), "o")
        return Caption("odds", f"At p = {self.p} the odds are {self.p / (1 - self.p):.2f}.")
"""


def run(folder, *command):
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def edit(path, change=None, execute=False):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = change(cell) if change else cell.source
    if execute:
        NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    nbformat.write(notebook, path)
    return notebook


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """A course that is cut and added to, published, and copied by three students."""
    root = tmp_path_factory.mktemp("a term é")
    course = root / "nlp"
    run(root, "lecture6", "new", "nlp")
    for path in course.glob("*.ipynb"):
        path.unlink()
    shutil.rmtree(course / "homework")
    (course / "ours.py").write_text(ADDED, "utf-8")
    code = ["from lecture6 import check\nfrom ours import *", "OddsCurve()", "check(odds)"]
    cells = [nbformat.v4.new_markdown_cell("# Ods"), *map(nbformat.v4.new_code_cell, code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), course / "01_odds.ipynb")
    edit(course / "01_odds.ipynb", execute=True)
    run(course, "lecture6", "publish", "site")
    for name in STUDENTS:
        run(root, "lecture6", "init", f"homes/{name}/my-course", "--from", "nlp/site/course.zip")
    return root


def test_a_correction_reaches_the_class_and_their_mistakes_reach_the_instructor(term):
    lessons = {name: term / "homes" / name / "my-course" / "01_odds.ipynb" for name in STUDENTS}
    shown = re.search(r'<img[^>]* src="(.*?)"', (term / "nlp/site/01_odds.html").read_text("utf-8"))
    assert (term / "nlp/site" / shown[1]).read_bytes().startswith(b"\x89PNG")
    for name, answer in {"ana": "odds, 0.25)", "bo": "odds)"}.items():
        edit(lessons[name], lambda c, answer=answer: c.source.replace("odds)", answer), True)
    work = lessons["ana"].read_bytes()

    edit(term / "nlp/01_odds.ipynb", lambda cell: cell.source.replace("# Ods", "# Odds"))
    run(term / "nlp", "lecture6", "publish", "site")
    for lesson in lessons.values():
        run(lesson.parent, "lecture6", "init", ".")
    assert lessons["ana"].read_bytes() == work
    for lesson in (lessons["ana"].with_stem("01_odds_updated"), lessons["bo"], lessons["cy"]):
        assert "# Odds" in lesson.read_text("utf-8")

    said = run(term, "lecture6", "tally", "homes")
    page = next(path for path in [*term.glob("*.html"), *term.glob("homes/*.html")])
    text = page.read_text("utf-8")
    assert page.name in said and "The odds are p over" in text and "odds_curve" in text
    assert not re.search(r"\bana\b", text)


@pytest.fixture(scope="module")
def grading(term):
    """A new homework, handed out with the course, answered, collected and graded."""
    folder = term / "nlp" / "grading"
    run(term / "nlp", "lecture6", "homework", "grading", "--new", "hw5")
    run(folder, "nbgrader", "generate_assignment", "hw5")
    shutil.copy(folder / "release/hw5/hw5.ipynb", term / "nlp")
    run(term / "nlp", "lecture6", "publish", "site")
    source = nbformat.read(folder / "source/hw5/hw5.ipynb", 4).cells
    answers = {c.id: c.source for c in source if c.metadata.get("nbgrader", {}).get("solution")}
    with zipfile.ZipFile(folder / "submissions.zip", "w") as archive:
        for name, slip in {"ana": "", "bo": " / 2"}.items():
            mine = term / "homes" / name / "my-course"
            run(mine, "lecture6", "init", ".")
            assert not any(b"def cases" in path.read_bytes() for path in mine.rglob("*.ipynb"))
            own = "0011" if name == "ana" else name  # she signs with her SIS User ID
            typed = {id: a.replace("example", own).replace(slip, "") for id, a in answers.items()}
            edit(mine / "hw5.ipynb", lambda cell, typed=typed: typed.get(cell.id, cell.source))
            archive.write(mine / "hw5.ipynb", f"{name}_LATE_{STUDENTS[name]}_90_final (2).ipynb")
    rows = [f"{name.title()},{user},00{user},{name},A," for name, user in STUDENTS.items()]
    header = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 5 (77)",
        "Points Possible,,,,,50.00",
    ]
    (folder / "gradebook.csv").write_text("\n".join([*header, *rows]), "utf-8")
    run(folder, "lecture6", "collect", "hw5", "submissions.zip", "--roster", "gradebook.csv")
    run(folder, "nbgrader", "autograde", "hw5")
    return folder


def test_the_marks_reach_canvas_once_the_written_answers_are_marked(grading, tmp_path):
    from nbgrader.api import Gradebook

    grading = shutil.copytree(grading, tmp_path / "grading")
    said = run(grading, "lecture6", "grades", "--canvas", "gradebook.csv")
    assert "ana, bo: no mark yet" in said and not list(grading.glob("*filled*"))
    with Gradebook(f"sqlite:///{grading / 'gradebook.db'}") as book:
        book.find_grade("written", "hw5", "hw5", "ana").manual_score = 7
        book.find_grade("written", "hw5", "hw5", "bo").manual_score = 0
        book.db.commit()  # nbgrader's flag stays set, as it is after grading again
    said = run(grading, "lecture6", "grades", "--canvas", "gradebook.csv")
    rows = csv.reader((grading / "gradebook-filled.csv").read_text("utf-8-sig").splitlines())
    assert [(row[1], row[-1]) for row in rows][2:] == [("11", "47.00"), ("12", "30.00")]
    assert "cy: nothing was collected" in said and "no mark yet" not in said
    assert "sum_for_mean" in run(grading, "lecture6", "tally")


def test_marks_given_by_hand_go_with_the_notebook_that_is_replaced(grading, tmp_path):
    from nbgrader.api import Gradebook

    folder = shutil.copytree(grading, tmp_path / "grading")
    database = f"sqlite:///{folder / 'gradebook.db'}"
    with Gradebook(database) as book:
        for name in ("ana", "bo"):
            (notebook,) = book.find_submission("hw5", name).notebooks
            for grade in notebook.grades:
                grade.manual_score, grade.extra_credit, grade.needs_manual_grade = 1, 0.5, False
            notebook.comments[0].manual_comment = "See me."
        book.db.commit()
    (folder / "again").mkdir()
    again = shutil.copy(folder / "submitted/ana/hw5/hw5.ipynb", folder / "again/ana_11_91_x.ipynb")
    edit(again, lambda cell: cell.source.replace("### END SOLUTION", "# better"))
    for handed in ("again", "submissions.zip"):
        run(folder, "lecture6", "collect", "hw5", handed, "--roster", "gradebook.csv")
    run(folder, "nbgrader", "autograde", "hw5")
    with Gradebook(database) as book:
        ana, bo = (book.find_submission("hw5", name) for name in ("ana", "bo"))
        assert (ana.score, ana.needs_manual_grade, bo.score) == (40, True, 5 * 1.5)
        assert not any(comment.manual_comment for comment in ana.notebooks[0].comments)
    kept = (folder / "replaced/ana/hw5-1/marks.csv").read_text("utf-8-sig")
    assert '"precision","10.0","1.0","0.5"' in kept and "See me." in kept


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs on Linux")
def test_gradescope_gives_the_same_marks_and_messages(grading, tmp_path):
    run(grading, "lecture6", "gradescope", "hw5")
    with zipfile.ZipFile(grading / "hw5-autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    subprocess.run(["bash", "-n", tmp_path / "source/setup.sh"], check=True)
    shutil.copy(tmp_path / "source/run_autograder", tmp_path)
    users = {"users": [{"email": "Bo@example.edu", "sid": None}]}
    (tmp_path / "submission_metadata.json").write_text(json.dumps(users), "utf-8")
    (tmp_path / "submission").mkdir()

    def results():
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        command = ["bash", "./run_autograder"]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
        return json.loads((tmp_path / "results/results.json").read_bytes())

    assert "Nothing was graded" in results()["output"]
    shutil.copy(grading / "submitted/bo/hw5/hw5.ipynb", tmp_path / "submission/mine.ipynb")
    tests = {test["name"]: test for test in results()["tests"]}
    marks = {name: test["score"] for name, test in tests.items()}
    assert marks == {"precision": 10, "mean_loss": 0, "remedy": 5, "train": 15}
    graded = nbformat.read(grading / "autograded/bo/hw5/hw5.ipynb", 4).cells
    (error,) = [o for c in graded for o in c.get("outputs", []) if o.output_type == "error"]
    assert (
        "sum of the two" in error.traceback[0]
        and error.traceback[0] in tests["mean_loss"]["output"]
    )
