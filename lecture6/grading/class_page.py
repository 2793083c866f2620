"""One page on a class's progress files. It needs no network, and runs no script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from lecture6._support.pages import render
from lecture6.exercises import exercises
from lecture6.exercises.kinds import Prediction
from lecture6.exercises.record import Attempt, without_second_guesses
from lecture6.exercises.typeset import typeset
from lecture6.grading.handed_in import HandedIn

SIGNATURE = '<!doctype html>\n<meta name="generator" content="lecture6 tally">\n'
MOST_MISTAKES = 20
Cells = tuple[Any, ...]  # one row of a table


class Share(NamedTuple):
    """A `part` of a `whole`, which the page shows as a bar."""

    part: int
    whole: int


class Work(NamedTuple):
    """A class's attempts at one exercise, or at one kind of practice problem."""

    about: Attempt  # the latest, for its title and such
    lesson: int
    by_student: dict[str, list[Attempt]]

    @property
    def practice(self) -> bool:
        """Whether this is a kind of practice problem."""
        return self.about.seed is not None


class Slip(NamedTuple):
    """How many `students` made a mistake in an exercise, and one attempt that shows it."""

    students: int
    attempt: Attempt
    work: Work


def by_exercise(students: dict[str, list[Attempt]]) -> list[Work]:
    """The class's work, in the order of the course."""
    grouped: dict[tuple[str, bool], dict[str, list[Attempt]]] = defaultdict(dict)
    for student, attempts in students.items():
        for a in without_second_guesses(attempts):
            grouped[a.exercise, a.seed is None].setdefault(student, []).append(a)
    works = []
    for group in grouped.values():
        about = max((attempts[-1] for attempts in group.values()), key=lambda a: a.time)
        lessons = Counter(_lesson(attempts[0]) for attempts in group.values())
        works.append(Work(about, lessons.most_common(1)[0][0], group))
    return sorted(works, key=lambda work: work.lesson)


def _lesson(attempt: Attempt) -> int:
    """A notebook's name is never shown, since a student may have put their own in it."""
    numbered = re.match(r"(\d\d?)\D", attempt.notebook)
    return attempt.lesson or (int(numbered[1]) if numbered else 0)


def slips(works: Iterable[Work]) -> list[Slip]:
    """Every named mistake, commonest first. A student counts once for each."""
    found = []
    for work in works:
        made = [{a.mistake: a for a in own if a.mistake} for own in work.by_student.values()]
        for mistake in dict.fromkeys(mistake for own in made for mistake in own):
            examples = [own[mistake] for own in made if mistake in own]
            found.append(Slip(len(examples), examples[-1], work))
    return sorted(found, key=lambda slip: -slip.students)


def page(handed_in: HandedIn, names: bool) -> str:
    """The whole page. It names students, and the files left out, only if `names` is true."""
    students, works = handed_in.students, by_exercise(handed_in.students)
    last = max(attempts[-1].time for attempts in students.values())
    choices = [w for w in works if not w.practice and w.about.kind in ("prediction", "choice")]
    return render(
        "grading/class_page.html",
        size=len(students),
        latest=f"{last:%Y-%m-%d}",
        faults=handed_in.faults,
        reach=_reach(works, len(students)),
        mistakes=[_mistake(*slip) for slip in slips(works)[:MOST_MISTAKES]],
        splits=[_split(work) for work in choices],
        exercises=[_result(w) for w in works if not w.practice and w.about.kind != "prediction"],
        practice=[_result(work) for work in works if work.practice],
        students=list(_students(students, works)) if names else [],
    )


def _reach(works: list[Work], size: int) -> list[Cells]:
    started: dict[int, set[str]] = defaultdict(set)
    for work in works:
        if not work.practice:
            started[work.lesson] |= work.by_student.keys()
    furthest = Counter({s: lesson for lesson, who in started.items() for s in who}.values())
    return [(_named(n), Share(len(who), size), furthest[n]) for n, who in started.items()]


def _mistake(students: int, attempt: Attempt, work: Work) -> Cells:
    said = f"“{attempt.option}” {attempt.message}" if attempt.option else attempt.message
    return Share(students, len(work.by_student)), _title(work), typeset(said), work.about.explorer


def _split(work: Work) -> tuple[Markup, Markup, list[Cells]]:
    """The title, the task, and how many chose each option first."""
    first = [attempts[0] for attempts in work.by_student.values()]
    options = {a.answer: (a.option, a.verdict == "right") for a in first if a.answer}
    task, ours = "", exercises().get(work.about.exercise)
    if isinstance(ours, Prediction) and ours.heading == work.about.title:
        task = ours.task  # and the options that no one chose
        options = {k: (o.text, not o.mistake) for k, o in ours.options.items()} | options
    counts = Counter(attempt.answer for attempt in first)
    rows = [
        (Share(counts[letter], len(first)), typeset(f"({letter}) {text}{' ✓' if right else ''}"))
        for letter, (text, right) in sorted(options.items())
    ]
    if counts[""]:
        rows.append((Share(counts[""], len(first)), Markup("Skipped")))
    return _title(work), typeset(task), rows


def _result(work: Work) -> Cells:
    tries = defaultdict(list)  # for each student and problem, the verdicts in order
    for student, attempts in work.by_student.items():
        for attempt in attempts:
            tries[student, attempt.seed].append(attempt.verdict)
    first = sum(verdicts[0] == "right" for verdicts in tries.values())
    ever = sum("right" in verdicts for verdicts in tries.values())
    opened = sum("solution" in verdicts for verdicts in tries.values())
    return _title(work), Share(first, len(tries)), Share(ever, len(tries)), opened


def _students(students: dict[str, list[Attempt]], works: list[Work]) -> Iterator[Cells]:
    for name, attempts in sorted(students.items()):
        own = [work for work in works if name in work.by_student and not work.practice]
        right = sum(any(a.verdict == "right" for a in work.by_student[name]) for work in own)
        furthest = _named(own[-1].lesson) if own else ""
        practised = len({(a.exercise, a.seed) for a in attempts if a.seed is not None})
        yield name, furthest, len(own), right, practised, f"{attempts[-1].time:%Y-%m-%d}"


def _named(lesson: int) -> str:
    return f"Lesson {lesson}" if lesson else "Lesson 0, or none"


def _title(work: Work) -> Markup:
    where = ["practice"] * work.practice + [f"lesson {work.lesson}"] * bool(work.lesson)
    title = work.about.title or work.about.exercise
    return typeset(f"{title} ({', '.join(where)})" if where else title)
