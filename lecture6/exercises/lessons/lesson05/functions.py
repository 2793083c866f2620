"""Lesson 5's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, both, mistakes_in


def sgd_step(w: Array, b: float, x: Array, y: int, rate: float) -> tuple[Array, float]:
    z = w @ x + b
    p = 1 / (1 + np.exp(-z))
    error = p - y  # worked out once, from the old w and b
    # The gradient is error × x for the weights, and error × 1 for the bias. Step against it.
    new_w = w - rate * error * x
    new_b = b - rate * error
    return new_w, new_b


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    yield np.zeros(2), 0.0, np.array([3.0, 2.0]), 1, 0.1
    yield np.array([1.0, -1.0]), 0.5, np.array([2.0, 1.0]), 0, 0.5
    yield np.array([0.5]), -2.0, np.array([2.0]), 1, 0.2
    yield np.array([0.5, -1.0, 2.0]), -0.5, np.array([1.0, 0.0, 1.0]), 1, 1.0
    for n, y in ((2, 0), (3, 1), (4, 0), (5, 1), (8, 0)):
        w, x = rng.uniform(-1, 1, n).round(2), rng.uniform(-2, 2, n).round(1)
        yield w, round(rng.uniform(-1, 1), 2), x, y, round(rng.uniform(0.05, 0.9), 2)


def _one_by_one(w: Array, b: float, x: Array, y: int, rate: float) -> Array:
    """The new weights, if each is updated with an error found from those before it."""
    for j in range(len(w)):
        w[j] = sgd_step(w, b, x, y, rate)[0][j]
    return w


_UPHILL_STEP = """
sign: You step uphill. The gradient, (ŷ − y) x, points to higher loss, so subtract it.
Check both the minus sign and the order of ŷ − y.
    error = y - p
"""
# These are also recognised when the step goes uphill as well.
_COMMONEST_STEPS = """
rate_forgotten: You take the whole gradient. Multiply it by the rate.
    rate = 1
bias_not_updated: You return b as it came. The bias learns too: its derivative is ŷ − y.
    new_b = b
bias_left_out: Your score leaves out the bias: z = w·x + b.
    z = w @ x
no_sigmoid: You use the score itself as ŷ. Put it through the sigmoid first.
    p = z
features_forgotten: Every weight moves by the same amount. The derivative for wⱼ is (ŷ − y) × xⱼ:
multiply by x.
    new_w = w - rate * error
"""
_OTHER_STEPS = """
bias_from_new_weights: You work out the bias's derivative from the new weights. Find the error once,
from the old w and b, and use it for both.
    new_b = sgd_step(new_w, b, x, y, rate)[1]
error_recomputed: You work out the error again after changing part of θ. Find it once, from the
old w and b, and use it for every update.
    new_w = sgd_step(w, b - rate * error, x, y, rate)[0]
    new_w = _one_by_one(w, b, x, y, rate); new_b = sgd_step(new_w, b, x, y, rate)[1]
    new_w = _one_by_one(w, b, x, y, rate)
bias_sign: The weights are right, but the bias steps uphill. Subtract its derivative too.
    new_b = b + rate * error
weights_sign: The bias is right, but the weights step uphill. Subtract their gradient too.
    new_w = w + rate * error * x
bias_rate_forgotten: The weights are right, but the bias's derivative is not multiplied by the rate.
    new_b = b - error
weights_rate_forgotten: The bias is right, but the weights' gradient is not multiplied by the rate.
    new_w = w - error * x
weights_not_updated: You return w as it came. Return the new weights.
    new_w = w
    return w, b
fixed_rate: You use a fixed number as the rate. Use the argument, rate.
    rate = 0.5
    rate = 0.1
    rate = 0.05
    rate = 0.01
    rate = 0.001
rate_misused: The rate should multiply the gradient exactly once: not twice, and not divide it.
    rate = rate**2
    rate = 1 / rate
extra_mean: You divide by the length of x, which counts features. There is only one example, so
there is nothing to average.
    error /= len(x)
    new_w = w - rate * error * x / len(x)
constant_factor: Your step is twice the right size. Squared error's gradient has a 2; this one
has none.
    error *= 2
extra_slope: You multiply by σ′ = ŷ(1 − ŷ), which gives squared error's gradient. With
cross-entropy that factor cancels, and leaves ŷ − y.
    error *= p * (1 - p)
    error *= 2 * p * (1 - p)
thresholded: You round ŷ to 0 or 1, as a perceptron does. Keep the probability itself.
    p = float(z > 0)
    p = float(z >= 0)
exponent_sign: Your sigmoid falls as the score rises: its exponent is −(w·x + b).
    p = 1 / (1 + np.exp(z))
bias_in_exponent: The bias has the wrong sign in your score. Check the brackets: exp(−(w·x + b)).
    z = w @ x - b
brackets: Your sigmoid needs brackets round its denominator: 1 / (1 + exp(−z)).
    p = 1 / 1 + np.exp(-z)
error_brackets: Put brackets round the error: rate * (ŷ − y) * x.
    new_w = w - rate * (p - y * x)
    new_w = w - rate * p - y * x; new_b = b - rate * p - y
label_ignored: Your step is the same whatever the label. The error is ŷ − y.
    error = p
    error = p - 1
loss_for_error: You use the size of the mistake, which is never negative. The error, ŷ − y, has a
sign that says which way to move.
    error = -np.log(p if y else 1 - p)
    error = abs(p - y)
    error = (p - y) ** 2
elementwise: w * x gives a product for each feature. The score is their sum: w @ x + b.
    z = w * x + b
    z = w * x + b; new_b = b - rate * error.sum()
    z = w * x + b; new_b = b - rate * error.mean()
bias_added_to_each: You add the bias once for each feature. Add it once, after the sum.
    z = np.sum(w * x + b)
weights_for_features: You multiply the error by w. ∂z/∂wⱼ is xⱼ, so
multiply by x.
    new_w = w - rate * error * w
gradient_summed: You add the derivatives into one number. Each weight has its own: (ŷ − y) × xⱼ.
    new_w = w - rate * error * x.sum()
    new_w = w - rate * error * x.mean()
bias_slope: The weights are right, but the bias's derivative is just ŷ − y: its feature is always 1.
    new_b = b - rate * error * x
    new_b = b - rate * error * x.sum()
    new_b = b - rate * error * x.mean()
    new_b = b - rate * error * b
    new_b = b - rate
step_returned: You return the gradient, or the step, on its own. Subtract rate × gradient from the
old w and b, and return the results.
    return error * x, error
    return rate * error * x, rate * error
    return -rate * error * x, -rate * error
rate_on_weights: Your rate multiplies the old values. It should multiply only the gradient.
    return rate * (w - error * x), rate * (b - error)
only_weights: You return only the weights. Return the pair, (w, b).
    return new_w
"""
(_UPHILL,) = mistakes_in(sgd_step, _UPHILL_STEP)
_COMMONEST = mistakes_in(sgd_step, _COMMONEST_STEPS)
_OTHERS = mistakes_in(sgd_step, _OTHER_STEPS)

sgd_step_exercise = Code(
    title="One update, in code",
    section="The whole algorithm",
    explorer="sgd_line_by_line",
    task="Write a function of `(w, b, x, y, rate)` that returns the new `(w, b)` after an "
    "update on one example.",
    hints=[
        "First find ŷ = σ(w·x + b), and from it the error, ŷ − y.",
        "The gradient is error × x for the weights, and the error alone for the bias.",
        "Subtract rate × gradient from each, and return both.",
    ],
    solution=sgd_step,
    cases=_examples,
    parts=("w", "b"),
    mistakes=[_UPHILL, *_COMMONEST, *_OTHERS, *(both(m, _UPHILL) for m in _COMMONEST)],
)
