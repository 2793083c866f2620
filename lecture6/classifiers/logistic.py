"""Logistic regression: P(Y=1 | x) = σ(w·x + b)."""

from typing import Any

import numpy as np

from lecture6._support.inputs import Array, Matrix
from lecture6.activations import sigmoid
from lecture6.classifiers.linear import LinearClassifier
from lecture6.losses import sigmoid_cost_and_error


def logistic_gradient(X: Matrix, y: Array, w: Array, b: float) -> tuple[Array, float]:
    """Gradient of the mean cross-entropy: ∂L/∂wⱼ = (σ(w·x + b) − y) xⱼ, averaged over examples.

    X is (m, n) and y is (m,). Returns the gradients for w, (n,), and for b.
    """
    error = sigmoid(X @ w + b) - y
    return X.T @ error / len(y), error.mean()


def logistic_cost_and_gradient(
    X: Matrix, y: Array, w: Array, b: Any, weight: Any = 1
) -> tuple[float, Array, float]:
    """The cost, and then the same two gradients. Training needs all three from one X @ w."""
    cost, error = sigmoid_cost_and_error(X @ w + b, y, weight)  # error is already divided by m
    return cost, X.T @ error, error.sum()


class LogisticRegression(LinearClassifier):
    """A classifier for two classes. `w` and `b` score the second of `classes_`.

    The cost is mean loss + `l2` / 2 × Σ w² + `l1` × Σ |w|. Give a `rate` for the lecture's plain
    SGD, in batches of `batch_size` shuffled by `seed`, for 20 `epochs`. With no rate it works out
    safe ones, and takes up to 2,000 whole-batch steps with momentum. Either stops early once five
    epochs change the cost by less than the share `tolerance`.
    `class_weight` is "balanced", or a dictionary of how many times each label's examples count.
    """

    _cost_and_gradient = staticmethod(logistic_cost_and_gradient)
    _two_classes_only = True
    _learned = ("w", "b", "classes_", "n_features_in_", "columns_", "costs_")

    def _fit(self, X: Matrix, y: Array) -> None:
        """Learn w, (n,), and b from features X, (m, n), and class numbers y, (m,)."""
        if len(self.classes_) > 2:
            raise ValueError(
                f"y has {len(self.classes_)} classes; expected 2. Use SoftmaxRegression. "
                "Only binary classification is supported."
            )
        w, b = np.zeros(X.shape[1]), np.zeros(())
        self._train(X, y, [w, b])
        self.w, self.b = w, float(b)

    def _probabilities(self, X: Matrix) -> Array:
        z = X @ self.w + self.b
        return np.column_stack([sigmoid(-z), sigmoid(z)])  # 1 − σ(z) = σ(−z)
