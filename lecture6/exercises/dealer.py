"""Which practice problem to deal next. FSRS, a spaced-repetition scheduler, says what is due."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

import fsrs

from lecture6.exercises import record
from lecture6.exercises.catalogue import kinds_in, lesson_of, problem, problems
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.record import Attempt

# A right answer comes back after days. No fuzzing, so that one record gives one schedule.
_SCHEDULER = fsrs.Scheduler(learning_steps=[timedelta(minutes=1)], enable_fuzzing=False)
_GAP = 2  # how many other problems come before a kind is dealt again
_EVALUATION = 11  # which may be taken at any point after lesson 5
_REASONS = [
    "You got this kind wrong last time.",
    "This kind is due for review.",
    "You made a mistake in this lesson.",
    "A new kind of problem.",
    "Nothing is due, so this is extra practice.",
]


def practice(lesson: int | Iterable[int] | None = None) -> Any:
    """A card that deals one problem after another: first what you got wrong, and what is due.

    It mixes the lessons that you have reached. Give a `lesson`, or several, to choose your own.
    """
    from lecture6.exercises.live_card import CardWidget  # only a notebook needs ipywidgets

    return CardWidget(deal=Dealer(lesson).deal)


class Dealer:
    """Chooses problems from the student's record, which it reads again for each one."""

    def __init__(self, lesson: Any = None) -> None:
        several = isinstance(lesson, Iterable) and not isinstance(lesson, str)
        self.chosen = None if lesson is None else kinds_in(lesson if several else [lesson])
        self.dealt: list[Exercise] = []

    def deal(self, now: datetime | None = None) -> tuple[Exercise, str]:
        """The next problem, and a line that says why it was chosen."""
        attempts, now = record.attempts(), now or datetime.now(UTC)
        first = record.first_tries(attempts)
        kinds = self.chosen or _reached(attempts)
        recent = [exercise.name for exercise in self.dealt[-_GAP:]]
        kinds = [kind for kind in kinds if kind not in recent] or kinds
        seen = {(a.exercise, a.seed) for a in first}
        passed_over = Counter(e.name for e in self.dealt if (e.name, e.seed) not in seen)
        by_lesson = Counter(exercise.lesson for exercise in self.dealt)
        weak = {a.lesson for a in attempts if a.seed is None and _is_a_real_mistake(a)}

        def urgency(kind: str) -> tuple[int, int, int, datetime]:
            own = [attempt for attempt in first if attempt.exercise == kind]
            due = due_date(own) if own else now
            if own:
                reason = 0 if own[-1].verdict != "right" else 1 if due <= now else 4
            else:
                reason = 2 if lesson_of(kind) in weak else 3
            return passed_over[kind], reason, by_lesson[lesson_of(kind)], due

        kind = min(kinds, key=urgency)
        reason = _REASONS[urgency(kind)[1]]
        used = seen | {(exercise.name, exercise.seed) for exercise in self.dealt}
        exercise = problem(kind, next(seed for seed in count() if (kind, seed) not in used))
        self.dealt.append(exercise)
        return exercise, f"Lesson {exercise.lesson}. {reason}{self._score(first)}"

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


def _reached(attempts: Sequence[Attempt]) -> list[str]:
    """The kinds from every lesson up to the furthest begun, and any that has been practised."""
    begun = {a.lesson or 0 for a in attempts if a.seed is None}
    furthest = max([1, *(5 if lesson == _EVALUATION else lesson for lesson in begun)])
    lessons = {*range(1, min(furthest + 1, _EVALUATION)), *begun}
    practised = {a.exercise for a in attempts if a.seed is not None}
    return [kind for kind in problems() if lesson_of(kind) in lessons or kind in practised]


def _is_a_real_mistake(attempt: Attempt) -> bool:
    """A prediction is made before the lesson explains, so a wrong one is no sign of weakness."""
    return attempt.verdict != "right" and attempt.kind != "prediction"
