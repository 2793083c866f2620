"""Lesson 11's practice problems, each solved from the numbers in its task, in their order."""

import numpy as np
from sklearn import metrics


def spam(*cells):
    return np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], np.array(cells, int), axis=1)


def macro_recall(*v):
    y = np.repeat(range(3), np.array(v[:3], int))
    said = np.concatenate([np.where(np.arange(v[k]) < v[3 + k], k, (k + 1) % 3) for k in range(3)])
    return [metrics.recall_score(y, said, average=average) for average in ("macro", "micro")]


SOLVED = {
    "precision_and_recall": lambda *v: [
        score(*spam(*v)) for score in (metrics.precision_score, metrics.recall_score)
    ],
    "f1_score": lambda *v: metrics.f1_score(*spam(*v)),
    "macro_recall": macro_recall,
}
