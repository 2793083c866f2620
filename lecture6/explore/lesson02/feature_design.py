"""Choosing templates, a cut-off and a penalty, by their loss and accuracy on the dev set."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Choice, Ladder, Pointer, Toggle, drawing
from lecture6.authoring.caption import beside, html, lines, short, symbol, table
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.classifiers.logistic import LogisticRegression
from lecture6.explore.shared.texts import TextExplorer
from lecture6.losses import binary_losses
from lecture6.text.features import TEMPLATES, TextFeatures

STRENGTHS = (0.00001, 0.0001, 0.001, 0.01, 0.1)
PHRASES = ("words", "+ bigrams", "+ trigrams")
TOP = 8  # features listed for each class
WRITTEN = [np.format_float_positional(strength) for strength in STRENGTHS]
SETS: dict[str, dict[str, Any]] = {
    "training set": {"color": GREY, "marker": "s", "linestyle": "--"},
    "dev set": {"color": SYMBOLS["p"], "marker": "o"},
}


class Result(NamedTuple):
    """What is worth keeping of one trained model."""

    features: int
    used: int  # features whose weight is not 0
    accuracy: list[float]  # in per cent, on the training set and on the dev set
    loss: list[float]  # the mean, without the penalty, on the same two
    strongest: list[list[tuple[str, float]]]  # for each class, features and their weights


class FeatureDesign(TextExplorer):
    """Choose templates, a cut-off and a penalty; see the accuracy, loss and largest weights.

    `data=` takes a labelled file of your own.
    """

    size = (480, 340)
    phrases = Choice("n-grams", "words", PHRASES)
    template = Choice("extra template", "nothing", ["nothing", *TEMPLATES])
    counts = Toggle("counts", False)
    min_count = Ladder("cut-off", 2, [1, 2, 3, 5, 10, 30, 100])
    penalty = Choice("penalty", "L2", ["L2", "L1"])
    price = Ladder("strength λ", STRENGTHS[0], STRENGTHS, symbol="w")

    def _own_defaults(self) -> dict[str, Any]:
        return {"min_count": self._texts.min_count}

    def setup(self, figure: Figure) -> None:
        self._accuracy, self._loss = _, axes = figure.subplots(2, sharex=True)
        self._accuracy.set_ylabel("accuracy (%)")
        axes.set(xlim=(-0.4, len(STRENGTHS) - 0.6), ylabel="mean loss")
        axes.set_xticks(range(len(STRENGTHS)), WRITTEN)
        axes.set_xlabel("regularisation strength λ", color=SYMBOLS["w"])
        for each in figure.axes:
            each.grid(axis="y", linewidth=0.5)
        drawing.legend(figure, SETS, handlelength=3.5)

    def draw(self) -> Caption:
        results, place = self._results(), STRENGTHS.index(self.price)
        accuracy = np.array([result.accuracy for result in results])
        loss = np.array([result.loss for result in results])
        self._accuracy.set_ylim(45 if (accuracy > 46).all() else -6, 106)
        self._loss.set_ylim(-0.08, 1.1 * loss.max(initial=0.8))
        if not results:
            note = f"No feature occurs {self.min_count} times. Lower the cut-off."
            return Caption(lines("0 features", "nothing to train"), note, note)
        _draw_curves(self._accuracy, accuracy, place, "accuracy", "{:.1f}%")
        _draw_curves(self._loss, loss, place, "loss", "loss {:.2f}")

        now, (train, dev), strength = results[place], accuracy[place], WRITTEN[place]
        size = "Σ w² / 2" if self.penalty == "L2" else "Σ |w|"
        scores = beside(
            html("training accuracy <b>{:.1f}%</b>", train),
            html("dev accuracy {:p}", f"{dev:.1f}%"),
            html("dev loss {:p}", now.loss[1]),
        )
        formula = lines(
            html("Training minimises: mean loss + {:w} × {:w}", strength, size),
            html("<b>{:,}</b> features, <b>{:,}</b> with a weight that is not 0", *now[:2]),
            scores,
        )
        description = (
            f"With {now.features:,} features and an {self.penalty} penalty of λ = {strength}, "
            f"accuracy is {train:.0f}% on the training set and {dev:.0f}% on the dev set. "
            f"The dev loss is {now.loss[1]:.2f}."
        )
        return Caption(formula, description, self._note(now), self._table(now))

    def pointer(self, event: Pointer) -> None:
        self.move(price=STRENGTHS[round(event.x)])

    def _results(self) -> list[Result]:
        """A result for each strength of penalty, or none if no feature passes the cut-off."""
        design = self.phrases, self.template, self.counts, self.min_count, self.penalty
        if design not in self._texts.results:
            self.progress("Training at each λ…")
            self._texts.results[design] = self._train()
        return self._texts.results[design]

    def _train(self) -> list[Result]:
        texts, longest = self._texts, 1 + PHRASES.index(self.phrases)
        extra = [self.template] if self.template in TEMPLATES else []
        features = TextFeatures((1, longest), self.min_count, not self.counts, templates=extra)
        try:
            _, X, X_dev = texts.bag_of(features)
        except ValueError:  # the settings are all valid, so the cut-off has left nothing
            return []
        sets = (X, texts.y), (X_dev, texts.dev_y)
        results = []
        for strength in STRENGTHS:
            l2, l1 = (strength, 0) if self.penalty == "L2" else (0, strength)
            model = LogisticRegression(l2, l1=l1, tolerance=1e-3).fit(X, texts.y)
            w, order = model.w, np.argsort(model.w, kind="stable")
            strongest = [
                [(features.names[j], w[j]) for j in order[::-sign][:TOP] if sign * w[j] > 0]
                for sign in (-1, 1)
            ]
            accuracy = [100 * model.score(rows, y) for rows, y in sets]
            loss = [binary_losses(rows @ w + model.b, y).mean() for rows, y in sets]
            results.append(Result(len(w), int(np.count_nonzero(w)), accuracy, loss, strongest))
        return results

    def _table(self, result: Result) -> str:
        columns = [
            [(short(name, 16), symbol("w", weight)) for name, weight in side] + [("", "")] * TOP
            for side in result.strongest
        ]
        rows = [left + right for left, right in zip(*columns, strict=False)][:TOP]
        heads = [self._texts.names[0], "w", self._texts.names[1], "w"]
        return html("<b>The largest weights</b>{}", table(heads, rows))

    def _note(self, result: Result) -> str:
        if self.template == "capitalised" and all(t == t.lower() for t in self._texts.train.texts):
            return "These texts have no capital letters, so this template finds nothing."
        if not result.used:
            return "At this λ every weight is 0: the bias alone decides."
        return self._texts.note


def _draw_curves(axes: Axes, values: Array, place: int, measure: str, shown: str) -> None:
    """`values` has a row for each strength, and columns for the training set and the dev set."""
    drawing.band(axes, place, SYMBOLS["w"])
    for (name, style), curve in zip(SETS.items(), values.T, strict=True):
        drawing.curve(axes, range(len(curve)), curve, f"{name} {measure}", **style)
        tips = [f"λ = {WRITTEN[i]}: {shown.format(v)} on the {name}" for i, v in enumerate(curve)]
        drawing.tooltips(axes, range(len(curve)), curve, tips)
