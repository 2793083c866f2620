"""The same evidence, given to two classifiers again and again."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.wording import count
from lecture6.authoring import Caption, Explorer, Pointer, Slider, Text, Toggle, drawing
from lecture6.authoring.caption import html, lines, number, short, symbol
from lecture6.authoring.theme import GREY, INK, SYMBOLS
from lecture6.explore.lesson02._independence import MODELS, STYLES, with_copies
from lecture6.explore.shared.texts import texts_of
from lecture6.text.tokens import tokenize

MOST = 10


class CopiedFeature(Explorer):
    """Copy the feature "contains this word", and compare Naive Bayes with logistic regression.

    With `whole_curves=False` the curves stop at `copies`.
    `data=` takes a labelled file of your own.
    """

    rebuild_on = ("word",)
    copies = Slider("copies", 4, 1, MOST, 1, symbol="x")
    word = Text("word (then Enter)", "best", live=False, symbol="x")
    whole_curves = Toggle("whole curves", True)

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._texts = texts_of(data)
        self._features, self._X = self._texts.bag(1)
        if data is not None:  # open on the word whose count is most out of step with the labels
            lean = self._X.T @ (self._texts.y - self._texts.y.mean())
            controls.setdefault("word", self._features.names[np.abs(lean).argmax()])
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._chance, self._stacks = figure.subplots(1, 2, width_ratios=[3, 2])
        self._chance.set(xlim=(0.5, MOST + 0.5), ylim=(-0.05, 1.05), xticks=range(1, MOST + 1))
        self._chance.set_xlabel("copies of the feature", color=SYMBOLS["x"])
        self._chance.set_ylabel(f"P({self._texts.names[1]} | word)", color=SYMBOLS["p"])
        self._stacks.set(xlim=(-0.6, 1.6), title="One block for each copy")
        self._stacks.set_xticks([0, 1], ["Naive Bayes", "logistic"])
        self._stacks.set_ylabel("contribution to the score", color=SYMBOLS["w"])

        tokens, names, y = tokenize(self.word), self._features.names, self._texts.y
        self._word = tokens[0] if len(tokens) == 1 and tokens[0] in names else None
        if self._word is None:
            return
        self.progress("Training…")
        x = self._X[:, [names.index(self._word)]].toarray().ravel()
        self._seen, self._share = int(x.sum()), y[x == 1].mean()
        self._verdicts = [with_copies(x, y, copies) for copies in range(1, MOST + 1)]
        for name, style in zip(MODELS, STYLES, strict=True):
            self._chance.plot([], [], label=name, **style)
        self._chance.axhline(
            self._share, color=INK, lw=1.2, ls="--", label="true share", gid="true"
        )
        totals = [0, MOST * self._verdicts[0][0].weight, self._verdicts[0][1].weight]
        self._stacks.set_ylim(min(totals) - 0.2, max(totals) + 0.2)
        self._stacks.axhline(0, color=GREY, linewidth=1)
        figure.legend(loc="outside upper center", ncols=3)

    def draw(self) -> Caption:
        if self._word is None:
            why = f"“{short(self.word)}” is not one of the model's words."
            formula = lines(*(f"{name}: nothing to copy" for name in MODELS), why)
            return Caption(formula, why, "Type one word that is common in the training texts.")
        pair, positive = self._verdicts[self.copies - 1], self._texts.names[1]
        self._chance.axvline(self.copies, color=SYMBOLS["x"], linewidth=14, alpha=0.2)
        self._draw_curves(MOST if self.whole_curves else self.copies)
        formulas = []
        for k, (weight, bias, p) in enumerate(pair):
            edges, colour = weight * np.arange(self.copies + 1), STYLES[k]["color"]
            self._stacks.fill_between([k - 0.3, k + 0.3], 0, edges[-1], fc=colour, gid=f"stack{k}")
            self._stacks.hlines(edges[1:-1], k - 0.3, k + 0.3, color="white", linewidth=0.7)
            tip = f"{MODELS[k]}: each copy has weight {number(weight, 3)}"
            drawing.tooltips(self._stacks, [k], [edges[-1] / 2], [tip])
            formulas.append(
                html(
                    "{}: σ({} × {} + {}) = {}",
                    *(MODELS[k], symbol("x", self.copies, 0), symbol("w", weight, 4)),
                    *(symbol("b", bias, 4), symbol("p", p, 3)),
                )
            )
        truth = (
            f"Of {count(self._seen, 'training text')} with “{short(self._word)}”, "
            f"{self._share:.1%} are {positive}."
        )
        copies = "1 copy" if self.copies == 1 else f"{self.copies} copies"
        description = (
            f"{truth} With {copies} Naive Bayes says {number(pair[0].p)}, "
            f"and logistic regression {number(pair[1].p)}."
        )
        return Caption(lines(*formulas, truth), description, self._texts.note)

    def pointer(self, event: Pointer) -> None:
        if event.axes is self._chance:
            self.move(copies=event.x)

    def _draw_curves(self, most: int) -> None:
        copies = range(1, most + 1)
        for k, name in enumerate(MODELS):
            chances = [pair[k].p for pair in self._verdicts[:most]]
            self._chance.plot(copies, chances, gid=name, **STYLES[k])
            tips = [f"{name}, feature × {n}: {number(p, 3)}" for n, p in enumerate(chances, 1)]
            drawing.tooltips(self._chance, copies, chances, tips)
