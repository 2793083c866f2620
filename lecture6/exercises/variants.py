"""A question is a small function that picks its numbers. This draws one variant of it."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import combinations, count
from typing import Any, TypeAlias, TypeVar

from lecture6.exercises.kinds import Exercise, Number
from lecture6.exercises.outcomes import flattened

Pick: TypeAlias = Callable[[Sequence[Any]], Any]  # chooses one of some values
Question = TypeVar("Question", bound=Exercise)


def picker(key: str) -> Pick:
    """A `pick` whose choices are fixed by the key."""
    draws = count()

    def pick(values: Sequence[Any]) -> Any:
        # A hash, as a random generator may differ between the student's NumPy and the grader's.
        digest = hashlib.sha256(f"{key}/{next(draws)}".encode()).digest()
        return values[int.from_bytes(digest) % len(values)]

    return pick


def weights(pick: Pick, count: int, most: int = 15) -> list[float]:
    """Tenths of either sign, none of them 0."""
    return [pick((-1, 1)) * pick(range(1, most + 1)) / 10 for _ in range(count)]


def counts(pick: Pick, count: int, most: int = 3) -> list[int]:
    """Whole numbers from 1 up."""
    return [pick(range(1, most + 1)) for _ in range(count)]


def shuffled(pick: Pick, items: Sequence[Any]) -> list[Any]:
    """The items in another order."""
    return sorted(items, key=lambda _: pick(range(10**6)))


def variant(make: Callable[[Pick], Question], key: str) -> Question:
    """The question for this key, drawn again until no mistake can pass for another answer."""
    pick = picker(f"{key}/{make.__name__}")
    for _ in range(1000):
        question = make(pick)
        if not isinstance(question, Number) or _answers_are_apart(question):
            question.name = make.__name__
            return question
    raise ValueError(f"Two answers to {make.__name__} always agree. Remove one of its mistakes.")


def _answers_are_apart(question: Number) -> bool:
    answers = [question.value, *(value for _, value in question.wrong_values())]
    pairs = combinations(map(flattened, answers), 2)
    return all(abs(a - b).max() > 4 * question.tolerance for a, b in pairs)
