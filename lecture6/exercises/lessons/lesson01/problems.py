"""Lesson 1's practice problems, which pick fresh numbers."""

from math import exp, log

from lecture6.authoring import Mistake, Number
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
from lecture6.exercises.variants import Pick, counts, shuffled, weights

PERCENTAGES = [p / 100 for p in range(5, 96)]


@kind("The sigmoid", "score", by_hand=True)
def linear_score(pick: Pick) -> Number:
    w, x, (b,) = weights(pick, 3), counts(pick, 3, 4), weights(pick, 1)
    z = dot(w, x) + b
    p = unworked(f"σ({n(z)})", sigma(z))
    return calculation(
        "The score of a review",
        f"Logistic regression has weights w = {n(w)} and bias b = {n(b)}. "
        f"A review has features x = {n(x)}. What is its score z?",
        z,
        f"z = w·x + b = {score_working(w, x, b)}.",
        Mistake("bias_left_out", "Add the bias to w·x.", z - b),
        Mistake("features_ignored", "Multiply each weight by its feature's value.", sum(w) + b),
        Mistake("sigmoid_applied", "That is σ(z). The score comes before the sigmoid.", p),
        places=0,
    )


@kind("The sigmoid", "sigmoid")
def class_probability(pick: Pick) -> Number:
    w, x, (b,), y = weights(pick, 2, 9), counts(pick, 2), weights(pick, 1), pick((0, 1))
    z, sign = dot(w, x) + b, 1 if y else -1
    p = sigma(sign * z)
    last = "" if y else f"\nSo P(y = 0 | x) = 1 − {n(sigma(z))} = {n(p)}."
    return calculation(
        "From features to a probability",
        f"Logistic regression has w = {n(w)} and b = {n(b)}. For x = {n(x)}, "
        f"what is P(y = {y} | x)?",
        p,
        f"z = {score_working(w, x, b)}.\n"
        f"P(y = 1 | x) = σ(z) = 1 / (1 + exp({n(-z)})) = {n(sigma(z))}.{last}",
        Mistake("other_class", f"That is P(y = {1 - y} | x). Subtract it from 1.", 1 - p),
        Mistake("bias_left_out", "The bias is part of the score.", sigma(sign * (z - b))),
        Mistake("no_sigmoid", "That is the score. Put it through the sigmoid.", z),
        gain=1,
    )


@kind("The sigmoid", "sigmoid", by_hand=True)
def sigmoid_of_a_logarithm(pick: Pick) -> Number:
    (a, c), x, y = shuffled(pick, (2, 3, 5, 7))[:2], counts(pick, 2), pick((0, 1))
    top, bottom = a ** x[0], c ** x[1]
    if top + bottom > 60:
        return sigmoid_of_a_logarithm.make(pick)
    p = (top if y else bottom) / (top + bottom)
    last = "" if y else f"\nSo P(y = 0 | x) = {bottom}/{top + bottom} = {n(p)}."
    return calculation(
        "A probability without a calculator",
        f"Logistic regression has w = [ln {a}, −ln {c}] and no bias. For x = {n(x)}, "
        f"what is P(y = {y} | x)?",
        p,
        f"z = {x[0]} ln {a} − {x[1]} ln {c} = ln({top}/{bottom}), so exp(−z) = {bottom}/{top}.\n"
        f"P(y = 1 | x) = 1 / (1 + {bottom}/{top}) = {top}/{top + bottom} = "
        f"{n(top / (top + bottom))}.{last}",
        Mistake("other_class", f"That is P(y = {1 - y} | x). Subtract it from 1.", 1 - p),
        Mistake("odds", "Those are odds. A probability is odds / (1 + odds).", p / (1 - p)),
        gain=3,
    )


@kind("The sigmoid", "score", by_hand=True)
def boundary_point(pick: Pick) -> Number:
    (w1, b), w2, x1 = weights(pick, 2, 20), pick((-2, -0.5, -0.4, 0.4, 0.5, 2)), pick(range(2, 7))
    rest = w1 * x1 + b
    x2 = -rest / w2
    return calculation(
        "A point on the decision boundary",
        f"Logistic regression has w = {n([w1, w2])} and b = {n(b)}. If x₁ = {x1}, for what value "
        "of x₂ are the two classes equally probable?",
        x2,
        f"σ(z) = 0.5 where z = 0. So {term(w1)} × {x1} + {term(w2)} x₂ + {term(b)} = 0, and "
        f"x₂ = {n(-rest)} / {term(w2)} = {n(x2)}.",
        Mistake(
            "score_one_half", "The probability is 0.5 where the score is 0.", (0.5 - rest) / w2
        ),
        Mistake("bias_left_out", "The bias is part of the score.", -w1 * x1 / w2),
        places=2,
    )


@kind("Odds and the logit", "odds", core=False)
def log_odds(pick: Pick) -> Number:
    p = pick(PERCENTAGES)
    odds = p / (1 - p)
    return calculation(
        "From a probability back to the score",
        f"Logistic regression gives a review probability {n(p)} of being positive. "
        "What is the review's score z?",
        log(odds),
        f"The score is the log of the odds (the logit). The odds are {n(p)} / {n(1 - p)} = "
        f"{n(odds)}, so z = ln {n(odds)} = {n(log(odds))}.",
        Mistake("odds", "Those are the odds. The score is their logarithm.", odds),
        Mistake("log_probability", "Take the log of p / (1 − p), not of p.", log(p)),
        Mistake("sigmoid_applied", "That is σ(p). Go the other way: ln(p / (1 − p)).", sigma(p)),
        logs=True,
        gain=max(2, 1 / odds),
    )


@kind("Odds and the logit", "odds", core=False)
def odds_after_a_word(pick: Pick) -> Number:
    p, (w,), more = pick(range(2, 9)) / 10, weights(pick, 1, 9), pick((2, 3))
    odds = p / (1 - p)
    factor = exp(w * more)
    after = odds * factor
    new_p = after / (1 + after)
    return calculation(
        "What a weight does to the odds",
        f"Logistic regression gives a review probability {n(p)} of being positive. One feature "
        f"has weight {n(w)}. If that feature rises by {more}, what is the new probability?",
        new_p,
        f"The score changes by {more} × {term(w)} = {n(more * w)}, which multiplies the odds by "
        f"exp({n(more * w)}) = {n(factor)}.\nThe odds go from {n(odds)} to {n(after)}, "
        f"so the probability is {n(after)} / (1 + {n(after)}) = {n(new_p)}.",
        Mistake("adds_probability", "A weight adds to the score, not to p.", p + w * more),
        Mistake("odds", "Those are the new odds. The probability is odds / (1 + odds).", after),
        Mistake("scales_probability", "The factor multiplies the odds, not p.", p * factor),
        Mistake("rise_ignored", "Multiply the weight by the rise.", sigma(log(odds) + w)),
        Mistake("p_as_score", "The old score is ln(p / (1 − p)), not p.", sigma(p + w * more)),
        gain=max(1.5, (1 + odds + after / odds) / (1 + after) ** 2),
    )
