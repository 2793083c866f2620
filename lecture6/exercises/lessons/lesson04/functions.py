"""Lesson 4's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, mistakes_in
from lecture6.exercises.common_mistakes import SWAPPED


def logistic_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    z = X @ w + b  # (m,)
    p = 1 / (1 + np.exp(-z))  # (m,): each example's ŷ
    error = p - y  # (m,)
    dw = X.T @ error / len(y)  # (n,): the mean of error × feature, for each feature
    db = error.mean()  # the bias's feature is always 1
    return dw, db


def _batches(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[3.0, 2.0]]), np.array([1]), np.zeros(2), 0.0
    yield np.array([[1.0, 4.0]]), np.array([0]), np.array([1.0, 0.0]), 1.0
    yield np.array([[2.0], [-1.0], [3.0]]), np.array([1, 0, 1]), np.array([0.5]), 0.0
    # On a square X, a missing transpose gives a wrong number, where elsewhere it only raises.
    yield np.array([[3.0, 2.0], [0.0, 1.0]]), np.array([1, 0]), np.array([0.5, -1.0]), 0.3
    for m, n in ((3, 2), (4, 6), (5, 5), (20, 3)):
        X, y = rng.uniform(-2, 3, (m, n)).round(1), rng.permutation(m) % 2
        yield X, y, rng.uniform(-1, 1, n).round(1), round(rng.uniform(0.2, 1), 1)


_MISTAKES_IN_THE_ERROR = """
sign: You have y − ŷ, which points downhill. The gradient points uphill: it uses ŷ − y.
    error = y - p
extra_sigmoid_slope: You have an extra σ′ = ŷ(1 − ŷ), which gives the gradient of squared error.
With cross-entropy that factor cancels, and leaves ŷ − y.
    error = (p - y) * p * (1 - p)
    error = 2 * (p - y) * p * (1 - p)
no_sigmoid: You subtract y from the score. Put the score through the sigmoid first: σ(z) − y.
    p = z
exponent_sign: Your sigmoid is back to front. It is 1 / (1 + exp(−z)), with the minus on all of z.
    p = 1 / (1 + np.exp(z))
sigmoid_brackets: Your sigmoid is missing the brackets round 1 + exp(−z).
    p = 1 / 1 + np.exp(-z)
hard_threshold: You use the predicted label, 0 or 1. The gradient needs the probability, σ(z).
    p = z > 0
    p = z >= 0
label_inside_sigmoid: A bracket is out of place: you have σ(z − y), and the error is σ(z) − y.
    error = sigmoid(z - y)
labels_ignored: The labels play no part in your gradient. The error is ŷ − y.
    error = p
    error = p - 1
    error = p * (1 - p)
labels_swapped: You compare ŷ with 1 − y. ŷ is P(Y=1 | x), so compare it with y.
    error = p - (1 - y)
negative_term_dropped: Examples with y = 0 add nothing to your gradient. Their error is ŷ − 0.
    error = y * (p - 1)
error_loses_sign: You square the error, or take its size. Its sign says which way to go: keep ŷ − y.
    error = abs(p - y)
    error = (p - y) ** 2
loss_for_error: You use each example’s loss. The gradient needs its derivative, ∂L/∂z = ŷ − y.
    error = -(y * np.log(p) + (1 - y) * np.log(1 - p))
chain_link_missing: You stop at ∂L/∂ŷ. Multiply by ∂ŷ/∂z = ŷ(1 − ŷ), which leaves ŷ − y.
    error = (p - y) / (p * (1 - p))
wrong_activation: Your probabilities do not come from the sigmoid, 1 / (1 + exp(−z)).
    p = np.tanh(z)
    p = softmax(z)
    p = sigmoid(sigmoid(z))
bias_left_out: The bias is missing from your score: z = X @ w + b.
    z = X @ w
bias_sign: Your score subtracts the bias. Check the brackets: it is exp(-(X @ w + b)).
    z = X @ w - b
bias_misplaced: The bias is in the wrong place. Add it once, inside the sigmoid: σ(X @ w + b).
    p = sigmoid(X @ w) + b
    z = X @ (w + b)
    z = (X * w + b).sum(axis=1)
"""

_MISTAKES_IN_THE_REST = f"""
sum_for_mean: Your gradient is the sum over examples; J is their mean. Divide both by m.
    dw = X.T @ error; db = error.sum()
wrong_count: You divide by something other than the number of examples, m = len(y). X is (m, n).
    dw = X.T @ error / len(w); db = error.sum() / len(w)
    dw = X.T @ error / len(w)
    dw = X.T @ error / X.size; db = error.sum() / X.size
    dw = X.T @ error / (len(y) - 1); db = error.sum() / (len(y) - 1)
features_left_out: dw does not use the features. The derivative for wⱼ is the error times xⱼ.
    dw = error.mean()
    dw = np.full(len(w), error.mean())
    dw = error / len(y)
weights_for_features: You multiply the error by w. Since ∂z/∂wⱼ = xⱼ, multiply it by the features.
    dw = error.mean() * w
means_multiplied: You average before you multiply. Each example’s error goes with its own features.
    dw = X.mean(axis=0) * error.mean()
    dw = X.sum(axis=0) * error.mean()
wrong_axis: dw is averaged over the features. Average over examples only: one entry for each weight.
    dw = (X * error[:, None]).mean(axis=1)
    dw = (X * error[:, None]).mean()
    dw = (X.T @ error).mean()
    dw = (X.T @ error).sum() / len(y)
not_averaged: You return a gradient for each example. Take their mean, so dw is (n,) and db is a
number.
    db = error
    db = error / len(y)
    dw = X * error[:, None]
    dw = X * error[:, None]; db = error
bias_slope: dw is right, but db is not. The bias’s feature is always 1, so db is the mean error.
    db = 0.0
    db = 1.0
    db = b
    db = error.mean() * b
    db = dw.mean()
    db = dw.sum()
one_example_only: Only one example counts. Add up with += inside the loop, and return after it.
    dw = X[0] * error[0]; db = error[0]
    dw = X[0] * error[0]
    dw = X[0] * error[0] / len(y); db = error[0] / len(y)
    dw = X[0] * error[0] / len(y)
    dw = X[-1] * error[-1]; db = error[-1]
    dw = X[-1] * error[-1]
    dw = X[-1] * error[-1] / len(y); db = error[-1] / len(y)
    dw = X[-1] * error[-1] / len(y)
transposed: A product has X the wrong way round. X is (m, n), so the scores are X @ w, and the
gradient needs X.T @ error.
    dw = X @ error / len(y)
    dw = np.dot(X, error) / len(y)
    dw = np.dot(error, X.T) / len(y)
    z = w @ X + b
    z = np.dot(w, X) + b
    z = X.T @ w + b
    z = np.dot(X.T, w) + b
elementwise_product: You use * where a matrix product is needed. The scores are X @ w + b, and the
gradient needs X.T @ error.
    dw = (X * error).mean(axis=0)
    dw = (error * X).mean(axis=0)
    dw = X.T * error / len(y)
    z = X * w + b
broadcast: A column, (m, 1), met a flat array, (m,), and NumPy broadcast the error to a matrix.
Keep ŷ and y both flat.
    error = p - y[:, None]
    error = p[:, None] - y
one_number_only: math.exp takes one number, not an array. Use np.exp.
    p = 1 / (1 + math.exp(-z))
swapped: {SWAPPED.message}
    return db, dw
not_a_pair: Return two things, dw and then db.
    return dw
    return np.append(dw, db)
step_for_gradient: You take a step and return the new weights. Return the gradient itself.
    return w - dw, b - db
    return w - 0.5 * dw, b - 0.5 * db
    return w - 0.1 * dw, b - 0.1 * db
    return w - 0.01 * dw, b - 0.01 * db
penalty_added: You add the gradient of an L2 penalty. Here J is the mean loss alone.
    dw += w
    dw += 0.1 * w
    dw += 0.01 * w
    dw += 0.001 * w
    dw += w / len(y)
"""

logistic_gradient_exercise = Code(
    title="The gradient for many examples",
    section="Many examples at once",
    explorer="loss_surface",
    task="Write a function of `(X, y, w, b)` that returns `(dw, db)`, the gradient of the "
    "mean loss.",
    hints=[
        "X is (m, n). Start with the m probabilities, `l6.sigmoid(X @ w + b)`.",
        "Each example’s error is ŷ − y, and its derivative for wⱼ is that error times xⱼ.",
        "`X.T @ error` adds those up for every weight. Divide by m; db is the mean error.",
    ],
    solution=logistic_gradient,
    cases=_batches,
    parts=("dw", "db"),
    mistakes=[
        *mistakes_in(logistic_gradient, _MISTAKES_IN_THE_ERROR, "The gradient, step by step"),
        *mistakes_in(logistic_gradient, _MISTAKES_IN_THE_REST),
    ],
)
