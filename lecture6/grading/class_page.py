"""One page on a class's progress files. It needs no network, and runs no script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from lecture6.exercises import exercises
from lecture6.exercises.kinds import Prediction
from lecture6.exercises.record import Attempt, without_second_guesses
from lecture6.exercises.typeset import typeset
from lecture6.grading.handed_in import HandedIn

SIGNATURE = '<!doctype html>\n<meta name="generator" content="lecture6 tally">\n'
MOST_MISTAKES = 20
_HEAD = """<html lang="en"><meta charset="utf-8"><title>How the class is doing</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }
main { max-width: 60em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100%; margin: 0.5em 0 1.5em }
th, td { padding: 4px 14px 4px 0; border-bottom: 1px solid #8886; text-align: left }
td { vertical-align: top; white-space: pre-wrap }
td:has(.bar) { width: 12em; white-space: nowrap }
.bar { display: inline-block; width: 6em; height: 0.8em; margin-right: 0.5em; background: #8883 }
.bar > span { display: block; height: 100%; background: #3d8fd1 }
h3 { margin-bottom: 0.2em } p { margin: 0.3em 0; white-space: pre-wrap }
</style>
"""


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
        example = {mistake: a for own in made for mistake, a in own.items()}
        counts = Counter(mistake for own in made for mistake in own)
        found += [Slip(count, example[mistake], work) for mistake, count in counts.items()]
    return sorted(found, key=lambda slip: -slip.students)


def page(handed_in: HandedIn, names: bool) -> str:
    """The whole page. It names students, and the files left out, only if `names` is true."""
    students, works = handed_in.students, by_exercise(handed_in.students)
    last = max(attempts[-1].time for attempts in students.values())
    about = f"Students: {len(students)}. Latest answer: {last:%Y-%m-%d}."
    if handed_in.faults:
        about += f" Files that were not read whole: {len(handed_in.faults)}."
    parts = [
        Markup("<h1>How the class is doing</h1><p>{}</p>").format(about),
        _section("How far the class has got", _reach(works, len(students))),
        _section("The commonest mistakes", _mistakes(works)),
        _section("How each prediction split", Markup().join(map(_split, works))),
        _section("Exercises", _results([w for w in works if w.about.kind != "prediction"], False)),
        _section("Practice", _results(works, True)),
    ]
    if names:
        parts.append(_section("Students", _students(students, works)))
        parts.append(_section("Files", _table(["Not read whole"], zip(handed_in.faults))))
    return (
        SIGNATURE + _HEAD + str(Markup("<main>{}</main></html>\n").format(Markup("\n").join(parts)))
    )


def _reach(works: list[Work], size: int) -> Markup:
    started: dict[int, set[str]] = defaultdict(set)
    for work in works:
        if not work.practice:
            started[work.lesson] |= work.by_student.keys()
    furthest = Counter({s: lesson for lesson, who in started.items() for s in who}.values())
    rows = ((_named(n), _bar(len(who), size), furthest[n]) for n, who in started.items())
    return _table(["Lesson", "Have started it", "Have gone no further"], rows)


def _mistakes(works: list[Work]) -> Markup:
    rows = (
        (
            _bar(students, len(work.by_student)),
            _title(work),
            typeset(f"“{attempt.option}” {attempt.message}" if attempt.option else attempt.message),
            Markup("<code>{}</code>").format(work.about.explorer),
        )
        for students, attempt, work in slips(works)[:MOST_MISTAKES]
    )
    return _table(["Of those who tried", "Exercise", "Mistake", "Explorer to show"], rows)


def _split(work: Work) -> Markup:
    """Each student's first choice."""
    if work.practice or work.about.kind not in ("prediction", "choice"):
        return Markup()
    first = [attempts[0] for attempts in work.by_student.values()]
    options = {a.answer: (a.option, a.verdict == "right") for a in first if a.answer}
    task, ours = "", exercises().get(work.about.exercise)
    if isinstance(ours, Prediction) and ours.heading == work.about.title:
        task = ours.task  # and the options that no one chose
        options = {k: (o.text, not o.mistake) for k, o in ours.options.items()} | options
    counts = Counter(attempt.answer for attempt in first)
    rows = [
        (_bar(counts[letter], len(first)), typeset(f"({letter}) {text}{' ✓' if right else ''}"))
        for letter, (text, right) in sorted(options.items())
    ]
    if counts[""]:
        rows.append((_bar(counts[""], len(first)), Markup("Skipped")))
    heading = Markup("<h3>{}</h3><p>{}</p>").format(_title(work), typeset(task))
    return heading + _table(["First choice", "Option"], rows)


def _results(works: list[Work], practice: bool) -> Markup:
    rows = []
    for work in (work for work in works if work.practice == practice):
        tries = defaultdict(list)  # for each student and problem, the verdicts in order
        for student, attempts in work.by_student.items():
            for attempt in attempts:
                tries[student, attempt.seed].append(attempt.verdict)
        first = sum(verdicts[0] == "right" for verdicts in tries.values())
        ever = sum("right" in verdicts for verdicts in tries.values())
        opened = sum("solution" in verdicts for verdicts in tries.values())
        rows.append((_title(work), _bar(first, len(tries)), _bar(ever, len(tries)), opened))
    heads = ["Right first time", "Right in the end", "Opened the solution"]
    return _table(["Kind of problem" if practice else "Exercise", *heads], rows)


def _students(students: dict[str, list[Attempt]], works: list[Work]) -> Markup:
    rows = []
    for name, attempts in sorted(students.items()):
        own = [work for work in works if name in work.by_student and not work.practice]
        right = sum(any(a.verdict == "right" for a in work.by_student[name]) for work in own)
        furthest = _named(own[-1].lesson) if own else ""
        practised = len({(a.exercise, a.seed) for a in attempts if a.seed is not None})
        rows.append((name, furthest, len(own), right, practised, f"{attempts[-1].time:%Y-%m-%d}"))
    return _table(["Student", "Furthest", "Tried", "Right", "Practised", "Latest answer"], rows)


def _named(lesson: int) -> str:
    return f"Lesson {lesson}" if lesson else "Lesson 0, or none"


def _title(work: Work) -> Markup:
    where = ["practice"] * work.practice + [f"lesson {work.lesson}"] * bool(work.lesson)
    title = work.about.title or work.about.exercise
    return typeset(f"{title} ({', '.join(where)})" if where else title)


def _bar(count: int, total: int) -> Markup:
    bar = Markup('<span class="bar"><span style="width: {:.0%}"></span></span>{} of {}')
    return bar.format(count / total, count, total)


def _section(heading: str, body: Markup) -> Markup:
    return Markup("<h2>{}</h2>{}").format(heading, body) if body else Markup()


def _table(heads: Sequence[str], rows: Iterable[Sequence[Any]]) -> Markup:
    def row(cell: str, values: Sequence[Any]) -> Markup:
        return Markup("<tr>{}</tr>\n").format(Markup().join(map(Markup(cell).format, values)))

    body = Markup().join(row("<td>{}</td>", values) for values in rows)
    head = row('<th scope="col">{}</th>', heads)
    return Markup("<table>{}{}</table>").format(head, body) if body else Markup()
