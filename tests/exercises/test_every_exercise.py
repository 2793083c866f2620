"""What holds for every exercise. Other correct answers are in each lesson's right_answers file."""

import json
import runpy
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

import lecture6 as l6
from lecture6 import check
from lecture6.exercises import exercises
from lecture6.exercises.code import Code
from lecture6.exercises.kinds import Number, Prediction
from lecture6.exercises.order import Order

HERE = Path(__file__).parent
pytestmark = pytest.mark.parametrize("exercise", exercises().values(), ids=exercises())


def test_right_answers_pass(exercise):
    if isinstance(exercise, Prediction):
        (right,) = [key for key, option in exercise.options.items() if not option.mistake]
        answers = [right, right.upper(), f" ({right}) "]
    elif isinstance(exercise, Order):
        answers = [exercise.value, list(exercise.value), ", ".join(exercise.value.upper())]
    else:
        others = runpy.run_path(str(HERE / f"right_answers{exercise.lesson:02}.py"))["RIGHT"]
        assert len(others[exercise.name]) >= 2
        own = exercise.value if isinstance(exercise, Number) else exercise.solution
        answers = [own, *others[exercise.name]]
    for answer in answers:
        card = check(exercise.name, answer)
        assert card.passed, card.message
        assert card.mistake is None


def test_a_worked_solution_passes_when_pasted_into_the_lesson(exercise):
    if isinstance(exercise, Code):
        scope = {"np": np, "l6": l6}
        exec(exercise.worked(), scope)
        card = check(exercise, scope[exercise.solution.__name__])
        assert card.passed, card.message
    else:
        assert check(exercise, exercise.value).passed


def test_a_blank_fails_calmly(exercise):
    for blank in [None, ..., *[lambda *_: ..., lambda *_: None] * isinstance(exercise, Code)]:
        card = check(exercise.name, blank)
        assert (card.passed, card.verdict, card.mistake) == (False, "blank", None)


def test_each_mistake_gets_its_own_diagnosis(exercise):
    if isinstance(exercise, Prediction):
        wrong = [
            (key, o.mistake, o.explanation) for key, o in exercise.options.items() if o.mistake
        ]
        assert len({explanation for *_, explanation in wrong}) == len(wrong)
    elif isinstance(exercise, Order):
        assert_each_wrong_order_can_be_named(exercise)
        return
    else:
        wrong = [(m.answer, m.id, m.message) for m in exercise.mistakes if m.answer is not None]
        assert len(exercise.hints) >= 2
    assert len(wrong) >= 2
    for answer, mistake, message in wrong:
        card = check(exercise.name, answer)
        assert (card.passed, card.mistake) == (False, mistake), card.message
        assert message in card.message


def assert_each_wrong_order_can_be_named(exercise):
    named = {exercise.judge("".join(order)).mistake for order in permutations(exercise.value)}
    assert named >= {mistake.id for mistake in exercise.mistakes}


def test_its_lesson_sets_it_and_has_the_sections_it_points_to(exercise):
    (path,) = (HERE.parents[1] / "notebooks").glob(f"{exercise.lesson:02}_*.ipynb")
    lines = [line for cell in json.loads(path.read_bytes())["cells"] for line in cell["source"]]
    headings = {line.lstrip("#").strip() for line in lines if line.startswith("##")}
    assert {exercise.section, *(m.section for m in exercise.mistakes if m.section)} <= headings
    assert any(f'check("{exercise.name}"' in line for line in lines)
