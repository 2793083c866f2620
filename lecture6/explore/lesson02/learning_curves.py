"""Naive Bayes against logistic regression, as the training set grows."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Choice, Explorer, Ladder, Pointer, drawing
from lecture6.authoring.caption import html, lines
from lecture6.authoring.theme import SYMBOLS
from lecture6.data import trained
from lecture6.explore.lesson02._independence import MODELS, STYLES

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
        for name, style in zip(MODELS, STYLES, strict=True):
            axes.plot([], [], label=name, **style)
        figure.legend(loc="outside upper center", ncols=2)

    def draw(self) -> Caption:
        sizes = SIZES[: SIZES.index(self.m) + 1]
        accuracy = CURVES["accuracy"][self.features]
        # Rounded as shown, so that the lead is their difference on paper too.
        curves = np.round([accuracy[name][: len(sizes)] for name in MODELS], 3) * 100
        self._axes.axvline(self.m, color=SYMBOLS["x"], linewidth=14, alpha=0.2, zorder=1)
        for name, style, curve in zip(MODELS, STYLES, curves, strict=True):
            self._axes.plot(sizes, curve, gid=name, **style)
            tips = [f"{name}, {m:,} reviews: {a:.1f}%" for m, a in zip(sizes, curve, strict=True)]
            drawing.tooltips(self._axes, sizes, curve, tips)

        bayes, logistic = curves[:, -1]
        lead = f"{MODELS[int(logistic > bayes)]} is {abs(logistic - bayes):.1f} points ahead"
        formula = lines(
            html(
                "Naive Bayes <b>{:.1f}%</b> &emsp; logistic regression <b>{:.1f}%</b>",
                *(bayes, logistic),
            ),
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
