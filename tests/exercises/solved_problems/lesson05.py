"""Lesson 5's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from sklearn.linear_model import SGDClassifier


def one_step(kind, w, b, x, y, rate):
    model = SGDClassifier(kind, penalty=None, learning_rate="constant", eta0=rate)
    model.coef_, model.intercept_ = np.array([w], float), np.array([b], float)
    model.partial_fit([x], [int(y)], classes=[0, 1])
    return [*model.coef_[0], model.intercept_[0]]


SOLVED = {
    "sgd_update": lambda w, b, x, y, rate: one_step("log_loss", [w], b, [x], y, rate),
    "perceptron_update": lambda *v: one_step("perceptron", v[:2], v[2], v[3:5], *v[5:7])[:2],
    "update_count": lambda m, size, epochs: len(np.arange(0, m, size)) * epochs,
}
