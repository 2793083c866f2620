"""Four scores to drag, beside the probabilities that the softmax makes of them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6 import activations
from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Explorer, Pointer, Slider, StandIn, drawing
from lecture6.authoring.caption import figures, fraction, html, listed, number, symbol, table
from lecture6.authoring.theme import CLASS_COLOURS, GREY, INK, SYMBOLS

CLASSES = np.arange(4)


class SoftmaxBars(Explorer):
    """Drag four scores and watch their probabilities; shift them all; change the temperature.

    `softmax=` lets your own function set the bars.
    """

    size = (520, 290)
    z0 = Slider("score z₀", 2.0, -4, 4, 0.1, symbol="z")
    z1 = Slider("score z₁", 1.0, -4, 4, 0.1, symbol="z")
    z2 = Slider("score z₂", 0.0, -4, 4, 0.1, symbol="z")
    z3 = Slider("score z₃", -1.0, -4, 4, 0.1, symbol="z")
    shift = Slider("shift c", 0.0, -3, 3, 0.1, symbol="b")
    temperature = Slider("temperature τ", 1.0, 0.1, 5, 0.1, symbol="rate")
    _held = 0  # which bar is in the hand

    def __init__(self, softmax: Callable[..., Any] | None = None, **controls: Any) -> None:
        self._softmax = StandIn("softmax", softmax, activations.softmax)
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._scores, self._probabilities = figure.subplots(1, 2)
        for axes in figure.axes:
            axes.set(xlim=(-0.6, 3.6), xticks=CLASSES, xlabel="class")
        self._scores.set(ylim=(-7.4, 7.4), yticks=range(-6, 7, 2))
        self._scores.set_title("score z + c", color=SYMBOLS["z"])
        self._scores.axhline(0, color=GREY, linewidth=1)
        self._probabilities.set(ylim=(0, 1.03), yticks=[0, 0.25, 0.5, 0.75, 1])
        self._probabilities.set_title("probability p", color=SYMBOLS["p"])
        self._probabilities.axhline(1 / len(CLASSES), **drawing.GUIDE)

    def draw(self) -> Caption:
        z = np.array([self.z0, self.z1, self.z2, self.z3])
        scaled = (z + self.shift) / self.temperature
        p = self._softmax(scaled[None, :])[0]
        for axes, heights in ((self._scores, z + self.shift), (self._probabilities, p)):
            drawing.bars(axes, CLASSES, heights, CLASS_COLOURS[:4], upright=True)
        drawing.handle(self._scores, CLASSES, z + self.shift, INK)
        drawing.tooltips(self._probabilities, CLASSES, p, lambda k: f"class {k}: {number(p[k], 3)}")
        # The working is always the true softmax's. A student's result goes beside it.
        top, true = int(p.argmax()), activations.softmax(scaled)
        exps, total = np.exp(scaled), figures(np.exp(scaled).sum())
        working = fraction(
            html("exp(({:z.1} + {:b.1}) / {:rate.1})", z[top], self.shift, self.temperature),
            html("Σ<sub>j</sub> exp(({:z} + {:b}) / {:rate})", "zⱼ", "c", "τ"),
        )
        numbers = fraction(figures(exps[top]), total)
        formula = html("{:p} = {} = {} = {:p.3}", "p" + "₀₁₂₃"[top], working, numbers, true[top])
        columns = {
            "class": [*CLASSES, "sum"],
            "score": [*(symbol("z", score, 1) for score in z + self.shift), ""],
            "exp" if self.temperature == 1 else "exp(score/τ)": [*map(figures, exps), total],
            "p": [symbol("p", value, 3) for value in [*true, true.sum()]],
        }
        if not np.allclose(p, true, atol=1e-6):
            formula += html(", but yours gives {:p.3}", p[top])
            columns["yours"] = [symbol("p", value, 3) for value in [*p, p.sum()]]
        description = (
            f"Scores of {listed(z + self.shift, 1)} at temperature {self.temperature:g} "
            f"give probabilities of {listed(p)}."
        )
        panel = table(list(columns), zip(*columns.values(), strict=True), lit=top)
        return Caption(formula, description, self._note(p), panel)

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._scores:
            if event.phase == "down":  # keep hold of one bar, even if the hand drifts sideways
                self._held = int(np.clip(round(event.x), 0, 3))
            self.move(**{f"z{self._held}": event.y - self.shift})

    def _note(self, p: Array) -> str:
        if abs(p.sum() - 1) > 1e-3:
            return f"{self._softmax.note} These sum to {number(p.sum(), 3)}, not 1."
        if p.min() < 0:
            return f"{self._softmax.note} One is negative, so it cannot be a probability."
        return self._softmax.note
