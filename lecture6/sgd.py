"""The one training loop. `fit`, an explorer's Play button and your own `for` all drive it."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lecture6._support.inputs import Array, check_number

Theta: TypeAlias = list[Array]  # the parameters, such as [w, b]; updated in place
Gradient: TypeAlias = Callable[[Theta, Array], tuple[float, list[Any]]]  # → cost, gradients
Update: TypeAlias = Callable[[Theta, list[Any]], None]


class Step(NamedTuple):
    """One update: its epoch (from 0), the examples it used, and their cost before it."""

    epoch: int
    batch: Array
    cost: float


def sgd(
    theta: Theta,
    gradient: Gradient,
    update: Update,
    m: int,
    *,
    epochs: int | None = None,
    batch_size: int = 1,
    seed: int = 0,
) -> Iterator[Step]:
    """Train θ on m examples, pausing after every update. With `epochs=None` it never ends.

    `gradient(theta, batch)` returns the mean loss of the examples numbered in `batch`, and a
    gradient for each array in θ. `update(theta, gradients)` is a rule from `lecture6.updates`.
    A batch size of 1 is stochastic descent, and one of m is batch descent.
    """
    check_number("m", m, 1, whole=True)
    check_loop(epochs, batch_size, seed, fewest_epochs=0)
    rng = np.random.default_rng(seed)
    for epoch in count() if epochs is None else range(epochs):
        order = rng.permutation(m) if batch_size < m else np.arange(m)
        for start in range(0, m, batch_size):
            batch = order[start : start + batch_size]
            cost, gradients = gradient(theta, batch)
            update(theta, gradients)
            yield Step(epoch, batch, cost)


def epoch_costs(steps: Iterable[Step], m: int) -> Iterator[float]:
    """The mean loss of each epoch, as it ends. A short last batch counts for less."""
    check_number("m", m, 1, whole=True)
    total, seen = 0.0, 0
    for step in steps:
        total += step.cost * len(step.batch)
        seen += len(step.batch)
        if seen == m:
            yield total / m
            total, seen = 0.0, 0


def run_to_convergence(
    steps: Iterable[Step], m: int, full_cost: Callable[[], float], tolerance: float | None = None
) -> list[float]:
    """Take the steps, or stop once five epochs change the cost by less than the share `tolerance`.

    Returns each epoch's cost. `full_cost()` is the cost of all m examples at the present θ.
    It warns if that ends above where it began, and raises if it is no longer a number.
    """
    costs: list[float] = []
    with np.errstate(all="ignore"):  # the messages below say it better than an overflow warning
        first = full_cost()
        for cost in epoch_costs(steps, m):
            costs.append(cost)
            if tolerance is not None and len(costs) > 5:
                change = np.ptp(costs[-6:])  # the largest less the smallest
                if change <= tolerance * cost or not np.isfinite(cost):
                    break
        last = full_cost()
    remedy = "Use a smaller rate, or scale the features to about the same size."
    if not np.isfinite(last):
        raise ValueError(f"Training diverged: the cost is no longer finite. {remedy}")
    if last > first + 1e-9:  # more than rounding
        message = f"Training diverged: the cost rose from {first:.4g} to {last:.4g}. {remedy}"
        warnings.warn(message, stacklevel=2)
    return costs


def check_loop(epochs: int | None, batch_size: int, seed: int, fewest_epochs: int = 1) -> None:
    """Refuse settings that `sgd` cannot follow."""
    if epochs is not None:
        check_number("epochs", epochs, fewest_epochs, whole=True)
    check_number("batch_size", batch_size, 1, whole=True)
    check_number("seed", seed, whole=True)
