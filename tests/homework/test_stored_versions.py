"""Homework that was handed out with an earlier release is still marked, and keeps its answers."""

import json
import re
import sys

import nbformat
import pytest

from lecture6.course.copy import copy_course, deliver
from lecture6.homework.marking import Marker, NotYet
from lecture6.homework.release import for_students
from lecture6.homework.student import sources, student_version
from tests.homework.notebooks import SAMPLES, SOURCES, cells, execute, format_1, released

HOMEWORKS = ["hw1", "hw2", "hw3", "hw4"]


def as_bytes(notebook):
    return json.dumps(notebook).encode()


def named(notebook):
    return {c.metadata.get("nbgrader", {}).get("grade_id"): c for c in notebook.cells}


def test_every_homework_has_a_sample():
    assert {p.stem.partition("-")[0] for p in SAMPLES.glob("*")} == {p.stem for p in sources()}


@pytest.mark.parametrize("hw", HOMEWORKS)
@pytest.mark.slow
def test_answers_written_in_format_1_pass_todays_grading(hw, capsys):
    old, names = named(format_1(hw)), {"__name__": "__main__"}
    for name, cell in cells(hw).items():
        text = old[name].source if cell.metadata.nbgrader.solution else released(hw)[name][1]
        execute(text, names, sys.stdout)
    tests = sum(cell.metadata.nbgrader.grade for cell in cells(hw).values())
    assert capsys.readouterr().out.count("✓") == tests


@pytest.mark.slow
def test_homework_4_still_runs_as_it_was_written(capsys):
    names = {"__name__": "__main__"}
    for text in json.loads((SAMPLES / "hw4_neural_ngram-v1.json").read_bytes()):
        execute(text, names, sys.stdout)
    assert capsys.readouterr().out.count("✓") == 13


def test_a_students_copy_of_format_2_is_checked_against_recordings_of_version_1(capsys):
    texts, names = json.loads((SAMPLES / "hw1_sentiment-v2.json").read_bytes()), {}
    for text in texts:
        execute(text, names, sys.stdout)
    assert capsys.readouterr().out.count("✓") == 7
    with pytest.raises(NotYet, match="ties_lost"):
        execute(texts[-2].replace("0.5 *", "0 *") + "\n" + texts[-1], names)


@pytest.mark.parametrize("hw", HOMEWORKS[:3])
def test_an_old_test_cell_says_what_to_do(hw):
    old = [c.source for c in format_1(hw).cells if re.match(r'marker\.(test|ask)\("', c.source)]
    assert len(old) >= 9
    for text in old:
        with pytest.raises(NotYet, match=r"marker\.move_answers\(\)"):
            execute(text, dict.fromkeys(re.findall(r"\w+", text)) | {"marker": Marker()})


@pytest.mark.slow
@pytest.mark.parametrize("hw", HOMEWORKS)
def test_a_half_done_copy_keeps_its_answers(hw, tmp_path, monkeypatch, capsys):
    name, source = f"homework/{SOURCES[hw].name}", format_1(hw)
    copy_course(tmp_path, {name: student_version(as_bytes(source))})
    mine = nbformat.read(tmp_path / name, 4)
    answers = [n for n in named(source) if n and n.endswith("_answer")][:5]
    for answer in answers:
        named(mine)[answer].source = re.sub(r".*###.*\n?", "", named(source)[answer].source)
    mine.cells.insert(4, nbformat.v4.new_code_cell("helper = 1"))
    mine.cells[-1].source = "My essay."
    nbformat.write(mine, tmp_path / name)
    monkeypatch.chdir(tmp_path / "homework")
    Marker().move_answers()
    assert "Start lecture6 again" in capsys.readouterr().out

    before, new = (tmp_path / name).read_bytes(), tmp_path / deliver(tmp_path).beside[name]
    Marker().move_answers()
    assert new.name in capsys.readouterr().out
    moved, names = nbformat.read(new, 4), {}
    nbformat.validate(moved)
    assert (moved.cells[4].source, moved.cells[-1].source) == ("helper = 1", "My essay.")
    for cell in moved.cells[: moved.cells.index(named(moved)[answers[-1]]) + 2]:
        try:
            execute(cell.source * (cell.cell_type == "code"), names)
        except NotYet as failure:
            assert "Answer the twin" in failure.message
    assert all(named(moved)[a].source.endswith(named(mine)[a].source) for a in answers)

    after = new.read_bytes()
    Marker().move_answers()
    deliver(tmp_path)
    assert ((tmp_path / name).read_bytes(), new.read_bytes()) == (before, after)


@pytest.mark.slow
def test_an_instructors_old_source_is_released_with_todays_tests(tmp_path):
    source = format_1("hw1")
    source.cells[0].source = "# Our own title"
    blank = json.loads(for_students(as_bytes(source), tmp_path))
    assert blank["cells"][0]["source"] == ["# Our own title"]
    text = json.dumps(blank)
    assert (text.count("marker.check("), text.count("twin="), text.count("marker.test(")) == (
        7,
        2,
        0,
    )
    old_blank = student_version(as_bytes(source))
    assert for_students(old_blank, None) == old_blank


def test_an_old_test_that_the_instructor_changed_is_not_replaced_unasked():
    source = format_1("hw1")
    named(source)["tf_idf"].source += "\nassert tf_idf([], {}) == {}"
    with pytest.raises(ValueError, match="the cell tf_idf names a test that is no longer"):
        for_students(as_bytes(source), None)
