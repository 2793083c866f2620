"""The sentiment classifier, trained in front of you by mini-batch descent."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Ladder, Setting, Trainer, drawing
from lecture6.authoring.caption import beside, html, lines, number, short, table
from lecture6.authoring.theme import CLASS_COLOURS, SYMBOLS
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.lesson05._descent import gradient_on
from lecture6.explore.shared.texts import TextExplorer
from lecture6.losses import sigmoid_cost_and_error
from lecture6.metrics import confusion_matrix
from lecture6.sgd import sgd
from lecture6.updates import descend

EPOCHS, LOOKS = 20, 5  # a step is a fifth of an epoch, or one update if that is longer
MISTAKES, LONGEST = 5, 5000  # how many texts are quoted, and the most characters of each
STYLES: dict[str, dict[str, Any]] = {
    "train": {"color": CLASS_COLOURS[1]},
    "dev": {"color": CLASS_COLOURS[4], "linestyle": "--"},
}


class SentimentTraining(TextExplorer, Trainer):
    """Train on real reviews: loss, accuracy, confusion matrix and the most confident mistakes.

    A few built-in reviews, unfit for a classroom, are never quoted. `data=` takes your own
    labelled texts, and any of those may be.
    """

    size = (560, 310)
    pace = 8
    rate = Ladder("learning rate η", 0.3, [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30], symbol="rate")
    decay = Ladder("decay d", 0, [0, 0.3, 1, 3, 10], symbol="rate")
    batch_size = Ladder("batch size B", 32, [16, 32, 64, 128, 512])
    steps = Setting(3 * LOOKS)

    def _open(self) -> None:
        texts = self._texts
        self._bag = texts.bag(1, min_count=2 if len(texts.y) > 500 else 1)
        self._names = texts.train.name(0), texts.train.name(1)
        self._quotable = [texts.own or fit_to_project(text) for text in texts.dev.texts]
        super()._open()

    def run(self) -> Iterator[None]:
        X, y = self._bag.X, self._texts.y
        theta = [np.zeros(X.shape[1]), np.zeros(())]
        per_epoch = math.ceil(len(y) / self.batch_size)
        self._epochs: list[float] = []
        self._history: dict[str, list[tuple[float, float]]] = {"train": [], "dev": []}
        self._measure(*theta, updates=0, per_epoch=per_epoch)
        yield
        rule = descend(self.rate, self.decay / per_epoch)
        options = {"epochs": EPOCHS, "batch_size": self.batch_size, "seed": self.seed}
        for t, _ in enumerate(sgd(theta, gradient_on(X, y), rule, len(y), **options), 1):
            if t * LOOKS % per_epoch < LOOKS:
                self._measure(*theta, updates=t, per_epoch=per_epoch)
                yield

    def setup(self, figure: Figure) -> None:
        self._axes = figure.subplot_mosaic([["cost", "matrix"], ["accuracy", "matrix"]])
        cost, accuracy, matrix = (self._axes[name] for name in ("cost", "accuracy", "matrix"))
        cost.set(xlim=(0, EPOCHS), ylim=(0, 1.2), xticks=[])
        cost.locator_params(axis="y", nbins=3, steps=[1, 2, 5, 10])
        cost.set_ylabel("loss", color=SYMBOLS["loss"])
        accuracy.set(xlim=(0, EPOCHS), ylim=(0.4, 1.03), xlabel="epochs", ylabel="accuracy")
        accuracy.set_yticks([0.5, 0.75, 1], ["50%", "75%", "100%"])
        drawing.confusion_axes(matrix, self._names)
        for label in matrix.get_yticklabels():
            label.set(rotation=90, va="center")
        matrix.set_title("dev texts")
        drawing.legend(figure, STYLES, loc="outside upper left")

    def draw(self) -> Caption:
        epochs, costs, axes = self._epochs, {}, self._axes
        for part, history in self._history.items():
            costs[part], accuracies = np.transpose(history)
            for kind, values in ("cost", costs[part]), ("accuracy", accuracies):
                drawing.curve(axes[kind], epochs, values, f"{part} {kind}", lw=2, **STYLES[part])
            drawing.tooltips(axes["cost"], epochs, costs[part], partial(self._about_point, part))
        drawing.make_room(axes["cost"], list(costs.values()), 1.2)
        z, y = self._dev_scores, self._texts.dev_y
        drawing.confusion(axes["matrix"], confusion_matrix(y, z > 0, range(2)), self._names)

        (cost, accuracy), (dev_cost, dev_accuracy) = (rows[-1] for rows in self._history.values())
        formula = beside(
            f"epoch {epochs[-1]:.1f} ({self._updates:,} updates)",
            html("train: loss {:loss}, {:.1%}", cost, accuracy),
            html("dev: loss {:loss}, {:.1%}", dev_cost, dev_accuracy),
        )
        wrong = np.flatnonzero(((z > 0) != y) & self._quotable)
        worst = wrong[np.argsort(-abs(z[wrong]), kind="stable")[:MISTAKES]]
        rows = [[self._mistake(i)] for i in worst]
        panel = table(["Its most confident mistakes"], rows or [["None."]])
        description = (
            f"After {epochs[-1]:.1f} epochs the loss is {number(cost)} on the training texts and "
            f"{number(dev_cost)} on the dev texts, of which {dev_accuracy:.0%} are right."
        )
        return Caption(formula, description, self._note(costs["train"], costs["dev"]), panel)

    def _mistake(self, i: int) -> str:
        """Dev text i, with the word that contributed most towards the wrong class."""
        (features, _, X), y = self._bag, self._texts.dev_y[i]
        side = 1 if y else -1  # the sign that the score should have had
        present = X.indices[X.indptr[i] : X.indptr[i + 1]]
        j = min(present, key=lambda j: side * self._w[j], default=None)
        p = sigmoid(side * self._dev_scores[i])
        verdict = html("Really <b>{}</b>, given probability {:p.3}", short(self._names[y], 14), p)
        if j is not None and side * self._w[j] < 0:
            verdict += html("; misled most by “{}” ({:w})", short(features.names[j]), self._w[j])
        return lines(verdict, short(self._texts.dev.texts[i], LONGEST))

    def _about_point(self, part: str, i: int) -> str:
        loss, accuracy = self._history[part][i]
        return f"{part}, epoch {self._epochs[i]:.1f}: loss {loss:.3f}, accuracy {accuracy:.1%}"

    def _measure(self, w: Any, b: Any, *, updates: int, per_epoch: int) -> None:
        self._updates, self._w, self._dev_scores = updates, w.copy(), self._bag.X_dev @ w + b
        self._epochs.append(updates / per_epoch)
        self._history["train"].append(_scored(self._bag.X @ w + b, self._texts.y))
        self._history["dev"].append(_scored(self._dev_scores, self._texts.dev_y))

    def _note(self, costs: Any, dev_costs: Any) -> str:
        if not self.steps:
            tie = f"Every weight is 0, so ŷ = 0.5, and a tie counts as “{short(self._names[0])}”."
            return f"{self._texts.note} {tie}".strip()
        if costs[-LOOKS:].max() > costs[0] + 1e-9:
            return "The steps overshoot: the loss rose above its start. Lower η, or add decay."
        if dev_costs[-LOOKS:].min() > 1.05 * dev_costs.min():
            return "Overfitting: the dev loss is up, though the training loss is down."
        return self._texts.note


def _scored(z: Array, y: Array) -> tuple[float, float]:
    """The mean loss and the accuracy of scores z, (m,), against labels y, (m,)."""
    return sigmoid_cost_and_error(z, y)[0], float(np.mean((z > 0) == y))
