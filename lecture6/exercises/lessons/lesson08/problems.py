"""Lesson 8's practice problems, which pick fresh numbers."""

from collections import Counter
from itertools import pairwise
from math import exp, log, prod

import numpy as np

from lecture6._support.inputs import Array
from lecture6.authoring import Mistake, Number, Prediction
from lecture6.exercises.problem_writing import calculation, faulty_line, fraction, kind, n, unworked
from lecture6.exercises.variants import Pick


@kind("The Markov assumption", "padding", by_hand=True)
def padding(pick: Pick) -> Number:
    size, sentences, words = pick((3, 4, 5)), pick(range(3, 10)), pick(range(40, 120))
    starts = (size - 1) * sentences
    ngrams = words + sentences
    return calculation(
        "Padding sentences",
        f"A {size}-gram model is trained on {sentences} sentences, with {words} tokens in all. "
        "Each is then padded with enough BOS symbols to give its first word a full context, and "
        "with one EOS. Give two numbers: how many BOS symbols are added in all, and how many "
        f"{size}-grams the padded sentences contain, counting repeats.",
        [starts, ngrams],
        f"A context has {size - 1} tokens, so {size - 1} × {sentences} = {starts} BOS symbols.\n"
        f"One n-gram ends at each token and at each EOS: {words} + {sentences} = "
        f"{ngrams}.",
        Mistake("no_end", "Each EOS is predicted too.", [starts, words]),
        Mistake("one_start", "A full context needs n − 1 BOS.", [sentences, ngrams]),
        Mistake("n_starts", "A context is n − 1 tokens.", [size * sentences, ngrams]),
        Mistake("starts_predicted", "BOS is never predicted.", [starts, ngrams + starts]),
        places=0,
    )


def _corpus(pick: Pick) -> tuple[list[list[str]], Counter[tuple[str, str]], Counter[str], str]:
    """Four short sentences, the counts of their bigrams and of their contexts, and their text."""
    animals, sentences = ("cats", "dogs", "fish"), []
    for _ in range(4):
        words = [pick(("we", "cats", "dogs")), pick(("like", "see")), pick(animals)]
        sentences.append(words[: pick((2, 3, 3, 3))] if words[1] == "see" else words)
    pairs = Counter(pair for words in sentences for pair in pairwise(["BOS", *words, "EOS"]))
    lines = "".join(f"    {' '.join(words)}\n" for words in sentences)
    text = f"A bigram model is trained on these sentences, each between BOS and EOS.\n{lines}"
    return sentences, pairs, Counter(context for context, _ in pairs.elements()), text


@kind("Counting", "bigram", by_hand=True)
def bigram_from_text(pick: Pick) -> Number:
    _, pairs, seen, text = _corpus(pick)
    context, word = pick([pair for pair in pairs if not {"BOS", "EOS"} & set(pair)])
    both = pairs[context, word]
    if both == seen[context]:  # a probability of 1 could be guessed
        return bigram_from_text.make(pick)
    return calculation(
        "A bigram's probability, from the text",
        f"{text}With no smoothing, what is P({word} | {context})?",
        both / seen[context],
        f"The count of “{context} {word}” is {both}, and that of “{context}” is {seen[context]}. "
        f"So {both}/{seen[context]} = {n(both / seen[context])}.",
        Mistake("wrong_total", f"Divide by the count of “{context}”.", both / seen[word]),
        Mistake("joint", "Divide by the context's count, not by all.", both / pairs.total()),
    )


@kind("Counting", "smoothing", by_hand=True)
def smoothed_bigram_from_text(pick: Pick) -> Number:
    _, pairs, seen, text = _corpus(pick)
    words = sorted(seen.keys() - {"BOS"})
    context, word, V = pick(words), pick(words), len(words) + 1
    both, total = pairs[context, word], seen[context]
    if context == word:
        return smoothed_bigram_from_text.make(pick)
    p = (both + 1) / (total + V)
    return calculation(
        "A smoothed probability, from the text",
        f"{text}It can predict any of their words, or EOS. With add-one smoothing, what is "
        f"P({word} | {context})?",
        p,
        f"The count of “{context} {word}” is {both}, and that of “{context}” is {total}. With EOS, "
        f"|V| = {V}.\n({both} + 1) / ({total} + {V}) = {n(p)}.",
        Mistake("unsmoothed", "That has no smoothing.", both / total),
        Mistake("top_only", "The total grows too, by |V|.", (both + 1) / total),
        Mistake("no_end", "EOS is in the vocabulary too.", (both + 1) / (total + V - 1)),
        Mistake("starts_predicted", "BOS is never predicted.", (both + 1) / (total + V + 1)),
    )


@kind("Counting", "bigram", by_hand=True)
def sentence_from_text(pick: Pick) -> Number:
    sentences, pairs, seen, text = _corpus(pick)
    # One sentence's beginning and another's end, so that it may be new and yet possible.
    start = pick(sentences)[:2]
    words = start + pick([other for other in sentences if other[1] == start[1]])[2:]
    bigrams = list(pairwise(["BOS", *words, "EOS"]))
    steps = [pairs[pair] / seen[pair[0]] for pair in bigrams]
    return calculation(
        "A sentence's probability, from the text",
        f"{text}With no smoothing, what is the probability of the sentence “{' '.join(words)}”?",
        prod(steps),
        " × ".join(f"P({word} | {context})" for context, word in bigrams)
        + f"\n= {' × '.join(f'{pairs[p]}/{seen[p[0]]}' for p in bigrams)} = {n(prod(steps))}.",
        Mistake("no_end", "The sentence must end: EOS has a factor too.", prod(steps[:-1])),
        Mistake("no_start", "The first word has a factor too, given BOS.", prod(steps[1:])),
        gain=3,
    )


@kind("Counting", "bigram", by_hand=True)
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
        gain=3,
    )


@kind("Counting", "smoothing", by_hand=True)
def add_k_probability(pick: Pick) -> Number:
    pair, context, V = pick(range(2, 10)), pick(range(10, 30)), pick(range(20, 101, 10))
    alpha = pick((0.1, 0.2, 0.5))
    top, bottom = pair + alpha, context + alpha * V
    return calculation(
        "Add-α smoothing",
        f"“thank you” occurs {pair} times, and “thank” {context} times. There are {V} possible "
        f"next tokens, EOS included. With add-α (add-k) smoothing and α = {alpha}, "
        "what is P(you | thank)?",
        top / bottom,
        f"({pair} + {alpha}) / ({context} + {alpha} × {V}) = {n(top / bottom)}.",
        Mistake("unsmoothed", "That has no smoothing.", pair / context),
        Mistake("total_plus_v", "The total grows by α × |V|.", top / (context + V)),
        Mistake("total_plus_k", "Every possible token gets α more.", top / (context + alpha)),
        Mistake("add_one", "That is Laplace smoothing. Add α, not 1.", (pair + 1) / (context + V)),
    )


@kind("Perplexity", "perplexity", by_hand=True)
def perplexity_of_tokens(pick: Pick) -> Number:
    p = [pick((0.05, 0.1, 0.2, 0.25, 0.4, 0.5, 0.8)) for _ in range(pick((3, 4)))]
    m, total = len(p), -log(prod(p))
    inverse = f"({fraction(1 / prod(p))})"
    mean = unworked(f"ln{inverse} / {m}", total / m)
    one_short = unworked(f"{inverse}^(1/{m - 1})", exp(total / (m - 1)))
    base_two = unworked(f"2^({mean.formula})", 2**mean)
    result = exp(total / m)
    return calculation(
        "Perplexity",
        f"A language model gives the tokens of a sentence, EOS included, the probabilities {n(p)}. "
        "What is its perplexity on that sentence?",
        result,
        f"The surprisals −ln p are {n([-log(a) for a in p])}, and their mean is {n(total / m)}.\n"
        f"The perplexity is exp({n(total / m)}) = {n(result)}.\n"
        f"Or without logarithms: 1 / P(sentence) = {n(exp(total))}, to the power 1/{m}.",
        Mistake("no_root", "That is 1 / P(sentence). Perplexity is per token.", exp(total)),
        Mistake("cross_entropy_returned", "That is the mean surprisal. Take exp of it.", mean),
        Mistake("averaged_probabilities", "Average the logs, not the probabilities.", m / sum(p)),
        Mistake("token_count", "EOS counts as a token.", one_short),
        Mistake("log_base", "ln goes with exp, and log₂ with 2ˣ.", base_two),
        places=2,
        gain=result * max(2, result),
    )


def perplexity(pair_counts: Array, context_counts: Array, V: int) -> float:
    p = (pair_counts + 1) / (context_counts + V)
    surprisals = -np.log(p)
    cross_entropy = surprisals.mean()
    result = np.exp(cross_entropy)
    return result  # noqa: RET504


@kind("Perplexity", "faulty line", "perplexity", by_hand=True)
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


@kind("Backoff and interpolation", "mixing models", core=False, by_hand=True)
def interpolation(pick: Pick) -> Number:
    p = [pick(range(6, 16)) / 20, pick(range(10, 30)) / 100, pick(range(1, 9)) / 100]
    top, middle = pick((0.5, 0.6)), pick((0.2, 0.3))
    last, first_two = 1 - top - middle, top * p[0] + middle * p[1]
    mixed = first_two + last * p[2]
    return calculation(
        "Interpolating three models",
        f"For one word, a trigram model gives probability {p[0]}, a bigram model {p[1]}, and a "
        f"unigram model {p[2]}. Linear interpolation of the three gives the trigram weight {top} "
        f"and the bigram weight {middle}. What is the interpolated probability?",
        mixed,
        f"The weights sum to 1, so the unigram's is {n(last)}.\n{top} × {p[0]} + {middle} × {p[1]} "
        f"+ {n(last)} × {p[2]} = {n(mixed)}.",
        Mistake("no_unigram", "The unigram gets the weight that is left.", first_two),
        Mistake("backoff", "That is backoff. Interpolation always mixes all three.", p[0]),
        Mistake("plain_mean", "Multiply each by its weight.", sum(p) / 3),
    )


@kind("Kneser-Ney smoothing", "mixing models", core=False, by_hand=True)
def kneser_ney_probability(pick: Pick) -> Number:
    pair, context, followers = pick(range(2, 6)), pick((16, 20, 25, 40)), pick(range(6, 11))
    before, bigrams, d = pick(range(10, 41, 5)), pick((100, 200)), pick((0.5, 0.75))
    kept, spare, continuation = (pair - d) / context, d * followers / context, before / bigrams
    p = kept + spare * continuation
    return calculation(
        "A Kneser-Ney probability",
        f"“our people” occurs {pair} times. “our” occurs {context} times, and is followed by "
        f"{followers} different words. “people” follows {before} different words, and the corpus "
        f"has {bigrams} different bigrams. Use interpolated Kneser-Ney with the discount {d}, "
        "and do not discount the continuation probability. What is P(people | our)?",
        p,
        f"Discounted count: ({pair} − {d}) / {context} = {n(kept)}.\nSet aside, λ(our): {d} × "
        f"{followers} followers / {context} = {n(spare)}.\nContinuation probability: {before} / "
        f"{bigrams} = {n(continuation)}.\n{n(kept)} + {n(spare)} × {n(continuation)} = "
        f"{n(p)}.",
        Mistake("no_lower_order", "A seen bigram gets a share of what is set aside too.", kept),
        Mistake("no_discount", "Take the discount off.", pair / context + spare * continuation),
        Mistake("one_discount", "Each follower is discounted.", kept + d / context * continuation),
        Mistake("no_weight", "Multiply the second term by λ(our).", kept + continuation),
        gain=3,
    )
