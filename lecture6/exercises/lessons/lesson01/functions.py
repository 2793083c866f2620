"""Lesson 1's functions to write, and the mistakes made in them."""

from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Case, Code, Mistake, mistakes_in
from lecture6.exercises.common_mistakes import OVERFLOW
from lecture6.exercises.outcomes import Trial, attempt, show


def sigmoid(z: Array) -> Array:
    # np.exp works on every element, so one line serves a whole array.
    return 1 / (1 + np.exp(-z))


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    # Two numbers at least: an array of one can pass for a number, and hide a use of math.exp.
    yield (np.array([0.0, 2.0]),)
    yield (np.array([-1.0, 0.0, 3.0]),)
    yield (np.array([-12.0, 12.0]),)
    yield (np.array([-2, 1]),)
    for m in (4, 7, 20):
        yield (rng.uniform(-8, 8, m).round(2),)


_SIGMOID_MISTAKES = """
exponent_sign: Your curve falls as the score rises: it is 1 − σ(z). In 1 / (1 + e⁻ᶻ) the exponent
is −z.
    return 1 / (1 + np.exp(z))
missing_brackets: You return 1 + e⁻ᶻ itself. Divide 1 by all of it, in brackets: without them,
1 / 1 + … divides by the 1 alone.
    return 1 / 1 + np.exp(-z)
missing_brackets: The whole denominator, 1 + e⁻ᶻ, needs brackets round it. Check the exponent's
sign too.
    return 1 / 1 + np.exp(z)
    return np.exp(z) / 1 + np.exp(z)
hard_threshold: This jumps from one label to the other. Return the probability, which rises
smoothly.
    return z > 0
    return z >= 0
    return z > 0.5
    return z >= 0.5
    return np.heaviside(z, 0.5)
    return np.sign(z)
minus_for_plus: Your denominator subtracts, so it is 0 at z = 0. It is 1 plus e⁻ᶻ: the only minus
sign is in the exponent.
    return 1 / (1 - np.exp(-z))
    return 1 / (1 - np.exp(z))
    return 1 / (np.exp(-z) - 1)
missing_one: This is an exponential alone, which can pass 1. The denominator needs its “1 +”.
    return np.exp(z)
    return np.exp(-z)
one_in_exponent: The “1 +” has slipped into the exponent. Add it after np.exp(-z).
    return 1 / np.exp(1 - z)
mixed_forms: You mix two right forms: the top of eᶻ / (1 + eᶻ) goes only with its own bottom, and
so does the top of 1 / (1 + e⁻ᶻ).
    return np.exp(z) / (1 + np.exp(-z))
    return np.exp(-z) / (1 + np.exp(z))
wrong_numerator: The top of the fraction is 1, not z.
    return z / (1 + np.exp(-z))
tanh: This S is tanh's, which runs from −1 to 1. The sigmoid runs from 0 to 1.
    return np.tanh(z)
    return np.tanh(z / 2)
too_steep: This is σ(2z), twice too steep. With tanh, σ(z) = (1 + tanh(z / 2)) / 2.
    z = 2 * z
derivative: This is the sigmoid's derivative, σ(1 − σ) = e⁻ᶻ / (1 + e⁻ᶻ)². Return σ itself.
    return sigmoid(z) * sigmoid(-z)
normalised: You divide by a sum over the array. Each score gets its own probability, whatever the
others are.
    return np.exp(z) / np.exp(z).sum()
    return np.exp(-z) / np.exp(-z).sum()
    return np.exp(z) / (1 + np.exp(z).sum())
    return 1 / (1 + np.exp(-z).sum())
    return sigmoid(z) / sigmoid(z).sum()
shifted: You subtract the largest score first. That changes every probability: use z as it is.
    z = z - z.max()
wrong_base: Your power has the wrong base. It is e: use np.exp.
    return 1 / (1 + 2.0**-z)
    return 1 / (1 + 10.0**-z)
rounded_e: Your value of e has too few digits. np.exp has them all.
    return 1 / (1 + 2.7**-z)
    return 1 / (1 + 2.71**-z)
    return 1 / (1 + 2.72**-z)
    return 1 / (1 + 2.718**-z)
    return 1 / (1 + 2.7182**-z)
times_for_power: You multiply e by −z. Raise it to that power: np.exp(-z).
    return 1 / (1 + np.e * -z)
no_exponential: The exponential is missing. The denominator is 1 + np.exp(-z).
    return 1 / (1 - z)
    return 1 / (1 + z)
    return z / (1 + z)
    return z / (1 + abs(z))
    return 0.5 + 0.5 * z / (1 + abs(z))
    return 1 / (1 + np.log(-z))
    return 1 / (1 + np.log(z))
absolute_value: You treat z and −z alike, so one half of the curve is upside down.
σ(−z) = 1 − σ(z).
    z = abs(z)
    z = -abs(z)
logarithm: You take a logarithm. That leads from a probability to a score; σ goes the other way.
    return np.log(z / (1 - z))
    return np.log(sigmoid(z))
    return np.log1p(np.exp(z))
    return np.log1p(np.exp(-z))
straight_line: This is a straight line with corners. The sigmoid is a smooth curve, made with
np.exp.
    return z.clip(0, 1)
    return z.clip(0, None)
    return (0.5 + z / 4).clip(0, 1)
    return (0.5 + z / 5).clip(0, 1)
clipped: You clip the scores so tightly that it changes ordinary results.
    z = z.clip(-1, 1)
    z = z.clip(-3, 3)
    z = z.clip(-4, 4)
    z = z.clip(-5, 5)
    z = z.clip(-6, 6)
    z = z.clip(-10, 10)
floor_division: // rounds down to a whole number. Divide with /.
    return 1 // (1 + np.exp(-z))
not_elementwise: You add up or average. Return one probability for each score.
    return sigmoid(z).sum()
    return sigmoid(z).mean()
    z = z.sum()
one_result_only: Only one score's result comes back. If you loop, collect them all and return
after it.
    z = z[0]
    z = z[:1]
    z = z[-1]
"""

sigmoid_exercise = Code(
    title="The sigmoid in NumPy",
    section="The sigmoid",
    explorer="sigmoid_curve",
    task="Write the sigmoid in NumPy, for an array of scores `z`.",
    hints=["σ(z) is 1 over (1 + e to the power −z).", "`np.exp(-z)` works on a whole array."],
    solution=sigmoid,
    cases=_scores,
    mistakes=mistakes_in(sigmoid, _SIGMOID_MISTAKES),
)


def safe_sigmoid(z: Array) -> Array:
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    # For z >= 0, small is e^-z, and this is 1 / (1 + e^-z).
    # For z < 0, small is e^z, and this is e^z / (1 + e^z).
    return np.where(z >= 0, 1, small) / (1 + small)


def _extreme_scores(rng: np.random.Generator) -> Iterator[Case]:
    yield from _scores(rng)
    yield (np.array([-1000.0, 0.0]),)
    yield (np.array([0.0, 1000.0]),)
    yield (np.array([-1e6, -710.0, -1.0, 710.0, 1e6]),)


def _overflow_on_the_way(trial: Trial) -> Mistake | None:
    """An overflow can end in the right result, as 1 / ∞ = 0 does, so watch the steps too."""
    if trial.failed:
        return None
    for (z,) in trial.cases:
        if _reaches_infinity(trial.answer, z):
            evidence = (
                f"For z = {show(z)} the result is right, but a step on the way overflows. "
                "e to a power above 709 is too large, so keep every exponent at 0 or below."
            )
            used = getattr(getattr(trial.answer, "__code__", None), "co_names", ())
            if "where" in used:
                evidence += " `np.where` works out both branches for every z."
            if "errstate" in used or "seterr" in used:
                evidence += " Silencing NumPy only hides the warning."
            return Mistake(OVERFLOW.id, f"{OVERFLOW.message}\n{evidence}")
    return None


def _reaches_infinity(answer: Callable[..., Any], z: Array) -> bool:
    """Look at each step's values, since NumPy in a browser never reports an overflow."""
    infinite, exp = [], np.exp

    def noted(values: Any) -> Any:
        infinite.append(np.isinf(np.asarray(values, dtype=float)).any())
        return values

    class Watched(np.ndarray):
        def __array_wrap__(self, values: Any, *_: Any, **__: Any) -> Any:
            return noted(values).view(Watched) if values.ndim else noted(values)[()]

    # np.asarray and loops give plain numbers, which only np.exp can then watch.
    with patch.object(np, "exp", lambda *args, **how: noted(exp(*args, **how))):
        attempt(answer, (z.view(Watched),))
    return any(infinite)


_SAFE_MISTAKES = """
overflow: eᶻ / (1 + eᶻ) only moves the trouble: for a large z it is ∞ / ∞.
    return np.exp(z) / (1 + np.exp(z))
absolute_value: This is σ(|z|). Where z is negative, the top of the fraction is eᶻ, not 1.
    return 1 / (1 + small)
exponent_sign: Your curve falls as the score rises. Are the two branches swapped?
    return np.where(z >= 0, small, 1) / (1 + small)
"""

safe_sigmoid_exercise = Code(
    title="A sigmoid for extreme scores",
    section="When the formula overflows",
    task="Write `safe_sigmoid(z)`, in which no step overflows, even for scores of ±1000.",
    hints=[
        "Use 1 / (1 + e⁻ᶻ) where z ≥ 0, and eᶻ / (1 + eᶻ) elsewhere.",
        "Both need only one exponential, `np.exp(-np.abs(z))`.",
    ],
    solution=safe_sigmoid,
    cases=_extreme_scores,
    mistakes=mistakes_in(safe_sigmoid, _SAFE_MISTAKES),
    diagnose=_overflow_on_the_way,
)


def positive_probability(X: Array, w: Array, b: float) -> Array:
    z = X @ w + b  # (m, n) @ (n,) gives (m,): a score for each row
    return 1 / (1 + np.exp(-z))


def _reviews(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[3.0, 2.0]]), np.array([0.7, -0.5]), -0.2
    yield np.array([[3.0, 2.0], [0.0, 0.0], [0.0, 4.0]]), np.array([0.7, -0.5]), -0.2
    for m, n in ((2, 1), (4, 3), (7, 5)):
        yield rng.integers(0, 4, (m, n)).astype(float), rng.normal(size=n).round(1), 0.5


_PROBABILITY_MISTAKES = """
no_bias: The bias is missing from the score.
    z = X @ w
no_sigmoid: These are scores. Put them through the sigmoid.
    return z
bias_outside: The bias belongs to the score, inside the sigmoid.
    return sigmoid(X @ w) + b
no_dot_product: X * w multiplies but does not add up. Use X @ w.
    z = X * w + b
product_order: w @ X pairs the weights with the reviews. X has a row for each review, and a column
for each weight, so it goes first: X @ w.
    z = w @ X + b
bias_repeated: You add the bias once for each feature. Add it once, after the sum.
    z = (X * w + b).sum(axis=1)
exponent_brackets: The minus sign must cover the bias too: np.exp(-(X @ w + b)).
    z = X @ w - b
other_class: This is P(Y=0 | x). Check the sign in the exponent.
    return 1 / (1 + np.exp(z))
hard_threshold: These are labels. Return the probabilities that they come from.
    return z > 0
"""

positive_probability_exercise = Code(
    title="All the reviews at once",
    section="The sigmoid",
    task=r"Write `positive_probability(X, w, b)`, which returns $\hat{y}$ for each row of `X`. "
    "`X` has shape (m, n), and `w` has shape (n,).",
    hints=["`X @ w` gives each row's w·x, all at once.", "Add b, and only then apply σ."],
    solution=positive_probability,
    cases=_reviews,
    mistakes=mistakes_in(positive_probability, _PROBABILITY_MISTAKES),
)
