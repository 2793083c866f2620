"""Functions that turn scores into probabilities, or into a hidden layer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture6._support.inputs import Array, as_floats, as_scores


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), elementwise.

    For very negative z, e⁻ᶻ overflows, so there we use the equal eᶻ / (1 + eᶻ).
    Both forms need only e^−|z|, which is at most 1.
    """
    z = as_floats(z, "z")
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1.0, small) / (1.0 + small)


def tanh(z: ArrayLike) -> Array:
    """tanh(z) = 2σ(2z) − 1, elementwise: the sigmoid, stretched to run from −1 to 1."""
    return np.tanh(as_floats(z, "z"))


def hard_tanh(z: ArrayLike) -> Array:
    """z itself between −1 and 1, and flat outside."""
    return np.clip(as_floats(z, "z"), -1, 1)


def relu(z: ArrayLike) -> Array:
    """max(0, z), elementwise."""
    return np.maximum(as_floats(z, "z"), 0)


def softmax(z: ArrayLike, axis: int = -1) -> Array:
    """exp(zᵢ) / Σⱼ exp(zⱼ), along `axis`. A score of −inf gets probability 0."""
    z = as_scores(z, axis)
    z = z - z.max(axis, keepdims=True)  # this cancels in the fraction, and exp cannot overflow
    exp_z = np.exp(z)
    return exp_z / exp_z.sum(axis, keepdims=True)


def log_softmax(z: ArrayLike, axis: int = -1) -> Array:
    """zᵢ − log Σⱼ exp(zⱼ), which stays finite where the softmax itself rounds to 0."""
    z = as_scores(z, axis)
    z = z - z.max(axis, keepdims=True)
    return z - np.log(np.exp(z).sum(axis, keepdims=True))


class Activation(NamedTuple):
    """A function g, and its derivative in terms of h = g(z), which the forward pass keeps."""

    g: Callable[[Array], Array]
    derivative: Callable[[Array], Array]


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, lambda h: h * (1 - h)),
    "tanh": Activation(np.tanh, lambda h: 1.0 - h * h),
    "hard_tanh": Activation(hard_tanh, lambda h: (np.abs(h) < 1).astype(h.dtype)),
    "relu": Activation(relu, lambda h: (h > 0).astype(h.dtype)),
    "linear": Activation(lambda z: z, np.ones_like),
}
