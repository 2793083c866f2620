"""The sentiment classifier, trained in front of you by mini-batch descent."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Ladder, Setting, Trainer, drawing
from lecture6.authoring.caption import html, number, short, symbol, table
from lecture6.authoring.theme import CLASS_COLOURS, SYMBOLS
from lecture6.data.word_filter import fit_to_project
from lecture6.explore.lesson05._descent import gradient_on, prepared
from lecture6.explore.shared.loss_axis import make_room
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


class SentimentTraining(Trainer):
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

    def __init__(self, data: Any = None, **controls: Any) -> None:
        self._bags, self._texts, self._about = prepared(data)
        self._quotable = [data is not None or fit_to_project(text) for text in self._texts]
        super().__init__(**controls)

    def run(self) -> Iterator[None]:
        X, y = self._bags.X, self._bags.y
        theta = [np.zeros(X.shape[1]), np.zeros(())]
        per_epoch = math.ceil(len(y) / self.batch_size)
        self._history: list[list[float]] = []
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
        drawing.confusion_axes(matrix, self._bags.names)
        matrix.tick_params(axis="y", labelrotation=90)
        for label in matrix.get_yticklabels():
            label.set_verticalalignment("center")
        matrix.set_title("dev texts")
        drawing.legend(figure, STYLES, loc="outside upper left")

    def draw(self) -> Caption:
        epochs, *columns = np.transpose(self._history)
        curves = [(part, kind) for part in STYLES for kind in ("cost", "accuracy")]
        for (part, kind), values in zip(curves, columns, strict=True):
            self._axes[kind].plot(epochs, values, **STYLES[part], lw=2, gid=f"{part} {kind}")
        make_room(self._axes["cost"], columns[::2], 1.2)
        drawing.tooltips(
            self._axes["cost"],
            np.tile(epochs, 2),
            np.concatenate(columns[::2]),
            lambda i: self._about_point(*divmod(i, len(epochs))),
        )
        z, y = self._dev_scores, self._bags.y_dev
        drawing.confusion(
            self._axes["matrix"], confusion_matrix(y, z > 0, range(2)), self._bags.names
        )

        epoch, cost, accuracy, dev_cost, dev_accuracy = self._history[-1]
        formula = html(
            "epoch {} ({:,} updates) &emsp; train: loss {}, {:.1%} &emsp; dev: loss {}, {:.1%}",
            *(number(epoch, 1), self._updates, symbol("loss", cost), accuracy),
            *(symbol("loss", dev_cost), dev_accuracy),
        )
        wrong = np.flatnonzero(((z > 0) != y) & self._quotable)
        worst = wrong[np.argsort(-abs(z[wrong]), kind="stable")[:MISTAKES]]
        rows = [[self._mistake(i)] for i in worst]
        panel = table(["Its most confident mistakes"], rows or [["None."]])
        description = (
            f"After {number(epoch, 1)} epochs the loss is {number(cost)} on the training texts and "
            f"{number(dev_cost)} on the dev texts, of which {dev_accuracy:.0%} are right."
        )
        return Caption(formula, description, self._note(columns[0], columns[2]), panel)

    def _mistake(self, i: int) -> str:
        """Dev text i, with the word that contributed most towards the wrong class."""
        data = self._bags
        side = 1 if data.y_dev[i] else -1  # the sign that the score should have had
        present = data.X_dev.indices[slice(*data.X_dev.indptr[i : i + 2])]
        j = min(present, key=lambda j: side * self._w[j], default=None)
        misled = ""
        if j is not None and side * self._w[j] < 0:
            word = short(data.features.names[j])
            misled = html("; misled most by “{}” ({})", word, symbol("w", self._w[j]))
        return html(
            "Really <b>{}</b>, given probability {}{}<br>{}",
            short(data.names[data.y_dev[i]], 14),
            symbol("p", float(sigmoid(side * self._dev_scores[i])), 3),
            *(misled, short(self._texts[i], LONGEST)),
        )

    def _about_point(self, curve: int, row: int) -> str:
        epoch, *scores = self._history[row]
        loss, accuracy = scores[2 * curve : 2 * curve + 2]
        return f"{list(STYLES)[curve]}, epoch {epoch:.1f}: loss {loss:.3f}, accuracy {accuracy:.1%}"

    def _measure(self, w: Any, b: Any, *, updates: int, per_epoch: int) -> None:
        data, row = self._bags, [updates / per_epoch]
        self._updates, self._w, self._dev_scores = updates, w.copy(), data.X_dev @ w + b
        for z, y in ((data.X @ w + b, data.y), (self._dev_scores, data.y_dev)):
            row += [sigmoid_cost_and_error(z, y)[0], float(np.mean((z > 0) == y))]
        self._history.append(row)

    def _note(self, costs: Any, dev_costs: Any) -> str:
        if not self.steps:
            name = short(self._bags.names[0])
            tie = f"Every weight is 0, so ŷ = 0.5, and a tie counts as “{name}”."
            return f"{self._about} {tie}".strip()
        if costs[-LOOKS:].max() > costs[0] + 1e-9:
            return "The steps overshoot: the loss rose above its start. Lower η, or add decay."
        if dev_costs[-LOOKS:].min() > 1.05 * dev_costs.min():
            return "Overfitting: the dev loss is up, though the training loss is down."
        return self._about
