"""Naive Bayes: P(y | x) ∝ P(y) Πⱼ P(feature j | y)^xⱼ, learned by counting."""

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix, check_number
from lecture6.activations import softmax
from lecture6.classifiers.classifier import Classifier, ClassWeight


class NaiveBayes(Classifier):
    """Multinomial Naive Bayes. `alpha` is added to every count, so that none is zero.

    `class_weight` changes the prior alone; "balanced" makes it uniform.
    """

    _counts_only = True
    _learned = ("prior", "likelihood", "classes_", "n_features_in_", "columns_")

    def __init__(self, alpha: float = 1.0, *, class_weight: ClassWeight = None) -> None:
        self.alpha, self.class_weight = alpha, class_weight

    def _fit(self, X: Matrix, y: Array) -> None:
        """Count `prior`, P(y), (K,), and `likelihood`, P(feature | y), (n, K)."""
        check_number("alpha", self.alpha)
        counts = _as_counts(X).T @ np.eye(len(self.classes_))[y] + self.alpha
        if not counts.any(axis=0).all():
            raise ValueError("A class has no features at all, and alpha is 0. Use alpha > 0.")
        sizes = np.bincount(y) * self._weights
        self.prior = sizes / sizes.sum()
        self.likelihood = counts / counts.sum(axis=0)

    def _probabilities(self, X: Matrix) -> Array:
        with np.errstate(divide="ignore"):  # log 0 = −inf rules a class out
            log_joint = _as_counts(X) @ np.log(self.likelihood) + np.log(self.prior)
        impossible = np.isneginf(log_joint).all(axis=1)
        if impossible.any():
            which = "both classes have" if len(self.prior) == 2 else "all classes have"
            raise ValueError(
                f"For row {impossible.argmax()} of X, {which} probability zero: each lacks one "
                "of its features in training. Use alpha > 0."
            )
        return softmax(log_joint)  # Bayes' rule: divide each P(x, y) by their sum


def _as_counts(X: Matrix) -> Matrix:
    """Sparse, so that absent features are skipped and 0 × log 0 never arises."""
    X = sparse.csr_array(X, copy=True)
    X.eliminate_zeros()
    if (X.data < 0).any():
        raise ValueError(
            f"Negative values in data, such as {X.data.min():g}; Naive Bayes expects counts."
        )
    return X
