"""The student's record: a line of JSON for each attempt, in their own course folder.

Lines are only ever added, each in one write, so neither another kernel nor a failed write can
spoil an earlier one. docs/progress.md describes the format.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from lecture6.exercises.card import Card
from lecture6.exercises.kinds import Exercise, Prediction

FILE = "lecture6-progress.jsonl"
MARKER = ".lecture6.json"  # what makes a folder a course folder
VERSION = 1
VERDICTS = ("right", "wrong", "skipped", "solution")


class Attempt(NamedTuple):
    """One answer. The verdict "solution" says that the worked solution was opened."""

    exercise: str
    verdict: str
    time: datetime
    answer: str = ""
    mistake: str = ""
    message: str = ""  # the mistake's
    solution_opened: bool = False  # by this time
    seed: int | None = None
    title: str = ""
    kind: str = ""
    option: str = ""  # the text of the option that was chosen
    lesson: int | None = None
    notebook: str = ""
    explorer: str = ""


class Reading(NamedTuple):
    """What a file holds, and how many of its lines are damaged or from a newer lecture6."""

    attempts: tuple[Attempt, ...]
    damaged: int
    newer: int


# What could not be written, by course folder. Outside one, under None, that is everything.
_unsaved: dict[Path | None, list[Attempt]] = defaultdict(list)


def course_folder(start: Path | None = None) -> Path | None:
    """The nearest course folder at or above `start`, which is normally the working directory."""
    try:
        here = (start or Path()).resolve()
        return next((f for f in (here, *here.parents) if (f / MARKER).is_file()), None)
    except OSError:  # the working directory has been deleted, or cannot be searched
        return None


def read(content: bytes) -> Reading:
    """The attempts in a record, in order. A line that cannot be read costs only itself."""
    found: list[Attempt] = []
    damaged = newer = 0
    for line in filter(bytes.strip, content.splitlines()):
        try:
            fields = json.loads(line)
            if fields["lecture6"] > VERSION:
                newer += 1
            else:
                found.append(_checked(fields))
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            damaged += 1
    return Reading(tuple(dict.fromkeys(found)), damaged, newer)


def _checked(fields: dict[str, Any]) -> Attempt:
    fields["time"] = datetime.fromisoformat(fields["time"]).astimezone(UTC)
    attempt = Attempt(**{name: fields[name] for name in Attempt._fields if name in fields})
    kinds = zip(attempt, Attempt.__annotations__.values(), strict=True)
    if attempt.verdict not in VERDICTS or not all(isinstance(*pair) for pair in kinds):
        raise ValueError
    return attempt


def stored(folder: Path | None) -> Reading:
    """A course folder's record, which is empty if there is none or it cannot be opened."""
    try:
        if folder:
            status = (folder / FILE).stat()
            return _read_file(folder / FILE, status.st_size, status.st_mtime_ns)
    except OSError:
        pass
    return Reading((), 0, 0)


@lru_cache(1)
def _read_file(path: Path, size: int, changed: int) -> Reading:
    return read(path.read_bytes())


def attempts() -> list[Attempt]:
    """Every attempt in this course folder, oldest first. Outside one, those of this kernel."""
    folder = course_folder()
    return list(dict.fromkeys([*stored(folder).attempts, *_unsaved[folder]]))


def attempts_at(exercise: Exercise) -> list[Attempt]:
    """The attempts at one exercise."""
    return [a for a in attempts() if (a.exercise, a.seed) == (exercise.name, exercise.seed)]


def without_second_guesses(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Only a prediction's first answer shows what was believed; after it, readers browse."""
    kept, guessed = [], set()
    for attempt in attempts:
        if (attempt.exercise, attempt.seed) not in guessed:
            kept.append(attempt)
        if attempt.kind == "prediction":
            guessed.add((attempt.exercise, attempt.seed))
    return kept


def first_tries(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Only the first try at a practice problem shows what was remembered."""
    first: dict[tuple[str, int], Attempt] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.time):
        if attempt.seed is not None:
            first.setdefault((attempt.exercise, attempt.seed), attempt)
    return list(first.values())


def append(attempt: Attempt) -> str:
    """Record an attempt. If that fails, return why; it is tried again with the next one."""
    folder = course_folder()
    _unsaved[folder].append(attempt)
    if folder:
        try:
            _write(folder / FILE, _unsaved[folder])
        except OSError as error:
            return f"This answer could not be saved in {FILE}: {error.strerror or error}."
        _unsaved[folder].clear()
    return ""


def _write(path: Path, new: Iterable[Attempt]) -> None:
    lines = [{"lecture6": VERSION} | a._asdict() | {"time": a.time.isoformat()} for a in new]
    content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
    with path.open("a+b") as file:
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            if file.read(1) != b"\n":  # the last write was cut off
                content = b"\n" + content
        file.write(content)


def recall_first(exercise: Exercise) -> None:
    """Give a prediction the guess that an earlier kernel recorded, if it is still on offer."""
    if isinstance(exercise, Prediction):
        offered = {key: str(one.text) for key, one in exercise.options.items()} | {"skipped": ""}
        guesses = ((a.answer or a.verdict, a.option) for a in attempts_at(exercise))
        exercise.first = next((key for key, text in guesses if offered.get(key) == text), None)


def remember(card: Card) -> Card:
    """Record a card's answer, unless it is blank or the same as the last one."""
    if card.verdict == "blank":
        return card
    earlier = attempts_at(card.exercise)
    attempt = _attempt(card.exercise, card.verdict)._replace(
        answer=card.answer,
        mistake=str(card.mistake or ""),
        message=str(card.found.message) if card.found else "",
        solution_opened=any(a.solution_opened for a in earlier),
    )
    if isinstance(card.exercise, Prediction) and card.answer:
        attempt = attempt._replace(option=str(card.exercise.options[card.answer].text))
    given = attrgetter("verdict", "answer", "option", "mistake")
    answers = [given(a) for a in earlier if a.verdict != "solution"]
    return card if answers[-1:] == [given(attempt)] else replace(card, note=append(attempt))


def remember_solution(exercise: Exercise) -> None:
    """Record that the worked solution was opened, unless the exercise was already solved."""
    if not any(a.verdict in ("right", "solution") for a in attempts_at(exercise)):
        append(_attempt(exercise, "solution")._replace(solution_opened=True))


def _attempt(exercise: Exercise, verdict: str) -> Attempt:
    return Attempt(
        exercise=exercise.name,
        verdict=verdict,
        time=datetime.now(UTC),
        seed=None if exercise.seed is None else int(exercise.seed),
        title=exercise.heading,
        kind=exercise.kind,
        lesson=int(exercise.lesson),
        notebook=Path(os.environ.get("JPY_SESSION_NAME", "")).name,  # set by Jupyter's server
        explorer=exercise.explorer,
    )
