"""A cost over (w, b), drawn as a contour map."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from lecture6._support.inputs import Array
from lecture6.authoring.theme import INK, SYMBOLS
from lecture6.explore.shared.landscape import Landscape

Limits: TypeAlias = tuple[tuple[float, float], tuple[float, float]]  # of w, then of b
Cost: TypeAlias = Callable[[Array, Array], Array]

SHADES = LinearSegmentedColormap.from_list("height", ["#ffffff", "#e597b0"])  # paler is lower


def draw(axes: Axes, landscape: Landscape, limits: Limits, power: float = 2) -> None:
    """The whole map: its frame, its contours and its lowest point."""
    frame(axes, limits)
    contours(axes, landscape.cost, power)
    mark_bottom(axes, landscape.bottom)


def frame(axes: Axes, limits: Limits, second: str = "bias b") -> None:
    """Set the map's limits, and name its directions."""
    axes.set(xlim=limits[0], ylim=limits[1])
    axes.set_xlabel("weight w", color=SYMBOLS["w"])
    axes.set_ylabel(second, color=SYMBOLS["b"])


def contours(axes: Axes, cost: Cost, power: float = 2) -> None:
    """Lines of equal cost. A higher `power` puts more of them near the bottom, which is flat."""
    w, b = np.meshgrid(np.linspace(*axes.get_xlim(), 101), np.linspace(*axes.get_ylim(), 61))
    heights = cost(w, b)
    levels = heights.min() + np.ptp(heights) * np.linspace(0, 1.001, 13) ** power
    shades = SHADES(np.linspace(0, 1, 12))
    axes.contourf(w, b, heights, levels, colors=shades)
    lines = axes.contour(w, b, heights, levels[1:], colors=[SYMBOLS["loss"]], linewidths=0.6)
    lines.set_gid("contours")


def mark_bottom(axes: Axes, place: tuple[float, float]) -> None:
    """A star at the lowest point."""
    axes.plot(*place, "*", color=INK, markersize=11, gid="bottom")
