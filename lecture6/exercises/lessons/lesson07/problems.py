"""Lesson 7's practice problems, which pick fresh numbers."""

from dataclasses import dataclass
from itertools import product
from math import tanh
from typing import Any

from lecture6.authoring import Mistake, Number, Order
from lecture6.exercises.card import Card
from lecture6.exercises.outcomes import flattened
from lecture6.exercises.problem_writing import (
    calculation,
    dot,
    kind,
    n,
    score_working,
    sigma,
    term,
    unworked,
)
from lecture6.exercises.variants import Pick, counts, weights


@kind("The forward pass", "forward pass")
def forward_pass(pick: Pick) -> Number:
    x, units, b1 = counts(pick, 2), [weights(pick, 2), weights(pick, 2)], weights(pick, 2, 9)
    output, (b2,) = weights(pick, 2), weights(pick, 1, 9)
    z = [dot(w, x) + b for w, b in zip(units, b1, strict=True)]
    h, unbiased = [max(a, 0) for a in z], [max(dot(w, x), 0) for w in units]
    score = dot(output, h) + b2
    return calculation(
        "A forward pass by hand",
        f"A feedforward network has two ReLU hidden units and a sigmoid output. Its input is "
        f"x = {n(x)}.\nThe first hidden unit has weights {n(units[0])} and bias {n(b1[0])}.\n"
        f"The second has weights {n(units[1])} and bias {n(b1[1])}.\n"
        f"The output unit has weights {n(output)} and bias {n(b2)}. What is ŷ?",
        sigma(score),
        f"First unit: {score_working(units[0], x, b1[0])}.\n"
        f"Second unit: {score_working(units[1], x, b1[1])}.\nAfter ReLU, h = {n(h)}.\n"
        f"Output: {score_working(output, h, b2)}, so ŷ = σ({n(score)}) = {n(sigma(score))}.",
        Mistake("no_activation", "ReLU turns a negative value to 0.", sigma(dot(output, z) + b2)),
        Mistake("scores_returned", "That is the output's score. Apply the sigmoid.", score),
        Mistake("no_output_bias", "The output unit has a bias too.", sigma(score - b2)),
        Mistake("no_hidden_bias", "Add each hidden bias.", sigma(dot(output, unbiased) + b2)),
        gain=1,
    )


def _outputs(theta: list[float]) -> dict[tuple[int, ...], int]:
    """A perceptron's truth table. `theta` is its weights, and then its bias."""
    *w, b = theta
    return {x: int(round(dot(w, x) + b, 9) > 0) for x in product((0, 1), repeat=len(w))}


@dataclass(kw_only=True)
class TruthTable(Number):
    """Any weights are right that give the same truth table as `value` does."""

    def judge(self, answer: Any) -> Card:
        given = flattened(answer)
        if given is None or given.size != self.size:
            return super().judge(answer)
        theta, kept = given.tolist(), "; ".join(f"{number:.10g}" for number in given)
        theirs, table = _outputs(theta), _outputs(self.value)
        for x, y in table.items():
            if theirs[x] != y:
                score = score_working(theta[:-1], x, theta[-1])
                evidence = f"For x = {n(x)} your score is {score}, so the output is not {y}."
                return self._wrong(evidence, None, answer=kept)
        return self._card("right", f"Yes: {n(theta)} gives every row.", answer=kept)


@kind("Regression is a network with one layer", "truth table", by_hand=True)
def weights_for_a_table(pick: Pick) -> Number:
    w = [pick((-2, -1, 1, 2)) for _ in range(pick((2, 2, 3)))]
    b = pick(range(-3, 3)) + 0.5
    table, names = _outputs([*w, b]), "₁₂₃"[: len(w)]
    if len(set(table.values())) == 1:
        return weights_for_a_table.make(pick)
    rows = [f"x{name} " + "".join(f"{x[j]:3}" for x in table) for j, name in enumerate(names)]
    rows.append("y  " + "".join(f"{y:3}" for y in table.values()))
    return TruthTable(
        title="Weights for a truth table",
        task="A perceptron outputs 1 if w·x + b > 0, and otherwise 0. Choose "
        f"{', '.join(f'w{name}' for name in names)} and b so that it gives the y in each column "
        "of this table. Give them in that order.\n```\n" + "\n".join(rows) + "\n```",
        value=[*w, b],
        working=f"Many answers are right: try each column. With w = {n(w)} and b = {n(b)} the "
        f"scores are {n([dot(w, x) + b for x in table])}, which are positive just where y = 1.",
        hints=["Where every input is 0, the score is b. Then see what each input changes."],
    )


@kind("A hidden layer", "shapes", by_hand=True)
def layer_shapes(pick: Pick) -> Number:
    m, inputs = pick((16, 32, 64, 128)), pick(range(100, 1000, 100))
    first, second, K = pick((40, 50, 60)), pick((10, 20, 30)), pick(range(3, 8))
    return calculation(
        "The shapes in a network",
        f"A batch X holds {m} examples, one in each row, with {inputs} features. It passes through "
        f"hidden layers of {first} and then {second} units, to {K} classes. Each layer computes "
        "g(X W + b) from the one before. Give four numbers: the rows and columns of the second "
        "hidden layer's W, and then the rows and columns of that layer's output.",
        [first, second, m, second],
        f"W has a row for each input and a column for each unit: {first} × {second}.\n"
        f"The output has a row for each example: ({m} × {first}) times ({first} × {second}) "
        f"is {m} × {second}.",
        Mistake("transposed", "In X W, W has a row for each input.", [second, first, m, second]),
        Mistake("rows_are_units", "The output has a row per example.", [first, second, second, m]),
        Mistake("first_layer", "That is the first hidden layer.", [inputs, first, m, first]),
        places=0,
    )


@kind("A hidden layer", "parameters", by_hand=True)
def network_parameters(pick: Pick) -> Number:
    inputs, h, K = pick(range(10, 200, 10)), pick(range(8, 65, 4)), pick(range(3, 10))
    first, second = inputs * h + h, h * K + K
    weights_only = inputs * h + h * K
    return calculation(
        "Counting a network's parameters",
        f"A feedforward network has {inputs} inputs, one hidden layer of {h} units, and a softmax "
        f"over {K} classes. Every unit has a bias. How many parameters does it have?",
        first + second,
        f"Hidden layer: {inputs} × {h} + {h} = {first}.\nOutput layer: {h} × {K} + {K} = {second}."
        f"\nTogether, {first + second}.",
        Mistake("no_biases", "Those are the weights. Add the biases.", weights_only),
        Mistake("no_output_layer", "The output layer has parameters too.", first),
        Mistake("one_bias_a_layer", "Each unit has its own bias.", weights_only + 2),
        Mistake("multiplied", "Count each layer apart, and add.", inputs * h * K),
        places=0,
    )


@kind("Back-propagation", "back-propagation", core=False, by_hand=True)
def backward_pass(pick: Pick) -> Number:
    x, h, (v,) = pick((2, 3, 4)), pick((-1, 1)) * pick(range(2, 9)) / 10, weights(pick, 1, 20)
    p, y = pick(range(1, 10)) / 10, pick((0, 1))
    delta, derivative = p - y, 1 - h * h
    twice = unworked(
        f"{n(delta * v * x)} × (1 − tanh({n(h)})^2)", delta * v * (1 - tanh(h) ** 2) * x
    )
    hidden_error = delta * v * derivative
    return calculation(
        "A backward pass by hand",
        f"A network has tanh hidden units, a sigmoid output and the cross-entropy loss. An input "
        f"x = {x} reaches one hidden unit through the weight w. That unit's value is h = {n(h)}, "
        f"and its weight to the output is {n(v)}. The output is ŷ = {p} and the label is y = {y}. "
        "What is ∂L/∂w?",
        hidden_error * x,
        f"The output's error is ŷ − y = {n(delta)}. The derivative of tanh is 1 − h² = "
        f"{n(derivative)}.\nThe hidden unit's error is {term(delta)} × {term(v)} × "
        f"{n(derivative)} = {n(hidden_error)}.\n"
        f"Multiply by the input, {x}: ∂L/∂w = {n(hidden_error * x)}.",
        Mistake("no_derivative", "Multiply by the derivative of tanh, 1 − h².", delta * v * x),
        Mistake("no_weight", "The error goes back through the weight.", delta * derivative * x),
        Mistake("no_input", "That is the unit's error. Multiply by x.", hidden_error),
        Mistake("sigmoid_derivative", "For tanh, use 1 − h².", delta * v * h * (1 - h) * x),
        Mistake("tanh_twice", "h is already tanh(z).", twice),
        gain=x,
    )


@kind("Training deep networks", "back-propagation", core=False)
def vanishing_gradient(pick: Pick) -> Number:
    layers, h, w = pick((2, 3, 4)), pick(range(2, 9)) / 10, pick((1.2, 1.5, 2, 2.5, 3))
    derivative = h * (1 - h)
    factor = w * derivative
    return calculation(
        "A gradient through several layers",
        f"A chain has {layers} sigmoid units. The first computes σ({w}x + b), and each later one "
        f"does the same to the value before it, with a bias of its own. Every unit's value is {h}. "
        "What is the derivative of the last unit's value with respect to x?",
        factor**layers,
        f"Each unit multiplies the gradient by its weight and by σ′ = h(1 − h): {w} × "
        f"{n(derivative)} = {n(factor)}.\nTo the power {layers}, that is "
        f"{n(factor**layers)}.",
        Mistake("added", "The chain rule multiplies the factors.", layers * w * derivative),
        Mistake("one_short", "There is a factor for every unit.", factor ** (layers - 1)),
        Mistake("no_weight", "Each weight is a factor too.", derivative**layers),
        Mistake("value_for_derivative", "σ′ is h(1 − h), not h.", (w * h) ** layers),
        places=4,
        gain=layers - 1,
    )


@kind("Back-propagation", "ordering", "back-propagation", core=False, by_hand=True)
def order_back_propagation(pick: Pick) -> Order:
    g = pick(("tanh", "ReLU", "sigmoid"))
    return Order(
        title="One step of training a network",
        task=f"A network has one layer of {g} hidden units. Put the parts of one training step in "
        "order, so that each needs only what has been worked out already.",
        lines=[
            "Compute the hidden values h.",
            "Compute the output probabilities ŷ.",
            r"Compute the output layer's error, $\partial L / \partial z^{[2]}$.",
            r"Compute the hidden layer's error, $\partial L / \partial z^{[1]}$.",
            "Compute the gradient of the first layer's weights.",
            "Update the first layer's weights.",
        ],
        working="Values go forward from the input, and errors go back from the output.",
        mistakes=[
            Mistake("errors_go_forward", "A hidden error is made from the output's error.", [3, 2]),
            Mistake("gradient_first", "A gradient is input × error, so needs the error.", [4, 3]),
        ],
    )
