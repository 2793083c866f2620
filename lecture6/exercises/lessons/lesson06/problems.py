"""Lesson 6's practice problems, which pick fresh numbers."""

from math import exp, log, prod

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Mistake, Number, Prediction
from lecture6.exercises.problem_writing import (
    calculation,
    faulty_line,
    kind,
    n,
    sigma,
    unworked,
)
from lecture6.exercises.variants import Pick, shuffled, weights


def _softmax(z: list[float]) -> list[float]:
    return [exp(score) / sum(map(exp, z)) for score in z]


def _softmax_working(z: list[float], k: int) -> str:
    terms = [exp(score) for score in z]
    return (
        f"The exponentials are {n(terms)}, and their sum is {n(sum(terms))}.\n"
        f"So ŷ for class {k} is {n(terms[k])} / {n(sum(terms))} = {n(_softmax(z)[k])}."
    )


@kind("The softmax", "softmax")
def softmax_probability(pick: Pick) -> Number:
    z, k = weights(pick, 3, 20), pick(range(3))
    return calculation(
        "The softmax of three scores",
        f"Classes 0, 1 and 2 have the scores z = {n(z)}. "
        f"What probability does the softmax give class {k}?",
        _softmax(z)[k],
        _softmax_working(z, k),
        Mistake("exponent_sign", "The softmax uses exp(+z).", _softmax([-a for a in z])[k]),
        Mistake("no_exponential", "Take exp of each score, then divide.", z[k] / (sum(z) or 1)),
        Mistake("sigmoid_each", "That is σ(z). The classes must share one total.", sigma(z[k])),
        Mistake("not_normalised", "Divide by the sum of all the exponentials.", exp(z[k])),
        gain=4 / sum(map(exp, z)),
    )


@kind("The softmax", "softmax", by_hand=True)
def softmax_of_logarithms(pick: Pick) -> Number:
    terms, k = shuffled(pick, range(2, 8))[:3], pick(range(3))
    p = terms[k] / sum(terms)
    share = unworked(f"ln {terms[k]} / ln {prod(terms)}", log(terms[k], prod(terms)))
    return calculation(
        "A softmax without a calculator",
        f"Classes 0, 1 and 2 have the scores z = [{', '.join(f'ln {t}' for t in terms)}]. "
        f"What probability does the softmax give class {k}?",
        p,
        f"exp undoes ln, so the exponentials are {n(terms)}, and their sum is {sum(terms)}.\n"
        f"So ŷ for class {k} is {terms[k]}/{sum(terms)} = {n(p)}.",
        Mistake("no_exponential", "Take exp of each score first.", share),
        Mistake("sigmoid_each", "That is σ(z). The classes share a total.", sigma(log(terms[k]))),
        Mistake("not_normalised", "Divide by the sum of all the exponentials.", terms[k]),
        Mistake("uniform", "That is so only when the scores are equal.", 1 / 3),
    )


@kind("The loss", "loss")
def softmax_loss(pick: Pick) -> Number:
    z, y = weights(pick, 3, 20), pick(range(3))
    p = _softmax(z)
    loss = -log(p[y])
    return calculation(
        "The loss with three classes",
        f"Classes 0, 1 and 2 have the scores z = {n(z)}, and the true class is {y}. "
        "What is the cross-entropy loss of the softmax, with the natural logarithm?",
        loss,
        f"{_softmax_working(z, y)}\nL = −ln {n(p[y])} = {n(loss)}.",
        Mistake("no_log", "That is the true class's probability. Take −ln of it.", p[y]),
        Mistake("every_class", "Only the true class's term counts.", -sum(map(log, p))),
        Mistake("sigmoid_each", "Use the softmax of all three scores.", -log(sigma(z[y]))),
        logs=True,
        gain=1 / p[y] + exp(-z[y]) + 3 / sum(map(exp, z)),
    )


@kind("The loss", "gradient", by_hand=True)
def softmax_gradient(pick: Pick) -> Number:
    first, second = pick(range(1, 9)) / 20, pick(range(1, 9)) / 20
    p, y, x = [first, second, 1 - first - second], pick(range(3)), pick(range(2, 6))
    errors = [a - (k == y) for k, a in enumerate(p)]
    gradient = [error * x for error in errors]
    return calculation(
        "The gradient of softmax regression",
        f"Softmax regression gives classes 0, 1 and 2 the probabilities ŷ = {n(p)}, and the true "
        f"class is {y}. One feature has the value {x}, and a weight for each class. Give the "
        "derivatives of the cross-entropy loss for those three weights, in order.",
        gradient,
        f"Subtract the one-hot label: the errors are {n(errors)}.\n"
        f"Multiply by the feature, {x}: {n(gradient)}.",
        Mistake("feature_left_out", "Those are the errors. Multiply by the feature.", errors),
        Mistake(
            "true_class_only",
            "The other classes' weights have derivatives too: ŷₖ × feature.",
            [error * x * (k == y) for k, error in enumerate(errors)],
        ),
        Mistake("one_from_all", "Subtract 1 for the true class only.", [(a - 1) * x for a in p]),
        places=0,
    )


def softmax_step(W: Array, x: Array, y: int, rate: float) -> Array:
    z = x @ W
    terms = np.exp(z - z.max())
    y_hat = terms / terms.sum()
    error = y_hat - np.eye(len(z))[y]
    new_W = W - rate * np.outer(x, error)
    return new_W  # noqa: RET504 - a step needs a name before it can be made faulty


@kind("Deriving the gradient", "faulty line", "gradient", core=False, by_hand=True)
def faulty_softmax_step(pick: Pick) -> Prediction:
    faults = """
    wrong_terms: The softmax takes exp(+z), and may subtract the largest score first.
        terms = np.exp(z.max() - z)
        terms = np.exp(z) - z.max()
    wrong_total: The probabilities must sum to 1, so divide by the sum of the exponentials.
        y_hat = terms / z.sum()
        y_hat = terms / terms.max()
        y_hat = terms / len(terms)
    wrong_error: The error is ŷ minus the one-hot vector of the true class.
        error = y_hat - y
        error = y_hat - 1
    wrong_step: A step subtracts the learning rate times the gradient.
        new_W = W + rate * np.outer(x, error)
        new_W = W - np.outer(x, error)
    """
    job = (
        "the weights of softmax regression, with no bias, after one SGD step. y is the true "
        "class's number, and `np.eye(len(z))[y]` is its one-hot vector"
    )
    return faulty_line(pick, softmax_step, job, faults)
