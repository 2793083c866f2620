"""A grading folder from when homework 1's tests were in the package."""

import nbformat
import pytest

from lecture6.grading.folder import set_up
from lecture6.grading.scores import database, marks_in
from tests.grading.test_nbgrader import find, nbgrader
from tests.homework.notebooks import SOURCES, format_1

pytestmark = pytest.mark.slow
NAME = SOURCES["hw1"].name


def hand_in(folder, student, notebook):
    (folder / "submitted" / student / "hw1").mkdir(parents=True)
    nbformat.write(notebook, folder / "submitted" / student / "hw1" / NAME)


@pytest.mark.filterwarnings("ignore:Object of type")  # nbgrader's own, from its database
def test_one_step_keeps_its_marks_and_lets_old_notebooks_be_marked(tmp_path):
    old = format_1("hw1")
    del old.cells[-7:-2]  # the real reviews, which are slow
    (tmp_path / "source/hw1").mkdir(parents=True)
    nbformat.write(old, tmp_path / "source/hw1" / NAME)
    nbgrader(tmp_path, "generate_assignment", "hw1")  # with none of our steps, as it was then
    with database(tmp_path) as gradebook:
        gradebook.add_student("early")
        gradebook.add_submission("hw1", "early")
        gradebook.find_grade("tf_idf", NAME[:-6], "hw1", "early").auto_score = 10
        gradebook.find_grade("written1", NAME[:-6], "hw1", "early").manual_score = 12
        gradebook.db.commit()
    set_up(tmp_path)
    find(old, "idf_weights_answer").source = "def idf_weights(*_): return {}"
    hand_in(tmp_path, "example", old)

    with pytest.raises(AssertionError, match="nbgrader generate_assignment hw1 --force"):
        nbgrader(tmp_path, "autograde", "hw1")
    assert not list(tmp_path.glob("autograded/*/*/*"))
    nbgrader(tmp_path, "generate_assignment", "hw1", "--force")
    nbgrader(tmp_path, "autograde", "hw1")
    assert marks_in(tmp_path)["hw1"]["example"].points == 65 - 10
    with database(tmp_path) as gradebook:
        assert gradebook.find_submission("hw1", "early").score == 22
