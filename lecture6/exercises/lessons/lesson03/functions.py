"""Lesson 3's functions to write, and the mistakes made in them."""

from collections.abc import Callable, Iterator

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, Mistake, mistakes_in
from lecture6.exercises.common_mistakes import BROADCAST, NOT_AVERAGED
from lecture6.exercises.outcomes import Trial, attempt, numbers, same


def cross_entropy(p: Array, y: Array) -> float:
    # For each example, y switches one term on and the other off.
    losses = -(y * np.log(p) + (1 - y) * np.log(1 - p))
    return losses.mean()


def _probabilities(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.9]), np.array([1])
    yield np.array([0.2]), np.array([0])
    yield np.array([0.9, 0.2]), np.array([1, 0])
    yield np.array([0.5, 0.1, 0.8]), np.array([1, 1, 0])
    yield np.array([0.3, 0.6, 0.99]), np.array([0, 0, 0])
    yield np.array([0.01, 0.7]), np.array([1, 1])
    yield np.array([0.005, 0.998]), np.array([1, 0])  # confident mistakes, which clipping hides
    for m in (5, 8, 30, 3000):  # the last is enough for a product to underflow
        yield rng.uniform(0.02, 0.98, m).round(2), rng.permutation(m) % 3 % 2


def _guard_or_swap(trial: Trial) -> Mistake | None:
    """Mistakes that hold a constant ε of the student's choosing, and so cannot be listed."""
    swapped = Trial(lambda p, y: trial.answer(y, p), cross_entropy, trial.cases)
    if trial.failed and not swapped.failed:
        return Mistake("arguments_swapped", "You take the labels first. The order is `(p, y)`.")
    # For a probability of almost 0, the loss is −log of the guard against log 0, if there is one.
    loss = numbers(attempt(trial.answer, (np.array([1e-100]), np.array([1]))).value)
    if loss is None or loss.size != 1 or not 0 < loss.item() < 100:
        return None
    epsilon = np.exp(-loss.item())

    def explains(guard: Callable[[Array], Array]) -> bool:
        guarded = (-np.log(guard(np.where(y, p, 1 - p))).mean() for p, y in trial.cases)
        return all(map(same, (outcome.value for outcome in trial.outcomes), guarded))

    advice = "Here p is never 0 or 1. If you want a guard, make it tiny, such as 1e-12."
    if trial.failed and explains(lambda truth: truth + epsilon):
        harm = f"You add {epsilon:.2g} inside the log, which changes the result."
        return Mistake("large_epsilon", f"{harm} {advice}")
    clips = (lambda truth: truth.clip(epsilon, 1 - epsilon), lambda truth: truth.clip(epsilon))
    if epsilon > 2e-6 and any(map(explains, clips)):
        harm = f"You clip p at {epsilon:.2g}, so no mistake has a loss above {loss.item():.1f}."
        return Mistake("clipped", f"{harm} {advice}")
    return None


_MISTAKES_IN_THE_MEAN = f"""
sum_for_mean: You return the sum over examples; the lesson asks for their mean.
    return losses.sum()
sign: You return the mean log-probability, which is negative. The loss is minus that.
    losses = -losses
not_averaged: {NOT_AVERAGED.message}
    return losses
not_summed: You divide each loss by the number of examples, but never add them up.
    return losses / len(y)
broadcast: {BROADCAST.message}
    p = p[:, None]
log_of_mean: You average the probabilities and then take the log. Take each log first.
    return -np.log(np.where(y, p, 1 - p).mean())
mean_of_each_class: You average each class by itself. Take one mean, over all the examples.
    return losses[y == 1].mean() + losses[y == 0].mean()
negative_term_dropped: You average only the examples with y = 1. The others have a loss too:
−log(1 − p).
    return losses[y == 1].mean()
wrong_count: You divide the sum by 2. Divide it by the number of examples.
    return losses.sum() / 2
divided_in_loop: You divide the running total again and again. Divide once, after the loop.
    return losses @ (1 / len(y)) ** np.arange(len(y), 0, -1)
wrong_count: You divide by one less than the number of examples.
    return losses.sum() / (len(y) - 1)
first_example_only: Only the first example counts. Is your return inside the loop?
    return losses[0] / len(y)
    return losses[0]
last_example_only: Only the last example counts. Add to the total with +=, inside the loop.
    return losses[-1] / len(y)
    return losses[-1]
example_skipped: Your loop misses the first example. Use range(len(y)).
    return losses[1:].sum() / len(y)
example_skipped: Your loop misses the last example. Use range(len(y)).
    return losses[:-1].sum() / len(y)
likelihood: That is the likelihood, a product. Return the mean of −log of its factors.
    return np.where(y, p, 1 - p).prod()
losses_multiplied: You multiply the losses. Probabilities multiply, so their logs add.
    return losses.prod()
"""

_MISTAKES_IN_THE_LOSS = """
labels_ignored: You take −log p whatever the label. When y = 0, the true label has probability
1 − p.
    losses = -np.log(p)
labels_ignored: Both terms count for every example. Multiply them by y and 1 − y, so that one drops
out.
    losses = -(np.log(p) + np.log(1 - p))
negative_term_dropped: Examples with y = 0 get no loss. Add their term, (1 − y) log(1 − p).
    losses = -y * np.log(p)
positive_term_dropped: Examples with y = 1 get no loss. Add their term, y log p.
    losses = -(1 - y) * np.log(1 - p)
labels_swapped: You score the wrong label. p is P(Y=1 | x), so y goes with log p, and 1 − y with
log(1 − p).
    y = 1 - y
arguments_swapped: You take the log of the label. The arguments are (p, y), and only p goes inside
a log.
    return cross_entropy(y, p)
one_term_sign: The y = 0 term has the wrong sign. The minus covers both terms: −[… + …].
    losses = -y * np.log(p) + (1 - y) * np.log(1 - p)
one_term_sign: The y = 1 term has the wrong sign. The minus covers both terms: −[… + …].
    losses = y * np.log(p) - (1 - y) * np.log(1 - p)
one_minus_log: You have 1 − log p where the formula has log(1 − p). Subtract first, then take the
log.
    losses = -(y * np.log(p) + (1 - y) * (1 - np.log(p)))
log_of_one_plus_p: Your second term has log(1 + p), not log(1 − p). With np.log1p, that is
np.log1p(-p).
    losses = -(y * np.log(p) + (1 - y) * np.log1p(p))
log_of_negative: A log has gone wrong, as that of p − 1 would. The two logs are of p and of 1 − p.
    losses = -(y * np.log(p) + (1 - y) * np.log(p - 1))
brackets: 1 − y needs brackets: without them, only y multiplies log(1 − p).
    losses = -(y * np.log(p) + 1 - y * np.log(1 - p))
weight_not_flipped: Both terms are multiplied by y. The second needs 1 − y.
    losses = -(y * np.log(p) + y * np.log(1 - p))
weight_missing: log(1 − p) counts for every example. Multiply it by 1 − y.
    losses = -(y * np.log(p) + np.log(1 - p))
terms_multiplied: Your result is always 0. Do you multiply the two terms? One is always 0, so add
them.
    losses = -(y * np.log(p) * (1 - y) * np.log(1 - p))
entropy: The logs are weighted by p, which gives the entropy. Weight them by y and 1 − y.
    y = p
labels_ignored: You use the predicted label, p > 0.5, to choose the term. Use the true label, y.
    y = 1 * (p > 0.5)
extra_sigmoid: p is a probability already. Do not put it through the sigmoid again.
    p = sigmoid(p)
no_log: You use the probabilities themselves. The loss is minus their logarithm.
    losses = y * p + (1 - y) * (1 - p)
    losses = -(y * p + (1 - y) * (1 - p))
squared_error: That is the squared error. The cross-entropy is −log P(y | x).
    losses = (p - y) ** 2
absolute_error: That is the absolute error, with no log. The cross-entropy is −log P(y | x).
    losses = abs(p - y)
zero_one_loss: That is the 0-1 loss. The cross-entropy is −log P(y | x).
    losses = (p > 0.5) != y
    losses = (p >= 0.5) != y
"""

_MISTAKES_THAT_RAISE = """
one_number_only: math.log and float take one number, not an array. Use np.log, and take the mean.
    return -math.log(p)
array_in_if: `if`, `not`, `max` and `min` need one number, and p and y are arrays. Let y and 1 − y
choose the term. No check on p is needed: it is never empty, 0 or 1.
    return -np.log(p if y == 1 else 1 - p)
caret_for_power: In Python a power is **, not ^.
    losses = -np.log(p ^ y * (1 - p) ^ (1 - y))
missing_times: Python reads (1 - y)(…) as a call. Put * between things that you multiply.
    losses = -(y * np.log(p) + (1 - y)(np.log(1 - p)))
"""

cross_entropy_exercise = Code(
    title="Cross-entropy in NumPy",
    section="The mean loss",
    task=r"Write the mean cross-entropy loss. `p` holds each example's $\hat{y}$, strictly "
    "between 0 and 1, and `y` holds the labels. Both are arrays. Return one number.",
    hints=[
        "One example’s loss is −[y log p + (1 − y) log(1 − p)].",
        "`np.log` works on a whole array, so that formula gives every loss at once.",
        "Return one number: the mean of the losses.",
    ],
    solution=cross_entropy,
    cases=_probabilities,
    logs=True,
    diagnose=_guard_or_swap,
    mistakes=[
        *mistakes_in(cross_entropy, _MISTAKES_IN_THE_MEAN),
        *mistakes_in(cross_entropy, _MISTAKES_IN_THE_LOSS, section="Four steps to a formula"),
        *mistakes_in(cross_entropy, _MISTAKES_THAT_RAISE),
    ],
)


def loss_from_scores(z: Array, y: Array) -> Array:
    # The loss is log(1 + e⁻ᶻ) when y = 1, and log(1 + eᶻ) when y = 0.
    # np.logaddexp(0, t) is log(e⁰ + eᵗ), worked out without ever making eᵗ.
    return np.logaddexp(0, np.where(y == 1, -z, z))


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.9]), np.array([1])
    yield np.array([0.9, -2.0]), np.array([0, 0])
    for m in (3, 5, 12):
        yield rng.uniform(-6, 6, m).round(1), rng.integers(0, 2, m)
    yield np.array([800.0]), np.array([0])
    yield np.array([-800.0, 800.0]), np.array([1, 1])


_SCORE_MISTAKES = """
labels_swapped: A high score should have a low loss when y = 1, so its exponent is −z.
    y = 1 - y
labels_ignored: You treat every label as 1. When y = 0, the exponent is +z.
    return np.logaddexp(0, -z)
averaged: That is the mean. Here, return the loss of each example.
    return loss_from_scores(z, y).mean()
"""

loss_from_scores_exercise = Code(
    title="The loss of extreme scores",
    section="The loss straight from the logit",
    task="Return an array of each example’s loss, from scores `z` and labels `y`. It must be "
    "right even for scores of ±800.",
    hints=[
        "The loss is log(1 + e⁻ᶻ) when y = 1, and log(1 + eᶻ) when y = 0.",
        "`np.logaddexp(0, t)` is log(1 + eᵗ), and never overflows.",
    ],
    solution=loss_from_scores,
    cases=_scores,
    logs=True,
    mistakes=mistakes_in(loss_from_scores, _SCORE_MISTAKES),
)
