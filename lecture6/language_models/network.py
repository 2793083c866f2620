"""The neural n-gram's mathematics, for m contexts of k words from a vocabulary V.

X is (m, k), and holds the words' numbers. E holds an embedding of d numbers for each word.
Lesson 9's network comes first. The rest is `NeuralNGram`'s, which adds dropout, and whose weights
are a dictionary: with one-hot input it has no "E", and with no hidden layer no "W1" or "b1".
"""

from collections.abc import Callable
from math import prod
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from lecture6._support.inputs import Array, Matrix
from lecture6.activations import ACTIVATIONS, relu, softmax
from lecture6.losses import softmax_cost_and_error, softmax_terms
from lecture6.sgd import Theta
from lecture6.updates import Rows

Weights: TypeAlias = dict[str, Array]


def forward(theta: Theta, X: Array) -> tuple[Array, Array, Array]:
    """The input x, (m, k d); the hidden layer h, (m, units); and ŷ = P(w | context), (m, |V|)."""
    E, W1, b1, W2, b2 = theta
    x = E[X].reshape(len(X), -1)  # look up k embeddings, and concatenate them
    h = relu(x @ W1 + b1)
    return x, h, softmax(h @ W2 + b2)


def backward(theta: Theta, X: Array, y: Array) -> list[Array]:
    """The gradient of the mean of −log ŷ[y], for each array in θ. y is (m,), the next words."""
    E, W1, _, W2, _ = theta
    x, h, y_hat = forward(theta, X)
    delta2 = (y_hat - np.eye(len(E))[y]) / len(y)  # ∂L/∂z at the output
    delta1 = (delta2 @ W2.T) * (h > 0)  # ∂L/∂z at the hidden layer
    dE = np.zeros_like(E)
    np.add.at(dE, X, (delta1 @ W1.T).reshape(*X.shape, -1))  # add ∂L/∂x to the rows used
    return [dE, x.T @ delta1, delta1.sum(axis=0), h.T @ delta2, delta2.sum(axis=0)]


def distributions(weights: Weights, X: Array, activation: str) -> Array:
    """P(w | context) for every word w, (m, |V|). In float32 its sum would drift from 1."""
    h = hidden_layer(weights, input_layer(weights, X), activation)
    return softmax(scores(weights, h).astype(np.float64))


def input_layer(weights: Weights, X: Array) -> Matrix:
    """x: the k words' vectors, joined. Embeddings make it (m, k d), and one-hot (m, k |V|)."""
    if "E" in weights:
        return weights["E"][X].reshape(len(X), -1)  # (m, k) → (m, k, d) → (m, k d)
    return OneHot(X, V=len(weights["b2"]))


def hidden_layer(weights: Weights, x: Matrix, activation: str) -> Matrix:
    """h = g(x W[1] + b[1]), with a row for each context. With no hidden layer, h is x."""
    if "W1" not in weights:
        return x
    g = ACTIVATIONS[activation].g
    return g(x @ weights["W1"] + weights["b1"])


def scores(weights: Weights, h: Matrix) -> Array:
    """Z = h W[2] + b[2], (m, |V|)."""
    Z = h @ weights["W2"]
    Z += weights["b2"]  # in place, since Z is large
    Z[:, -1] = -np.inf  # the last word is <s>, which never comes next: exp(−∞) = 0
    return Z


class OneHot:
    """k one-hot vectors side by side, (m, k |V|). Only the columns of the ones are kept."""

    def __init__(self, X: Array, V: int) -> None:
        self.columns = X + V * np.arange(X.shape[1])  # (m, k); each position has a block of |V|

    def __matmul__(self, W: Array) -> Array:
        """x @ W. Each 1 picks a row of W, so the product just adds k rows."""
        return W[self.columns].sum(axis=1)


def cost_and_gradient(
    weights: Weights, X: Array, y: Array, activation: str, x_mask: Any = None, h_mask: Any = None
) -> tuple[float, list[Any]]:
    """The mean of −log P(y | x), and a gradient for each array of weights, in their order.

    y is (m,), the next words. The masks are for dropout: see `dropout_masks`.
    """
    # The forward pass. The softmax is taken inside the cost.
    x = dropout(input_layer(weights, X), x_mask)
    h = hidden_layer(weights, x, activation)
    h_kept = dropout(h, h_mask)
    cost, delta = softmax_cost_and_error(scores(weights, h_kept), y)

    # Back-propagation, from the output down. delta is the error of the layer whose weights are W.
    W = weights["W2"]
    gradients = {"W2": weight_gradient(h_kept, delta), "b2": delta.sum(axis=0)}
    if "W1" in weights:
        delta = dropout(delta @ W.T, h_mask) * ACTIVATIONS[activation].derivative(h)
        W = weights["W1"]
        gradients |= {"W1": weight_gradient(x, delta), "b1": delta.sum(axis=0)}
    if "E" in weights:
        dx = dropout(delta @ W.T, x_mask)  # (m, k d), which we cut into a row for each word of X
        gradients["E"] = add_rows(X.ravel(), dx.reshape(X.size, -1))
    return cost, [gradients[name] for name in weights]


def weight_gradient(x: Matrix, delta: Array) -> Array | Rows:
    """xᵀ δ, which is input × error. With one-hot input, each row that x picked gets x's δ."""
    if isinstance(x, OneHot):
        k = x.columns.shape[1]
        return add_rows(x.columns.ravel(), delta.repeat(k, axis=0))
    return x.T @ delta


def add_rows(numbers: Array, gradients: Array) -> Rows:
    """A table's gradient: row `numbers[i]` gets `gradients[i]`, and a repeated row the sum."""
    rows, places = np.unique(numbers, return_inverse=True)
    # The same as np.add.at(total, places, gradients), and several times as quick.
    ones = np.ones(len(places), gradients.dtype)
    uses = sparse.csc_array((ones, places, np.arange(len(places) + 1)))
    return Rows(rows, uses @ gradients)


def dropout(values: Matrix, mask: Array | None) -> Matrix:
    """Silence the values where the mask is 0. On the way back, it silences their errors too."""
    return values if mask is None else values * mask


def dropout_masks(share: float, seed: int) -> Callable[[int, int], Array | None]:
    """A maker of (m, n) masks, with a `share` of zeros. The rest scale up to keep the mean at 1."""
    rng = np.random.default_rng([seed, 1])
    scale = np.float32(1 / (1 - share))

    def mask(m: int, n: int) -> Array | None:
        if share == 0 or n == 0:
            return None
        return (rng.random((m, n), np.float32) >= share) * scale

    return mask


def probabilities(weights: Weights, X: Array, y: Array, activation: str) -> Array:
    """The probability of just the true next words y, (m,), in much less time than all of them."""
    Z = scores(weights, hidden_layer(weights, input_layer(weights, X), activation))
    true_scores = Z[np.arange(len(y)), y]
    _, denominator, top = softmax_terms(Z)
    # float32 would round a very unlikely word's probability to 0.
    return np.exp(true_scores - top, dtype=np.float64) / denominator


def shapes(k: int, V: int, h: int | None, d: int | None = None) -> dict[str, tuple[int, ...]]:
    """The shape of each array, for h hidden units and embeddings of size d (None: one-hot)."""
    inputs = k * (d or V)
    embedding = {"E": (V, d)} if d else {}
    hidden = {"W1": (inputs, h), "b1": (h,)} if h else {}
    return {**embedding, **hidden, "W2": (h or inputs, V), "b2": (V,)}


def count_parameters(k: int, V: int, h: int | None, d: int | None = None) -> int:
    """The number of weights and biases. It grows linearly in k and |V|."""
    return sum(prod(shape) for shape in shapes(k, V, h, d).values())


def random_weights(sizes: dict[str, tuple[int, ...]], y: Array, seed: int) -> Weights:
    """Small random weights. b[2] starts at the log of each word's share of y: a unigram model."""
    rng = np.random.default_rng(seed)
    weights = {name: rng.standard_normal(shape, np.float32) for name, shape in sizes.items()}
    for name, values in weights.items():
        values *= {"E": 0.1, "W1": 0.08, "W2": 0.02}.get(name, 0)
    counts = np.bincount(y, minlength=len(weights["b2"])) + 1
    weights["b2"][:] = np.log(counts / counts.sum())
    return weights
