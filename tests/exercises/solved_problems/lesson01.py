"""Lesson 1's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from scipy import optimize, special, stats
from scipy.special import expit

SOLVED = {
    "linear_score": lambda *v: np.dot(v[:3], v[4:]) + v[3],
    "class_probability": lambda *v: stats.bernoulli.pmf(v[5], expit(np.dot(v[:2], v[3:5]) + v[2])),
    "sigmoid_of_a_logarithm": lambda a, c, x1, x2, y: stats.bernoulli.pmf(
        y, expit(np.log([a, 1 / c]) @ [x1, x2])
    ),
    "log_odds": special.logit,
    "odds_after_a_word": lambda p, w, more: expit(special.logit(p) + w * more),
    "boundary_point": lambda w1, w2, b, x1: optimize.brentq(
        lambda x2: expit(w1 * x1 + w2 * x2 + b) - 0.5, -99, 99
    ),
}
