"""Lesson 9's functions to write, and the mistakes made in them."""

from collections.abc import Iterator

import numpy as np

from lecture6.authoring import Case, Code, both, mistakes_in


def count_parameters(k: int, V: int, h: int) -> int:
    W1 = k * V * h  # x joins k one-hot vectors, so W1 is (k * V, h)
    b1 = h  # each hidden unit has a bias
    W2 = h * V
    b2 = V  # and so has each word's score
    return W1 + b1 + W2 + b2


def _sizes(rng: np.random.Generator) -> Iterator[Case]:
    yield from [(2, 5, 3), (1, 4, 2), (3, 10, 7), (4, 3, 11), (3, 10_000, 300)]
    for _ in range(3):
        yield int(rng.integers(2, 7)), int(rng.integers(20, 90)), int(rng.integers(8, 19))


_ONE_LAYER = (
    "Only the first layer is counted. "
    "$W^{[2]}$, (h, V), and $b^{[2]}$, (V,), give each word a score."
)
_OUTPUTS = "It needs one unit for each of the V words."
_BIASES = "There is one bias for each unit: h, and then V."
_BIASES_LEFT_OUT = """
no_biases: The biases are missing: one for each hidden unit, and one for each word's score.
    return W1 + W2
"""
# These are also recognised when the biases are left out as well.
_WEIGHT_MISTAKES = """
no_k: k is left out. x joins k one-hot vectors, so $W^{[1]}$ has k × V rows.
    W1 = V * h
no_vocabulary: You give $W^{[1]}$ only k rows. Each context word is a one-hot vector of length V.
    W1 = k * h
inputs_added: x has length k × V, not k + V: a whole one-hot vector for each context word.
    W1 = (k + V) * h
context_size: You count k + 1 input words. The word to be predicted is not an input.
    W1 = (k + 1) * V * h
exponential: V to the power k counts a table's contexts. x only lays k vectors end to end: k × V.
    W1 = V**k * h
embedding_table: You count an embedding table. In the one-hot model x meets $W^{[1]}$, (k × V, h),
directly.
    W1 = V * h + k * h * h
extra_layer: You count an h × h matrix. There is one hidden layer, so only $W^{[1]}$ and $W^{[2]}$.
    W2 += h * h
layers_multiplied: You multiply the two matrices' sizes. Their parameters add.
    W1 *= h * V; W2 = 0
"""
_OTHER_MISTAKES = f"""
no_output_layer: {_ONE_LAYER}
    return W1 + b1
no_output_layer: {_ONE_LAYER} Count $b^{{[1]}}$ too.
    return W1
context_size: You are V × h short. Either you count k − 1 context words, not k, or
$W^{{[2]}}$ is missing.
    W2 = 0
no_first_layer: Only the output layer is counted. Add $W^{{[1]}}$, (k × V, h), and
$b^{{[1]}}$, (h,).
    return W2 + b2
    return W2
output_size: Your output layer has one unit. {_OUTPUTS}
    W2 = h; b2 = 1
output_size: Your output layer has k units. {_OUTPUTS}
    W2 = h * k; b2 = k
output_size: Your output layer has h units. {_OUTPUTS}
    W2 = h * h; b2 = h
output_size: Your output layer has k × V units. {_OUTPUTS}
    W2 = h * k * V; b2 = k * V
output_size: Your output layer has V − 1 units. {_OUTPUTS}
    W2 = h * (V - 1); b2 = V - 1
output_size: Your output layer has V + 1 units. {_OUTPUTS}
    W2 = h * (V + 1); b2 = V + 1
no_hidden_layer: You join x straight to the scores. It goes through h hidden units first.
    return k * V * V + V
units_counted: You count the units. A weight joins each unit to every unit of the next layer.
    return k * V + h + V
count_table: That is the size of a count table. The network has two matrices and two biases.
    return V ** (k + 1)
network_per_word: You count a whole network for each context word. Only $W^{{[1]}}$ grows with k.
    return k * (V * h + b1 + W2 + b2)
no_hidden_bias: The weights are right, but $b^{{[1]}}$ is missing. {_BIASES}
    b1 = 0
no_output_bias: The weights are right, but $b^{{[2]}}$ is missing. {_BIASES}
    b2 = 0
bias_size: The weights are right, but you count one bias for each layer. {_BIASES}
    b1 = 1; b2 = 1
bias_size: The weights are right, but you count one bias in all. {_BIASES}
    return W1 + W2 + 1
bias_size: The weights are right, but your $b^{{[2]}}$ is a single number. {_BIASES}
    b2 = 1
bias_size: The weights are right, but your $b^{{[1]}}$ is a single number. {_BIASES}
    b1 = 1
bias_size: The weights are right, but your $b^{{[2]}}$ has length h. {_BIASES}
    b2 = h
bias_size: The weights are right, but your $b^{{[1]}}$ has length V. {_BIASES}
    b1 = V
bias_size: The weights are right, but your biases match each layer's inputs. {_BIASES}
    b1 = k * V; b2 = h
bias_size: The weights are right, but your $b^{{[1]}}$ has the length of x. {_BIASES}
    b1 = k * V
bias_size: The weights are right, but you give the inputs biases too. {_BIASES}
    b1 += k * V
bias_size: The weights are right, but you count $b^{{[1]}}$ once for each context word. {_BIASES}
    b1 = k * h
not_added: Add the two layers' counts.
    return W1 + b1, W2 + b2
"""
(_NO_BIASES,) = mistakes_in(count_parameters, _BIASES_LEFT_OUT)
_WEIGHTS = mistakes_in(count_parameters, _WEIGHT_MISTAKES)

count_parameters_exercise = Code(
    title="Count the one-hot model's parameters",
    explorer="parameter_calculator",
    section="How large is it?",
    task="Write a function of `k`, `V` and `h`: the number of weights and biases in the "
    "one-hot model, with k context words, a vocabulary of size V, and h hidden units.",
    hints=[
        "Write down the shapes of $W^{[1]}$, $b^{[1]}$, $W^{[2]}$ and $b^{[2]}$. How long is x?",
        "x has length k × V. A layer from a inputs to b units has a × b weights and b biases.",
    ],
    solution=count_parameters,
    cases=_sizes,
    mistakes=[
        *mistakes_in(count_parameters, _OTHER_MISTAKES),
        _NO_BIASES,
        *_WEIGHTS,
        *(both(m, _NO_BIASES) for m in _WEIGHTS),
    ],
)
