"""Lesson 7's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.activations import relu, softmax
from lecture6.authoring import Case, Code, mistakes_in


def mlp_forward(X: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Array:
    H = np.maximum(0, X @ W1 + b1)  # (m, hidden units)
    Z = H @ W2 + b2  # (m, K)
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)  # each row sums to 1


def _networks(rng: np.random.Generator) -> Iterator[Case]:
    eye, b1, b2 = np.eye(2), np.array([1.0, 0]), np.array([0.0, 1])
    yield np.array([[1.0, -2]]), eye, b1, eye, b2
    # Where sizes are equal, a misplaced axis gives wrong numbers, which say more than an error.
    for m, n, units, K in [(2, 2, 2, 2), (3, 3, 3, 3), (1, 2, 3, 2), (5, 3, 4, 2), (7, 4, 6, 3)]:
        shapes = [(m, n), (n, units), (units,), (units, K), (K,)]
        X, W1, b1, W2, b2 = (rng.uniform(-1.5, 1.5, shape).round(1) for shape in shapes)
        yield X, W1, b1, W2, b2
    yield np.zeros((2, 4)), W1, -np.abs(b1), W2, b2  # every hidden unit is off


def _with_named_activations(X: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Array:
    """`mlp_forward`, in which a wrong activation and a wrong layer can be combined."""
    g = relu
    output = softmax
    H = g(X @ W1 + b1)
    return output(H @ W2 + b2)


def _exp_shifted(Z: Array, keepdims: bool = True) -> Array:
    return np.exp(Z - Z.max(axis=1, keepdims=keepdims))


def _divided_by_sum(E: Array, axis: int | None = 1, keepdims: bool = True) -> Array:
    return E / E.sum(axis=axis, keepdims=keepdims)


_RELU = "ReLU is np.maximum(0, z)."
_SHAPES = "Rows are examples, so the layers are X @ W1 and H @ W2, with nothing transposed."
_SOFTMAX = "The softmax is exp(z), divided by the sum of exp(z) along the row."
_FORWARD_MISTAKES = f"""
no_activation: The hidden layer has no activation, so the net is linear. {_RELU}
    g = lambda z: z
wrong_activation: Your hidden units use tanh. {_RELU}
    g = np.tanh
wrong_activation: Your hidden units use the sigmoid. {_RELU}
    g = sigmoid
wrong_activation: Your hidden layer uses the softmax. {_RELU}
    g = softmax
wrong_activation: Your hidden units turn negative scores positive. {_RELU}
    g = np.abs
wrong_activation: Your hidden units stop at 1; they should have no top. {_RELU}
    g = lambda z: z.clip(0, 1)
wrong_activation: Your hidden units let a little of a negative score by. {_RELU}
    g = lambda z: np.maximum(0.01 * z, z)
relu_as_step: Your hidden units give 0 or 1, which is ReLU's derivative. {_RELU}
    g = lambda z: 1.0 * (z > 0)
relu_reversed: You keep the negative scores and zero the positive ones. {_RELU}
    g = lambda z: np.minimum(0, z)
max_for_maximum: np.max(z, 0) finds each column's largest value. {_RELU}
    g = lambda z: np.max(z, 0)
max_for_maximum: np.max takes one array and an axis, not two values. {_RELU}
    g = lambda z: np.max(0, z)
one_number_only: Python's max and if cannot handle a whole array at once. {_RELU}
    g = lambda z: max(0, z)
no_bias: The hidden layer's bias b1 is left out.
    H = g(X @ W1)
no_bias: The output layer's bias b2 is left out.
    return output(H @ W2)
no_bias: Both biases are left out: each layer is input @ W + b.
    H = g(X @ W1); return output(H @ W2)
bias_after_activation: You add b1 after the ReLU. It belongs inside: g(X @ W1 + b1).
    H = g(X @ W1) + b1
bias_after_activation: You add b2 after the softmax. It is part of the scores.
    return output(H @ W2) + b2
bias_sign: You subtract b1. A layer adds its bias.
    H = g(X @ W1 - b1)
bias_sign: You subtract b2. A layer adds its bias.
    return output(H @ W2 - b2)
bias_sign: You subtract the biases. A layer adds its bias.
    H = g(X @ W1 - b1); return output(H @ W2 - b2)
bias_inside_product: You add b1 to the weights. Multiply first: X @ W1 + b1.
    H = g(X @ (W1 + b1))
activation_on_input: You apply ReLU to X. It belongs on the scores X @ W1 + b1.
    H = g(X) @ W1 + b1
transposed: W1 is transposed. {_SHAPES}
    H = g(X @ W1.T + b1)
transposed: W2 is transposed. {_SHAPES}
    return output(H @ W2.T + b2)
transposed: Both weight matrices are transposed. {_SHAPES}
    H = g(X @ W1.T + b1); return output(H @ W2.T + b2)
product_order: You compute W1 @ X. {_SHAPES}
    H = g(W1 @ X + b1)
product_order: You put the weights first in each product. {_SHAPES}
    H = g(W1 @ X + b1); return output(W2 @ H + b2)
elementwise_product: X * W1 multiplies entry by entry. The matrix product is @.
    H = g(X * W1 + b1)
elementwise_product: * multiplies entry by entry. Both layers need the product @.
    H = g(X * W1 + b1); return output(H * W2 + b2)
hidden_skipped: Your output layer reads X. It should read the hidden layer H.
    return output(X @ W2 + b2)
output_layer_skipped: W2 and b2 are never used. The scores are H @ W2 + b2.
    return output(H)
scores_returned: You return the scores. The softmax turns them into probabilities.
    output = lambda Z: Z
relu_on_output: Your output layer uses ReLU. It needs the softmax instead.
    output = relu
relu_on_output: You apply ReLU to the output's scores too. Only hidden units have it.
    output = lambda Z: softmax(relu(Z))
sigmoid_for_softmax: A sigmoid for each class does not sum to 1. {_SOFTMAX}
    output = sigmoid
sigmoid_for_softmax: You share out sigmoids, not exponentials. {_SOFTMAX}
    output = lambda Z: _divided_by_sum(sigmoid(Z))
labels_returned: You return each winning class. Return all the probabilities.
    output = lambda Z: Z.argmax(axis=1)
one_class_only: You return one probability for each example. Return all K.
    output = lambda Z: softmax(Z).max(axis=1)
one_class_only: You return only class 1's probability. Return all K.
    output = lambda Z: softmax(Z)[:, 1]
log_probabilities: You return the logarithms of the probabilities.
    output = log_softmax
no_exponential: You divide the raw scores by their sum. {_SOFTMAX}
    output = _divided_by_sum
not_normalised: You never divide by the sum. {_SOFTMAX}
    output = np.exp
not_normalised: You shift and exponentiate, but never divide by the sum. {_SOFTMAX}
    output = _exp_shifted
exponent_sign: You use exp(−z), so the largest score loses. {_SOFTMAX}
    output = lambda Z: softmax(-Z)
softmax_twice: You apply the softmax twice, which flattens the probabilities.
    output = lambda Z: softmax(softmax(Z))
wrong_axis: Your softmax works down the columns. Each row is one example: use axis=1.
    output = lambda Z: softmax(Z, axis=0)
wrong_axis: You sum down the columns. Each row is one example: use axis=1.
    output = lambda Z: _divided_by_sum(_exp_shifted(Z), axis=0)
no_axis: Your softmax sums the whole matrix. Sum each row: axis=1, keepdims=True.
    output = lambda Z: _divided_by_sum(np.exp(Z), axis=None)
no_axis: You divide by the whole matrix's sum. Sum each row: axis=1, keepdims=True.
    output = lambda Z: _divided_by_sum(_exp_shifted(Z), axis=None)
broadcast: A sum or maximum over axis=1 has shape (m,), so NumPy lines it up with the columns.
Give it keepdims=True, to keep it a column, (m, 1).
    output = lambda Z: _divided_by_sum(_exp_shifted(Z, keepdims=False), keepdims=False)
    output = lambda Z: _divided_by_sum(_exp_shifted(Z), keepdims=False)
    output = lambda Z: _divided_by_sum(_exp_shifted(Z, keepdims=False))
    output = lambda Z: _divided_by_sum(np.exp(Z), keepdims=False)
"""

mlp_forward_exercise = Code(
    title="A forward pass for K classes",
    section="The forward pass",
    task="Write `mlp_forward(X, W1, b1, W2, b2)`: the (m, K) class probabilities of a network "
    "with one layer of ReLU hidden units.",
    hints=[
        "There are three steps: the hidden layer H, the scores Z, and the softmax of each row.",
        "H is `np.maximum(0, X @ W1 + b1)`. The scores are made from H, with no ReLU.",
        "Divide `np.exp(Z)` by its sum over `axis=1`, with `keepdims=True`.",
    ],
    solution=mlp_forward,
    cases=_networks,
    mistakes=mistakes_in(_with_named_activations, _FORWARD_MISTAKES),
    in_pairs=True,
)


def hidden_error(delta2: Array, W2: Array, H: Array) -> Array:
    # The error goes back along the wires, and only a unit that was on lets it through.
    error = delta2 @ W2.T
    derivative = H > 0
    return error * derivative


def _errors(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.5]]), np.array([[2.0], [-4.0]]), np.array([[3.0, 0.0]])
    for m, units, K in [(3, 3, 3), (2, 4, 1), (5, 4, 3)]:
        delta2, W2, z = (rng.uniform(-2, 2, s).round(1) for s in [(m, K), (units, K), (m, units)])
        yield delta2, W2, z.clip(min=0)


_HIDDEN_ERROR_MISTAKES = """
no_slope: The activation's derivative is missing: a unit that was off passes nothing back.
Multiply by (H > 0); H >= 0 is true of every ReLU.
    return error
value_for_slope: You multiply by the unit's value H.
The chain rule asks for its derivative, (H > 0).
    derivative = H
wrong_activation: 1 − H² is the derivative of tanh. These units are ReLUs.
    derivative = 1 - H**2
wrong_activation: H (1 − H) is the derivative of the sigmoid. These units are ReLUs.
    derivative = H * (1 - H)
relu_on_error: You apply ReLU to the error. Ask whether H is positive, not the error.
    derivative = error > 0
transposed: Going backwards, the weights are transposed: W2.T.
    error = delta2 @ W2
"""

hidden_error_exercise = Code(
    title="Send the error back through ReLUs",
    section="Back-propagation",
    explorer="backprop_wires",
    task=r"Write `hidden_error(delta2, W2, H)`: the errors $\delta^{[1]}$ of a layer of ReLU "
    "units, (m, units), from the output's errors, (m, K), its weights, (units, K), and H, "
    "(m, units).",
    hints=[
        r"$\delta^{[1]}$ is `delta2 @ W2.T`, times $g'$ entry by entry.",
        "ReLU's derivative is 1 where the unit is on and 0 where it is off: `(H > 0)`.",
    ],
    solution=hidden_error,
    cases=_errors,
    mistakes=mistakes_in(hidden_error, _HIDDEN_ERROR_MISTAKES),
)
