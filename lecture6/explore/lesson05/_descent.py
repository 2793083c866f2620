"""What this lesson's explorers descend: the loss of 256 reviews, or that of bags of words."""

from typing import Any

from matplotlib.axes import Axes

from lecture6._support.inputs import Array, Matrix
from lecture6.authoring.theme import CLASS_COLOURS, INK
from lecture6.classifiers.logistic import logistic_cost_and_gradient
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.bags import Bags, bags
from lecture6.explore.shared.landscape import reviews
from lecture6.explore.shared.own_data import built_in_once, two_classes
from lecture6.sgd import Gradient, Theta

M = 256  # every batch size on offer divides it
W_RANGE, B_RANGE = (-2, 3), (-3, 3)
RUNNERS: dict[str, dict[str, Any]] = {
    "stochastic": {"color": CLASS_COLOURS[2], "marker": "v", "linewidth": 1, "markersize": 8},
    "mini-batch": {"color": CLASS_COLOURS[1], "marker": "o", "linewidth": 2.2},
    "batch": {"color": INK, "marker": "s", "linewidth": 2.2, "markersize": 5},
}


def draw_map(axes: Axes) -> None:
    """The contours of the loss of M reviews, with a star at the lowest point."""
    contour_map.frame(axes, (W_RANGE, B_RANGE))
    contour_map.contours(axes, reviews(m=M).cost)
    contour_map.mark_bottom(axes, reviews(m=M).bottom)


@built_in_once
def prepared(data: Any) -> tuple[Bags, list[str], str]:
    """The texts as bags of words, the dev texts themselves, and a note on their classes."""
    train, dev, note = two_classes(data)
    return bags(train, dev, min_count=2 if len(train) > 500 else 1), dev.texts, note


def gradient_on(X: Matrix, y: Array) -> Gradient:
    """The gradient that `sgd` asks for, with θ = [w, b], on examples X, (m, n), and y, (m,)."""

    def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
        cost, *gradients = logistic_cost_and_gradient(X[batch], y[batch], *theta)
        return cost, gradients

    return gradient
