"""Stochastic, mini-batch and batch descent on thousands of words, each at its own rate."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecture6._support.inputs import Array
from lecture6.activations import sigmoid
from lecture6.authoring import Caption, Ladder, Trainer, drawing
from lecture6.authoring.caption import html, number, symbol, table
from lecture6.authoring.theme import SYMBOLS
from lecture6.explore.lesson05._descent import RUNNERS, gradient_on, prepared
from lecture6.explore.shared.loss_axis import make_room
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
        data = prepared(None)[0]
        m, n = data.X.shape
        self._thetas = [[np.zeros(n), np.zeros(())] for _ in RUNNERS]
        runs = [
            sgd(theta, gradient, descend(rate), m, batch_size=size, seed=self.seed)
            for theta, gradient, rate, size in zip(
                self._thetas,
                (_gradient_of_one, *[gradient_on(data.X, data.y)] * 2),
                self._rates,
                (1, BATCH, m),
                strict=True,
            )
        ]
        per_epoch = np.array([m, -(-m // BATCH), 1])
        self._updates, self._costs = 0 * per_epoch, []
        for look in range(EPOCHS * LOOKS + 1):
            due = look * per_epoch // LOOKS
            for steps, more in zip(runs, due - self._updates, strict=True):
                list(islice(steps, more))
            self._updates = due
            scores = (data.X @ w + b for w, b in self._thetas)
            self._costs.append([sigmoid_cost_and_error(z, data.y)[0] for z in scores])
            yield

    def setup(self, figure: Figure) -> None:
        self._axes = figure.subplots()
        self._axes.set(xlim=(0, EPOCHS), xticks=range(EPOCHS + 1), ylim=(0, 1), xlabel="epochs")
        self._axes.set_ylabel("mean training loss", color=SYMBOLS["loss"])
        drawing.legend(figure, RUNNERS)

    def draw(self) -> Caption:
        data, costs = prepared(None)[0], np.array(self._costs)
        epochs = np.arange(len(costs)) / LOOKS
        rows = []
        for name, curve, updates, (w, b) in zip(
            RUNNERS, costs.T, self._updates, self._thetas, strict=True
        ):
            style: dict[str, Any] = RUNNERS[name] | {"linewidth": 2.2, "markevery": [-1]}
            self._axes.plot(epochs, curve, **style, clip_on=False, gid=name)
            accuracy = np.mean((data.X_dev @ w + b > 0) == data.y_dev)
            rows.append([name, f"{updates:,}", symbol("loss", curve[-1]), f"{accuracy:.0%}"])
        make_room(self._axes, costs, 1)
        formula = html(
            "{:,} reviews, {:,} words, and mini-batches of {}. The rates are {}, {} and {}.",
            *(*data.X.shape, BATCH, *(symbol("rate", f"{rate:g}") for rate in self._rates)),
        )
        results = ", ".join(f"{n} {number(c)}" for n, c in zip(RUNNERS, costs[-1], strict=True))
        description = f"After {epochs[-1]:.1f} epochs, the training losses are: {results}."
        note = "" if self.steps else "All three start with every weight at 0. Press Play."
        panel = table(["Descent", "Updates", "Loss", "Dev accuracy"], rows)
        return Caption(formula, description, note, panel)


@cache
def _words_of_reviews() -> list[Array]:
    X = prepared(None)[0].X
    return np.split(X.indices, X.indptr[1:-1])


def _gradient_of_one(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
    """`gradient_on` for one review, without the slow step of cutting a row from X."""
    (w, b), words = theta, _words_of_reviews()[batch[0]]
    error = sigmoid(w[words].sum() + b) - prepared(None)[0].y[batch[0]]
    dw = np.zeros_like(w)
    dw[words] = error
    return 0.0, [dw, error]  # the race has no use for the one review's loss
