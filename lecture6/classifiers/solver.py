"""How regression is trained when you give no rate. It is not part of the lecture.

It finds the same minimum as SGD, sooner. Two things turn the cost into a narrow ravine: features
whose mean is far from 0, and features of very different sizes. Centring cures the first, and a
rate for each weight cures the second. Momentum then speeds the walk along what is left.
"""

from typing import Any

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix


class Difference:
    """X − u vᵀ, which multiplies like a matrix, yet leaves a sparse X sparse."""

    def __init__(self, X: Matrix, u: Array, v: Array) -> None:
        self.X, self.u, self.v, self.shape = X, u, v, X.shape

    def __matmul__(self, W: Array) -> Array:
        return self.X @ W - np.multiply.outer(self.u, self.v @ W)

    @property
    def T(self) -> "Difference":
        return Difference(self.X.T, self.v, self.u)


def centred(X: Matrix) -> tuple[Matrix, Array, Array]:
    """X less its mean row; that row, (n,); and each feature's spread × largest value, (n,)."""
    m, n = X.shape
    mean = X.T @ np.ones(m) / m
    if not sparse.issparse(X):
        X = X - mean
        return X, mean, X.std(axis=0) * np.abs(X).max(axis=0)
    largest = np.zeros(n)
    np.maximum.at(largest, X.indices, np.abs(X.data))
    variance = np.bincount(X.indices, X.data**2, n) / m - mean**2
    return Difference(X, np.ones(m), mean), mean, np.sqrt(np.maximum(variance, 0)) * largest


def safe_rates(X: Matrix, sizes: Array, binary: bool, l2: float, heaviest: float) -> list[Any]:
    """Rates for the weights and the bias, of 1 / (how sharply the cost can curve). X is centred.

    The loss curves by at most 1/4 in a sigmoid's score, and 1/2 in a softmax's. Power
    iteration, multiplying a direction by XᵀX again and again, finds how far X can stretch that.
    `heaviest` is the largest class weight, by which the cost may curve more sharply.
    """
    sizes = np.where(sizes > 1e-24, sizes, 1)  # a constant feature has nothing to learn
    direction = np.random.default_rng(0).normal(size=len(sizes)) / np.sqrt(sizes)
    stretch = 1.0
    for _ in range(10):
        direction = X.T @ (X @ (direction / stretch)) / (X.shape[0] * sizes)
        stretch = float(np.sqrt(sizes @ direction**2)) or 1.0
    curve = heaviest / 4 if binary else heaviest / 2
    rates = 1 / (1.2 * curve * stretch * sizes + l2)  # 1.2, since ten rounds may fall short
    return [rates if binary else rates[:, None], 1 / curve]
