"""A softmax over two classes, laid over the sigmoid that it equals."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import sigmoid, softmax
from lecture6.authoring import Caption, Explorer, Slider, Toggle, drawing
from lecture6.authoring.caption import html, lines, number
from lecture6.authoring.theme import CLASS_COLOURS, GREY, INK, SYMBOLS

STYLES: dict[str, dict] = {
    "class 0": {"color": CLASS_COLOURS[0], "linestyle": "-."},
    "class 1": {"color": CLASS_COLOURS[1]},
    "softmax": {"color": CLASS_COLOURS[5], "linewidth": 8},
    "sigmoid": {"color": INK, "linestyle": "--", "linewidth": 1.8},
}


class TwoClassSoftmax(Explorer):
    """Give two classes a weight and a bias each: their softmax is the sigmoid with w = w₁ − w₀."""

    w0 = Slider("weight w₀", -0.5, -2, 2, 0.1, symbol="w")
    b0 = Slider("bias b₀", 1.0, -3, 3, 0.1, symbol="b")
    w1 = Slider("weight w₁", 1.0, -2, 2, 0.1, symbol="w")
    b1 = Slider("bias b₁", -0.5, -3, 3, 0.1, symbol="b")
    subtract = Toggle("subtract z₀ from both", False)

    def setup(self, figure: Figure) -> None:
        self._scores, self._curves = figure.subplots(1, 2)
        for axes in figure.axes:
            axes.set_xlim(-5, 5)
            axes.set_xlabel("feature x", color=SYMBOLS["x"])
        self._scores.set_ylim(-8, 8)
        self._scores.set_ylabel("score z", color=SYMBOLS["z"])
        self._curves.set(ylim=(-0.05, 1.05), yticks=[0, 0.5, 1])
        self._curves.set_ylabel("P(class 1 | x)", color=SYMBOLS["p"])
        self._curves.axhline(0.5, **drawing.GUIDE)
        drawing.legend(figure, STYLES, handlelength=3)

    def draw(self) -> Caption:
        W, biases = np.array([self.w0, self.w1]), np.array([self.b0, self.b1])
        if self.subtract:
            W, biases = W - W[0], biases - biases[0]
        w, b = W[1] - W[0], biases[1] - biases[0]
        xs = np.linspace(-5, 5, 101)
        Z = xs[:, None] * W + biases
        for axes, name, values in (
            (self._scores, "class 0", Z[:, 0]),
            (self._scores, "class 1", Z[:, 1]),
            (self._curves, "softmax", softmax(Z)[:, 1]),
            (self._curves, "sigmoid", sigmoid(w * xs + b)),
        ):
            axes.plot(xs, values, gid=name, **STYLES[name])
        if w and abs(b / w) < 5:
            for axes in (self._scores, self._curves):
                axes.plot([-b / w] * 2, axes.get_ylim(), ":", color=GREY, linewidth=1.5)
        z0, z1 = (html("{:w.1}{:x} + {:b.1}", W[k], "x", biases[k]) for k in (0, 1))
        scores = html("{:z} = {} &emsp; {:z} = {}", "z₀", z0, "z₁", z1)
        rule = html("softmax({0:z}, {1:z})₁ = σ({1:z} − {0:z})", "z₀", "z₁")
        chance = html("{:p} = {} = σ({:w.1}{:x} + {:b.1})", "P(class 1 | x)", rule, w, "x", b)
        formula = lines(scores, chance)
        description = (
            f"The softmax of two straight score lines lies exactly on the sigmoid with "
            f"w = {number(w, 1)} and b = {number(b, 1)}."
        )
        return Caption(formula, description, "" if w else "Equal weights: x makes no difference.")
