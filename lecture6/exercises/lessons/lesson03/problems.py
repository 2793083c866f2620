"""Lesson 3's practice problems, which pick fresh numbers."""

from math import log, prod

from lecture6.authoring import Mistake, Number, Order
from lecture6.exercises.problem_writing import calculation, dot, fraction, kind, n, sigma, unworked
from lecture6.exercises.variants import Pick, weights


def _of_true_labels(p: list[float], y: list[int]) -> list[float]:
    return [a if label else 1 - a for a, label in zip(p, y, strict=True)]


@kind("How likely are the labels?", "likelihood", by_hand=True)
def likelihood_of_labels(pick: Pick) -> Number:
    p, y = [pick(range(1, 10)) / 10 for _ in range(3)], pick(([1, 0, 1], [0, 1, 1], [1, 0, 0]))
    truth = _of_true_labels(p, y)
    logarithm = unworked(f"ln {n(prod(truth))}", log(prod(truth)))
    return calculation(
        "The likelihood of three labels",
        f"A classifier gives three reviews these probabilities of being positive: {n(p)}. "
        f"Their labels are y = {n(y)}. What is the likelihood of those labels?",
        prod(truth),
        f"A label of 0 gets 1 − ŷ. So {' × '.join(map(n, truth))} = {n(prod(truth))}.",
        Mistake("labels_ignored", "Where y = 0, the true label has probability 1 − ŷ.", prod(p)),
        Mistake("averaged", "Independent probabilities multiply.", sum(truth) / 3),
        Mistake("log_likelihood", "That is the log-likelihood. Take no log.", logarithm),
    )


@kind("Four steps to a formula", "loss")
def loss_of_a_score(pick: Pick) -> Number:
    (z,), y = weights(pick, 1, 25), pick((0, 1))
    truth = sigma(z if y else -z)
    loss = -log(truth)
    return calculation(
        "The loss of one example",
        f"Logistic regression gives a review the score z = {n(z)}, and its label is y = {y}. "
        "What is its cross-entropy loss, with the natural logarithm?",
        loss,
        f"ŷ = σ({n(z)}) = {n(sigma(z))}, so the true label has probability {n(truth)}.\n"
        f"L = −ln {n(truth)} = {n(loss)}.",
        Mistake("other_label", "That is the loss for the other label.", -log(1 - truth)),
        Mistake("no_log", "That is the true label's probability. Take −ln of it.", truth),
        Mistake("squared_error", "That is the squared error. Use −ln P(y | x).", (1 - truth) ** 2),
        logs=True,
        gain=2 / truth,
    )


@kind("The mean loss", "loss")
def mean_cross_entropy(pick: Pick) -> Number:
    p, y = [pick(range(2, 19)) / 20 for _ in range(3)], pick(([1, 0, 1], [0, 1, 1], [1, 0, 0]))
    truth = _of_true_labels(p, y)
    losses = [-log(a) for a in truth]
    mean = sum(losses) / 3
    return calculation(
        "The mean loss of three examples",
        f"A classifier gives three reviews these probabilities of being positive: {n(p)}. Their "
        f"labels are y = {n(y)}. What is the mean cross-entropy, with the natural logarithm?",
        mean,
        f"The true labels get {n(truth)}. Taking −ln of each gives {n(losses)}, "
        f"and the mean is {n(mean)}.",
        Mistake("sum_for_mean", "That is the sum of the losses. Take their mean.", sum(losses)),
        Mistake("labels_ignored", "Where y = 0, the loss is −ln(1 − ŷ).", -log(prod(p)) / 3),
        Mistake("negative_term_dropped", "Those with y = 0 have a loss too.", dot(y, losses) / 3),
        Mistake("log_of_mean", "Take each log first, and then the mean.", -log(sum(truth) / 3)),
        logs=True,
        gain=1,
    )


def _minus_log(p: float) -> float:
    return unworked(f"−ln({fraction(p)})", -log(p))


@kind("Four steps to a formula", "loss", by_hand=True)
def loss_as_a_logarithm(pick: Pick) -> Number:
    p = [pick((1 / 3, 2 / 3, 1 / 4, 3 / 4, 1 / 5, 2 / 5, 3 / 5, 4 / 5)) for _ in range(2)]
    y = pick(([1, 0], [0, 1], [0, 0]))
    truth = _of_true_labels(p, y)
    loss, product = _minus_log(prod(truth)), fraction(prod(truth))
    return calculation(
        "The loss as one logarithm",
        f"A classifier gives two reviews the probabilities {' and '.join(map(fraction, p))} of "
        f"being positive. Their labels are y = {n(y)}. What is the sum of their cross-entropy "
        "losses? You may leave it as one natural logarithm.",
        loss,
        f"The true labels get {' and '.join(map(fraction, truth))}. A sum of logarithms is the "
        f"logarithm of the product, so the sum is −ln({product}) = {n(loss)}.",
        Mistake("labels_ignored", "Where y = 0, the loss is −ln(1 − ŷ).", _minus_log(prod(p))),
        Mistake("log_of_sum", "ln a + ln b is ln(ab), not ln(a + b).", _minus_log(sum(truth))),
        Mistake("no_log", "That is the likelihood. Take −ln of it.", prod(truth)),
        logs=True,
        gain=2 + 2 / prod(truth),
    )


@kind("Four steps to a formula", "ordering", "loss", by_hand=True)
def order_the_loss(pick: Pick) -> Order:
    y = pick((0, 1))
    last = r"-\ln(1 - \hat y)" if y == 0 else r"-\ln \hat y"
    return Order(
        title="Deriving the cross-entropy loss",
        task="Put the lines in order, so that each follows from the one before. Begin with the "
        f"definition of the loss, and end with its value when $y = {y}$.",
        lines=[
            r"$-\ln P(y \mid x)$",
            r"$-\ln [\hat y^{y} (1 - \hat y)^{1 - y}]$",
            r"$-\ln \hat y^{y} - \ln (1 - \hat y)^{1 - y}$",
            r"$-y \ln \hat y - (1 - y) \ln (1 - \hat y)$",
            f"${last}$",
        ],
        working="Write the probability as one formula, turn the product into a sum, bring the "
        "exponents down, and put in the label.",
        mistakes=[
            Mistake("exponents_first", "Split the product before the exponents come down.", [3, 2]),
            Mistake("sum_first", "The product comes first; its log is then a sum.", [2, 1]),
        ],
    )
