"""A surface seen from the side, on flat axes: matplotlib's 3-D axes are too slow to drag."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon

from lecture6._support.inputs import Array
from lecture6.authoring.theme import FAINT, GREY, SYMBOLS
from lecture6.explore.shared.contour_map import SHADES, Cost, Limits

TILES = 14  # along each edge
DEPTH, HEIGHT = 0.5, 1.1  # how far up the page one unit of distance goes, and one of loss


class SideView:
    """The surface `cost(w, b)` over `limits`. It is seen from the angle last drawn."""

    def __init__(self, axes: Axes, cost: Cost, limits: Limits) -> None:
        self.axes, self._angle = axes, 0.0
        self._centre, self._half = np.mean(limits, axis=1), np.ptp(limits, axis=1) / 2
        w, b = np.meshgrid(*(np.linspace(*ends, TILES + 1) for ends in limits))
        mesh = np.array([w, b, cost(w, b)])
        corners = [mesh[:, :-1, :-1], mesh[:, :-1, 1:], mesh[:, 1:, 1:], mesh[:, 1:, :-1]]
        self._tiles = np.stack(corners, axis=-1).reshape(3, -1, 4)  # (w b loss, tile, corner)
        heights = (self._tiles[2].mean(axis=1) - mesh[2].min()) / np.ptp(mesh[2])
        self._colours = SHADES(heights**0.5)
        reach = float(np.hypot(*self._half))  # leave room for every angle
        top = DEPTH * reach + HEIGHT * mesh[2].max()
        axes.set(xlim=(-1.02 * reach, 1.02 * reach), ylim=(-DEPTH * reach - 0.2, top))
        axes.set_axis_off()

    def project(self, w: Any, b: Any, loss: Any) -> Array:
        """(across, up) on the page."""
        w, b = w - self._centre[0], b - self._centre[1]
        cos, sin = np.cos(self._angle), np.sin(self._angle)
        across, away = w * cos + b * sin, b * cos - w * sin
        return np.array(np.broadcast_arrays(across, DEPTH * away + HEIGHT * loss))

    def draw(self, angle: float) -> None:
        """Add the floor, the surface and the names of its near edges, turned by `angle` radians."""
        self._angle = angle
        w, b = (self._centre + self._half * [[-1, -1], [1, -1], [1, 1], [-1, 1]]).T
        self.axes.add_artist(Polygon(self.project(w, b, 0).T, fc=FAINT, ec=GREY, alpha=0.5))
        distances = self.project(self._tiles[0], self._tiles[1], 0)[1].mean(axis=1)
        far_first = np.argsort(-distances)
        corners: Any = self.project(*self._tiles[:, far_first]).transpose(1, 2, 0)
        surface = PolyCollection(corners, fc=self._colours[far_first], ec=SYMBOLS["loss"], lw=0.3)
        self.axes.add_collection(surface, autolim=False).set_gid("surface")
        for name, outwards in {"w": [0, 1.28], "b": [1.28, 0]}.items():
            w, b = (self._centre + np.outer([-1, 1], self._half * outwards)).T
            x, y = min(self.project(w, b, 0).T, key=lambda place: place[1])
            self.axes.text(x, y, name, color=SYMBOLS[name], weight="bold", ha="center", va="center")
