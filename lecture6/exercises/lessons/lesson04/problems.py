"""Lesson 4's practice problems, which pick fresh numbers."""

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Mistake, Number, Order, Prediction
from lecture6.exercises.problem_writing import (
    calculation,
    dot,
    faulty_line,
    kind,
    n,
    score_working,
    sigma,
)
from lecture6.exercises.variants import Pick, counts, weights

_SQUARED_ERRORS = "The factor ŷ(1 − ŷ) cancels for cross-entropy, which leaves (ŷ − y) x."


@kind("Gradient descent", "gradient", by_hand=True)
def weight_derivative(pick: Pick) -> Number:
    w, x, (b,), y = weights(pick, 2, 9), counts(pick, 2, 4), weights(pick, 1), pick((0, 1))
    z = dot(w, x) + b
    p = sigma(z)
    dw = (p - y) * x[0]
    return calculation(
        "One partial derivative of the loss",
        f"Logistic regression has w = {n(w)} and b = {n(b)}. An example has x = {n(x)} and "
        f"y = {y}. What is ∂L/∂w₁, the derivative of its cross-entropy loss for the first weight?",
        dw,
        f"z = {score_working(w, x, b)}, so ŷ = σ(z) = {n(p)}.\n"
        f"∂L/∂w₁ = (ŷ − y) x₁ = ({n(p)} − {y}) × {x[0]} = {n(dw)}.",
        Mistake("feature_left_out", "That is ∂L/∂z. Multiply it by the feature x₁.", p - y),
        Mistake("no_sigmoid", "The error is σ(z) − y, not z − y.", (z - y) * x[0]),
        Mistake("extra_sigmoid_slope", _SQUARED_ERRORS, (p - y) * p * (1 - p) * x[0]),
        Mistake("weight_for_feature", "Multiply by the feature, not the weight.", (p - y) * w[0]),
        gain=2 * x[0],
    )


@kind("Gradient descent", "gradient", by_hand=True)
def batch_gradient(pick: Pick) -> Number:
    x, p = counts(pick, 3, 5), [pick(range(1, 10)) / 10 for _ in range(3)]
    y = pick(([1, 0, 1], [0, 1, 1], [1, 0, 0]))
    errors = [a - label for a, label in zip(p, y, strict=True)]
    dw, db = dot(errors, x) / 3, sum(errors) / 3
    return calculation(
        "The gradient of a mini-batch",
        f"Logistic regression with one feature sees three examples, with x = {n(x)}. It predicts "
        f"ŷ = {n(p)}, and the labels are y = {n(y)}. Give the derivatives of the mean "
        "cross-entropy for w and for b, in that order.",
        [dw, db],
        f"The errors ŷ − y are {n(errors)}.\nFor w, the mean of error × feature is "
        f"{n(3 * dw)} / 3 = {n(dw)}.\nFor b, the mean error is {n(3 * db)} / 3 = {n(db)}.",
        Mistake("sum_for_mean", "Those are sums. Divide by the 3 examples.", [3 * dw, 3 * db]),
        Mistake("means_multiplied", "Multiply first, and then average.", [db * sum(x) / 3, db]),
        Mistake("swapped", "Right numbers, wrong order: give w's first.", [db, dw]),
    )


@kind("The gradient, step by step", "ordering", "gradient", core=False, by_hand=True)
def order_the_gradient(pick: Pick) -> Order:
    y = pick((0, 1))
    outer = r"-\frac{1}{\hat y}" if y else r"\frac{1}{1 - \hat y}"
    loss, error = (r"-\ln \hat y", r"(\hat y - 1)") if y else (r"-\ln(1 - \hat y)", r"\hat y")
    dL, dy = r"\frac{\partial L}{\partial \hat y}", r"\frac{\partial \hat y}{\partial z}"
    return Order(
        title="Deriving the gradient",
        task=rf"For $y = {y}$ the loss is $L = {loss}$, where $\hat y = \sigma(z)$. Put the lines "
        "in order, from the derivative that we want to its simplest form.",
        lines=[
            r"$\frac{\partial L}{\partial w_j}$",
            rf"${dL} \cdot {dy} \cdot \frac{{\partial z}}{{\partial w_j}}$",
            rf"${outer} \cdot {dy} \cdot x_j$",
            rf"${outer} \cdot \hat y (1 - \hat y) \cdot x_j$",
            f"${error} x_j$",
        ],
        working="Apply the chain rule, work out each factor, and cancel. This is (ŷ − y) xⱼ.",
        mistakes=[
            Mistake("factors_first", "The chain rule comes before its factors' values.", [2, 1]),
            Mistake("cancelled_first", "Nothing cancels until σ′ = ŷ(1 − ŷ) is in.", [4, 3]),
        ],
    )


def gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    z = X @ w + b
    y_hat = 1 / (1 + np.exp(-z))
    error = y_hat - y
    dw = X.T @ error / len(y)
    db = error.mean()
    return dw, db


@kind("Many examples at once", "faulty line", "gradient", core=False, by_hand=True)
def faulty_gradient(pick: Pick) -> Prediction:
    faults = """
    bias_left_out: The score must include the bias.
        z = X @ w
        z = X @ w - b
    wrong_sigmoid: The sigmoid is 1 / (1 + e⁻ᶻ).
        y_hat = 1 / (1 + np.exp(z))
        y_hat = 1 / 1 + np.exp(-z)
    wrong_error: The error ∂L/∂z is ŷ − y.
        error = y - y_hat
        error = z - y
        error = (y_hat - y) ** 2
    sum_for_mean: The loss is a mean over the examples, so its gradient is too.
        dw = X.T @ error
        db = error.sum()
    """
    job = "the gradient of logistic regression's mean cross-entropy. X has a row for each example"
    return faulty_line(pick, gradient, job, faults)


@kind("Checking with finite differences", "finite differences", core=False, by_hand=True)
def finite_difference(pick: Pick) -> Number:
    w, step, below = pick(range(2, 20)) / 10, pick((0.01, 0.02, 0.05)), pick(range(300, 700)) / 1000
    rise = pick((-1, 1)) * pick(range(4, 40)) / 1000
    slope = rise / (2 * step)
    return calculation(
        "A derivative by finite differences",
        f"The loss is {n(below)} at w = {n(w - step)}, and {n(below + rise)} at w = {n(w + step)}. "
        f"Estimate its derivative at w = {n(w)}.",
        slope,
        f"({n(below + rise)} − {n(below)}) / ({n(w + step)} − {n(w - step)}) = {n(slope)}.",
        Mistake("half_the_distance", "Divide by the whole change in w.", rise / step),
        Mistake("not_divided", "Divide the change in the loss by the change in w.", rise),
        Mistake("upside_down", "The change in the loss goes on top.", 2 * step / rise),
    )
