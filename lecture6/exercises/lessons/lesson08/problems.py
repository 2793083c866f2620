"""Lesson 8's practice problems, which pick fresh numbers."""

from math import exp, log, prod

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Mistake, Number, Prediction
from lecture6.exercises.problem_writing import calculation, faulty_line, n
from lecture6.exercises.variants import Pick


def padding(pick: Pick) -> Number:
    size, sentences, words = pick((3, 4, 5)), pick(range(3, 10)), pick(range(40, 120))
    starts = (size - 1) * sentences
    return calculation(
        "Padding sentences",
        f"A {size}-gram model is trained on {sentences} sentences, with {words} tokens in all. "
        "Each is then padded with enough BOS symbols to give its first word a full context, and "
        "with one EOS. Give two numbers: how many BOS symbols are added in all, and how many "
        f"{size}-grams the padded sentences contain, counting repeats.",
        [starts, words + sentences],
        f"A context has {size - 1} tokens, so {size - 1} × {sentences} = {starts} BOS symbols.\n"
        f"One n-gram ends at each token and at each EOS: {words} + {sentences} = "
        f"{words + sentences}.",
        Mistake("no_end", "Each EOS is predicted too.", [starts, words]),
        Mistake("one_start", "A full context needs n − 1 BOS.", [sentences, words + sentences]),
        Mistake("n_starts", "A context is n − 1 tokens.", [size * sentences, words + sentences]),
        Mistake(
            "starts_predicted", "BOS is never predicted.", [starts, words + sentences + starts]
        ),
        places=0,
    )


def sentence_probability(pick: Pick) -> Number:
    total, we, agree = pick((10, 20)), pick((10, 12, 16, 20)), pick((10, 12, 15))
    start, pair, end = pick(range(3, 9)), pick(range(3, 9)), pick(range(3, 9))
    steps = [start / total, pair / we, end / agree]
    return calculation(
        "A sentence under a bigram model",
        f"A corpus has {total} sentences, of which {start} begin with “we”. “we” occurs {we} "
        f"times, and {pair} of those are followed by “agree”. “agree” occurs {agree} times, and "
        f"{end} of those end a sentence. What probability does an unsmoothed bigram model, with "
        "BOS and EOS, give the whole sentence “we agree”?",
        prod(steps),
        "P(we | BOS) × P(agree | we) × P(EOS | agree) = "
        f"{start}/{total} × {pair}/{we} × {end}/{agree} = {n(prod(steps))}.",
        Mistake("no_end", "The sentence must end: multiply by P(EOS | agree).", prod(steps[:2])),
        Mistake("no_start", "It must begin too: multiply by P(we | BOS).", prod(steps[1:])),
        Mistake("wrong_total", "Divide by the context's count.", prod(steps) * we / agree),
    )


def add_k_probability(pick: Pick) -> Number:
    pair, context, V = pick(range(2, 10)), pick(range(10, 30)), pick(range(20, 101, 10))
    k = pick((0.1, 0.2, 0.5))
    return calculation(
        "Add-k smoothing",
        f"“thank you” occurs {pair} times, and “thank” {context} times. There are {V} possible "
        f"next tokens, EOS included. With add-k smoothing and k = {k}, what is P(you | thank)?",
        (pair + k) / (context + k * V),
        f"({pair} + {k}) / ({context} + {k} × {V}) = {n((pair + k) / (context + k * V))}.",
        Mistake("unsmoothed", "That has no smoothing.", pair / context),
        Mistake("total_plus_v", "The total grows by k × |V|.", (pair + k) / (context + V)),
        Mistake("total_plus_k", "Every possible token gets k more.", (pair + k) / (context + k)),
        Mistake("add_one", "That is Laplace smoothing. Add k, not 1.", (pair + 1) / (context + V)),
    )


def interpolation(pick: Pick) -> Number:
    p = [pick(range(6, 16)) / 20, pick(range(10, 30)) / 100, pick(range(1, 9)) / 100]
    top, middle = pick((0.5, 0.6)), pick((0.2, 0.3))
    last, first_two = 1 - top - middle, top * p[0] + middle * p[1]
    return calculation(
        "Interpolating three models",
        f"For one word, a trigram model gives probability {p[0]}, a bigram model {p[1]}, and a "
        f"unigram model {p[2]}. Linear interpolation of the three gives the trigram weight {top} "
        f"and the bigram weight {middle}. What is the interpolated probability?",
        first_two + last * p[2],
        f"The weights sum to 1, so the unigram's is {n(last)}.\n{top} × {p[0]} + {middle} × {p[1]} "
        f"+ {n(last)} × {p[2]} = {n(first_two + last * p[2])}.",
        Mistake("no_unigram", "The unigram gets the weight that is left.", first_two),
        Mistake("backoff", "That is backoff. Interpolation always mixes all three.", p[0]),
        Mistake("plain_mean", "Multiply each by its weight.", sum(p) / 3),
    )


def kneser_ney_probability(pick: Pick) -> Number:
    pair, context, followers = pick(range(2, 6)), pick((16, 20, 25, 40)), pick(range(6, 11))
    before, bigrams, d = pick(range(10, 41, 5)), pick((100, 200)), pick((0.5, 0.75))
    kept, spare, continuation = (pair - d) / context, d * followers / context, before / bigrams
    return calculation(
        "A Kneser-Ney probability",
        f"“our people” occurs {pair} times. “our” occurs {context} times, and is followed by "
        f"{followers} different words. “people” follows {before} different words, and the corpus "
        f"has {bigrams} different bigrams. Use interpolated Kneser-Ney with the discount {d}, "
        "and do not discount the continuation probability. What is P(people | our)?",
        kept + spare * continuation,
        f"Discounted count: ({pair} − {d}) / {context} = {n(kept)}.\nSet aside, λ(our): {d} × "
        f"{followers} followers / {context} = {n(spare)}.\nContinuation probability: {before} / "
        f"{bigrams} = {n(continuation)}.\n{n(kept)} + {n(spare)} × {n(continuation)} = "
        f"{n(kept + spare * continuation)}.",
        Mistake("no_lower_order", "A seen bigram gets a share of what is set aside too.", kept),
        Mistake("no_discount", "Take the discount off.", pair / context + spare * continuation),
        Mistake("one_discount", "Each follower is discounted.", kept + d / context * continuation),
        Mistake("no_weight", "Multiply the second term by λ(our).", kept + continuation),
    )


def perplexity_of_tokens(pick: Pick) -> Number:
    p = [pick((0.05, 0.1, 0.2, 0.25, 0.4, 0.5, 0.8)) for _ in range(pick((3, 4)))]
    m, total = len(p), -log(prod(p))
    return calculation(
        "Perplexity",
        f"A language model gives the tokens of a sentence, EOS included, the probabilities {n(p)}. "
        "What is its perplexity on that sentence?",
        exp(total / m),
        f"The surprisals −ln p are {n([-log(a) for a in p])}, and their mean is {n(total / m)}.\n"
        f"The perplexity is exp({n(total / m)}) = {n(exp(total / m))}.",
        Mistake("no_root", "That is 1 / P(sentence). Perplexity is per token.", exp(total)),
        Mistake("cross_entropy_returned", "That is the mean surprisal. Take exp of it.", total / m),
        Mistake("averaged_probabilities", "Average the logs, not the probabilities.", m / sum(p)),
        Mistake("token_count", "EOS counts as a token.", exp(total / (m - 1))),
        Mistake("log_base", "ln goes with exp, and log₂ with 2ˣ.", 2 ** (total / m)),
        places=2,
    )


def perplexity(pair_counts: Array, context_counts: Array, V: int) -> float:
    p = (pair_counts + 1) / (context_counts + V)
    surprisals = -np.log(p)
    cross_entropy = surprisals.mean()
    result = np.exp(cross_entropy)
    return result  # noqa: RET504


def faulty_perplexity(pick: Pick) -> Prediction:
    faults = """
    wrong_smoothing: Laplace smoothing adds 1 to the count, and |V| to the total.
        p = (pair_counts + 1) / (context_counts + 1)
        p = (pair_counts + 1) / context_counts
        p = pair_counts / (context_counts + V)
    wrong_surprisal: A token's surprisal is −log p.
        surprisals = np.log(p)
        surprisals = -p * np.log(p)
    no_root: The cross-entropy is the mean surprisal per token.
        cross_entropy = surprisals.sum()
        cross_entropy = surprisals.sum() / V
    wrong_power: Perplexity is exp of the cross-entropy.
        result = np.exp(-cross_entropy)
        result = cross_entropy ** 2
    """
    job = (
        "a bigram model's perplexity, with Laplace smoothing. The arrays hold, for each test "
        "token, the training counts of its bigram and of its context"
    )
    return faulty_line(pick, perplexity, job, faults)


PROBLEMS = [
    padding,
    sentence_probability,
    add_k_probability,
    interpolation,
    kneser_ney_probability,
    perplexity_of_tokens,
    faulty_perplexity,
]
