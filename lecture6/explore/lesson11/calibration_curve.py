"""A reliability diagram: what a classifier says, against how often it comes true."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6 import metrics
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Choice, Explorer, Slider, drawing
from lecture6.authoring.caption import html, lines, symbol
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.lesson11._dev_scores import MODELS, dev_scores
from lecture6.explore.shared.texts import texts_of
from lecture6.losses import binary_cross_entropy_with_logits

BINS = 10


class CalibrationCurve(Explorer):
    """Group the dev texts by ŷ, and compare each group's mean ŷ with its share of positives.

    Every score is divided by `temperature` first. `data=` takes a labelled file of your own.
    """

    model = Choice("model", MODELS[1], MODELS)
    temperature = Slider("divide scores by τ", 1.0, 0.2, 6, 0.1, symbol="z")

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._texts = texts_of(data)
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._curve, self._sizes = figure.subplots(1, 2)
        name, ticks = self._texts.names[1], np.arange(6) / 5
        for axes in self._curve, self._sizes:
            axes.set(xlim=(-0.03, 1.03), xticks=ticks)
            axes.set_xlabel(f"ŷ = P({name})", color=SYMBOLS["p"])
        self._curve.set(ylim=(-0.05, 1.05), ylabel=f"share that are {name}", title="Ten bins")
        self._curve.plot([0, 1], [0, 1], "--", color=GREY, lw=1.2, label="perfectly calibrated")
        self._curve.legend(loc="upper left")
        self._sizes.set(ylim=(0, 1), ylabel="share of the texts", title="The size of each bin")
        self._sizes.set_yticks([0, 0.5, 1], ["0%", "50%", "100%"])

    def draw(self) -> Caption:
        y, z = self._texts.dev_y, dev_scores(self._texts, self.model) / self.temperature
        p = sigmoid(z)
        bins = metrics.calibration(y, p, [0, 1], bins=BINS)
        said, true, counts = bins.confidence, bins.accuracy, bins.counts
        self._curve.plot(said, true, color=SYMBOLS["p"], linewidth=1, gid="bins")
        self._curve.scatter(said, true, 600 * counts / len(y), SYMBOLS["p"], clip_on=False)
        centres = (np.minimum(said * BINS // 1, BINS - 1) + 0.5) / BINS
        drawing.bars(self._sizes, centres, counts / len(y), SYMBOLS["p"], 0.085, upright=True)
        tips = [
            f"{n:,} in this bin: mean ŷ {mean:.2f}, and {share:.0%} are {self._texts.names[1]}"
            for n, mean, share in zip(counts, said, true, strict=True)
        ]
        drawing.tooltips(self._curve, said, true, tips)
        drawing.tooltips(self._sizes, centres, counts / len(y) / 2, tips)

        sure, right = np.maximum(p, 1 - p).mean(), np.mean((z > 0) == y)
        formula = lines(
            html("{} = σ(z / {})", symbol("p", "ŷ"), symbol("z", self.temperature, 1)),
            html(
                "mean confidence {} &emsp; accuracy {:.1%} &emsp; mean loss {}",
                symbol("p", f"{sure:.1%}"),
                *(right, symbol("loss", binary_cross_entropy_with_logits(z, y), 3)),
            ),
        )
        description = (
            f"With τ = {self.temperature:g}, {self.model} is {sure:.0%} sure on average, and "
            f"{right:.0%} right."
        )
        return Caption(formula, description, self._texts.note)
