"""Back-propagation for one example, with every number that it passes along the way."""

from typing import NamedTuple

import numpy as np

from lecture6._support.inputs import Array
from lecture6.activations import ACTIVATIONS, sigmoid
from lecture6.classifiers import mlp
from lecture6.sgd import Theta


class Trace(NamedTuple):
    """The forward and backward pass of a network with one hidden layer and one output."""

    h: Array  # (units,)
    z: float
    p: float
    loss: float
    g_derivative: Array  # g′ at each hidden unit, (units,)
    gradients: list[Array]  # for [W1, b1, W2, b2]. For one example, a bias's is its unit's δ.


def trace(theta: Theta, x: Array, y: int, activation: str) -> Trace:
    """Send x, (n,), forward through θ = [W1, b1, W2, b2], and its error back."""
    layers = mlp.forward(theta, x[None], activation)
    loss, error = mlp.output_cost_and_error(layers[-1], np.array([y]))
    h, z = layers[1][0], layers[2].item()
    gradients = mlp.backward(theta, layers, error, activation)
    return Trace(h, z, float(sigmoid(z)), loss, ACTIVATIONS[activation].derivative(h), gradients)
