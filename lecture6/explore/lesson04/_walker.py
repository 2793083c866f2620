"""An explorer in which gradient descent walks over a map."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

import numpy as np
from matplotlib.axes import Axes

from lecture6._support.inputs import Array
from lecture6.authoring import Trainer, drawing
from lecture6.explore.shared.contour_map import Limits


class Walker(Trainer):
    """The walk ends when it has arrived, at the edge of the map, or after `most_steps`."""

    limits: ClassVar[Limits]
    most_steps: ClassVar[int] = 300
    rate: Any
    _start: Any  # (w, b)
    _landscape: Any  # the Landscape that it descends

    def _arrived(self) -> bool:
        return False

    def run(self) -> Iterator[None]:
        self._path, self._off_map = [np.array(self._start)], False
        yield
        walk = self._landscape.walk(self._start, self.rate, batch_size=len(self._landscape.y))
        for place in islice(walk, self.most_steps):
            self._path.append(self._on_map(self._path[-1], place))
            self._off_map = bool((self._path[-1] != place).any())
            yield
            if self._off_map or self._arrived():
                return

    def _on_map(self, start: Array, end: Array) -> Array:
        """`end`, or the place where the line to it meets the edge of the map."""
        inside = np.clip(end, *np.transpose(self.limits))
        out = inside != end
        if not out.any():
            return end
        move = np.nan_to_num(end - start)
        return start + move * np.min((inside - start)[out] / move[out])

    def _draw_path(self, axes: Axes) -> Array:
        """Draw the places so far, and return them, (steps + 1, 2)."""
        path = np.array(self._path)
        (w, b), tip = path.T, "step {i}: w = {x:z.2f}, b = {y:z.2f}"
        drawing.curve(axes, w, b, "path", tip, marker=".", lw=1.2, ms=5)
        return path
