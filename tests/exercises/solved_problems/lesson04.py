"""Lesson 4's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from scipy import special, stats

from tests.exercises.solved_problems.shared import derivative, loss


def batch_gradient(*v):
    x, z, y = np.array(v[:3]), special.logit(v[3:6]), v[6:]
    return [derivative(lambda t, by=by: loss(z + t * by, y).mean(), 0) for by in (x, 1)]


SOLVED = {
    "weight_derivative": lambda w1, w2, b, x1, x2, y: derivative(
        lambda w: loss(w * x1 + w2 * x2 + b, y), w1
    ),
    "batch_gradient": batch_gradient,
    "finite_difference": lambda low, left, high, right, _: stats.linregress(
        [left, right], [low, high]
    )[0],
}
