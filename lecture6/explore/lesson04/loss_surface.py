"""The mean loss over (w, b): as contours, as a surface, and as the classifier at one point."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Choice, Ladder, Pointer, Slider, StandIn, drawing
from lecture6.authoring.caption import beside, html, listed, number
from lecture6.authoring.theme import SYMBOLS
from lecture6.classifiers.logistic import logistic_gradient
from lecture6.explore.lesson04._side_view import SideView
from lecture6.explore.lesson04._walker import Walker
from lecture6.explore.shared import contour_map
from lecture6.explore.shared.landscape import Landscape, reviews
from lecture6.explore.shared.quotes import plot_reviews

VIEWS = {"front": 0.35, "right": 1.15, "back": 3.5}  # where `turn` is counted from, in radians
DEGREES = 25  # how far the surface turns when it is dragged by one unit of its axes


class LossSurface(Walker):
    """Drag a point over the loss surface of real reviews, and see its classifier and gradient.

    Play runs gradient descent from there. `gradient=` runs it with your own function.
    """

    size = (800, 290)
    pace = 8
    limits = ((-2, 3), (-2.5, 2.5))
    w = Slider("start at weight w", -0.5, -2, 3, 0.05, symbol="w")
    b = Slider("start at bias b", 1.5, -2.5, 2.5, 0.05, symbol="b")
    rate = Ladder("learning rate η", 0.3, (0.03, 0.1, 0.3, 1, 2, 5), symbol="rate")
    view = Choice("3-D view", "front", list(VIEWS), restarts=False)
    turn = Slider("turn by degrees", 0, -180, 180, 1, restarts=False)
    _grip = 0.0  # the turn at which the surface's middle would lie under the pointer

    def __init__(self, gradient: Callable[..., Any] | None = None, **controls: Any) -> None:
        self._theirs = StandIn("gradient", gradient, logistic_gradient)
        self._landscape = Landscape(reviews().x, reviews().y, gradient=self._theirs)
        self._fault = self._fault_in_gradient()
        super().__init__(**controls)

    @property
    def _start(self) -> tuple[float, float]:
        return self.w, self.b

    def _arrived(self) -> bool:
        return bool(np.hypot(*(self._path[-1] - reviews().bottom)) < 0.004)

    def setup(self, figure: Figure) -> None:
        self._contours, solid, self._curve = figure.subplots(1, 3, width_ratios=[8, 9, 8])
        contour_map.draw(self._contours, reviews(), self.limits)
        # With equal scales, the gradient is seen to cross the contours at right angles.
        self._contours.set(aspect="equal", title="The loss from above")
        self._side = SideView(solid, reviews().cost, self.limits)
        solid.set_title("Side view: drag to turn")
        curve = self._curve
        curve.set(xlim=(-7.5, 7.5), ylim=(-0.17, 1.17), yticks=[0, 0.5, 1], title="The classifier")
        curve.set_xlabel("x = praise − complaint", color=SYMBOLS["x"])
        curve.set_ylabel("ŷ = P(positive | x)", color=SYMBOLS["p"])
        plot_reviews(curve, 0.09, markersize=3.5, markeredgewidth=0.3)

    def draw(self) -> Caption:
        side, angle = self._side, VIEWS[self.view] + np.radians(self.turn)
        self._picture.keep(angle, lambda: side.draw(angle))  # it would double a frame's time
        path = self._draw_path(self._contours)
        here, costs = path[-1], reviews().cost(*path.T)
        (w, b), gradient = here, self._landscape.gradient(here)
        drawing.arrow(self._contours, here, here - _arrow(gradient), SYMBOLS["gradient"])
        drawing.handle(self._contours, w, b)
        x, y = side.project(path[:, 0], path[:, 1], costs)
        drawing.curve(side.axes, x, y, linewidth=1.5)
        x, y = side.project(w, b, np.array([0, costs[-1]]))
        drawing.curve(side.axes, x, y, "stem", marker="o", ls=":", lw=1.2, ms=8, markevery=[1])
        xs = np.linspace(-7.5, 7.5, 76)
        drawing.curve(self._curve, xs, sigmoid(w * xs + b), "curve", color=SYMBOLS["p"])
        vector = f"[{listed(gradient)}]"
        whose = "your " if self._fault else ""
        partials = html("[∂J/∂{:w}, ∂J/∂{:b}]", "w", "b")
        formula = beside(
            html("loss J({:w}, {:b}) = {:loss.3}", w, b, costs[-1]),
            html("{}{:gradient} = {} = {:gradient}", whose, "∇J", partials, vector),
            html("the arrow is along {:gradient}", "−∇J"),
        )
        description = (
            f"At w = {number(w)} and b = {number(b)} the loss is {number(costs[-1])} and the "
            f"gradient is {vector}. The lowest loss is {number(reviews().least_cost)}."
        )
        return Caption(formula, description, self._fault or self._note(costs))

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._contours:
            self.move(w=event.x, b=event.y, steps=0)
        elif event.axes is self._side.axes:
            if event.phase == "down":
                self._grip = self.turn + DEGREES * event.x
            self.move(turn=(self._grip - DEGREES * event.x + 180) % 360 - 180)

    def _note(self, costs: Array) -> str:
        if self._off_map:
            event = "The step left the map. Try a smaller learning rate."
        elif (np.diff(costs) > 1e-9).any():
            event = "A step overshot, and the loss rose. Try a smaller learning rate."
        else:
            event = "Converged: this is the minimum." if self._arrived() else ""
        return f"{self._theirs.note} {event}".strip()

    def _fault_in_gradient(self) -> str:
        """What is wrong with the student's gradient, if anything. No learning rate mends these."""
        at = np.array([-0.5, 1.5])  # a place where neither derivative is near 0
        m = len(reviews().y)
        true = reviews().gradient(at)
        with np.errstate(over="ignore"):
            ratios = self._landscape.gradient(at) / true
        if np.allclose(ratios, 1, atol=0.01):
            return ""
        faults = []
        summed = np.isclose(abs(ratios), m, rtol=0.01)
        if parts := " and ".join(np.array(["dw", "db"])[summed]):
            faults += [
                f"Your function sums over the {m} reviews, but J is their mean. "
                f"Divide {parts} by len(y)."
            ]
        if (ratios < 0).all():
            faults += ["Your arrow points uphill, so the loss climbs. Check your gradient’s sign."]
        return " ".join(faults) or (
            "Your gradient is not that of the mean loss. "
            'To learn why, give it to check("logistic_gradient", …).'
        )


def _arrow(gradient: Array) -> Array:
    """The gradient, resized so that a faint one shows past the ring and a huge one fits."""
    tamed = gradient / max(1, abs(gradient).max())
    return 1.5 * tamed / max(np.hypot(*tamed), 1e-12) ** 0.6
