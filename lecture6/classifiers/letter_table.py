"""Guess a missing letter by looking its neighbours up in a table of counts."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix
from lecture6.classifiers.classifier import Classifier

Context = tuple[int, ...]


class LetterTable(Classifier):
    """Count which letters filled the gap in each context. X is from `datasets.letter_features`.

    If training never had the same four neighbours, it backs off to the nearest two, then to none.
    """

    class_weight = None
    _learned = ("counts", "classes_", "n_features_in_", "columns_")

    def __init__(self) -> None:
        """Counting has no hyperparameters."""

    def _fit(self, X: Matrix, y: Array) -> None:
        counts: dict[Context, Array] = defaultdict(lambda: np.zeros(len(self.classes_)))
        for contexts, letter in zip(_contexts(X), y, strict=True):
            for context in contexts:
                counts[context][letter] += 1
        self.counts = dict(counts)

    def _probabilities(self, X: Matrix) -> Array:
        longest = [next(c for c in contexts if c in self.counts) for contexts in _contexts(X)]
        counts = np.array([self.counts[context] for context in longest])  # (m, K)
        return counts / counts.sum(axis=1, keepdims=True)


def _contexts(X: Matrix) -> Iterator[list[Context]]:
    """Each row's contexts, longest first. A neighbour is the number of its column in X."""
    rows, columns = sparse.csr_array(X).sorted_indices().nonzero()
    if not np.array_equal(rows, np.arange(X.shape[0]).repeat(4)):
        raise ValueError(
            "LetterTable expects four neighbours in each row. Make X with datasets.letter_features."
        )
    for far_left, left, right, far_right in columns.reshape(-1, 4).tolist():
        yield [(far_left, left, right, far_right), (left, right), ()]
