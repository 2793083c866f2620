"""The same evidence, given to two classifiers again and again."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.wording import count
from lecture6.authoring import Caption, Pointer, Slider, Text, Toggle, drawing
from lecture6.authoring.caption import html, lines, number, short
from lecture6.authoring.theme import GREY, INK, SYMBOLS
from lecture6.explore.lesson02._independence import MODELS, with_copies
from lecture6.explore.shared.texts import TextExplorer
from lecture6.text.tokens import tokenize

MOST = 10


class CopiedFeature(TextExplorer):
    """Copy the feature "contains this word", and compare Naive Bayes with logistic regression.

    With `whole_curves=False` the curves stop at `copies`.
    `data=` takes a labelled file of your own.
    """

    rebuild_on = ("word",)
    copies = Slider("copies", 4, 1, MOST, 1, symbol="x")
    word = Text("word (then Enter)", "best", live=False, symbol="x")
    whole_curves = Toggle("whole curves", True)

    def _own_defaults(self) -> dict[str, Any]:
        """Open on the word whose count is most out of step with the labels."""
        features, X, _ = self._texts.bag(1)
        lean = X.T @ (self._texts.y - self._texts.y.mean())
        return {"word": features.names[np.abs(lean).argmax()]}

    def setup(self, figure: Figure) -> None:
        self._chance, self._stacks = figure.subplots(1, 2, width_ratios=[3, 2])
        self._chance.set(xlim=(0.5, MOST + 0.5), ylim=(-0.05, 1.05), xticks=range(1, MOST + 1))
        self._chance.set_xlabel("copies of the feature", color=SYMBOLS["x"])
        self._chance.set_ylabel(f"P({self._texts.names[1]} | word)", color=SYMBOLS["p"])
        self._stacks.set(xlim=(-0.6, 1.6), title="One block for each copy")
        self._stacks.set_xticks([0, 1], ["Naive Bayes", "logistic"])
        self._stacks.set_ylabel("contribution to the score", color=SYMBOLS["w"])

        features, X, _ = self._texts.bag(1)
        tokens, names, y = tokenize(self.word), features.names, self._texts.y
        self._word = tokens[0] if len(tokens) == 1 and tokens[0] in names else None
        if self._word is None:
            return
        self.progress("Training…")
        x = X[:, [names.index(self._word)]].toarray().ravel()
        self._seen, self._share = int(x.sum()), y[x == 1].mean()
        self._verdicts = [with_copies(x, y, copies) for copies in range(1, MOST + 1)]
        dashed: dict[str, Any] = {"color": INK, "lw": 1.2, "ls": "--"}
        self._chance.axhline(self._share, gid="true", **dashed)
        totals = [0, MOST * self._verdicts[0][0].weight, self._verdicts[0][1].weight]
        self._stacks.set_ylim(min(totals) - 0.2, max(totals) + 0.2)
        self._stacks.axhline(0, color=GREY, linewidth=1)
        drawing.legend(figure, MODELS | {"true share": dashed})

    def draw(self) -> Caption:
        if self._word is None:
            why = f"“{short(self.word)}” is not one of the model's words."
            formula = lines(*(f"{name}: nothing to copy" for name in MODELS), why)
            return Caption(formula, why, "Type one word that is common in the training texts.")
        pair, positive = self._verdicts[self.copies - 1], self._texts.names[1]
        drawing.band(self._chance, self.copies, SYMBOLS["x"])
        shown = self._verdicts[: MOST if self.whole_curves else self.copies]
        formulas = []
        for k, (name, style) in enumerate(MODELS.items()):
            chances, tip = [both[k].p for both in shown], "{name}, feature × {x}: {y:.3f}"
            drawing.curve(self._chance, range(1, len(shown) + 1), chances, name, tip, **style)
            weight, bias, p = pair[k]
            edges, colour = weight * np.arange(self.copies + 1), style["color"]
            self._stacks.fill_between([k - 0.3, k + 0.3], 0, edges[-1], fc=colour, gid=f"stack{k}")
            self._stacks.hlines(edges[1:-1], k - 0.3, k + 0.3, color="white", linewidth=0.7)
            tip = f"{name}: each copy has weight {number(weight, 3)}"
            drawing.tooltips(self._stacks, [k], [edges[-1] / 2], [tip])
            working = "{}: σ({:x.0} × {:w.4} + {:b.4}) = {:p.3}"
            formulas.append(html(working, name, self.copies, weight, bias, p))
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
