"""The catalogue finds all that the lessons' folders hold."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path

from lecture6.exercises import lessons
from lecture6.exercises.catalogue import exercises, problem, problems
from lecture6.exercises.problem_writing import Kind

KINDS = {"Prediction": "predictions", "Number": "calculations", "Order": "orderings"}
FILES = [
    (int(path.parent.name[-2:]), path.stem, f"{lessons.__name__}.{path.parent.name}.{path.stem}")
    for path in sorted(Path(lessons.__file__).parent.glob("lesson*/[a-z]*.py"))
]


def test_each_exercise_is_in_the_file_for_its_kind_and_has_a_name_of_its_own():
    written = Counter()
    for lesson, kind, module in FILES:
        source = Path(import_module(module).__file__).read_text("utf-8")
        # From the text, since a variable that is set twice would hide an exercise.
        for name, made in re.findall(r"(?m)^(\w+) = (Code|Number|Order|Prediction)\(", source):
            assert kind == KINDS.get(made, "functions"), name
            written[name.removesuffix("_exercise"), lesson] += 1
    assert written == {(name, exercise.lesson): 1 for name, exercise in exercises().items()}


def test_problems_come_in_the_order_of_the_lessons_and_each_has_a_name_of_its_own():
    written = [
        (one.make.__name__, lesson)
        for lesson, kind, module in FILES
        if kind == "problems"
        for one in vars(import_module(module)).values()
        if isinstance(one, Kind)
    ]
    assert written == [(kind, problem(kind, 0).lesson) for kind in problems()]
