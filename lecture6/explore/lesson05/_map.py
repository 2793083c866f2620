"""The contour map of the cost on which this lesson's explorers walk."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from lecture6.data.word_counts import counted_reviews
from lecture6.demos.surfaces import cost_surface, lowest_point
from lecture6.explore.stage.theme import INK, SYMBOLS
from lecture6.inputs import Array

M = 256  # every batch size on offer divides it
W_RANGE, B_RANGE = (-2, 3), (-3, 3)


@cache
def reviews() -> tuple[Array, Array]:
    """x, (M,), is words of praise minus words of complaint; y, (M,), is the label."""
    X, y = counted_reviews(M)
    return X[:, 0] - X[:, 1], y


@cache
def bottom() -> tuple[float, float, float]:
    """The w and b of least cost, and that cost."""
    w, b = lowest_point(*reviews())
    return w, b, float(cost_surface(*reviews(), w, b))


def draw_map(axes: Axes) -> None:
    """Contours of the cost, with a cross at the lowest point."""
    w, b = np.meshgrid(np.linspace(*W_RANGE, 60), np.linspace(*B_RANGE, 60))
    levels = bottom()[2] + 0.02 * np.arange(1, 13) ** 2
    axes.contour(w, b, cost_surface(*reviews(), w, b), levels, colors="#c9a3b1", linewidths=0.9)
    axes.plot(*bottom()[:2], "+", color=INK, markersize=13, markeredgewidth=1.5)
    axes.set(xlim=W_RANGE, ylim=B_RANGE)
    axes.set_xlabel("weight w", color=SYMBOLS["w"])
    axes.set_ylabel("bias b", color=SYMBOLS["b"])
