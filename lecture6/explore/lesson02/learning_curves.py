"""Naive Bayes against logistic regression, as the training set grows."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Choice, Explorer, Ladder, Pointer, drawing
from lecture6.authoring.caption import html, lines
from lecture6.authoring.theme import SYMBOLS
from lecture6.data import trained
from lecture6.explore.lesson02._independence import MODELS

CURVES = trained.learning_curves()
SIZES = CURVES["sizes"]


class LearningCurves(Explorer):
    """Drag the number of training reviews, and compare two classifiers' accuracy on new ones.

    The curves stop at `m`. They were measured beforehand, on whole IMDB reviews.
    """

    m = Ladder("training reviews", SIZES[0], SIZES, symbol="x")
    features = Choice("features", "words", list(CURVES["accuracy"]))

    def setup(self, figure: Figure) -> None:
        self._axes = axes = figure.subplots()
        axes.set(xscale="log", xlim=(0.8 * SIZES[0], 1.25 * SIZES[-1]), ylim=(65, 93))
        axes.set_xticks(SIZES, [f"{m:,}" for m in SIZES])
        axes.minorticks_off()
        axes.set(yticks=range(65, 91, 5), ylabel="test accuracy (%)")
        axes.set_xlabel("training reviews (log scale)", color=SYMBOLS["x"])
        axes.grid(axis="y", linewidth=0.5)
        drawing.legend(figure, MODELS)

    def draw(self) -> Caption:
        sizes = SIZES[: SIZES.index(self.m) + 1]
        accuracy = CURVES["accuracy"][self.features]
        # Rounded as shown, so that the lead is their difference on paper too.
        curves = np.round([accuracy[name][: len(sizes)] for name in MODELS], 3) * 100
        drawing.band(self._axes, self.m, SYMBOLS["x"])
        for (name, style), curve in zip(MODELS.items(), curves, strict=True):
            tip = "{name}, {x:,} reviews: {y:.1f}%"
            drawing.curve(self._axes, sizes, curve, name, tip, **style)

        bayes, logistic = curves[:, -1]
        lead = f"{list(MODELS)[int(logistic > bayes)]} is {abs(logistic - bayes):.1f} points ahead"
        scores = "Naive Bayes <b>{:.1f}%</b> &emsp; logistic regression <b>{:.1f}%</b>"
        formula = lines(
            html(scores, bayes, logistic),
            f"So {lead}." if abs(logistic - bayes) >= 0.5 else "They are about level.",
            f"Each was tuned on dev reviews, and tested on {CURVES['test reviews']:,} others.",
        )
        description = (
            f"With {self.m:,} training reviews, Naive Bayes gets {bayes:.1f}% of the test reviews "
            f"right, and logistic regression {logistic:.1f}%."
        )
        return Caption(formula, description)

    def pointer(self, event: Pointer) -> None:
        self.move(m=min(SIZES, key=lambda m: max(m / event.x, event.x / m)))
