"""Softmax regression on real text: which era is this paragraph from?"""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.authoring import Caption, Explorer, Text, drawing
from lecture6.authoring.caption import html, lines, number, short, symbol, table
from lecture6.authoring.theme import CLASS_COLOURS, SYMBOLS
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.data import datasets
from lecture6.explore.shared import own_data
from lecture6.explore.shared.bags import Bags, bags
from lecture6.metrics import confusion_matrix

MOST_BARS = 5
OPENING = 33  # the dev paragraph that shows first: one on which the model is right but unsure


class Fitted(NamedTuple):
    """A trained model, its confusion matrix on the dev texts, and a text to open on."""

    words: Bags
    model: SoftmaxRegression
    counts: Array
    opening: str


@own_data.built_in_once
def _fit(data: Any) -> Fitted:
    train, dev = own_data.labelled(data, datasets.address_eras)
    words = bags(train, dev, min_count=max(1, len(train) // 600))  # 20 for the addresses
    model = SoftmaxRegression(tolerance=0.001).fit(words.X, words.y)
    counts = confusion_matrix(words.y_dev, model.predict(words.X_dev), range(len(words.names)))
    return Fitted(words, model, counts, dev.texts[OPENING if data is None else 0])


class DateParagraph(Explorer):
    """Type a paragraph, and softmax regression dates it as part of a State of the Union address.

    Beside it are the words of each era and the confusion matrix. `data=` takes your own texts.
    """

    size = (540, 300)
    text = Text("paragraph", "")

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._words, self._model, self._counts, opening = _fit(data)
        controls.setdefault("text", opening)
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._bars, matrix = figure.subplots(1, 2, width_ratios=[5, 6])
        shown = min(len(self._counts), MOST_BARS)
        self._bars.set(xlim=(0, 1), ylim=(shown - 0.6, -0.75), yticks=[], xticks=[0, 0.5, 1])
        self._bars.set_xlabel("P(class | text)", color=SYMBOLS["p"])
        self._bars.set_title("this text")
        drawing.confusion_axes(matrix, self._words.names)
        drawing.confusion(matrix, self._counts, self._words.names)
        matrix.set_title(f"dev: {self._counts.trace() / self._counts.sum():.0%} right")

    def draw(self) -> Caption:
        names, W = self._words.names, self._model.W
        x = self._words.features.transform([self.text])
        z, p = (x @ W + self._model.b)[0], self._model.predict_proba(x)[0]
        ranked = np.argsort(-p, kind="stable")
        top, shown = ranked[0], np.sort(ranked[:MOST_BARS])
        colours = [CLASS_COLOURS[k % len(CLASS_COLOURS)] for k in shown]
        drawing.bars(self._bars, np.arange(len(shown)), p[shown], colours, width=0.4)
        tips = [f"{names[k]}: score {number(z[k])}, probability {p[k]:.3f}" for k in shown]
        drawing.tooltips(self._bars, p[shown], np.arange(len(shown)), tips)
        for place, k in enumerate(shown):
            label = f"{short(names[k], 10)}: {p[k]:.2f}"
            weight = "bold" if k == top else "normal"
            self._bars.text(0.02, place - 0.24, label, va="bottom", weight=weight)

        contributions = [
            html("{} {}", short(self._words.features.names[j], 14), symbol("w", W[j, top]))
            for j in x.indices[np.argsort(-W[x.indices, top])[:4]]
            if W[j, top] > 0
        ]
        formula = lines(
            html(
                "{} = softmax({}) = ({})",
                symbol("p"),
                symbol("z", _listed(z, shown, 3)),
                symbol("p", _listed(p, shown, 2)),
            ),
            html(
                "largest contributions to {}: {}",
                short(names[top], 16),
                html(", ").join(contributions) or "its bias alone",
            ),
        )
        rows = [[html("<b>{}</b> {}", short(names[k], 16), self._heaviest(k))] for k in shown]
        panel = table(["Each class's largest weights"], rows, lit=shown.tolist().index(top))
        panel += html("<br>“{}”", short(self.text, 5000))
        description = (
            f"The most probable class is {short(names[top])}, at {number(p[top], 1)}. The model "
            f"labels {self._counts.trace() / self._counts.sum():.0%} of the dev texts correctly."
        )
        note = "" if x.nnz else "No word here is a feature, so the biases alone decide."
        return Caption(formula, description, note, panel)

    def _heaviest(self, k: int) -> str:
        words = np.argsort(-self._model.W[:, k], kind="stable")[:4]
        return ", ".join(short(self._words.features.names[j], 14) for j in words)


def _listed(values: Array, shown: Array, places: int) -> str:
    listed = ", ".join(number(value, places) for value in values[shown])
    return f"{listed}, …" if len(shown) < len(values) else listed
