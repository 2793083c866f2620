"""The lessons' exercises and kinds of practice problem, found by name."""

import difflib
import pkgutil
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from lecture6._support.inputs import check_number, check_option
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.variants import Pick, variant


def _listed(list_name: str) -> Iterator[tuple[int, Any]]:
    """Each item of the lists with this name under lessons/, and its lesson, in order."""
    folder = str(Path(__file__).with_name("lessons"))
    for module in pkgutil.walk_packages([folder], f"{__package__}.lessons."):
        if lesson := re.search(r"\.lesson(\d+)\.", module.name):
            for item in getattr(import_module(module.name), list_name, ()):
                yield int(lesson[1]), item


@cache
def exercises() -> dict[str, Exercise]:
    """Every exercise, by name."""
    listed = _listed("EXERCISES")
    return {one.name: replace(one, lesson=lesson, built_in=True) for lesson, one in listed}


@cache
def _kinds() -> dict[str, tuple[int, Callable[[Pick], Exercise]]]:
    return {make.__name__: (lesson, make) for lesson, make in _listed("PROBLEMS")}


def problems() -> list[str]:
    """The kinds of practice problem, in the order of the lessons."""
    return list(_kinds())


def lesson_of(kind: str) -> int:
    """The lesson that a kind of problem practises."""
    return _kinds()[kind][0]


def problem(kind: str, seed: int) -> Exercise:
    """A problem with fresh numbers, which the seed fixes. It has `.task` and `.value`.

    `check(problem(kind, seed))` shows it as a card, and `check(problem(kind, seed), answer)`
    judges an answer.
    """
    if kind not in problems():
        close = ", ".join(difflib.get_close_matches(str(kind), problems(), 3, cutoff=0))
        raise ValueError(f"kind was {kind!r}; expected one of problems(), such as {close}.")
    check_number("seed", seed, whole=True)
    lesson, make = _kinds()[kind]
    exercise = variant(make, str(int(seed)))
    exercise.lesson, exercise.seed = lesson, int(seed)
    return exercise


def kinds_in(lessons: Iterable[int]) -> list[str]:
    """The kinds of problem on these lessons. A lesson with none is passed over."""
    lessons = list(lessons)
    kinds = [kind for kind in problems() if lesson_of(kind) in lessons]
    if not kinds:
        given = lessons[0] if len(lessons) == 1 else lessons
        check_option("lesson", given, sorted(set(map(lesson_of, problems()))))
    return kinds
