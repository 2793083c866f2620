"""Update rules for the loop in `sgd`. Each returns a function that moves θ in place.

θ is a list of arrays, such as [w, b], and `gradients` holds the cost's gradient for each.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from lecture6._support.inputs import Array, check_number, check_share
from lecture6.sgd import Theta, Update


def descend(rate: float, decay: float = 0.0) -> Update:
    """Gradient descent: θ ← θ − η ∇L. With `decay`, the rate shrinks: η = rate / (1 + decay t)."""
    check_number("rate", rate, above=True)
    check_number("decay", decay)
    t = count()  # gives 0, 1, 2, …, one for each update

    def update(theta: Theta, gradients: list[Any]) -> None:
        eta = rate / (1 + decay * next(t))
        for values, gradient in zip(theta, gradients, strict=True):
            values -= eta * gradient

    return update


class Rows(NamedTuple):
    """The gradient of a table of which a batch used only a few rows. For the others it is 0."""

    numbers: Array  # (r,), each row once
    slopes: Array  # (r, columns), the gradient for those rows


def descend_rows(rate: float) -> Update:
    """Gradient descent where a gradient may be `Rows`, as that of lesson 9's embeddings is."""
    check_number("rate", rate, above=True)

    def update(theta: Theta, gradients: list[Any]) -> None:
        for values, gradient in zip(theta, gradients, strict=True):
            if isinstance(gradient, Rows):
                values[gradient.numbers] -= rate * gradient.slopes
            else:
                values -= rate * gradient

    return update


def adam(rate: float, beta1: float = 0.9, beta2: float = 0.999) -> Update:
    """Step along the running mean of each gradient, divided by that gradient's usual size.

    So a rare word's weights move as far as a common word's (Kingma and Ba 2015).
    """
    check_number("rate", rate, above=True)
    check_share("beta1", beta1, below=True)
    check_share("beta2", beta2, below=True)
    updates = count(1)
    memory: list[tuple[Array, Array]] = []

    def update(theta: Theta, gradients: list[Any]) -> None:
        t = next(updates)
        if not memory:
            memory.extend((np.zeros_like(values), np.zeros_like(values)) for values in theta)
        # Both running means start at 0; this factor makes up for it.
        eta = rate * (1 - beta2**t) ** 0.5 / (1 - beta1**t)
        for values, gradient, (means, squares) in zip(theta, gradients, memory, strict=True):
            rows: Any = ...  # as an index, this means every row
            if isinstance(gradient, Rows):
                rows, gradient = gradient
            mean, square = means[rows], squares[rows]  # changed in place, as they can be large
            mean *= beta1
            mean += (1 - beta1) * gradient
            square *= beta2
            square += (1 - beta2) * gradient * gradient
            values[rows] -= mean / (np.sqrt(square) + 1e-8) * eta
            if rows is not ...:  # picking rows made copies
                means[rows], squares[rows] = mean, square

    return update


def weight_decay(rule: Update, share: float, every: int = 16) -> Update:
    """Follow `rule`, and shrink each weight by a `share` of itself per update, but not the biases.

    The shrinking is done once in `every` updates, to save a pass over every matrix each time.
    """
    check_share("share", share, below=True)
    check_number("every", every, 1, whole=True)
    updates = count(1)

    def update(theta: Theta, gradients: list[Any]) -> None:
        rule(theta, gradients)
        if share and next(updates) % every == 0:
            for values in theta:
                if values.ndim == 2:
                    values *= (1 - share) ** every

    return update


def soft_threshold(w: Array, amount: Any) -> Array:
    """L1's step: move each weight `amount` towards 0, and stop there. This makes exact zeros."""
    return w - np.clip(w, -amount, amount)


def momentum(rates: Sequence[Any], l1: float = 0.0) -> Update:
    """Nesterov's momentum for whole batches: step downhill, then go on in the same direction.

    `rates` has a rate, or an array of rates, for each array in θ. `l1` is the L1 penalty on θ[0].
    """
    check_number("l1", l1)
    before: Theta = []  # where the last step landed
    run = 0  # steps since the momentum was last dropped

    def update(theta: Theta, gradients: list[Any]) -> None:
        nonlocal before, run
        after = [v - rate * dv for v, rate, dv in zip(theta, rates, gradients, strict=True)]
        if l1:
            after[0] = soft_threshold(after[0], rates[0] * l1)
        moves = [a - b for a, b in zip(after, before or theta, strict=True)]
        # A move uphill means that we overshot: drop the momentum and build it up again.
        parts = zip(theta, after, rates, moves, strict=True)
        uphill = sum(np.sum((v - a) / rate * move) for v, a, rate, move in parts) > 0
        run = 0 if uphill else run + 1
        for values, landed, move in zip(theta, after, moves, strict=True):
            values[...] = landed + run / (run + 3) * move
        before = after

    return update
