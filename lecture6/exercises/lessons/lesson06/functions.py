"""Lesson 6's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, mistakes_in


def softmax(Z: Array) -> Array:
    # keepdims makes each row's maximum, and its sum, a column (m, 1) that lines up with the rows.
    top = Z.max(axis=1, keepdims=True)
    E = np.exp(Z - top)  # subtracting changes no probability, and exp cannot overflow
    total = E.sum(axis=1, keepdims=True)
    return E / total


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[1.0, 2.0]]),)
    yield (np.array([[2.0, 0.0, -1.0]]),)
    yield (np.array([[1.0, 2.0], [5.0, 3.0]]),)  # square, so a missing keepdims raises nothing
    yield (np.array([[1.0, 2.0, 3.0], [0.5, 0.5, 0.5]]),)
    for shape in ((3, 3), (5, 2), (4, 6)):
        yield (rng.uniform(-4, 4, shape).round(2),)
    yield (np.array([[1000.0, 1001.0]]),)
    yield (np.array([[-1000.0, -1001.0, -1002.0]]),)
    yield (np.array([[-1000.0, 0.0, 1000.0]]),)
    yield (np.array([[1000.0, 1001.0, 1002.0], [1.0, 2.0, 3.0]]),)


# A mistake gives different numbers according to what is subtracted, so each is listed with the
# row's maximum, with nothing (top = 0), and with the whole matrix's maximum, where they differ.
_SOFTMAX_MISTAKES = """
exponent_sign: Your largest score gets the smallest probability. The slides put a minus sign in
the exponent; here it is exp(+z), or exp(z − max).
    E = np.exp(top - Z)
wrong_axis: You sum down the columns, across examples. Each row is one example: use axis=1.
    total = E.sum(axis=0); top = Z.max(axis=0)
    total = E.sum(axis=0)
    total = E.sum(axis=0); top = 0
    total = E.sum(axis=0); top = Z.max()
whole_matrix: You divide by the sum of the whole matrix, so the examples share one unit of
probability. Each row needs its own sum: axis=1, keepdims=True.
    total = E.sum()
    total = E.sum(); top = 0
    total = E.sum(); top = Z.max()
broadcast: A maximum or a sum over axis=1 has shape (m,), and NumPy lines that up with the columns,
not the rows. Add keepdims=True, which makes it (m, 1).
    total = E.sum(axis=1); top = Z.max(axis=1)
    total = E.sum(axis=1)
    total = E.sum(axis=1); top = 0
    total = E.sum(axis=1); top = Z.max()
    top = Z.max(axis=1)
no_exponential: You divide the scores by their sum with no exponential, so a result can be
negative. Take exp of every score first.
    E = Z - top
    E = Z
    E = Z - Z.max()
    return Z / Z.sum()
sigmoid_each: You give each class its own sigmoid. In a softmax the classes compete: divide exp(z)
by the sum of the row's exponentials.
    return sigmoid(Z)
    return sigmoid(Z - top)
    E = sigmoid(Z)
not_normalised: Your exponentials do not sum to 1. Divide each by the sum of its row.
    return E
    return E; top = 0
    return E; top = Z.max()
wrong_denominator: The denominator should be the sum of the exponentials: take exp first, and
then add.
    total = (Z - top).sum(axis=1, keepdims=True)
    total = np.exp((Z - top).sum(axis=1, keepdims=True))
    total = Z.sum(axis=1, keepdims=True); top = 0
    total = np.exp(Z.sum(axis=1, keepdims=True)); top = 0
    total = Z.sum(axis=1, keepdims=True)
mean_for_sum: You divide by the mean of the exponentials, so a row sums to K. Divide by their sum.
    total = E.mean(axis=1, keepdims=True)
extra_one: Your denominator has a 1 added, as the sigmoid's has. There the 1 is the other class's
exp(0); here every class is in the sum already.
    total += 1
    total += 1; top = 0
upside_down: Your fraction is upside down: the sum goes underneath.
    return total / E
log_probabilities: You return the logarithms of the probabilities. Take exp of them.
    return Z - top - np.log(total)
    return np.log(E / total)
argmax: You pick the winning class. The softmax gives every class a probability.
    return Z.argmax(axis=1)
    return 1.0 * (Z == top)
wrong_base: You raise 2 or 10 to the power z. The softmax raises e: np.exp.
    E = 2 ** (Z - top)
    E = 10 ** (Z - top)
exp_twice: You take exp twice. Take it once, and use the result above and below the line.
    E = np.exp(E)
one_row: You return only one row. If you loop over the rows, collect them all and return after
the loop.
    return (E / total)[0]
    return (E / total)[-1]
    return (E / total)[:1]
    return (E / total)[-1:]
"""
_SHIFT_MISTAKES = """
wrong_axis: You subtract each column's maximum, which shifts the classes by different amounts.
Subtract each row's: axis=1.
    top = Z.max(axis=0)
overflow: The formula is right, but exp overflows on a large score and underflows to 0 on a very
negative one. First subtract each row's largest score from that row.
    top = 0
    top = 0; total += 1e-12
global_max: You subtract the maximum of the whole matrix, so a row far below it underflows to
0 / 0. Subtract each row's own: axis=1, keepdims=True.
    top = Z.max()
    top = Z.max(); total += 1e-12
clipped: Clipping stops the overflow, but it makes different large scores equal. Subtract each
row's maximum, which keeps their differences.
    Z = np.clip(Z, -500, 500)
    Z = np.minimum(Z, 500)
divided_by_max: You divide the scores by their maximum, which changes the probabilities.
Subtract it.
    Z = Z / Z.max(axis=1, keepdims=True)
    Z = Z / Z.max()
    Z = Z / np.abs(Z).max(axis=1, keepdims=True)
half_shifted: You subtract the maximum on only one side of the fraction, so it does not cancel.
Use the same exponentials above and below.
    total = np.exp(Z).sum(axis=1, keepdims=True)
    total = np.exp(Z).sum(axis=1, keepdims=True); top = Z.max()
    return np.exp(Z) / total
    return np.exp(Z) / total; top = Z.max()
shift_after_exp: You subtract the maximum after taking exp. It goes inside: exp(Z − max).
    E = np.exp(Z) - top
    E = np.exp(Z) - np.exp(top)
python_max: Python's max(Z) picks a whole row. For each row's largest score, write
Z.max(axis=1, keepdims=True).
    top = max(Z)
    top = max(Z); total = E.sum(axis=0)
"""

softmax_exercise = Code(
    section="The softmax",
    title="The softmax of a batch",
    explorer="softmax_bars",
    task="Write the softmax of each row of `Z`, which has shape (m, K). Scores may be very large.",
    hints=[
        "Take exp of every score, then divide each row by its own sum.",
        "`E.sum(axis=1, keepdims=True)` is a column, (m, 1), with the sum of each row of E.",
        "Before exp, subtract each row's maximum from that row.",
    ],
    solution=softmax,
    cases=_scores,
    mistakes=[
        *mistakes_in(softmax, _SOFTMAX_MISTAKES),
        *mistakes_in(softmax, _SHIFT_MISTAKES, section="Very large scores"),
    ],
)


def softmax_weight_gradient(x: Array, p: Array, y: int) -> Array:
    one_hot = np.zeros(len(p))
    one_hot[y] = 1
    error = p - one_hot
    # Row j, column k is feature j times class k's error.
    return np.outer(x, error)


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([3.0, 2.0]), np.array([0.5, 0.3, 0.2]), 1
    yield np.array([2.0]), np.array([0.25, 0.75]), 0
    for n, K in ((3, 3), (5, 2), (2, 4), (4, 6)):
        yield rng.uniform(-3, 3, n).round(1), rng.dirichlet(np.ones(K)), int(rng.integers(K))


_GRADIENT_MISTAKES = """
label_not_one_hot: You subtract the class number y from every probability. Subtract one-hot(y).
    error = p - y
label_ignored: You use p as it is. Take 1 from the true class's entry.
    error = p
one_from_all: You take 1 from every probability. Take it only from the true class's.
    error = p - 1
true_class_only: Only the true class's column has a gradient. Each other class k has pₖ × x.
    error = (p - 1) * one_hot
features_forgotten: That is the gradient for the scores, and for b. For W, multiply it by each
feature.
    return error
"""

softmax_weight_gradient_exercise = Code(
    section="Deriving the gradient",
    title="The gradient for W",
    task="Return ∂L/∂W, of shape (n, K), from one example's features `x`, (n,), its "
    "probabilities `p`, (K,), and its class number `y`.",
    hints=[
        "The error is p, with 1 taken from entry y only.",
        "`np.outer(a, b)` has `a[j] * b[k]` in row j, column k.",
    ],
    solution=softmax_weight_gradient,
    cases=_examples,
    mistakes=mistakes_in(softmax_weight_gradient, _GRADIENT_MISTAKES),
)
