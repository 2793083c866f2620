"""One example goes forward and its error comes back, with the numbers on the wires."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from lecture6._support.inputs import Array
from lecture6.activations import ACTIVATIONS, sigmoid
from lecture6.authoring import Caption, Choice, Slider, Trainer, button, drawing
from lecture6.authoring.caption import html, number, symbol, table
from lecture6.authoring.theme import FAINT, GREY, SYMBOLS
from lecture6.classifiers.mlp import forward, mlp_cost_and_gradient, random_layers
from lecture6.explore.lesson07._options import G_NAMES
from lecture6.sgd import Theta, sgd
from lecture6.updates import descend

X, Y = np.array([[3.0, 2.0]]), np.array([1])  # the review that the lessons follow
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
_ON_W1 = [[1.1, 1], [1.85, -0.42], [1.85, 0.42], [1.1, -1]]  # where the labels go
_ON_W2, _GAP = (_HIDDEN + _OUTPUT) / 2, np.array([0, 0.125])


class Labels(NamedTuple):
    """How one of θ's arrays is shown: a name and a place for each of its numbers."""

    letter: str  # w or b
    line: int  # at which the backward pass reaches it
    names: list[str]
    places: Any


_LABELS = (
    Labels("w", 7, [f"the weight from x{i} to h{j}" for i in "₁₂" for j in "₁₂"], _ON_W1),
    Labels("b", 6, [f"the bias of h{j}" for j in "₁₂"], _HIDDEN * [1, 1.66]),
    Labels("w", 5, [f"the weight from h{j} to ŷ" for j in "₁₂"], _ON_W2),
    Labels("b", 4, ["the bias of ŷ"], [[4.7, -0.75]]),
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
        yield from sgd(self._theta, self._gradient, descend(RATE), 1)

    def _gradient(self, theta: Theta, _: object = None) -> tuple[float, list[Array]]:
        """The loss and its gradients. For one example, a bias's gradient is its unit's δ."""
        return mlp_cost_and_gradient(theta, X, Y, self.activation)

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xlim=(-0.45, 5.25), ylim=(-1.95, 1.95), xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        for unit in _HIDDEN:
            for other in [*_INPUTS, _OUTPUT]:
                axes.plot(*np.transpose([unit, other]), color=FAINT)
        units = np.array([*_INPUTS, *_HIDDEN, _OUTPUT])
        axes.plot(*units.T, "o", ms=40, mfc="white", mec=GREY, mew=1.5)
        for x, y in [*_ON_W1, *_ON_W2]:  # a gap in each wire, for its numbers
            axes.add_patch(Rectangle((x - 0.33, y - 0.22), 0.66, 0.44, color="white", zorder=2.5))
        for name, place in zip(["x₁", "x₂", "h₁", "h₂", "ŷ"], units, strict=True):
            self._write(place + _GAP, name, name[0].replace("ŷ", "p"), name)
        for place, x in zip(_INPUTS, X[0], strict=True):
            self._write(place - _GAP, number(x, 0), "x", "x")

    def draw(self) -> Caption:
        _, (h,), z = forward(self._theta, X, self.activation)
        p, derivatives = float(sigmoid(z.item())), ACTIVATIONS[self.activation].derivative(h)
        loss, gradients = self._gradient(self._theta)
        for labels, values, gradient in zip(_LABELS, self._theta, gradients, strict=True):
            self._write_parameters(labels, values.ravel(), gradient.ravel())
        for j, unit in enumerate(_HIDDEN):
            self._write(unit - _GAP, number(h[j]), "h", f"h {j}")
            tip = f"h{'₁₂'[j]} = {number(h[j], 4)}, where g′ = {number(derivatives[j], 4)}"
            drawing.tooltips(self._axes, unit[0], unit[1], [tip])
        if self.line >= 2:
            self._write(_OUTPUT - _GAP, number(p), "p", "p")
        if self.line >= 3:
            self._write(_OUTPUT + np.array([0, 0.6]), f"L {number(loss)}", "loss", "loss")
        description = (
            f"A 2-2-1 network from {self.start.rstrip('s')} weights gives the review "
            f"ŷ = {number(p)} and loss {number(loss)}, at step {self.steps}."
        )
        key = (
            "<br>{:w} is a wire’s weight and {:gradient} its gradient. {:gradient} is a unit’s "
            "error, ∂L/∂z, which is also the gradient for its bias {:b}.<br><br>"
            "Step: θ ← θ − {:rate.1} ∇L"
        )
        panel = table([], enumerate(map(html, _LINES), 1), self.line - 1)
        panel += html(key, "w", "∂", "δ", "b", RATE)
        formula = self._working(h, derivatives[0], p, loss, gradients)
        return Caption(formula, description, self._note(h), panel)

    @button("Other random weights")
    def other_weights(self) -> None:
        """Start again, from the next seed's weights."""
        self.move(start="random", seed=self.seed + 1)

    def _note(self, h: Array) -> str:
        if self.start == "zeros" and not h.any():
            return "Every weight and both hidden units are 0, so only ŷ’s bias has a gradient."
        if self.start == "zeros":
            return "The hidden units are copies: equal weights get equal gradients, at every step."
        if self.activation == "relu" and not h.any():
            return (
                "Both ReLUs are dead: their scores are negative, so h = 0 and g′ = 0, and only "
                "ŷ’s bias has a gradient. Press Other random weights."
            )
        if self.activation == "relu" and not h.all():
            dead = "h₂" if h[0] else "h₁"
            return f"{dead} is dead: its score is negative, so its weights have no gradient."
        return ""

    def _write(self, place: Array, text: str, colour: str, gid: str) -> None:
        x, y = place
        self._axes.text(x, y, text, color=SYMBOLS[colour], ha="center", va="center", gid=gid)

    def _write_parameters(self, labels: Labels, values: Array, gradients: Array) -> None:
        """Each parameter, and under it its gradient once the backward pass has reached it."""
        letter, line, names, places = labels
        for name, place, value, gradient in zip(names, places, values, gradients, strict=True):
            self._write(place + _GAP, f"{letter} {number(value)}", letter, name)
            tip = f"{name}: {number(value, 4)}"
            if self.line >= line:
                text = f"{'∂' if letter == 'w' else 'δ'} {number(gradient, 3)}"
                self._write(place - _GAP, text, "gradient", f"gradient for {name}")
                tip += f", with gradient {number(gradient, 4)}"
            drawing.tooltips(self._axes, place[0], place[1], [tip])

    def _working(self, h: Array, derivative: float, p: float, loss: float, gradients: Theta) -> str:
        """The lit line with its numbers in, for the upper hidden unit."""
        W1, b1, W2, b2 = self._theta
        dw1, delta1, dw2, delta2 = (values.flat[0] for values in gradients)
        x1, x2 = (symbol("x", x, 0) for x in X[0])
        h1, h2 = (_input("h", value) for value in h)
        v1, v2 = (_input("w", w) for w in W2[:, 0])
        w1, w2 = (_input("w", w) for w in W1[:, 0])
        c1, c2, output = _input("b", b1[0]), _input("b", b2[0]), _input("p", p)
        d1, d2, g = (_input("gradient", value) for value in (delta1, delta2, derivative))
        name = G_NAMES.get(self.activation, self.activation).replace("sigmoid", "σ")
        e1, e2 = html("δ<sup>[1]</sup>"), html("δ<sup>[2]</sup>")
        return [
            html("h₁ = {}({} × {} + {} × {} + {}) ≈ {:h}", name, x1, w1, x2, w2, c1, h[0]),
            html("ŷ = σ({} × {} + {} × {} + {}) ≈ {:p}", h1, v1, h2, v2, c2, p),
            html("L = −log {} ≈ {:loss}", output, loss),
            html("{} = ∂L/∂z<sup>[2]</sup> = {} − 1 ≈ {:gradient.3}", e2, output, delta2),
            html("From h₁ to ŷ: ∂L/∂w = h₁ {} = {} × {} ≈ {:gradient.3}", e2, h1, d2, dw2),
            html("At h₁: {} = {} w g′ = {} × {} × {} ≈ {:gradient.3}", e1, e2, d2, v1, g, delta1),
            html("From x₁ to h₁: ∂L/∂w = x₁ {} = {} × {} ≈ {:gradient.3}", e1, x1, d1, dw1),
        ][self.line - 1]


def _input(name: str, value: float) -> str:
    """A number to calculate with: it has more digits than the result, and brackets if negative."""
    return html("({})" if round(value, 4) < 0 else "{}", symbol(name, value, 4))
