"""Which practice problem to deal next. FSRS, a spaced-repetition scheduler, says what is due."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import fsrs

from lecture6.exercises import record
from lecture6.exercises.catalogue import cut_lessons, drawn, kinds, kinds_in, written_kinds
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.outline import lessons_in
from lecture6.exercises.record import Attempt

# A right answer comes back after days. No fuzzing, so that one record gives one schedule.
_SCHEDULER = fsrs.Scheduler(learning_steps=[timedelta(minutes=1)], enable_fuzzing=False)
_GAP = 2  # how many other problems come before a kind is dealt again
_EVALUATION = 11  # which may be taken at any point after lesson 5
_NEW_PER_REVIEW = 3  # while any kind is still new; with fewer, a week would not cover the course
_REASONS = [
    "You got this kind wrong last time.",
    "This kind is due for review.",
    "You made a mistake in this lesson.",
    "A new kind of problem.",
    "A new kind, which goes beyond the cores.",
    "Nothing is due, so this is extra practice.",
]
_NEW = (2, 3, 4)  # of those reasons
# Not counted up from 0, or two cards, or two kernels with no record, would deal the same numbers.
_SEEDS = range(10**4, 10**6)


def practice(lesson: int | Iterable[int] | None = None, written: bool = False) -> Any:
    """A card that deals one problem after another, and brings back the kinds that you got wrong.

    It mixes the lessons that you have reached. Give a `lesson`, or several, to choose your own.
    With `written`, it asks questions to answer in words, which you mark yourself.
    """
    from lecture6.exercises.live_card import CardWidget  # only a notebook needs ipywidgets

    return CardWidget(deal=Dealer(lesson, written).deal)


class Dealer:
    """Chooses problems from the student's record, which it reads again for each one."""

    def __init__(self, lesson: Any = None, written: bool = False) -> None:
        several = isinstance(lesson, Iterable) and not isinstance(lesson, str)
        self.chosen = None if lesson is None else list(lesson) if several else [lesson]
        course = lessons_in(record.course_folder())
        among = written_kinds() if written else kinds()
        self.kinds = kinds_in(self.chosen, among, cut_lessons(course))
        self.cores = {name for one in course for name in one.core}
        self.dealt: list[Exercise] = []

    def deal(self, now: datetime | None = None) -> tuple[Exercise, str]:
        """The next problem, and a line that says why it was chosen."""
        attempts, now = record.attempts(), now or datetime.now(UTC)
        first = record.first_tries(attempts)
        names = list(self.kinds) if self.chosen else self._reached(attempts)
        recent = [exercise.name for exercise in self.dealt[-_GAP:]]
        seen = {(a.exercise, a.seed) for a in first}
        passed_over = Counter(e.name for e in self.dealt if (e.name, e.seed) not in seen)
        by_lesson = Counter(exercise.lesson for exercise in self.dealt)
        weak = {a.lesson for a in attempts if a.seed is None and _is_a_real_mistake(a)}
        tried = [a.exercise for a in first if a.exercise in self.kinds]
        just_reviewed = any([n in tried[:i] for i, n in enumerate(tried)][-_NEW_PER_REVIEW:])

        def urgency(name: str) -> tuple[int, bool, int, int, datetime]:
            kind, own = self.kinds[name], [a for a in first if a.exercise == name]
            due = due_date(own) if own else now
            if own:
                reason = 0 if own[-1].verdict != "right" else 1 if due <= now else 5
            else:
                reason = 4 if not kind.core else 2 if kind.lesson in weak else 3
            waits = just_reviewed and reason not in _NEW
            return passed_over[name], waits, reason, by_lesson[kind.lesson], due

        name = min([name for name in names if name not in recent] or names, key=urgency)
        reason = _REASONS[urgency(name)[2]]
        if (core := {n for n, kind in self.kinds.items() if kind.core}) and core <= set(tried):
            reason += " You have met every kind that the cores teach."
        exercise = drawn(self.kinds[name], secrets.choice(_SEEDS))
        self.dealt.append(exercise)
        return exercise, f"Lesson {exercise.lesson}. {reason}{self._score(first)}"

    def _reached(self, attempts: Sequence[Attempt]) -> list[str]:
        """The kinds of each core up to the furthest begun, and others that have been asked for.

        To ask for one is to practise it, or to try something of its lesson beyond the core.
        """
        lessons = [a for a in attempts if a.seed is None]
        begun = [5 if a.lesson == _EVALUATION else a.lesson or 0 for a in lessons]
        furthest = max([min(kind.lesson for kind in self.kinds.values()), *begun])
        further = {a.lesson for a in lessons if a.exercise not in self.cores}
        practised = {a.exercise for a in attempts if a.seed is not None}
        return [
            name
            for name, kind in self.kinds.items()
            if (kind.core and kind.lesson <= furthest)
            or kind.lesson in further
            or name in practised
        ] or list(self.kinds)

    def _score(self, first: Sequence[Attempt]) -> str:
        here = {(exercise.name, exercise.seed) for exercise in self.dealt}
        verdicts = [a.verdict for a in first if (a.exercise, a.seed) in here]
        if not verdicts:
            return ""
        return f" So far, {verdicts.count('right')} of {len(verdicts)} right at the first try."


def due_date(attempts: Sequence[Attempt]) -> datetime:
    """When a kind should come back, given the first attempt at each of its problems so far."""
    card = fsrs.Card(card_id=0)
    for attempt in attempts:
        rating = fsrs.Rating.Good if attempt.verdict == "right" else fsrs.Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, attempt.time)
    return card.due


def _is_a_real_mistake(attempt: Attempt) -> bool:
    """A prediction is made before the lesson explains, so a wrong one is no sign of weakness."""
    return attempt.verdict != "right" and attempt.kind != "prediction"
