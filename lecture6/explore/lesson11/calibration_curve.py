"""A reliability diagram: what a classifier says, against how often it comes true."""

import numpy as np
from matplotlib.figure import Figure

from lecture6 import metrics
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Choice, Slider, drawing
from lecture6.authoring.caption import html, lines
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.explore.shared.texts import BAYES, LOGISTIC, TextExplorer
from lecture6.losses import binary_cross_entropy_with_logits

BINS = 10


class CalibrationCurve(TextExplorer):
    """Group the dev texts by ŷ, and compare each group's mean ŷ with its share of positives.

    Every score is divided by `temperature` first. `data=` takes a labelled file of your own.
    """

    model = Choice("model", BAYES, [LOGISTIC, BAYES])
    temperature = Slider("divide scores by τ", 1.0, 0.2, 6, 0.1, symbol="z")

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
        y, z = self._texts.dev_y, self._texts.dev_scores(self.model) / self.temperature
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
        scores = "mean confidence {:p} &emsp; accuracy {:.1%} &emsp; mean loss {:loss.3}"
        formula = lines(
            html("{:p} = σ(z / {:z.1})", "ŷ", self.temperature),
            html(scores, f"{sure:.1%}", right, binary_cross_entropy_with_logits(z, y)),
        )
        description = (
            f"With τ = {self.temperature:g}, {self.model} is {sure:.0%} sure on average, and "
            f"{right:.0%} right."
        )
        return Caption(formula, description, self._texts.note)
