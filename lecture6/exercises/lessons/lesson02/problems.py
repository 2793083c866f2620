"""Lesson 2's practice problems, which pick fresh numbers."""

from lecture6.authoring import Mistake, Number
from lecture6.exercises.problem_writing import calculation, dot, n
from lecture6.exercises.variants import Pick, weights


def laplace_likelihood(pick: Pick) -> Number:
    count, tokens, V = pick(range(2, 10)), pick(range(20, 61)), pick(range(12, 20))
    return calculation(
        "A word's probability in Naive Bayes",
        f"In the training set of a multinomial Naive Bayes classifier, “fun” occurs {count} times "
        f"among the {tokens} tokens of the positive reviews. The vocabulary has {V} words. With "
        "Laplace (add-one) smoothing, what is P(fun | positive)?",
        (count + 1) / (tokens + V),
        f"Each of the {V} words gets one more count: ({count} + 1) / ({tokens} + {V}) = "
        f"{n((count + 1) / (tokens + V))}.",
        Mistake(
            "unsmoothed", "That has no smoothing. Add 1 to every word's count.", count / tokens
        ),
        Mistake("top_only", "The total grows too, by 1 for each word.", (count + 1) / tokens),
        Mistake("total_plus_one", "Add |V| to the total, not 1.", (count + 1) / (tokens + 1)),
        Mistake("bottom_only", "Add 1 to the word's own count too.", count / (tokens + V)),
    )


def naive_bayes_posterior(pick: Pick) -> Number:
    prior = pick((0.2, 0.3, 0.4, 0.6, 0.7, 0.8))
    fun, dull = [pick(range(2, 6)) / 10, pick((0.1, 0.2))], [0.1, pick(range(2, 6)) / 10]
    likelihoods = [f * f * d for f, d in zip(fun, dull, strict=True)]
    positive, negative = prior * likelihoods[0], (1 - prior) * likelihoods[1]
    once = prior * fun[0] * dull[0], (1 - prior) * fun[1] * dull[1]
    return calculation(
        "Naive Bayes on a short review",
        f"A multinomial Naive Bayes classifier has two classes, and P(positive) = {prior}.\n"
        f"P(fun | positive) = {fun[0]} and P(fun | negative) = {fun[1]}.\n"
        f"P(dull | positive) = {dull[0]} and P(dull | negative) = {dull[1]}.\n"
        "What is P(positive | “fun fun dull”)?",
        positive / (positive + negative),
        f"Positive: {prior} × {fun[0]} × {fun[0]} × {dull[0]} = {n(positive)}.\n"
        f"Negative: {n(1 - prior)} × {fun[1]} × {fun[1]} × {dull[1]} = {n(negative)}.\n"
        f"Divide the first by their sum: {n(positive / (positive + negative))}.",
        Mistake("joint", "That is one joint probability. Divide by the sum of the two.", positive),
        Mistake("no_prior", "Multiply by each class's prior.", likelihoods[0] / sum(likelihoods)),
        Mistake("counted_once", "“fun” occurs twice, so it counts twice.", once[0] / sum(once)),
    )


def regularised_loss(pick: Pick) -> Number:
    loss, w, (b,) = pick(range(20, 70)) / 100, weights(pick, 3, 20), weights(pick, 1, 20)
    strength, squares = pick((0.1, 0.2, 0.4)), dot(w, w)
    half = strength / 2
    return calculation(
        "The loss with an L2 penalty",
        f"A classifier has w = {n(w)} and b = {n(b)}, and its mean loss is {loss}. Training "
        f"minimises that plus the penalty ½ λ Σⱼ wⱼ², with λ = {strength}. What is the total?",
        loss + half * squares,
        f"Σ wⱼ² = {' + '.join(n(a * a) for a in w)} = {n(squares)}; the bias is not penalised.\n"
        f"{loss} + {n(half)} × {n(squares)} = {n(loss + half * squares)}.",
        Mistake("bias_penalised", "The bias is not penalised.", loss + half * (squares + b * b)),
        Mistake("l1", "That is L1. Square each weight.", loss + half * sum(map(abs, w))),
        Mistake("square_of_sum", "Square each weight, then add.", loss + half * sum(w) ** 2),
        Mistake("no_half", "The penalty has a factor of ½.", loss + strength * squares),
        Mistake("penalty_only", "That is the penalty. Add the mean loss.", half * squares),
    )


PROBLEMS = [laplace_likelihood, naive_bayes_posterior, regularised_loss]
