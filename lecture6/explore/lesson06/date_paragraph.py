"""Softmax regression on real text: which era is this paragraph from?"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6.authoring import Caption, Explorer, Text, drawing
from lecture6.authoring.caption import html, lines, listed, number, short, table
from lecture6.authoring.theme import CLASS_COLOURS, SYMBOLS
from lecture6.classifiers.softmax import SoftmaxRegression
from lecture6.data import datasets
from lecture6.data.labelled import LabelledTexts
from lecture6.explore.shared import own_data
from lecture6.metrics import confusion_matrix
from lecture6.text.features import TextFeatures

MOST_BARS = 5
OPENING = 33  # the dev paragraph that shows first: one on which the model is right but unsure


@own_data.built_in_once
def _fit(data: Any) -> tuple[TextFeatures, SoftmaxRegression, LabelledTexts]:
    """The features, the trained model, and the dev texts."""
    train, dev = own_data.labelled(data, datasets.address_eras)
    features = TextFeatures((1, 1), min_count=max(1, len(train) // 600))  # 20 for the addresses
    X = features.fit_transform(train.texts)
    return features, SoftmaxRegression(tolerance=0.001).fit(X, train.labels), dev


class DateParagraph(Explorer):
    """Type a paragraph, and softmax regression dates it as part of a State of the Union address.

    Beside it are the words of each era and the confusion matrix. `data=` takes your own texts.
    """

    size = (540, 300)
    text = Text("paragraph", "")

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._features, self._model, dev = _fit(data)
        classes = self._model.classes_.tolist()
        predicted = self._model.predict(self._features.transform(dev.texts))
        self._names = [dev.name(label) for label in classes]
        self._counts = confusion_matrix(dev.labels, predicted, classes)
        controls.setdefault("text", dev.texts[OPENING if data is None else 0])
        super().__init__(**controls)

    def setup(self, figure: Figure) -> None:
        self._bars, matrix = figure.subplots(1, 2, width_ratios=[5, 6])
        shown = min(len(self._counts), MOST_BARS)
        self._bars.set(xlim=(0, 1), ylim=(shown - 0.6, -0.75), yticks=[], xticks=[0, 0.5, 1])
        self._bars.set_xlabel("P(class | text)", color=SYMBOLS["p"])
        self._bars.set_title("this text")
        drawing.confusion_axes(matrix, self._names)
        drawing.confusion(matrix, self._counts, self._names)
        matrix.set_title(f"dev: {self._counts.trace() / self._counts.sum():.0%} right")

    def draw(self) -> Caption:
        names, W, x = self._names, self._model.W, self._features.transform([self.text])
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
            html("{} {:w}", short(self._features.names[j], 14), W[j, top])
            for j in x.indices[np.argsort(-W[x.indices, top])[:4]]
            if W[j, top] > 0
        ]
        largest = html(", ").join(contributions) or "its bias alone"
        more = ", …" if len(shown) < len(p) else ""
        scores, chances = listed(z[shown], 3) + more, listed(p[shown]) + more
        formula = lines(
            html("{:p} = softmax({:z}) = ({:p})", "p", scores, chances),
            html("largest contributions to {}: {}", short(names[top], 16), largest),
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
        return ", ".join(short(self._features.names[j], 14) for j in words)
