"""What `progress` returns: a map of the course, drawn from the student's record."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lecture6._support.pages import render
from lecture6._support.sources import NOTEBOOKS
from lecture6._support.wording import count
from lecture6.exercises import record
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.outline import Lesson, lessons_in, uncorrected
from lecture6.exercises.record import Attempt
from lecture6.exercises.typeset import FALLBACK_STYLE, typeset


class _Look(NamedTuple):
    mark: str
    colour: str
    meaning: str


_LOOKS = {
    "right": _Look("✓", "#009e73", "right"),
    "helped": _Look("✓*", "#009e73", "right, after the worked solution"),
    "guessed": _Look("●", "#0072b2", "predicted wrongly, or skipped"),
    "wrong": _Look("✗", "#d55e00", "not right yet"),
    "new": _Look("○", "#888888", "not tried"),
}
_TO_DO = ("wrong", "new")


class Progress:
    """`solved` holds the names of the exercises that have been answered rightly."""

    def __init__(self, known: Mapping[str, Exercise]) -> None:
        self._folder = record.course_folder()
        self._attempts = record.attempts()
        self._by_name: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self._attempts:
            if attempt.seed is None:
                self._by_name[attempt.exercise].append(attempt)
        self.solved = {name for name in self._by_name if self._state(name) in ("right", "helped")}
        self._lessons = self._outline(known)
        self._core = {name for lesson in self._lessons for name in lesson.core}

    def _outline(self, known: Mapping[str, Exercise]) -> list[Lesson]:
        lessons = lessons_in(self._folder or NOTEBOOKS)
        listed = {name for lesson in lessons for name in lesson.exercises}
        by_file = {uncorrected(lesson.path.name): lesson for lesson in lessons}
        elsewhere = Lesson(Path(), "Other exercises", {})
        for name, attempts in self._by_name.items():
            if name not in listed:  # imported from a file, in a notebook saved without its output
                by_file.get(uncorrected(attempts[-1].notebook), elsewhere).exercises[name] = ""
        for lesson in [*lessons, elsewhere]:
            for name, title in lesson.exercises.items():
                recorded = self._by_name[name][-1].title if name in self._by_name else ""
                ours = known[name].heading if name in known else name
                lesson.exercises[name] = title or recorded or ours
        return [x for x in [*lessons, elsewhere] if x.exercises or x.path.name[:1].isdigit()]

    def _state(self, name: str) -> str:
        attempts = self._by_name.get(name, [])
        verdicts = [a.verdict for a in record.without_second_guesses(attempts)]
        if "right" in verdicts:
            told = {"solution", "skipped"} & set(verdicts[: verdicts.index("right")])
            return "helped" if told else "right"
        if not attempts:
            return "new"
        return "guessed" if attempts[-1].kind == "prediction" else "wrong"

    def _to_do(self, lesson: Lesson) -> list[str]:
        return [name for name in lesson.exercises if self._state(name) in _TO_DO]

    def _done(self, names: Iterable[str]) -> int:
        return sum(self._state(name) not in _TO_DO for name in names)

    def _cores_done(self) -> bool:
        return 0 < len(self._core) == self._done(self._core)

    def _next(self) -> Lesson | None:
        """The first unfinished core, or else lesson, counting from where the student last was."""
        last = next((a.exercise for a in reversed(self._attempts) if a.seed is None), None)
        start = next((i for i, x in enumerate(self._lessons) if last in x.exercises), 0)
        left = list(filter(self._to_do, self._lessons[start:] + self._lessons[:start]))
        return min(
            left, key=lambda lesson: self._done(lesson.core) == len(lesson.core), default=None
        )

    def _go_on(self) -> str:
        return "If you want more, go on with" if self._cores_done() else "Go on with"

    def _recurring(self) -> list[list[Attempt]]:
        """The five mistakes that were made most often, of those made more than once."""
        made: dict[str, dict[object, Attempt]] = defaultdict(dict)
        for attempt in record.without_second_guesses(self._attempts):
            if attempt.mistake:  # an answer that is given again is the same mistake, made once
                made[attempt.mistake][attempt.exercise, attempt.seed, attempt.answer] = attempt
        recurring = (list(m.values()) for m in made.values() if len(m) > 1)
        return sorted(recurring, key=len, reverse=True)[:5]

    def _summary(self) -> str:
        names = {name for lesson in self._lessons for name in lesson.exercises}
        text = f"You have done {self._done(names)} of {len(names)} exercises."
        if self._cores_done():
            text = f"You have finished the course: all {len(self._core)} exercises of its cores."
            text += f" Of the optional ones you have done {self._done(names - self._core)}."
        elif self._core:
            others = self._done(names - self._core)
            text = "You have done " + f"{count(others, 'optional exercise')}, and " * bool(others)
            text += f"{self._done(self._core)} of the {len(self._core)} exercises in the cores."
        if first := [attempt.verdict for attempt in record.first_tries(self._attempts)]:
            text += f" Practice problems right first time: {first.count('right')} of {len(first)}."
        return text

    def _notes(self) -> list[str]:
        if not self._folder:
            return ["Answers are saved only in a course folder, which `lecture6 lab` makes."]
        _, damaged, newer = record.stored(self._folder)
        notes = [f"Your answers are in `{record.FILE}`, in your course folder and nowhere else."]
        if damaged:
            notes.append(f"Lines in it that are damaged, and left out here: {damaged}.")
        if newer:
            notes.append(f"Lines in it that need a newer lecture6: {newer}. Upgrade to see them.")
        return notes

    def __repr__(self) -> str:
        lines = [self._summary()]
        if lesson := self._next():
            exercise = lesson.exercises[self._to_do(lesson)[0]]
            lines.append(f"{self._go_on()} “{exercise}”, in {lesson.title}.")
        for lesson in self._lessons:
            if tried := [name for name in lesson.exercises if name in self._by_name]:
                marks = (f"{_LOOKS[self._state(n)].mark} {lesson.exercises[n]}" for n in tried)
                lines.append(f"{lesson.title}: {', '.join(marks)}")
        lines += [f"{len(made)} times: {made[-1].message}" for made in self._recurring()]
        return "\n".join(lines + self._notes())

    def _repr_html_(self) -> str:
        return render(
            "exercises/progress.html",
            summary=self._summary(),
            used=bool(self._attempts),
            lessons=self._lessons,
            next=self._next(),
            mistakes=[_mistake(made) for made in self._recurring()],
            notes=" ".join(self._notes()),
            go_on=self._go_on(),
            to_do=self._to_do,
            done=self._done,
            address=self._address,
            look=lambda name: _LOOKS[self._state(name)],
            looks=_LOOKS.values(),
            text=partial(typeset, fallback=True),
            style=FALLBACK_STYLE,
        )

    def _address(self, lesson: Lesson) -> str:
        """A link to the lesson's notebook, or "" if the student has no copy of it."""
        if not (self._folder and lesson.path.name):
            return ""
        return quote(Path(os.path.relpath(lesson.path)).as_posix())


def _mistake(made: list[Attempt]) -> str:
    where = ", ".join(dict.fromkeys(f"“{attempt.title}”" for attempt in made))
    explorer = next((attempt.explorer for attempt in reversed(made) if attempt.explorer), "")
    advice = f" The explorer `{explorer}` treats it." if explorer else ""
    return f"{len(made)} times, in {where}: {made[-1].message}{advice}"
