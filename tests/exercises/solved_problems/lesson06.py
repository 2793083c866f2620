"""Lesson 6's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from scipy import special
from scipy.special import softmax

from tests.exercises.solved_problems.shared import derivative


def softmax_gradient(_0, _1, _2, p0, p1, p2, y, x):
    z = np.log([p0, p1, p2])
    return [
        derivative(lambda w, k=k: -special.log_softmax(z + w * x * k)[int(y)], 0) for k in np.eye(3)
    ]


SOLVED = {
    "softmax_probability": lambda *v: softmax(v[3:6])[int(v[6])],
    "softmax_of_logarithms": lambda *v: softmax(np.log(v[3:6]))[int(v[6])],
    "softmax_loss": lambda *v: -special.log_softmax(v[3:6])[int(v[6])],
    "softmax_gradient": softmax_gradient,
}
