"""Cross-entropy: the loss of an example is −log P(its true label). Logarithms are natural.

The cost is the mean loss of m examples. A score's error is the derivative of the cost for it.
The formulas come first, and after them the quicker versions that training uses.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture6._support.inputs import Array, as_flat, as_floats
from lecture6.activations import log_softmax, sigmoid


def binary_cross_entropy(p: ArrayLike, y: ArrayLike) -> float:
    """The mean of −[y log p + (1 − y) log(1 − p)]; inf for a certain mistake.

    p is (m,), each P(Y=1 | x); y is (m,), each 0 or 1.
    """
    p = _probabilities(p)
    y = _classes(y, len(p), 2)
    with np.errstate(divide="ignore"):  # log 0 is −inf
        return float(np.where(y == 1, -np.log(p), -np.log1p(-p)).mean())  # log1p(−p) is log(1 − p)


def binary_cross_entropy_with_logits(z: ArrayLike, y: ArrayLike) -> float:
    """The same cost from scores z, (m,), which is exact even where σ(z) rounds to 0 or 1."""
    z = as_flat(_scores(z, "z"), "z")
    return float(binary_losses(z, _classes(y, len(z), 2)).mean())


def binary_losses(z: Array, y: Array) -> Array:
    """Each example's −[y log p + (1 − y) log(1 − p)], where p = σ(z) and y is 0 or 1.

    It is worked out from z, since p can round to 0 or 1:
    if y = 1 it is −log σ(z) = log(1 + e⁻ᶻ), and if y = 0 it is −log(1 − σ(z)) = log(1 + eᶻ).
    """
    return np.logaddexp(0, np.where(y, -z, z))  # logaddexp(0, a) is log(1 + eᵃ)


def cross_entropy_with_logits(Z: ArrayLike, y: ArrayLike) -> float:
    """The mean of −log softmax(z)[y]. Z is (m, K); y is (m,), class numbers 0…K − 1."""
    Z = _scores(Z, "Z")
    if Z.ndim != 2:
        raise ValueError(f"Z has shape {Z.shape}; expected (examples, classes).")
    y = _classes(y, *Z.shape)
    return float(np.mean(-log_softmax(Z)[np.arange(len(y)), y]))


def penalty(W: Array, l2: float, l1: float = 0.0) -> float:
    """What regularisation adds to the cost: l2 / 2 × Σ w² + l1 × Σ |w|."""
    total = l2 / 2 * (W * W).sum()
    if l1:
        total += l1 * np.abs(W).sum()
    return float(total)


def penalty_gradient(W: Array, l2: float, l1: float = 0.0) -> Array:
    """l2 × w + l1 × sign(w), for each weight."""
    gradient = l2 * W
    if l1:
        gradient += l1 * np.sign(W)
    return gradient


def sigmoid_cost_and_error(z: Array, y: Array, weight: Any = 1) -> tuple[float, Array]:
    """The mean loss, and the errors (σ(z) − y) / m. z and y are (m,).

    `weight` is how many times each example counts: 1, or (m,) where the classes have weights.
    """
    share = weight / len(y)
    return float((share * binary_losses(z, y)).sum()), share * (sigmoid(z) - y)


def softmax_cost_and_error(Z: Array, y: Array, weight: Any = 1) -> tuple[float, Array]:
    """The mean of −log p[y], where p = softmax(z), and the errors (p − one-hot(y)) / m.

    Z is (m, K) and y is (m,), class numbers. Z is overwritten with the errors, to save a copy.
    """
    m = len(y)
    share = weight / m
    true_class = np.arange(m), y  # picks one entry from each row
    true_scores = Z[true_class]
    numerators, denominator, top = softmax_terms(Z)
    losses = np.log(denominator) - (true_scores - top)  # −log p[y]
    error = numerators
    error *= (share / denominator)[:, None]  # p / m
    error[true_class] -= share
    return float((share * losses).sum()), error


def softmax_terms(Z: Array) -> tuple[Array, Array, Array]:
    """Each row's exp(zᵢ − top), (m, K); their sum, (m,); and top = max z, (m,).

    Z is overwritten: with a class for every word, a copy would cost as much as the arithmetic.
    """
    top = Z.max(axis=1)
    Z -= top[:, None]
    numerators = np.exp(Z, out=Z)
    return numerators, numerators.sum(axis=1), top


def _probabilities(p: ArrayLike) -> Array:
    p = as_flat(as_floats(p, "p"), "p").astype(np.float64)
    if not ((p >= 0) & (p <= 1)).all():
        raise ValueError(
            f"p runs from {p.min()} to {p.max()}; expected probabilities from 0 to 1. "
            "For scores, use binary_cross_entropy_with_logits."
        )
    return p


def _scores(z: ArrayLike, name: str) -> Array:
    z = as_floats(z, name).astype(np.float64)
    if np.isnan(z).any():
        raise ValueError(f"{name} holds NaN; expected a number for every score.")
    return z


def _classes(y: ArrayLike, m: int, K: int) -> Array:
    y = as_flat(as_floats(y, "y"), "y", m)
    wrong = y[~np.isin(y, np.arange(K))]
    if len(wrong):
        raise ValueError(f"y holds {wrong[0]:g}; expected class numbers from 0 to {K - 1}.")
    return y.astype(int)
