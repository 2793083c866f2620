"""What this lesson's explorers descend: the loss of 256 reviews, or that of bags of words."""

from typing import Any

from lecture6._support.inputs import Array, Matrix
from lecture6.authoring.theme import CLASS_COLOURS, INK
from lecture6.classifiers.logistic import logistic_cost_and_gradient
from lecture6.sgd import Gradient, Theta

M = 256  # every batch size on offer divides it
W_RANGE, B_RANGE = (-2, 3), (-3, 3)
RUNNERS: dict[str, dict[str, Any]] = {
    "stochastic": {"color": CLASS_COLOURS[2], "marker": "v", "linewidth": 1, "markersize": 8},
    "mini-batch": {"color": CLASS_COLOURS[1], "marker": "o", "linewidth": 2.2},
    "batch": {"color": INK, "marker": "s", "linewidth": 2.2, "markersize": 5},
}


def gradient_on(X: Matrix, y: Array) -> Gradient:
    """The gradient that `sgd` asks for, with θ = [w, b], on examples X, (m, n), and y, (m,)."""

    def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
        cost, *gradients = logistic_cost_and_gradient(X[batch], y[batch], *theta)
        return cost, gradients

    return gradient
