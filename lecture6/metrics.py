"""How a classifier's predictions compare with the truth.

`y` holds the true labels and `predicted` a model's. Both are (m,), with labels of any one type.
The classes are the labels found in either, in sorted order.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from lecture6._support.inputs import (
    Array,
    as_class_numbers,
    as_labels,
    as_probabilities,
    check_number,
    check_option,
)

__all__ = [
    "accuracy", "calibration", "confusion_matrix", "f1", "paired_bootstrap", "precision", "recall",
    "report",
]  # fmt: skip


def _formulas(hits: Array, said: Array, actual: Array) -> dict[str, Array]:
    """A class has TP `hits`, was `said` TP + FP times, and is the `actual` label TP + FN times."""
    with np.errstate(invalid="ignore"):
        P, R = hits / said, hits / actual
        F1 = 2 * P * R / (P + R)
    scores = {"precision": P, "recall": R, "f1": F1}
    return {name: np.nan_to_num(score) for name, score in scores.items()}  # 0 / 0 counts as 0


def confusion_matrix(y: Any, predicted: Any, classes: Iterable[Any] | None = None) -> Array:
    """(K, K) counts, with a row for each true class and a column for each predicted one.

    Give `classes` to set their order, or to include one that does not occur.
    """
    classes, (y, predicted) = as_class_numbers(classes, y=y, predicted=predicted)
    K = len(classes)
    return np.bincount(y * K + predicted, minlength=K * K).reshape(K, K)


def accuracy(y: Any, predicted: Any) -> float:
    """The share of examples whose label is predicted."""
    _, (y, predicted) = as_class_numbers(None, y=y, predicted=predicted)
    return float(np.mean(y == predicted))


def precision(y: Any, predicted: Any, positive: Any = None, *, average: str = "macro") -> float:
    """TP / (TP + FP): of the examples called `positive`, the share that are.

    With no `positive`, "macro" is the mean over the classes, and "micro" pools their counts.
    """
    return _score("precision", y, predicted, positive, average)


def recall(y: Any, predicted: Any, positive: Any = None, *, average: str = "macro") -> float:
    """TP / (TP + FN): of the `positive` examples, the share found. Averaged as `precision` is."""
    return _score("recall", y, predicted, positive, average)


def f1(y: Any, predicted: Any, positive: Any = None, *, average: str = "macro") -> float:
    """2 P R / (P + R), the harmonic mean of precision and recall. Averaged as `precision` is."""
    return _score("f1", y, predicted, positive, average)


def _score(name: str, y: Any, predicted: Any, positive: Any, average: str) -> float:
    check_option("average", average, ("macro", "micro"))
    classes, (y, predicted) = as_class_numbers(None, y=y, predicted=predicted)
    classes = _with_positive(classes, positive)
    counts = _counts(y, predicted, len(classes))
    if positive is not None:
        return float(_formulas(*counts)[name][classes.index(positive)])
    if average == "micro":
        counts = counts.sum(axis=1)
    return float(_formulas(*counts)[name].mean())


def _with_positive(classes: list[Any], positive: Any) -> list[Any]:
    """The classes, which must include `positive` unless every label is of one other class."""
    if positive is None:
        return classes
    if len(classes) == 1 and np.ndim(positive) == 0 and positive not in classes:
        same_type = isinstance(positive, str) == isinstance(classes[0], str)
        misspelt = str(positive).strip().lower() == str(classes[0]).strip().lower()
        if same_type and not misspelt:
            return [*classes, positive]
    check_option("positive", positive, classes)
    return classes


def _counts(y: Array, predicted: Array, K: int) -> Array:
    """Each class's hits, times said and actual size, (3, K), from class numbers."""
    return np.array([np.bincount(part, minlength=K) for part in (y[y == predicted], predicted, y)])


class Report(NamedTuple):
    """Prints as a table. The arrays are (K,), in the order of `classes`."""

    classes: list[Any]
    precision: Array
    recall: Array
    f1: Array
    support: Array  # how many examples each class has
    accuracy: float
    baseline: float  # the accuracy of always saying the commonest class
    notes: list[str]

    def __repr__(self) -> str:
        scores, m = np.column_stack([self.precision, self.recall, self.f1]), self.support.sum()
        rows = [
            *zip(map(str, self.classes), scores, self.support, strict=True),
            ("macro average", scores.mean(axis=0), m),
            ("micro average", [self.accuracy] * 3, m),  # every error is one FP and one FN
        ]
        width = max(len(name) for name, _, _ in rows)
        lines = [f"{'':{width}}  precision  recall     F₁  examples"]
        lines += [f"{c:{width}} {P:10.3f} {R:7.3f} {F:6.3f} {n:9,}" for c, (P, R, F), n in rows]
        lines += [f"accuracy {self.accuracy:.3f}; majority-class baseline {self.baseline:.3f}"]
        return "\n".join(lines + self.notes)


def report(y: Any, predicted: Any) -> Report:
    """Each class's precision, recall and F₁, their averages, and accuracy against the baseline."""
    classes, (y, predicted) = as_class_numbers(None, y=y, predicted=predicted)
    hits, said, actual = _counts(y, predicted, len(classes))
    notes = []
    for times, why in (
        (said, "is never predicted, so its precision"),
        (actual, "is never the true label, so its recall"),
    ):
        for c in np.flatnonzero(times == 0):
            notes.append(f"{classes[c]!r} {why} is 0 / 0, which counts as 0.")
    P, R, F1 = _formulas(hits, said, actual).values()
    right, commonest = int(hits.sum()), int(actual.max())
    return Report(classes, P, R, F1, actual, right / len(y), commonest / len(y), notes)


class Calibration(NamedTuple):
    """The arrays have an entry for each bin that holds an example, from the least sure up."""

    confidence: Array  # the mean probability that the model gave
    accuracy: Array  # the share of times that it came true
    counts: Array
    mean_confidence: float  # these two are over all the examples
    mean_accuracy: float
    error: float  # the expected calibration error: |confidence − accuracy|, weighted by counts


def calibration(
    y: Any, probabilities: Any, classes: Iterable[Any] | None = None, *, bins: int = 10
) -> Calibration:
    """Is a model that says 80% right 80% of the time? Groups the examples in equal-width bins.

    `probabilities` is `predict_proba`'s (m, K), and the claim tested is that of the likeliest
    class. Or it is (m,), and the claim is P(the second of two classes).
    If y lacks a class, and the classes are not 0 and 1, give the model's `classes_`.
    """
    check_number("bins", bins, 1, whole=True)
    if classes is None and set(as_labels(y, None).tolist()) in ({0}, {1}):
        classes = [0, 1]  # a small test set may hold only one of the two
    classes, (y,) = as_class_numbers(classes, y=y)
    P = as_probabilities(probabilities, len(y), len(classes))
    if P.ndim == 1:
        p, true = P, y == 1
    else:
        p, true = P.max(axis=1), y == P.argmax(axis=1)
    place = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    _, place, counts = np.unique(place, return_inverse=True, return_counts=True)
    sure = np.bincount(place, p) / counts
    right = np.bincount(place, true) / counts
    error = np.average(abs(sure - right), weights=counts)
    return Calibration(sure, right, counts, float(p.mean()), float(true.mean()), float(error))


class Bootstrap(NamedTuple):
    """What `paired_bootstrap` found."""

    difference: float  # first − second
    interval: tuple[float, float]  # holds the middle 95% of `differences`
    p: float  # two-sided: how often luck alone would give a gap this large, either way
    differences: Array  # one for each resampled test set

    def __repr__(self) -> str:
        low, high = self.interval
        gap = f"difference {self.difference:+.3f}, 95% interval {low:+.3f} to {high:+.3f}"
        return f"{gap}, p = {self.p:.2g}"


def paired_bootstrap(
    y: Any,
    first: Any,
    second: Any,
    *,
    metric: str = "accuracy",
    positive: Any = None,
    samples: int = 10_000,
    seed: int = 0,
) -> Bootstrap:
    """Is the gap between two models' predictions more than the luck of this test set?

    It draws m examples with replacement, `samples` times, and scores both models on each draw.
    `metric` may also be "precision", "recall" or "f1": of `positive`, or else the macro average.
    """
    check_option("metric", metric, ("accuracy", "precision", "recall", "f1"))
    check_number("samples", samples, 1, whole=True)
    check_number("seed", seed, whole=True)
    classes, numbers = as_class_numbers(None, y=y, first=first, second=second)
    classes = _with_positive(classes, positive)
    # Examples with the same three labels are interchangeable, so draw how many of each kind.
    (y, first, second), sizes = np.unique(numbers, axis=1, return_counts=True)
    m, one_hot = sizes.sum(), np.eye(len(classes))

    def score(draws: Array, predicted: Array) -> Array:
        if metric == "accuracy":
            return draws @ (predicted == y) / m
        said, actual = one_hot[predicted], one_hot[y]
        counts = draws @ (said * actual), draws @ said, draws @ actual
        scores = _formulas(*counts)[metric]  # (draws, K)
        if positive is None:
            return scores.sum(axis=1) / np.count_nonzero(counts[1] + counts[2], axis=1)
        return scores[:, classes.index(positive)]

    def gaps(draws: Array) -> Array:
        return score(draws, first) - score(draws, second)

    rng = np.random.default_rng(seed)
    rounds = np.diff([*range(0, samples, 500), samples])  # 500 draws at a time, to save memory
    differences = np.concatenate([gaps(rng.multinomial(m, sizes / m, n)) for n in rounds])
    difference = float(gaps(sizes[None])[0])
    # The draws centre on the real difference. Moved to centre on 0, they show what luck can do.
    as_large = int(np.sum(abs(differences - difference) >= abs(difference) - 1e-12))
    low, high = np.percentile(differences, [2.5, 97.5]).tolist()
    return Bootstrap(difference, (low, high), (as_large + 1) / (samples + 1), differences)
