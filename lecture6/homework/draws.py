"""Each student's own numbers, drawn again until no mistake can pass for another answer.

Telling that takes the answer, which a student's copy must not hold. So every possible draw is
tried at release, and the copy holds one bit for each: whether it is left out.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from lecture6.exercises.variants import Pick, picker
from lecture6.homework.kinds import Question
from lecture6.homework.recording import packed, unpacked

MOST_DRAWS = 10**6


def draw(make: Callable[[Pick], Any], student: str, left_out: str = "") -> Any:
    """What `make` returns for this student, the first time that it is not left out."""
    pick, bits = picker(f"{student}/{make.__name__}"), unpacked(left_out) if left_out else b""
    place = 0  # of a draw, among all that are possible

    def counting(values: Sequence[Any]) -> Any:
        nonlocal place
        chosen = pick(range(len(values)))
        place = place * len(values) + chosen
        return values[chosen]

    while True:
        place = 0
        numbers = make(counting)
        if not bits or not bits[place // 8] & 128 >> place % 8:
            return numbers


def record_draws(make: Callable[[Pick], Any], question: Callable[..., Question], twin: Any) -> str:
    """The draws to leave out, or "" if there is none. No draw may have the numbers of the twin."""
    choices: list[Sequence[Any]] = []

    def noting(values: Sequence[Any]) -> Any:
        choices.append(values)
        return values[0]

    def judged(picked: Sequence[Any]) -> Any:
        remaining = zip(choices, picked, strict=True)

        def pick(values: Sequence[Any]) -> Any:
            expected, value = next(remaining)
            if list(values) != list(expected):
                raise ValueError(f"Each pick in {make.__name__} must always have the same values.")
            return value

        numbers = make(pick)
        alike = [np.equal(a, b) for a, b in zip(_leaves(numbers), _leaves(twin), strict=True)]
        if np.all(np.broadcast_arrays(*alike), axis=0).any():
            raise ValueError(
                f"{make.__name__} can draw the twin's numbers, which would give a student's "
                "answer away. Give the twin one number that cannot be drawn."
            )
        return are_apart(question(*numbers), np.size(picked[0]))

    make(noting)
    if (total := math.prod(map(len, choices))) > MOST_DRAWS:
        raise ValueError(
            f"{make.__name__} has {total:,} possible draws, and at most {MOST_DRAWS:,} can be "
            "tried. Narrow its ranges, or add any_draw=True to accept them all untried."
        )
    every = [grid.ravel() for grid in np.meshgrid(*choices, indexing="ij")]
    try:  # all at once, which is far quicker, if the question is written with NumPy
        with np.errstate(all="ignore"):
            apart = judged(every)
    except (TypeError, ValueError):
        apart = np.hstack([judged(one) for one in zip(*(e.tolist() for e in every), strict=True)])
    if apart.mean() < 0.01:
        raise ValueError(f"Two answers to {make.__name__} nearly always agree. Remove a mistake.")
    return "" if apart.all() else packed(np.packbits(~apart).tobytes())


def are_apart(question: Question, draws: int = 1) -> Any:
    """For each of the draws that the question holds, whether its answers can be told apart.

    Students' numbers rest on this rule, so it does not follow the checker's common mistakes.
    """
    value = np.asarray(question.value, float)
    factors = [1, -1, *(1 / math.log(base) for base in (2, 10) if question.logs)]
    answers = [factor * value for factor in factors]
    answers += [m.answer + 0 * value for m in question.mistakes if m.answer is not None]
    gaps = (abs(a - b).reshape(-1, draws).max(axis=0) for a, b in combinations(answers, 2))
    return np.all([gap > 4 * question.tolerance for gap in gaps], axis=0)


def _leaves(numbers: Any) -> Iterator[Any]:
    for part in numbers:
        yield from _leaves(part) if isinstance(part, list | tuple) else [part]
