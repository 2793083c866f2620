"""How logistic and softmax regression are trained; they differ only in their gradient."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

import numpy as np

from lecture6._support.inputs import Array, Matrix, check_number
from lecture6.classifiers.classifier import Classifier, ClassWeight
from lecture6.classifiers.solver import centred, safe_rates
from lecture6.losses import penalty, penalty_gradient
from lecture6.sgd import Theta, Update, check_loop, run_to_convergence, sgd
from lecture6.updates import descend, momentum, soft_threshold


@dataclass(eq=False, repr=False)
class LinearClassifier(Classifier):
    """Minimises mean loss + l2 / 2 × Σ w² + l1 × Σ |w|, from θ = 0. The bias is not penalised."""

    l2: float = 1e-3
    seed: int = 0
    _: KW_ONLY
    l1: float = 0.0
    rate: float | None = None
    batch_size: int = 32
    epochs: int | None = None
    tolerance: float = 1e-6
    class_weight: ClassWeight = None

    _cost_and_gradient: ClassVar[Any]  # the formula, which each subclass gives
    costs_: list[float] = field(init=False)  # the cost during each epoch

    def _train(self, X: Matrix, y: Array, theta: Theta) -> None:
        """Move θ = [W, b] downhill, in place."""
        for name in ("l2", "l1", "tolerance"):
            check_number(name, getattr(self, name))
        check_loop(self.epochs, self.batch_size, self.seed)
        if self.rate is not None:
            update = descend_with_l1(self.rate, self.l1)
            self._sgd(X, y, theta, update, self.epochs or 20, self.batch_size)
        else:  # not part of the lecture: see `solver`
            W, b = theta
            X, mean, sizes = centred(X)
            rates = safe_rates(X, sizes, W.ndim == 1, self.l2, self._weights.max())
            self._sgd(X, y, theta, momentum(rates, self.l1), self.epochs or 2000, len(y))
            b -= mean @ W  # (x − mean) W + b, as a score of x itself

    def _sgd(
        self, X: Matrix, y: Array, theta: Theta, update: Update, epochs: int, batch_size: int
    ) -> None:
        """The lecture's algorithm: for each batch, find the gradient, and step against it."""
        m = len(y)

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            W, b = theta
            rows, labels = (X, y) if len(batch) == m else (X[batch], y[batch])  # to save a copy
            loss, dW, db = self._cost_and_gradient(rows, labels, W, b, self._weights[labels])
            # L1 is left out of the gradient, since soft-thresholding deals with it.
            return loss + penalty(W, self.l2, self.l1), [dW + penalty_gradient(W, self.l2), db]

        steps = sgd(
            theta, gradient, update, m, epochs=epochs, batch_size=batch_size, seed=self.seed
        )
        self.costs_ = run_to_convergence(
            steps, m, lambda: gradient(theta, np.arange(m))[0], self.tolerance
        )


def descend_with_l1(rate: float, l1: float) -> Update:
    """θ ← θ − η ∇L, and then L1's step for the weights."""
    step = descend(rate)

    def update(theta: Theta, gradients: list[Any]) -> None:
        step(theta, gradients)
        if l1:
            theta[0][:] = soft_threshold(theta[0], rate * l1)

    return update
