"""Stochastic, mini-batch and batch descent on thousands of words, each at its own rate."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array, Matrix
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Ladder, Trainer, drawing
from lecture6.authoring.caption import html, number, symbol, table
from lecture6.authoring.theme import SYMBOLS
from lecture6.explore.lesson05._descent import RUNNERS, gradient_on
from lecture6.explore.shared.texts import texts_of
from lecture6.losses import sigmoid_cost_and_error
from lecture6.sgd import Theta, sgd
from lecture6.updates import descend

EPOCHS, LOOKS, BATCH = 3, 10, 16  # a step is a tenth of an epoch
RATES = [0.01, 0.03, 0.1, 0.3, 0.5, 1, 2, 2.5, 3, 5, 10, 30]


class WordRace(Trainer):
    """Race stochastic, mini-batch and batch descent, with a weight for every word of the reviews.

    Each opens at the learning rate that gives it the lowest training loss at the finish.
    """

    size = (480, 280)
    pace = 6
    stochastic_rate = Ladder("stochastic η", 0.3, RATES, symbol="rate")
    mini_batch_rate = Ladder("mini-batch η", 1, RATES, symbol="rate")
    batch_rate = Ladder("batch η", 2.5, RATES, symbol="rate")

    @property
    def _rates(self) -> tuple[float, float, float]:
        return self.stochastic_rate, self.mini_batch_rate, self.batch_rate

    def run(self) -> Iterator[None]:
        texts = texts_of(None)
        X, y = texts.bag(1).X, texts.y
        m, n = X.shape
        self._thetas = [[np.zeros(n), np.zeros(())] for _ in RUNNERS]
        runs = []
        for theta, rate, size in zip(self._thetas, self._rates, (1, BATCH, m), strict=True):
            gradient = partial(_gradient_of_one, X, y) if size == 1 else gradient_on(X, y)
            runs.append(sgd(theta, gradient, descend(rate), m, batch_size=size, seed=self.seed))
        per_epoch = np.array([m, -(-m // BATCH), 1])
        self._updates, self._costs = 0 * per_epoch, []
        for look in range(EPOCHS * LOOKS + 1):
            due = look * per_epoch // LOOKS
            for steps, more in zip(runs, due - self._updates, strict=True):
                list(islice(steps, more))
            self._updates = due
            self._costs.append([sigmoid_cost_and_error(X @ w + b, y)[0] for w, b in self._thetas])
            yield

    def setup(self, figure: Figure) -> None:
        self._axes = figure.subplots()
        self._axes.set(xlim=(0, EPOCHS), xticks=range(EPOCHS + 1), ylim=(0, 1), xlabel="epochs")
        self._axes.set_ylabel("mean training loss", color=SYMBOLS["loss"])
        drawing.legend(figure, RUNNERS)

    def draw(self) -> Caption:
        texts, costs = texts_of(None), np.array(self._costs)
        _, X, X_dev = texts.bag(1)
        epochs = np.arange(len(costs)) / LOOKS
        rows = []
        for k, (name, style) in enumerate(RUNNERS.items()):
            style = drawing.DOT_AT_END | style | {"linewidth": 2.2}
            drawing.curve(self._axes, epochs, costs[:, k], name, **style)
            (w, b), updates = self._thetas[k], self._updates[k]
            accuracy = np.mean((X_dev @ w + b > 0) == texts.dev_y)
            rows.append([name, f"{updates:,}", symbol("loss", costs[-1, k]), f"{accuracy:.0%}"])
        drawing.make_room(self._axes, costs, 1)
        rates = (f"{rate:g}" for rate in self._rates)
        formula = html("{:,} reviews, {:,} words, and mini-batches of {}. ", *X.shape, BATCH)
        formula += html("The rates are {:rate}, {:rate} and {:rate}.", *rates)
        results = ", ".join(f"{n} {number(c)}" for n, c in zip(RUNNERS, costs[-1], strict=True))
        description = f"After {epochs[-1]:.1f} epochs, the training losses are: {results}."
        note = "" if self.steps else "All three start with every weight at 0. Press Play."
        panel = table(["Descent", "Updates", "Loss", "Dev accuracy"], rows)
        return Caption(formula, description, note, panel)


def _gradient_of_one(X: Matrix, y: Array, theta: Theta, batch: Array) -> tuple[float, list[Any]]:
    """`gradient_on` for one review, without the slow step of cutting a row from X."""
    (w, b), (row,) = theta, batch
    words = X.indices[X.indptr[row] : X.indptr[row + 1]]
    error = sigmoid(w[words].sum() + b) - y[row]
    dw = np.zeros_like(w)
    dw[words] = error
    return 0.0, [dw, error]  # the race has no use for the one review's loss
