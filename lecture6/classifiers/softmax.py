"""Softmax regression: P(y | x) = softmax(x W + b), with a column of W for each class."""

from typing import Any

import numpy as np

from lecture6._support.inputs import Array, Matrix
from lecture6.activations import softmax
from lecture6.classifiers.linear import LinearClassifier
from lecture6.losses import softmax_cost_and_error


def softmax_gradient(X: Matrix, y: Array, W: Array, b: Array) -> tuple[Array, Array]:
    """Gradient of the mean cross-entropy: ∂L/∂W = xᵀ (p − one-hot(y)), averaged over examples.

    X is (m, n); y is (m,), class numbers. Returns the gradients for W, (n, K), and for b, (K,).
    """
    error = softmax(X @ W + b) - np.eye(len(b))[y]
    return X.T @ error / len(y), error.mean(axis=0)


def softmax_cost_and_gradient(
    X: Matrix, y: Array, W: Array, b: Array, weight: Any = 1
) -> tuple[float, Array, Array]:
    """The cost, and then the same two gradients. Training needs all three from one X @ W."""
    cost, error = softmax_cost_and_error(X @ W + b, y, weight)  # error is already divided by m
    return cost, X.T @ error, error.sum(axis=0)


class SoftmaxRegression(LinearClassifier):
    """A classifier for any number of classes. Its settings are those of `LogisticRegression`."""

    _cost_and_gradient = staticmethod(softmax_cost_and_gradient)
    _learned = ("W", "b", "classes_", "n_features_in_", "columns_", "costs_")

    def _fit(self, X: Matrix, y: Array) -> None:
        """Learn W, (n, K), and b, (K,), from features X, (m, n), and class numbers y, (m,)."""
        n, K = X.shape[1], len(self.classes_)
        self.W, self.b = np.zeros((n, K)), np.zeros(K)
        self._train(X, y, [self.W, self.b])

    def _probabilities(self, X: Matrix) -> Array:
        return softmax(X @ self.W + self.b)
