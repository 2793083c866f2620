"""Homework's two kinds of exercise: the lessons' own, less the worked solution."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, count
from typing import Any, TypeAlias

from lecture6.exercises.card import Card
from lecture6.exercises.code import Code
from lecture6.exercises.common_mistakes import factors
from lecture6.exercises.kinds import Number

Pick: TypeAlias = Callable[[Sequence[Any]], Any]  # chooses one of some values, for one student


class _Unaided:
    """Cards that hold no solution, and point to no lesson: the notebook explains the task."""

    name: str

    def worked(self) -> str:
        return ""

    def _wrong(self, evidence: str, found: Any) -> Card:
        message = f"{found.message}\n{evidence}".strip() if found else evidence
        return Card(self.name, "wrong", message, found.id if found else None)


@dataclass(kw_only=True)
class Function(_Unaided, Code):
    """A function to write."""

    lesson: int = 0
    section: str = ""
    task: str = "Write the function in the cell above, run that cell, and then this one."


@dataclass(kw_only=True)
class Question(_Unaided, Number):
    """A number to work out, to three decimal places."""

    name: str = ""
    lesson: int = 0
    section: str = ""
    working: str = ""
    tolerance: float = 0.0015  # leaves room for rounding on the way


def question_for(student: str, make: Callable[[Pick], Question]) -> Question:
    """One student's version of a question, in which no mistake can pass for another answer."""
    draws = count()

    def pick(values: Sequence[Any]) -> Any:
        # A hash, as a random generator may differ between the student's NumPy and the grader's.
        digest = hashlib.sha256(f"{student}/{make.__name__}/{next(draws)}".encode()).digest()
        return values[int.from_bytes(digest) % len(values)]

    for _ in range(1000):
        question = make(pick)
        answers = [factor * question.value for factor in (1, *factors(question.logs))]
        answers += [mistake.answer for mistake in question.mistakes]
        if all(abs(a - b) > 4 * question.tolerance for a, b in combinations(answers, 2)):
            question.name = make.__name__
            return question
    raise ValueError(f"Two answers to {make.__name__} always agree. Remove one of its mistakes.")
