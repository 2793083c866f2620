"""How logistic and softmax regression are trained; they differ only in their gradient."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from lecture6.classifiers.base import Classifier
from lecture6.inputs import Array, Matrix, check_number
from lecture6.losses import penalty
from lecture6.sgd import Theta, Update, check_descent, epoch_costs, sgd
from lecture6.updates import descend, momentum, soft_threshold

CostAndGradient: TypeAlias = Callable[[Matrix, Array, Array, Any], tuple[float, Array, Any]]


class LinearClassifier(Classifier):
    """Minimises mean loss + l2 / 2 × Σ w² + l1 × Σ |w|, from θ = 0. The bias is not penalised."""

    costs_: list[float]  # the cost during each epoch

    def __init__(
        self,
        l2: float = 1e-3,
        seed: int = 0,
        *,
        l1: float = 0.0,
        rate: float | None = None,
        batch_size: int = 32,
        epochs: int | None = None,
        tolerance: float = 1e-6,
    ) -> None:
        self.l2, self.seed, self.l1, self.rate = l2, seed, l1, rate
        self.batch_size, self.epochs, self.tolerance = batch_size, epochs, tolerance

    def _train(self, X: Matrix, y: Array, theta: Theta, formula: CostAndGradient) -> None:
        """Move θ = [weights, bias] downhill, in place."""
        for name in ("l2", "l1", "tolerance"):
            check_number(name, getattr(self, name))
        automatic, m = self.rate is None, len(y)
        epochs = (2000 if automatic else 20) if self.epochs is None else self.epochs
        check_number("epochs", epochs, 1, whole=True)
        # Features far from 0 make a ravine. Centring removes it, but would fill a sparse X.
        centre = X.mean(axis=0) if automatic and not sparse.issparse(X) else None
        X = X if centre is None else X - centre

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            rows = (X, y) if len(batch) == m else (X[batch], y[batch])
            loss, dW, db = formula(*rows, *theta)
            return loss + penalty(theta[0], self.l2, self.l1), [dW + self.l2 * theta[0], db]

        update, size = self._rule(X, theta), m if automatic else self.batch_size
        steps = sgd(theta, gradient, update, m, epochs=epochs, batch_size=size, seed=self.seed)
        costs: list[float] = []
        with np.errstate(all="ignore"):  # check_descent says it better than an overflow warning
            first = gradient(theta, np.arange(m))[0]
            for cost in epoch_costs(steps, m):
                costs.append(cost)
                if len(costs) > 5 and not np.ptp(costs[-6:]) > self.tolerance * cost:
                    break
            check_descent(first, gradient(theta, np.arange(m))[0])
        if centre is not None:
            theta[1] -= centre @ theta[0]
        self.costs_ = costs

    def _rule(self, X: Matrix, theta: Theta) -> Update:
        if self.rate is None:
            return momentum(safe_rates(X, theta[0].ndim == 1, self.l2), self.l1)
        step, shrink = descend(self.rate), self.rate * self.l1

        def update(theta: Theta, slopes: list[Any]) -> None:
            step(theta, slopes)
            if shrink:
                theta[0][...] = soft_threshold(theta[0], shrink)

        return update


def safe_rates(X: Matrix, binary: bool, l2: float) -> list[Any]:
    """A rate for each weight, and one for the bias, at which a whole-batch step cannot overshoot.

    Each is 1 / (a bound on how sharply the cost curves). The loss curves by at most 1/4 in a
    sigmoid's score and 1/2 in a softmax's. Weight j moves the score by |xⱼ|, and shares it with
    the example's other features, each measured against its own largest value.
    """
    size = abs(X)
    largest = size.max(axis=0)
    largest = largest.toarray().ravel() if sparse.issparse(largest) else largest
    largest[largest == 0] = 1
    shared = (size @ (1 / largest) + 1) * (1 / 4 if binary else 1 / 2)
    curvature = largest * (size.T @ shared) / X.shape[0] + l2
    rates = 1 / np.where(curvature > 0, curvature, 1)
    return [rates if binary else rates[:, None], 1 / shared.mean()]
