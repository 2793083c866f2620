"""Each student's own number, and its twin."""

import math
import re
import sys
from itertools import product

import numpy as np
import pytest

from lecture6.authoring import Mistake
from lecture6.homework.draws import draw, record_draws
from lecture6.homework.kinds import Question
from lecture6.homework.marking import Marker
from tests.homework.notebooks import answer, execute, recorded, released, solved, verdict
from tests.homework.questions import QUESTIONS, as_graded, as_shown

each_question = pytest.mark.parametrize(("name", "hw"), QUESTIONS.items())
STUDENTS = [f"s{number}" for number in range(40)]


def variables(hw, name):
    return re.findall(r"^(\w+) = None", answer(hw, name), re.M)


@each_question
def test_the_model_answer_is_right_for_any_student_and_each_mistake_is_named(name, hw):
    for student in STUDENTS[:10]:
        assert verdict(hw, name, answer(hw, name), student=student) is None
    questions = [as_graded(name, student) for student in STUDENTS]
    for question in questions:
        assert question.judge(round(question.value, 3)).passed
        for mistake in question.mistakes:
            assert question.judge(round(mistake.answer, 3)).mistake == mistake.id
    copies = [a.judge(b.value).passed for a, b in product(questions, repeat=2) if a is not b]
    assert np.mean(copies) < 0.02


@each_question
def test_the_twin_is_checked_at_once_and_earns_nothing(name, hw):
    (twin, own), right = variables(hw, name), answer(hw, name)
    assert verdict(hw, name, right, graded=False) is None
    for mistake in recorded(hw, name).mistakes:
        code = f"{right}\n{twin} = {mistake.answer:.3f}"
        assert verdict(hw, name, code, graded=False) == mistake.id
    assert verdict(hw, name, f"{right}\ndel {twin}") is None
    assert verdict(hw, name, f"{right}\n{own} = {twin}") is not None


@each_question
def test_a_students_own_answer_must_be_a_number_and_gets_no_tick(name, hw, capsys):
    own, right = variables(hw, name)[1], answer(hw, name)
    for given in ('"banana"', '"0.5"', "[1, 2]", "np.nan", "print"):
        assert verdict(hw, name, f"{right}\n{own} = {given}", graded=False) == "not_an_answer"
    assert verdict(hw, name, f"{right}\n{own} = None", graded=False) == "blank"
    marker = Marker()
    marker.student = "example"
    names = solved(hw) | {"marker": marker, own: 12345}
    exec(released(hw)[name][0], names)
    about_twin, about_own = capsys.readouterr().out.splitlines()
    assert about_twin.startswith("✓ The twin") and "✓" not in about_own and "12345" in about_own


@each_question
def test_a_students_copy_holds_the_twins_values_and_no_students(name, hw):
    twin = recorded(hw, name)
    for student in STUDENTS:
        question, names = as_shown(name, student)
        assert names["wording"](*names["marker"]._asked[1]) != question.task
    assert twin.value == pytest.approx(names["question"](*names["marker"]._asked[1]).value)
    assert released(hw)[name][0].count('"1:') == 1


def test_only_the_mixture_can_show_other_numbers_than_format_1_and_both_are_right():
    name, students = "mixture_by_hand", [f"student{number}" for number in range(500)]
    moved = [s for s in students if as_shown(name, s)[0].task != as_graded(name, s).task]
    assert 0 < len(moved) <= 0.015 * len(students)
    for student in moved:
        today, earlier = as_shown(name, student)[0], as_graded(name, student)
        for twin, asked in {"twin_perplexity = 1": today, "del twin_perplexity": earlier}.items():
            given = {m.answer: m.id for m in asked.mistakes}
            for value, said in (given | {today.value: None, earlier.value: None}).items():
                code = f"{twin}\nmixture_perplexity = {value:.3f}"
                found = verdict("hw3", name, code, student=student)
                assert (found is None) == (said is None)


def test_in_no_draw_of_the_mixture_does_a_listed_mistake_pass():
    """All of them, given that λ and 1 − λ only swap p and q, and the tokens' order is nothing."""
    values = np.arange(2, 60) / 100
    p2, q1, q2 = (grid.ravel() for grid in np.meshgrid(values, values, values))
    for p1, weight in product(values, (0.2, 0.3, 0.4)):
        p, q = np.array([np.full_like(p2, p1), p2])[:, p1 <= p2], np.array([q1, q2])[:, p1 <= p2]
        kept = ~solved("hw3")["too_alike"](p, q, weight)
        texts = weight * p + (1 - weight) * q, weight * q + (1 - weight) * p, p, q
        right, swapped, of_p, of_q = (1 / np.sqrt(a * b) for a, b in texts)
        for wrong in swapped, weight * of_p + (1 - weight) * of_q, right**2:
            assert abs(wrong - right)[kept].min() > Question.tolerance + 0.0005  # for rounding


def test_hw4_leaves_out_no_draw_as_format_1_left_out_none():
    assert not any("leave_out" in shown for shown, _ in released("hw4").values())


def pair(pick):
    return pick(range(1, 5)), pick(range(1, 4))


@pytest.mark.parametrize("root", [np.sqrt, math.sqrt], ids=["all at once", "one at a time"])
def test_a_draw_in_which_a_mistake_is_right_is_left_out(root):
    def question(a, b):
        return Question(value=root(a), mistakes=[Mistake("other", "That is b's.", root(b))])

    left_out = record_draws(pair, question, (9, 1))
    drawn = {draw(pair, str(student), left_out) for student in range(200)}
    assert drawn == {(a, b) for a in range(1, 5) for b in range(1, 4) if a != b}
    with pytest.raises(ValueError, match="can draw the twin's numbers"):
        record_draws(pair, question, (4, 1))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda pick: (pick(range(2000)), pick(range(2000))), "4,000,000 possible draws"),
        (lambda pick: (a := pick([1, 2]), pick(range(a))), "must always have the same values"),
        (lambda pick: (0, pick([1, 2])), "nearly always agree"),
    ],
)
def test_draws_that_cannot_be_recorded_are_refused(make, said):
    with pytest.raises(ValueError, match=said):
        record_draws(make, lambda a, b: Question(value=a * b), (-1, -1))


def test_with_no_id_no_numbers_are_shown(capsys):
    execute(released("hw4")["parameters_question"][0], {"marker": Marker()}, sys.stdout)
    assert "k =" not in capsys.readouterr().out
