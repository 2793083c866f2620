"""Lesson 9's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from scipy.special import softmax

from tests.exercises.solved_problems.shared import sizes


def neural_next_word(*v):
    return softmax(np.tanh(np.dot(v[:4], v[4:8])) * np.array(v[8:]))[0]


SOLVED = {
    "one_hot_parameters": lambda n, V, h: sizes((n - 1, V, h), [h], (h, V), [V]),
    "embedding_parameters": lambda k, V, d, h: sizes((V, d), (k, d, h), [h], (h, V), [V]),
    "neural_next_word": neural_next_word,
}
