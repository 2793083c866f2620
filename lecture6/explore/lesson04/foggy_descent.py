"""A search for the minimum of a loss surface that cannot be seen."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import (
    Caption,
    Choice,
    Explorer,
    Pointer,
    Setting,
    Slider,
    Toggle,
    button,
    drawing,
)
from lecture6.authoring.caption import html, number, symbol, table
from lecture6.authoring.theme import FAINT, INK, SYMBOLS
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import reviews

FEATURES = {"words of complaint": (0, 1), "words of praise": (1, 0)}
START, EDGE = [1.5, 2.0], 3
NEAR_ENOUGH = 0.01  # in loss


def _places(value: Any) -> list[list[float]]:
    rows = [[float(w), float(b)] for w, b in value]
    if not all(abs(part) <= EDGE for row in rows for part in row):
        raise ValueError(f"expected a list of [w, b], each from {-EDGE} to {EDGE}.")
    return rows


class FoggyDescent(Explorer):
    """Find the minimum in few steps, knowing only the loss and the gradient where you stand."""

    size = (390, 330)
    rebuild_on = ("fog", "feature")
    w = Slider("go to weight w", START[0], -EDGE, EDGE, 0.05, symbol="w")
    b = Slider("go to bias b", START[1], -EDGE, EDGE, 0.05, symbol="b")
    feature = Choice("feature x", "words of complaint", list(FEATURES), symbol="x")
    fog = Toggle("fog", True)
    visits: Setting[list[list[float]]] = Setting([], _places)

    @button("Step here")
    def step_here(self) -> None:
        """Go to the ring, and measure the gradient there."""
        if [self.w, self.b] != [START, *self.visits][-1]:
            self.move(visits=[*self.visits, [self.w, self.b]])

    @button("Start again")
    def start_again(self) -> None:
        """Forget every step."""
        self.move(visits=[], w=START[0], b=START[1])

    def setup(self, figure: Figure) -> None:
        self._landscape = reviews(*FEATURES[self.feature])
        self._axes = axes = figure.subplots()
        contour_map.frame(axes, ((-EDGE, EDGE), (-EDGE, EDGE)))
        axes.set(aspect="equal", facecolor=FAINT)
        if not self.fog:
            contour_map.contours(axes, self._landscape.cost)
            contour_map.mark_bottom(axes, self._landscape.bottom)

    def draw(self) -> Caption:
        path = np.array([START, *self.visits])
        recent, steps = path[-10:], len(self.visits)
        costs = self._landscape.cost(*recent.T)
        gradients = [self._landscape.gradient(place) for place in recent]
        self._axes.plot(*path.T, "o:", color=INK, linewidth=1.2, markersize=5, gid="path")
        for place, gradient in zip(recent, gradients, strict=True):
            downhill = -0.8 * gradient / max(np.hypot(*gradient), 1e-12)
            drawing.arrow(self._axes, place, place + downhill, SYMBOLS["gradient"])
        drawing.handle(self._axes, self.w, self.b)
        rows = [
            (step, *map(number, place), number(cost, 3), *map(number, gradient))
            for step, (place, cost, gradient) in enumerate(
                zip(recent, costs, gradients, strict=True), len(path) - len(recent)
            )
        ]
        heads = ["Step", symbol("w"), symbol("b"), symbol("loss", "loss")]
        heads += [symbol("gradient", f"∂J/∂{name}") for name in "wb"]
        working = "Where you stand, {:gradient} = [{:gradient}, {:gradient}]. "
        formula = html(working, "∇J", *gradients[-1])
        formula += html("Each arrow points downhill, along {:gradient}.", "−∇J")
        description = (
            f"{'In fog' if self.fog else 'With the fog lifted'}, at step {steps}, you stand at "
            f"w = {number(path[-1, 0])} and b = {number(path[-1, 1])}, where the loss is "
            f"{number(costs[-1])}."
        )
        panel = table(heads, rows, lit=len(rows) - 1)
        found = costs[-1] - self._landscape.least_cost < NEAR_ENOUGH
        note = f"Step {steps} is within {NEAR_ENOUGH} of the lowest loss."
        return Caption(formula, description, note if found else "", panel)

    def pointer(self, event: Pointer) -> None:
        self.move(w=event.x, b=event.y)
        if event.phase == "up":
            self.step_here()
