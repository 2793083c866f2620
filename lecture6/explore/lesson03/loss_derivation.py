"""The four lines that lead from −log P(y | x) to the cross-entropy."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Choice, Explorer, Pointer, Slider, Toggle, drawing
from lecture6.authoring.caption import beside, exact, html, lines, number, table
from lecture6.authoring.theme import SYMBOLS
from lecture6.explore.lesson03._likelihood import derivation, true_label_probability
from lecture6.losses import binary_losses

# Each line is filled in twice: with symbols in the table, and with numbers under the picture.
LINES = (
    ("−log({P:p})", "The loss is minus the log of the true label’s probability."),
    (
        "−log({p:p}<sup>{y:y}</sup> × (1 − {p:p})<sup>1 − {y:y}</sup>)",
        "One formula for both labels: a factor with exponent 0 is 1, and drops out.",
    ),
    (
        "−[{y:y} × log({p:p}) + (1 − {y:y}) × log(1 − {p:p})]",
        "The log of a product is a sum of logs, and each exponent comes down in front.",
    ),
    (
        "−[{y:y} × log(σ({z:z})) + (1 − {y:y}) × log(1 − σ({z:z}))]",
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
            axes.axvline(0, **drawing.GUIDE)

    def draw(self) -> Caption:
        p, P = float(sigmoid(self.z)), float(true_label_probability(self.z, self.y))
        values = derivation(self.y, self.z)
        loss = values[self.line - 1]
        for axes, height, name in ((self._top, P, "p"), (self._bottom, loss, "loss")):
            axes.plot([self.z] * 2, [0, height], "--", color=SYMBOLS["z"], gid=f"{name} stem")
            drawing.handle(axes, self.z, height, SYMBOLS[name])
        # The log of a small probability depends on its significant digits, so show five of them.
        places = 4 - int(np.floor(np.log10(min(p, 1 - p))))
        z, output, of_label = exact(self.z), number(p, places), number(P, places)
        model = html("{:p} = σ({:z}) = {:p}", "ŷ", z, output)
        truth = html("{:p} = {} = {:p}", "P(y | x)", "ŷ" if self.y else "1 − ŷ", of_label)
        line = html(LINES[self.line - 1][0], P=of_label, p=output, y=str(self.y), z=z)
        formula = lines(beside(model, truth), html("{:loss} = {} = {:loss.3}", "L", line, loss))
        description = (
            f"Line {self.line} of 4. With y = {self.y} and z = {exact(self.z)}, the true label "
            f"has probability {number(P, 3)}, and every line gives a loss of {number(loss, 3)}."
        )
        return Caption(formula, description, panel=self._table(values))

    def pointer(self, event: Pointer) -> None:
        self.move(z=event.x)

    def _table(self, values: list[float]) -> str:
        rows = []
        for place, ((line, why), value) in enumerate(zip(LINES, values, strict=True), 1):
            line = html(line, P="P(y | x)", p="ŷ", y="y", z="z")
            explained = html('<div style="font-size:1.1em;padding-top:4px">{}</div>{}', line, why)
            loss = html('<span style="white-space:nowrap">{:loss.3}</span>', value)
            rows.append((place, explained, loss))
        return table(["#", "The loss L, and why", "Value"], rows, lit=self.line - 1)
