"""How logistic and softmax regression are trained; they differ only in their gradient."""

from collections.abc import Callable
from typing import Any, TypeAlias

from lecture6._support.inputs import Array, Matrix, check_number
from lecture6.classifiers.classifier import Classifier, ClassWeight, class_weights
from lecture6.classifiers.solver import Objective, solve
from lecture6.losses import penalty, penalty_gradient
from lecture6.sgd import Theta, check_loop, run_to_convergence, sgd
from lecture6.updates import descend, soft_threshold

CostAndGradient: TypeAlias = Callable[[Matrix, Array, Array, Any, Any], tuple[float, Array, Any]]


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
        class_weight: ClassWeight = None,
    ) -> None:
        self.l2, self.seed, self.l1, self.rate = l2, seed, l1, rate
        self.batch_size, self.epochs, self.tolerance = batch_size, epochs, tolerance
        self.class_weight = class_weight

    def _train(
        self, X: Matrix, y: Array, classes: Array, theta: Theta, formula: CostAndGradient
    ) -> None:
        """Move θ = [W, b] downhill, in place: by SGD if there is a rate, or else by `solve`."""
        for name in ("l2", "l1", "tolerance"):
            check_number(name, getattr(self, name))
        check_loop(self.epochs, self.batch_size, self.seed)
        weights = class_weights(self.class_weight, y, classes)

        def objective(theta: Theta, X: Matrix, y: Array) -> tuple[float, list[Any]]:
            W, b = theta
            loss, dW, db = formula(X, y, W, b, weights[y])
            # L1 is left out of the gradient, since soft-thresholding deals with it.
            return loss + penalty(W, self.l2, self.l1), [dW + penalty_gradient(W, self.l2), db]

        if self.rate is None:
            epochs = self.epochs or 2000
            self.costs_ = solve(
                objective, theta, X, y, self.l2, self.l1, epochs, self.tolerance, weights.max()
            )
        else:
            self.costs_ = self._sgd(objective, theta, X, y, self.rate)

    def _sgd(
        self, objective: Objective, theta: Theta, X: Matrix, y: Array, rate: float
    ) -> list[float]:
        """The lecture's algorithm: for each batch, find the gradient, and step against it."""
        m, epochs, step = len(y), self.epochs or 20, descend(rate)

        def gradient(theta: Theta, batch: Array) -> tuple[float, list[Any]]:
            if len(batch) == m:  # all of X, which needs no copying
                return objective(theta, X, y)
            return objective(theta, X[batch], y[batch])

        def update(theta: Theta, gradients: list[Any]) -> None:
            step(theta, gradients)  # θ ← θ − η ∇L
            if self.l1:
                theta[0][:] = soft_threshold(theta[0], rate * self.l1)

        steps = sgd(
            theta, gradient, update, m, epochs=epochs, batch_size=self.batch_size, seed=self.seed
        )
        return run_to_convergence(steps, m, lambda: objective(theta, X, y)[0], self.tolerance)
