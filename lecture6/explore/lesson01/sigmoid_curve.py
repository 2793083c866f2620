"""The sigmoid over real reviews, with w and b to move."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6 import activations
from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Explorer, Pointer, Slider, StandIn, drawing
from lecture6.authoring.caption import beside, exact, html, lines, number
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.shared.landscape import reviews
from lecture6.explore.shared.quotes import plot_reviews

EDGE = 9.5  # every review's x lies within this distance of 0
REACH = (0.6, 0.12)  # how near, across and up, a press must be to pick up the dot


class SigmoidCurve(Explorer):
    """The curve σ(wx + b) over real reviews. Drag the dot to move x, or elsewhere to move b.

    `sigmoid=` draws your own.
    """

    w = Slider("weight w", 1.5, -3, 3, 0.05, symbol="w")
    b = Slider("bias b", -2.0, -6, 6, 0.05, symbol="b")
    x = Slider("review at x", 1, -8, 8, 1, symbol="x")
    _dot_held = False

    def __init__(self, sigmoid: Callable[..., Any] | None = None, **controls: Any) -> None:
        self._sigmoid = StandIn("sigmoid", sigmoid, activations.sigmoid)
        self._x, self._y = reviews().x, reviews().y
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-EDGE, EDGE), ylim=(-0.19, 1.19), xticks=range(-8, 9, 2), yticks=[0, 0.5, 1])
        axes.set_xlabel("x = words of praise − words of complaint", color=SYMBOLS["x"])
        axes.set_ylabel("ŷ = P(positive | x)", color=SYMBOLS["p"])
        axes.axhline(0.5, **drawing.GUIDE)
        plot_reviews(axes, 0.11, markersize=4)
        values, sizes = np.unique(self._x, return_counts=True)
        common = values[sizes >= 10]  # a share of fewer reviews is mostly chance
        shares = [self._y[self._x == value].mean() for value in common]
        axes.plot(common, shares, "D", color=GREY, ms=5, label="share positive", gid="shares")
        tips = [
            f"Of the {size} reviews with x = {number(value, 0)}, {share:.0%} are positive."
            for value, size, share in zip(common, sizes[sizes >= 10], shares, strict=True)
        ]
        drawing.tooltips(axes, common, shares, tips)
        figure.legend(loc="outside upper center", ncols=3, markerscale=1.7)

    def draw(self) -> Caption:
        along = np.linspace(-EDGE, EDGE, 191)
        # Rounded, so that a score which is 0 on paper is 0 here too.
        scores = (self.w * np.r_[self.x, self.x + 1, along, self._x] + self.b).round(9)
        (p, p_next), curve, chances = np.split(self._sigmoid(scores), [2, 2 + len(along)])
        accuracy = np.mean((chances > 0.5) == self._y)

        axes, green, brown = self._axes, SYMBOLS["x"], SYMBOLS["b"]
        drawing.curve(axes, along, curve, "curve", color=SYMBOLS["p"])
        drawing.curve(axes, np.add(self.x, [0, 1, 1]), [p, p, p_next], "step", color=green, lw=1.8)
        drawing.curve(axes, self.x, p, "dot", marker="o", color=green, ms=10, zorder=10)
        self._dot = np.array([self.x, p])
        if self.w and abs(middle := -self.b / self.w) <= EDGE:
            edges = axes.get_ylim()
            drawing.curve(axes, [middle, middle], edges, "boundary", color=brown, lw=1.2, ls="--")
            drawing.handle(axes, middle, 0.5, brown)

        w, b, z = exact(self.w), exact(self.b), exact(scores[0])
        here = html("{:p} = σ({:w} × {:x.0} + {:b}) = σ({:z}) = {:p}", "ŷ", w, self.x, b, z, p)
        step = "One step to the right adds {:w} to the score, and {:p} to the probability."
        formula = lines(beside(here, f"accuracy {accuracy:.1%}"), html(step, w, p_next - p))
        description = (
            f"A sigmoid with w = {w} and b = {b} gives probability {number(p)} at x = {self.x}, "
            f"and labels {accuracy:.1%} of the reviews correctly."
        )
        return Caption(formula, description, self._note(curve))

    def pointer(self, event: Pointer) -> None:
        if event.phase == "down":
            ring = [-self.b / self.w if self.w else np.inf, 0.5]
            gaps = (np.array([self._dot, ring]) - [event.x, event.y]) / REACH
            to_dot, to_ring = np.hypot(*gaps.T)
            self._dot_held = to_dot <= min(1, to_ring)
        if self._dot_held:
            self.move(x=event.x)
        else:
            self.move(b=-self.w * event.x)

    def _note(self, curve: Array) -> str:
        if curve.min() < 0 or curve.max() > 1:
            return f"{self._sigmoid.note} It leaves the range 0 to 1, so it is no probability."
        flat = "With w = 0 the feature is ignored: every review gets the same probability."
        return self._sigmoid.note or (flat if self.w == 0 else "")
