"""`lecture6 exam`: a printable paper of practice problems, and its key."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lecture6.course.contents import EXAM
from lecture6.exercises.catalogue import kinds_in, lesson_of, problem, problems
from lecture6.exercises.kinds import Exercise, Number, Prediction
from lecture6.exercises.order import Order
from lecture6.exercises.problem_writing import n
from lecture6.exercises.typeset import typeset
from lecture6.exercises.variants import picker, shuffled

_PAGE = Markup("""<!doctype html>
<html lang="en"><head><meta charset="utf-8">{mark}<title>{title}</title><style>
body {{ max-width: 44em; margin: 2em auto; padding: 0 1em; font: 12pt/1.45 Georgia, serif; }}
h1 {{ font-size: 16pt; }}
ol > li {{ margin-bottom: 1.4em; break-inside: avoid; }}
ul {{ margin: 0.3em 0; padding-left: 1em; list-style: none; }}
ul li {{ margin: 0.25em 0; }}
p, .task {{ margin: 0.3em 0; white-space: pre-wrap; }}
pre {{ margin: 0.4em 0; font-size: 9.5pt; white-space: pre-wrap; }}
.answer {{ margin-top: 1em; text-align: right; }}
.working {{ height: 6em; }}
</style></head><body><h1>{title}</h1><p>{about}</p><ol>{questions}</ol></body></html>
""")
_RULES = (
    "Name: ______________________________\n\nYou may use a calculator. Show your working. "
    "Logarithms are natural, σ is the sigmoid, and ŷ is a model's output."
)


def write_exam(path: Path, lessons: str | None, seed: int, questions: int) -> Path:
    """Write the paper to `path` and the key beside it, and return the key's path."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"FILE was {path}; expected a name that ends in .html.")
    chosen = exam_problems(lessons, seed, questions)
    page, key = partial(_PAGE.format, mark=Markup(EXAM)), path.with_stem(f"{path.stem}-key")
    about = "Each answer comes with its working, and with the answers that the usual mistakes give."
    pages = {
        # Only the key names the seed, since anyone who has the seed can make the key.
        path: page(title="Examination", about=_RULES, questions=_list(map(_question, chosen))),
        key: page(title=f"Key, for seed {seed}", about=about, questions=_list(map(_key, chosen))),
    }
    for file, text in pages.items():
        if file.exists() and file.read_bytes() != text.encode():
            raise FileExistsError(f"{file} already exists. Choose another name, or delete it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    for file, text in pages.items():
        file.write_bytes(text.encode())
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


def _question(exercise: Exercise) -> Markup:
    room = Markup('<div class="working"></div>') if isinstance(exercise, Number) else ""
    answer = Markup('<div class="answer">Answer: ____________________</div>')
    return _task(exercise) + room + answer


def _task(exercise: Exercise) -> Markup:
    lettered = exercise.shuffled if isinstance(exercise, Order) else {}
    if isinstance(exercise, Prediction):
        lettered = {letter: option.text for letter, option in exercise.options.items()}
    lines = _list(typeset(f"({letter}) {text}") for letter, text in lettered.items())
    return Markup('<div class="task">{}</div><ul>{}</ul>').format(typeset(exercise.task), lines)


def _key(exercise: Any) -> Markup:
    answer, working, slips = ", ".join(str(exercise.value)), exercise.worked(), []
    if isinstance(exercise, Number):
        answer = n(exercise.value)
        slips = [typeset(f"{n(m.answer)}: {m.message}") for m in exercise.mistakes]
    elif isinstance(exercise, Prediction):
        working = exercise.options[exercise.value].explanation
    page = Markup("<p><i>{} (lesson {})</i>: <b>{}</b></p><p>{}</p><ul>{}</ul>")
    return page.format(exercise.title, exercise.lesson, answer, typeset(working), _list(slips))


def _list(items: Iterable[Markup]) -> Markup:
    return Markup("\n").join(Markup("<li>{}</li>").format(item) for item in items)
