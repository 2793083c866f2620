"""Exercises that say which mistake an answer makes."""

import difflib
from typing import Any

from lecture6.exercises import record
from lecture6.exercises.card import Card
from lecture6.exercises.catalogue import exercises, problem, problems
from lecture6.exercises.dealer import practice
from lecture6.exercises.kinds import Exercise
from lecture6.exercises.overview import Progress

__all__ = ["check", "practice", "problem", "problems", "progress", "vote"]


def check(name: str | Exercise, answer: Any = None) -> Card:
    """Judge an answer by its behaviour. A wrong, broken or missing answer never raises.

    `name` is an exercise or its name. With no answer, the card has buttons or a box to answer in.
    In a course folder each new answer is recorded, for `progress`.

    The result shows as a card, with hints and a worked solution to open one at a time. It has
    `.passed`, `.message` and `.mistake`, which is the id of a recognised mistake, or None.
    """
    exercise = _named(name)
    record.recall_first(exercise)
    judge = exercise.judge_typed if isinstance(answer, str) else exercise.judge
    return record.remember(judge(answer))


def vote(name: str | Exercise) -> Any:
    """The same card as `check` shows, for a class: it opens unanswered, and records nothing."""
    from lecture6.exercises.live_card import CardWidget  # only a notebook needs ipywidgets

    return CardWidget(_named(name).judge(None), vote=True)


def progress() -> Progress:
    """A map of the course: what is done, where to go on, and the mistakes that recur.

    It lists the notebooks of the course folder that holds the working directory. The result's
    `.solved` holds the names of the exercises that have been answered rightly.
    """
    return Progress(exercises())


def _named(name: str | Exercise) -> Exercise:
    if isinstance(name, Exercise):
        if not name.name:
            raise ValueError('An exercise needs a name for the record, such as name="odds".')
        return name
    known = exercises()
    if not isinstance(name, str) or name not in known:
        close = difflib.get_close_matches(str(name), known, 3, cutoff=0)
        raise ValueError(
            f"name was {name!r}; expected an exercise, such as {', '.join(close)}. "
            "For an exercise of your own, give check the object itself, not its name."
        )
    return known[name]
