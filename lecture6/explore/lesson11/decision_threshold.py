"""Precision and recall, as the threshold moves through a classifier's probabilities."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure

from lecture6 import metrics
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Ladder, Pointer, Slider, drawing
from lecture6.authoring.caption import beside, fraction, html, lines, short, table
from lecture6.authoring.theme import FAINT, GREY, INK, SYMBOLS
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.shared.texts import LOGISTIC, TextExplorer

SHARES = (0.08, 0.25, 0.5)
THRESHOLDS = np.arange(101) / 100
NEAREST = 2  # how many texts are quoted from each side of the threshold


class DecisionThreshold(TextExplorer):
    """Drag the threshold: the confusion matrix, precision, recall, and the texts that change sides.

    The model is logistic regression. `share` leaves out positive dev texts until they are at most
    that share of all. `data=` takes a labelled file of your own.
    """

    size = (500, 310)
    rebuild_on = ("share",)
    threshold = Slider("threshold", 0.5, 0, 1, 0.01, symbol="p")
    share = Ladder("positive share", 0.5, SHARES, labels={s: f"{s:.0%}" for s in SHARES})

    def setup(self, figure: Figure) -> None:
        self.progress("Training…")
        negative, positive = (np.flatnonzero(self._texts.dev_y == k) for k in (0, 1))
        kept = max(1, round(len(negative) * self.share / (1 - self.share)))
        self._rows = np.concatenate([negative, positive[:kept]])
        self._y = self._texts.dev_y[self._rows]
        self._p = sigmoid(self._texts.dev_scores(LOGISTIC)[self._rows])

        self._strip, self._curve = figure.subplots(1, 2, width_ratios=[3, 2])
        self._strip.set(xlim=(-0.03, 1.03), ylim=(1.45, -0.62), xticks=[0, 0.5, 1])
        self._strip.set_yticks([0, 1], self._texts.names, rotation=90, va="center")
        self._strip.set_xlabel(f"ŷ = P({self._texts.names[1]})", color=SYMBOLS["p"])
        self._strip.set(ylabel="gold label", title="Each mark is a text")
        self._strip.axhline(0.38, color=FAINT, linewidth=1)
        heights = self._y + np.random.default_rng(0).uniform(-0.3, 0.3, len(self._y))
        drawing.points(self._strip, np.column_stack([self._p, heights]), self._y, markersize=4.5)
        drawing.tooltips(self._strip, self._p, heights, self._about)

        self._curve.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xlabel="recall", ylabel="precision")
        self._curve.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], title="Every threshold")
        useful = THRESHOLDS[self._p.max() > THRESHOLDS]  # above these, precision is 0 / 0
        recall, precision = np.reshape([self._scores(t)[:2] for t in useful], (-1, 2)).T
        self._curve.plot(recall, precision, color=GREY, linewidth=1.8, gid="curve")
        tips = [f"threshold {t:.2f}" for t in useful]
        drawing.tooltips(self._curve, recall, precision, tips)

    def draw(self) -> Caption:
        t, y = self.threshold, self._y
        (TN, FP), (FN, TP) = metrics.confusion_matrix(y, self._called(t), [0, 1]).tolist()
        R, P, F1 = self._scores(t)
        self._strip.axvline(t, color=INK, linewidth=1.8)
        drawing.handle(self._strip, t, 0.38, SYMBOLS["p"])
        for height, left, right in (0.55, f"FN {FN}", f"TP {TP}"), (-0.45, f"TN {TN}", f"FP {FP}"):
            self._strip.text(0, height, left, ha="left", va="center", weight="bold")
            self._strip.text(1, height, right, ha="right", va="center", weight="bold")
        if TP + FP:
            self._curve.plot(R, P, "o", color=SYMBOLS["p"], markersize=10, gid="here")

        accuracy, baseline = (TP + TN) / len(y), max(y.mean(), 1 - y.mean())
        scores = beside(
            html("precision = {} = {:.2f}", fraction(TP, f"{TP} + {FP}"), P),
            html("recall = {} = {:.2f}", fraction(TP, f"{TP} + {FN}"), R),
            f"F₁ = {F1:.2f}",
        )
        guessing = f"always saying the commoner class gets {baseline:.1%}"
        formula = lines(scores, f"accuracy {accuracy:.1%}; {guessing}")
        description = (
            f"Of {len(y):,} dev texts, {y.mean():.0%} are {self._texts.names[1]}. At threshold "
            f"{t:.2f}, precision is {P:.2f}, recall is {R:.2f} and accuracy is {accuracy:.0%}."
        )
        nothing = "No text is above the threshold, so precision is 0 / 0, which counts as 0."
        return Caption(formula, description, self._texts.note if TP + FP else nothing, self._near())

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._strip:
            self.move(threshold=event.x)

    def _called(self, threshold: float) -> Any:
        return (self._p > threshold).astype(int)

    def _scores(self, threshold: float) -> list[float]:
        """Recall, precision and F₁ of the positive class."""
        called = self._called(threshold)
        return [f(self._y, called, 1) for f in (metrics.recall, metrics.precision, metrics.f1)]

    def _near(self) -> Markup:
        """The texts that a small move of the threshold would put on the other side."""
        nearest = np.argsort(abs(self._p - self.threshold), kind="stable")
        rows = []
        for above, wrong, right in (True, "FP", "TP"), (False, "FN", "TN"):
            side = nearest[(self._p[nearest] > self.threshold) == above]
            for i in [i for i in side[: 4 * NEAREST] if self._quote(i)][:NEAREST]:
                cell = right if self._y[i] == above else wrong
                rows.append([html("<b>{}</b> {:p.3} {}", cell, self._p[i], self._quote(i))])
        return table(["Next to change sides"], rows)

    def _about(self, i: int) -> str:
        return f"{self._texts.names[self._y[i]]}, ŷ = {self._p[i]:.3f} {self._quote(i)}"

    def _quote(self, i: int) -> str:
        text = self._texts.dev.texts[self._rows[i]]
        return f"“{short(text, 400)}”" if self._texts.own or fit_to_project(text) else ""
