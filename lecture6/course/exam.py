"""`lecture6 exam`: a printable paper of practice problems and written questions, and its key."""

import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lecture6._support.pages import render
from lecture6._support.wording import count
from lecture6._support.writing import write_whole
from lecture6.course.private import why_private
from lecture6.data.reading.decoding import decode
from lecture6.data.reading.notes import taking_notes
from lecture6.exercises import catalogue
from lecture6.exercises.kinds import Exercise, Number, Prediction
from lecture6.exercises.order import Order
from lecture6.exercises.outcomes import flattened
from lecture6.exercises.outline import lessons_in
from lecture6.exercises.problem_writing import Calculation, Kind, Unworked, fraction, n
from lecture6.exercises.record import course_folder
from lecture6.exercises.typeset import typeset
from lecture6.exercises.variants import Pick, picker, shuffled
from lecture6.exercises.written import Written, questions_in

MOST_BYTES = 2**20  # in a bank of written questions


@dataclass
class Paper:
    """What an instructor asks for. `bank` is their own file of written questions."""

    lessons: str | None = None
    questions: int = 12
    written: int = 0
    bank: Path | None = None
    calculator: bool = True


def write_exam(path: Path, paper: Paper, seed: int | None) -> tuple[Path, list[Exercise]]:
    """Write the paper to `path` and the key beside it. Returns the key's path, and what was set."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"FILE was {path}; expected a name that ends in .html.")
    if seed is None:  # students have this command too, so it must be one that they cannot guess
        seed = secrets.randbelow(10**15)
    chosen = exam_problems(paper, seed, course_folder() or course_folder(path.parent))
    questions = [_question(one, paper.calculator) for one in chosen]
    answers = [_answer(one, paper.calculator) for one in chosen]
    key = path.with_stem(f"{path.stem}-key")
    pages = {
        key: render("course/exam_key.html", seed=seed, answers=answers).encode(),
        path: render("course/exam.html", questions=questions, calculator=paper.calculator).encode(),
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
    return key, chosen


def exam_problems(paper: Paper, seed: int, course: Path | None = None) -> list[Exercise]:
    """The problems in the lessons' order, and then the written questions."""
    if min(seed, paper.questions, paper.written) < 0 or not paper.questions + paper.written:
        raise ValueError("--seed, --questions and --written must be 0 or more, with one question.")
    if paper.bank and not paper.written:
        raise ValueError("--bank needs --written N, to say how many of its questions to set.")
    lessons, cut = _lesson_numbers(paper.lessons), catalogue.cut_lessons(lessons_in(course))
    pick, problems, written = picker(f"exam/{seed}"), [], []
    asked: Counter[str] = Counter()
    if paper.written:  # first, since there are fewer of them to choose from
        bank = read_bank(paper.bank) if paper.bank else catalogue.written_kinds()
        # A question that names no lesson suits any paper.
        unplaced = [0] if any(kind.lesson == 0 for kind in bank.values()) else []
        kinds = catalogue.kinds_in(lessons and lessons + unplaced, bank, cut).values()
        written = [catalogue.drawn(kind, 0) for kind in _spread(pick, kinds, paper.written, asked)]
    if paper.questions:
        kinds = catalogue.kinds_in(lessons, catalogue.kinds(), cut).values()
        possible = [kind for kind in kinds if paper.calculator or kind.by_hand]
        for kind in _spread(pick, possible, paper.questions, asked):
            suitable = (p for p in _fresh(pick, kind) if paper.calculator or _is_simple(p))
            problems.append(next(suitable))
    return problems + written


def read_bank(path: Path) -> dict[str, Kind]:
    """An instructor's written questions."""
    with taking_notes(str(path)) as notes:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError("It is over 1 MB, which is too large for a bank of questions.")
        questions = questions_in(decode(content := path.read_bytes(), None, notes))
        if not why_private(path.name, content):
            raise ValueError(
                "Write BEGIN MARK SCHEME above each scheme. `lecture6 publish` knows by those "
                "words that students must never get this file."
            )
    for place, question in enumerate(questions):  # two may have one title
        question.name = f"written_{place}"
    return {question.name: catalogue.written_kind(question) for question in questions}


def _spread(pick: Pick, kinds: Iterable[Kind], most: int, asked: Counter[str]) -> list[Kind]:
    """Kinds from each lesson in turn, its core first. `asked` counts the paper's skills so far."""
    kinds = list(kinds)
    piles = [
        sorted(shuffled(pick, [k for k in kinds if k.lesson == lesson]), key=lambda k: not k.core)
        for lesson in shuffled(pick, sorted({kind.lesson for kind in kinds}))
    ]
    taken: list[Kind] = []
    while piles and len(taken) < most:
        if pile := [k for k in piles.pop(0) if all(asked[skill] < 2 for skill in k.skills)]:
            taken.append(pile[0])
            asked.update(pile[0].skills)
            piles.append(pile[1:])
    return sorted(taken, key=kinds.index)


def _fresh(pick: Pick, kind: Kind) -> Iterator[Exercise]:
    """Problems with seeds above those that practice deals, so that nobody has practised them."""
    while True:
        yield catalogue.drawn(kind, 10**6 + pick(range(10**9)))


def _is_simple(exercise: Exercise) -> bool:
    """Whether the answer is a simple fraction, or a logarithm that can be left as it is."""
    if not isinstance(exercise, Calculation) or isinstance(exercise.value, Unworked):
        return True
    return all(map(fraction, flattened(exercise.value)))


def _lesson_numbers(text: str | None) -> list[int] | None:
    if text is None:
        return None
    ranges = [
        re.fullmatch(r" *(\d{1,2})(?: *[-–] *(\d{1,2}))? *", part) for part in text.split(",")
    ]
    if not all(ranges):
        raise ValueError(f"--lessons was {text!r}; expected numbers or ranges, such as 1-6,11.")
    return [number for r in ranges if r for number in range(int(r[1]), int(r[2] or r[1]) + 1)]


def _marks(exercise: Exercise) -> int:
    if isinstance(exercise, Written):
        return exercise.marks
    return 1 if isinstance(exercise, Prediction) else 2


def _question(exercise: Exercise, calculator: bool) -> dict[str, object]:
    lettered = exercise.shuffled if isinstance(exercise, Order) else {}
    if isinstance(exercise, Prediction):
        lettered = {letter: option.text for letter, option in exercise.options.items()}
    task = exercise.task
    if isinstance(exercise, Calculation) and not calculator:
        task = exercise.question
    return {
        "task": typeset(task),
        "lettered": [typeset(f"({letter}) {text}") for letter, text in lettered.items()],
        "kind": exercise.kind,
        "marks": _marks(exercise),
    }


def _answer(exercise: Any, calculator: bool) -> dict[str, object]:
    answer, working, notes = "", exercise.worked(), []
    if isinstance(exercise, Written):
        working = exercise.task
        notes = [f"{text} ({count(marks, 'mark')})" for text, marks in exercise.points]
    elif isinstance(exercise, Number):
        shown = n if calculator else _exactly
        answer = shown(exercise.value)
        notes = [f"{shown(m.answer)}: {m.message}" for m in exercise.mistakes]
    else:
        answer = ", ".join(exercise.value)
        if isinstance(exercise, Prediction):
            working = "\n".join(exercise.options[exercise.value][:2])
    about = {"title": typeset(exercise.title), "lesson": exercise.lesson, "marks": _marks(exercise)}
    return about | {"answer": answer, "working": typeset(working), "notes": map(typeset, notes)}


def _exactly(value: Any) -> str:
    """As someone with no calculator would write it: 1/3, 0.25 = 1/4, or −ln(3/5)."""
    if isinstance(value, list):
        return f"[{', '.join(_exactly(part).partition(' = ')[0] for part in value)}]"
    if isinstance(value, Unworked):
        return value.formula
    ways = [n(value)] * (abs(value - round(value, 4)) < 1e-12) + [fraction(value, most=10**6)]
    return " = ".join(dict.fromkeys(ways))
