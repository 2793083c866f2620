"""What the size of a feature does to the loss surface, and to gradient descent."""

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Choice, Ladder, Setting, drawing
from lecture6.authoring.caption import beside, html, number
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson04._walker import Walker
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import Landscape, reviews


class Ravine(Walker):
    """Multiply the feature by 10, and the bowl becomes a ravine that no learning rate suits."""

    limits = ((-1, 1.5), (-0.6, 2.3))
    rebuild_on = ("scale",)
    scale = Choice("multiply x by", 10, (1, 3, 10), symbol="x")
    rate = Ladder("learning rate η", 0.1, (0.01, 0.03, 0.1, 0.3, 1, 2), symbol="rate")
    steps = Setting(20)
    _start = (0.0, 2.0)

    @property
    def _landscape(self) -> Landscape:
        return reviews(self.scale, -self.scale)

    def _arrived(self) -> bool:
        # Two places running, since a walk that bounces may land near the bottom by luck.
        costs = self._landscape.cost(*np.transpose(self._path[-2:]))
        return bool(costs.max() - self._landscape.least_cost < 0.001)

    def setup(self, figure: Figure) -> None:
        self._above, self._history = above, history = figure.subplots(1, 2)
        contour_map.draw(above, self._landscape, self.limits, power=2.4)
        history.set(xlim=(-3, self.most_steps + 5), ylim=(0, 4), xlabel="step")
        history.set_ylabel("mean loss", color=SYMBOLS["loss"])
        history.axhline(self._landscape.least_cost, color=GREY, linestyle=":", linewidth=1.5)

    def draw(self) -> Caption:
        path, least = self._draw_path(self._above), self._landscape.least_cost
        costs, gradient = self._landscape.cost(*path.T), self._landscape.gradient(path[-1])
        self._history.plot(costs, "o-", color=SYMBOLS["loss"], lw=1.5, markevery=[-1], gid="cost")
        drawing.make_room(self._history, costs, 4)
        formula = beside(
            html("z = {:w} × {:x} + {:b}", path[-1, 0], f"{self.scale}x", path[-1, 1]),
            html("{:gradient} = [{:gradient}, {:gradient}]", "∇J", *gradient),
            html("loss {:loss.3}; the lowest is {}", costs[-1], number(least, 3)),
        )
        description = (
            f"With the feature multiplied by {self.scale} and a rate of {self.rate}, the loss at "
            f"step {self.steps} is {number(costs[-1])}; the lowest is {number(least)}."
        )
        return Caption(formula, description, self._note(costs))

    def _note(self, costs: Array) -> str:
        if self._arrived():
            return f"Converged to within 0.001 of the lowest loss in {self.steps} steps."
        if self._off_map:
            return "The step left the map. Use a smaller η, or scale the feature down."
        if (np.diff(costs) > 0).any():
            return "The steps bounce from side to side: η is too large for w."
        return "Not yet converged: η is too small for b." if self.steps == self.most_steps else ""
