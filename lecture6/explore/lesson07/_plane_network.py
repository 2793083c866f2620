"""A small network that learns points in the plane, and keeps a record of how it is doing."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from lecture6._support.inputs import Array
from lecture6.classifiers import mlp
from lecture6.metrics import confusion_matrix
from lecture6.sgd import Update, sgd

# Each input feature, under the NumPy expression that computes it.
FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x1": lambda x1, x2: x1,
    "x2": lambda x1, x2: x2,
    "x1**2": lambda x1, x2: x1**2,
    "x2**2": lambda x1, x2: x2**2,
    "x1*x2": lambda x1, x2: x1 * x2,
    "np.sin(x1)": lambda x1, x2: np.sin(x1),
    "np.sin(x2)": lambda x1, x2: np.sin(x2),
}
HUGE = 1e6  # past this, a weight is on its way to overflow


class Score(NamedTuple):
    """How a network does on some points: mean loss, with no penalty, and a confusion matrix."""

    cost: float
    confusion: Array

    @property
    def accuracy(self) -> float:
        """The share of the points that it labels correctly."""
        return float(self.confusion.trace() / self.confusion.sum())


class PlaneNetwork:
    """An MLP whose inputs are `features` of a point (x₁, x₂), with K classes."""

    def __init__(
        self, features: Sequence[str], hidden: Sequence[int], K: int, activation: str, seed: int
    ) -> None:
        self.features, self.K, self.activation, self.seed = features, K, activation, seed
        self.sizes = [len(features), *hidden, 1 if K == 2 else K]
        self.theta = mlp.random_layers(self.sizes, seed)
        self.updates, self.epoch, self.diverged = 0, 0, False

    def inputs(self, points: Array) -> Array:
        """The features, (m, n), of points, (m, 2)."""
        return np.column_stack([FEATURES[name](*points.T) for name in self.features])

    def layers(self, points: Array) -> list[Array]:
        """Every layer's values for points, (m, 2): [X, h[1], h[2], …, Z]."""
        return mlp.forward(self.theta, self.inputs(points), self.activation)

    def score(self, points: Array, y: Array) -> Score:
        """The cost and confusion matrix for points, (m, 2), with class numbers y, (m,)."""
        Z = self.layers(points)[-1]
        predicted = mlp.output_probabilities(Z).argmax(axis=1)
        return Score(
            mlp.output_cost_and_error(Z, y)[0], confusion_matrix(y, predicted, range(self.K))
        )

    def dead_units(self, points: Array) -> int:
        """How many ReLU units give 0 for every one of the points."""
        hidden = self.layers(points)[1:-1] if self.activation == "relu" else []
        return sum(int((~h.any(axis=0)).sum()) for h in hidden)

    def train(
        self,
        points: Array,
        y: Array,
        update: Update,
        *,
        batch_size: int,
        every: int,
        l1: float = 0.0,
        l2: float = 0.0,
    ) -> Iterator[None]:
        """Pause after `every` updates. If the weights explode, keep the last sane ones and end."""
        X = self.inputs(points)

        def gradient(theta: list[Array], batch: Array) -> tuple[float, list[Array]]:
            return mlp.mlp_cost_and_gradient(theta, X[batch], y[batch], self.activation, l2, l1)

        steps = sgd(self.theta, gradient, update, len(y), batch_size=batch_size, seed=self.seed)
        while not self.diverged:
            before = [values.copy() for values in self.theta]
            *_, last = islice(steps, every)
            if all((np.abs(values) < HUGE).all() for values in self.theta):  # false for NaN too
                self.updates, self.epoch = self.updates + every, last.epoch + 1
            else:
                self.theta, self.diverged = before, True
            yield
