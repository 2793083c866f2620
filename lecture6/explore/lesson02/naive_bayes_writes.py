"""Naive Bayes as a generator: a label, and then words."""

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Slider, drawing
from lecture6.authoring.caption import fraction, html, lines, number, scientific, short, symbol
from lecture6.authoring.theme import GREY, SYMBOLS
from lecture6.classifiers.naive_bayes import NaiveBayes
from lecture6.explore.lesson02._independence import generate, joint
from lecture6.explore.shared.texts import TextExplorer

LONGEST = 10


class NaiveBayesWrites(TextExplorer):
    """Naive Bayes draws a label and then words, and Bayes' rule guesses the label back.

    `data=` takes a labelled file of your own.
    """

    size = (540, 300)
    seed = Slider("text number", 0, 0, 20, 1)
    length = Slider("words drawn", 8, 0, LONGEST, 1, symbol="x")

    def setup(self, figure: Figure) -> None:
        self._features, X, _ = self._texts.bag(1, False)
        self._model = NaiveBayes().fit(X, self._texts.y)
        self._axes = figure.subplots()
        self._axes.set_ylim(LONGEST - 0.4, -0.6)
        self._axes.set_yticks([0], ["\N{EM SPACE}" * 13])  # a blank label keeps room for the words
        self._axes.tick_params(left=False)
        least = self._model.likelihood.min()
        self._axes.set(xscale="log", xlim=(min(least / 2, 0.005), 1.5))
        self._axes.set_xticks([tick for tick in (1e-4, 1e-2, 1) if tick >= min(least, 0.01)])
        drawing.log_ticks(self._axes.xaxis)
        self._axes.set_xlabel("P(word | label)", color=SYMBOLS["p"])
        for k, name in enumerate(self._texts.names):
            self._axes.plot([], [], label=name, **drawing.class_style(k))
        figure.legend(loc="outside upper right", ncols=2)

    def draw(self) -> Caption:
        label, drawn = generate(self._model, self.length, self.seed)
        words = [short(self._features.names[j], 14) for j in drawn]
        rows, chances = np.arange(len(drawn)), self._model.likelihood[drawn]
        self._axes.hlines(rows, *chances.T, color=GREY, linewidth=1)
        for k in (1, 0):
            style = drawing.class_style(k)
            drawing.curve(self._axes, chances[:, k], rows, f"y{k}", ms=9 + 2 * k, **style)
            tips = [
                f"P({word} | {self._texts.names[k]}) = {chance:.6f}"
                for word, chance in zip(words, chances[:, k], strict=True)
            ]
            drawing.tooltips(self._axes, chances[:, k], rows, tips)
        edge, colour = self._axes.get_yaxis_transform(), SYMBOLS["x"]
        for row, word in enumerate(words):
            self._axes.text(-0.02, row, word, transform=edge, ha="right", va="center", color=colour)

        both, name = joint(self._model, drawn), self._texts.names[label]
        p = both[label] / both.sum()
        mine, other = scientific(both[label], 2), scientific(both[1 - label], 2)
        rule = fraction(f"P(x, {name})", f"P(x, {name}) + P(x, {self._texts.names[1 - label]})")
        numbers = fraction(mine, html("{} + {}", mine, other))
        formula = html("{:p} = {} = {} = {:p}", f"P({name} | x)", rule, numbers, p)
        text = " ".join(words)
        panel = lines(
            html("<b>1. Draw a label</b> from P(y):"),
            f"{name}, with probability {number(self._model.prior[label])}",
            "",
            html("<b>2. Draw each word</b> from P(word | {}), whatever came before:", name),
            symbol("x", text or "(no words yet)"),
            "",
            html("<b>3. Multiply</b> all these probabilities:"),
            html("P(x, {}) = {}", name, mine),
        )
        description = (
            f"Naive Bayes draws the label {name} and writes “{text}”. "
            f"From those words, Bayes' rule gives that label probability {number(p)}."
        )
        return Caption(formula, description, self._texts.note, panel)
