"""Exercises on the sigmoid."""

from collections.abc import Iterator

import numpy as np

from lecture6.exercises.code import Code
from lecture6.exercises.common_mistakes import Case
from lecture6.exercises.kinds import Mistake
from lecture6.inputs import Array


def sigmoid(z: Array) -> Array:
    # np.exp works on every element, so one line serves a whole array.
    return 1 / (1 + np.exp(-z))


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([0.0]),)
    yield (np.array([2.0]),)
    yield (np.array([-1.0, 0.0, 3.0]),)
    for m in (4, 7, 20):
        yield (rng.uniform(-8, 8, m).round(2),)


EXERCISES = [
    Code(
        name="sigmoid",
        lesson=1,
        section="The sigmoid",
        task="Write sigmoid(z), for an array of scores z.",
        hints=["σ(z) is 1 over (1 + e to the power −z).", "np.exp(-z) works on a whole array."],
        solution=sigmoid,
        cases=_scores,
        mistakes=[
            Mistake(
                "exponent_sign",
                "Your curve falls as the score rises: the exponent is −z, not z.",
                lambda z: 1 / (1 + np.exp(z)),
            ),
        ],
    ),
]
