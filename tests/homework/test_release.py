"""What a release records, and that nothing which students get holds a solution."""

import html
import json
import re
from itertools import pairwise

import nbformat
import numpy as np
import pytest

from lecture6._support.zips import unzipped, zipped
from lecture6.course.contents import handout
from lecture6.course.copy import deliver
from lecture6.course.publish import publish
from lecture6.exercises.outcomes import same
from lecture6.homework import release
from lecture6.homework.kinds import Function
from lecture6.homework.marking import Marker, NotYet
from lecture6.homework.recording import cases_of, played_back, record_function, unpacked
from lecture6.homework.student import student_version
from tests.homework.notebooks import SOURCES, execute, solved

RECORDING = re.compile(r"\b1:eN[\w+/=]+")


@pytest.mark.parametrize("hw", [hw for hw in SOURCES if hw != "new"])
def test_the_stored_recordings_are_fresh(hw):
    """If not, run python -m tests.homework.notebooks."""
    every = json.loads(release.STORED.read_bytes())
    stored = every[release.code_checksum(json.loads(SOURCES[hw].read_bytes())["cells"])]
    assert len(every) == 4
    for kept, made in zip(stored, solved(hw)["marker"].recorded, strict=True):
        assert not kept["hidden"]
        if made.get("left_out"):
            assert unpacked(kept["left_out"]) == unpacked(made["left_out"])
        a, b = (json.loads(unpacked(one["visible"])) for one in (kept, made))
        assert same(a, b)


def test_the_built_in_course_goes_out_without_running_anything(monkeypatch):
    monkeypatch.delattr(release, "_run")
    assert b"marker.check(forward, " in handout().files["homework/hw4_neural_ngram.ipynb"]


def secrets(path):
    """What students do not get: each long line, and each two lines that follow each other."""
    source, blank = (
        json.loads(b)["cells"] for b in (path.read_bytes(), student_version(path.read_bytes()))
    )
    shown = squeezed("".join("".join(cell["source"]) for cell in blank))
    found = set()
    for cell in source:
        lines = [squeezed(line) for line in cell["source"] if "###" not in line]
        lines = [line for line in lines if line and line not in shown and "import" not in line]
        found |= {line for line in lines if len(line) > 60}
        found |= {a + b for a, b in pairwise(lines) if len(a + b) > 30}
    return found


def squeezed(text):
    return "".join(text.split())


def readable(name, content):
    """All the text in a file: in its archive, its cells, its page, and its recordings."""
    if name.endswith((".zip", ".whl")):
        return "".join(readable(*member) for member in unzipped(content, 10**9)[0].items())
    text = content.decode("utf-8", "ignore")
    if name.endswith(".ipynb"):
        text = "".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    elif name.endswith(".html"):
        text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    return squeezed(text + "".join(unpacked(r).decode("latin-1") for r in RECORDING.findall(text)))


@pytest.mark.slow
def test_no_solution_or_hidden_test_is_in_a_students_copy_the_wheel_or_the_site(tmp_path):
    course = tmp_path / "course"
    course.mkdir()
    for path in SOURCES.values():
        (course / path.name).write_bytes(path.read_bytes())
    deliver(tmp_path / "copy")
    publish(tmp_path / "site", str(course), "https://example.edu/nlp")
    paths = [*tmp_path.glob("copy/homework/*"), *tmp_path.glob("site/**/*.*")]
    assert {".whl", ".zip", ".html", ".ipynb"} <= {path.suffix for path in paths}
    out = "".join(readable(path.name, path.read_bytes()) for path in paths if path.is_file())
    for hw, path in SOURCES.items():
        hidden, whole = secrets(path), readable(path.name, path.read_bytes())
        assert sum(secret in whole for secret in hidden) > 30  # so the search can find them
        # A mistake's message is for students to read.
        leaked = {s for s in hidden if s in out and not re.match(r"\w+:", s)}
        assert not leaked, hw
        for made in solved(hw)["marker"].recorded:
            assert made.get("hidden", "no twin has one") not in out


@pytest.fixture
def course(tmp_path):
    """An instructor's folder, whose homework reads a module beside it."""
    notebook = nbformat.read(SOURCES["new"], 4)
    notebook.cells[2].source += "\nfrom ours import POSITIVE"
    notebook.cells[5].source = notebook.cells[5].source.replace("== 1", "== POSITIVE")
    (tmp_path / "course").mkdir()
    nbformat.write(notebook, tmp_path / "course/hw5.ipynb")
    (tmp_path / "course/ours.py").write_text("POSITIVE = 1", "utf-8")
    return tmp_path / "course"


@pytest.mark.slow
def test_a_copy_from_a_folder_is_recorded_afresh_after_any_edit(course, tmp_path):
    def check():
        test = nbformat.read(tmp_path / "copy/hw5.ipynb", 4).cells[6].source
        execute(test, {"marker": Marker(), "precision": lambda y, said: y @ said / said.sum()})

    deliver(tmp_path / "copy", str(course))
    check()
    assert not deliver(tmp_path / "copy").written
    (course / "ours.py").write_text("POSITIVE = 0", "utf-8")
    deliver(tmp_path / "copy")
    with pytest.raises(NotYet):
        check()
    (course / "ours.py").write_text("POSITIVE = 1 / 0", "utf-8")
    with pytest.raises(ValueError, match=r"hw5.ipynb cannot be handed out.*ZeroDivisionError"):
        deliver(tmp_path / "copy")


def test_no_code_in_a_zip_is_run(course, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(release, "_run")
    (tmp_path / "c.zip").write_bytes(zipped({p.name: p.read_bytes() for p in course.iterdir()}))
    with pytest.raises(ValueError, match="never done for a zip"):
        deliver(tmp_path / "copy", "c.zip")


@pytest.mark.parametrize(
    "line", ["marker.record(f, cases)", "### BEGIN HIDDEN TESTS\nif 1:\n marker.record(f, cases)"]
)
def test_a_recording_that_the_release_could_not_replace_is_refused(line):
    source = json.dumps(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(line)]))
    with pytest.raises(ValueError, match="must come after ### BEGIN HIDDEN"):
        release.for_students(source.encode(), None)


def double(x):
    return 2 * x


@pytest.mark.parametrize(
    ("cases", "mistakes", "said"),
    [
        (lambda rng: [(1,)], "", "Draw some of double's cases with rng"),
        (lambda rng: [(rng.random(),)], "abs: No.\n    return abs(2 * x)", "so it would pass"),
        (lambda rng: [(rng.random(),), (None,)], "", "cannot be recorded for .None"),
        (lambda rng: [(print,)], "", "is not a number, a string"),
    ],
)
def test_cases_that_make_a_poor_test_are_refused(cases, mistakes, said):
    with pytest.raises(ValueError, match=said):
        Marker().record(double, cases, mistakes)


def test_in_grading_a_students_answer_is_never_taken_for_the_solution(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(ValueError, match="Release this homework"):
        Marker().record(double, lambda rng: [(rng.random(),)])


def replayed(solution, *cases):
    exercise = Function(name="f", solution=solution, cases=lambda _: cases)
    return played_back(record_function(exercise, cases_of(exercise, [0])))


def test_every_kind_of_value_comes_back_and_integers_are_this_machines_own():
    values = [None, True, "é", -np.inf, (1, [2.5]), {(): {"a": 1}}, {3}, np.zeros((0, 2))]
    values += [np.array(["a", "bc"]), np.array([True]), np.arange(3)]
    exercise = replayed(lambda x: x, *((value,) for value in values))
    assert repr([exercise.solution(*case) for case in exercise.cases(None)]) == repr(values)
    for bits in (np.int32, np.int64):
        exercise = replayed(lambda y: np.bincount(y), (np.array([0, 2], bits),))
        assert exercise.cases(None)[0][0].dtype == np.intp
        assert exercise.solution(np.array([0, 2], np.int32)).tolist() == [1, 0, 1]


def test_the_checkers_common_mistakes_are_named_from_a_recording():
    cases = [(np.random.default_rng(m).random((m, 3)),) for m in (2, 3, 4)]
    exercise = replayed(lambda X: X / X.sum(axis=1, keepdims=True), *cases)
    assert exercise.judge(lambda X: X / X.sum(axis=0)).mistake == "wrong_axis"
    assert exercise.judge(lambda X: -X / X.sum(axis=1)[:, None]).mistake == "sign"


@pytest.mark.parametrize(
    ("text", "said"), [("2:", "newer lecture6"), ("1:eNq", "has been changed")]
)
def test_a_recording_that_cannot_be_read_says_why(text, said):
    with pytest.raises(ValueError, match=said):
        Marker().check(double, text)
