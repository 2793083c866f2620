"""The questions on paper, as each student is asked them and as they are graded."""

from functools import cache

from lecture6.homework.marking import Marker
from tests.homework.notebooks import SOURCES, cells, execute, question_cell, released, solved

QUESTIONS = {n: hw for hw in SOURCES for n, c in cells(hw).items() if "record_twin" in c.source}


@cache
def _compiled(name):
    hw = QUESTIONS[name]
    texts = released(hw)[question_cell(hw, name)][0], released(hw)[name][1]
    return [compile(text, name, "exec") for text in texts]


def as_shown(name, student):
    """The question, with this student's numbers in its task, and the names that it leaves."""
    names = solved(QUESTIONS[name]) | {"marker": (marker := Marker())}
    marker.student, marker.test, marker.accept = student, lambda *_: None, lambda *_: None
    for code in _compiled(name):
        execute(code, names)
    names["numbers"] = marker.draw(marker._asked[0])
    question = names["question"](*names["numbers"])
    question.task = names["wording"](*names["numbers"])
    return question, names


def as_graded(name, student):
    """The question whose answer grading has accepted since format 1."""
    question, names = as_shown(name, student)
    if name == "mixture_by_hand":  # for which a few students now see other numbers
        pick = names["picker"](f"{student}/{name}")
        draws = iter(lambda: names["two_models"](pick), None)
        numbers = next(n for n in draws if names["question"](*n).value == names["earlier"].value)
        question = names["earlier"]
        question.task = names["wording"](*numbers)
    return question
