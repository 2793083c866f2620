"""The multi-layer perceptron, with back-propagation written by hand.

θ is the list [W¹, b¹, W², b², …]. Two classes share one sigmoid output; more get a softmax.
`x.dot(W)` is x @ W; on arrays as small as the playground's, it takes half the time.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np

from lecture6._support.inputs import Array, Matrix, check_number, check_option
from lecture6._support.model import trains
from lecture6.activations import ACTIVATIONS, sigmoid, softmax
from lecture6.classifiers.classifier import Classifier, ClassWeight, class_weights
from lecture6.classifiers.real_data import (
    features_used,
    is_wide_and_sparse,
    standardised,
    with_progress,
)
from lecture6.losses import (
    penalty,
    penalty_gradient,
    sigmoid_cost_and_error,
    softmax_cost_and_error,
)
from lecture6.sgd import Step, Theta, check_descent, epoch_costs, sgd
from lecture6.updates import Rows, adam, descend


def forward(theta: Theta, X: Matrix, activation: str) -> list[Array]:
    """The forward pass. Returns every layer's values, [X, h¹, h², …, Z], with a row per example.

    Each hidden layer is h = g(x W + b), where x is the layer before. Z is the output's scores.
    """
    g = ACTIVATIONS[activation].g
    h, layers = X, [X]
    for i in range(0, len(theta) - 2, 2):  # θ is [W¹, b¹, W², b², …]; the output's come last
        W, b = theta[i], theta[i + 1]
        h = g(h.dot(W) + b)
        layers.append(h)
    W, b = theta[-2], theta[-1]
    return [*layers, h.dot(W) + b]


def backward(theta: Theta, layers: list[Array], error: Array, activation: str) -> list[Array]:
    """Back-propagation. Returns the gradient for each array in θ: [dW¹, db¹, dW², db², …].

    `layers` comes from `forward`, and `error` is the output's δ, (ŷ − y) / m.
    """
    derivative = ACTIVATIONS[activation].derivative  # g′(z), worked out from h: 1 − h² for tanh
    delta = error
    gradients: list[Array] = []
    for i in reversed(range(len(layers) - 1)):
        h, W = layers[i], theta[2 * i]  # layer i's input and weights; θ has two arrays a layer
        dW = h.T.dot(delta)  # input × error, added up over the examples
        db = delta.sum(axis=0)
        gradients = [dW, db, *gradients]
        if i > 0:  # layers[0] is X, which needs no error
            delta = delta.dot(W.T) * derivative(h)  # the layer before's δ = (δ Wᵀ) × g′(z)
    return gradients


def mlp_cost_and_gradient(
    theta: Theta,
    X: Matrix,
    y: Array,
    activation: str,
    l2: float = 0.0,
    l1: float = 0.0,
    *,
    weight: Any = 1,
) -> tuple[float, list[Array]]:
    """The mean loss plus the penalty on the weights, and a gradient for each array in θ."""
    layers = forward(theta, X, activation)
    cost, error = output_cost_and_error(layers[-1], y, weight)
    gradients = backward(theta, layers, error, activation)
    if l2 or l1:
        for W, dW in zip(theta[::2], gradients[::2], strict=True):  # the biases have no penalty
            cost += penalty(W, l2, l1)
            dW += penalty_gradient(W, l2, l1)
    return cost, gradients


def output_probabilities(Z: Array) -> Array:
    """P(y | x), (m, K), from scores Z, (m, 1) or (m, K)."""
    if Z.shape[1] == 1:
        return sigmoid(np.hstack([-Z, Z]))  # [1 − ŷ, ŷ], since 1 − σ(z) = σ(−z)
    return softmax(Z)


def output_cost_and_error(Z: Array, y: Array, weight: Any = 1) -> tuple[float, Array]:
    """The mean loss of scores Z, (m, 1) or (m, K), and the output's δ, in the shape of Z."""
    if Z.shape[1] == 1:
        cost, error = sigmoid_cost_and_error(Z[:, 0], y, weight)
        return cost, error[:, None]
    return softmax_cost_and_error(Z.copy(), y, weight)


def random_layers(sizes: Sequence[int], seed: int) -> Theta:
    """Starting weights. Zeros would leave the hidden units identical for ever.

    The range keeps scores about the same size from layer to layer (Glorot and Bengio 2010).
    """
    rng = np.random.default_rng(seed)
    theta = []
    for inputs, outputs in pairwise(sizes):
        limit = np.sqrt(6 / (inputs + outputs))
        theta += [rng.uniform(-limit, limit, (inputs, outputs)), np.zeros(outputs)]
    return theta


class MLP(Classifier):
    """A network with the given `hidden` layer sizes. `theta` holds [W¹, b¹, W², b², …].

    `activation` is "tanh", "sigmoid", "hard_tanh", "relu" or "linear"; `update` is "adam" or
    "sgd". With no `epochs` it trains for about 3,000 updates, and for at least three epochs.
    `class_weight` is as in `LogisticRegression`. `fit` standardises features of very unequal
    size. On the sparse features of text it takes two epochs, and a batch's step and penalty touch
    only the weights of that batch's own features.
    """

    _learned = ("theta", "classes_", "n_features_in_", "columns_", "costs_")
    _predicts_with = ("activation",)
    costs_: list[float]  # the cost during each epoch

    def __init__(
        self,
        hidden: Sequence[int] = (8, 8),
        activation: str = "tanh",
        seed: int = 0,
        *,
        l2: float = 1e-4,
        l1: float = 0.0,
        update: str = "adam",
        rate: float = 0.01,
        batch_size: int = 32,
        epochs: int | None = None,
        class_weight: ClassWeight = None,
    ) -> None:
        self.hidden, self.activation, self.seed, self.l2, self.l1 = hidden, activation, seed, l2, l1
        self.update, self.rate, self.batch_size, self.epochs = update, rate, batch_size, epochs
        self.class_weight = class_weight

    @trains
    def steps(self, X: Any, y: Any) -> Iterator[Step]:
        """Start afresh, and return the training loop for you to drive, an update at a time."""
        return self._start(*self._begin(X, y))

    def _fit(self, X: Matrix, y: Array, classes: Array) -> None:
        X, centre, spread = standardised(X)
        steps = self._start(X, y, classes)
        with np.errstate(all="ignore"):  # check_descent says it better than an overflow warning
            first = self._cost_and_gradient(X, y)[0]
            self.costs_.extend(epoch_costs(with_progress(steps, self._updates), len(y)))
            check_descent(first, self._cost_and_gradient(X, y)[0])
        # ((x − centre) / spread) W + b is itself a layer, so θ can take x as it comes.
        self.theta[0] /= spread[:, None]
        self.theta[1] -= centre @ self.theta[0]

    def _start(self, X: Matrix, y: Array, classes: Array) -> Iterator[Step]:
        self._check_settings()
        m, n = X.shape
        self._weights = class_weights(self.class_weight, y, classes)
        update = adam(self.rate) if self.update == "adam" else descend(self.rate)
        outputs = 1 if len(classes) == 2 else len(classes)
        self.theta, self.costs_ = random_layers([n, *self.hidden, outputs], self.seed), []
        batches, wide = ceil(m / self.batch_size), is_wide_and_sparse(X)
        # With thousands of features, a network has all that it needs from two epochs.
        epochs = self.epochs or (max(2, 200 // batches) if wide else max(3, 3000 // batches))
        self._updates = epochs * batches

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            if not wide:
                return self._cost_and_gradient(X[batch], y[batch])
            # Only the features that this batch holds have a gradient, so use just their rows of W¹.
            used, X_batch = features_used(X, batch)
            few = [theta[0][used], *theta[1:]]
            cost, (dW, *others) = self._cost_and_gradient(X_batch, y[batch], few)
            return cost, [Rows(used, dW), *others]

        settings = {"epochs": epochs, "batch_size": self.batch_size, "seed": self.seed}
        return sgd(self.theta, gradient, update, m, **settings)

    def _cost_and_gradient(
        self, X: Matrix, y: Array, theta: Theta | None = None
    ) -> tuple[float, list[Array]]:
        weight = 1 if self.class_weight is None else self._weights[y]
        return mlp_cost_and_gradient(
            theta or self.theta, X, y, self.activation, self.l2, self.l1, weight=weight
        )

    def _probabilities(self, X: Matrix) -> Array:
        return output_probabilities(forward(self.theta, X, self.activation)[-1])

    def _check_settings(self) -> None:
        if np.ndim(self.hidden) != 1:
            raise ValueError(f"hidden was {self.hidden!r}; expected layer sizes, such as (8,).")
        for units in self.hidden:
            check_number("each size in hidden", units, 1, whole=True)
        check_option("activation", self.activation, ACTIVATIONS)
        check_option("update", self.update, ("adam", "sgd"))
        check_number("l2", self.l2)
        check_number("l1", self.l1)
        check_number("batch_size", self.batch_size, 1, whole=True)
        if self.epochs is not None:
            check_number("epochs", self.epochs, 1, whole=True)
