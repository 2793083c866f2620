"""`lecture6 exam`: a printable paper of practice problems, and its key."""

import re
import secrets
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from lecture6._support.pages import render
from lecture6._support.writing import write_whole
from lecture6.exercises.catalogue import kinds_in, lesson_of, problem, problems
from lecture6.exercises.kinds import Exercise, Number, Prediction
from lecture6.exercises.order import Order
from lecture6.exercises.problem_writing import n
from lecture6.exercises.typeset import typeset
from lecture6.exercises.variants import picker, shuffled


def write_exam(path: Path, lessons: str | None, seed: int | None, questions: int) -> Path:
    """Write the paper to `path` and the key beside it, and return the key's path."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"FILE was {path}; expected a name that ends in .html.")
    if seed is None:  # students have this command too, so it must be one that they cannot guess
        seed = secrets.randbelow(10**15)
    chosen, key = exam_problems(lessons, seed, questions), path.with_stem(f"{path.stem}-key")
    pages = {
        key: render("course/exam_key.html", seed=seed, answers=map(_answer, chosen)).encode(),
        path: render("course/exam.html", questions=map(_question, chosen)).encode(),
    }
    for file, page in pages.items():
        if file.exists() and file.read_bytes() != page:
            raise FileExistsError(f"{file} already exists. Choose another name, or delete it.")
    had_key = key.exists()
    try:
        for file, page in pages.items():
            write_whole(file, page)
    finally:
        if not had_key and not path.exists():  # a key with no paper would stop the next try
            key.unlink(missing_ok=True)
    return key


def exam_problems(lessons: str | None, seed: int, questions: int) -> list[Exercise]:
    """Problems of different kinds, taken from each lesson in turn, in the lessons' order."""
    if seed < 0 or questions < 1:
        raise ValueError("--seed must be 0 or more, and --questions 1 or more.")
    kinds, pick = kinds_in(_lesson_numbers(lessons)), picker(f"exam/{seed}")
    numbers = shuffled(pick, sorted({lesson_of(kind) for kind in kinds}))
    piles = [shuffled(pick, kinds_in([number])) for number in numbers]
    taken = [kind for kind in chain(*zip_longest(*piles)) if kind][:questions]
    # Practice counts its seeds up from 0, so these are numbers that nobody has practised.
    return [problem(kind, 10**6 + pick(range(10**9))) for kind in sorted(taken, key=kinds.index)]


def _lesson_numbers(text: str | None) -> list[int]:
    if text is None:
        return list(map(lesson_of, problems()))
    ranges = [
        re.fullmatch(r" *(\d{1,2})(?: *[-–] *(\d{1,2}))? *", part) for part in text.split(",")
    ]
    if not all(ranges):
        raise ValueError(f"--lessons was {text!r}; expected numbers or ranges, such as 1-6,11.")
    return [number for r in ranges if r for number in range(int(r[1]), int(r[2] or r[1]) + 1)]


def _question(exercise: Exercise) -> dict[str, object]:
    lettered = exercise.shuffled if isinstance(exercise, Order) else {}
    if isinstance(exercise, Prediction):
        lettered = {letter: option.text for letter, option in exercise.options.items()}
    return {
        "task": typeset(exercise.task),
        "lettered": [typeset(f"({letter}) {text}") for letter, text in lettered.items()],
        "needs_room": isinstance(exercise, Number),
    }


def _answer(exercise: Any) -> dict[str, object]:
    answer, working, slips = ", ".join(str(exercise.value)), exercise.worked(), []
    if isinstance(exercise, Number):
        answer = n(exercise.value)
        slips = [typeset(f"{n(m.answer)}: {m.message}") for m in exercise.mistakes]
    elif isinstance(exercise, Prediction):
        working = exercise.options[exercise.value].explanation
    about = {"title": exercise.title, "lesson": exercise.lesson}
    return about | {"answer": answer, "working": typeset(working), "slips": slips}
