"""The sigmoid over real reviews, with w and b to move."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6 import activations
from lecture6.data.word_counts import counted_reviews
from lecture6.explore.stage import drawing
from lecture6.explore.stage.caption import Caption, html, number, symbol
from lecture6.explore.stage.controls import Slider
from lecture6.explore.stage.explorer import Explorer, Pointer
from lecture6.explore.stage.stand_in import StandIn
from lecture6.explore.stage.theme import GREY, SYMBOLS


class SigmoidCurve(Explorer):
    """Move w and b under the curve σ(wx + b), over real reviews. `sigmoid=` draws your own."""

    w = Slider("weight w", 1.5, -3, 3, 0.05, symbol="w")
    b = Slider("bias b", -2.0, -6, 6, 0.05, symbol="b")
    x = Slider("review at x", 1, -7, 7, 1, symbol="x")

    def __init__(self, sigmoid: Callable[..., Any] | None = None, **controls: Any) -> None:
        self._sigmoid = StandIn("sigmoid", sigmoid, activations.sigmoid)
        X, self._y = counted_reviews()
        self._x = X[:, 0] - X[:, 1]
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-7.5, 7.5), ylim=(-0.17, 1.17), yticks=[0, 0.5, 1])
        axes.set_xlabel("x = words of praise − words of complaint", color=SYMBOLS["x"])
        axes.set_ylabel("P(positive | x)", color=SYMBOLS["p"])
        axes.axhline(0.5, color=GREY, linewidth=1, linestyle=":")
        jitter = np.random.default_rng(0).uniform(-1, 1, (len(self._y), 2)) * [0.35, 0.05]
        places = np.column_stack([self._x, 1.18 * self._y - 0.09]) + jitter
        drawing.points(axes, places, self._y, ["negative review", "positive review"], markersize=4)
        figure.legend(loc="outside upper center", ncols=2, markerscale=2)

    def draw(self) -> Caption:
        xs = np.linspace(-7.5, 7.5, 151)
        z = self.w * self.x + self.b
        p = self._sigmoid(np.array([z]))[0]
        accuracy = np.mean((self._sigmoid(self.w * self._x + self.b) > 0.5) == self._y)
        self._axes.plot(xs, self._sigmoid(self.w * xs + self.b), color=SYMBOLS["p"], gid="curve")
        self._axes.plot([self.x] * 2, [0, p], "o--", color=SYMBOLS["x"], markevery=[1], ms=9)
        if self.w and abs(self.b / self.w) <= 7.5:
            drawing.handle(self._axes, -self.b / self.w, 0.5, SYMBOLS["b"])
        formula = html(
            "{} = σ({} × {} + {}) = σ({}) = {} &emsp; accuracy {:.1%}",
            symbol("p", "P(positive | x)"),
            *(symbol("w", self.w), symbol("x", self.x, 0), symbol("b", self.b)),
            *(symbol("z", z), symbol("p", p), accuracy),
        )
        description = (
            f"A sigmoid with w = {number(self.w)} and b = {number(self.b)} gives probability "
            f"{number(p)} at x = {self.x}, and labels {accuracy:.1%} of the reviews correctly."
        )
        return Caption(formula, description, self._sigmoid.note)

    def pointer(self, event: Pointer) -> None:
        self.move(b=-self.w * event.x)
