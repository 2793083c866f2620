"""One example goes forward and its error comes back, with the numbers on the wires."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Choice, Slider, Trainer, button, drawing
from lecture6.authoring.caption import html, number, symbol, table
from lecture6.authoring.theme import FAINT, GREY, SYMBOLS
from lecture6.classifiers.mlp import mlp_cost_and_gradient, random_layers
from lecture6.explore.lesson07._one_example import Trace, trace
from lecture6.explore.lesson07._options import G_NAMES
from lecture6.sgd import sgd
from lecture6.updates import descend

X, Y = np.array([3.0, 2.0]), 1  # the review that the lessons follow
RATE = 0.3
_LINES = (
    "h = g(xW<sup>[1]</sup> + b<sup>[1]</sup>)",
    "ŷ = σ(hW<sup>[2]</sup> + b<sup>[2]</sup>)",
    "L = −log ŷ, since y = 1",
    "δ<sup>[2]</sup> = ŷ − y",
    "∂L/∂W<sup>[2]</sup> = h δ<sup>[2]</sup>",
    "δ<sup>[1]</sup> = δ<sup>[2]</sup> W<sup>[2]</sup> g′",
    "∂L/∂W<sup>[1]</sup> = x δ<sup>[1]</sup>",
)
_INPUTS, _HIDDEN = np.array([[0, 1.0], [0, -1]]), np.array([[2.6, 1.0], [2.6, -1]])
_OUTPUT = np.array([4.6, 0])
_ON_W1 = np.array([[[1.1, 1], [1.85, -0.42]], [[1.85, 0.42], [1.1, -1]]])  # where the labels go
_ON_W2, _GAP = (_HIDDEN + _OUTPUT) / 2, np.array([0, 0.125])
_ON_B1, _ON_B2 = _HIDDEN * [1, 1.66], _OUTPUT + np.array([0.1, -0.75])
_NAMES = (
    [f"the weight from x{i} to h{j}" for i in "₁₂" for j in "₁₂"],
    [f"the bias of h{j}" for j in "₁₂"],
    [f"the weight from h{j} to ŷ" for j in "₁₂"],
    ["the bias of ŷ"],
)


class BackpropWires(Trainer):
    """Follow one review forward through a 2-2-1 network and its error back, a line at a time.

    Each step is one update, from random weights or from zeros.
    """

    size = (570, 320)
    pace = 4
    line = Slider("up to line", 7, 1, len(_LINES), 1, restarts=False)
    start = Choice("starting weights", "random", ["random", "zeros"], symbol="w")
    activation = Choice(
        "activation g", "sigmoid", ["sigmoid", "tanh", "relu"], labels=G_NAMES, symbol="h"
    )

    def run(self) -> Iterator[object]:
        self._theta = random_layers([2, 2, 1], self.seed)
        if self.start == "zeros":
            self._theta = [np.zeros_like(values) for values in self._theta]
        yield None
        yield from sgd(
            self._theta,
            lambda theta, _: mlp_cost_and_gradient(theta, X[None], np.array([Y]), self.activation),
            descend(RATE),
            1,
        )

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-0.45, 5.25), ylim=(-1.95, 1.95), xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        for unit in _HIDDEN:
            for other in [*_INPUTS, _OUTPUT]:
                axes.plot(*np.transpose([unit, other]), color=FAINT)
        units = np.array([*_INPUTS, *_HIDDEN, _OUTPUT])
        axes.plot(*units.T, "o", ms=40, mfc="white", mec=GREY, mew=1.5)
        for x, y in [*_ON_W1.reshape(-1, 2), *_ON_W2]:  # a gap in each wire, for its numbers
            axes.add_patch(Rectangle((x - 0.33, y - 0.22), 0.66, 0.44, color="white", zorder=2.5))
        for name, place in zip(["x₁", "x₂", "h₁", "h₂", "ŷ"], units, strict=True):
            self._write(place + _GAP, name, name[0].replace("ŷ", "p"), name)
        for place, x in zip(_INPUTS, X, strict=True):
            self._write(place - _GAP, number(x, 0), "x", "x")

    def draw(self) -> Caption:
        found = trace(self._theta, X, Y, self.activation)
        W1, b1, W2, b2 = self._theta
        dW1, delta1, dW2, delta2 = found.gradients
        for (i, j), w in np.ndenumerate(W1):
            self._pair(_ON_W1[i, j], f"W1 {i} {j}", ("w", w), ("∂", float(dW1[i, j])), 7)
        for j, unit in enumerate(_HIDDEN):
            self._pair(_ON_W2[j], f"W2 {j}", ("w", W2[j, 0]), ("∂", dW2[j, 0]), 5)
            self._pair(_ON_B1[j], f"b1 {j}", ("b", b1[j]), ("δ", delta1[j]), 6)
            self._write(unit - _GAP, number(found.h[j]), "h", f"h {j}")
        self._pair(_ON_B2, "b2", ("b", b2[0]), ("δ", delta2[0]), 4)
        if self.line >= 2:
            self._write(_OUTPUT - _GAP, number(found.p), "p", "p")
        if self.line >= 3:
            self._write(_OUTPUT + np.array([0, 0.6]), f"L {number(found.loss)}", "loss", "loss")
        description = (
            f"A 2-2-1 network from {self.start.rstrip('s')} weights gives the review "
            f"ŷ = {number(found.p)} and loss {number(found.loss)}, at step {self.steps}."
        )
        panel = html(
            "{}<br>{} is a wire’s weight and {} its gradient. {} is a unit’s error, ∂L/∂z, which "
            "is also the gradient for its bias {}.<br><br>Step: θ ← θ − {} ∇L",
            table([], enumerate(map(html, _LINES), 1), self.line - 1),
            *(symbol("w"), symbol("gradient", "∂"), symbol("gradient", "δ"), symbol("b")),
            symbol("rate", RATE, 1),
        )
        self._explain(found)
        return Caption(self._working(found), description, self._note(found), panel)

    @button("Other random weights")
    def other_weights(self) -> None:
        """Start again, from the next seed's weights."""
        self.move(start="random", seed=self.seed + 1)

    def _note(self, found: Trace) -> str:
        if self.start == "zeros" and not found.h.any():
            return "Every weight and both hidden units are 0, so only ŷ’s bias has a gradient."
        if self.start == "zeros":
            return "The hidden units are copies: equal weights get equal gradients, at every step."
        if self.activation == "relu" and not found.h.any():
            return (
                "Both ReLUs are dead: their scores are negative, so h = 0 and g′ = 0, and only "
                "ŷ’s bias has a gradient. Press Other random weights."
            )
        if self.activation == "relu" and not found.h.all():
            dead = "h₂" if found.h[0] else "h₁"
            return f"{dead} is dead: its score is negative, so its weights have no gradient."
        return ""

    def _explain(self, found: Trace) -> None:
        """Tooltips: each parameter's name and value, and its gradient once that is on show."""
        places = [_ON_W1, _ON_B1, _ON_W2, _ON_B2]
        for names, where, values, gradients, line in zip(
            _NAMES, places, self._theta, found.gradients, (7, 6, 5, 4), strict=True
        ):
            texts = [
                f"{name}: {number(value, 4)}"
                + (f", with gradient {number(gradient, 4)}" if self.line >= line else "")
                for name, value, gradient in zip(names, values.flat, gradients.flat, strict=True)
            ]
            drawing.tooltips(self._axes, where[..., 0], where[..., 1], texts)
        units = [
            f"h{j} = {number(h, 4)}, where g′ = {number(derivative, 4)}"
            for j, h, derivative in zip("₁₂", found.h, found.g_derivative, strict=True)
        ]
        drawing.tooltips(self._axes, _HIDDEN[:, 0], _HIDDEN[:, 1], units)

    def _write(self, place: Array, text: str, colour: str, gid: str) -> None:
        x, y = place
        self._axes.text(x, y, text, color=SYMBOLS[colour], ha="center", va="center", gid=gid)

    def _pair(
        self,
        place: Array,
        gid: str,
        value: tuple[str, float],
        gradient: tuple[str, float],
        line: int,
    ) -> None:
        """A parameter, and under it its gradient once the backward pass has reached `line`."""
        self._write(place + _GAP, f"{value[0]} {number(value[1])}", value[0], gid)
        if self.line >= line:
            text = f"{gradient[0]} {number(gradient[1], 3)}"
            self._write(place - _GAP, text, "gradient", f"gradient {gid}")

    def _working(self, found: Trace) -> str:
        """The lit line with its numbers in, for the upper hidden unit."""
        W1, b1, W2, b2 = self._theta
        dW1, delta1, dW2, delta2 = found.gradients
        x1, x2 = (symbol("x", x, 0) for x in X)
        h1, h2 = (_input("h", h) for h in found.h)
        v1, v2 = (_input("w", w) for w in W2[:, 0])
        w1, w2 = (_input("w", w) for w in W1[:, 0])
        c1, c2, p = _input("b", b1[0]), _input("b", b2[0]), _input("p", found.p)
        d1, d2, g = (_input("gradient", v) for v in (delta1[0], delta2[0], found.g_derivative[0]))
        name = G_NAMES.get(self.activation, self.activation).replace("sigmoid", "σ")
        error1, error2 = html("δ<sup>[1]</sup>"), html("δ<sup>[2]</sup>")
        left, colour, result = [
            (html("h₁ = {}({} × {} + {} × {} + {})", name, x1, w1, x2, w2, c1), "h", found.h[0]),
            (html("ŷ = σ({} × {} + {} × {} + {})", h1, v1, h2, v2, c2), "p", found.p),
            (html("L = −log {}", p), "loss", found.loss),
            (html("{} = ∂L/∂z<sup>[2]</sup> = {} − 1", error2, p), "gradient", delta2[0]),
            (html("From h₁ to ŷ: ∂L/∂w = h₁ {} = {} × {}", error2, h1, d2), "gradient", dW2[0, 0]),
            (
                html("At h₁: {} = {} w g′ = {} × {} × {}", error1, error2, d2, v1, g),
                "gradient",
                delta1[0],
            ),
            (html("From x₁ to h₁: ∂L/∂w = x₁ {} = {} × {}", error1, x1, d1), "gradient", dW1[0, 0]),
        ][self.line - 1]
        return html("{} ≈ {}", left, symbol(colour, result, 3 if colour == "gradient" else 2))


def _input(name: str, value: float) -> str:
    """A number to calculate with: it has more digits than the result, and brackets if negative."""
    return html("({})" if round(value, 4) < 0 else "{}", symbol(name, value, 4))
