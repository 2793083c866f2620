"""Lesson 11's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, mistakes_in


def precision_recall_f1(y: Array, predicted: Array) -> tuple[float, float, float]:
    TP = np.sum((predicted == 1) & (y == 1))
    FP = np.sum((predicted == 1) & (y == 0))
    FN = np.sum((predicted == 0) & (y == 1))
    P = TP / (TP + FP)
    R = TP / (TP + FN)
    F1 = 2 * P * R / (P + R)
    return P, R, F1


def _labels(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1, 1, 1, 0, 0, 0]), np.array([1, 0, 0, 1, 0, 0])
    for m in 5, 8, 13, 21, 34:
        y, predicted = rng.integers(0, 2, (2, m))
        y[:2] = predicted[:2] = 1, 0  # a right answer of each class, so that nothing is 0 / 0
        yield y, predicted


_SLIPS = """
swapped: You have precision and recall the wrong way round. Precision divides by the examples that
the model called positive, and recall by those that really are.
    return R, P, F1
arithmetic_mean: Your F₁ is the ordinary mean of P and R. It is the harmonic mean, 2PR / (P + R).
    F1 = (P + R) / 2
geometric_mean: Your F₁ is the geometric mean of P and R. It is the harmonic mean, 2PR / (P + R).
    F1 = np.sqrt(P * R)
no_two: Your F₁ is half the right size. The harmonic mean of two numbers is 2PR / (P + R).
    F1 = P * R / (P + R)
all_right_answers: Your TP counts every right answer. A true positive needs y = 1 as well.
    TP = np.sum(predicted == y)
precision_is_accuracy: Your precision is the accuracy. Look only at the examples called positive.
    P = np.mean(predicted == y)
other_class: Those are the scores of class 0. The positive class is 1.
    return precision_recall_f1(1 - y, 1 - predicted)
"""

precision_recall_f1_exercise = Code(
    title="Precision, recall and F₁, in code",
    explorer="decision_threshold",
    section="Precision and recall",
    task="Write a function of `(y, predicted)`, two arrays of 0s and 1s, that returns "
    "(precision, recall, F₁) for class 1. There is always a true positive.",
    solution=precision_recall_f1,
    cases=_labels,
    parts=["precision", "recall", "F₁"],
    hints=[
        "`np.sum((predicted == 1) & (y == 1))` counts the true positives.",
        "Count FP and FN in the same way. Neither precision nor recall uses TN.",
    ],
    mistakes=mistakes_in(precision_recall_f1, _SLIPS),
)
