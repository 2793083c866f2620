"""The lessons' exercises and kinds of practice problem, found by name."""

import difflib
import pkgutil
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from statistics import mode
from typing import Any

from lecture6._support.inputs import check_number
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.outline import Lesson
from lecture6.exercises.problem_writing import Kind
from lecture6.exercises.variants import Pick, variant
from lecture6.exercises.written import Written, questions_in

LAST_CORE = 9  # later lessons are for a project, and have no core


def _found(wanted: type) -> Iterator[tuple[int, str, Any]]:
    """Each variable of this type under lessons/, in order: its lesson, its name and its value."""
    folder = str(Path(__file__).with_name("lessons"))
    for module in pkgutil.walk_packages([folder], f"{__package__}.lessons."):
        if lesson := re.search(r"\.lesson(\d+)\.", module.name):
            for name, value in vars(import_module(module.name)).items():
                if isinstance(value, wanted):
                    yield int(lesson[1]), name, value


@cache
def exercises() -> dict[str, Exercise]:
    """Every exercise, by name."""
    ours = (
        replace(exercise, name=exercise.name or variable, lesson=lesson, built_in=True)
        for lesson, variable, exercise in _found(Exercise)
    )
    return {exercise.name: exercise for exercise in ours}


@cache
def kinds() -> dict[str, Kind]:
    """Every kind of practice problem, by name."""
    return {name: kind._replace(lesson=lesson) for lesson, name, kind in _found(Kind)}


@cache
def written_kinds() -> dict[str, Kind]:
    """Our own written questions, by name."""
    bank = (Path(__file__).with_name("lessons") / "written.md").read_text("utf-8")
    skills = {title: [skill] for title, skill in re.findall("## (.+) <!-- (.+) -->", bank)}
    questions = questions_in(re.sub(" <!-- .+ -->", "", bank))
    return {one.name: written_kind(one, skills.get(one.title, ())) for one in questions}


def written_kind(question: Written, skills: Sequence[str] = ()) -> Kind:
    """A written question as a kind of problem, which is the same for every seed."""

    def make(pick: Pick) -> Written:
        return replace(question)

    make.__name__ = question.name
    return Kind(make, "", skills, question.lesson <= LAST_CORE, lesson=question.lesson)


def problems() -> list[str]:
    """The kinds of practice problem, in the order of the lessons."""
    return list(kinds())


def problem(kind: str, seed: int) -> Exercise:
    """A problem with fresh numbers, which the seed fixes. It has `.task` and `.value`.

    `check(problem(kind, seed))` shows it as a card, and `check(problem(kind, seed), answer)`
    judges an answer.
    """
    if kind not in [*kinds(), *written_kinds()]:
        close = ", ".join(difflib.get_close_matches(str(kind), problems(), 3, cutoff=0))
        raise ValueError(f"kind was {kind!r}; expected one of problems(), such as {close}.")
    check_number("seed", seed, whole=True)
    return drawn(kinds().get(kind) or written_kinds()[kind], int(seed))


def drawn(kind: Kind, seed: int) -> Exercise:
    """One problem of a kind."""
    exercise = variant(kind.make, str(seed))
    exercise.lesson, exercise.section, exercise.seed = kind.lesson, kind.section, seed
    return exercise


def cut_lessons(course: Iterable[Lesson]) -> set[int]:
    """Which of our lessons a course leaves out. A folder with none of them is no such course.

    An instructor may rename or renumber a lesson, so it is known by the exercises that it sets.
    """
    ours = exercises()
    set_in = ([ours[name].lesson for name in one.exercises if name in ours] for one in course)
    kept = {mode(lessons) for lessons in set_in if lessons} - {0}
    return {one.lesson for one in ours.values()} - kept - {0} if kept else set()


def kinds_in(
    lessons: Sequence[int] | None, among: Mapping[str, Kind], cut: Collection[int]
) -> dict[str, Kind]:
    """The kinds on these lessons, or on all. A lesson that has none, or was cut, is passed over."""
    left = {name: kind for name, kind in among.items() if kind.lesson not in cut}
    chosen = {name: k for name, k in left.items() if lessons is None or k.lesson in lessons}
    if not chosen:
        given = lessons[0] if lessons and len(lessons) == 1 else lessons
        offered = ", ".join(map(str, sorted({kind.lesson for kind in left.values()})))
        if not offered:
            raise ValueError("None of the lessons in this course has any such questions.")
        raise ValueError(f"lesson was {given!r}; expected one of {offered}, in this course.")
    return chosen
