"""The multi-layer perceptron, with back-propagation written by hand.

Lesson 7's network comes first. The rest allows any layers: θ is the list [W[1], b[1], W[2], …],
two classes share one sigmoid output, and more get a softmax.
"""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np
from tqdm import tqdm

from lecture6._support.inputs import Array, Matrix, check_number, check_option
from lecture6._support.model import trains
from lecture6.activations import ACTIVATIONS, sigmoid, softmax
from lecture6.classifiers.classifier import Classifier, ClassWeight
from lecture6.classifiers.real_data import features_used, is_wide_and_sparse, standardised
from lecture6.losses import (
    penalty,
    penalty_gradient,
    sigmoid_cost_and_error,
    softmax_cost_and_error,
)
from lecture6.sgd import Step, Theta, check_loop, run_to_convergence, sgd
from lecture6.updates import Rows, adam, descend, descend_rows

PATIENCE = 5  # seconds before a progress bar shows


def one_hidden_layer_gradients(theta: Theta, X: Matrix, y: Array) -> list[Array]:
    """The mean loss's gradients, for a tanh layer and a sigmoid output. X is (m, n); y is (m,)."""
    W1, b1, W2, b2 = theta
    H = np.tanh(X @ W1 + b1)  # forward: (m, units)
    y_hat = sigmoid(H @ W2 + b2)  # (m, 1)
    delta2 = (y_hat - y[:, None]) / len(y)  # backward; dividing by m gives the mean
    delta1 = (delta2 @ W2.T) * (1 - H * H)  # (m, units)
    return [X.T @ delta1, delta1.sum(axis=0), H.T @ delta2, delta2.sum(axis=0)]


def forward(theta: Theta, X: Matrix, activation: str) -> list[Array]:
    """Every layer's values, [X, h[1], h[2], …, Z], with a row per example. Z holds the scores.

    `h.dot(W)` is h @ W, and takes half the time on arrays as small as the playground's.
    """
    g = ACTIVATIONS[activation].g
    *hidden, W_out, b_out = theta
    h = X
    layers = [X]
    for W, b in zip(hidden[::2], hidden[1::2], strict=True):
        h = g(h.dot(W) + b)
        layers.append(h)
    return [*layers, h.dot(W_out) + b_out]


def backward(theta: Theta, layers: list[Array], error: Array, activation: str) -> list[Array]:
    """Back-propagation. Returns the gradient for each array in θ: [dW[1], db[1], dW[2], …].

    `layers` comes from `forward`, and `error` is the output's δ, (ŷ − y) / m.
    """
    derivative = ACTIVATIONS[activation].derivative  # g′(z), worked out from h: 1 − h² for tanh
    X, *hidden, _ = layers
    weights = theta[::2]  # θ without the biases
    delta = error
    gradients: list[Array] = []
    for h in reversed(hidden):
        W = weights.pop()  # the weights that h feeds into
        gradients = [h.T.dot(delta), delta.sum(axis=0), *gradients]  # input × error, for W and b
        delta = delta.dot(W.T) * derivative(h)  # h's own δ
    return [X.T.dot(delta), delta.sum(axis=0), *gradients]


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


@dataclass(eq=False, repr=False)
class MLP(Classifier):
    """A network with the given `hidden` layer sizes. `theta` holds [W[1], b[1], W[2], …].

    `activation` is "tanh", "sigmoid", "hard_tanh", "relu" or "linear"; `update` is "adam" or
    "sgd". With no `epochs` it trains for about 3,000 updates, and for at least three epochs.
    `class_weight` is as in `LogisticRegression`. `fit` standardises features of very unequal
    size. On the sparse features of text it takes two epochs, and a batch's step and penalty touch
    only the weights of that batch's own features.
    """

    hidden: Sequence[int] = (8, 8)
    activation: str = "tanh"
    seed: int = 0
    _: KW_ONLY
    l2: float = 1e-4
    l1: float = 0.0
    update: str = "adam"
    rate: float = 0.01
    batch_size: int = 32
    epochs: int | None = None
    class_weight: ClassWeight = None

    _learned = ("theta", "classes_", "n_features_in_", "columns_", "costs_")
    _predicts_with = ("activation",)
    costs_: list[float] = field(init=False)  # the cost during each epoch

    @trains
    def steps(self, X: Any, y: Any) -> Iterator[Step]:
        """Start afresh, and return the training loop for you to drive, an update at a time."""
        return self._start(*self._begin(X, y))

    def _fit(self, X: Matrix, y: Array) -> None:
        X, centre, spread = standardised(X)
        steps = self._start(X, y)
        total = self._updates
        bar = tqdm(steps, total=total, unit=" updates", delay=PATIENCE, disable=total < 1000)
        self.costs_ = run_to_convergence(bar, len(y), lambda: self._objective(self.theta, X, y)[0])
        # ((x − centre) / spread) W + b is itself a layer, so θ can take x as it comes.
        self.theta[0] /= spread[:, None]
        self.theta[1] -= centre @ self.theta[0]

    def _start(self, X: Matrix, y: Array) -> Iterator[Step]:
        self._check_settings()
        m, n = X.shape
        outputs = 1 if len(self.classes_) == 2 else len(self.classes_)
        self.theta = random_layers([n, *self.hidden, outputs], self.seed)
        self.costs_ = []
        batches = ceil(m / self.batch_size)
        wide = is_wide_and_sparse(X)
        rule = adam if self.update == "adam" else descend_rows if wide else descend
        if self.epochs:
            epochs = self.epochs
        elif wide:  # with thousands of features, a network has all that it needs from two epochs
            epochs = max(2, 200 // batches)
        else:
            epochs = max(3, 3000 // batches)
        self._updates = epochs * batches

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            if not wide:
                return self._objective(theta, X[batch], y[batch])
            # Only the features that this batch holds have a gradient: use just their rows of W[1].
            used, X_batch = features_used(X, batch)
            few = [theta[0][used], *theta[1:]]
            cost, (dW, *others) = self._objective(few, X_batch, y[batch])
            return cost, [Rows(used, dW), *others]

        settings = {"epochs": epochs, "batch_size": self.batch_size, "seed": self.seed}
        return sgd(self.theta, gradient, rule(self.rate), m, **settings)

    def _objective(self, theta: Theta, X: Matrix, y: Array) -> tuple[float, list[Array]]:
        weight = 1 if self.class_weight is None else self._weights[y]
        return mlp_cost_and_gradient(theta, X, y, self.activation, self.l2, self.l1, weight=weight)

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
        check_loop(self.epochs, self.batch_size, self.seed)
