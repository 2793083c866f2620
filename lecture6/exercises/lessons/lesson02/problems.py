"""Lesson 2's practice problems, which pick fresh numbers."""

from math import prod

from lecture6.authoring import Mistake, Number, Prediction
from lecture6.exercises.mistakes import entries_in
from lecture6.exercises.problem_writing import calculation, choice, dot, fraction, kind, n
from lecture6.exercises.variants import Pick, shuffled, weights


@kind("Naive Bayes", "smoothing", core=False, by_hand=True)
def laplace_likelihood(pick: Pick) -> Number:
    count, tokens, V = pick(range(2, 10)), pick(range(20, 61)), pick(range(12, 20))
    p = (count + 1) / (tokens + V)
    return calculation(
        "A word's probability in Naive Bayes",
        f"In the training set of a multinomial Naive Bayes classifier, “fun” occurs {count} times "
        f"among the {tokens} tokens of the positive reviews. The vocabulary has {V} words. With "
        "Laplace (add-one) smoothing, what is P(fun | positive)?",
        p,
        f"Each of the {V} words gets one more count: ({count} + 1) / ({tokens} + {V}) = {n(p)}.",
        Mistake(
            "unsmoothed", "That has no smoothing. Add 1 to every word's count.", count / tokens
        ),
        Mistake("top_only", "The total grows too, by 1 for each word.", (count + 1) / tokens),
        Mistake("total_plus_one", "Add |V| to the total, not 1.", (count + 1) / (tokens + 1)),
        Mistake("bottom_only", "Add 1 to the word's own count too.", count / (tokens + V)),
    )


@kind("Naive Bayes", "Naive Bayes", core=False, by_hand=True)
def naive_bayes_posterior(pick: Pick) -> Number:
    prior = pick((0.2, 0.3, 0.4, 0.6, 0.7, 0.8))
    fun, dull = [pick(range(2, 6)) / 10, pick((0.1, 0.2))], [0.1, pick(range(2, 6)) / 10]
    likelihoods = [f * f * d for f, d in zip(fun, dull, strict=True)]
    positive, negative = prior * likelihoods[0], (1 - prior) * likelihoods[1]
    once = prior * fun[0] * dull[0], (1 - prior) * fun[1] * dull[1]
    p = positive / (positive + negative)
    return calculation(
        "Naive Bayes on a short review",
        f"A multinomial Naive Bayes classifier has two classes, and P(positive) = {prior}.\n"
        f"P(fun | positive) = {fun[0]} and P(fun | negative) = {fun[1]}.\n"
        f"P(dull | positive) = {dull[0]} and P(dull | negative) = {dull[1]}.\n"
        "What is P(positive | “fun fun dull”)?",
        p,
        f"Positive: {prior} × {fun[0]} × {fun[0]} × {dull[0]} = {n(positive)}.\n"
        f"Negative: {n(1 - prior)} × {fun[1]} × {fun[1]} × {dull[1]} = {n(negative)}.\n"
        f"Divide the first by their sum: {n(p)}.",
        Mistake("joint", "That is one joint probability. Divide by the sum of the two.", positive),
        Mistake("no_prior", "Multiply by each class's prior.", likelihoods[0] / sum(likelihoods)),
        Mistake("counted_once", "“fun” occurs twice, so it counts twice.", once[0] / sum(once)),
    )


@kind("Naive Bayes", "Naive Bayes", core=False, by_hand=True)
def naive_bayes_from_text(pick: Pick) -> Number:
    praise, blame = ("fun", "good"), ("dull", "slow")
    sizes = pick(((1, 2), (2, 1), (1, 3), (3, 1)))

    def review(words: tuple[str, str]) -> list[str]:
        return [*(pick(words) for _ in range(pick((1, 2)))), pick(("plot", "cast"))]

    reviews = [
        [review(words) for _ in range(size)]
        for words, size in zip((praise, blame), sizes, strict=True)
    ]
    bags = [[word for text in own for word in text] for own in reviews]
    vocabulary = sorted({*bags[0], *bags[1]})
    if (V := len(vocabulary)) < 3:
        return naive_bayes_from_text.make(pick)
    twice, once = shuffled(pick, vocabulary)[:2]
    test = [twice, once, twice]

    def joints(words: list[str], priors: tuple[int, int] = sizes, alpha: int = 1) -> list[float]:
        return [
            prior / sum(priors) * prod((bag.count(w) + 1) / (len(bag) + alpha * V) for w in words)
            for prior, bag in zip(priors, bags, strict=True)
        ]

    def posterior(joint: list[float]) -> float:
        return joint[0] / sum(joint)

    labelled, working = [], [f"The vocabulary has {V} words."]
    products = joints(test)
    for label, own, bag in zip(("positive", "negative"), reviews, bags, strict=True):
        labelled += [f"    {label}: {' '.join(text)}\n" for text in own]
        factors = " × ".join(f"{bag.count(word) + 1}/{len(bag) + V}" for word in test)
        working += [
            f"The {label} class has {len(bag)} tokens: {len(own)}/{sum(sizes)} × {factors}."
        ]
    first, second = (fraction(product, most=10**6) for product in products)
    working += [f"The products are {first} and {second}."]
    p = posterior(products)
    return calculation(
        "Naive Bayes, from the reviews",
        f"Train multinomial Naive Bayes, with add-one smoothing, on these reviews.\n"
        f"{''.join(labelled)}What is P(positive | “{' '.join(test)}”)?",
        p,
        "\n".join([*working, f"Divide the first by the sum of the two: {n(p)}."]),
        Mistake("joint", "That is one product. Divide by the sum of the two.", products[0]),
        Mistake("no_prior", "Multiply by each class's prior.", posterior(joints(test, (1, 1)))),
        Mistake("counted_once", f"“{twice}” counts twice.", posterior(joints([twice, once]))),
        Mistake("top_only", "Each total grows too, by |V|.", posterior(joints(test, alpha=0))),
        gain=5,
    )


@kind("What the penalty does", "penalty", core=False, by_hand=True)
def regularised_loss(pick: Pick) -> Number:
    loss, w, (b,) = pick(range(20, 70)) / 100, weights(pick, 3, 20), weights(pick, 1, 20)
    strength, squares = pick((0.1, 0.2, 0.4)), dot(w, w)
    half = strength / 2
    penalty = half * squares
    return calculation(
        "The loss with an L2 penalty",
        f"A classifier has w = {n(w)} and b = {n(b)}, and its mean loss is {loss}. Training "
        f"minimises that plus the penalty ½ λ Σⱼ wⱼ², with λ = {strength}. What is the total?",
        loss + penalty,
        f"Σ wⱼ² = {' + '.join(n(a * a) for a in w)} = {n(squares)}; the bias is not penalised.\n"
        f"{loss} + {n(half)} × {n(squares)} = {n(loss + penalty)}.",
        Mistake("bias_penalised", "The bias is not penalised.", loss + half * (squares + b * b)),
        Mistake("l1", "That is L1. Square each weight.", loss + half * sum(map(abs, w))),
        Mistake("square_of_sum", "Square each weight, then add.", loss + half * sum(w) ** 2),
        Mistake("no_half", "The penalty has a factor of ½.", loss + strength * squares),
        Mistake("penalty_only", "That is the penalty. Add the mean loss.", penalty),
    )


# What may be said of an experiment, and when it is true.
_FLAWS = entries_in("""
tuned_on_training: The choice will favour whichever model overfits most.
    That happens when a setting is chosen on the training set, which rewards memorising.

tuned_on_test: The test set helped to choose the model, so its score is too hopeful.
    That happens when a setting or a feature is chosen by looking at the test set.

reported_on_training: The reported score says nothing about new reviews.
    That happens when the score comes from the reviews that the weights were fitted to.

sound: Nothing: the model is chosen well, and its score is a fair estimate.
    That is so when the dev set chooses the model, and the test set is used once.
""")
# Where the features are selected, the setting is chosen and the score is measured.
_PROCEDURES = {
    ("training set", "training", "test"): "tuned_on_training",
    ("training set", "test", "test"): "tuned_on_test",
    ("training and test sets", "dev", "test"): "tuned_on_test",
    ("training set", "dev", "training"): "reported_on_training",
    ("training set", "dev", "test"): "sound",
}


@kind("Templates and features", "experiment", by_hand=True)
def wrong_procedure(pick: Pick) -> Prediction:
    selected, chosen, reported = procedure = pick(list(_PROCEDURES))
    task = (
        f"A student keeps the {pick(range(1000, 6000, 1000))} words that best separate the classes "
        f"in the {selected}. They fit logistic regression to the training set with "
        f"{pick(range(4, 9))} values of the regularisation strength λ, and keep the model with "
        f"the lowest loss on the {chosen} set. They report its accuracy on the {reported} set. "
        "What is wrong?"
    )
    return choice(pick, "Judging an experiment", task, _FLAWS, _PROCEDURES[procedure])
