"""The four lines that lead from −log P(y | x) to the cross-entropy."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Choice, Explorer, Pointer, Slider, Toggle, drawing
from lecture6.authoring.caption import exact, html, number, symbol, table
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson03._likelihood import derivation, true_label_probability
from lecture6.losses import binary_losses

# Each line is filled in twice: with symbols in the table, and with numbers under the picture.
LINES = (
    ("−log({P})", "The loss is minus the log of the true label’s probability."),
    (
        "−log({p}<sup>{y}</sup> × (1 − {p})<sup>1 − {y}</sup>)",
        "One formula for both labels: a factor with exponent 0 is 1, and drops out.",
    ),
    (
        "−[{y} × log({p}) + (1 − {y}) × log(1 − {p})]",
        "The log of a product is a sum of logs, and each exponent comes down in front.",
    ),
    (
        "−[{y} × log(σ({z})) + (1 − {y}) × log(1 − σ({z}))]",
        "Put in the model: ŷ = σ(z), where z = w·x + b.",
    ),
)


class LossDerivation(Explorer):
    """Step through the derivation of the cross-entropy, for a label y and a score z you choose.

    Each line is worked out by itself, and all four give the same loss.
    With `curves=False` it shows the chosen score alone.
    """

    size = (350, 330)
    rebuild_on = ("y", "curves")
    line = Slider("line of the derivation", 1, 1, 4, 1)
    z = Slider("score z", 0.9, -6, 6, 0.05, symbol="z")
    y = Choice("true label y", 1, (0, 1), symbol="y")
    curves = Toggle("show the curves", True)

    def setup(self, figure: Figure) -> None:
        self._top, self._bottom = top, bottom = figure.subplots(2, sharex=True)
        top.set(xlim=(-6.4, 6.4), ylim=(-0.08, 1.08), yticks=[0, 0.5, 1])
        top.set_ylabel("P(y | x)", color=SYMBOLS["p"])
        bottom.set(ylim=(-0.4, 6.5), yticks=[0, 2, 4, 6], xticks=range(-6, 7, 3))
        bottom.set_ylabel("loss L", color=SYMBOLS["loss"])
        bottom.set_xlabel("score z", color=SYMBOLS["z"])
        if self.curves:
            zs = np.linspace(-6.4, 6.4, 129)
            labels = np.full(len(zs), self.y)
            top.plot(zs, true_label_probability(zs, labels), color=SYMBOLS["p"], gid="probability")
            bottom.plot(zs, binary_losses(zs, labels), color=SYMBOLS["loss"], gid="loss")
        for axes in (top, bottom):
            axes.axvline(0, color=GREY, linewidth=1, linestyle=":")

    def draw(self) -> Caption:
        p, P = float(sigmoid(self.z)), float(true_label_probability(self.z, self.y))
        values = derivation(self.y, self.z)
        loss = values[self.line - 1]
        for axes, height, name in ((self._top, P, "p"), (self._bottom, loss, "loss")):
            axes.plot([self.z] * 2, [0, height], "--", color=SYMBOLS["z"], gid=f"{name} stem")
            drawing.handle(axes, self.z, height, SYMBOLS[name])
        # The log of a small probability depends on its significant digits, so show five of them.
        places = 4 - int(np.floor(np.log10(min(p, 1 - p))))
        formula = html(
            "{} = σ({}) = {} &emsp; {} = {} = {}<br>{} = {} = {}",
            *(symbol("p", "ŷ"), symbol("z", exact(self.z)), symbol("p", p, places)),
            *(symbol("p", "P(y | x)"), "ŷ" if self.y else "1 − ŷ", symbol("p", P, places)),
            symbol("loss", "L"),
            html(
                LINES[self.line - 1][0],
                P=symbol("p", P, places),
                p=symbol("p", p, places),
                y=symbol("y", self.y, 0),
                z=symbol("z", exact(self.z)),
            ),
            symbol("loss", loss, 3),
        )
        description = (
            f"Line {self.line} of 4. With y = {self.y} and z = {exact(self.z)}, the true label "
            f"has probability {number(P, 3)}, and every line gives a loss of {number(loss, 3)}."
        )
        return Caption(formula, description, panel=self._table(values))

    def pointer(self, event: Pointer) -> None:
        self.move(z=event.x)

    def _table(self, values: list[float]) -> str:
        names: dict[str, Any] = {name: symbol(name) for name in "yz"}
        names |= {"p": symbol("p", "ŷ"), "P": symbol("p", "P(y | x)")}
        rows = [
            (
                html("{}", place),
                html(
                    '<div style="font-size:1.1em;padding-top:4px">{}</div>{}',
                    html(line, **names),
                    why,
                ),
                html('<span style="white-space:nowrap">{}</span>', symbol("loss", value, 3)),
            )
            for place, ((line, why), value) in enumerate(zip(LINES, values, strict=True), 1)
        ]
        return table(["#", "The loss L, and why", "Value"], rows, lit=self.line - 1)
